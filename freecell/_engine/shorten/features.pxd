# What the beam's network is told about a state: a list of small counts, its "features".
#
# The network learns what each is worth, so they have no names, only places in the list. Adding,
# dropping or moving one calls for training all the networks again (benchmarks/tuning/beam.py).
#
# A card's "cover" is the cards that lie on it. A card is "ready" if no lower card of its suit is
# anchored.

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from freecell._engine.base.bits cimport (
    ACES, DECK, DECK_SIZE, RANKS, Cards, count, lowest, next_home, only, rank_of, ranks_below,
)
from freecell._engine.base.checked cimport scramble
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.rules cimport (
    ANY_SUIT, BY_SUIT, FILL_KINGS, FILL_NONE, AnyRules, build_of, children_of, fill_of,
    has_unlimited_runs, parents_of,
)
from freecell._engine.shorten.estimate cimport Estimator, anchored_detours, doomed_detours
from freecell._engine.shorten.state cimport (
    Origin, Spread, State, columns_of, lowest_of_suits, parents_in_use, spread_out,
)

cdef enum:
    # Of a part's features, eight count once, four count if a run lies on the part, and four count
    # for each card of that run.
    PART_FEATURES = 16
    SUIT_FEATURES = 6
    NEAR = 4  # cards with less cover than this are told apart by their cover
    FAR = 8  # some counts stop here

cdef struct Describer:  # tables for one start, by column
    int16_t part[COLUMN_PLACES][DECK_SIZE + 1][PART_FEATURES]  # by number of anchored cards
    # By NEAR plus a number of cards: so many of the start's anchored cards, from the deepest.
    Cards deepest[COLUMN_PLACES][NEAR + DECK_SIZE]
    int16_t times[RANKS + 1][PART_FEATURES]  # how often each counts, by the size of the run on it

cdef struct Overview:  # sets that several kinds of feature draw on
    Cards near[NEAR]  # by a number of cards: the anchored cards with that much cover or less
    Cards in_runs  # on anchored cards
    Cards high
    Cards fitting  # the cards that fit on a column's last card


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
    cdef int size = count(origin.column[c]), least = RANKS, depth, rank, i, _
    cdef int ranks = 0, lowness = 0, buried = 0, doomed_ranks = 0, excess = 0
    cdef Cards below = 0, card
    cdef int16_t* out
    memset(describer.part[c], 0, sizeof(describer.part[c][0]))
    for depth in range(1, size + 1):
        card = origin.part[c][depth].top
        rank = rank_of(lowest(card))
        below |= card
        ranks += rank
        buried += lowness
        lowness += RANKS - 1 - rank
        doomed_ranks += rank if card & origin.doomed else 0
        excess += max(rank - least, 0)
        least = min(least, rank)
        out = describer.part[c][depth]
        note(&out, 1)
        note(&out, depth * depth // 4)
        note(&out, ranks // 3)
        note(&out, buried // 16)
        note_count(&out, below & origin.doomed)
        note(&out, doomed_ranks // 3)
        note_count(&out, below & origin.high)
        note(&out, excess // 2)
        for _ in range(2):  # once for having a run, and once for each of its cards
            note(&out, depth)
            note(&out, lowness // 6)
            note(&out, (RANKS - least) // 2)
            note_count(&out, below & origin.high)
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


cdef inline void describe_columns(
    const AnyRules* rules, const Describer* describer, const Origin* origin, const State* state,
    const Spread* spread, Overview* overview, int16_t** out,
) noexcept nogil:
    """Note the features that are sums over the columns, and fill in the overview."""
    cdef int16_t sums[PART_FEATURES]
    cdef Cards deep[NEAR]
    cdef Cards in_runs = 0, high = origin.high & state.anchored, run
    cdef int shortest = FAR, high_runs = 0, doomed_runs = 0, c, i, depth, height
    memset(sums, 0, sizeof(sums))
    memset(deep, 0, sizeof(deep))
    for c in range(columns_of(rules)):
        depth = spread.depth[c]
        run = spread.run[c] & (<Cards>(depth == 0) - 1)
        height = depth + count(run)
        for i in range(PART_FEATURES):
            sums[i] += describer.part[c][depth][i] * describer.times[height - depth][i]
        for i in range(NEAR):
            deep[i] |= describer.deepest[c][height + i]
        in_runs |= run
        high |= run & origin.part[c][depth].higher
        high_runs += run & origin.part[c][depth].higher != 0
        doomed_runs += run & spread.doomed != 0
        shortest = min(<unsigned>shortest, <unsigned>(height - 1))
    for i in range(NEAR):
        overview.near[i] = state.anchored & ~deep[NEAR - 1 - i]
    overview.in_runs = in_runs
    overview.high = high
    overview.fitting = children_of(rules, spread.ends)
    memcpy(out[0], sums, sizeof(sums))
    out[0] += PART_FEATURES
    note(out, shortest)
    note(out, high_runs)
    note(out, doomed_runs)


cdef inline Cards cover_of(
    const Origin* origin, const State* state, const Spread* spread, int card
) noexcept nogil:
    return (origin.over[card] & state.anchored) | spread.run[origin.column_of[card]]


cdef inline uint64_t describe_suit(
    const Origin* origin, const State* state, const Spread* spread, const Overview* overview,
    int suit,
) noexcept nogil:
    """A byte for each feature of a suit's lowest anchored card. The highest byte is its cover."""
    cdef Cards in_suit = (only(RANKS) - 1) << 16 * suit, anchored = state.anchored & in_suit
    if not anchored:  # the suit sorts late
        return <uint64_t>FAR << 40 | <uint64_t>FAR << 32 | RANKS << 8
    # The cards of the suit between its two lowest anchored ones can go home after the first.
    cdef Cards later = anchored & (anchored - 1)
    cdef Cards freed = (later - 1) & ~later & ~(anchored ^ (anchored - 1)) & in_suit
    cdef Cards cover = cover_of(origin, state, spread, lowest(anchored))
    cdef Cards next_cover = cover_of(origin, state, spread, lowest(later)) if later else 0
    return (
        <uint64_t>count(cover) << 40
        | <uint64_t>count(cover & ~overview.fitting) << 32
        | <uint64_t>count(cover & ~spread.doomed) << 24
        | count(next_cover & ~cover) << 16
        | rank_of(lowest(anchored)) << 8
        | count(freed & (spread.cells | spread.ends))
    )


cdef inline void sort_pair(uint64_t* pair, int i, int j) noexcept nogil:
    pair[i], pair[j] = min(pair[i], pair[j]), max(pair[i], pair[j])


cdef inline void describe_suits(
    const Origin* origin, const State* state, const Spread* spread, const Overview* overview,
    int16_t** out,
) noexcept nogil:
    """Note the suits' features, starting with the suit that is quickest to dig out."""
    cdef uint64_t suits[4]
    cdef int suit, i
    for suit in range(4):
        suits[suit] = describe_suit(origin, state, spread, overview, suit)
    sort_pair(suits, 0, 1)
    sort_pair(suits, 2, 3)
    sort_pair(suits, 0, 2)
    sort_pair(suits, 1, 3)
    sort_pair(suits, 1, 2)
    for suit in range(4):
        for i in range(SUIT_FEATURES):
            note(out, <uint8_t>(suits[suit] >> 8 * i))


cdef inline void describe_space(
    const AnyRules* rules, const State* state, const Spread* spread, const Overview* overview,
    int16_t** out,
) noexcept nogil:
    """Note the free space, and how soon the cards that take up the rest can leave it."""
    cdef Cards cells = spread.cells, bottoms = state.on_one & state.on_twin
    # The cards that are ready once the anchored cards near the ends have gone, and those that wait
    # for two or more anchored cards of their suit.
    cdef Cards soon = ready_cards(state.anchored & ~overview.near[1])
    cdef Cards later = ready_cards(state.anchored & ~overview.near[3])
    cdef Cards waiting = ~ready_cards(state.anchored ^ lowest_of_suits(state.anchored))
    cdef int free = rules.cells - count(cells), empty = columns_of(rules) - count(spread.ends)
    note(out, free)
    note(out, empty)
    note(out, free + empty == 0)
    note(out, free + empty <= 1)
    note_count(out, cells)
    note_count(out, cells & ranks_from(8))
    note_count(out, cells & ranks_from(12))
    note_count(out, cells & overview.fitting)
    note_count(out, cells & children_of(rules, spread.ends | overview.near[1]))
    note_count(out, cells & soon)
    note_count(out, cells & later)
    note_count(out, cells & waiting)
    note_count(out, bottoms & ranks_from(6))
    note_count(out, bottoms & ranks_from(12))
    note_count(out, overview.high & soon)
    note_count(out, overview.high & later)
    note_count(out, overview.high & overview.in_runs & waiting)


cdef inline void describe_building(
    const AnyRules* rules, const State* state, const Spread* spread, const Overview* overview,
    int16_t** out,
) noexcept nogil:
    """Note the runs, and which cards have somewhere to go."""
    cdef Cards ends = spread.ends, high = overview.high, fitting = overview.fitting
    cdef Cards good_ends = ends & ~high, good_fit = children_of(rules, good_ends)
    cdef Cards reach = overview.near[min(rules.cells - count(spread.cells), NEAR - 1)]
    cdef Cards loose = spread.cells | ends | overview.near[NEAR - 1]
    cdef Cards fitting_next = children_of(rules, fitting & loose)
    # The cards with a parent that is still in play, is not high, and has no run on it.
    cdef Cards hosted = children_of(
        rules, DECK & ~(state.home | high | parents_in_use(rules, state, DECK))
    )
    note_count(out, overview.in_runs)
    note_count(out, overview.in_runs & spread.doomed)
    note_count(out, overview.in_runs & high)
    note_count(out, good_ends)
    note_count(out, ends & fitting)
    note_count(out, ends & high & fitting)
    note_count(out, ends & spread.doomed & good_fit)
    note_count(out, ends & high & children_of(rules, overview.near[1] & ~ends))
    note_count(out, overview.near[1] & high & fitting)
    note_count(out, overview.near[1] & spread.doomed)
    note_count(out, reach & fitting)
    note_count(out, reach & next_home(state.home))
    note_count(out, reach & spread.doomed & good_fit)
    note_count(out, spread.cells & good_fit)
    note_count(out, loose & (high | spread.cells) & fitting_next)
    note_count(out, ends & parents_of(rules, spread.doomed & state.anchored))
    note_count(out, good_ends & parents_of(rules, high & state.anchored))
    note_count(out, spread.cells & ~hosted)


cdef inline int describe(
    const AnyRules* rules, const Describer* describer, Estimator* estimator, const State* state,
    int16_t* features,
) noexcept nogil:
    """Write a state's features. Return a number of detours that any win from it needs."""
    cdef const Origin* origin = estimator.origin
    cdef Spread spread
    cdef Overview overview
    spread_out(rules, origin, state, &spread)
    cdef int digging = anchored_detours(estimator, state.anchored, spread.index)
    note(&features, 1)
    note_count(&features, state.anchored)
    note(&features, digging)
    note(&features, (build_of(rules) == BY_SUIT) - (build_of(rules) == ANY_SUIT))
    note(&features, (fill_of(rules) == FILL_KINGS) + 2 * (fill_of(rules) == FILL_NONE))
    note(&features, has_unlimited_runs(rules))
    describe_columns(rules, describer, origin, state, &spread, &overview, &features)
    describe_suits(origin, state, &spread, &overview, &features)
    describe_space(rules, state, &spread, &overview, &features)
    describe_building(rules, state, &spread, &overview, &features)
    return digging + doomed_detours(rules, origin, state.anchored, spread.doomed)
