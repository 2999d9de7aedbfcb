"""Sets of winnable, graded deals: making them, and the one that ships."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import islice
from pathlib import Path
from typing import Any, SupportsIndex, TextIO, overload

from freecell._support.checks import check_callback, one_of, quote, whole_number
from freecell._support.files import atomic_write
from freecell.batch import solve_many
from freecell.batch.workers import Progress, check_workers
from freecell.deals import MAX_DEAL, check_deal_number, deal
from freecell.dealsets import files
from freecell.dealsets.drawing import Numbers, Pool, Seed, check_seed, random_below
from freecell.errors import UndecidedError, UnsolvableError
from freecell.grading import GRADER_VERSION, HARD_FROM, MEDIUM_FROM, Level, level_of, score_many
from freecell.solver import Status

__all__ = ["DealSet", "GradedDeal", "catalog", "generate"]

# The numbers that other programs deal alike.
DEFAULT_POOL = range(1, 1_000_001)

_PERCENT = {
    Level.EASY: MEDIUM_FROM,
    Level.MEDIUM: HARD_FROM - MEDIUM_FROM,
    Level.HARD: 100 - HARD_FROM,
}
_SMALLEST_DRAW = 16
_LARGEST_DRAW = 4096
# The chance of giving up early on a pool that could have filled the request, at each draw.
_RISK = 1e-15


def _check_level(level: object) -> Level:
    name = level.strip().lower() if isinstance(level, str) else level
    return Level(one_of(name, "level", tuple(each.value for each in Level)))


@dataclass(frozen=True, slots=True)
class GradedDeal:
    """A deal of a set. It can be given wherever a deal number is taken."""

    number: int
    level: Level
    score: float

    def __post_init__(self) -> None:
        if not 0 <= self.score <= 100:
            raise ValueError(f"a score is from 0 to 100, not {quote(self.score)}")
        object.__setattr__(self, "number", check_deal_number(self.number))
        object.__setattr__(self, "level", _check_level(self.level))
        object.__setattr__(self, "score", float(self.score))

    def __index__(self) -> int:
        return self.number

    def __repr__(self) -> str:
        return f"GradedDeal(number={self.number}, level={self.level.value!r}, score={self.score})"


class DealSet(Sequence[GradedDeal]):
    """An immutable sequence of distinct graded deals. `in` also takes a deal number."""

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
            self._by_number[each.number] = each
            self._by_level[each.level].append(each)

    @property
    def grader_version(self) -> int:
        """The version of the grader that gave these scores."""
        return self._grader_version

    @property
    def counts(self) -> dict[Level, int]:
        """How many deals each level has."""
        return {level: len(deals) for level, deals in self._by_level.items()}

    def pick(self, level: Level | str, *, seed: Seed | None = None) -> GradedDeal:
        """A random deal of a level. A `seed`, such as today's date as a str, fixes the choice."""
        level = _check_level(level)
        deals = self._by_level[level]
        if not deals:
            raise ValueError(f"the set has no {level} deal")
        return deals[random_below(len(deals), "pick", check_seed(seed), level)]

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

        `layouts` adds each deal's cards, and `solutions` a short win, for which the last two
        options are `solve_many`'s.
        """
        as_json = files.is_json(path)
        with atomic_write(path) as file:
            write_set(self, file, as_json, layouts, solutions, workers=workers, progress=progress)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "DealSet":
        """Read what `save` wrote, also after a spreadsheet has saved it again.

        A damaged file raises a ValueError that names the line.
        """
        rows, grader_version = files.read(Path(path))
        return cls((GradedDeal(*row) for row in rows), grader_version=grader_version)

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
        return f"<DealSet: {', '.join(f'{n:,} {level}' for level, n in self.counts.items())}>"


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
    if layouts:
        columns["layout"] = (files.layout_of(deal(number)) for number in numbers)
    if solutions:
        wins = solve_many(
            numbers, mode="short", keep_moves=True, workers=workers, progress=progress
        )
        for number, status in zip(numbers, wins.status.tolist(), strict=True):
            if status == Status.UNSOLVABLE:
                raise UnsolvableError(f"deal {number} cannot be won, so it has no solution")
            if status == Status.UNKNOWN:
                raise UndecidedError(f"the search for deal {number}'s solution ran out of memory")
        columns["solution"] = (record["moves"] for record in wins.records())
    (files.write_json if as_json else files.write_csv)(columns, deals.grader_version, file)


def generate(
    *,
    easy: int = 0,
    medium: int = 0,
    hard: int = 0,
    seed: Seed | None = None,
    deals: Numbers | None = None,
    exclude: Numbers | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> DealSet:
    """Draw so many distinct deals of each level. Each has been won, and the win replayed.

    They come from `deals` (1 to 1,000,000 by default) less `exclude`. Each of those may hold deal
    numbers, ranges and sets. The same seed and pool give the same set, on any platform and any
    number of workers. A pool that cannot fill the request raises ValueError.
    """
    counts = zip(Level, (easy, medium, hard), strict=True)
    wanted = {level: whole_number(count, level.value, 0, MAX_DEAL) for level, count in counts}
    total = sum(wanted.values())
    threads = check_workers(workers)
    check_callback(progress, "progress")
    pool = Pool(DEFAULT_POOL if deals is None else deals, () if exclude is None else exclude)
    order = pool.shuffled(check_seed(seed))
    if pool.size < total:
        raise ValueError(f"{total:,} deals were asked for, but the pool has only {pool.size:,}")

    # Deals are taken in the order drawn, so the size of a draw has no effect on the set.
    found: dict[Level, list[GradedDeal]] = {level: [] for level in Level}
    drawn = expected = shown = 0

    def report(done: int, size: int | None) -> None:
        """Show the deals in hand, and the part of this draw that is likely to be kept."""
        nonlocal shown
        likely = total - sum(missing.values()) + expected * done // (size or 1)
        shown = max(shown, min(likely, total - 1))
        if progress is not None:
            progress(shown, total)

    while any((missing := {lv: wanted[lv] - len(found[lv]) for lv in Level}).values()):
        _check_pool(pool.size, drawn, wanted, found)
        enough = max(missing[level] * 100 // _PERCENT[level] for level in Level)
        numbers = list(islice(order, min(max(enough, _SMALLEST_DRAW), _LARGEST_DRAW)))
        drawn += len(numbers)
        expected = sum(min(missing[lv], len(numbers) * _PERCENT[lv] // 100) for lv in Level)
        for number, score in score_many(numbers, workers=threads, progress=report):
            level = level_of(score)
            if len(found[level]) < wanted[level]:
                found[level].append(GradedDeal(number, level, score))
    if progress is not None:
        progress(total, total)
    return DealSet(each for level in Level for each in found[level])


def _check_pool(
    size: int, drawn: int, wanted: dict[Level, int], found: dict[Level, list[GradedDeal]]
) -> None:
    """Refuse once the pool is used up, or a large one is all but sure to fall short."""
    for level in Level:
        have = len(found[level])
        if not drawn or have == wanted[level]:
            continue
        # Hoeffding's bound on the level's share of the pool, of which the draws are a sample.
        most = (have / drawn + math.sqrt(math.log(1 / _RISK) / (2 * drawn))) * size
        if drawn == size or most < wanted[level]:
            held = f"only {have:,}" if drawn == size else f"only about {have * size // drawn:,}"
            raise ValueError(
                f"{wanted[level]:,} {level} deals were asked for, but the pool of {size:,} has "
                f"{held}: ask for fewer or give a larger pool"
            )


@cache
def catalog() -> DealSet:
    """The 10,000 deals that ship: 3,000 easy, 4,000 medium and 3,000 hard."""
    with resources.as_file(resources.files("freecell") / "data" / "catalog.csv") as path:
        return DealSet.load(path)
