# Shorter wins, and proofs that a win is shortest.

from freecell._engine.budget cimport Budget
from freecell._engine.line cimport Line
from freecell._engine.position cimport Position

cdef struct Shortener:  # all zeros is ready for use
    int unused


cdef inline int shorten(
    Shortener* shortener, const Position* start, Budget* budget, Line* win, bint prove
) noexcept nogil:
    """Replace a win by a shorter one; return a proved lower bound on the length."""
    return 0


cdef inline void discard_shortener(Shortener* shortener) noexcept nogil:
    pass
