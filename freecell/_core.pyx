"""The boundary between Python and the engine. It converts, and owns the engine's memory.

Callers check arguments and word the errors; the checks here only keep the C code safe.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from freecell._engine cimport tasks
from freecell._engine.base.budget cimport Budget, discard, flag_is_up, raise_flag, seconds
from freecell._engine.base.line cimport Line
from freecell._engine.base.position cimport Position
from freecell._engine.find cimport schedules
from freecell._engine.find.choices cimport prepare_style
from freecell._engine.find.search cimport MAX_NODES
from freecell._engine.find.weights cimport Weights
from freecell._engine.player.evidence cimport EVIDENCE_FIELDS
from freecell._engine.prove.flood cimport CHECKED_SHORTCUTS
from freecell._engine.prove.records cimport Records
from freecell._engine.rows cimport (
    WIN_BLOCK, WIN_FIELDS, Rows, Worker, details_fit, discard_worker, work_on_rows,
)
from freecell._engine.tasks cimport Order, Outcome, work

include "_entry/positions.pxi"
include "_entry/probes.pxi"

cpdef enum Task:
    FAST = tasks.FAST
    SHORT = tasks.SHORT
    SHORTEST = tasks.SHORTEST
    FEWEST_CELLS = tasks.FEWEST_CELLS
    OBSERVE = tasks.OBSERVE
    ESTIMATE = tasks.ESTIMATE
    PROVE = tasks.PROVE
    TRY = tasks.TRY
    RECORD = tasks.RECORD
    VERDICT = tasks.VERDICT
    PAR = tasks.PAR
    SWEEP = tasks.SWEEP

EVIDENCE_SIZE = EVIDENCE_FIELDS
WIN_SIZE = WIN_FIELDS
CERTIFICATE_SHORTCUTS = CHECKED_SHORTCUTS


cdef bytes bytes_at(const void* data, Py_ssize_t size):
    return (<const char*>data)[:size] if size else b""


cdef void read_schedule(source, schedules.Schedule* schedule) except *:
    cdef schedules.Try* attempt
    cdef Weights weights
    schedule.game = read_rules(source["game"])
    schedule.round_states = source["round_states"]
    if not 1 <= len(source["tries"]) <= schedules.MAX_TRIES:
        raise ValueError("a schedule has no tries, or too many")
    for entry in source["tries"]:
        attempt = &schedule.tries[schedule.size]
        schedule.size += 1
        weights = entry["weights"]
        prepare_style(&attempt.style, &weights, entry["habits"])
        attempt.nodes, attempt.then_prove = entry["nodes"], entry["then_prove"]
        if not 1 <= attempt.nodes <= MAX_NODES:
            raise ValueError("a try has no nodes, or too many")


cdef class Strategy:
    """The fast search's weights and limits, as a schedule for each of some games. Immutable."""

    cdef schedules.Strategy tuned

    def __cinit__(self, list sources not None):
        if not 1 <= len(sources) <= schedules.MAX_SCHEDULES:
            raise ValueError("a strategy has no schedules, or too many")
        for source in sources:
            read_schedule(source, &self.tuned.schedules[self.tuned.size])
            self.tuned.size += 1

    def __bytes__(self):
        """The engine's own form of it, which the WebAssembly build takes as it is."""
        return (<char*>&self.tuned)[:sizeof(self.tuned)]


cdef class Request:
    """What to work out for each position, and within which limits. Immutable."""

    cdef Order order

    def __cinit__(
        self, Task task, bint keep_moves, uint64_t max_states, uint64_t max_memory, double timeout,
        int shortcuts=0, uint64_t pause_seed=0,
    ):
        self.order = Order(
            <tasks.Task>task, keep_moves, shortcuts, pause_seed, max_states, max_memory, timeout
        )


cdef class Job:
    """A batch's inputs and results, as _engine/rows.pxd describes them.

    Several solvers may work on it, each on its own rows. `seconds_left` is the time for all the
    rows together. A win's moves are in the item of `moves` that its details name.
    """

    cdef Rows rows
    cdef Py_ssize_t size
    cdef tuple owners  # of the memory that `rows` points to
    cdef readonly list moves

    def __cinit__(
        self, Starts starts not None, uint8_t[::1] answers not None, uint8_t[::1] limits not None,
        int64_t[::1] states not None, int32_t[:, ::1] details not None, seconds_left=None,
    ):
        cdef Rows* rows = &self.rows
        self.size, self.moves = len(starts), []
        if not self.size == len(answers) == len(limits) == len(states) == len(details):
            raise ValueError("a job's arrays differ in length")
        self.owners = starts, answers, limits, states, details
        rows.source = starts.source()
        rows.fields = details.shape[1]
        rows.deadline = 0 if seconds_left is None else seconds() + seconds_left
        if self.size:
            rows.answers, rows.limits, rows.states = &answers[0], &limits[0], &states[0]
            rows.details = &details[0, 0] if rows.fields else NULL

    def stop(self):
        """End the searches that are working on this job."""
        raise_flag(&self.rows.stopped)


cdef bint is_interrupted(void* owner) noexcept nogil:
    return (<Solver>owner).is_interrupted()


cdef void report_bounds(void* owner, int lower, int upper) noexcept nogil:
    with gil:
        (<Solver>owner).report_bounds(lower, upper)


cdef class Solver:
    """The searches and their tables, reused from deal to deal. One thread may use it at a time."""

    cdef Strategy strategy
    cdef Worker worker
    cdef bint busy
    cdef int* stop_flag  # a job's; NULL when Python's signals are to be checked instead
    cdef double next_signal_check
    cdef bint failed  # a signal handler or on_bounds raised self.error
    cdef object error
    cdef object on_bounds

    def __cinit__(self, Strategy strategy not None):
        cdef Budget* budget = &self.worker.engine.budget
        self.strategy = strategy
        self.worker.engine.strategy = &strategy.tuned
        budget.owner = <void*>self
        budget.interrupted, budget.report_bounds = is_interrupted, report_bounds

    def __dealloc__(self):
        discard_worker(&self.worker)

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

    cdef enter(self, int* stop_flag, on_bounds):
        cdef bint was_busy
        with cython.critical_section(self):
            was_busy, self.busy = self.busy, True
        if was_busy:
            raise RuntimeError("a solver is used by two callers at once")
        self.worker.broken = self.failed = False
        self.stop_flag = stop_flag
        self.on_bounds = on_bounds

    cdef leave(self):
        error, self.error, self.on_bounds = self.error, None, None
        self.busy = False
        if error is not None:
            raise error
        if self.worker.broken:
            raise RuntimeError("a win did not replay: please report this position as a bug")

    def run_one(self, Request request not None, bytes board not None, on_bounds=None):
        """Work on a packed position that is followed by its rules.

        Returns (answer, limit, states, lower bound, length, moves); moves is bytes or None.
        """
        cdef const Budget* budget = &self.worker.engine.budget
        cdef const Line* line = &self.worker.engine.line
        cdef Position start
        cdef Outcome outcome
        read_board(board, &start)
        self.enter(NULL, on_bounds)
        with nogil:
            outcome = work(&self.worker.engine, &request.order, &start)
        self.worker.broken = outcome.broken
        self.leave()
        moves = bytes_at(line.moves, 2 * line.size) if outcome.has_moves else None
        return (
            outcome.answer, <int>budget.limit, budget.states, outcome.lower_bound, outcome.length,
            moves,
        )

    def take_records(self):
        """The records that Task.RECORD wrote last. The solver keeps no copy."""
        cdef Records* records = &self.worker.engine.records
        cdef const char* data = <char*>records.buffer.data
        self.enter(NULL, None)
        try:
            return <bytearray>data[:records.size] if records.size else bytearray()
        finally:
            records.size = 0
            discard(&records.buffer)
            self.leave()

    def run_rows(
        self, Request request not None, Job job not None, Py_ssize_t begin, Py_ssize_t end
    ):
        """Fill in rows begin to end of a job, unless it is stopped first."""
        cdef Py_ssize_t row
        cdef int32_t block
        cdef bint loaded
        if not details_fit(&job.rows, &request.order) or not 0 <= begin <= end <= job.size:
            raise ValueError("the rows do not fit the job")
        self.enter(&job.rows.stopped, None)
        with nogil:
            loaded = work_on_rows(&self.worker, &request.order, &job.rows, begin, end)
        self.leave()
        if not loaded:
            raise ValueError("not a position")
        if request.order.keep_moves and request.order.task != tasks.OBSERVE:
            moves = bytes_at(self.worker.kept_moves.data, self.worker.kept_bytes)
            with cython.critical_section(job):
                block = len(job.moves)
                job.moves.append(moves)
            for row in range(begin, end):
                job.rows.details[row * WIN_FIELDS + WIN_BLOCK] = block
