# The prover's position, a tableau: a few sets of cards, with no order among columns or cells.
#
# A card's parents are the two cards that it fits on, and its twin is the other card of its rank and
# colour. A column is a top run over a buried part of the starting position. The run's deepest card
# is an anchor if it still lies on that buried part, and a base if it lies on the table. Every other
# card of a run is stacked: it lies on a parent. Its link is one bit that says which:
#
#   straight: a card lies on one_parent(card)      crossed: it lies on that card's twin
#
# Twins that are both stacked lie on different parents, so they share the bit. A link may also be
# open, and then the tableau stands for two positions, one with each link. With no open link it is
# one position, exactly. Links are stored for both twins, and only while one of them is stacked.

from freecell._engine.base.bits cimport (
    COLUMNS, Cards, count, lowest, one_child, one_parent, only, parents, safe_home, twins,
    with_twins,
)
from freecell._engine.base.position cimport Position, cell_cards
from freecell._engine.base.rules cimport run_limit

cdef struct Tableau:
    Cards anchors
    Cards bases
    Cards stacked
    Cards cells
    Cards home
    Cards crossed  # zero where open
    Cards open  # only where both parents are in top runs

cdef struct Run:  # a run of the starting position
    Cards anchor  # one of anchor and base is its deepest card
    Cards base
    Cards stacked
    Cards crossed

cdef struct Burial:
    Run under[64]  # by anchor


cdef inline Cards both_twins(Cards cards) noexcept nogil:
    return cards & twins(cards)


cdef inline Cards in_runs(const Tableau* t) noexcept nogil:
    return t.anchors | t.bases | t.stacked


cdef inline int empty_columns(const Tableau* t) noexcept nogil:
    return COLUMNS - count(t.anchors | t.bases)


cdef inline Cards covered(const Tableau* t) noexcept nogil:
    """The cards of top runs that have a card on them, whichever way the open links go."""
    cdef Cards known = t.stacked & ~t.open
    return one_parent(
        (known & ~t.crossed) | twins(known & t.crossed) | (both_twins(t.stacked) & t.open)
    )


cdef inline void add_run(Tableau* t, const Run* run) noexcept nogil:
    t.anchors |= run.anchor
    t.bases |= run.base
    t.stacked |= run.stacked
    # If a twin is stacked already, it is on the other parent, and so has the same link.
    t.crossed |= run.crossed


cdef inline void pick_up(const Burial* burial, Tableau* t, Cards card) noexcept nogil:
    """Remove one card that is in a cell or not covered()."""
    cdef Cards kind = with_twins(card), closing
    if t.cells & card:
        t.cells ^= card
        return
    # A card under an open link can leave only in the positions where the child is on its twin.
    closing = t.open & one_child(kind)
    t.open ^= closing
    t.crossed |= closing & with_twins(t.stacked & one_child(card))
    t.bases &= ~card
    t.stacked &= ~card
    t.crossed &= with_twins(t.stacked)
    t.open &= with_twins(t.stacked)
    if t.anchors & card:
        t.anchors ^= card
        add_run(t, &burial.under[lowest(card)])


cdef inline void stack_on(Tableau* t, Cards card, Cards onto) noexcept nogil:
    """Put a card on an uncovered parent; or, given both, on either, which opens the link."""
    cdef Cards kind = with_twins(card)
    t.stacked |= card
    if onto & (onto - 1):
        t.open |= kind
    elif onto != one_parent(card):
        t.crossed |= kind


cdef inline Cards next_safe_card(const Tableau* t) noexcept nogil:
    """Cards that can safely go home now in every position that the tableau stands for."""
    return safe_home(t.home) & (t.cells | (in_runs(t) & ~covered(t) & ~one_parent(t.open)))


cdef inline void open_links(Tableau* t, int cell_count) noexcept nogil:
    """Open each link that the free space might let a player switch, and switch back.

    Opening a link only adds positions, so a proof holds whatever is opened here. The rule decides
    only how many tableaus there are, and how often a win among them is not a real one.
    """
    cdef int free = cell_count - count(t.cells), empty = empty_columns(t), size
    cdef Cards closed = with_twins(t.stacked) & one_child(both_twins(in_runs(t))) & ~t.open
    if not closed:
        return
    cdef Cards pairs = both_twins(t.stacked), switching
    cdef Cards short[13]  # short[n]: stacked cards that may head a run of at most n
    cdef int most = min(run_limit(free, empty), 12)
    short[0] = 0
    short[1] = t.stacked & ~covered(t)
    for size in range(1, most):
        short[size + 1] = short[size] | t.stacked & one_parent(
            (short[size] & ~t.crossed) | twins(short[size] & (t.crossed | t.open))
        )
    # A lone child moves across with its run. For two to change places, one must wait aside.
    switching = with_twins(short[most]) & ~pairs
    if empty:
        switching |= both_twins(short[min(run_limit(free, empty - 1), 12)])
    else:
        for size in range(1, free + 1):
            switching |= with_twins(short[size] & twins(short[free + 1 - size]))
    t.open |= switching & closed
    t.crossed &= ~t.open


cdef inline void read_position(const Position* start, Burial* burial, Tableau* t) noexcept nogil:
    cdef Run run
    cdef Cards card, below
    cdef int c, i
    t.anchors = t.bases = t.stacked = t.crossed = t.open = 0
    t.cells = cell_cards(start)
    t.home = start.home
    for c in range(COLUMNS):
        run.anchor = run.base = run.stacked = run.crossed = below = 0
        for i in range(start.length[c]):
            card = only(start.column[c][i])
            if i == 0:
                run.base = card
            elif parents(card) & below:
                run.stacked |= card
                if one_parent(card) != below:
                    run.crossed |= with_twins(card)
            else:
                burial.under[start.column[c][i]] = run
                run.anchor = card
                run.base = run.stacked = run.crossed = 0
            below = card
        add_run(t, &run)
