# What the beam's network is told about a state: a list of small counts, its "features".
#
# The network learns what each is worth, so they have no names, only places in the list. They are
# the few, out of some thousands of such counts, that best picked out the states on short wins.
# Adding, dropping or moving one calls for training all the networks again (benchmarks/tuning/).
#
# A card's "cover" is the cards that lie on it. A card is "ready" if no lower card of its suit is
# anchored. The lowest anchored card of each suit is "wanted".

from libc.stdint cimport int16_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    ACES, DECK, DECK_SIZE, RANKS, Cards, count, first, lowest, next_home, rank_of, ranks_below,
    twins,
)
from freecell._engine.base.checked cimport scramble
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.rules cimport (
    ANY_SUIT, BY_SUIT, FILL_KINGS, FILL_NONE, AnyRules, build_of, children_of, fill_of,
    has_unlimited_runs, parents_of,
)
from freecell._engine.shorten.abreast cimport (
    ABREAST, COUNTS, Abreast, Counts, load, load_counts, store, store_counts,
)
from freecell._engine.shorten.estimate cimport Estimator, anchored_detours, doomed_detours
from freecell._engine.shorten.state cimport (
    Frame, Origin, Spread, State, columns_of, columns_with, high_cards, lowest_of_suits, number_of,
    set_frame, spread_out,
)

cdef enum:
    # Of a part's features, eight count once, four count if a run lies on the part, three count for
    # each card of that run, and one for each pair of them.
    PART_FEATURES = 16
    NEAR = 4  # cards with less cover than this are told apart by their cover
    TALL = 8  # taller columns are not told apart

cdef struct Describer:  # tables for one start, by column
    int16_t part[COLUMN_PLACES][DECK_SIZE + 1][PART_FEATURES]  # by number of anchored cards
    # By NEAR plus a number of cards: so many of the start's anchored cards, from the deepest.
    Cards deepest[COLUMN_PLACES][NEAR + DECK_SIZE]
    int16_t times[RANKS + 1][PART_FEATURES]  # how often each counts, by the size of the run on it

cdef struct Overview:  # sets that several kinds of feature draw on
    Cards high
    Cards near[NEAR]  # by a number of cards: the anchored cards with that much cover or less
    Cards fitting  # the cards that fit on a column's last card
    Cards well_fitting  # those that fit on one that is not high
    Cards fitting_soon  # those that fit on a last card, or on an anchored card under one
    Cards soon  # the cards that are ready once the anchored cards with one on them or none are gone
    Cards later  # the same with three


cdef inline void note(int16_t** out, int feature) noexcept nogil:
    out[0][0] = feature
    out[0] += 1


cdef inline void note_count(int16_t** out, Cards cards) noexcept nogil:
    note(out, count(cards))


cdef inline Cards ranks_from(int rank) noexcept nogil:
    return DECK & ~ranks_below(rank)


cdef inline Cards ready_cards(Cards anchored) noexcept nogil:
    """The cards that would be ready, were these the anchored cards."""
    return ((anchored | ~DECK) - ACES) & ~anchored & DECK


cdef inline void tabulate_column(Describer* describer, const Origin* origin, int c) noexcept nogil:
    """Work out the features of each part of a column."""
    cdef int size = count(origin.column[c]), least = RANKS, depth, rank, i
    cdef int ranks = 0, inversions = 0, excess = 0
    cdef Cards below = 0, card
    cdef int16_t* out
    memset(describer.part[c], 0, sizeof(describer.part[c][0]))
    for depth in range(1, size + 1):
        card = origin.part[c][depth].top
        rank = rank_of(lowest(card))
        below |= card
        ranks += rank
        inversions += count(below & ranks_below(rank))
        least = min(least, rank)
        excess += rank - least
        out = describer.part[c][depth]
        note(&out, 1)
        note(&out, depth * depth // 4)
        note(&out, ranks // 3)
        note(&out, inversions // 2)
        note(&out, excess // 2)
        note_count(&out, below & origin.doomed)
        note_count(&out, below & origin.high)
        note_count(&out, below & origin.high & ranks_from(12))
        note(&out, depth)
        note(&out, (RANKS - least) // 2)
        note(&out, (rank - least) // 2)
        note_count(&out, card & origin.doomed)
        note(&out, depth)
        note(&out, (RANKS - least) // 2)
        note(&out, rank > least)
        note(&out, 1)
    below = 0
    for i in range(NEAR + DECK_SIZE):
        if NEAR < i <= NEAR + size:
            below |= origin.part[c][i - NEAR].top
        describer.deepest[c][i] = below


cdef inline void prepare_describer(
    Describer* describer, const Origin* origin, int columns
) noexcept nogil:
    cdef int c, size, i
    scramble(describer, sizeof(Describer))
    for c in range(columns):
        tabulate_column(describer, origin, c)
    for size in range(RANKS + 1):
        for i in range(PART_FEATURES):
            describer.times[size][i] = 1 if i < 8 else size > 0 if i < 12 else size
        describer.times[size][PART_FEATURES - 1] = size * (size - 1) // 2


cdef inline void describe_columns(
    const AnyRules* rules, const Describer* describer, const State* state, const Spread* spread,
    Overview* overview, int16_t** out,
) noexcept nogil:
    """Note the features that are sums over the columns, and fill in the overview."""
    cdef Counts sums[PART_FEATURES]
    cdef Abreast deep[NEAR]
    cdef Cards far[NEAR]
    cdef int shortest = TALL, c, i, depth, size
    memset(sums, 0, 2 * PART_FEATURES)
    memset(deep, 0, sizeof(far))
    for c in range(columns_of(rules)):
        depth, size = count(spread.frame.stack[c]), count(spread.run[c])
        for i in range(PART_FEATURES // COUNTS):
            sums[i] = sums[i] + (
                load_counts(&describer.part[c][depth][i * COUNTS])
                * load_counts(&describer.times[size][i * COUNTS])
            )
        for i in range(NEAR // ABREAST):
            deep[i] = deep[i] | load(&describer.deepest[c][depth + size + i * ABREAST])
        shortest = min(<unsigned>shortest, <unsigned>(depth + size - 1))
    for i in range(PART_FEATURES // COUNTS):
        store_counts(out[0], sums[i])
        out[0] += COUNTS
    note(out, shortest)
    for i in range(NEAR // ABREAST):
        store(&far[i * ABREAST], deep[i])
    for i in range(NEAR):
        overview.near[i] = state.anchored & ~far[NEAR - 1 - i]
    overview.fitting = children_of(rules, spread.ends)
    overview.well_fitting = children_of(rules, spread.ends & ~overview.high)
    overview.fitting_soon = children_of(rules, spread.ends | overview.near[1])
    overview.soon = ready_cards(state.anchored & ~overview.near[1])
    overview.later = ready_cards(state.anchored & ~overview.near[3])


cdef inline void describe_digging(
    const AnyRules* rules, const Origin* origin, const State* state, const Spread* spread,
    const Overview* overview, int16_t** out,
) noexcept nogil:
    """Note what stands between the cards and the foundations."""
    cdef Cards anchored = state.anchored, wanted = lowest_of_suits(anchored), left = wanted
    cdef Cards next_cards = next_home(state.home), high = overview.high, doomed = spread.doomed
    cdef Cards cover = columns_with(rules, spread, wanted) & ~anchored
    cdef int _
    for _ in range(4):
        cover |= origin.over[number_of(first(left))] & anchored
        left &= left - 1
    # A run's card that waits for an anchored one "pins" the cards under it, and those that wait for
    # these are "held up". Most detours that the estimate of the anchored cards misses arise so.
    cdef Cards waiting = ~(anchored | ready_cards(anchored) | doomed)
    cdef Cards pinned = columns_with(rules, spread, waiting) & anchored
    cdef Cards held_up = ~ready_cards(pinned) & ~lowest_of_suits(pinned)
    note_count(out, next_cards)
    note_count(out, next_cards & overview.near[2] & ~overview.well_fitting)
    note_count(out, columns_with(rules, spread, next_cards))
    note_count(out, cover & wanted)
    note_count(out, cover & high & ~overview.fitting)
    note_count(out, cover & overview.later)
    note_count(out, cover & held_up & ~overview.well_fitting)
    note_count(out, held_up & high)
    note_count(out, held_up & doomed)
    note_count(out, held_up & spread.cells & ~overview.fitting)
    note_count(out, pinned & doomed & ranks_from(7))
    note_count(out, anchored & high & ~next_cards)
    note_count(out, overview.soon & spread.ends)
    note_count(out, overview.soon & ranks_from(10))
    note_count(out, overview.later & ranks_from(7) & ~next_cards)
    note_count(out, overview.later & spread.ends << 1 & ~spread.based)


cdef inline void describe_space(
    const AnyRules* rules, const State* state, const Spread* spread, const Overview* overview,
    int16_t** out,
) noexcept nogil:
    """Note the free space, and how soon the cards that take up the rest can leave it."""
    cdef Cards cells = spread.cells, bottoms = state.on_one & state.on_twin
    cdef int free = rules.cells - count(cells), empty = columns_of(rules) - count(spread.ends)
    note(out, free)
    note(out, empty)
    note(out, free + empty == 0)
    note_count(out, cells)
    note_count(out, cells & ranks_from(8))
    note_count(out, cells & overview.soon)
    note_count(out, cells & overview.later)
    note_count(out, cells & overview.well_fitting)
    note_count(out, cells & overview.fitting_soon)
    note_count(out, bottoms & ranks_from(12))
    note_count(out, bottoms & children_of(rules, ~(state.home | state.anchored) & DECK))
    note_count(out, bottoms & overview.fitting_soon & ~children_of(rules, spread.based))


cdef inline void describe_building(
    const AnyRules* rules, const State* state, const Spread* spread, const Overview* overview,
    int16_t** out,
) noexcept nogil:
    """Note the runs, and which cards have somewhere to go."""
    cdef Cards anchored = state.anchored, high = overview.high, fitting = overview.fitting
    cdef Cards reach = overview.near[min(rules.cells - count(spread.cells), NEAR - 1)]
    cdef Cards loose = spread.cells | spread.ends | overview.near[NEAR - 1]
    note_count(out, (state.on_one | state.on_twin) & ~spread.based & ranks_from(8))
    note_count(out, children_of(rules, spread.based) & DECK & ~spread.cells)
    note_count(out, spread.ends & high & fitting)
    note_count(out, overview.near[1] & fitting)
    note_count(out, overview.near[3] & overview.well_fitting)
    note_count(out, spread.doomed & overview.fitting_soon)
    note_count(out, reach & fitting)
    note_count(out, reach & next_home(state.home))
    note_count(out, reach & spread.doomed & overview.well_fitting)
    note_count(out, loose & (high | spread.cells) & children_of(rules, fitting & loose))
    note_count(out, anchored & twins(anchored) & parents_of(rules, spread.ends))


cdef inline int describe(
    const AnyRules* rules, const Describer* describer, Estimator* estimator, const State* state,
    int16_t* features,
) noexcept nogil:
    """Write a state's features. Return a number of detours that any win from it needs."""
    cdef const Origin* origin = estimator.origin
    cdef Frame frame
    cdef Spread spread
    cdef Overview overview
    set_frame(rules, origin, state.anchored, &frame)
    spread_out(rules, &frame, state, &spread)
    overview.high = high_cards(rules, origin, &spread)
    cdef int digging = anchored_detours(estimator, state.anchored, frame.index)
    note(&features, 1)
    note_count(&features, state.anchored)
    note(&features, digging)
    note(&features, (build_of(rules) == BY_SUIT) - (build_of(rules) == ANY_SUIT))
    note(&features, (fill_of(rules) == FILL_KINGS) + 2 * (fill_of(rules) == FILL_NONE))
    note(&features, has_unlimited_runs(rules))
    describe_columns(rules, describer, state, &spread, &overview, &features)
    describe_digging(rules, origin, state, &spread, &overview, &features)
    describe_space(rules, state, &spread, &overview, &features)
    describe_building(rules, state, &spread, &overview, &features)
    return digging + doomed_detours(rules, origin, state.anchored, spread.doomed)
