# The tuned part of a search for a verdict: which tries to make, and when to call the prover.
#
# A try is one run of the fast search, with its own weights and its own limit on positions. A
# schedule is a list of tries that was tuned on one game. The strategy is all the schedules.

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs

from freecell._engine.base.rules cimport FILL_ANY, Rules
from freecell._engine.find.choices cimport Style

cdef enum:
    MAX_TRIES = 8
    MAX_SCHEDULES = 16

# Most deals on which the tries get nowhere are lost, so there the prover's turn is longer.
cdef struct Turn:  # the prover's positions after a try that finds no win; zero for none
    uint64_t usually
    uint64_t if_stalled
    int headway  # the tries so far have stalled if none has moved this many anchors

cdef struct Try:
    Style style
    int nodes
    Turn then_prove

cdef struct Schedule:
    Rules game  # that it was tuned on
    uint64_t round_states  # the prover's positions in the first round after the tries
    int size  # at least 1
    Try tries[MAX_TRIES]

cdef struct Strategy:
    int size  # at least 1
    Schedule schedules[MAX_SCHEDULES]


cdef inline int difference(const Rules* a, const Rules* b) noexcept nogil:
    """How differently two games play: by their rules, then by their columns and total room."""
    return (
        1000 * (a.build != b.build) + 100 * ((a.fill == FILL_ANY) != (b.fill == FILL_ANY))
        + 2 * abs(a.columns - b.columns) + abs(a.columns + a.cells - b.columns - b.cells)
    )


cdef inline const Schedule* schedule_for(
    const Strategy* strategy, const Rules* rules
) noexcept nogil:
    """The schedule of the game that is most like this one."""
    cdef int i, found, best = 0, least = difference(&strategy.schedules[0].game, rules)
    for i in range(1, strategy.size if least else 0):
        found = difference(&strategy.schedules[i].game, rules)
        if found < least:
            best, least = i, found
    return &strategy.schedules[best]
