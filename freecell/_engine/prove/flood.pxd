# The prover's loop. docs/prover.md has the argument.
#
# An exit is a dig (digs.pxd) that can never be undone: it moves an anchor (tableau.pxd) or sends a
# card home. A flood is a breadth-first search of all that the other digs reach from one tableau.
# Each exit starts a new flood, depth-first. No exit leads back, so a flood that ends without a win
# has proved all its tableaus lost. No flood starts where the outline game (outline.pxd) is lost.
#
# Where a card has several parents there are two levels. The relaxed level opens links (tableau.pxd)
# or forgets suits (shape.pxd), so each tableau stands for many positions, some perhaps unreachable.
# A loss there is a real loss, but a win there may not be real: it only marks the frames (seen.pxd)
# of its floods as WON. The exact level does neither. It expands a tableau only in a frame so
# marked, and otherwise asks the relaxed level first. Only an exact win is a win.
#
# A stored tableau is not yet a lost one. It is in one of three states:
#   lost        its flood ended without a win;
#   unfinished  its flood is in Prover.floods, and it waits in Prover.visits or has been expanded;
#   abandoned   its relaxed flood met a win, so its frame is WON and its entry is never read again.
# A pause keeps every flood under way, so resuming does exactly what not pausing would have done.

from libc.stdint cimport uint32_t, uint64_t

from freecell._engine.base.bits cimport ACES, DECK_SIZE, Cards, count, first, next_home
from freecell._engine.base.budget cimport Budget, Buffer, reserve, spend
from freecell._engine.base.checked cimport invariant
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport BY_SUIT, AnyRules, build_of, safe_cards
from freecell._engine.prove.digs cimport (
    Dig, find_safe_stacking, list_digs, most_digs, play_dig, put_down,
)
from freecell._engine.prove.finding cimport CARRY_ON, LOST, STOPPED, WON, Finding
from freecell._engine.prove.outline cimport Outline, Outliner, needless, search_outline
from freecell._engine.prove.records cimport Records, write_tableau
from freecell._engine.prove.seen cimport (
    Frame, Seen, find_frame, frame_bases, has_room, is_stored, known_frame, prefetch_entry,
    prefetch_frame, remember, remember_open,
)
from freecell._engine.prove.shape cimport lay_out_shape, of_shapes, waiting
from freecell._engine.prove.tableau cimport (
    Burial, Tableau, check_tableau, empty_columns, free_cells, in_runs, loose, of_open_links,
    open_links, pick_up, surely_exposed, unmoved,
)

cdef enum Shortcut:  # each can be switched off, to test it against the search without it
    HORNES_RULE = 1  # the plainest safe moves home; aces go home even without it
    OPEN_LINKS = 2  # the relaxed level for building in alternate colours
    OUTLINES = 4
    DOMINANCE = 8
    ALL_SAFE_MOVES = 16
    SAFE_STACKING = 32  # see find_safe_stacking()
    SHAPES = 64  # the relaxed level for building on any suit
    ALL_SHORTCUTS = 127
    CHECKED_SHORTCUTS = HORNES_RULE | OPEN_LINKS | SHAPES | OUTLINES  # those of a certificate
    CAUTION = 128  # no shortcut, but a check on OPEN_LINKS; see turn_cautious() in search.pxd

cdef enum:
    BATCH = 16  # see batch_size()
    # An exit leaves fewer cards unmoved or more at home, and one relaxed flood may repeat a start.
    MOST_FLOODS = 2 * DECK_SIZE + 2

cdef struct Visit:  # a tableau, and how it was reached
    Tableau tableau
    Dig dig
    uint32_t parent  # in Prover.visits; the first visit is its own parent
    uint32_t frame  # the number of the tableau's frame; zero until it is looked up
    int promise  # of an exit
    bint doubtful  # the exact level must ask the relaxed level before it expands this

cdef struct Stack:
    Buffer buffer
    uint32_t size

cdef struct Flood:
    uint32_t first  # of its visits, which run to the next flood's first or to the top
    uint32_t next  # to expand
    uint32_t batch_end  # its exits are tried when `next` gets here
    uint32_t exits  # where its exits start
    bint relaxed

cdef struct Prover:  # all zeros is ready for begin_proof()
    const Position* start
    Budget* budget
    Records* records  # NULL for none
    int shortcuts
    Finding finding  # so far
    bint is_set_up  # the fields below are in use
    uint64_t pause_at  # a count of positions in the budget
    uint64_t exact_visits  # so far
    Burial burial
    Seen seen
    Stack visits  # of the floods under way
    Stack exits  # of those visits, and not yet tried
    Buffer digs  # of the visit being expanded
    int depth
    Flood floods[MOST_FLOODS]  # those under way, outermost first


cdef inline Visit* items(const Stack* stack) noexcept nogil:
    return <Visit*>stack.buffer.data


cdef inline bint make_space(Prover* p, Stack* stack, uint32_t more) noexcept nogil:
    cdef uint64_t needed = (<uint64_t>stack.size + more) * sizeof(Visit)
    if needed <= stack.buffer.charged:
        return True
    # No budget grants the largest size, which keeps a visit's index within 32 bits.
    return reserve(
        p.budget, &stack.buffer, <uint64_t>-1 if stack.size >> 31 else needed // 4 * 5 + 4096
    )


cdef inline void settle(
    const AnyRules* rules, const Prover* p, Tableau* t, bint relaxed
) noexcept nogil:
    """Make the moves that need no choice: safe cards go home, and then held cards come down."""
    cdef Cards cards
    while True:
        if p.shortcuts & ALL_SAFE_MOVES:
            cards = safe_cards(rules, t.home)
        else:
            cards = needless(rules, t.home) if p.shortcuts & HORNES_RULE else ACES
        cards &= surely_exposed(rules, t)
        if of_shapes(rules, relaxed):
            cards &= ~waiting(rules, t)
        if not cards:
            break
        pick_up(rules, &p.burial, t, cards, cards)
        t.home |= cards
    if p.shortcuts & DOMINANCE:
        put_down(rules, t, relaxed)
    if of_shapes(rules, relaxed):
        lay_out_shape(rules, t, loose(t))


cdef inline int batch_size(const AnyRules* rules) noexcept nogil:
    """The visits that are expanded before their exits are tried, the most promising first.

    By suit there is little to rearrange, so the first exits are as good as any.
    """
    return 1 if build_of(rules) == BY_SUIT else BATCH


cdef inline int promise(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """Orders the exits, highest first. It changes only how soon a win is found."""
    return (
        3 * count(t.home) + count(in_runs(t)) + 4 * free_cells(rules, t)
        + 6 * empty_columns(rules, t)
        + 2 * count(t.bases) + count(next_home(t.home) & in_runs(t))
    )


cdef inline Finding admit(
    const AnyRules* rules, Prover* p, Visit* visit, bint relaxed
) noexcept nogil:
    """Add a visit to the innermost flood, unless its tableau has been seen."""
    cdef Frame* frame
    cdef bint fresh
    check_tableau(rules, &visit.tableau)
    visit.doubtful = False
    if not visit.frame:
        frame = find_frame(rules, &p.seen, p.budget, &visit.tableau)
        if frame == NULL:
            return STOPPED
        if relaxed and frame.finding == WON:
            return WON
        visit.frame = frame.number
        visit.doubtful = not relaxed and p.shortcuts & (OPEN_LINKS | SHAPES) != 0
    if not has_room(rules, &p.seen, p.budget):
        return STOPPED
    if of_open_links(rules, relaxed):
        open_links(rules, &visit.tableau, p.shortcuts & CAUTION)
        fresh = remember_open(rules, &p.seen, visit.frame, &visit.tableau)
    else:
        fresh = remember(rules, &p.seen, visit.frame + (not relaxed), &visit.tableau)
    if fresh:
        if not spend(p.budget) or not make_space(p, &p.visits, 1):
            return STOPPED
        items(&p.visits)[p.visits.size] = visit[0]
        p.visits.size += 1
        p.exact_visits += not relaxed
    return CARRY_ON


cdef inline Finding expand(
    const AnyRules* rules, Prover* p, uint32_t index, bint relaxed
) noexcept nogil:
    """Admit what one visit's digs lead to, and set its exits aside."""
    cdef Tableau source = items(&p.visits)[index].tableau
    cdef uint32_t frame = items(&p.visits)[index].frame
    if not reserve(p.budget, &p.digs, most_digs(rules, &source) * sizeof(Dig)):
        return STOPPED
    cdef Dig* digs = <Dig*>p.digs.data
    cdef int i, size = 1
    if not (p.shortcuts & SAFE_STACKING and find_safe_stacking(rules, &source, digs)):
        size = list_digs(rules, &p.burial, &source, p.shortcuts & DOMINANCE, relaxed, digs)
    invariant(<uint64_t>size <= most_digs(rules, &source))
    cdef Visit* visit
    cdef Tableau t
    cdef Finding finding
    if not make_space(p, &p.exits, size):
        return STOPPED
    # Exits fill the new space from its start. The other visits wait at its end, to be admitted in
    # a second pass, by when the table's slots have reached the cache.
    cdef Visit* end = items(&p.exits) + p.exits.size + size
    cdef Visit* staying = end
    for i in range(size):
        t = source
        play_dig(rules, &p.burial, &t, &digs[i], relaxed)
        settle(rules, p, &t, relaxed)
        if t.anchors != source.anchors or t.home != source.home:
            if build_of(rules) == BY_SUIT and is_stored(rules, &p.seen, &t):
                continue  # as admit() would; by suit about half the exits are repeats
            visit = items(&p.exits) + p.exits.size
            p.exits.size += 1
            visit.frame = 0
            visit.promise = promise(rules, &t)
            prefetch_frame(rules, &p.seen, &t)
        else:
            staying -= 1
            visit = staying
            visit.frame = frame if frame_bases(rules, &t) == frame_bases(rules, &source) else 0
            if visit.frame:
                prefetch_entry(rules, &p.seen, frame + (not relaxed), &t)
        visit.tableau, visit.dig, visit.parent = t, digs[i], index
    while end != staying:
        end -= 1
        finding = admit(rules, p, end, relaxed)
        if finding != CARRY_ON:
            return finding
    return CARRY_ON


cdef inline Finding start_flood(
    const AnyRules* rules, Prover* p, Visit* entry, bint relaxed
) noexcept nogil:
    cdef uint32_t size = p.visits.size
    entry.frame = 0
    cdef Finding finding = admit(rules, p, entry, relaxed)
    if p.visits.size != size:
        invariant(p.depth < MOST_FLOODS)
        p.floods[p.depth] = Flood(size, size, size + batch_size(rules), p.exits.size, relaxed)
        p.depth += 1
    return finding


cdef inline Finding try_exit(
    const AnyRules* rules, Prover* p, uint32_t index, bint relaxed
) noexcept nogil:
    """Start a flood at one of p.exits and remove it; but after a pause it stays, to be tried again.

    An exact win leaves its last visit on top of p.visits.
    """
    cdef Visit* exits = items(&p.exits)
    cdef Visit entry = exits[index]
    cdef const Tableau* t = &entry.tableau
    cdef Outliner outliner = Outliner(&p.burial, &p.seen, p.budget, p.records, p.pause_at)
    cdef Finding outline = WON
    if not unmoved(t) & p.burial.tangled:  # so the cards go up in order
        if not make_space(p, &p.visits, 1):
            return STOPPED
        items(&p.visits)[p.visits.size] = entry
        p.visits.size += not relaxed
        return WON
    if p.shortcuts & OUTLINES:
        outline = search_outline(rules, &outliner, Outline(t.anchors, loose(t), t.home))
    if outline == CARRY_ON or outline == STOPPED:
        return outline
    p.exits.size -= 1
    exits[index] = exits[p.exits.size]
    return CARRY_ON if outline == LOST else start_flood(rules, p, &entry, relaxed)


cdef inline uint32_t best_exit(const Prover* p, uint32_t start) noexcept nogil:
    cdef const Visit* exits = items(&p.exits)
    cdef uint64_t i, ranking = 0
    for i in range(start, p.exits.size):
        ranking = max(ranking, <uint64_t>exits[i].promise << 32 | i)
    return <uint32_t>ranking


cdef inline Finding take_visit(const AnyRules* rules, Prover* p, Flood* flood) noexcept nogil:
    """Expand a flood's next visit, or ask the relaxed level about it first."""
    cdef uint32_t index = flood.next
    cdef Visit entry
    flood.next += 1
    if items(&p.visits)[index].doubtful:
        entry = items(&p.visits)[index]
        if of_shapes(rules, True):
            lay_out_shape(rules, &entry.tableau, loose(&entry.tableau))
        if known_frame(rules, &p.seen, &entry.tableau).finding != WON:
            # If this flood is lost, so is the visit. If not, abandon_relaxed() steps back to it.
            return start_flood(rules, p, &entry, True)
    return expand(rules, p, index, flood.relaxed)


cdef inline void abandon_relaxed(const AnyRules* rules, Prover* p) noexcept nogil:
    """After a relaxed win, mark the frames of the relaxed floods, and return to the exact level."""
    cdef Flood* flood = &p.floods[p.depth - 1]
    while flood.relaxed:
        while p.visits.size > flood.first:
            p.visits.size -= 1
            known_frame(rules, &p.seen, &items(&p.visits)[p.visits.size].tableau).finding = WON
        p.exits.size = flood.exits
        p.depth -= 1
        flood -= 1
    flood.next -= 1


cdef inline Finding end_lost_flood(const AnyRules* rules, Prover* p) noexcept nogil:
    cdef const Flood* flood = &p.floods[p.depth - 1]
    cdef bint shapes = of_shapes(rules, flood.relaxed)
    cdef uint32_t i
    if p.records != NULL:
        for i in range(flood.first, p.visits.size):
            if not write_tableau(rules, p.records, p.budget, &items(&p.visits)[i].tableau, shapes):
                return STOPPED
    p.visits.size = flood.first
    p.depth -= 1
    return CARRY_ON


cdef inline Finding advance(const AnyRules* rules, Prover* p) noexcept nogil:
    """Do one piece of work. The start is the only exit that belongs to no flood."""
    if p.depth == 0:
        return try_exit(rules, p, 0, False) if p.exits.size else LOST
    cdef Flood* flood = &p.floods[p.depth - 1]
    cdef Finding finding
    if flood.next < min(p.visits.size, flood.batch_end):
        finding = take_visit(rules, p, flood)
    elif p.exits.size > flood.exits:
        finding = try_exit(rules, p, best_exit(p, flood.exits), flood.relaxed)
    elif flood.next < p.visits.size:
        flood.batch_end = flood.next + batch_size(rules)
        return CARRY_ON
    else:
        return end_lost_flood(rules, p)
    if finding == WON and flood.relaxed:
        abandon_relaxed(rules, p)
        return CARRY_ON
    return finding
