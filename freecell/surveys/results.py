"""A survey as its readers see it."""

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Self, TextIO

import numpy as np

from freecell._support.files import same_file
from freecell.batch.winnable import Winnable, winnable_share
from freecell.errors import SurveyError
from freecell.frames.writing import write_table
from freecell.rules import FREECELL, Rules, with_cell_count
from freecell.solver import Status
from freecell.surveys.file import describe, reading
from freecell.surveys.marks import Mark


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
        with reading(self._path) as file:
            numbers = chain([np.zeros(0, np.int64)], file.find(Mark(status)))
            write_table(path, ({"deal": each, **fields} for each in numbers))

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


def _check_status(status: object) -> Status:
    if isinstance(status, bool | float) or status not in tuple(Status):
        raise ValueError(
            f"status must be Status.SOLVED, Status.UNSOLVABLE or Status.UNKNOWN, not {status!r}"
        )
    return next(each for each in Status if each == status)
