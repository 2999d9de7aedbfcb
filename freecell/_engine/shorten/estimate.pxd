# A lower bound on the detours left: the moves that do not go to a foundation.
#
# It is the exact answer for an easier game, with unlimited cells. Any real win maps to a win of
# that game with no more detours: send a card to a cell at its first detour, and drop its later
# ones. A run that is a whole column is taken to be in the cells already. That can only lower the
# bound, it seldom does, and it makes the bound much quicker to compute.
#
# In the easier game a doomed card costs one detour whatever happens, and can be left out. Of the
# other cards in the columns, each suit's lowest is "wanted". A wanted card with nothing on it goes
# home for nothing. Otherwise one of the four is dug out, at one detour for each card on it.
#
# A "rider" is a card of a run that lies on anchored cards and is not doomed. The answers without
# riders are kept in a table, and those with riders in a small cache of "memos".
#
# The easier game has no building, so it bounds every kind of rules. Leaving a card out of it can
# only lower the bound. Where a run counts as one move, a card may leave by riding on another, so
# only the anchors, which never ride, cost a detour, and the runs are left out.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    DECK_SIZE, MIX_A, MIX_B, Cards, count, first, highest, lowest, only, ranks_below,
)
from freecell._engine.base.budget cimport Budget, Buffer, release, reserve
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.state cimport (
    INDEX_BITS, Origin, Spread, State, columns_of, lowest_of_suits, moves_runs,
)

cdef enum:
    MEMO_BITS = 14

cdef struct Memo:
    Cards riders
    uint64_t places  # Estimator.column_bits for each rider's column, then the index
    uint8_t at_least
    uint8_t at_most

cdef struct Estimator:  # all zeros is ready for reset_estimator()
    const Origin* origin
    Buffer table  # by index: one more than anchored_detours(), or 0 if not yet known
    Buffer memos
    int column_bits
    int most_riders  # that a memo has room for; the others are left out
    # For the state that is being asked about:
    const Cards* run
    uint8_t column_of[64]  # of its riders


cdef inline bint reset_estimator(
    Estimator* estimator, const Origin* origin, int columns, Budget* budget
) noexcept nogil:
    estimator.origin = origin
    estimator.column_bits = highest(columns - 1) + 1
    estimator.most_riders = (64 - INDEX_BITS) // estimator.column_bits
    if not reserve(budget, &estimator.table, origin.indexes):
        return False
    if not reserve(budget, &estimator.memos, sizeof(Memo) << MEMO_BITS):
        return False
    memset(estimator.table.data, 0, origin.indexes)
    memset(estimator.memos.data, 0, sizeof(Memo) << MEMO_BITS)
    estimator.table.data[0] = 1
    return True


cdef inline void release_estimator(Estimator* estimator, Budget* budget) noexcept nogil:
    release(budget, &estimator.table)
    release(budget, &estimator.memos)


cdef inline int fill_table(Estimator* estimator, Cards cards, uint32_t index) noexcept nogil:
    cdef const Origin* origin = estimator.origin
    cdef Cards wanted = lowest_of_suits(cards), digs = 0, left = wanted, cover
    cdef int card, cost, best = DECK_SIZE
    while left:
        cover = origin.over[lowest(left)] & cards
        if not cover:
            digs = first(left)
            break
        if not cover & wanted:  # else the wanted card on it is better dug out first
            digs |= first(left)
        left &= left - 1
    while digs:
        card = lowest(digs)
        digs &= digs - 1
        cover = origin.over[card] & cards
        cost = count(cover & origin.costly)
        if cost < best:
            cost += anchored_detours(
                estimator,
                cards ^ cover ^ only(card),
                index - (count(cover) + 1) * origin.stride[origin.column_of[card]],
            )
            best = min(best, cost)
    estimator.table.data[index] = best + 1
    return best


cdef inline int anchored_detours(
    Estimator* estimator, Cards anchored, uint32_t index
) noexcept nogil:
    """The detours of the indexed cards, were they alone in the columns."""
    if estimator.table.data[index]:
        return estimator.table.data[index] - 1
    return fill_table(estimator, anchored & estimator.origin.indexed, index)


cdef inline Memo* find_memo(Estimator* estimator, Cards riders, uint32_t index) noexcept nogil:
    """What is known of a position. A slot's earlier owner is forgotten, never mistaken for it."""
    cdef uint64_t places = 0
    cdef Cards left = riders
    while left:
        places = places << estimator.column_bits | estimator.column_of[lowest(left)]
        left &= left - 1
    places = places << INDEX_BITS | index
    cdef Memo* memo = <Memo*>estimator.memos.data
    memo += ((places * MIX_A) ^ riders) * MIX_B >> (64 - MEMO_BITS)
    if memo.riders != riders or memo.places != places:
        memo.riders = riders
        memo.places = places
        memo.at_least = 0
        memo.at_most = DECK_SIZE
    return memo


cdef inline int column_of(const Estimator* estimator, Cards riders, int card) noexcept nogil:
    return estimator.column_of[card] if riders & only(card) else estimator.origin.column_of[card]


cdef inline Cards lying_on(const Estimator* estimator, Cards riders, int card) noexcept nogil:
    cdef Cards run = estimator.run[column_of(estimator, riders, card)] & riders
    if riders & only(card):
        return run & ranks_below(card)
    return run | (estimator.origin.over[card] & ~riders)


cdef inline bint can_dig(
    Estimator* estimator, Cards cards, Cards riders, uint32_t index, int detours
) noexcept nogil:
    """Are so many detours enough for these indexed cards and riders? `cards` holds both."""
    cdef int least = anchored_detours(estimator, cards & ~riders, index)
    if least > detours or least + count(riders) <= detours:
        return least <= detours
    cdef Memo* memo = find_memo(estimator, riders, index)
    if detours < memo.at_least or detours >= memo.at_most:
        return detours >= memo.at_most
    cdef bint enough = try_digs(estimator, cards, riders, index, detours)
    memo = find_memo(estimator, riders, index)
    if enough:
        memo.at_most = detours
    else:
        memo.at_least = detours + 1
    return enough


cdef inline bint try_digs(
    Estimator* estimator, Cards cards, Cards riders, uint32_t index, int detours
) noexcept nogil:
    cdef const uint32_t* stride = &estimator.origin.stride[0]
    cdef Cards wanted = lowest_of_suits(cards), left = wanted, before = cards, cover, gone
    cdef uint32_t dug
    cdef int card, cost
    while left:
        card = lowest(left)
        left &= left - 1
        if not lying_on(estimator, riders, card) & cards:
            cards ^= only(card)
            index -= 0 if riders & only(card) else stride[estimator.origin.column_of[card]]
            left = lowest_of_suits(cards) if riders & cards else 0
    if cards != before:
        return can_dig(estimator, cards, riders & cards, index, detours)
    left = wanted
    while left:
        card = lowest(left)
        left &= left - 1
        cover = lying_on(estimator, riders, card) & cards
        cost = count(cover)
        if cost <= detours and not cover & wanted:
            gone = cover | only(card)
            dug = count(gone & ~riders) * stride[column_of(estimator, riders, card)]
            if can_dig(estimator, cards ^ gone, riders & ~gone, index - dug, detours - cost):
                return True
    return False


cdef inline int doomed_detours(
    const AnyRules* rules, const Origin* origin, Cards anchored, Cards doomed
) noexcept nogil:
    return count(doomed & anchored & origin.costly if moves_runs(rules, origin) else doomed)


cdef inline bint may_win_within(
    const AnyRules* rules, Estimator* estimator, const State* state, const Spread* spread,
    int detours,
) noexcept nogil:
    """False only if every win from this state takes more detours than these."""
    cdef Cards indexed = state.anchored & estimator.origin.indexed, riders = 0, run
    cdef int c
    for c in range(0 if moves_runs(rules, estimator.origin) else columns_of(rules)):
        run = spread.run[c] & ~spread.doomed if spread.depth[c] else 0
        riders |= run
        while run:
            estimator.column_of[lowest(run)] = c
            run &= run - 1
    while count(riders) > estimator.most_riders:
        riders &= riders - 1
    estimator.run = &spread.run[0]
    detours -= doomed_detours(rules, estimator.origin, state.anchored, spread.doomed)
    return can_dig(estimator, indexed | riders, riders, spread.index, detours)
