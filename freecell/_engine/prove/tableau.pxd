# The prover's position, a tableau: a few sets of cards, with no order among columns or cells.
#
# A card's parents are the cards that it fits on, and its twin is the other card of its rank and
# colour. A column is a top run over a buried part of the starting position. The run's deepest card
# is a base if it lies on the table and could be put there again. Otherwise it is an anchor: it has
# never moved, and once it moves it can never return. Every other card of a run is stacked: it lies
# on a parent, and its link says which. Building by suit needs no links. Otherwise:
#
#   alternate colours  The card lies on one_parent(card), or on that card's twin if it is crossed.
#                      Twins that are both stacked lie on different parents, so they share the bit.
#                      It is stored for both twins, and only while one of them is stacked.
#   any suit           The same, but a card in same_colour starts from the next card of its own
#                      suit. Each card has its own two bits, and only while it is stacked.
#
# With alternate colours a link may also be open, and then the tableau stands for the positions with
# each link. A held card is in a cell. The dominance rule (digs.pxd) may also hold cards alone in
# columns, and then the tableau stands for every way to share them among the cells and columns.

from libc.string cimport memset

from freecell._engine.base.bits cimport (
    ACES, DECK, Cards, count, first, lowest, one_child, one_parent, only, ranks_below, rotate,
    twins, with_twins,
)
from freecell._engine.base.checked cimport invariant
from freecell._engine.base.position cimport Position, cell_cards
from freecell._engine.base.rules cimport (
    ALTERNATE, ANY_SUIT, BY_SUIT, AnyRules, build_of, children_of, fillers, longest_run, parents_of,
    spare_columns,
)

cdef struct Tableau:
    Cards anchors
    Cards bases
    Cards stacked
    Cards held
    Cards home
    Cards crossed  # zero where open
    Cards open  # only where both parents are in top runs
    Cards same_colour

cdef struct Run:  # a run of the starting position
    Cards anchor  # one of anchor and base is its deepest card, unless the run is empty
    Cards base
    Cards stacked
    Cards crossed
    Cards same_colour

cdef struct Burial:  # the starting columns; each array has an entry for each card
    Run under[64]  # the run that an anchor lies on
    Cards below[64]  # the card that it lies on
    Cards on[64]  # the card that lies on it
    Cards above[64]  # all the cards over it
    Cards above_run[64]  # all the cards over its run
    Cards bottoms  # the deepest card of each column
    Cards tangled  # the cards above a lower one


cdef inline Cards both_twins(Cards cards) noexcept nogil:
    return cards & twins(cards)


cdef inline Cards down_tracks(const AnyRules* rules, Cards cards, int ranks) noexcept nogil:
    """Move cards along their tracks, on which each card fits on the one before."""
    return rotate(cards, (47 if build_of(rules) == ALTERNATE else 63) * ranks % 64)


cdef inline Cards flow_down(const AnyRules* rules, Cards sources, Cards cards) noexcept nogil:
    """Those of the cards that an unbroken chain of them joins, along a track, to a source."""
    sources &= cards
    sources |= cards & down_tracks(rules, sources, 1)
    cards &= down_tracks(rules, cards, 1)
    sources |= cards & down_tracks(rules, sources, 2)
    cards &= down_tracks(rules, cards, 2)
    sources |= cards & down_tracks(rules, sources, 4)
    cards &= down_tracks(rules, cards, 4)
    return sources | (cards & down_tracks(rules, sources, 8))


cdef inline Cards in_runs(const Tableau* t) noexcept nogil:
    return t.anchors | t.bases | t.stacked


cdef inline Cards loose(const Tableau* t) noexcept nogil:
    """The cards that could be moved and then put back."""
    return t.bases | t.stacked | t.held


cdef inline Cards unmoved(const Tableau* t) noexcept nogil:
    """The anchors and the cards under them."""
    return DECK & ~(loose(t) | t.home)


cdef inline int free_cells(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """If the held cards fill the cells before they take any column."""
    return max(rules.cells - count(t.held), 0)


cdef inline int runless_columns(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """The columns that are empty or have a held card."""
    return rules.columns - count(t.anchors | t.bases)


cdef inline int empty_columns(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """If the held cards fill the cells before they take any column."""
    return runless_columns(rules, t) - max(count(t.held) - rules.cells, 0)


cdef inline Cards lain_on(const AnyRules* rules, const Tableau* t, Cards cards) noexcept nogil:
    """The cards that these stacked cards lie on, in any position that the tableau stands for."""
    cdef Cards same = cards & t.same_colour, other = cards & ~t.same_colour
    if build_of(rules) == ALTERNATE:
        return one_parent((cards & ~t.crossed) | twins(cards & (t.crossed | t.open)))
    if build_of(rules) == BY_SUIT:
        return cards << 1
    return (
        one_parent((other & ~t.crossed) | twins(other & t.crossed))
        | ((same & ~t.crossed) | twins(same & t.crossed)) << 1
    )


cdef inline Cards lying_on(const AnyRules* rules, const Tableau* t, Cards cards) noexcept nogil:
    """The stacked cards that lie on one of these, in every position that the tableau stands for."""
    cdef Cards straight = one_child(cards)
    if build_of(rules) == ALTERNATE:
        return t.stacked & (straight | t.crossed) & (twins(straight) | ~(t.crossed | t.open))
    if build_of(rules) == BY_SUIT:
        return t.stacked & cards >> 1
    return t.stacked & (
        ((straight & ~t.crossed) | (twins(straight) & t.crossed)) & ~t.same_colour
        | ((cards >> 1 & ~t.crossed) | (twins(cards) >> 1 & t.crossed)) & t.same_colour
    )


cdef inline Cards uncovered(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """The cards of top runs that have no card on them, in some position of the tableau."""
    cdef Cards certain = t.stacked & (~t.open | twins(t.stacked))
    return in_runs(t) & ~lain_on(rules, t, certain)


cdef inline Cards surely_exposed(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """The held cards, and those that are uncovered in every position of the tableau."""
    return t.held | (in_runs(t) & ~lain_on(rules, t, t.stacked))


cdef inline void check_tableau(const AnyRules* rules, const Tableau* t) noexcept nogil:
    invariant(not t.home & (t.home + ACES))
    invariant(
        count(t.anchors) + count(t.bases) + count(t.stacked) + count(t.held) + count(t.home)
        == count(in_runs(t) | t.held | t.home)
    )
    invariant(not lain_on(rules, t, t.stacked) & (t.held | t.home))
    invariant(not (t.crossed & t.open) | ((t.crossed | t.open) & ~with_twins(t.stacked)))
    invariant(empty_columns(rules, t) >= 0)


cdef inline void add_run(const AnyRules* rules, Tableau* t, const Run* run) noexcept nogil:
    t.anchors |= run.anchor
    t.bases |= run.base
    t.stacked |= run.stacked
    # If a twin shares the link and is stacked already, it is on the other parent, so they agree.
    t.crossed |= run.crossed
    if build_of(rules) == ANY_SUIT:
        t.same_colour |= run.same_colour


cdef inline void pick_up(
    const AnyRules* rules, const Burial* burial, Tableau* t, Cards cards, Cards singly
) noexcept nogil:
    """Take cards out of their places. Those in `singly` may have only each other on them.

    Any other card takes the run on it along, and must be put back in a column.
    """
    cdef Cards anchor, closing
    while t.anchors & cards:
        anchor = first(t.anchors & cards)
        t.anchors ^= anchor
        add_run(rules, t, &burial.under[lowest(anchor)])
    t.held &= ~cards
    t.bases &= ~cards
    t.stacked &= ~cards
    if build_of(rules) == ALTERNATE:
        # A card under an open link can leave only in the positions where the child is on its twin.
        closing = t.open & children_of(rules, singly)
        t.crossed |= closing & with_twins(t.stacked & one_child(singly))
        t.crossed &= with_twins(t.stacked)
        t.open &= with_twins(t.stacked) & ~closing
    else:
        t.crossed &= t.stacked
        t.same_colour &= t.stacked


cdef inline void stack_on(const AnyRules* rules, Tableau* t, Cards card, Cards onto) noexcept nogil:
    """Put a card on an uncovered parent. With alternate colours, giving both opens the link."""
    t.stacked |= card
    if build_of(rules) == ALTERNATE:
        if onto != one_parent(card):
            if onto & (onto - 1):
                t.open |= with_twins(card)
            else:
                t.crossed |= with_twins(card)
    elif build_of(rules) == ANY_SUIT:
        if onto & with_twins(card) << 1:
            t.same_colour |= card
        if not onto & (one_parent(card) | card << 1):
            t.crossed |= card


cdef inline bint of_open_links(const AnyRules* rules, bint relaxed) noexcept nogil:
    """Whether a level's tableaus may have open links."""
    return relaxed and build_of(rules) == ALTERNATE


cdef inline void open_links(const AnyRules* rules, Tableau* t, bint cautious) noexcept nogil:
    """Open each link that the free space might let a player switch, and switch back.

    Opening a link only adds positions, so a proof holds whatever is opened here. The rule decides
    only how many tableaus there are, and how often a win among them is not a real one. If cautious,
    a run counts as short enough to move only if it is so in every position of the tableau.
    """
    cdef Cards closed = with_twins(t.stacked) & one_child(both_twins(in_runs(t))) & ~t.open
    if not closed:
        return
    cdef int free = free_cells(rules, t), empty = spare_columns(rules, empty_columns(rules, t))
    cdef int size, most = longest_run(rules, free, empty)
    cdef Cards pairs = both_twins(t.stacked), switching
    cdef Cards short[14]  # short[n]: stacked cards that may head a run of at most n
    short[0] = 0
    if cautious:
        for size in range(most):
            short[size + 1] = t.stacked & ~lain_on(rules, t, t.stacked & ~short[size])
    else:
        short[1] = t.stacked & uncovered(rules, t)
        for size in range(1, most):
            short[size + 1] = short[size] | t.stacked & lain_on(rules, t, short[size])
    # A lone child moves across with its run. For two to change places, one must wait aside.
    switching = with_twins(short[most]) & ~pairs
    if empty:
        switching |= both_twins(short[longest_run(rules, free, empty - 1)])
    else:
        for size in range(1, free + 1):
            switching |= with_twins(short[size] & twins(short[free + 1 - size]))
    t.open |= switching & closed
    t.crossed &= ~t.open


cdef inline void read_column(
    const AnyRules* rules, const Position* start, int column, Burial* burial, Run* run
) noexcept nogil:
    """Fill in one column of the burial, and leave its top run in `run`."""
    cdef Tableau links
    cdef Cards card, below = 0, on = 0, under = 0, above = 0, above_run = 0
    cdef int i, index
    memset(&links, 0, sizeof(Tableau))
    memset(run, 0, sizeof(Run))
    for i in range(start.length[column]):
        index = start.column[column][i]
        card = only(index)
        burial.below[index] = below
        if parents_of(rules, card) & below:
            stack_on(rules, &links, card, below)
            run.stacked, run.crossed = links.stacked, links.crossed
            run.same_colour = links.same_colour
        elif i == 0 and card & fillers(rules):
            run.base = card
        else:
            burial.under[index] = run[0]
            run[0] = Run(card, 0, 0, 0, 0)
            memset(&links, 0, sizeof(Tableau))
        if i == 0:
            burial.bottoms |= card
        burial.tangled |= card if under & ranks_below(index) else 0
        below = card
        under |= card
    for i in range(start.length[column] - 1, -1, -1):
        index = start.column[column][i]
        burial.above[index], burial.above_run[index] = above, above_run
        burial.on[index] = on
        on = only(index)
        above |= on
        if not parents_of(rules, on) & burial.below[index]:
            above_run = above


cdef inline void read_position(
    const AnyRules* rules, const Position* start, Burial* burial, Tableau* t
) noexcept nogil:
    cdef Run run
    cdef int column
    t[0] = Tableau(0, 0, 0, cell_cards(start), start.home, 0, 0, 0)
    memset(burial, 0, sizeof(Burial))
    for column in range(rules.columns):
        read_column(rules, start, column, burial, &run)
        add_run(rules, t, &run)
