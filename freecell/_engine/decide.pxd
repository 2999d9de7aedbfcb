# Which search runs when. A verdict comes from quick tries for a win, then from the prover.
#
# find/schedules.pxd describes the schedules that it follows.

from libc.stdint cimport uint64_t

from freecell._engine.base.bits cimport MIX_A, NO_CARD
from freecell._engine.base.budget cimport (
    NO_LIMIT, SOLVED, UNKNOWN, UNSOLVABLE, Budget, Verdict, discard,
)
from freecell._engine.base.line cimport Line
from freecell._engine.base.moves cimport CELL_PLACES
from freecell._engine.base.position cimport Position
from freecell._engine.find.schedules cimport Schedule, Strategy, Try, Turn, schedule_for
from freecell._engine.find.search cimport Finder, find_win
from freecell._engine.prove.flood cimport ALL_SHORTCUTS, Prover
from freecell._engine.prove.search cimport begin_proof, discard_prover, end_proof, resume_proof

cdef enum:
    # After a schedule's tries come rounds: the prover goes on, then one try runs with noise in its
    # scores. The prover's turns grow, so that the tries take ever less of a long proof's time.
    ROUND_NODES = 12000  # of each try
    ROUNDS_TO_DOUBLE = 8  # each round adds the first one's positions, divided by this
    LIKELY_CELLS = 2  # the fewest cells that most deals need
    CELLS_UNKNOWN = -1
    NO_CELLS_SUFFICE = -2

cdef struct Decider:  # all zeros is ready for use
    Finder finder
    Prover prover


cdef inline Verdict follow_schedule(
    Decider* d, const Strategy* strategy, const Position* start, Budget* budget, Line* line
) noexcept nogil:
    cdef const Schedule* schedule = schedule_for(strategy, &start.rules)
    cdef const Try* attempt
    cdef const Turn* turn
    cdef Verdict verdict = UNKNOWN
    cdef uint64_t states, rounds = 0
    cdef int i, headway = 0
    for i in range(schedule.size):
        attempt = &schedule.tries[i]
        if find_win(&d.finder, &attempt.style, start, budget, attempt.nodes, 0, line):
            return SOLVED
        headway = max(headway, d.finder.headway)
        turn = &attempt.then_prove
        states = turn.if_stalled if headway < turn.headway else turn.usually
        if states and budget.limit == NO_LIMIT:
            verdict = resume_proof(&d.prover, states, line)
        if verdict != UNKNOWN or budget.limit != NO_LIMIT:
            return verdict
    while budget.limit == NO_LIMIT:
        states = schedule.round_states + schedule.round_states * rounds // ROUNDS_TO_DOUBLE
        verdict = resume_proof(&d.prover, states, line)
        if verdict != UNKNOWN or budget.limit != NO_LIMIT:
            break
        rounds += 1
        attempt = &schedule.tries[rounds % schedule.size]
        if find_win(
            &d.finder, &attempt.style, start, budget, ROUND_NODES, rounds * MIX_A | 1, line
        ):
            return SOLVED
    return verdict


cdef inline Verdict decide(
    Decider* d, const Strategy* strategy, const Position* start, Budget* budget, Line* line
) noexcept nogil:
    """UNKNOWN only when the budget says stop. A win goes to line, unless it is NULL."""
    begin_proof(&d.prover, start, budget, ALL_SHORTCUTS, NULL)
    cdef Verdict verdict = follow_schedule(d, strategy, start, budget, line)
    end_proof(&d.prover)
    return verdict


cdef inline Verdict try_once(
    Decider* d, const Strategy* strategy, const Position* start, Budget* budget
) noexcept nogil:
    cdef const Try* attempt = &schedule_for(strategy, &start.rules).tries[0]
    if find_win(&d.finder, &attempt.style, start, budget, attempt.nodes, 0, NULL):
        return SOLVED
    return UNKNOWN


cdef inline int fewest_cells(
    Decider* d, const Strategy* strategy, const Position* start, Budget* budget
) noexcept nogil:
    """The fewest cells that win, counting those that hold a card at the start."""
    cdef Position position = start[0]
    cdef Verdict verdict
    cdef int i, low = 0, high = CELL_PLACES + 1  # fewer than low lose, and high or more win
    for i in range(CELL_PLACES):
        position.cell[i] = NO_CARD
        if start.cell[i] != NO_CARD:
            position.cell[low] = start.cell[i]
            low += 1
    while low < high:
        position.rules.cells = max(low, min(high - 1, <int>LIKELY_CELLS))
        verdict = decide(d, strategy, &position, budget, NULL)
        if verdict == UNKNOWN:
            return CELLS_UNKNOWN
        if verdict == UNSOLVABLE:
            low = position.rules.cells + 1
        else:
            high = position.rules.cells
    return low if low <= CELL_PLACES else NO_CELLS_SUFFICE


cdef inline void discard_decider(Decider* d) noexcept nogil:
    discard(&d.finder.memory)
    discard_prover(&d.prover)
