"""Surveys: verdicts for ranges of up to billions of deals, kept in a file that outlives a crash."""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple, Self, TextIO

from freecell._bridge import DEFAULT_MEMORY, check_limits
from freecell._support.checks import check_callback
from freecell._support.tables import write_csv
from freecell.batch.workers import check_workers
from freecell.board import DEFAULT_CELLS, check_cells
from freecell.deals import check_deal_number
from freecell.errors import SurveyError
from freecell.solver import Status
from freecell.surveys._file import Mark, describe, reading, writing
from freecell.surveys._run import Limits, run

__all__ = ["Survey", "SurveyError", "survey"]


class Winnable(NamedTuple):
    """The share of deals that can be won, 0 to 1, with the ends of its confidence interval."""

    share: float
    low: float
    high: float


class Survey:
    """A finished, stopped or running survey, from `survey` or `Survey.open`.

    The figures are those of the moment of opening; `deals` and `to_csv` read the file anew.
    It holds no file open, and never delays the survey for more than one short read.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        with reading(Path(path)) as file:
            self._range = file.deals
            self._cells = file.cells
            self._counts = file.counts()

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Read a survey's file, even while it is being written."""
        return cls(path)

    @property
    def range(self) -> range:
        """The deal numbers that the survey covers, ascending."""
        return self._range

    @property
    def cells(self) -> int:
        """The number of cells that every deal is played with."""
        return self._cells

    @property
    def total(self) -> int:
        """How many deals the survey covers."""
        return len(self._range)

    @property
    def done(self) -> int:
        """How many deals have a status, unknown ones included."""
        return sum(self.counts.values())

    @property
    def counts(self) -> dict[Status, int]:
        """How many deals have each status."""
        return {status: self._counts[Mark(status)] for status in Status}

    def winnable(self, *, confidence: float = 0.95) -> Winnable:
        """The share of the decided deals that are won (NaN if there are none), and its interval.

        The interval is Wilson's, and takes the deals as a sample of all shuffles. Deals that are
        unknown or set aside count as lost for its low end and as won for its high end.
        """
        if not 0 < confidence < 1:
            raise ValueError(f"confidence must lie between 0 and 1, not {confidence!r}")
        won, lost = self._counts[Mark.SOLVED], self._counts[Mark.UNSOLVABLE]
        tried = self.total - self._counts[Mark.UNTRIED]
        z = -NormalDist().inv_cdf((1 - confidence) / 2)
        share = won / (won + lost) if won + lost else math.nan
        return Winnable(share, _wilson_low(won, tried, z), 1 - _wilson_low(lost, tried, z))

    def deals(self, status: Status) -> Iterator[int]:
        """The numbers of the deals with this status, ascending, in bounded memory."""
        return self._marked(Mark(_check_status(status)))

    def to_csv(self, path: str | os.PathLike[str] | TextIO, status: Status) -> None:
        """Write the deals with one status to a path or an open text file: deal, cells, status."""
        status = _check_status(status)
        if (
            isinstance(path, str | os.PathLike)
            and Path(path).exists()
            and self._path.samefile(path)
        ):
            raise ValueError(f"{path} is the survey itself: name another file for the CSV")
        name = status.name.lower()
        rows = ((number, self._cells, name) for number in self.deals(status))
        write_csv(path, ("deal", "cells", "status"), rows)

    def _marked(self, mark: Mark) -> Iterator[int]:
        with reading(self._path) as file:
            for block, places in file.find(mark):
                deals = file.block_deals(block)
                yield from (deals.start + deals.step * places.astype("int64")).tolist()

    def __repr__(self) -> str:
        return (
            f"<Survey of deals {describe(self._range)}, cells={self._cells}:"
            f" {self.done:,} of {self.total:,} done>"
        )


def survey(
    deals: range,
    path: str | os.PathLike[str],
    *,
    cells: int | None = DEFAULT_CELLS,
    workers: int | None = None,
    executor: Executor | None = None,
    retry_unknown: bool = False,
    progress: Callable[[int, int], object] | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Survey:
    """Decide every deal of a range and keep the verdicts in a file, resuming if it has some.

    The range and the cells identify a survey: a file that holds another one, or that another
    survey is writing to, raises SurveyError. The limits are `solve_many`'s and may differ from run
    to run; `retry_unknown` tries the unknown deals again under them.

    The work runs on `workers` threads, or on `executor`, which is left open. There `max_memory` is
    for each task, and `workers` says how many the executor runs at once (measured, if None).
    `progress(done, total)` is called in this thread after each commit.
    """
    deals = _check_range(deals)
    cells = DEFAULT_CELLS if cells is None else check_cells(cells)
    limits = Limits(*check_limits(max_states, max_memory, timeout))
    if workers is not None:
        workers = check_workers(workers)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's"
            f" get_executor(), not {type(executor).__name__}"
        )
    check_callback(progress, "progress")

    with writing(Path(path), deals, cells) as file:
        file.set_limits(*limits)
        if retry_unknown:
            for block, places in file.find(Mark.UNKNOWN):
                file.set_marks(block, places, Mark.UNTRIED)
        run(file, limits, workers, executor, progress)
    return Survey(path)


def _check_range(deals: object) -> range:
    """The one ascending range with these deals, so that equal sets are the same survey."""
    if not isinstance(deals, range):
        raise TypeError(
            f"a survey takes a range of deal numbers, not {type(deals).__name__};"
            " solve_many takes any deals"
        )
    if not deals:
        raise ValueError(f"{deals!r} has no deals")
    first, last = sorted((check_deal_number(deals[0]), check_deal_number(deals[-1])))
    return range(first, last + 1, abs(deals.step) if first < last else 1)


def _check_status(status: object) -> Status:
    if isinstance(status, bool | float) or status not in tuple(Status):
        raise ValueError(
            f"status must be Status.SOLVED, Status.UNSOLVABLE or Status.UNKNOWN, not {status!r}"
        )
    return next(each for each in Status if each == status)


def _wilson_low(hits: int, trials: int, z: float) -> float:
    """The low end of Wilson's score interval; the high end is 1 less that of the misses."""
    if hits == 0:
        return 0.0
    spread = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (hits + z * z / 2 - spread) / (trials + z * z)
