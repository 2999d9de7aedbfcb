"""A pack: a set of graded deals of one game."""

from __future__ import annotations

import datetime
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, SupportsIndex, overload

from freecell._support.checks import counted, quote, whole_number
from freecell.board import Board
from freecell.deals import Deal
from freecell.dealsets.calendars import daily_order, dated
from freecell.dealsets.contents import Contents
from freecell.dealsets.drawing import Seed, pick_index
from freecell.dealsets.graded import GradedDeal, check_date, name_of
from freecell.dealsets.tiers import LEVELS, Tiers, check_tiers, clash, nearest_tier, tier_named
from freecell.errors import DealSetError
from freecell.frames.tabular import Tabular
from freecell.grading.levels import GRADER_VERSION
from freecell.rules import DEFAULT_CELLS, FREECELL, Rules, resolve

if TYPE_CHECKING:
    from freecell.batch.workers import Progress
    from freecell.frames.columns import Chunk
    from freecell.frames.writing import Target


class DealSet(Sequence[GradedDeal], Tabular):
    """A pack: an immutable sequence of distinct graded deals, of one game and one scheme.

    Make one from any iterable of graded deals, such as some of another pack's. If they have dates,
    it is a calendar. `in` takes whatever `get` does.
    """

    # Files and calibration load NumPy, so the methods for them import their modules when called.

    def __init__(
        self, deals: Iterable[GradedDeal] = (), *, grader_version: int | None = None
    ) -> None:
        if grader_version is None:
            grader_version = deals.grader_version if isinstance(deals, DealSet) else GRADER_VERSION
        self._grader_version = whole_number(grader_version, "grader_version", 1, 10**6)
        self._deals = tuple(deals)
        self._file = Contents((), (), 0, layouts=False, notes={})  # what else its file had
        self._by_number: dict[int, GradedDeal] = {}
        self._by_date: dict[datetime.date, GradedDeal] = {}
        for each in self._deals:
            self._admit(each)
        if len(self._by_number) < len(self) and len(self._by_board) < len(self):
            twice = next(each for each in self if self._by_board[each.board] is not each)
            raise ValueError(f"{name_of(twice)} is in the set twice")
        self._bands = _tiers_of(self._deals)
        self._by_level: dict[str, list[GradedDeal]] = {tier.name: [] for tier in self._bands}
        for each in self._deals:
            self._by_level[each.level].append(each)

    def _admit(self, deal: GradedDeal) -> None:
        """Check a deal against those before it, and index it."""
        if not isinstance(deal, GradedDeal):
            raise TypeError(f"a DealSet holds GradedDeal objects, not {quote(deal)}")
        first = self._deals[0]
        if deal.rules is not first.rules and deal.rules != first.rules:
            raise ValueError(
                f"{name_of(deal)} is for {deal.rules}, but the set's first deal is for "
                f"{first.rules}: make a set for each game and number of cells"
            )
        if (deal.date is None) != (first.date is None):
            raise ValueError(f"{name_of(first if deal.date else deal)} has no date, but others do")
        if deal.date is not None and self._by_date.setdefault(deal.date, deal) is not deal:
            raise ValueError(f"two deals have the date {deal.date}")
        if deal.number is not None:
            if self._by_number and deal.scheme != self.scheme:
                raise ValueError(
                    f"deal {deal.number} has the scheme {deal.scheme!r}, but the deals before it "
                    f"have {self.scheme!r}: make a set for each scheme"
                )
            if deal.number in self._by_number:
                raise ValueError(f"deal {deal.number} is in the set twice")
            self._by_number[deal.number] = deal

    def _like(self, deals: Iterable[GradedDeal]) -> DealSet:
        pack = DealSet(deals, grader_version=self._grader_version)
        pack._file = self._file
        return pack

    @property
    def grader_version(self) -> int:
        """The version of the grader that gave these scores."""
        return self._grader_version

    @property
    def rules(self) -> Rules:
        """The game that its deals were won and graded in."""
        return self._deals[0].rules if self._deals else FREECELL

    @property
    def cells(self) -> int:
        """The number of cells in its rules."""
        return self.rules.cells

    @property
    def scheme(self) -> str:
        """Whose numbers its deals have."""
        return next(iter(self._by_number.values()), Deal).scheme

    @property
    def tiers(self) -> Tiers:
        """Its levels, each with its band of scores and the count of its deals, which may be 0."""
        return tuple(replace(tier, count=len(self._by_level[tier.name])) for tier in self._bands)

    @property
    def counts(self) -> dict[str, int]:
        """How many deals each level has."""
        return {level: len(deals) for level, deals in self._by_level.items()}

    @cached_property
    def dates(self) -> tuple[datetime.date, ...]:
        """A calendar's days in order. Any other pack has none."""
        return tuple(sorted(self._by_date))

    @cached_property
    def _by_board(self) -> dict[Board, GradedDeal]:
        return {each.board: each for each in self._deals}

    @cached_property
    def _shuffled(self) -> list[GradedDeal]:
        return daily_order(self._deals)

    def get(self, number: SupportsIndex | Deal | Board) -> GradedDeal | None:
        """The pack's deal with this number, or with a Deal's or a Board's cards and rules."""
        if isinstance(number, Board):
            return self._by_board.get(number)
        if isinstance(number, Deal):
            all_numbered = len(self._by_number) == len(self) and number.number is not None
            if not (all_numbered and (number.scheme, number.rules) == (self.scheme, self.rules)):
                return self._by_board.get(number.board)
        return self._by_number.get(operator.index(number))

    def pick(self, level: str, *, seed: Seed | None = None) -> GradedDeal:
        """A random deal of a level. A `seed` fixes the choice. For a deal a day, use `daily`."""
        level = self._level_with_deals(level)
        return self._by_level[level][pick_index(len(self._by_level[level]), seed, level)]

    def daily(self, date: datetime.date, level: str | None = None) -> GradedDeal:
        """A date's deal, which is the same on every machine.

        A calendar gives the deal that it has for that day, and raises ValueError for any other day.
        Another pack goes round its deals, or those of one `level`, in a fixed shuffled order.
        """
        date = check_date(date, "date")
        level = None if level is None else self._level_with_deals(level)
        if not self._deals:
            raise ValueError("the set is empty")
        if not self._by_date:
            deals = [each for each in self._shuffled if level in (None, each.level)]
            return deals[date.toordinal() % len(deals)]
        if (deal := self._by_date.get(date)) is None:
            raise ValueError(
                f"the calendar has no deal for {date}: it runs from {self.dates[0]} "
                f"to {self.dates[-1]}"
            )
        if level not in (None, deal.level):
            raise ValueError(f"the calendar's deal for {date} is {deal.level}, not {level}")
        return deal

    def _level_with_deals(self, level: object) -> str:
        name = tier_named(level, self._bands).name
        if not self._by_level[name]:
            raise ValueError(f"the set has no {name} deal")
        return name

    def calendar(
        self,
        start: datetime.date | None = None,
        days: int = 365,
        *,
        levels: Iterable[str] | None = None,
        after: DealSet | None = None,
    ) -> DealSet:
        """A pack with a deal of its own for each of `days` days from `start`.

        `levels` repeat, the first on `start`, so seven of them give a weekly rhythm. Without them,
        any level comes on any day. A level that runs out raises ValueError.

        `after` is a calendar to extend: the result has its days unchanged, then new days with none
        of its deals. Without a `start` they follow its last day, and `levels` count from its first
        day, so that a rhythm keeps its weekdays.
        """
        days = whole_number(days, "days", 1, datetime.date.max.toordinal())
        week: list[str | None] = [None]
        if levels is not None:
            names = [levels] if isinstance(levels, str) else levels
            week = [tier_named(level, self._bands).name for level in names]
        if not week:
            raise ValueError("levels is empty: name the levels that are to repeat, or leave it out")
        if after is None:
            return self._like(dated(self._shuffled, check_date(start, "start"), days, week))
        if not isinstance(after, DealSet) or not after.dates:
            error = ValueError if isinstance(after, DealSet) else TypeError
            raise error(f"after must be a calendar, whose deals have dates, not {quote(after)}")
        if start is None:
            start = after.dates[-1] + datetime.timedelta(1)
            passed = (start - after.dates[0]).days % len(week)
            week = week[passed:] + week[:passed]
        elif (start := check_date(start, "start")) <= after.dates[-1]:
            raise ValueError(f"the calendar runs to {after.dates[-1]}, so {start} is too early")
        unused = [each for each in self._shuffled if after.get(each) is None]
        return after._like([*after, *dated(unused, start, days, week)])

    def calibrate(self, plays: object) -> DealSet:
        """The same deals, with scores that have learned from a record of plays.

        `plays` is a dict of columns, a data frame or a file, with a row for each game: `deal`,
        `won` and, if you have it, `player`. Name an own layout by its `Board`, or by the text in
        the `layout` column of the pack's table. Each deal gets the level whose band holds its new
        score, or else the nearest. Calibrate the pack as it was graded, with all the plays so far.
        """
        from freecell.dealsets.calibration import calibrated_scores
        from freecell.dealsets.plays import read_plays

        scores = calibrated_scores([each.score for each in self], read_plays(plays, self._deals))
        return self._like(
            each._with(score=score, level=nearest_tier(score, self._bands).name, tiers=self._bands)
            for each, score in zip(self, scores, strict=True)
        )

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        layouts: bool | None = None,
        solutions: bool = False,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Write CSV, or JSON or Parquet if the name ends so. A failure leaves the old file.

        All that the pack has is saved. `layouts` adds the cards of numbered deals; by default they
        are written if the pack's file had them. `solutions` adds a short win for each deal that has
        neither one nor a par; `workers` and `progress` are for that search.
        """
        from freecell.dealsets.writing import pack_writer

        with pack_writer(path) as write:
            write(contents_of(self, layouts, solutions, workers, progress))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> DealSet:
        """Read what `save` wrote, also after a spreadsheet has saved it again as CSV or xlsx.

        A damaged file raises a `DealSetError` that names the line.
        """
        from freecell.dealsets.reading import read_pack

        contents = read_pack(path)
        try:
            pack = cls(contents.deals, grader_version=contents.grader_version)
        except (TypeError, ValueError) as error:
            raise DealSetError(f"{path}: {error}") from None
        pack._file = contents
        return pack

    def to_json(self) -> str:
        """The text of its JSON file, which the JavaScript package reads too."""
        from freecell.dealsets.writing import json_text

        return json_text(contents_of(self))

    def to_csv(self, path: Target) -> None:
        """`save`, which here also takes an open text file."""
        from freecell.dealsets.writing import pack_writer

        with pack_writer(path) as write:
            write(contents_of(self))

    def _chunks(self) -> Iterator[Chunk]:
        from freecell.dealsets.writing import columns_of

        yield columns_of(contents_of(self))

    def __len__(self) -> int:
        return len(self._deals)

    @overload
    def __getitem__(self, index: SupportsIndex) -> GradedDeal: ...
    @overload
    def __getitem__(self, index: slice) -> DealSet: ...
    def __getitem__(self, index: SupportsIndex | slice) -> GradedDeal | DealSet:
        return self._like(self._deals[index]) if isinstance(index, slice) else self._deals[index]

    def __iter__(self) -> Iterator[GradedDeal]:
        return iter(self._deals)

    def __contains__(self, item: object) -> bool:
        if isinstance(item, GradedDeal):
            return self.get(item) == item
        return isinstance(item, Board | SupportsIndex) and self.get(item) is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DealSet):
            return NotImplemented
        facts = operator.attrgetter("_deals", "_bands", "_by_date", "_grader_version")
        return bool(facts(self) == facts(other))

    def __hash__(self) -> int:
        return hash(self._deals)

    def __repr__(self) -> str:
        facts = [f"{count:,} {level}" for level, count in self.counts.items()]
        if resolve(self.rules, DEFAULT_CELLS) != FREECELL:
            facts.append(f"for {self.rules}")
        elif self.rules != FREECELL:
            facts.append(f"with {counted(self.cells, 'cell')}")
        if self.dates:
            facts.append(f"from {self.dates[0]} to {self.dates[-1]}")
        return f"<DealSet: {', '.join(facts)}>"


def contents_of(
    pack: DealSet,
    layouts: bool | None = None,
    solutions: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Contents:
    """What `save` writes with these options."""
    from freecell.dealsets.wins import with_short_wins

    deals = with_short_wins(pack, workers, progress) if solutions else pack
    layouts = pack._file.layouts if layouts is None else layouts
    return Contents(deals, pack._bands, pack.grader_version, layouts, pack._file.notes)


def _tiers_of(deals: Sequence[GradedDeal]) -> Tiers:
    """The tiers that some deals bring, without counts.

    Deals of several packs may bring tiers that clash. Of those, the ones with no deal give way.
    """
    brought = {id(each.tiers): each.tiers for each in deals}.values()
    kinds = list(dict.fromkeys(tuple(replace(t, count=0) for t in tiers) for tiers in set(brought)))
    if len(kinds) <= 1:
        return check_tiers(kinds[0]) if kinds else LEVELS
    used = {tier_named(each.level, each.tiers) for each in deals}
    kept = list(check_tiers(sorted({replace(t, count=0) for t in used}, key=repr)))
    for tier in sorted({tier for tiers in kinds for tier in tiers}, key=repr):
        if not any(clash(tier, other) for other in kept):
            kept.append(tier)
    return tuple(sorted(kept, key=lambda tier: tier.scores))
