# A move as it is written down and handed to callers. It is 16 bits:
#
#   15....8 cards moved | 7..4 target | 3..0 source
#
# The source and the target are places: a column 0..7, a cell 8..14, or the foundations, 15.

from libc.stdint cimport uint16_t

cdef enum:
    FOUNDATIONS = 15


cdef inline uint16_t move_code(int source, int target, int cards) noexcept nogil:
    return source | target << 4 | cards << 8


cdef inline int move_source(uint16_t move) noexcept nogil:
    return move & 15


cdef inline int move_target(uint16_t move) noexcept nogil:
    return move >> 4 & 15


cdef inline int move_cards(uint16_t move) noexcept nogil:
    return move >> 8
