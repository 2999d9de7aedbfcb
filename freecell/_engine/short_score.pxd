# The beam's guess at how long a win through a state will be. Lower is better.
#
# It is a sum of whole-number weights, and only ever compares states with as many fixed cards.

from freecell._engine.bits cimport (
    ACES, COLUMNS, DECK, DECK_SIZE, RANKS, Cards, children, count, lowest, next_home, only, parents,
    rank_of, ranks_below,
)
from freecell._engine.short_estimate cimport Estimator, fixed_detours
from freecell._engine.short_state cimport Origin, Spread, State, spread_out

cdef enum:
    DETOUR = 256  # the weight of a detour already made

cdef struct Weights:
    int estimate  # each detour that fixed_detours() foresees
    int doomed_fixed
    int doomed_in_run
    int disorder  # a fixed card above one of lower rank
    int excess  # each rank by which it exceeds the lowest of those
    int above_parent  # a fixed card above one that it fits on
    int buried  # each 16th of: fixed cards on a card, times the ranks above its own
    int fixed_column  # a column that has fixed cards
    int in_run  # a card in a run on fixed cards
    int disorder_in_run
    int not_home
    int not_ready  # a moved card that waits for a fixed card of its suit
    int cover  # a card on one that the foundations take next
    int least_cover  # the same, for the one of those that is least covered
    int in_cell
    int in_cell_early  # the same, for each 16 fixed cards
    int cell_rank
    int cell_fits  # a cell's card that fits on a column
    int end_fits  # a column's last card that fits on another
    int no_room  # no free cell or empty column
    int little_room  # just one
    int empty_column
    int empty_column_early

cdef struct Scorer:
    Weights weights
    # By column and number of fixed cards:
    int fixed_score[COLUMNS][DECK_SIZE + 1]
    Cards higher[COLUMNS][DECK_SIZE + 1]  # the cards that outrank one of them


cdef inline void set_default_weights(Weights* weights) noexcept nogil:
    # From `python benchmarks/shortest_tune.py`.
    weights.estimate = 197
    weights.doomed_fixed = 142
    weights.doomed_in_run = 248
    weights.disorder = 21
    weights.excess = 36
    weights.above_parent = 22
    weights.buried = -7
    weights.fixed_column = 16
    weights.in_run = 44
    weights.disorder_in_run = 222
    weights.not_home = 8
    weights.not_ready = 20
    weights.cover = 51
    weights.least_cover = 11
    weights.in_cell = 19
    weights.in_cell_early = 41
    weights.cell_rank = 32
    weights.cell_fits = -6
    weights.end_fits = -13
    weights.no_room = 104
    weights.little_room = 33
    weights.empty_column = -84
    weights.empty_column_early = -108


cdef inline void set_scorer(Scorer* scorer, const Origin* origin) noexcept nogil:
    cdef const Weights* weights = &scorer.weights
    cdef int c, depth, card, least, score, lowness, buried
    cdef Cards below
    for c in range(COLUMNS):
        scorer.fixed_score[c][0] = scorer.higher[c][0] = 0
        below = lowness = buried = 0
        least = RANKS
        score = weights.fixed_column
        for depth in range(1, count(origin.column[c]) + 1):
            card = lowest(origin.part[c][depth].top)
            if rank_of(card) > least:
                score += weights.disorder + weights.excess * (rank_of(card) - least)
            score += weights.above_parent * count(parents(only(card)) & below)
            buried += lowness
            lowness += RANKS - 1 - rank_of(card)
            least = min(least, rank_of(card))
            below |= only(card)
            scorer.fixed_score[c][depth] = score + weights.buried * buried // 16
            scorer.higher[c][depth] = DECK & ~ranks_below(least + 1)


cdef inline int outlook(
    const Scorer* scorer, Estimator* estimator, const State* state
) noexcept nogil:
    """The score of what is left to do."""
    cdef const Origin* origin = estimator.origin
    cdef const Weights* weights = &scorer.weights
    cdef Spread spread
    spread_out(origin, state, &spread)
    cdef Cards riders = 0, disordered = 0, cards
    cdef int score = 0, empty = 0, covers = 0, least_cover = DECK_SIZE, c, card, cover
    for c in range(COLUMNS):
        score += scorer.fixed_score[c][spread.depth[c]]
        riders |= spread.run[c] if spread.depth[c] else 0
        disordered |= spread.run[c] & scorer.higher[c][spread.depth[c]]
        empty += (spread.run[c] | spread.depth[c]) == 0
    cards = next_home(state.home) & state.fixed
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        cover = count((origin.over[card] & state.fixed) | spread.run[origin.column_of[card]])
        covers += cover
        least_cover = min(least_cover, cover)
    cards = spread.cells
    while cards:
        score += weights.cell_rank * rank_of(lowest(cards))
        cards &= cards - 1
    cdef int held = count(spread.cells), fixed = count(state.fixed)
    cdef int room = origin.cell_count - held + empty
    cdef Cards ready = ((state.fixed | ~DECK) - ACES) & ~state.fixed
    return (
        score
        + weights.estimate * fixed_detours(estimator, state.fixed, spread.index)
        + weights.doomed_fixed * count(spread.doomed & state.fixed)
        + weights.doomed_in_run * count(spread.doomed & riders)
        + weights.in_run * count(riders)
        + weights.disorder_in_run * count(disordered)
        - weights.not_home * count(state.home)
        + weights.not_ready * count(DECK & ~(ready | state.fixed))
        + weights.cover * covers
        + (weights.least_cover * least_cover if covers else 0)
        + (weights.in_cell + weights.in_cell_early * fixed // 16) * held
        + weights.cell_fits * count(children(spread.ends) & spread.cells)
        + weights.end_fits * count(children(spread.ends) & spread.ends)
        + weights.no_room * (room == 0)
        + weights.little_room * (room == 1)
        + (weights.empty_column + weights.empty_column_early * fixed // 16) * empty
    )
