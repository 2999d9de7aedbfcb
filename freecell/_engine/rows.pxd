# A batch's front door: one order, carried out for each of many positions.
#
# Threads may share a Rows if each works on a span of its own, with a Worker of its own.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from freecell._engine.base.budget cimport (
    REFUSED, SOLVED, UNKNOWN, Budget, Buffer, discard, flag_is_up, open_budget, reserve, seconds,
)
from freecell._engine.base.position cimport Position
from freecell._engine.lanes cimport rounds as lanes
from freecell._engine.player.evidence cimport EVIDENCE_FIELDS
from freecell._engine.tasks cimport OBSERVE, VERDICT, Engine, Order, Outcome, discard_engine, work

cdef enum WinField:  # a row's details, for every task but OBSERVE
    WIN_LENGTH  # -1 for none
    WIN_LOWER_BOUND
    WIN_BLOCK  # for the caller: which call's kept moves these are
    WIN_OFFSET  # in bytes, within Worker.kept_moves
    WIN_BYTES
    WIN_FIELDS

cdef struct Rows:
    lanes.Source source
    uint8_t* answers
    uint8_t* limits  # these and the states start at zero, and stay so for a win in the lanes
    int64_t* states
    int32_t* details  # `fields` for each row: none, a win's, or the evidence of OBSERVE
    Py_ssize_t fields
    double deadline  # in seconds(), for all the rows together; 0 for none
    int stopped  # a flag that any thread may raise

cdef struct Worker:  # start from all zeros, then set up the engine
    Engine engine
    Buffer lane_memory
    Buffer kept_moves
    uint64_t kept_bytes  # by the last call of work_on_rows()
    bint broken  # a search wrote a win that does not replay


cdef inline bint details_fit(const Rows* rows, const Order* order) noexcept nogil:
    if order.task == OBSERVE:
        return rows.fields == EVIDENCE_FIELDS
    return rows.fields == WIN_FIELDS or (rows.fields == 0 and not order.keep_moves)


cdef inline bint keep_win(Worker* worker, int32_t* details) noexcept nogil:
    """Append the engine's line to kept_moves. The moves are results, so no limit counts them."""
    cdef Budget unlimited
    cdef uint64_t used = worker.kept_bytes, size = sizeof(uint16_t) * worker.engine.line.size
    unlimited.memory = 0
    unlimited.max_memory = 1 << 30
    if size:
        if used + size > worker.kept_moves.charged:
            if not reserve(&unlimited, &worker.kept_moves, 2 * (used + size)):
                return False
        memcpy(worker.kept_moves.data + used, worker.engine.line.moves, size)
    details[<int>WIN_OFFSET], details[<int>WIN_BYTES] = used, size
    worker.kept_bytes += size
    return True


cdef inline Order order_now(const Rows* rows, const Order* order) noexcept nogil:
    """The order for a row that starts now, whose time also ends at the rows' deadline."""
    cdef Order now = order[0]
    if rows.deadline != 0:
        now.timeout = max(rows.deadline - seconds(), 0)
    return now


cdef inline void fill_row(
    Worker* worker, const Order* order, Rows* rows, Py_ssize_t row, const Position* start
) noexcept nogil:
    cdef Engine* engine = &worker.engine
    cdef Order now = order_now(rows, order)
    cdef Outcome outcome = work(engine, &now, start)
    cdef int32_t* details = rows.details + row * rows.fields if rows.fields else NULL
    worker.broken |= outcome.broken
    if order.task == OBSERVE:
        memcpy(details, engine.evidence, sizeof(engine.evidence))
    elif details != NULL:
        if outcome.has_moves and not keep_win(worker, details):
            outcome.length, outcome.answer, engine.budget.limit = -1, UNKNOWN, REFUSED
        details[<int>WIN_LENGTH] = outcome.length
        details[<int>WIN_LOWER_BOUND] = outcome.lower_bound
    rows.answers[row] = <uint8_t>outcome.answer
    rows.limits[row] = engine.budget.limit
    rows.states[row] = engine.budget.states


cdef inline void win_in_lanes(
    Worker* worker, const Order* order, Rows* rows, Py_ssize_t begin, Py_ssize_t end
) noexcept nogil:
    """Set a row's answer to SOLVED if the lanes win it, and else to a mark of theirs."""
    cdef Budget* budget = &worker.engine.budget
    cdef double timeout = order_now(rows, order).timeout
    cdef lanes.Feed feed
    # A timeout for each row is no limit on all the rows together, but a deadline is.
    open_budget(budget, order.max_states, order.max_memory, timeout if rows.deadline else -1)
    lanes.open_feed(&feed, &rows.source, budget, rows.answers, begin, end)
    lanes.win_rows(&feed, &worker.lane_memory, timeout)


cdef inline bint work_on_rows(
    Worker* worker, const Order* order, Rows* rows, Py_ssize_t begin, Py_ssize_t end
) noexcept nogil:
    """Fill in rows begin to end, unless they are stopped first. False if one is no position."""
    cdef bint in_lanes = order.task == VERDICT and not rows.fields and begin < end
    cdef bint loaded = True
    cdef Position start
    cdef Py_ssize_t row
    worker.kept_bytes = 0
    if in_lanes:
        win_in_lanes(worker, order, rows, begin, end)
    for row in range(begin, end):
        if in_lanes and rows.answers[row] == SOLVED:
            continue
        rows.answers[row] = UNKNOWN
        if loaded and not flag_is_up(&rows.stopped):
            loaded = rows.source.load(rows.source.owner, row, &start)
            if loaded:
                fill_row(worker, order, rows, row, &start)
    return loaded


cdef inline void discard_worker(Worker* worker) noexcept nogil:
    discard_engine(&worker.engine)
    discard(&worker.lane_memory)
    discard(&worker.kept_moves)
