# The turns that the simulated player thinks of. Frozen, like view.pxd.
#
# A turn is a few legal moves with one aim: uncover a card, send one home or free a cell. The list
# is what comes to mind, not all that is legal, so a player that is stuck proves nothing.

from freecell._engine.base.bits cimport (
    ACES, COLUMNS, NO_CARD, Cards, children, count, lowest, next_home, only, parents, ranks_below,
    rotate, twins,
)
from freecell._engine.base.rules cimport run_limit
from freecell._engine.player.view cimport Layout, View, byte_at, column_showing, lay, take, uncover

cdef enum:
    # Five a column, one for each uncovered card's twin, four to the foundations, one a cell.
    MAX_TURNS = 64

cdef struct Turns:
    View after[MAX_TURNS]
    int size


cdef inline Cards goes_up_unasked(Cards home) noexcept nogil:
    """Horne's and Raymond's rules. A copy, so that a better safe_home() changes no grade."""
    cdef Cards other = rotate(home & twins(home), 16)
    return next_home(home) & (other << 1 | 3 * ACES | other << 2 & (twins(home) << 3 | 7 * ACES))


cdef inline void tidy(const Layout* layout, View* view) noexcept nogil:
    """What takes no thought: safe cards go home, and cell cards onto any column that takes them."""
    cdef Cards ready
    cdef int card, parent
    while True:
        ready = goes_up_unasked(view.home) & (view.tops | view.cells)
        if ready:
            card = lowest(ready)
            view.home |= only(card)
            if not view.cells & only(card):
                take(layout, view, column_showing(view, card), only(card))
        else:
            ready = view.cells & children(view.tops)
            if not ready:
                return
            card = lowest(ready)
            parent = lowest(parents(only(card)) & view.tops)
            lay(view, column_showing(view, parent), only(card), card)
        view.cells &= ~only(card)


cdef inline View* new_turn(Turns* turns, const View* view) noexcept nogil:
    cdef View* after = &turns.after[turns.size]
    after[0] = view[0]
    turns.size += 1
    return after


cdef inline void clear_run(
    const Layout* layout, const View* view, int column, int free, int empty, Turns* turns
) noexcept nogil:
    """The ways to take a column's whole run off the card under it."""
    cdef Cards run = view.run[column], base = run & view.bases
    cdef Cards targets = parents(base) & view.tops, upper, splits
    cdef int size = count(run), top = byte_at(view.top_cards, column), card
    cdef bint fits = targets != 0 and size <= run_limit(free, empty)
    cdef View* after
    if fits:
        after = new_turn(turns, view)
        uncover(layout, after, column)
        lay(after, column_showing(view, lowest(targets)), run, top)
    if empty and byte_at(view.depths, column) and size <= run_limit(free, empty - 1):
        after = new_turn(turns, view)
        uncover(layout, after, column)
        lay(after, column_showing(view, NO_CARD), run, top)
        after.bases |= base
    if size <= free and not (size == 1 and run & next_home(view.home)):
        after = new_turn(turns, view)
        uncover(layout, after, column)
        after.cells |= run
    # Part of it moves to the twin of the card that it lies on, and the rest goes into the cells.
    splits = 0 if fits else run & twins(view.tops) & ~view.tops
    while splits:
        card = lowest(splits)
        splits &= splits - 1
        upper = run & ranks_below(card)
        if count(upper) <= run_limit(free, empty) and size - count(upper) <= free:
            after = new_turn(turns, view)
            uncover(layout, after, column)
            lay(after, column_showing(view, card ^ 32), upper, top)
            after.cells |= run & ~upper


cdef inline void make_way(
    const Layout* layout, const View* view, int column, int free, int empty, Turns* turns
) noexcept nogil:
    """Lift cards into the cells from a card of another run, and move this column's run there."""
    cdef Cards run = view.run[column], targets = parents(run & view.bases), upper
    cdef int other, lifted
    cdef View* after
    for other in range(COLUMNS):
        if view.run[other] & targets:
            upper = view.run[other] & ranks_below(lowest(targets))
            lifted = count(upper)
            if lifted <= free and count(run) <= run_limit(free - lifted, empty):
                after = new_turn(turns, view)
                take(layout, after, other, upper)
                after.cells |= upper
                uncover(layout, after, column)
                lay(after, other, run, byte_at(view.top_cards, column))


cdef inline void dig_home(
    const Layout* layout, const View* view, int column, int free, int empty, Turns* turns
) noexcept nogil:
    """Send a card of a run home; what lies on it goes to its twin, or else into the cells."""
    cdef Cards upper, wanted = view.run[column] & next_home(view.home)
    cdef int card
    cdef bint to_twin
    cdef View* after
    while wanted:
        card = lowest(wanted)
        wanted &= wanted - 1
        upper = view.run[column] & ranks_below(card)
        to_twin = (
            upper != 0 and view.tops & only(card ^ 32) != 0
            and count(upper) <= run_limit(free, empty)
        )
        if to_twin or count(upper) <= free:
            after = new_turn(turns, view)
            take(layout, after, column, upper | only(card))
            after.home |= only(card)
            if to_twin:
                lay(after, column_showing(view, card ^ 32), upper, byte_at(view.top_cards, column))
            else:
                after.cells |= upper


cdef inline void list_turns(const Layout* layout, const View* view, Turns* turns) noexcept nogil:
    """The tidied position after each turn."""
    cdef int free = layout.cell_count - count(view.cells), empty = COLUMNS - count(view.tops)
    cdef int i, card
    cdef Cards in_runs = 0, held = view.cells, blocked
    cdef View* after
    turns.size = 0
    for i in range(COLUMNS):
        in_runs |= view.run[i]
    blocked = view.bases & children(in_runs) & ~children(view.tops) if free else 0
    for i in range(COLUMNS):
        if view.run[i]:
            clear_run(layout, view, i, free, empty, turns)
            if view.run[i] & blocked:
                make_way(layout, view, i, free, empty, turns)
            dig_home(layout, view, i, free, empty, turns)
    if not empty:
        held &= next_home(view.home)
    while held:
        card = lowest(held)
        held &= held - 1
        after = new_turn(turns, view)
        after.cells &= ~only(card)
        if only(card) & next_home(view.home):
            after.home |= only(card)
        else:
            lay(after, column_showing(view, NO_CARD), only(card), card)
            after.bases |= only(card)
    for i in range(turns.size):
        tidy(layout, &turns.after[i])
