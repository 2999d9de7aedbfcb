"""A set of graded deals: picking from it, saving it and loading it."""

import datetime
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, SupportsIndex, TextIO, overload

from freecell._support.checks import counted, quote, whole_number
from freecell._support.files import atomic_write
from freecell.batch.workers import Progress
from freecell.deals import deal
from freecell.dealsets import files
from freecell.dealsets.drawing import Seed, check_seed, random_below
from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.wins import short_wins
from freecell.formats.fields import board_fields
from freecell.grading import GRADER_VERSION
from freecell.grading.levels import Level, check_level
from freecell.rules import DEFAULT_CELLS


class DealSet(Sequence[GradedDeal]):
    """An immutable sequence of distinct graded deals, all with the same number of cells.

    `in` also takes a deal number.
    """

    def __init__(
        self, deals: Iterable[GradedDeal] = (), *, grader_version: int | None = None
    ) -> None:
        if grader_version is None:
            grader_version = deals.grader_version if isinstance(deals, DealSet) else GRADER_VERSION
        self._grader_version = whole_number(grader_version, "grader_version", 1, 10**6)
        self._deals = tuple(deals)
        self._by_number: dict[int, GradedDeal] = {}
        self._by_level: dict[Level, list[GradedDeal]] = {level: [] for level in Level}
        for each in self._deals:
            if not isinstance(each, GradedDeal):
                raise TypeError(f"a DealSet holds GradedDeal objects, not {quote(each)}")
            if each.number in self._by_number:
                raise ValueError(f"deal {each.number} is in the set twice")
            if each.cells != self.cells:
                raise ValueError(
                    f"deal {each.number} has {counted(each.cells, 'cell')}, but the set's first "
                    f"deal has {self.cells}: make a set for each number of cells"
                )
            self._by_number[each.number] = each
            self._by_level[each.level].append(each)

    @property
    def grader_version(self) -> int:
        """The version of the grader that gave these scores."""
        return self._grader_version

    @property
    def cells(self) -> int:
        """The cells that its deals were won and graded with."""
        return self._deals[0].cells if self._deals else DEFAULT_CELLS

    @property
    def counts(self) -> dict[Level, int]:
        """How many deals each level has."""
        return {level: len(deals) for level, deals in self._by_level.items()}

    def get(self, number: SupportsIndex) -> GradedDeal | None:
        """The deal with this number, or None if the set lacks it."""
        return self._by_number.get(operator.index(number))

    def pick(self, level: Level | str, *, seed: Seed | None = None) -> GradedDeal:
        """A random deal of a level. A `seed` fixes the choice. For a deal a day, use `daily`."""
        level = check_level(level)
        deals = self._of_level(level)
        return deals[random_below(len(deals), "pick", check_seed(seed), level)]

    def daily(self, date: datetime.date, level: Level | str | None = None) -> GradedDeal:
        """A date's deal, from one level or the whole set. It is the same on every machine.

        No deal comes again until all the others have had their day.
        """
        if not isinstance(date, datetime.date):
            raise TypeError(f"date must be a datetime.date, not {quote(date)}")
        deals = daily_order(self, level)
        return deals[date.toordinal() % len(deals)]

    def _of_level(self, level: Level | None) -> Sequence[GradedDeal]:
        deals = self._deals if level is None else self._by_level[level]
        if not deals:
            raise ValueError(f"the set has no {level} deal" if level else "the set is empty")
        return deals

    @cached_property
    def _by_day(self) -> list[GradedDeal]:
        return sorted(self._deals, key=lambda each: random_below(2**256, "daily", each.number))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        layouts: bool = False,
        solutions: bool = False,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Write JSON if the name ends in .json, and otherwise CSV. A failure leaves the old file.

        `layouts` adds each deal's cards. A deal's par is always saved with its solution, and
        `solutions` adds a short win for each other deal; the last two options are for that search.
        """
        as_json = files.is_json(path)
        with atomic_write(path) as file:
            write_set(self, file, as_json, layouts, solutions, workers=workers, progress=progress)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "DealSet":
        """Read what `save` wrote, also after a spreadsheet has saved it again.

        A damaged file raises a ValueError that names the line.
        """
        deals, grader_version = files.read(Path(path))
        return cls(deals, grader_version=grader_version)

    def __len__(self) -> int:
        return len(self._deals)

    @overload
    def __getitem__(self, index: SupportsIndex) -> GradedDeal: ...
    @overload
    def __getitem__(self, index: slice) -> "DealSet": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "GradedDeal | DealSet":
        if isinstance(index, slice):
            return DealSet(self._deals[index], grader_version=self._grader_version)
        return self._deals[index]

    def __iter__(self) -> Iterator[GradedDeal]:
        return iter(self._deals)

    def __contains__(self, item: object) -> bool:
        if isinstance(item, GradedDeal):
            return self._by_number.get(item.number) == item
        return isinstance(item, SupportsIndex) and item.__index__() in self._by_number

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DealSet):
            return NotImplemented
        return (self._deals, self._grader_version) == (other._deals, other._grader_version)

    def __hash__(self) -> int:
        return hash(self._deals)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {level}" for level, count in self.counts.items())
        cells = "" if self.cells == DEFAULT_CELLS else f", with {counted(self.cells, 'cell')}"
        return f"<DealSet: {counts}{cells}>"


def daily_order(deals: DealSet, level: Level | str | None = None) -> list[GradedDeal]:
    """The cycle of daily deals. A date's place in it is its ordinal, modulo the length."""
    wanted = None if level is None else check_level(level)
    deals._of_level(wanted)
    return [each for each in deals._by_day if wanted in (None, each.level)]


def write_set(
    deals: DealSet,
    file: TextIO,
    as_json: bool,
    layouts: bool,
    solutions: bool,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> None:
    """`DealSet.save` into an open file."""
    numbers = [each.number for each in deals]
    columns: dict[str, Iterable[Any]] = {
        "deal": numbers,
        "level": (each.level.value for each in deals),
        "score": (each.score for each in deals),
    }
    has_par = any(each.par for each in deals)
    if has_par or deals.cells != DEFAULT_CELLS:
        columns["cells"] = (each.cells for each in deals)
    if has_par:
        columns["par"] = (each.par for each in deals)
    if layouts:
        columns["layout"] = (board_fields(deal(number))["columns"] for number in numbers)
    wins = {each.number: each.solution for each in deals if each.solution}
    if solutions:
        # A par that came without its solution is left without one: another win would not match.
        lacking = [each.number for each in deals if each.par is None]
        wins |= zip(lacking, short_wins(lacking, deals.cells, workers, progress), strict=True)
    if solutions or wins:
        columns["solution"] = map(wins.get, numbers)
    (files.write_json if as_json else files.write_csv)(columns, deals.grader_version, file)
