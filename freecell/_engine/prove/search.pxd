# The complete search: the only one that may say "unsolvable". docs/search.md has the argument.
#
# It tries every single-card move. Moving an anchor or sending a card home can never be undone, so
# the search is depth-first over those moves, the exits, and breadth-first over the rest: a flood.
# No exit leads back, so a flood that ends without a win has proved all its tableaus lost.
#
# It runs at two levels. The relaxed level opens links, so each tableau stands for many positions,
# some perhaps unreachable. A loss there is a real loss. A win there only marks the frames of the
# floods under way as hopeful. The exact level opens nothing, and enters only hopeful frames; at any
# other it asks the relaxed level first. Only an exact win is a win. Neither level floods where
# the outline game is lost.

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
from freecell._engine.prove.outline cimport Outline, Outliner, search_outline
from freecell._engine.base.position cimport Position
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
    BATCH = 16  # steps expanded before their exits are tried, the most promising first

cdef struct Step:
    Tableau tableau
    uint32_t parent  # in Prover.floods; the first step is its own parent
    uint32_t frame  # its number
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
    Stack exits  # theirs that wait to be tried
    Step moves[2][MAX_MOVES]  # of the step being expanded, at each level
    Budget* budget
    uint64_t give_up  # at this many states in the budget
    int cell_count
    int shortcuts


cdef inline Step* steps(const Stack* stack) noexcept nogil:
    return <Step*>stack.buffer.data


cdef inline bint make_space(Prover* p, Stack* stack) noexcept nogil:
    """Room for one tableau's moves."""
    cdef uint64_t needed = (<uint64_t>stack.size + MAX_MOVES) * sizeof(Step)
    if needed <= stack.buffer.charged:
        return True
    # No budget grants the largest size, which keeps a step's index within 32 bits.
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


cdef inline Tableau* add_move(Step** end, const Tableau* lifted, Cards card, int to) noexcept nogil:
    """Append a step, and return its tableau for the card to be put down on."""
    cdef Step* step = end[0]
    end[0] += 1
    step.tableau = lifted[0]
    step.card = lowest(card)
    step.to = to
    return &step.tableau


cdef inline int list_moves(
    const Prover* p, const Tableau* t, bint relaxed, Step* out
) noexcept nogil:
    """Write the tableau after each single-card move that changes it; return how many."""
    cdef Step* end = out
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


cdef inline Verdict admit(Prover* p, Step* step, bint relaxed) noexcept nogil:
    """Add a step to the current flood if it is new and may win. UNSOLVABLE means carry on."""
    cdef Frame* frame
    cdef Step trial
    cdef Verdict verdict
    if not step.frame:
        frame = find_frame(&p.seen, p.budget, &step.tableau)
        if frame == NULL:
            return UNKNOWN
        step.frame = frame.number
        if relaxed and frame.hopeful:
            return SOLVED
        if not relaxed and not frame.hopeful and p.shortcuts & RELAXED_LEVEL:
            trial = step[0]
            trial.frame = 0
            verdict = flood(p, &trial, True)
            if verdict != SOLVED:
                return verdict
    if relaxed:
        open_links(&step.tableau, p.cell_count)
    if not has_room(&p.seen, p.budget):
        return UNKNOWN
    if remember(&p.seen, step.frame + (not relaxed), &step.tableau):
        if p.budget.states >= p.give_up or not spend(p.budget) or not make_space(p, &p.floods):
            return UNKNOWN
        steps(&p.floods)[p.floods.size] = step[0]
        p.floods.size += 1
    return UNSOLVABLE


cdef inline Verdict expand(Prover* p, uint32_t index, bint relaxed) noexcept nogil:
    """Admit the reversible moves from one step of a flood, and set its exits aside."""
    cdef Step* moves = p.moves[relaxed]
    cdef Step source = steps(&p.floods)[index]
    cdef Step* step
    cdef Verdict verdict
    cdef int i, reversible = 0, size = list_moves(p, &source.tableau, relaxed, moves)
    cdef Step* staying[MAX_MOVES]
    if not make_space(p, &p.exits):
        return UNKNOWN
    # The table's slots are asked for in one pass and read in a second, to overlap cache misses.
    for i in range(size):
        step = &moves[i]
        step.parent = index
        step.frame = 0
        send_safe_cards(p, &step.tableau)
        if (
            step.tableau.anchors != source.tableau.anchors
            or step.tableau.home != source.tableau.home
        ):
            prefetch_frame(&p.seen, &step.tableau)
            step.promise = promise(&step.tableau)
            steps(&p.exits)[p.exits.size] = step[0]
            p.exits.size += 1
        else:
            if step.tableau.bases == source.tableau.bases:
                step.frame = source.frame
                prefetch_entry(&p.seen, step.frame + (not relaxed), &step.tableau)
            staying[reversible] = step
            reversible += 1
    for i in range(reversible):
        verdict = admit(p, staying[i], relaxed)
        if verdict != UNSOLVABLE:
            return verdict
    return UNSOLVABLE


cdef inline void take_best_exit(Prover* p, uint32_t start, Step* best) noexcept nogil:
    cdef Step* exits = steps(&p.exits)
    cdef uint64_t i, ranking = 0
    for i in range(start, p.exits.size):
        ranking = max(ranking, <uint64_t>exits[i].promise << 32 | i)
    cdef uint32_t chosen = <uint32_t>ranking
    best[0] = exits[chosen]
    p.exits.size -= 1
    exits[chosen] = exits[p.exits.size]


cdef inline Verdict judge_outline(Prover* p, const Tableau* t) noexcept nogil:
    cdef Outliner outliner = Outliner(&p.burial, &p.seen, p.budget, p.cell_count)
    if not p.shortcuts & OUTLINES:
        return SOLVED
    return search_outline(&outliner, Outline(t.anchors, t.bases | t.stacked | t.cells, t.home))


cdef inline Verdict flood(Prover* p, Step* entry, bint relaxed) noexcept nogil:
    """Search all that follows one step. An exact win leaves its last step on top of p.floods.

    Each nested flood has fewer buried cards or more at home, so it recurses at most 104 deep.
    """
    cdef uint32_t start = p.floods.size, exits = p.exits.size, index = start
    cdef Step best
    if not entry.tableau.anchors:  # every column is a run, so the cards go up in order
        if not relaxed:
            if not make_space(p, &p.floods):
                return UNKNOWN
            steps(&p.floods)[start] = entry[0]
            p.floods.size += 1
        return SOLVED
    cdef Verdict verdict = judge_outline(p, &entry.tableau)
    if verdict != SOLVED:
        return verdict
    verdict = admit(p, entry, relaxed)
    while verdict == UNSOLVABLE and index < p.floods.size:
        verdict = expand(p, index, relaxed)
        index += 1
        if index == p.floods.size or (index - start) % BATCH == 0:
            while verdict == UNSOLVABLE and p.exits.size > exits:
                take_best_exit(p, exits, &best)
                verdict = flood(p, &best, relaxed)
    if verdict == SOLVED:
        if not relaxed:
            return SOLVED
        for index in range(start, p.floods.size):
            known_frame(&p.seen, &steps(&p.floods)[index].tableau).hopeful = True
    p.floods.size = start
    p.exits.size = exits
    return verdict


cdef inline void write_proved_win(Prover* p, const Position* start, Line* line) noexcept nogil:
    """Replay the steps that lead to the top of p.floods. Their frame fields are overwritten."""
    cdef Step* path = steps(&p.floods)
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
    cdef Step root
    cdef Verdict verdict = UNKNOWN
    p.budget = budget
    p.give_up = budget.states + min(states, ~budget.states)
    p.cell_count = start.cell_count
    p.shortcuts = shortcuts
    p.floods.size = p.exits.size = 0
    read_position(start, &p.burial, &root.tableau)
    send_safe_cards(p, &root.tableau)
    root.parent = root.frame = root.promise = root.card = root.to = 0
    if clear_seen(&p.seen, budget):
        verdict = flood(p, &root, False)
    if verdict == SOLVED and line != NULL:
        write_proved_win(p, start, line)
    release_seen(&p.seen, budget)
    release(budget, &p.floods.buffer)
    release(budget, &p.exits.buffer)
    return verdict


cdef inline void discard_prover(Prover* p) noexcept nogil:
    discard_seen(&p.seen)
    discard(&p.floods.buffer)
    discard(&p.exits.buffer)
