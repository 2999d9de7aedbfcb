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
    DECK_SIZE, MIX_A, MIX_B, Cards, count, first, lowest, only, prefetch, ranks_below, rotate,
)
from freecell._engine.base.budget cimport Budget, Buffer, release, reserve
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.state cimport (
    Origin, Spread, State, columns_of, lowest_of_suits, moves_runs,
)

cdef enum:
    MEMO_BITS = 13
    WIDE_MEMO_BITS = 16  # for a search that is long enough to repay clearing them
    COLUMN_BITS = 3  # riders in columns whose numbers need more bits are left out

cdef struct Memo:
    Cards riders
    Cards column_bit[COLUMN_BITS]  # as in its question, but only the riders' bits matter
    uint32_t index
    uint8_t at_least
    uint8_t at_most

cdef struct Estimator:  # all zeros is ready for reset_estimator()
    const Origin* origin
    Buffer table  # by index: one more than anchored_detours(), or 0 if not yet known
    Buffer memos
    int memo_bits

cdef struct Question:  # a state as the easier game sees it
    int doomed  # the detours of the doomed cards
    Cards cards  # the indexed cards and the riders
    Cards riders
    uint32_t index
    const Cards* run  # by column
    Cards column_bit[COLUMN_BITS]  # the runs of the columns whose numbers have each bit set


cdef inline bint clear_memos(Estimator* estimator, int bits, Budget* budget) noexcept nogil:
    """Start an empty cache of 2**bits memos. False means stop."""
    if not reserve(budget, &estimator.memos, sizeof(Memo) << bits):
        return False
    estimator.memo_bits = bits
    memset(estimator.memos.data, 0, sizeof(Memo) << bits)
    return True


cdef inline bint reset_estimator(
    Estimator* estimator, const Origin* origin, Budget* budget
) noexcept nogil:
    estimator.origin = origin
    if not reserve(budget, &estimator.table, origin.indexes):
        return False
    memset(estimator.table.data, 0, origin.indexes)
    estimator.table.data[0] = 1
    return clear_memos(estimator, MEMO_BITS, budget)


cdef inline bint widen_memos(Estimator* estimator, Budget* budget) noexcept nogil:
    """False means stop."""
    return estimator.memo_bits == WIDE_MEMO_BITS or clear_memos(estimator, WIDE_MEMO_BITS, budget)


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


cdef inline int column_of(
    const Origin* origin, const Question* question, Cards riders, int card
) noexcept nogil:
    cdef int column = 0, bit
    for bit in range(COLUMN_BITS):
        column |= (question.column_bit[bit] >> card & 1) << bit
    return column if riders & only(card) else origin.column_of[card]


cdef inline Cards lying_on(
    const Origin* origin, const Question* question, Cards riders, int card
) noexcept nogil:
    cdef Cards run = question.run[column_of(origin, question, riders, card)] & riders
    if riders & only(card):
        return run & ranks_below(card)
    return run | (origin.over[card] & ~riders)


cdef inline Memo* memo_for(
    const Estimator* estimator, const Question* question, Cards riders, uint32_t index
) noexcept nogil:
    """A position's place in the cache. Another's memo may be there, and is then forgotten."""
    cdef uint64_t mixed = (riders ^ index) * MIX_A
    cdef int bit
    for bit in range(COLUMN_BITS):
        mixed += rotate(question.column_bit[bit] & riders, 5 * bit + 3)
    return <Memo*>estimator.memos.data + (mixed * MIX_B >> (64 - estimator.memo_bits))


cdef inline bint can_dig(
    Estimator* estimator, const Question* question, Cards cards, Cards riders, uint32_t index,
    int detours,
) noexcept nogil:
    """Are so many detours enough for these cards, which are what is left of a question's?"""
    cdef int least = anchored_detours(estimator, cards & ~riders, index), bit
    if least > detours or least + count(riders) <= detours:
        return least <= detours
    cdef Memo* memo = memo_for(estimator, question, riders, index)
    cdef Cards differences = (memo.riders ^ riders) | (memo.index ^ index)
    for bit in range(COLUMN_BITS):
        differences |= (memo.column_bit[bit] ^ question.column_bit[bit]) & riders
    cdef int at_least = 0 if differences else memo.at_least
    cdef int at_most = DECK_SIZE if differences else memo.at_most
    if detours < at_least or detours >= at_most:
        return detours >= at_most
    cdef bint enough = try_digs(estimator, question, cards, riders, index, detours)
    memo.riders = riders
    memo.index = index
    for bit in range(COLUMN_BITS):
        memo.column_bit[bit] = question.column_bit[bit]
    memo.at_least = at_least if enough else detours + 1
    memo.at_most = detours if enough else at_most
    return enough


cdef inline bint try_digs(
    Estimator* estimator, const Question* question, Cards cards, Cards riders, uint32_t index,
    int detours,
) noexcept nogil:
    cdef const Origin* origin = estimator.origin
    cdef Cards wanted = lowest_of_suits(cards), left = wanted, digs = 0, cover, gone
    cdef uint32_t dug
    cdef int card
    while left:
        cover = lying_on(origin, question, riders, lowest(left)) & cards
        if not cover:
            digs = first(left)
            break
        digs |= first(left) if (count(cover) <= detours) & (not cover & wanted) else 0
        left &= left - 1
    while digs:
        card = lowest(digs)
        digs &= digs - 1
        cover = lying_on(origin, question, riders, card) & cards
        gone = cover | only(card)
        dug = count(gone & ~riders) * origin.stride[column_of(origin, question, riders, card)]
        if can_finish(
            estimator, question, cards ^ gone, riders & ~gone, index - dug, detours - count(cover)
        ):
            return True
    return False


cdef inline bint can_finish(
    Estimator* estimator, const Question* question, Cards cards, Cards riders, uint32_t index,
    int detours,
) noexcept nogil:
    """can_dig(), once the free cards are home. More positions then share a memo."""
    cdef const Origin* origin = estimator.origin
    if anchored_detours(estimator, cards & ~riders, index) > detours:
        return False
    cdef Cards left = lowest_of_suits(cards) if riders else 0
    cdef int card
    while left:
        card = lowest(left)
        left &= left - 1
        if not lying_on(origin, question, riders, card) & cards:
            cards ^= only(card)
            index -= 0 if riders & only(card) else origin.stride[origin.column_of[card]]
            left = lowest_of_suits(cards) if riders & cards else 0
    return can_dig(estimator, question, cards, riders & cards, index, detours)


cdef inline int doomed_detours(
    const AnyRules* rules, const Origin* origin, Cards anchored, Cards doomed
) noexcept nogil:
    return count(doomed & anchored & origin.costly if moves_runs(rules, origin) else doomed)


cdef inline void pose(
    const AnyRules* rules, const Estimator* estimator, const State* state, const Spread* spread,
    Question* question,
) noexcept nogil:
    """Make a state's question, which points into its spread, and start to fetch the answer."""
    cdef Cards riders = 0, run
    cdef int c, bit, columns = min(columns_of(rules), 1 << COLUMN_BITS)
    for c in range(0 if moves_runs(rules, estimator.origin) else columns):
        riders |= spread.run[c]
    riders &= ~(spread.doomed | spread.based)
    for bit in range(COLUMN_BITS):
        run = 0
        for c in range(columns):
            run |= spread.run[c] if c >> bit & 1 else 0
        question.column_bit[bit] = run
    question.doomed = doomed_detours(rules, estimator.origin, state.anchored, spread.doomed)
    question.cards = (state.anchored & estimator.origin.indexed) | riders
    question.riders = riders
    question.index = spread.frame.index
    question.run = &spread.run[0]
    cdef const Memo* memo = memo_for(estimator, question, riders, spread.frame.index)
    prefetch(&memo.riders)
    prefetch(&memo.at_most)


cdef inline bint may_win_within(
    Estimator* estimator, const Question* question, int detours
) noexcept nogil:
    """False only if every win from the question's state takes more detours than these."""
    return can_dig(
        estimator, question, question.cards, question.riders, question.index,
        detours - question.doomed,
    )
