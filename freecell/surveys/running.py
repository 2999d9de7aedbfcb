"""Running a survey: cuts its open deals into chunks, feeds an executor, and commits the results.

A chunk is the deals that one task works on. It is in flight from when it is handed to the executor
until its result is back. A run is three passes, each over the measures that have one mark:

UNTRIED  a first try, short enough that no deal holds up the rest
SLOW     those that needed more positions, now with the caller's limit on positions
LARGE    those that needed more than a worker's share of the memory, now with all of it

All that a pass knows is in the file, so a run can stop at any point and another go on from there.
"""

import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeAlias

from freecell._bridge import drop_idle_solvers
from freecell.batch.workers import count_threads
from freecell.limits import Limits
from freecell.surveys.blocks import Indexes
from freecell.surveys.file import count_done, having
from freecell.surveys.marks import Mark, pack_marks
from freecell.surveys.measures import VERDICT, Measure, merge
from freecell.surveys.population import Population
from freecell.surveys.tasks import Pass, Stop, do_chunk
from freecell.surveys.writer import SurveyWriter

FIRST_TRY_STATES = 1_000_000
CHUNK_SECONDS = 0.5
COMMIT_SECONDS = 0.5
LARGEST_CHUNK = 2**20
MOST_IN_FLIGHT = 4096
_FIRST_VERDICTS = 64
_GROWTH = 4

_Future: TypeAlias = Future[tuple[dict[Measure, bytes], float]]


class _Chunk(NamedTuple):
    indexes: Indexes
    sent: float


class _Pace:
    """Chooses the size of chunks, and how many are in flight, from how the last ones fared."""

    def __init__(self, size: int, largest: int, in_flight: int | None) -> None:
        self.size = size
        self.in_flight = in_flight or 2
        self._largest = largest
        self._fixed = in_flight is not None

    def observe(self, deals: int, working: float, away: float) -> None:
        """Take note of a chunk that was out for `away` seconds and ran for `working` of them."""
        fitting = int(deals * CHUNK_SECONDS / max(working, 1e-6))
        self.size = max(1, min(fitting, _GROWTH * self.size, self._largest))
        if not self._fixed:
            # An executor does not tell its size, and a cluster's can change. The aim is one
            # chunk running and one queued for each worker. At that point a chunk waits about as
            # long as it runs, so more are sent while the wait is shorter, and fewer otherwise.
            change = 1 if away < 2 * working else -1
            self.in_flight = max(2, min(self.in_flight + change, MOST_IN_FLIGHT))

    def size_with(self, left: int) -> int:
        """The next chunk's size. It shrinks near the end, so that the workers finish together."""
        other_workers = self.in_flight // 2 - 1
        return min(self.size, max(1, self.size // 16, left // (1 + 6 * other_workers)))


class _Backlog:
    """The deals that a pass has yet to send out."""

    def __init__(self, waiting: Iterator[Indexes]) -> None:
        self._waiting = waiting
        self._first: deque[Indexes] = deque()
        self.put_back = self._first.appendleft

    def take(self, size: int) -> Indexes:
        """Up to so many deals, or none at the end."""
        chunk = self._next()
        while isinstance(chunk, range) and 0 < len(chunk) < size and len(more := self._next()):
            if not isinstance(more, range) or more.start != chunk.stop:
                self.put_back(more)
                break
            chunk = range(chunk.start, more.stop)
        if len(chunk) > size:
            self.put_back(chunk[size:])
        return chunk[:size]

    def _next(self) -> Indexes:
        return self._first.popleft() if self._first else next(self._waiting, range(0))


class _Run:
    """One process's work on a survey. Only the calling thread touches the file."""

    def __init__(
        self,
        file: SurveyWriter,
        population: Population,
        executor: Executor,
        progress: Callable[[int, int], object] | None,
    ) -> None:
        self._file = file
        self._population = population
        self._executor = executor
        self._progress = progress
        self._stop = Stop()
        self._id = uuid.uuid4().hex
        self._flying: dict[_Future, _Chunk] = {}
        # concurrent.futures.wait never notices a future that its executor's shutdown cancelled.
        self._ended: SimpleQueue[_Future] = SimpleQueue()
        self._done, self._total = file.count_done(), len(file.scope.deals)
        self._deals_in_flight = 0
        self._commit_due = 0.0

    def work_through(self, step: Pass, in_flight: int | None) -> None:
        """Give a new mark to every measure that the pass takes."""
        largest = LARGEST_CHUNK if step.takes is Mark.UNTRIED else 1
        pace = _Pace(
            1 if self._file.measures else min(_FIRST_VERDICTS, largest), largest, in_flight
        )
        backlog = _Backlog(self._file.waiting(step.takes))
        while True:
            while len(self._flying) < pace.in_flight:
                left = self._total - self._done - self._deals_in_flight
                if not len(indexes := backlog.take(pace.size_with(left))):
                    break
                self._send(indexes, step)
            if not self._flying:
                return
            with suppress(Empty):
                self._keep(self._ended.get(timeout=COMMIT_SECONDS), step, pace, backlog)
            if time.perf_counter() >= self._commit_due:
                self.commit()

    def commit(self) -> None:
        """Commit, and only then report: progress never counts what a crash could lose."""
        if any(table.changed for table in self._file.tables.values()):
            self._file.commit()
            self._commit_due = time.perf_counter() + COMMIT_SECONDS
        if self._progress is not None:
            self._progress(self._done, self._total)

    def close(self) -> None:
        """Give up the chunks in flight and keep those that came back."""
        self._stop.set()
        self._file.commit_if_free()
        for future in self._flying:
            future.cancel()

    def _send(self, indexes: Indexes, step: Pass) -> None:
        marks = {each: pack_marks(found) for each, found in self._file.marks(indexes).items()}
        task = self._population.part(indexes), self._file.scope, marks, step, self._stop, self._id
        chunk = _Chunk(indexes, time.perf_counter())
        future = self._executor.submit(do_chunk, *task)
        self._flying[future] = chunk
        self._deals_in_flight += len(indexes)
        future.add_done_callback(self._ended.put)

    def _keep(self, future: _Future, step: Pass, pace: _Pace, backlog: _Backlog) -> None:
        indexes, sent = self._flying.pop(future)
        if future.cancelled():
            raise CancelledError("the executor cancelled the work; run the survey again to resume")
        news, seconds = future.result()
        away = time.perf_counter() - sent
        for measure, packed in news.items():
            layer = measure.layer
            records = layer.unpack(packed, len(indexes))
            self._file.tables[layer].write(indexes, records, partial(merge, layer))
        marks = self._file.marks(indexes)
        self._done += count_done(marks)
        self._deals_in_flight -= len(indexes)
        if len(not_reached := having(step.takes, indexes, marks)):
            backlog.put_back(not_reached)
        pace.observe(len(indexes) - len(not_reached), seconds, away)


def run(
    file: SurveyWriter,
    population: Population,
    limits: Limits,
    workers: int | None,
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
) -> None:
    """Give every open measure of every deal a final mark."""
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

        work = _Run(file, population, executor, progress)
        stack.callback(work.close)
        work.work_through(Pass(Mark.UNTRIED, share, too_large, FIRST_TRY_STATES), in_flight)
        work.work_through(Pass(Mark.SLOW, share, too_large), in_flight)
        if any(file.count(Mark.LARGE, each) for each in (VERDICT, *file.measures)):
            drop_idle_solvers()
        work.work_through(
            Pass(Mark.LARGE, limits, Mark.UNKNOWN), in_flight if share == limits else 1
        )
        work.commit()
