# The simulated players' randomness, which comes from the cards alone. Frozen, like view.pxd.
#
# A position is as hard with its columns in another order, or with suits swapped so that the colours
# still pair up. A player sees all of these as one, so they get one grade.

from libc.stdint cimport uint64_t

from freecell._engine.base.bits cimport MIX_A, MIX_B, Cards, lowest, only, rank_of
from freecell._engine.base.position cimport Position, cell_cards


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    word *= MIX_A
    word = (word ^ word >> 32) * MIX_B
    return word ^ word >> 32


cdef inline uint64_t random_bits(uint64_t* state) noexcept nogil:
    state[0] += MIX_A
    return scramble(state[0])


cdef inline int random_below(uint64_t* state, int limit) noexcept nogil:
    return (random_bits(state) >> 32) * limit >> 32


cdef inline int noise(uint64_t* state, int limit) noexcept nogil:
    """The sum of two random numbers below `limit`."""
    cdef uint64_t bits = random_bits(state)
    return ((bits >> 48) + (bits >> 32 & 0xFFFF)) * limit >> 16


cdef inline int relabel(int card, int symmetry) noexcept nogil:
    """The card under one of the eight ways to swap suits."""
    cdef int suit = card >> 4
    return 16 * (((4 - suit if symmetry & 4 else suit) + symmetry) & 3) + rank_of(card)


cdef inline Cards relabel_all(Cards cards, int symmetry) noexcept nogil:
    cdef Cards result = 0
    while cards:
        result |= only(relabel(lowest(cards), symmetry))
        cards &= cards - 1
    return result


cdef inline uint64_t fingerprint(const Position* start, int symmetry) noexcept nogil:
    """A hash of the relabelled cards that ignores the order of the columns and of the cells."""
    cdef uint64_t one, total = scramble(~relabel_all(cell_cards(start), symmetry))
    cdef int c, i
    for c in range(start.rules.columns):
        one = 0
        for i in range(start.length[c]):
            one = scramble(one + 1 + relabel(start.column[c][i], symmetry))
        total += one
    return total


cdef inline uint64_t seed_of(const Position* start, int* symmetry) noexcept nogil:
    """The least fingerprint. Writes the symmetry that gives it, in which the player sees the cards.
    """
    cdef uint64_t other, seed = fingerprint(start, 0)
    cdef int i
    symmetry[0] = 0
    for i in range(1, 8):
        other = fingerprint(start, i)
        if other < seed:
            seed, symmetry[0] = other, i
    return seed


cdef inline int deepest(const Position* start, int column, int symmetry) noexcept nogil:
    return relabel(start.column[column][0], symmetry) if start.length[column] else 64 + column


cdef inline int place_of(const Position* start, int column, int symmetry) noexcept nogil:
    """Where the player sees a column: in the order of their deepest cards, with empty ones last."""
    cdef int other, place = 0
    for other in range(start.rules.columns):
        place += deepest(start, other, symmetry) < deepest(start, column, symmetry)
    return place
