"""Running a survey: cuts its open deals into chunks, feeds an executor, and commits the results.

A chunk is the deals that one task solves. It is in flight from when it is handed to the executor
until its result is back. A run is three passes, each over the deals that have one mark:

UNTRIED  a first try, short enough that no deal holds up its chunk
SLOW     the deals that needed more positions, now with the caller's limit on positions
LARGE    the deals that needed more than a worker's share of the memory, now with all of it

All that a pass knows is in the file, so a run can stop at any point and another go on from there.
"""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import NamedTuple, Self

import numpy as np

from freecell._bridge import drop_idle_solvers
from freecell.batch import solve_many
from freecell.batch.workers import count_threads
from freecell.limits import LIMIT_NAMES, Limits
from freecell.surveys.file import Scope
from freecell.surveys.marks import BLOCK_SIZE, Mark, Numbers, pack, unpack
from freecell.surveys.writer import SurveyWriter

FIRST_TRY_STATES = 1_000_000
CHUNK_SECONDS = 0.5
COMMIT_SECONDS = 0.5
MOST_IN_FLIGHT = 4096
_FIRST_CHUNK = 64


class _Pass(NamedTuple):
    """Which deals a pass takes, its limits, and the marks for deals that reach those limits."""

    takes: Mark
    limits: Limits
    out_of_states: Mark
    out_of_memory: Mark


class _Chunk(NamedTuple):
    deals: Numbers
    sent: float


class _StoppedError(Exception):
    """Ends a chunk whose run is over."""


class _Stop(threading.Event):
    """Ends the searches in this process. A copy sent to another process is never set."""

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()

    def check(self, done: int, total: int | None) -> None:
        if self.is_set():
            raise _StoppedError


def _solve_chunk(
    deals: range | Numbers, scope: Scope, step: _Pass, stop: _Stop, run_id: str
) -> tuple[bytes, float]:
    """The task of a worker, which needs no disk: gives the packed marks and the seconds spent.

    Dask takes calls with equal arguments for one task, and cancels it for all who asked for it.
    `run_id` keeps the tasks of different runs apart.
    """
    start = time.perf_counter()
    batch = solve_many(
        deals,
        rules=scope.rules,
        scheme=scope.scheme,
        mode="verdict",
        workers=1,
        progress=stop.check,
        max_states=step.limits.max_states,
        max_memory=step.limits.max_memory,
        timeout=step.limits.timeout,
    )
    marks = batch.status.astype(np.uint8)
    unknown = np.flatnonzero(marks == Mark.UNKNOWN.value)
    set_aside = {"states": step.out_of_states, "memory": step.out_of_memory}
    by_limit = np.array([set_aside.get(name or "", Mark.UNKNOWN) for name in LIMIT_NAMES])
    marks[unknown] = by_limit[batch.limits[unknown]]
    return pack(marks), time.perf_counter() - start


class _Pace:
    """Chooses the size of chunks, and how many are in flight, from how the last ones fared."""

    def __init__(self, size: int, in_flight: int | None) -> None:
        self.size = size
        self.in_flight = in_flight or 2
        self._fixed = in_flight is not None

    def observe(self, deals: int, working: float, away: float) -> None:
        """Take note of a chunk that was out for `away` seconds and ran for `working` of them."""
        fitting = int(deals * CHUNK_SECONDS / max(working, 1e-6))
        self.size = max(1, min(fitting, 2 * self.size, BLOCK_SIZE))
        if not self._fixed:
            # An executor does not tell its size, and a cluster's can change. The aim is one
            # chunk running and one queued for each worker. At that point a chunk waits about as
            # long as it runs, so more are sent while the wait is shorter, and fewer otherwise.
            change = 1 if away < 2 * working else -1
            self.in_flight = max(2, min(self.in_flight + change, MOST_IN_FLIGHT))


class _Run:
    """One process's work on a survey. Only the calling thread touches the file."""

    def __init__(
        self, file: SurveyWriter, executor: Executor, progress: Callable[[int, int], object] | None
    ) -> None:
        self._file = file
        self._executor = executor
        self._progress = progress
        self._stop = _Stop()
        self._id = uuid.uuid4().hex
        self._flying: dict[Future[tuple[bytes, float]], _Chunk] = {}
        # concurrent.futures.wait never notices a future that its executor's shutdown cancelled.
        self._ended: SimpleQueue[Future[tuple[bytes, float]]] = SimpleQueue()
        self._done = sum(count for mark, count in file.counts().items() if mark < Mark.UNTRIED)
        self._commit_due = 0.0

    def work_through(self, step: _Pass, in_flight: int | None) -> None:
        """Give every deal that the pass takes a new mark."""
        pace = _Pace(_FIRST_CHUNK if step.takes is Mark.UNTRIED else 1, in_flight)
        scope = self._file.scope
        for deals in self._chunks(step.takes, pace):
            chunk = _Chunk(deals, time.perf_counter())
            task = _compact(deals, scope.deals.step), scope, step, self._stop, self._id
            future = self._executor.submit(_solve_chunk, *task)
            self._flying[future] = chunk
            future.add_done_callback(self._ended.put)
            while len(self._flying) >= pace.in_flight:
                self._collect(pace)
        while self._flying:
            self._collect(pace)

    def commit(self) -> None:
        """Commit, and only then report: progress never counts what a crash could lose."""
        self._file.commit()
        self._commit_due = time.perf_counter() + COMMIT_SECONDS
        if self._progress is not None:
            self._progress(self._done, len(self._file.scope.deals))

    def close(self) -> None:
        """Give up the chunks in flight and keep those that came back."""
        self._stop.set()
        self._file.commit_if_free()
        for future in self._flying:
            future.cancel()

    def _chunks(self, mark: Mark, pace: _Pace) -> Iterator[Numbers]:
        for deals in self._file.find(mark):
            while len(deals):
                chunk, deals = np.split(deals, [pace.size])
                yield chunk

    def _collect(self, pace: _Pace) -> None:
        with suppress(Empty):
            self._keep(self._ended.get(timeout=COMMIT_SECONDS), pace)
        if time.perf_counter() >= self._commit_due:
            self.commit()

    def _keep(self, future: Future[tuple[bytes, float]], pace: _Pace) -> None:
        chunk = self._flying.pop(future)
        if future.cancelled():
            raise CancelledError("the executor cancelled the work; run the survey again to resume")
        packed, seconds = future.result()
        pace.observe(len(chunk.deals), seconds, time.perf_counter() - chunk.sent)
        marks = unpack(packed, len(chunk.deals))
        self._file.set_marks(chunk.deals, marks)
        self._done += int(np.count_nonzero(marks < Mark.UNTRIED.value))


def _compact(deals: Numbers, step: int) -> range | Numbers:
    """Ascending deals as a range if none is skipped, since a range is small to send."""
    whole = range(int(deals[0]), int(deals[-1]) + 1, step)
    return whole if len(whole) == len(deals) else deals


def run(
    file: SurveyWriter,
    limits: Limits,
    workers: int | None,
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
) -> None:
    """Give every open deal of the survey a final mark."""
    with ExitStack() as stack:
        if executor is None:
            workers = count_threads(workers, limits.max_memory)
            executor = stack.enter_context(ThreadPoolExecutor(workers, "freecell-survey"))
            share = replace(limits, max_memory=limits.max_memory // workers)
        else:
            # These workers may be on other machines, so each is allowed the whole cap.
            share = limits
        in_flight = None if workers is None else min(2 * workers, MOST_IN_FLIGHT)
        too_large = Mark.UNKNOWN if share == limits else Mark.LARGE
        first_try = share.within(FIRST_TRY_STATES)
        too_slow = Mark.UNKNOWN if first_try == share else Mark.SLOW

        work = _Run(file, executor, progress)
        stack.callback(work.close)
        work.work_through(_Pass(Mark.UNTRIED, first_try, too_slow, too_large), in_flight)
        work.work_through(_Pass(Mark.SLOW, share, Mark.UNKNOWN, too_large), in_flight)
        if file.counts()[Mark.LARGE]:
            drop_idle_solvers()
        work.work_through(
            _Pass(Mark.LARGE, limits, Mark.UNKNOWN, Mark.UNKNOWN),
            in_flight if share == limits else 1,
        )
        work.commit()
