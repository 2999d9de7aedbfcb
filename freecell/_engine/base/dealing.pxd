# Microsoft's deal numbers, with FreeCell Pro's extension of them to 33 bits.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport COLUMNS, DECK_SIZE, MAX_CELLS, NO_CARD, from_deck_order
from freecell._engine.base.position cimport Position


cdef inline void shuffle(uint64_t number, uint8_t* dealt) noexcept nogil:
    """Write the 52 cards as they are dealt, each as 4 * rank + suit."""
    cdef uint8_t deck[DECK_SIZE]
    cdef uint32_t seed = <uint32_t>number
    cdef uint32_t mask = 0xFFFF if number >> 32 else 0x7FFF
    cdef uint32_t offset = 1 if number >> 32 else 0x8000 if number >> 31 else 0
    cdef uint32_t pick
    cdef int i
    for i in range(DECK_SIZE):
        deck[i] = i
    for i in range(DECK_SIZE):
        seed = seed * 214013u + 2531011u
        pick = (((seed >> 16) & mask) + offset) % <uint32_t>(DECK_SIZE - i)
        dealt[i] = deck[pick]
        deck[pick] = deck[DECK_SIZE - 1 - i]


cdef inline void deal(uint64_t number, int cell_count, Position* position) noexcept nogil:
    """Lay out a deal. cell_count is at most MAX_CELLS."""
    cdef uint8_t dealt[DECK_SIZE]
    cdef int i
    shuffle(number, dealt)
    for i in range(DECK_SIZE):
        position.column[<unsigned>i % COLUMNS][<unsigned>i // COLUMNS] = from_deck_order(dealt[i])
    for i in range(COLUMNS):
        position.length[i] = (DECK_SIZE + COLUMNS - 1 - i) // COLUMNS
    memset(position.cell, NO_CARD, MAX_CELLS)
    position.cell_count = cell_count
    position.home = 0
