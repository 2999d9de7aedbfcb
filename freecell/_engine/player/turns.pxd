# The turns that the simulated player thinks of. Frozen, like view.pxd.
#
# A turn is a few legal moves with one aim: uncover a card, send one home or free a cell. The list
# is what comes to mind, not all that is legal, so a player that is stuck proves nothing.

from libc.stdint cimport uint64_t

from freecell._engine.base.bits cimport (
    ACES, COLUMNS, NO_CARD, Cards, children, count, lowest, next_home, only, parents, rank_of,
    ranks_below, rotate, twins,
)
from freecell._engine.base.rules cimport run_limit
from freecell._engine.player.view cimport (
    Layout, View, byte_at, column_showing, fill_cells, free_cell, lay, send_home, take, uncover,
)

cdef enum:
    # Five a column, one for each uncovered card's twin, four to the foundations, one a cell.
    MAX_TURNS = 64

cdef struct Turns:
    View after[MAX_TURNS]
    View* end  # while they are listed
    int size


cdef inline Cards goes_up_unasked(Cards home) noexcept nogil:
    """Horne's and Raymond's rules. This is a copy, so that no change to a search moves a grade."""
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
            send_home(layout, view, card)
            if not view.cells & only(card):
                take(layout, view, column_showing(view, card), only(card))
                continue
        else:
            ready = view.cells & children(view.tops)
            if not ready:
                return
            card = lowest(ready)
            parent = lowest(parents(only(card)) & view.tops)
            lay(layout, view, column_showing(view, parent), only(card), card)
        free_cell(view, card)


cdef inline View* new_turn(Turns* turns, const View* view) noexcept nogil:
    cdef View* after = turns.end
    after[0] = view[0]
    turns.end += 1
    return after


cdef inline void clear_run(
    const Layout* layout, const View* view, int column, int free, int empty, Turns* turns
) noexcept nogil:
    """The ways to take a column's whole run off the card under it."""
    cdef Cards run = view.run[column], base = run & view.bases
    cdef Cards upper, splits
    cdef int size = count(run), top = byte_at(view.top_cards, column), card
    cdef bint fits = (base & children(view.tops) != 0) & (size <= run_limit(free, empty))
    cdef View* after
    if fits:
        after = new_turn(turns, view)
        uncover(layout, after, column)
        lay(layout, after, column_showing(view, lowest(parents(base) & view.tops)), run, top)
    if empty and byte_at(view.depths, column) and size <= run_limit(free, empty - 1):
        after = new_turn(turns, view)
        uncover(layout, after, column)
        lay(layout, after, column_showing(view, NO_CARD), run, top)
        after.bases |= base
    if (size <= free) & (run & ~(next_home(view.home) & view.tops) != 0):
        after = new_turn(turns, view)
        uncover(layout, after, column)
        fill_cells(after, run, rank_of(top))
    # Part of it moves to the twin of the card that it lies on, and the rest goes into the cells.
    splits = run & twins(view.tops) & ~view.tops & (<Cards>fits - 1)
    while splits:
        card = lowest(splits)
        splits &= splits - 1
        upper = run & ranks_below(card)
        if count(upper) <= run_limit(free, empty) and size - count(upper) <= free:
            after = new_turn(turns, view)
            uncover(layout, after, column)
            lay(layout, after, column_showing(view, card ^ 32), upper, top)
            fill_cells(after, run & ~upper, rank_of(card))


cdef inline void make_way(
    const Layout* layout, const View* view, int column, int free, int empty, Turns* turns
) noexcept nogil:
    """Lift cards into the cells from a card of another run, and move this column's run there."""
    cdef Cards run = view.run[column], targets = parents(run & view.bases), upper
    cdef int other, lifted
    cdef uint64_t others = 0
    cdef View* after
    for other in range(COLUMNS):
        others |= <uint64_t>(view.run[other] & targets != 0) << other
    while others:
        other = lowest(others)
        others &= others - 1
        upper = view.run[other] & ranks_below(lowest(targets))
        lifted = count(upper)
        if lifted <= free and count(run) <= run_limit(free - lifted, empty):
            after = new_turn(turns, view)
            take(layout, after, other, upper)
            fill_cells(after, upper, rank_of(lowest(targets)) - lifted)
            uncover(layout, after, column)
            lay(layout, after, other, run, byte_at(view.top_cards, column))


cdef inline void dig_home(
    const Layout* layout, const View* view, int column, int free, int empty, Turns* turns
) noexcept nogil:
    """Send a card of a run home; what lies on it goes to its twin, or else into the cells."""
    cdef Cards upper, wanted = view.run[column] & next_home(view.home)
    cdef int card, top = byte_at(view.top_cards, column)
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
            send_home(layout, after, card)
            if to_twin:
                lay(layout, after, column_showing(view, card ^ 32), upper, top)
            else:
                fill_cells(after, upper, rank_of(card) - count(upper))


cdef inline void tidy_turns(const Layout* layout, const View* view, Turns* turns) noexcept nogil:
    """Most turns leave nothing to tidy, so one pass without branches finds the others first."""
    cdef Cards going_up = goes_up_unasked(view.home), signs
    cdef uint64_t untidy = 0
    cdef const View* after
    cdef int i
    for i in range(turns.size):
        after = &turns.after[i]
        signs = going_up & (after.tops | after.cells) | after.cells & children(after.tops)
        untidy |= <uint64_t>(signs | after.home ^ view.home != 0) << i
    while untidy:
        tidy(layout, &turns.after[lowest(untidy)])
        untidy &= untidy - 1


cdef inline void list_turns(const Layout* layout, const View* given, Turns* turns) noexcept nogil:
    """The tidied position after each turn."""
    cdef View copy = given[0]  # no turn can overwrite a copy, so it is not read again
    cdef const View* view = &copy
    cdef int free = layout.cell_count - count(view.cells), empty = COLUMNS - count(view.tops)
    cdef int i, card
    cdef Cards in_runs = 0, held = view.cells, blocked
    cdef View* after
    turns.end = turns.after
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
        free_cell(after, card)
        if only(card) & next_home(view.home):
            send_home(layout, after, card)
        else:
            lay(layout, after, column_showing(view, NO_CARD), only(card), card)
            after.bases |= only(card)
    turns.size = turns.end - turns.after
    tidy_turns(layout, view, turns)
