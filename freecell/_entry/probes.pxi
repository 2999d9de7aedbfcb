# The part of _core.pyx that only the tests, the benchmarks and the trainers call.

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from freecell._engine.base.bits cimport RANKS
from freecell._engine.base.budget cimport SOLVED
from freecell._engine.lanes cimport rounds as lanes


def cpu_level():
    """The instructions in use: 0 for the baseline, 1 for AVX2 and 2 for AVX-512."""
    return <int>lanes.CPU


def trained_policies():
    """For each number of cells from 0, the bytes of each policy that the lanes use."""
    return [
        [
            bytes_at(&lanes.CASCADES[cells].policies[i], sizeof(lanes.Policy))
            for i in range(lanes.CASCADES[cells].size)
        ]
        for cells in range(lanes.MOST_CELLS + 1)
    ]


cdef bint never_interrupted(void* owner) noexcept nogil:
    return False


cdef void log_step(void* steps, const lanes.Step* step) noexcept nogil:
    with gil:
        moves = bytes_at(step.moves, 2 * step.size)
        (<list>steps).append((step.row, step.node, step.parent, step.is_won == 1, moves))


def search_in_lanes(
    Starts starts not None, bytes policy not None, level=None, list steps=None, junk=None
):
    """Run one round. Returns a byte for each start, 1 if it was won, and the positions searched.

    `level` is at most cpu_level(), which is the default. Each step is appended to `steps` as (row,
    node, parent, is_won, moves), as FcStep has them. The memory first holds the byte `junk`.
    """
    cdef int cpu = lanes.CPU if level is None else level
    cdef Py_ssize_t row, size = len(starts)
    cdef lanes.Policy checked
    cdef lanes.Feed feed
    cdef Budget budget
    if len(policy) == sizeof(checked):
        memcpy(&checked, <const char*>policy, sizeof(checked))
    if not (
        len(policy) == sizeof(checked) and checked.queued <= lanes.MOST_QUEUED
        and 1 <= checked.lead <= RANKS and checked.remembered >= 1
    ):
        raise ValueError("not a policy")
    if not 0 <= cpu <= <int>lanes.CPU or lanes.lane_cells(&starts.rules) == lanes.UNSUITED:
        raise ValueError("no lanes at this level, or for these rules")
    memset(&budget, 0, sizeof(budget))
    budget.interrupted = never_interrupted
    won = bytearray(size)
    cdef uint8_t* answers = won
    cdef lanes.Source source = starts.source()
    lanes.open_feed(&feed, &source, &budget, answers, 0, size)
    cdef int filling = -1 if junk is None else junk
    cdef lanes.Round round = lanes.next_round(&feed, &checked, malloc(lanes.WORKSPACE))
    if round.workspace == NULL:
        raise MemoryError
    if filling >= 0:
        memset(round.workspace, filling, lanes.WORKSPACE)
    if steps is not None:
        round.reader, round.log = <void*>steps, log_step
    with nogil:
        lanes.run_round(<lanes.Cpu>cpu, &round)
        free(round.workspace)
        for row in range(size):
            answers[row] = answers[row] == SOLVED
    return won, round.nodes
