# One verdict from the two searches: quick tries for a win, then the prover, on growing budgets.

from libc.stdint cimport uint64_t

from freecell._engine.bits cimport MAX_CELLS, MIX_A, NO_CARD
from freecell._engine.budget cimport (
    NO_LIMIT, SOLVED, UNKNOWN, UNSOLVABLE, Budget, Verdict, discard,
)
from freecell._engine.choices cimport Style
from freecell._engine.fast cimport Finder, find_win
from freecell._engine.line cimport Line
from freecell._engine.position cimport Position
from freecell._engine.prove cimport ALL_SHORTCUTS, Prover, discard_prover, prove

cdef enum:
    MAX_TRIES = 8
    RETRY_NODES = 2000
    GROWTH = 8  # of each round's budgets over the last's
    LIKELY_CELLS = 2  # the fewest cells that most deals need
    CELLS_UNKNOWN = -1
    NO_CELLS_SUFFICE = -2

cdef struct Plan:  # for one number of cells
    int tries
    Style style[MAX_TRIES]
    int nodes[MAX_TRIES]
    int retries  # in the first round, each a try with noise
    uint64_t proof_states  # in the first round

cdef struct Decider:  # all zeros is ready for use
    Finder finder
    Prover prover


cdef inline Verdict decide(
    Decider* d, const Plan* plan, const Position* start, Budget* budget, Line* line
) noexcept nogil:
    """UNKNOWN only when the budget says stop. A win goes to line, unless it is NULL."""
    cdef uint64_t retries = plan.retries, states = plan.proof_states, retry = 0
    cdef Verdict verdict
    cdef int i
    for i in range(plan.tries):
        if find_win(&d.finder, &plan.style[i], start, budget, plan.nodes[i], 0, line):
            return SOLVED
        if budget.limit != NO_LIMIT:
            return UNKNOWN
    while True:
        verdict = prove(&d.prover, start, budget, states, ALL_SHORTCUTS, line)
        if verdict != UNKNOWN:
            return verdict
        while budget.limit == NO_LIMIT and retry < retries:
            retry += 1
            if find_win(
                &d.finder, &plan.style[retry % plan.tries], start, budget, RETRY_NODES,
                retry * MIX_A | 1, line,
            ):
                return SOLVED
        if budget.limit != NO_LIMIT:
            return UNKNOWN
        retries *= GROWTH
        states *= GROWTH


cdef inline int fewest_cells(
    Decider* d, const Plan* plans, const Position* start, Budget* budget
) noexcept nogil:
    """The fewest cells that hold the start's cell cards and win. plans is by number of cells."""
    cdef Position position = start[0]
    cdef Verdict verdict
    cdef int i, low = 0, high = MAX_CELLS + 1  # fewer than low lose, and high or more win
    for i in range(MAX_CELLS):
        position.cell[i] = NO_CARD
        if start.cell[i] != NO_CARD:
            position.cell[low] = start.cell[i]
            low += 1
    while low < high:
        position.cell_count = max(low, min(high - 1, <int>LIKELY_CELLS))
        verdict = decide(d, &plans[position.cell_count], &position, budget, NULL)
        if verdict == UNKNOWN:
            return CELLS_UNKNOWN
        if verdict == UNSOLVABLE:
            low = position.cell_count + 1
        else:
            high = position.cell_count
    return low if low <= MAX_CELLS else NO_CELLS_SUFFICE


cdef inline void discard_decider(Decider* d) noexcept nogil:
    discard(&d.finder.memory)
    discard_prover(&d.prover)
