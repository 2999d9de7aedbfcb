# The part of _core.pyx that only the tests, the benchmarks and the trainers call.

from libc.stdlib cimport calloc, free

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.lanes cimport playouts as lanes


def cpu_level():
    """The instructions in use: 0 for the baseline, 1 for AVX2 and 2 for AVX-512."""
    return <int>lanes.CPU


def trained_policies():
    """The bytes of each policy that the engine uses."""
    return [
        (<const char*>&lanes.POLICIES[i])[:sizeof(lanes.Policy)] for i in range(lanes.POLICY_COUNT)
    ]


def play_layouts(bytes layouts not None, bytes policy not None, level=None, list logs=None):
    """Play each deal once, and return a byte for each: 1 if it was won.

    A layout is the result of deal_cards(). The moves of each playout are appended to `logs`, in
    the form of FcLog. `level` is at most cpu_level(), which is the default.
    """
    cdef int cpu = lanes.CPU if level is None else level
    cdef int32_t i, count = len(layouts) // DECK_SIZE
    cdef lanes.Deals deals = lanes.Deals(layouts, NULL, count, NULL, NULL)
    if len(layouts) % DECK_SIZE or layouts.translate(None, bytes(range(DECK_SIZE))):
        raise ValueError("not layouts")
    if len(policy) != sizeof(lanes.Policy):
        raise ValueError("not a policy")
    if not 0 <= cpu <= <int>lanes.CPU:
        raise ValueError("no playouts at this level")
    try:
        # One spare element, since calloc may answer a request for none with NULL.
        deals.pending = <int32_t*>calloc(count + 1, sizeof(int32_t))
        deals.won = <uint8_t*>calloc(count + 1, 1)
        if logs is not None:
            deals.logs = <lanes.MoveLog*>calloc(count + 1, sizeof(lanes.MoveLog))
        if not deals.pending or not deals.won or (logs is not None and not deals.logs):
            raise MemoryError
        for i in range(count):
            deals.pending[i] = i
        lanes.play_round(<lanes.Cpu>cpu, &deals, <const lanes.Policy*><const char*>policy)
        if logs is not None:
            logs += [(<char*>deals.logs[i].moves)[:2 * deals.logs[i].size] for i in range(count)]
        return deals.won[:count]
    finally:
        free(deals.pending)
        free(deals.won)
        free(deals.logs)
