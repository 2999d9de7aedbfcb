"""The boundary between Python and the engine. It converts, and owns the engine's memory.

Callers check arguments and word the errors; the checks here only keep the C code safe.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from freecell._engine cimport tasks
from freecell._engine.base.bits cimport DECK_SIZE, MAX_CELLS
from freecell._engine.base.budget cimport (
    MEMORY, UNKNOWN, Budget, Buffer, discard, flag_is_up, raise_flag, reserve, seconds,
)
from freecell._engine.base.dealing cimport deal, shuffle
from freecell._engine.base.line cimport Line
from freecell._engine.base.position cimport PACKED_SIZE, Position, unpack
from freecell._engine.decide cimport MAX_TRIES, Schedule
from freecell._engine.find.choices cimport prepare_style
from freecell._engine.find.search cimport MAX_NODES
from freecell._engine.find.weights cimport Weights
from freecell._engine.player.play cimport EVIDENCE_FIELDS
from freecell._engine.tasks cimport Engine, Order, Outcome, discard_engine, work

cpdef enum Task:
    FAST = tasks.FAST
    SHORT = tasks.SHORT
    SHORTEST = tasks.SHORTEST
    FEWEST_CELLS = tasks.FEWEST_CELLS
    OBSERVE = tasks.OBSERVE
    ESTIMATE = tasks.ESTIMATE
    PROVE = tasks.PROVE

cdef enum:
    WIN_FIELDS = 5

EVIDENCE_SIZE = EVIDENCE_FIELDS
WIN_SIZE = WIN_FIELDS


def deal_cards(uint64_t number):
    """The 52 cards of a Microsoft deal in dealing order, each as 4 * rank + suit."""
    cdef uint8_t dealt[DECK_SIZE]
    shuffle(number, dealt)
    return dealt[:DECK_SIZE]


cdef class Strategy:
    """The fast search's weights and budgets: a schedule for each number of cells. Immutable."""

    cdef Schedule schedules[MAX_CELLS + 1]

    def __cinit__(self, schedules):
        cdef Schedule* schedule
        cdef Weights weights
        for cells in range(MAX_CELLS + 1):
            schedule = &self.schedules[<int>cells]
            tries = schedules[cells]["tries"]
            if not 1 <= len(tries) <= MAX_TRIES:
                raise ValueError("a schedule has no tries, or too many")
            for attempt in tries:
                if not 1 <= attempt["nodes"] <= MAX_NODES:
                    raise ValueError("a try has no nodes, or too many")
                weights = attempt["weights"]
                prepare_style(&schedule.tries[schedule.size].style, &weights, attempt["habits"])
                schedule.tries[schedule.size].nodes = attempt["nodes"]
                schedule.tries[schedule.size].then_prove = attempt["then_prove"]
                schedule.size += 1


cdef class Request:
    """What to work out for each position, and within which limits. Immutable."""

    cdef Order order

    def __cinit__(
        self, Task task, bint keep_moves, uint64_t max_states, uint64_t max_memory, double timeout,
        int shortcuts=0,
    ):
        self.order = Order(
            <tasks.Task>task, keep_moves, shortcuts, max_states, max_memory, timeout
        )


cdef class Job:
    """A batch's inputs and results. Several solvers may work on it, each on its own rows.

    deals holds a number, or -1 - k for the k-th position in packed. details has a row a deal:
    evidence for OBSERVE; for kept wins the length, lower bound, index in moves, offset and size.
    """

    cdef const int64_t[::1] deals
    cdef bytes packed
    cdef int cells
    cdef uint8_t[::1] answers
    cdef uint8_t[::1] limits
    cdef int64_t[::1] states
    cdef int32_t[:, ::1] details
    cdef readonly list moves
    cdef int stopped

    def __cinit__(self, deals, bytes packed not None, int cells, answers, limits, states, details):
        self.deals, self.packed, self.cells = deals, packed, cells
        self.answers, self.limits, self.states, self.details = answers, limits, states, details
        self.moves = []
        if not len(deals) == len(answers) == len(limits) == len(states) == len(details):
            raise ValueError("a job's arrays differ in length")

    def stop(self):
        """End the searches that are working on this job."""
        raise_flag(&self.stopped)


cdef inline bint load(
    int64_t number, int cells, const uint8_t* packed, Py_ssize_t size, Position* position
) noexcept nogil:
    if number < 0:
        return -1 - number < size // PACKED_SIZE and unpack(
            packed + (-1 - number) * PACKED_SIZE, position
        )
    if not 0 <= cells <= MAX_CELLS:
        return False
    deal(number, cells, position)
    return True


cdef bint is_interrupted(void* owner) noexcept nogil:
    return (<Solver>owner).is_interrupted()


cdef void report_bounds(void* owner, int lower, int upper) noexcept nogil:
    with gil:
        (<Solver>owner).report_bounds(lower, upper)


cdef class Solver:
    """The searches and their tables, reused from deal to deal. One thread may use it at a time."""

    cdef Strategy strategy
    cdef Engine engine
    cdef Buffer kept_moves
    cdef bint busy
    cdef bint broken  # a search wrote a win that does not replay
    cdef int* stop_flag  # a job's; NULL when Python's signals are to be checked instead
    cdef double next_signal_check
    cdef bint failed  # a signal handler or on_bounds raised self.error
    cdef object error
    cdef object on_bounds

    def __cinit__(self, Strategy strategy not None):
        self.strategy = strategy
        self.engine.schedules = strategy.schedules
        self.engine.budget.owner = <void*>self
        self.engine.budget.interrupted = is_interrupted
        self.engine.budget.report_bounds = report_bounds

    def __dealloc__(self):
        discard_engine(&self.engine)
        discard(&self.kept_moves)

    cdef bint is_interrupted(self) noexcept nogil:
        if self.stop_flag != NULL:
            return flag_is_up(self.stop_flag)
        if not self.failed and seconds() >= self.next_signal_check:
            with gil:
                try:
                    PyErr_CheckSignals()
                except BaseException as error:
                    self.error, self.failed = error, True
            self.next_signal_check = seconds() + 0.02
        return self.failed

    cdef void report_bounds(self, int lower, int upper) noexcept:
        if self.on_bounds is not None and not self.failed:
            try:
                self.on_bounds(lower, upper)
            except BaseException as error:
                self.error, self.failed = error, True

    cdef Outcome run(self, const Order* order, const Position* start) noexcept nogil:
        cdef Outcome outcome = work(&self.engine, order, start)
        self.broken |= outcome.broken
        return outcome

    cdef enter(self, int* stop_flag, on_bounds):
        if self.busy:
            raise RuntimeError("a solver is used by two callers at once")
        self.busy = True
        self.broken = self.failed = False
        self.stop_flag = stop_flag
        self.on_bounds = on_bounds

    cdef leave(self):
        error, self.error, self.on_bounds = self.error, None, None
        self.busy = False
        if error is not None:
            raise error
        if self.broken:
            raise RuntimeError("a win did not replay: please report this position as a bug")

    def run_one(self, Request request not None, deal_or_packed, int cells, on_bounds=None):
        """Return (answer, limit, states, lower bound, length, moves); moves is bytes or None."""
        cdef Position start
        cdef Outcome outcome
        cdef bytes packed = deal_or_packed if isinstance(deal_or_packed, bytes) else b""
        if not load(-1 if packed else deal_or_packed, cells, packed, len(packed), &start):
            raise ValueError("not a position")
        self.enter(NULL, on_bounds)
        with nogil:
            outcome = self.run(&request.order, &start)
        self.leave()
        cdef const Line* line = &self.engine.line
        moves = None
        if outcome.has_moves:
            moves = (<char*>line.moves)[:2 * line.size] if line.size else b""
        return (
            outcome.answer, <int>self.engine.budget.limit, self.engine.budget.states,
            outcome.lower_bound, line.length, moves,
        )

    cdef bint keep_win(self, int lower_bound, uint64_t* used, int32_t* row) noexcept nogil:
        """Append the line's moves to kept_moves. They are results, so no limit counts them."""
        cdef Budget unlimited
        cdef uint64_t size = sizeof(uint16_t) * self.engine.line.size
        unlimited.memory = 0
        unlimited.max_memory = 1 << 30
        if size:
            if used[0] + size > self.kept_moves.charged:
                if not reserve(&unlimited, &self.kept_moves, 2 * (used[0] + size)):
                    return False
            memcpy(self.kept_moves.data + used[0], self.engine.line.moves, size)
        row[0], row[1], row[3], row[4] = self.engine.line.length, lower_bound, used[0], size
        used[0] += size
        return True

    def run_rows(
        self, Request request not None, Job job not None, Py_ssize_t begin, Py_ssize_t end
    ):
        """Fill in rows begin to end of a job, unless it is stopped first."""
        cdef const Order* order = &request.order
        cdef const uint8_t* packed = job.packed
        cdef Py_ssize_t i, size = len(job.packed)
        cdef int win_fields = WIN_FIELDS * order.keep_moves
        cdef int fields = EVIDENCE_FIELDS if order.task == tasks.OBSERVE else win_fields
        cdef Position start
        cdef Outcome outcome
        cdef uint64_t used = 0
        cdef bint loaded = True
        if not 0 <= begin <= end <= job.deals.shape[0] or job.details.shape[1] != fields:
            raise ValueError("the rows do not fit the job")
        self.enter(&job.stopped, None)
        with nogil:
            for i in range(begin, end):
                loaded = load(job.deals[i], job.cells, packed, size, &start)
                if not loaded or flag_is_up(&job.stopped):
                    break
                outcome = self.run(order, &start)
                if order.task == tasks.OBSERVE:
                    memcpy(&job.details[i, 0], self.engine.evidence, sizeof(self.engine.evidence))
                elif order.keep_moves:
                    job.details[i, 0] = -1
                    if outcome.has_moves and not self.keep_win(
                        outcome.lower_bound, &used, &job.details[i, 0]
                    ):
                        outcome.answer = UNKNOWN
                        self.engine.budget.limit = MEMORY
                job.answers[i] = <uint8_t>outcome.answer
                job.limits[i] = self.engine.budget.limit
                job.states[i] = self.engine.budget.states
        self.leave()
        if not loaded:
            raise ValueError("not a position")
        if order.keep_moves:
            moves = (<char*>self.kept_moves.data)[:used] if used else b""
            size = len(job.moves)
            job.moves.append(moves)
            for i in range(begin, end):
                job.details[i, 2] = size
