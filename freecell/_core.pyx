"""The boundary between Python and the engine. It converts, and owns the engine's memory.

Callers check arguments and word the errors; the checks here only keep the C code safe.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from freecell._engine cimport tasks
from freecell._engine.base cimport dealing
from freecell._engine.base.budget cimport (
    MEMORY, NO_LIMIT, SOLVED, UNKNOWN, Budget, Buffer, discard, flag_is_up, open_budget, raise_flag,
    reserve, seconds,
)
from freecell._engine.base.dealing cimport MICROSOFT
from freecell._engine.base.line cimport Line
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport ACROSS, Rules
from freecell._engine.find cimport schedules
from freecell._engine.find.choices cimport prepare_style
from freecell._engine.find.search cimport MAX_NODES
from freecell._engine.find.weights cimport Weights
from freecell._engine.lanes cimport playouts as lanes
from freecell._engine.player.play cimport EVIDENCE_FIELDS
from freecell._engine.prove.flood cimport CHECKED_SHORTCUTS
from freecell._engine.tasks cimport Engine, Order, Outcome, accepts, discard_engine, work

include "_entry/playouts.pxi"
include "_entry/positions.pxi"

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

cdef enum:
    WIN_FIELDS = 5

EVIDENCE_SIZE = EVIDENCE_FIELDS
WIN_SIZE = WIN_FIELDS
CERTIFICATE_SHORTCUTS = CHECKED_SHORTCUTS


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
    """A batch's inputs and results. Several solvers may work on it, each on its own rows.

    details has a row for each start. For OBSERVE that is the evidence. Otherwise it is empty, or
    it is the win's length (-1 for none) and lower bound, then, if moves are kept, their index in
    `moves`, offset and size.
    """

    cdef Starts starts
    cdef uint8_t[::1] answers
    cdef uint8_t[::1] limits
    cdef int64_t[::1] states
    cdef int32_t[:, ::1] details
    cdef readonly list moves
    cdef int stopped

    def __cinit__(self, Starts starts not None, answers, limits, states, details):
        self.starts = starts
        self.answers, self.limits, self.states, self.details = answers, limits, states, details
        self.moves = []
        if not len(starts) == len(answers) == len(limits) == len(states) == len(details):
            raise ValueError("a job's arrays differ in length")

    def stop(self):
        """End the searches that are working on this job."""
        raise_flag(&self.stopped)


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
        self.engine.strategy = &strategy.tuned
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

    def run_one(
        self, Request request not None, board_or_number, bytes rules=None, on_bounds=None
    ):
        """Work on a position followed by its rules, or on a Microsoft deal under `rules`.

        Returns (answer, limit, states, lower bound, length, moves); moves is bytes or None.
        """
        cdef Position start
        cdef Outcome outcome
        cdef Rules checked
        if rules is None:
            read_board(<bytes?>board_or_number, &start)
        else:
            checked = read_dealing_rules(rules)
            dealing.deal(board_or_number, MICROSOFT, &checked, &start)
        if not accepts(request.order.task, &start.rules):
            raise ValueError("not a position for this task")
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
            outcome.lower_bound, outcome.length, moves,
        )

    def take_records(self):
        """The records that Task.RECORD wrote last. The solver keeps no copy."""
        if self.busy:
            raise RuntimeError("a solver is used by two callers at once")
        cdef const char* data = <char*>self.engine.records.buffer.data
        cdef Py_ssize_t size = self.engine.records.size
        try:
            return <bytearray>data[:size] if size else bytearray()
        finally:
            self.engine.records.size = 0
            discard(&self.engine.records.buffer)

    cdef bint keep_win(self, uint64_t* used, int32_t* row) noexcept nogil:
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
        row[3], row[4] = used[0], size
        used[0] += size
        return True

    cdef void play_rows(
        self, const Order* order, Starts starts, Py_ssize_t begin, int32_t size, uint8_t* answers
    ) noexcept nogil:
        """Set each of these rows' answers to SOLVED if a playout wins it, and else to UNKNOWN."""
        cdef lanes.Playouts* playouts = &self.engine.playouts
        cdef Budget* budget = &self.engine.budget
        cdef Position start
        cdef int32_t i
        memset(answers, UNKNOWN, size)
        open_budget(budget, order.max_states, order.max_memory, -1)
        if not (
            lanes.playouts_play(&starts.rules)
            and lanes.limits_allow_playouts(order.max_states, order.timeout)
            and lanes.open_playouts(playouts, budget, size, answers)
        ):
            return
        for i in range(size):
            if starts.deals[begin + i] >= 0 and starts.rules.dealing == ACROSS:
                lanes.add_number(playouts, i, starts.deals[begin + i], starts.scheme)
            elif starts.load(begin + i, &start):
                lanes.add_position(playouts, i, &start)
        lanes.play_rounds(playouts, budget)

    def run_rows(
        self, Request request not None, Job job not None, Py_ssize_t begin, Py_ssize_t end
    ):
        """Fill in rows begin to end of a job, unless it is stopped first."""
        cdef const Order* order = &request.order
        cdef Py_ssize_t i, fields = job.details.shape[1]
        cdef bint fitting = fields == WIN_FIELDS or (fields == 0 and not order.keep_moves)
        cdef Position start
        cdef Outcome outcome
        cdef uint64_t used = 0
        cdef bint loaded = True
        cdef bint playing = order.task == tasks.VERDICT and not fields
        if order.task == tasks.OBSERVE:
            fitting = fields == EVIDENCE_FIELDS
        if not fitting or not 0 <= begin <= end <= job.answers.shape[0]:
            raise ValueError("the rows do not fit the job")
        self.enter(&job.stopped, None)
        with nogil:
            playing = playing and 0 < end - begin <= INT32_MAX
            if playing:
                self.play_rows(order, job.starts, begin, end - begin, &job.answers[begin])
            for i in range(begin, end):
                if playing and job.answers[i] == SOLVED:
                    job.limits[i], job.states[i] = NO_LIMIT, 0
                    continue
                loaded = job.starts.load(i, &start) and accepts(order.task, &start.rules)
                if not loaded or flag_is_up(&job.stopped):
                    break
                outcome = self.run(order, &start)
                if order.task == tasks.OBSERVE:
                    memcpy(&job.details[i, 0], self.engine.evidence, sizeof(self.engine.evidence))
                elif fields:
                    job.details[i, 0], job.details[i, 1] = outcome.length, outcome.lower_bound
                    if outcome.has_moves and not self.keep_win(&used, &job.details[i, 0]):
                        job.details[i, 0] = -1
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
            block = len(job.moves)
            job.moves.append(moves)
            for i in range(begin, end):
                job.details[i, 2] = block
