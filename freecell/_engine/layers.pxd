# The fast search's position: each column is a top run over the untouched layers of the start.
#
# A layer is one run of the starting position. All that depends only on buried cards is worked out
# once for each layer, so a position needs only its top runs and each column's next layer. A run is
# a set of cards, since its order is that of its ranks. Layer 0 is the bare table.

from libc.stdint cimport uint8_t, uint64_t

from freecell._engine.bits cimport (
    BYTES, COLUMNS, DECK_SIZE, NO_CARD, Cards, children, count, first, lowest, only, parents,
    rank_of, ranks_below, safe_home,
)
from freecell._engine.line cimport TO_HOME, Line, play
from freecell._engine.position cimport Position, cell_cards
from freecell._engine.weights cimport Weights

cdef struct Layer:
    Cards run
    Cards top  # the run's last card
    Cards foot  # its deepest
    Cards buried  # this run and all under it
    int gain  # the score shed by exposing it
    int estimate  # the part of a move's estimate that depends on this layer alone
    uint8_t under  # the next layer down
    uint8_t tangled  # whether the anchor on it lies above a lower card
    uint8_t height  # count(buried)
    uint8_t padding[21]  # to a cache line

cdef struct Layers:
    Layer layer[DECK_SIZE + 1]

cdef struct Piles:
    Cards run[COLUMNS]
    Cards tops
    Cards feet
    Cards cells
    Cards home
    uint64_t top_cards  # a byte a column; NO_CARD if it is empty
    uint64_t layers  # a byte a column: the layer under its top run
    int buried_score
    int tangles  # with none, every column descends, and foundation moves alone win


cdef inline int byte_of(uint64_t bytes, int column) noexcept nogil:
    return (bytes >> 8 * column) & 0xFF


cdef inline int column_topped_by(const Piles* piles, int card) noexcept nogil:
    """The first column with this top card, or with NO_CARD the first empty one. One must exist."""
    return <unsigned>lowest(((piles.top_cards ^ (BYTES * card)) - BYTES) & (BYTES << 7)) // 8


cdef inline void change_top(Piles* piles, int column, Cards old, Cards new) noexcept nogil:
    cdef uint64_t card = lowest(new | only(NO_CARD))
    piles.tops = (piles.tops & ~old) | new
    piles.top_cards = (piles.top_cards & ~(<uint64_t>0xFF << 8 * column)) | card << 8 * column


cdef inline void take(const Layers* layers, Piles* piles, int column, Cards card) noexcept nogil:
    """Remove a card of a top run, with those on it."""
    cdef Cards run = piles.run[column], old_top = piles.tops & run
    cdef Cards rest = run & ~(card | ranks_below(lowest(card)))
    cdef int index = byte_of(piles.layers, column)
    # The layer is read either way, and masked: a branch here would be mispredicted.
    cdef const Layer* layer = &layers.layer[0 if rest else index]
    piles.run[column] = rest | layer.run
    piles.feet = (piles.feet & ~card) | layer.foot
    piles.layers ^= <uint64_t>((0 if rest else index) ^ layer.under) << 8 * column
    piles.buried_score -= layer.gain
    piles.tangles -= layer.tangled
    change_top(piles, column, old_top, (rest & parents(card)) | layer.top)


cdef inline void put(Piles* piles, int column, Cards cards, Cards top) noexcept nogil:
    """Add cards to the end of a column's top run."""
    change_top(piles, column, piles.tops & piles.run[column], top)
    piles.run[column] |= cards


cdef inline void settle(const Layers* layers, Piles* piles, Line* line) noexcept nogil:
    """Send safe cards home, and drop cell cards onto the columns, which can be undone."""
    cdef Cards ready, card
    cdef int onto
    while True:
        ready = safe_home(piles.home)
        if ready & (piles.tops | piles.cells):
            card = first(ready & (piles.tops | piles.cells))
            piles.home |= card
            if card & piles.cells:
                piles.cells ^= card
            else:
                take(layers, piles, column_topped_by(piles, lowest(card)), card)
            onto = TO_HOME
        else:
            card = first(piles.cells & children(piles.tops))
            if not card:
                return
            onto = lowest(parents(card) & piles.tops)
            piles.cells ^= card
            put(piles, column_topped_by(piles, onto), card, card)
        if line != NULL:
            play(line, lowest(card), onto)


cdef inline int burial_cost(const Weights* w, int card, Cards under, int least) noexcept nogil:
    """The score of a card that lies on these, whose lowest rank is `least`."""
    cdef int excess = max(rank_of(card) - least, 0), over = count(parents(only(card)) & under)
    cdef Cards lower_of_suit = only(card) - only(card & 48)
    return (
        w.buried + w.misplaced * (excess > 0) + w.excess_rank * excess
        + w.over_own_suit * count(lower_of_suit & under)
        + w.over_parent * over + w.over_both_parents * (over >> 1)
    )


cdef inline void read_layers(
    const Position* start, const Weights* w, Layers* layers, Piles* piles
) noexcept nogil:
    cdef Layer* layer = &layers.layer[0]
    cdef Cards bit, run, top, foot, under
    cdef int c, i, card, least, index, used = 0
    layer.run = layer.top = layer.foot = layer.buried = 0
    layer.gain = layer.under = layer.tangled = layer.height = 0
    layer.estimate = w.empties_column
    piles.tops = piles.feet = piles.top_cards = piles.layers = 0
    piles.buried_score = piles.tangles = 0
    piles.cells = cell_cards(start)
    piles.home = start.home
    for c in range(COLUMNS):
        run = top = foot = under = 0
        least = 12
        index = 0
        for i in range(start.length[c]):
            card = start.column[c][i]
            bit = only(card)
            if i == 0:
                foot = bit
            elif not parents(bit) & top:
                used += 1
                layer = &layers.layer[used]
                layer.run = run
                layer.top = top
                layer.foot = foot
                layer.buried = under
                layer.under = index
                layer.height = i
                layer.tangled = rank_of(card) > least
                layer.gain = (
                    burial_cost(w, card, under, least) + w.anchor * count(run)
                    + w.buried_rank * (12 - least) + w.last_anchor * (index == 0)
                )
                layer.estimate = w.exposed_run_card * count(run) - layer.gain
                piles.buried_score += layer.gain
                piles.tangles += layer.tangled
                index = used
                run = 0
                foot = bit
            run |= bit
            under |= bit
            top = bit
            least = min(least, rank_of(card))
        piles.run[c] = run
        piles.feet |= foot
        piles.layers |= <uint64_t>index << 8 * c
        change_top(piles, c, 0, top)
