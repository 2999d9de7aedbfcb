# The beam's guess at how long a win through a state will be. Lower is better.
#
# It is a weighted sum of features, and only ever compares states with as many anchored cards.

from freecell._engine.base.bits cimport (
    ACES, COLUMNS, DECK, DECK_SIZE, RANKS, Cards, children, count, lowest, only, parents, rank_of,
    ranks_below, twins,
)
from freecell._engine.shorten.estimate cimport Estimator, anchored_detours
from freecell._engine.shorten.state cimport Origin, Spread, State, lowest_of_suits, spread_out
from freecell._engine.shorten.weights cimport BeamWeights

cdef enum:
    FAR = 6  # some counts of covering cards stop here

cdef struct Scorer:
    BeamWeights weights
    # By column and number of anchored cards:
    int anchored_score[COLUMNS][DECK_SIZE + 1]
    Cards higher[COLUMNS][DECK_SIZE + 1]  # the cards that outrank one of them


cdef inline void score_anchored(Scorer* scorer, const Origin* origin) noexcept nogil:
    """Fill the scorer's tables from its weights."""
    cdef const BeamWeights* weights = &scorer.weights
    cdef int c, depth, rank, least, score, lowness, buried
    cdef Cards below, card
    for c in range(COLUMNS):
        scorer.anchored_score[c][0] = scorer.higher[c][0] = 0
        below = lowness = buried = 0
        least = RANKS
        score = weights.anchored_column
        for depth in range(1, count(origin.column[c]) + 1):
            card = origin.part[c][depth].top
            rank = rank_of(lowest(card))
            if not card & origin.direct:
                score += weights.doomed_anchored + weights.doomed_rank * rank
            if rank > least:
                score += weights.disorder + weights.excess * (rank - least)
                score += weights.no_parent * (not parents(card) & DECK & ~below)
            score += (
                weights.doomed_depth * count(below & ~origin.direct)
                + weights.above_parent * count(parents(card) & below)
                + weights.on_parent * count(parents(card) & origin.part[c][depth - 1].top)
                + weights.anchored_rank * rank
            )
            buried += lowness
            lowness += RANKS - 1 - rank
            least = min(least, rank)
            below |= card
            scorer.anchored_score[c][depth] = (
                score + weights.buried * buried // 16 + weights.depth_squared * depth * depth // 4
            )
            scorer.higher[c][depth] = DECK & ~ranks_below(least + 1)


cdef inline int cover_of(
    const Origin* origin, const State* state, const Spread* spread, int card
) noexcept nogil:
    """How many cards lie on a anchored card."""
    return count((origin.over[card] & state.anchored) | spread.run[origin.column_of[card]])


cdef inline int waits_for(const State* state, int card) noexcept nogil:
    """How many lower cards of its suit are anchored."""
    return count(state.anchored & (only(card) - only(card - rank_of(card))))


cdef inline int score_columns(
    const Scorer* scorer, const Origin* origin, const State* state, const Spread* spread
) noexcept nogil:
    cdef const BeamWeights* weights = &scorer.weights
    cdef Cards riders = 0, disordered = 0, seconds = 0, high_ends = 0
    cdef Cards fitting = children(spread.ends), bottoms = state.on_one & state.on_twin
    cdef int score = 0, shortest = FAR, c, depth
    for c in range(COLUMNS):
        depth = spread.depth[c]
        score += scorer.anchored_score[c][depth]
        riders |= spread.run[c] if depth else 0
        disordered |= spread.run[c] & scorer.higher[c][depth]
        high_ends |= (spread.run[c] | origin.part[c][depth].top) & scorer.higher[c][depth]
        seconds |= origin.part[c][depth - (depth != 0 and not spread.run[c])].top
        shortest = min(shortest, depth + count(spread.run[c]) if depth else FAR)
    score += (
        weights.doomed_in_run * count(spread.doomed & riders)
        + weights.in_run * count(riders)
        + weights.disorder_in_run * count(disordered)
        + weights.end_fits * count(fitting & spread.ends)
        + weights.second_fits * count(fitting & seconds)
        + weights.open_end * count(parents(state.anchored) & spread.ends)
        + weights.disordered_end_fits * count(fitting & spread.ends & high_ends)
        + weights.awaited_end * count(parents(state.anchored & spread.doomed) & spread.ends)
        + weights.twin_ends * count(spread.ends & twins(spread.ends))
        + weights.shortest_column * shortest
    )
    while bottoms:
        score += weights.bottom_rank * rank_of(lowest(bottoms))
        bottoms &= bottoms - 1
    while disordered:
        score += weights.run_wait * waits_for(state, lowest(disordered))
        disordered &= disordered - 1
    return score


cdef inline int score_space(
    const BeamWeights* weights, const Origin* origin, const State* state, const Spread* spread
) noexcept nogil:
    cdef int held = count(spread.cells), empty = COLUMNS - count(spread.ends)
    cdef int room = origin.cell_count - held + empty, card, stranded
    cdef Cards cards = spread.cells, hosts
    cdef int score = (
        weights.in_cell * held
        + weights.cell_fits * count(children(spread.ends) & cards)
        + weights.cell_on_cell * count(children(cards) & cards)
        + weights.no_room * (room == 0)
        + weights.little_room * (room == 1)
        + weights.empty_column * empty
    )
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        hosts = parents(only(card))
        stranded = 0 if hosts & spread.ends else FAR
        hosts &= state.anchored
        while hosts:
            stranded = min(stranded, cover_of(origin, state, spread, lowest(hosts)))
            hosts &= hosts - 1
        score += (
            weights.cell_rank * rank_of(card)
            + weights.cell_wait * waits_for(state, card)
            + weights.cell_stranded * stranded
        )
    return score


cdef inline int score_foundations(
    const BeamWeights* weights, const Origin* origin, const State* state, const Spread* spread
) noexcept nogil:
    cdef Cards cards = lowest_of_suits(state.anchored)
    cdef Cards seconds = lowest_of_suits(state.anchored ^ cards)
    cdef Cards ready = ((state.anchored | ~DECK) - ACES) & ~state.anchored
    cdef int room = origin.cell_count - count(spread.cells) + COLUMNS - count(spread.ends)
    cdef int least = FAR, lagging = RANKS, cover
    cdef int score = (
        weights.not_home * count(DECK & ~state.home)
        + weights.not_ready * count(DECK & ~(ready | state.anchored))
    )
    while cards:
        cover = cover_of(origin, state, spread, lowest(cards))
        score += weights.cover * cover + weights.in_reach * (cover <= room)
        least = min(least, cover)
        lagging = min(lagging, rank_of(lowest(cards)))
        cards &= cards - 1
    while seconds:
        score += weights.second_cover * cover_of(origin, state, spread, lowest(seconds))
        seconds &= seconds - 1
    return score + weights.least_cover * least + weights.lagging_rank * lagging


cdef inline int score_state(
    const Scorer* scorer, Estimator* estimator, const State* state, int detours
) noexcept nogil:
    cdef const Origin* origin = estimator.origin
    cdef const BeamWeights* weights = &scorer.weights
    cdef Spread spread
    spread_out(origin, state, &spread)
    return (
        weights.detour * detours
        + weights.estimate * anchored_detours(estimator, state.anchored, spread.index)
        + score_columns(scorer, origin, state, &spread)
        + score_space(weights, origin, state, &spread)
        + score_foundations(weights, origin, state, &spread)
    )
