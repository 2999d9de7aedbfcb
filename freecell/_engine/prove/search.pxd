# The complete search: the only one that may say "unsolvable". docs/prover.md has the argument.
#
# It tries every single-card move. An exit is a move that can never be undone: it moves an anchor
# (tableau.pxd) or sends a card home. A flood is a breadth-first search of all that the other moves
# reach from one tableau. Each exit starts a new flood, depth-first. No exit leads back, so a flood
# that ends without a win has proved all its tableaus lost.
#
# The search runs at two levels. The relaxed level opens links, so each tableau stands for many
# positions, some perhaps unreachable. A loss there is a real loss, but a win there may not be real:
# it only sets `may_win` on the frames (seen.pxd) of the floods under way. The exact level opens no
# link. It enters a frame only if `may_win` is set, and otherwise asks the relaxed level first. Only
# an exact win is a win. Neither level starts a flood where the outline game (outline.pxd) is lost.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from freecell._engine.base.bits cimport (
    ACES, MAX_CELLS, Cards, children, count, first, lowest, next_home, parents,
)
from freecell._engine.base.budget cimport (
    SOLVED, UNKNOWN, UNSOLVABLE, Budget, Buffer, Verdict, discard, release, reserve, spend,
)
from freecell._engine.base.line cimport (
    TO_CELL, TO_EMPTY, TO_HOME, Line, begin, play, play_all_home, play_home,
)
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport Rules, is_freecell
from freecell._engine.prove.finding cimport CARRY_ON, LOST, STOPPED, WON, Finding
from freecell._engine.prove.outline cimport Outline, Outliner, search_outline
from freecell._engine.prove.seen cimport (
    Frame, Seen, clear_seen, discard_seen, find_frame, has_room, known_frame, prefetch_entry,
    prefetch_frame, release_seen, remember,
)
from freecell._engine.prove.tableau cimport (
    Burial, Tableau, covered, empty_columns, in_runs, next_safe_card, open_links, pick_up,
    read_position, stack_on,
)

cdef enum Shortcut:  # each can be switched off, to test it against the search without it
    SAFE_MOVES = 1
    RELAXED_LEVEL = 2
    OUTLINES = 4
    ALL_SHORTCUTS = 7

cdef enum:
    MAX_MOVES = 15 * 5  # cards that can move, times places for each
    BATCH = 16  # visits expanded before their exits are tried, the most promising first

cdef struct Visit:  # a tableau, and the move that reached it
    Tableau tableau
    uint32_t parent  # in Prover.floods; the first visit is its own parent
    uint32_t frame  # the number of the tableau's frame; zero until it is looked up
    int promise
    uint8_t card
    uint8_t to

cdef struct Stack:
    Buffer buffer
    uint32_t size

cdef struct Prover:  # all zeros is ready for use
    Burial burial
    Seen seen
    Stack floods  # the floods under way, outermost first
    Stack exits  # their exits that have not been tried yet
    Visit moves[2][MAX_MOVES]  # of the visit being expanded, at each level
    Budget* budget
    uint64_t give_up  # the count of positions in the budget at which to stop
    int cell_count
    int shortcuts


cdef inline bint prover_plays(const Rules* rules) noexcept nogil:
    return is_freecell(rules)


cdef inline Visit* visits(const Stack* stack) noexcept nogil:
    return <Visit*>stack.buffer.data


cdef inline bint make_space(Prover* p, Stack* stack) noexcept nogil:
    """Room for one tableau's moves."""
    cdef uint64_t needed = (<uint64_t>stack.size + MAX_MOVES) * sizeof(Visit)
    if needed <= stack.buffer.charged:
        return True
    # No budget grants the largest size, which keeps a visit's index within 32 bits.
    return reserve(p.budget, &stack.buffer, <uint64_t>-1 if stack.size >> 31 else needed // 4 * 5)


cdef inline void send_safe_cards(const Prover* p, Tableau* t) noexcept nogil:
    cdef Cards card
    cdef Cards allowed = <Cards>-1 if p.shortcuts & SAFE_MOVES else ACES
    while True:
        card = first(next_safe_card(t) & allowed)
        if not card:
            return
        pick_up(&p.burial, t, card)
        t.home |= card


cdef inline int promise(const Tableau* t) noexcept nogil:
    """Orders the exits, highest first. It changes only how soon a win is found."""
    return (
        3 * count(t.home) + count(in_runs(t)) + 4 * (MAX_CELLS - count(t.cells))
        + 6 * empty_columns(t)
        + 2 * count(t.bases) + count(next_home(t.home) & in_runs(t))
    )


cdef inline Tableau* add_move(
    Visit** end, const Tableau* lifted, Cards card, int to
) noexcept nogil:
    """Append a visit, and return its tableau for the card to be put down on."""
    cdef Visit* visit = end[0]
    end[0] += 1
    visit.tableau = lifted[0]
    visit.card = lowest(card)
    visit.to = to
    return &visit.tableau


cdef inline int list_moves(
    const Prover* p, const Tableau* t, bint relaxed, Visit* out
) noexcept nogil:
    """Write the tableau after each single-card move that changes it; return how many."""
    cdef Visit* end = out
    cdef Tableau lifted
    cdef Cards uncovered = in_runs(t) & ~covered(t), movers = uncovered | t.cells, card, onto
    cdef Cards to_cell = uncovered if count(t.cells) < p.cell_count else 0
    cdef Cards to_empty = movers & ~t.bases if empty_columns(t) else 0
    cdef Cards to_parent = movers & children(uncovered) & ~(t.stacked & t.open)
    cdef Cards to_home = movers & next_home(t.home)
    movers = to_cell | to_empty | to_parent | to_home
    while movers:
        card = first(movers)
        movers ^= card
        lifted = t[0]
        pick_up(&p.burial, &lifted, card)
        if card & to_home:
            add_move(&end, &lifted, card, TO_HOME).home = lifted.home | card
        if card & to_parent:
            onto = parents(card) & uncovered
            if not relaxed and onto != first(onto):
                stack_on(add_move(&end, &lifted, card, lowest(onto)), card, first(onto))
                onto ^= first(onto)
            stack_on(add_move(&end, &lifted, card, lowest(onto)), card, onto)
        if card & to_empty:
            add_move(&end, &lifted, card, TO_EMPTY).bases = lifted.bases | card
        if card & to_cell:
            add_move(&end, &lifted, card, TO_CELL).cells = lifted.cells | card
    return end - out


cdef inline Finding admit(Prover* p, Visit* visit, bint relaxed) noexcept nogil:
    """Add a visit to the current flood if it is new and may win."""
    cdef Frame* frame
    cdef Visit trial
    cdef Finding finding
    if not visit.frame:
        frame = find_frame(&p.seen, p.budget, &visit.tableau)
        if frame == NULL:
            return STOPPED
        visit.frame = frame.number
        if relaxed and frame.may_win:
            return WON
        if not relaxed and not frame.may_win and p.shortcuts & RELAXED_LEVEL:
            trial = visit[0]
            trial.frame = 0
            finding = flood(p, &trial, True)
            if finding != WON:
                return CARRY_ON if finding == LOST else STOPPED
    if relaxed:
        open_links(&visit.tableau, p.cell_count)
    if not has_room(&p.seen, p.budget):
        return STOPPED
    if remember(&p.seen, visit.frame + (not relaxed), &visit.tableau):
        if p.budget.states >= p.give_up or not spend(p.budget) or not make_space(p, &p.floods):
            return STOPPED
        visits(&p.floods)[p.floods.size] = visit[0]
        p.floods.size += 1
    return CARRY_ON


cdef inline Finding expand(Prover* p, uint32_t index, bint relaxed) noexcept nogil:
    """Admit the reversible moves from one visit of a flood, and set its exits aside."""
    cdef Visit* moves = p.moves[relaxed]
    cdef Visit source = visits(&p.floods)[index]
    cdef Visit* visit
    cdef Finding finding
    cdef int i, reversible = 0, size = list_moves(p, &source.tableau, relaxed, moves)
    cdef Visit* staying[MAX_MOVES]
    if not make_space(p, &p.exits):
        return STOPPED
    # The table's slots are asked for in one pass and read in a second, to overlap cache misses.
    for i in range(size):
        visit = &moves[i]
        visit.parent = index
        visit.frame = 0
        send_safe_cards(p, &visit.tableau)
        if (
            visit.tableau.anchors != source.tableau.anchors
            or visit.tableau.home != source.tableau.home
        ):
            prefetch_frame(&p.seen, &visit.tableau)
            visit.promise = promise(&visit.tableau)
            visits(&p.exits)[p.exits.size] = visit[0]
            p.exits.size += 1
        else:
            if visit.tableau.bases == source.tableau.bases:
                visit.frame = source.frame
                prefetch_entry(&p.seen, visit.frame + (not relaxed), &visit.tableau)
            staying[reversible] = visit
            reversible += 1
    for i in range(reversible):
        finding = admit(p, staying[i], relaxed)
        if finding != CARRY_ON:
            return finding
    return CARRY_ON


cdef inline void take_best_exit(Prover* p, uint32_t start, Visit* best) noexcept nogil:
    cdef Visit* exits = visits(&p.exits)
    cdef uint64_t i, ranking = 0
    for i in range(start, p.exits.size):
        ranking = max(ranking, <uint64_t>exits[i].promise << 32 | i)
    cdef uint32_t chosen = <uint32_t>ranking
    best[0] = exits[chosen]
    p.exits.size -= 1
    exits[chosen] = exits[p.exits.size]


cdef inline Finding judge_outline(Prover* p, const Tableau* t) noexcept nogil:
    cdef Outliner outliner = Outliner(&p.burial, &p.seen, p.budget, p.cell_count)
    if not p.shortcuts & OUTLINES:
        return WON
    return search_outline(&outliner, Outline(t.anchors, t.bases | t.stacked | t.cells, t.home))


cdef inline Finding flood(Prover* p, Visit* entry, bint relaxed) noexcept nogil:
    """Search all that follows one visit. An exact win leaves its last visit on top of p.floods.

    Each nested flood has fewer buried cards or more at home, so it recurses at most 104 deep.
    """
    cdef uint32_t start = p.floods.size, exits = p.exits.size, index = start
    cdef Visit best
    if not entry.tableau.anchors:  # every column is a run, so the cards go up in order
        if not relaxed:
            if not make_space(p, &p.floods):
                return STOPPED
            visits(&p.floods)[start] = entry[0]
            p.floods.size += 1
        return WON
    cdef Finding finding = judge_outline(p, &entry.tableau)
    if finding != WON:
        return finding
    finding = admit(p, entry, relaxed)
    while finding == CARRY_ON and index < p.floods.size:
        finding = expand(p, index, relaxed)
        index += 1
        if index == p.floods.size or (index - start) % BATCH == 0:
            while finding == CARRY_ON and p.exits.size > exits:
                take_best_exit(p, exits, &best)
                finding = flood(p, &best, relaxed)
                if finding == LOST:  # that exit loses, and the others remain
                    finding = CARRY_ON
    if finding == CARRY_ON and index == p.floods.size and p.exits.size == exits:
        finding = LOST
    if finding == WON:
        if not relaxed:
            return WON
        for index in range(start, p.floods.size):
            known_frame(&p.seen, &visits(&p.floods)[index].tableau).may_win = True
    p.floods.size = start
    p.exits.size = exits
    return finding


cdef inline void write_proved_win(Prover* p, const Position* start, Line* line) noexcept nogil:
    """Replay the visits that lead to the top of p.floods. Their frame fields are overwritten."""
    cdef Visit* path = visits(&p.floods)
    cdef uint32_t index = p.floods.size - 1
    path[index].frame = 0
    while index:
        path[path[index].parent].frame = index
        index = path[index].parent
    begin(line, start)
    while True:
        play_home(line, path[index].tableau.home)
        index = path[index].frame
        if not index:
            break
        play(line, path[index].card, path[index].to)
    play_all_home(line)


cdef inline Verdict prove(
    Prover* p, const Position* start, Budget* budget, uint64_t states, int shortcuts, Line* line
) noexcept nogil:
    """Decide a position, giving up after so many states. A win goes to line, unless it is NULL."""
    cdef Visit root
    cdef Finding finding = STOPPED
    p.budget = budget
    p.give_up = budget.states + min(states, ~budget.states)
    p.cell_count = start.rules.cells
    p.shortcuts = shortcuts
    p.floods.size = p.exits.size = 0
    read_position(start, &p.burial, &root.tableau)
    send_safe_cards(p, &root.tableau)
    root.parent = root.frame = root.promise = root.card = root.to = 0
    if clear_seen(&p.seen, budget):
        finding = flood(p, &root, False)
    if finding == WON and line != NULL:
        write_proved_win(p, start, line)
    release_seen(&p.seen, budget)
    release(budget, &p.floods.buffer)
    release(budget, &p.exits.buffer)
    return SOLVED if finding == WON else UNSOLVABLE if finding == LOST else UNKNOWN


cdef inline void discard_prover(Prover* p) noexcept nogil:
    discard_seen(&p.seen)
    discard(&p.floods.buffer)
    discard(&p.exits.buffer)
