# The engine's front door. Every caller, in any language, hands work() an order and a position.
#
# work() decides the position, shortens the win if asked to, and checks that the win replayed. A
# win that did not replay is never reported as one.

from libc.stdint cimport int32_t, uint64_t

from freecell._engine.base.bits cimport DECK_SIZE, count
from freecell._engine.base.budget cimport REFUSED, SOLVED, UNKNOWN, Budget, discard, open_budget
from freecell._engine.base.checked cimport invariant
from freecell._engine.base.line cimport NO_ROOM, Line, discard_line, is_win
from freecell._engine.base.position cimport Position
from freecell._engine.decide cimport Decider, decide, discard_decider, fewest_cells, try_once
from freecell._engine.find.schedules cimport Strategy
from freecell._engine.player.evidence cimport EVIDENCE_FIELDS
from freecell._engine.player.play cimport Player, observe
from freecell._engine.prove.records cimport Records
from freecell._engine.prove.search cimport begin_proof, finish_proof
from freecell._engine.shorten.search cimport (
    FEW_MOVES, NEAR_SHORTEST, PROVED_SHORTEST, SWEPT_SHORTEST, Aim, Shortener, discard_shortener,
    estimate_length, shorten,
)

cdef enum Task:
    FAST  # a verdict, with any win
    SHORT  # a verdict, with a win near the shortest
    SHORTEST  # a verdict, with a win that is proved to be the shortest
    FEWEST_CELLS
    OBSERVE  # the simulated player's evidence for a grade
    ESTIMATE  # for tests: the lower bound on a win's length
    PROVE  # for tests: the prover alone
    TRY  # for tuning: the schedule's first try alone, with its headway as the lower bound
    RECORD  # the prover alone, writing the records of a certificate
    VERDICT  # FAST, after the lanes have won what they can (rows.pxd)
    PAR  # a verdict, with a win in few moves as a player counts them: a run is one
    SWEEP  # for tests: SHORTEST with no beams, whose wins would hide one that a sweep missed

cdef struct Order:  # what to work out, and within which limits
    Task task
    bint keep_moves
    int shortcuts  # for PROVE and RECORD
    uint64_t pause_seed  # for tests of those two; zero for no pauses
    uint64_t max_states
    uint64_t max_memory
    double timeout  # in seconds; negative for none

cdef struct Outcome:
    int answer  # a Verdict, or the number that the task asks for
    int length  # of the win; -1 if none was written down
    int lower_bound  # on a win's length
    bint has_moves  # in Engine.line
    bint broken  # a search wrote a win that does not replay, which is a bug

# The searches and their tables, reused from deal to deal. Start from all zeros, then set
# `strategy` and the budget's owner and callbacks.
cdef struct Engine:
    const Strategy* strategy
    Budget budget  # after work(), it holds the positions searched and the limit reached
    Line line
    int32_t evidence[EVIDENCE_FIELDS]  # after OBSERVE
    Records records  # after RECORD
    Decider decider
    Shortener shortener
    Player player


cdef inline Aim aim_of(Task task) noexcept nogil:
    if task == PAR:
        return FEW_MOVES
    if task == SWEEP:
        return SWEPT_SHORTEST
    return PROVED_SHORTEST if task == SHORTEST else NEAR_SHORTEST


cdef inline void solve(
    Engine* engine, const Order* order, const Position* start, Outcome* outcome
) noexcept nogil:
    cdef Budget* budget = &engine.budget
    cdef bint shortening = order.task in (SHORT, SHORTEST, PAR, SWEEP)
    cdef Line* line = &engine.line if order.keep_moves or shortening else NULL
    cdef Records* records = &engine.records if order.task == RECORD else NULL
    if order.task == PROVE or order.task == RECORD:
        engine.records.size = 0
        begin_proof(&engine.decider.prover, start, budget, order.shortcuts, records)
        outcome.answer = finish_proof(&engine.decider.prover, order.pause_seed, line)
    else:
        outcome.answer = decide(&engine.decider, engine.strategy, start, budget, line)
    if outcome.answer != SOLVED or line == NULL:
        return
    if shortening and is_win(line):
        outcome.lower_bound = shorten(&engine.shortener, start, budget, line, aim_of(order.task))
    if is_win(line):
        outcome.length = line.length
        outcome.has_moves = order.keep_moves
    else:
        outcome.answer = UNKNOWN
        outcome.broken = line.flaw != NO_ROOM
        budget.limit = REFUSED


cdef inline Outcome work(Engine* engine, const Order* order, const Position* start) noexcept nogil:
    """Carry out an order on one position."""
    cdef Budget* budget = &engine.budget
    cdef Outcome outcome = Outcome(UNKNOWN, -1, DECK_SIZE - count(start.home), False, False)
    open_budget(budget, order.max_states, order.max_memory, order.timeout)
    if order.task == FEWEST_CELLS:
        outcome.answer = fewest_cells(&engine.decider, engine.strategy, start, budget)
    elif order.task == OBSERVE:
        observe(&engine.player, start, engine.evidence)
    elif order.task == TRY:
        outcome.answer = try_once(&engine.decider, engine.strategy, start, budget)
        outcome.lower_bound = engine.decider.finder.headway
    elif order.task == ESTIMATE:
        outcome.answer = estimate_length(&engine.shortener, start, budget)
    else:
        solve(engine, order, start, &outcome)
    invariant(budget.memory == 0)  # each search gave back what it took
    invariant(budget.states <= order.max_states)
    return outcome


cdef inline void discard_engine(Engine* engine) noexcept nogil:
    discard_decider(&engine.decider)
    discard_shortener(&engine.shortener)
    discard_line(&engine.line)
    discard(&engine.records.buffer)
