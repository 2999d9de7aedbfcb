# A move as it is written down and handed to callers. It is 16 bits:
#
#   15....10 cards moved | 9..5 target | 4..0 source
#
# The source and the target are places. Under all rules the columns are places 0..17, the cells are
# 18..27, and the foundations are 28.

from libc.stdint cimport uint16_t

cdef enum:
    COLUMN_PLACES = 18
    CELL_PLACES = 10
    FIRST_CELL = COLUMN_PLACES
    FOUNDATIONS = FIRST_CELL + CELL_PLACES


cdef inline uint16_t move_code(int source, int target, int cards) noexcept nogil:
    return source | target << 5 | cards << 10


cdef inline int move_source(uint16_t move) noexcept nogil:
    return move & 31


cdef inline int move_target(uint16_t move) noexcept nogil:
    return move >> 5 & 31


cdef inline int move_cards(uint16_t move) noexcept nogil:
    return move >> 10
