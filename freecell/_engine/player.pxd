# The simulated player behind the grades.

from libc.stdint cimport int32_t

from freecell._engine.budget cimport Budget
from freecell._engine.position cimport Position

cdef enum:
    EVIDENCE_FIELDS = 1

cdef struct Player:  # all zeros is ready for use
    int unused


cdef inline void observe(
    Player* player, const Position* start, Budget* budget, int32_t* evidence
) noexcept nogil:
    """Play a position and write EVIDENCE_FIELDS numbers."""
    evidence[0] = 0


cdef inline void discard_player(Player* player) noexcept nogil:
    pass
