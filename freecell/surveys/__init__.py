"""Surveys: verdicts for ranges of up to billions of deals, kept in a file that outlives a crash."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Self, TextIO

from freecell._bridge import DEFAULT_MEMORY, check_limits
from freecell._support.checks import check_callback, one_of
from freecell._support.files import same_file
from freecell._support.tables import write_csv
from freecell.batch.winnable import Winnable, winnable_share
from freecell.batch.workers import check_workers
from freecell.deals import SCHEMES, check_deal_number
from freecell.errors import SurveyError
from freecell.rules import FREECELL, Rules, check_dealable, resolve, with_cell_count
from freecell.solver import Status
from freecell.surveys.file import Scope, describe, reading
from freecell.surveys.marks import Mark
from freecell.surveys.running import Limits, run
from freecell.surveys.writer import writing

__all__ = ["Survey", "SurveyError", "Winnable", "survey"]

_LAST_DEAL = 2**63 - 1  # SQLite's largest integer
_MOST_DEALS = 2**40


class Survey:
    """A finished, stopped or running survey, from `survey` or `Survey.open`.

    The figures are those of the moment of opening; `deals` and `to_csv` read the file anew.
    Opening checks the whole file. It then holds no file open, so it does not delay the survey.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        with reading(Path(path)) as file:
            self._range, self._rules, self._scheme = file.scope
            self._counts = file.counts()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_cells" in state:  # pickled before surveys had rules
            state.update(_rules=resolve(cells=state.pop("_cells")), _scheme="microsoft")
        self.__dict__.update(state)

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
        return self._rules.cells

    @property
    def rules(self) -> Rules:
        """The rules that every deal is dealt and played by."""
        return self._rules

    @property
    def scheme(self) -> str:
        """Whose deal numbers these are: "microsoft", "pysol" or "random"."""
        return self._scheme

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
        won, lost = self._counts[Mark.SOLVED], self._counts[Mark.UNSOLVABLE]
        undecided = self.total - self._counts[Mark.UNTRIED] - won - lost
        return winnable_share(won, lost, undecided, confidence)

    def deals(self, status: Status) -> Iterator[int]:
        """The numbers of the deals with this status, ascending, in bounded memory."""
        return self._marked(Mark(_check_status(status)))

    def to_csv(self, path: str | os.PathLike[str] | TextIO, status: Status) -> None:
        """Write the deals with one status to a path or an open text file: deal, cells, status.

        The columns rules and scheme follow, if they are not FreeCell's and Microsoft's.
        """
        status = _check_status(status)
        if isinstance(path, str | os.PathLike) and same_file(path, self._path):
            raise ValueError(f"{path} is the survey itself: name another file for the CSV")
        fields = {"cells": self.cells, "status": status.name.lower(), **self._unusual()}
        rows = ((number, *fields.values()) for number in self.deals(status))
        write_csv(path, ("deal", *fields), rows)

    def _unusual(self) -> dict[str, str]:
        rules = (
            {}
            if self._rules == with_cell_count(FREECELL, self.cells)
            else {"rules": str(self._rules)}
        )
        return rules if self._scheme == "microsoft" else {**rules, "scheme": self._scheme}

    def _marked(self, mark: Mark) -> Iterator[int]:
        with reading(self._path) as file:
            if (file.scope.rules, file.scope.scheme) != (self._rules, self._scheme):
                raise SurveyError(f"{self._path} now holds another survey: open it again")
            for numbers in file.find(mark):
                yield from numbers.tolist()

    def __repr__(self) -> str:
        unusual = "".join(f", {name}={value!r}" for name, value in self._unusual().items())
        return (
            f"<Survey of deals {describe(self._range)}, cells={self.cells}{unusual}:"
            f" {self.done:,} of {self.total:,} done>"
        )


def survey(
    deals: range,
    path: str | os.PathLike[str],
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
    workers: int | None = None,
    executor: Executor | None = None,
    retry_unknown: bool = False,
    repair: bool = False,
    progress: Callable[[int, int], object] | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Survey:
    """Decide every deal of a range and keep the verdicts in a file, resuming if it has some.

    A range that includes the file's extends the survey. A file that holds other deals, rules or
    another scheme, or that another survey is writing to, raises SurveyError. So does a damaged one,
    unless `repair` is true: then its sound parts are kept, and the rest is solved again.

    The limits are `solve_many`'s and may differ from run to run; `retry_unknown` tries the unknown
    deals again under them.

    The work runs on `workers` threads, or on `executor`, which is left open. There `max_memory` is
    for each task, and `workers` says how many the executor runs at once (measured, if None).
    `progress(done, total)` is called in this thread after each commit.
    """
    one_of(scheme, "scheme", SCHEMES)
    scope = Scope(_check_range(deals, scheme), resolve(rules, cells), scheme)
    check_dealable(scope.rules)
    limits = Limits(*check_limits(max_states, max_memory, timeout))
    if workers is not None:
        workers = check_workers(workers)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's"
            f" get_executor(), not {type(executor).__name__}"
        )
    check_callback(progress, "progress")

    with writing(Path(path), scope, repair=bool(repair)) as file:
        file.limits = limits
        if retry_unknown:
            for numbers in file.find(Mark.UNKNOWN):
                file.set_marks(numbers, Mark.UNTRIED)
        run(file, limits, workers, executor, progress)
    return Survey(path)


def _check_range(deals: object, scheme: str) -> range:
    """The one ascending range with these deals, so that equal sets are the same survey."""
    if not isinstance(deals, range):
        raise TypeError(
            f"a survey takes a range of deal numbers, not {type(deals).__name__};"
            " solve_many takes any deals"
        )
    if not deals:
        raise ValueError(f"{deals!r} has no deals")
    first, last = sorted(check_deal_number(deals[end], scheme) for end in (0, -1))
    if last > _LAST_DEAL:
        raise ValueError(f"a survey takes deal numbers up to {_LAST_DEAL:,}, not {last:,}")
    if deals[_MOST_DEALS:]:
        raise ValueError(f"a survey covers at most {_MOST_DEALS:,} deals")
    return range(first, last + 1, abs(deals.step) if first < last else 1)


def _check_status(status: object) -> Status:
    if isinstance(status, bool | float) or status not in tuple(Status):
        raise ValueError(
            f"status must be Status.SOLVED, Status.UNSOLVABLE or Status.UNKNOWN, not {status!r}"
        )
    return next(each for each in Status if each == status)
