# The fast search's moves: listing them with an estimate of each, and making one.
#
# The list is not complete, and need not be: the fast search never says "unsolvable".
# A choice is 32 bits, so that the lowest is the most promising:
#
#   31....12 estimate + ESTIMATE_BIAS | 8..6 kind | 5..0 card

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport (
    ACES, DECK_SIZE, Cards, count, disjoint, first, lowest, next_home, only, rank_of,
)
from freecell._engine.base.line cimport TO_CELL, TO_EMPTY, TO_HOME, Line, play
from freecell._engine.base.moves cimport CELL_PLACES, COLUMN_PLACES
from freecell._engine.base.rules cimport AnyRules, Standard, children_of, fillers, parents_of
from freecell._engine.find.piles cimport (
    Ground, Piles, Reach, Under, atop, beneath, cards_on, fit_for_empty, land, lift, under,
)
from freecell._engine.find.weights cimport Habits, Weights

cdef enum Kind:  # the card takes those on it along, except in DIG_HOME
    ONTO_PARENT = 0
    INTO_EMPTY = 1
    INTO_CELLS = 2
    DIG_HOME = 3

cdef enum:
    ESTIMATE_BIAS = 1 << 17
    NO_CHOICE = 0x7FFFFFFF
    # Each run into the cells, each card into an empty column, and each onto a parent or home.
    MAX_CHOICES = COLUMN_PLACES + 2 * DECK_SIZE

cdef struct Best:
    uint32_t choice  # NO_CHOICE if there is none
    uint32_t second
    int size

cdef struct Style:  # how one try plays
    Weights w
    Habits habits
    int cells_cost[CELL_PLACES + 2]  # by free cells
    int columns_cost[COLUMN_PLACES + 1]  # by empty columns
    int exposure[2][16]  # by what the two calls of disjoint() say in exposing()

cdef struct Sought:  # the cards that it would be good to uncover
    Cards wanted  # by the foundations
    Cards fitting  # on an exposed card
    Cards cell_parents
    Cards useful


cdef inline void prepare_style(Style* style, const Weights* w, Habits habits) noexcept nogil:
    cdef int i
    style.w = w[0]
    style.habits = habits
    style.cells_cost[0] = w.no_free_cell
    style.cells_cost[1] = w.one_free_cell
    style.cells_cost[2] = w.two_free_cells
    style.cells_cost[3] = w.three_free_cells
    for i in range(4, CELL_PLACES + 2):
        style.cells_cost[i] = w.further_free_cell * (i - 4)
    style.columns_cost[0] = 0
    for i in range(COLUMN_PLACES):
        style.columns_cost[i + 1] = w.first_empty_column + i * w.further_empty_column
    for i in range(16):
        style.exposure[0][15 - i] = (
            w.exposes_useful * (i & 1) + w.second_useful * (i >> 1 & 1)
            + w.third_useful * (i >> 2 & 1) + w.exposes_mover * (i >> 3)
        )
        style.exposure[1][15 - i] = (
            w.exposes_cell_parent * (i & 1) + w.second_leaves * (i >> 1 & 1)
            + w.exposes_next * (i >> 3)
        )


cdef inline void offer(
    uint32_t* choices, Best* best, int estimate, Kind kind, int card
) noexcept nogil:
    cdef uint32_t choice = <uint32_t>(estimate + ESTIMATE_BIAS) << 12 | kind << 6 | card
    choices[best.size] = choice
    best.size += 1
    best.second = min(best.second, max(best.choice, choice))
    best.choice = min(best.choice, choice)


cdef inline int estimate_of(uint32_t choice) noexcept nogil:
    return <int>(choice >> 12) - ESTIMATE_BIAS


cdef inline int exposing(
    const Style* style, const Under* below, const Sought* sought
) noexcept nogil:
    """The estimate for what a run leaves behind."""
    cdef Cards useful = sought.useful, leaving = sought.wanted | sought.fitting
    return (
        below.estimate + style.w.next_below * count(below.all & sought.wanted)
        + style.exposure[0][disjoint(&below.first, useful, useful, useful, sought.fitting)]
        + style.exposure[1][disjoint(&below.first, sought.cell_parents, leaving, 0, sought.wanted)]
    )


cdef inline Best list_choices(
    const AnyRules* rules, const Style* style, const Ground* ground, const Piles* piles,
    const Reach* reach, uint32_t* choices,
) noexcept nogil:
    cdef const Weights* w = &style.w
    cdef const int* cells_cost = &style.cells_cost[reach.free]
    cdef Cards stacked = piles.straight | piles.crossed, movable = reach.within[reach.longest]
    cdef Cards wanted = next_home(piles.home), fitting = children_of(rules, piles.tops)
    cdef Cards cell_parents = parents_of(rules, piles.cells)
    cdef Cards run_parents = parents_of(rules, movable & ~stacked)
    cdef Sought sought = Sought(
        wanted, fitting, cell_parents, wanted | fitting | cell_parents | run_parents
    )
    cdef Cards on_wanted = atop(rules, piles, wanted), on_anchor = atop(rules, piles, piles.anchors)
    cdef Cards cards, to_empty, to_home = wanted & (reach.within[reach.free + 1] | piles.cells)
    cdef Best best = Best(NO_CHOICE, NO_CHOICE, 0)
    cdef int card, cover, estimate, filling, digs

    cards = reach.within[reach.free] & ~stacked & ~fitting
    while cards:
        card = lowest(cards)
        cover = cards_on(reach, card)
        estimate = (
            exposing(style, under(ground, piles, first(cards)), &sought)
            + (cells_cost - 1 - cover)[0] - cells_cost[0]
            + w.to_cells + w.to_cells_card * cover + w.to_cells_rank * rank_of(card)
        )
        offer(choices, &best, estimate, INTO_CELLS, card)
        cards &= cards - 1

    if reach.empty and fillers(rules):
        filling = w.fills_last_empty * (reach.empty == 1)
        to_empty = fit_for_empty(rules, reach)
        cards = to_empty & piles.anchors
        while cards:
            card = lowest(cards)
            estimate = (
                exposing(style, &ground.under[card], &sought) + w.to_empty
                + w.to_empty_card * cards_on(reach, card) + w.to_empty_rank * rank_of(card)
            )
            offer(choices, &best, filling + estimate, INTO_EMPTY, card)
            cards &= cards - 1
        cards = piles.cells & fillers(rules)
        while cards:
            card = lowest(cards)
            estimate = (
                w.cell_to_empty + w.cell_to_empty_rank * rank_of(card)
                + cells_cost[1] - cells_cost[0]
                + w.cell_takes_cell_card * <int>(cell_parents >> card & 1)
                + w.cell_takes_run * <int>(run_parents >> card & 1)
            )
            offer(choices, &best, filling + estimate, INTO_EMPTY, card)
            cards &= cards - 1
        cards = 0 if style.habits.join_runs else stacked & to_empty  # a join would undo the split
        while cards:
            card = lowest(cards)
            estimate = (
                w.split_to_empty + w.to_empty_rank * rank_of(card)
                + w.split_to_empty_frees_next * <int>(on_wanted >> card & 1)
                + w.split_to_empty_frees_anchor * <int>(on_anchor >> card & 1)
            )
            offer(choices, &best, filling + estimate, INTO_EMPTY, card)
            cards &= cards - 1

    cards = movable & fitting & ~stacked
    while cards:
        estimate = exposing(style, under(ground, piles, first(cards)), &sought)
        offer(choices, &best, w.to_parent + estimate, ONTO_PARENT, lowest(cards))
        cards &= cards - 1

    # Digs and splits share a loop: each loop's end costs a mispredicted branch.
    cards = to_home | (movable & fitting & stacked)
    while cards:
        card = lowest(cards)
        cover = cards_on(reach, card)
        estimate = (
            w.split + w.split_card * cover + w.split_frees_next * <int>(on_wanted >> card & 1)
            + w.split_frees_anchor * <int>(on_anchor >> card & 1)
        )
        digs = to_home >> card & 1
        estimate += digs * (w.dig + w.dig_card * cover - estimate)
        offer(choices, &best, estimate, <Kind>(digs * DIG_HOME), card)
        cards &= cards - 1
    return best


cdef inline int score_position(
    const AnyRules* rules, const Style* style, const Ground* ground, const Piles* piles,
    const Reach* reach,
) noexcept nogil:
    cdef const Weights* w = &style.w
    cdef Cards tens_and_above = (ACES << 13) - (ACES << 9)
    cdef Cards covered = piles.anchors & beneath(rules, piles, piles.straight | piles.crossed)
    cdef int score = piles.anchor_score
    if AnyRules is not Standard:
        score += w.covered_anchor * count(covered & ground.tangled)
        score += w.covered_blocker * count(covered & ground.blockers)
    return (
        score + w.card_home * count(piles.home)
        + style.cells_cost[reach.free] + style.columns_cost[reach.empty]
        + w.free_cell_and_column * reach.free * (reach.empty != 0)
        + w.stranded_cell_card * count(piles.cells & ~children_of(rules, reach.shallow))
        + w.high_cell_card * count(piles.cells & tens_and_above)
        + w.cell_card_awaits_anchor * count(piles.cells & children_of(rules, piles.anchors))
        + w.stacked_card * count(piles.straight | piles.crossed)
        + w.next_in_reach * count(next_home(piles.home) & reach.within[reach.free + 1])
    )


cdef inline void write_lifts(Line* line, Cards cards) noexcept nogil:
    """Move the end of a run to the cells, card by card."""
    cdef Cards card = cards & line.exposed
    while card:
        play(line, lowest(card), TO_CELL)
        cards ^= card
        card = cards & line.exposed


cdef inline void make_choice(
    const AnyRules* rules, const Ground* ground, Piles* piles, uint32_t choice, Line* line
) noexcept nogil:
    """Make a listed move, and write it down unless line is NULL."""
    cdef int kind = choice >> 6 & 7, to = TO_EMPTY
    cdef Cards card = only(choice & 63), parent = first(parents_of(rules, card) & piles.tops)
    cdef Cards above, lifted = 0
    if kind >= INTO_CELLS:
        above = atop(rules, piles, card)
        while above:
            lifted |= above
            above = atop(rules, piles, above)
        piles.straight &= ~lifted
        piles.crossed &= ~lifted
        piles.tops &= ~(lifted | card)
        piles.cells |= lifted | card
        to = TO_CELL
        if kind == DIG_HOME:
            piles.cells ^= card
            piles.home |= card
            to = TO_HOME
    lift(rules, ground, piles, card)
    if kind == ONTO_PARENT:
        land(rules, piles, card, parent)
        to = lowest(parent)
    elif kind == INTO_EMPTY:
        piles.tops |= card & piles.cells
        piles.cells &= ~card
    if line != NULL:
        write_lifts(line, lifted)
        play(line, choice & 63, to)
