"""Running the core over many positions on a pool of threads."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue

import numpy as np
from numpy.typing import NDArray

from freecell import _core
from freecell._bridge import drop_idle_solvers, put_back, take_solver
from freecell._support.checks import check_callback, whole_number
from freecell.batch.inputs import Inputs
from freecell.limits import LIMIT_NAMES, Limits

Progress = Callable[[int, int | None], object]

_MEMORY = LIMIT_NAMES.index("memory")
_TICK = 0.05  # seconds between calls of progress
_MAX_THREADS = 1024
# A thread keeps small tables from deal to deal, so it must have at least this share of the memory.
_LEAST_SHARE = 2**22
# Rows that a worker takes at a time: enough that it seldom waits for the GIL.
_CHUNK = {
    _core.Task.FAST: 1024,
    _core.Task.FEWEST_CELLS: 32,
    _core.Task.OBSERVE: 8,
}
# The same for the lanes, by their cells. Their later rounds get few of a chunk's rows, and need
# many to keep the lanes full.
_LANE_CHUNK = {4: 2**20, 3: 2**15}


def usable_cores() -> int:
    """The cores that this process may run on, within a container's CPU quota."""
    from loky import cpu_count  # here, since a call that names its workers can save the time

    return int(cpu_count())


def check_workers(workers: object) -> int:
    """Return a number of workers, where None means every usable core."""
    return usable_cores() if workers is None else whole_number(workers, "workers", 1, 2**31)


def count_threads(workers: int | None, max_memory: int) -> int:
    """How many threads to run: those asked for, if the memory is enough for so many."""
    return max(1, min(check_workers(workers), max_memory // _LEAST_SHARE, _MAX_THREADS))


@dataclass(frozen=True)
class Rows:
    """The core's results, a row an input. _engine/rows.pxd describes `details`."""

    answers: NDArray[np.uint8]
    limits: NDArray[np.uint8]
    states: NDArray[np.int64]
    details: NDArray[np.int32]
    moves: list[bytes]


def run_many(
    task: _core.Task,
    inputs: Inputs,
    limits: Limits,
    *,
    keep_moves: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Rows:
    """Do a task for each input.

    Each thread gets an equal share of the memory. A row that needs more is done again at the end,
    alone and with all of it, so that no result depends on the number of threads.
    """
    check_callback(progress, "progress")
    starts = inputs.starts()
    total = len(starts)
    threads = 1 if workers is None and total < 2 else count_threads(workers, limits.max_memory)
    threads = max(1, min(threads, total))
    measured = keep_moves or task in (_core.Task.SHORT, _core.Task.SHORTEST, _core.Task.PAR)
    fields = _core.EVIDENCE_SIZE if task == _core.Task.OBSERVE else _core.WIN_SIZE * measured
    answers, stopped = np.zeros(total, np.uint8), np.zeros(total, np.uint8)
    states, details = np.zeros(total, np.int64), np.zeros((total, fields), np.int32)
    lane_cells = starts.lane_cells() if task == _core.Task.VERDICT else None
    if task == _core.Task.VERDICT and lane_cells is None:
        task = _core.Task.FAST
    seconds_left = None if limits.deadline is None else limits.seconds_left()
    job = _core.Job(starts, answers, stopped, states, details, seconds_left)
    crew = _Crew(job, total, progress)

    share = replace(limits, max_memory=limits.max_memory // threads)
    if lane_cells is None:
        chunks = _chunks(total, threads, 1, _CHUNK.get(task, 1))
    else:
        largest = _LANE_CHUNK[lane_cells]
        chunks = _chunks(total, threads, min(largest // threads, total // threads**2), largest)
    request = share.request(task, keep_moves=keep_moves)
    crew.run(request, chunks, threads, unfinished=stopped if threads > 1 else None)
    if crew.done < total:
        drop_idle_solvers()
        whole = limits.request(task, keep_moves=keep_moves)
        crew.run(whole, ((row, row + 1) for row in np.flatnonzero(stopped == _MEMORY).tolist()), 1)
    crew.report()
    return Rows(answers, stopped, states, details, job.moves)


def _chunks(total: int, threads: int, smallest: int, largest: int) -> Iterator[tuple[int, int]]:
    """Spans of rows that shrink towards the end, so that the workers finish together."""
    begin = 0
    while begin < total:
        end = min(total, begin + max(1, smallest, min(largest, (total - begin) // (8 * threads))))
        yield begin, end
        begin = end


class _Crew:
    """Threads that search, while the caller's thread reports progress and takes Ctrl-C."""

    def __init__(self, job: _core.Job, total: int, progress: Progress | None) -> None:
        self.done = 0
        self._job = job
        self._total = total
        self._progress = progress
        self._lock = threading.Lock()
        self._stopping = False

    def report(self) -> None:
        """Tell the caller how many rows are done."""
        if self._progress is not None:
            self._progress(self.done, self._total)

    def run(
        self,
        request: _core.Request,
        chunks: Iterator[tuple[int, int]],
        threads: int,
        unfinished: NDArray[np.uint8] | None = None,
    ) -> None:
        """Work through the chunks. A row whose limit in `unfinished` is memory is not done."""
        # Ctrl-C can leave a future locked inside concurrent.futures.wait, but not in this queue.
        ended: SimpleQueue[Future[None]] = SimpleQueue()
        running = 0
        # Once a search has begun, there may be no memory left for another solver.
        solvers = [take_solver() for _ in range(threads)]
        with ThreadPoolExecutor(threads, "freecell") as pool:
            try:
                with suppress(RuntimeError):  # the system has no room for another thread
                    while running < threads:
                        future = pool.submit(self._work, solvers.pop(), request, chunks, unfinished)
                        future.add_done_callback(ended.put)
                        running += 1
                if not running:
                    self._work(take_solver(), request, chunks, unfinished)
                while running:
                    try:
                        ended.get(timeout=_TICK).result()
                        running -= 1
                    except Empty:
                        self.report()
            except BaseException:
                self._stopping = True
                self._job.stop()
                raise

    def _work(
        self,
        solver: _core.Solver,
        request: _core.Request,
        chunks: Iterator[tuple[int, int]],
        unfinished: NDArray[np.uint8] | None,
    ) -> None:
        finished = 0
        while not self._stopping:
            with self._lock:
                self.done += finished
                begin, end = next(chunks, (0, 0))
            if begin == end:
                break
            solver.run_rows(request, self._job, begin, end)
            finished = end - begin
            if unfinished is not None:
                finished -= unfinished[begin:end].tobytes().count(_MEMORY)
        put_back(solver)
