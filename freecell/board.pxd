# For the extensions that work on a Board's own position.

cimport cython
from libc.stdint cimport uint16_t

from freecell._engine.base.position cimport Position


@cython.final
@cython.no_gc
cdef class Board:
    cdef object _rules
    cdef tuple _columns  # made when first asked for
    cdef Position position  # holds the whole deck, and never changes once Python has the board


cdef Board copy_of(Board board)
cdef object card_object(int card)
cdef object move_object(uint16_t code)
cdef tuple move_tuple(const uint16_t* codes, Py_ssize_t size)
cdef int legal_code(Board board, move) except -1
