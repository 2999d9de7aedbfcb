"""A survey as its readers see it."""

import builtins
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from freecell._support.files import same_file
from freecell.batch.winnable import Winnable, winnable_share
from freecell.deals import SCHEMES, Deal
from freecell.errors import SurveyError
from freecell.frames import Tabular
from freecell.frames.columns import Chunk
from freecell.frames.writing import Target
from freecell.rules import FREECELL, Rules, with_cell_count
from freecell.solver import Status
from freecell.surveys.file import SurveyFile, reading
from freecell.surveys.marks import Mark
from freecell.surveys.rows import Selected, inputs_at, with_verdict
from freecell.surveys.summaries import Summary, summarise


class Survey(Tabular):
    """A finished, stopped or running survey, from `survey` or `Survey.open`.

    Its figures are those of the moment of opening, and its other methods read the file anew.
    Opening checks the whole file. It then holds no file open, so it does not delay the survey.

    As a table it has a row for each deal that has a status, in the order of the range or list.
    The columns are `deal`, `cells`, `status`, `rules` and `scheme`, `layout` if some deal has no
    number, then each measure's, and `unfinished` if there are any measures.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        with reading(Path(path), briefly=True) as file:
            self._scope = file.scope
            self._counts = {mark: file.count(mark) for mark in set(Mark) - {Mark.UNTRIED}}
            self._unfinished = {each.name: file.count(Mark.UNKNOWN, each) for each in file.measures}
            self._done = file.count_done()

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """Read a survey's file, even while it is being written."""
        return cls(path)

    @property
    def range(self) -> builtins.range | None:
        """The deal numbers that the survey covers, ascending; None for a survey of a list."""
        return self._scope.deals if self._scope.digest is None else None

    @property
    def rules(self) -> Rules | None:
        """The rules that every deal is played by; None if a list's deals differ in them."""
        return self._scope.rules

    @property
    def cells(self) -> int | None:
        """The number of cells in `rules`."""
        return None if self.rules is None else self.rules.cells

    @property
    def scheme(self) -> str | None:
        """Whose deal numbers these are; None if a list has several schemes, or has layouts."""
        return self._scope.scheme if self._scope.scheme in SCHEMES else None

    @property
    def measures(self) -> tuple[str, ...]:
        """The names of all the measures that any run has asked for."""
        return tuple(self._unfinished)

    @property
    def total(self) -> int:
        """How many deals the survey covers."""
        return len(self._scope.deals)

    @property
    def done(self) -> int:
        """How many deals have their status and every measure saved, even if cut short."""
        return self._done

    @property
    def counts(self) -> dict[Status, int]:
        """How many deals have each status."""
        return {status: self._counts[Mark(status)] for status in Status}

    @property
    def unfinished(self) -> dict[str, int]:
        """For each measure, the number of deals on which a limit cut it short."""
        return dict(self._unfinished)

    def winnable(self, *, confidence: float = 0.95) -> Winnable:
        """The share of the decided deals that are won (NaN if there are none), and its interval.

        The interval is Wilson's, and takes the deals as a sample of all shuffles. Deals that are
        unknown or set aside count as lost for its low end and as won for its high end.
        """
        won, lost = self._counts[Mark.SOLVED], self._counts[Mark.UNSOLVABLE]
        return winnable_share(won, lost, sum(self._counts.values()) - won - lost, confidence)

    def summaries(self) -> dict[str, Summary]:
        """For each measure, how its values are spread."""
        if not self.measures:
            return {}
        with self._opened() as file:
            return {measure.name: summarise(file, measure) for measure in file.measures}

    def deals(self, status: Status) -> Iterator[int | Deal]:
        """The numbers of the deals with this status, in order and in bounded memory.

        Where `rules` or `scheme` is None, a number would not tell the deal, so each is a `Deal`.
        """
        return self._deals(_mark_of(status))

    def select(self, status: Status | None = None, *, moves: bool = True) -> Selected:
        """A smaller table, which also has `to_arrow`, `to_csv`, `to_dict` and `records`.

        `status` keeps only the deals that have it. `moves=False` leaves out the columns `moves`
        and `solution`, which are most of a study's bytes.
        """
        return Selected(self._opened, None if status is None else _mark_of(status), bool(moves))

    def to_csv(self, path: Target, status: Status | None = None, *, moves: bool = True) -> None:
        """Write the rows to a path or an open text file, in bounded memory.

        A path that ends in .parquet, .json or .csv.xz gets that form instead of plain CSV. The
        options are those of `select`.
        """
        if isinstance(path, str | os.PathLike) and same_file(path, self._path):
            raise ValueError(f"{path} is the survey itself: name another file to write")
        self.select(status, moves=moves).to_csv(path)

    def __repr__(self) -> str:
        facts = [self._scope.describe()]
        if self.rules is not None:
            facts.append(f"cells={self.cells}")
            if self.rules != with_cell_count(FREECELL, self.rules.cells):
                facts.append(f"rules={str(self.rules)!r}")
        if self.scheme not in (None, "microsoft"):
            facts.append(f"scheme={self.scheme!r}")
        if self.measures:
            facts.append(f"measure={','.join(self.measures)!r}")
        return f"<Survey of {', '.join(facts)}: {self.done:,} of {self.total:,} done>"

    def _chunks(self) -> Iterator[Chunk]:
        return self.select()._chunks()

    def _deals(self, mark: Mark) -> Iterator[int | Deal]:
        with self._opened() as file:
            for indexes, _ in with_verdict(file, mark):
                inputs = inputs_at(file, indexes)
                if self._scope.is_plain:
                    yield from inputs.numbers.tolist()
                else:
                    yield from (inputs[row] for row in range(len(inputs)))

    @contextmanager
    def _opened(self) -> Iterator[SurveyFile]:
        with reading(self._path) as file:
            if file.scope._replace(deals=self._scope.deals) != self._scope:
                raise SurveyError(f"{self._path} now holds another survey: open it again")
            yield file


def _mark_of(status: object) -> Mark:
    if isinstance(status, bool | float) or status not in tuple(Status):
        raise ValueError(
            f"status must be Status.SOLVED, Status.UNSOLVABLE or Status.UNKNOWN, not {status!r}"
        )
    return next(each for each in Mark if each == status)
