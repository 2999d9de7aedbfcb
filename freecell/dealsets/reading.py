"""Reading a pack's file of any version, and checking it."""

import datetime
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from freecell._support.checks import quote
from freecell.deals import Deal
from freecell.dealsets.contents import FORMAT, FORMAT_VERSION, Contents
from freecell.dealsets.graded import GradedDeal, name_of
from freecell.dealsets.tiers import (
    LEVELS,
    Tier,
    Tiers,
    check_tiers,
    name_key,
    nearest_tier,
    parse_tiers,
)
from freecell.errors import DealSetError
from freecell.formats.columns import GAME_COLUMNS
from freecell.formats.tables import Row, Table, read_table
from freecell.grading.levels import GRADER_VERSION

_VERSIONS = ("format_version", "grader_version")
_NEEDED = ("deal", "level", "score", *_VERSIONS)
# Each field, and the version that brought it. In an older file, one of that name is the user's own.
_SINCE = dict.fromkeys((*_NEEDED, *GAME_COLUMNS, "format", "layout", "solution"), 1)
_SINCE |= {"par": 2, "tiers": 3, "date": 3}
# A sheet that shows fewer decimals saves a rounded score.
_ROUNDING = 0.5

_DAY_ZERO = datetime.date(1899, 12, 30)  # of a sheet that shows its dates as numbers
_TIME_OF_DAY = re.compile(r"[ T]+[0-9]{1,2}:[0-9]{2}.*")
# How sheets show dates, once each separator is a space.
_DATE_FORMS = [
    "%Y %m %d",
    *(
        f"{day_and_month} {year}"
        for day_and_month in ("%m %d", "%d %m", "%d %b", "%d %B", "%b %d", "%B %d")
        for year in ("%Y", "%y")
    ),
]


def read_pack(path: str | os.PathLike[str]) -> Contents:
    """A file's contents, or DealSetError."""
    try:
        table = read_table(os.fspath(path), needs=("deal", *_VERSIONS), error=DealSetError)
        return _Reader(table).contents()
    except DealSetError as error:
        raise DealSetError(f"{path}: {error}") from None


class _Reader:
    """Checks a table's deals one by one, and against each other."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._deals: list[GradedDeal] = []
        self._places: dict[object, str] = {}
        self._dates: list[tuple[str, str]] = []
        self._grader_version: int | None = None
        self._has_layouts = False
        self._parse_tiers = cache(parse_tiers)
        self._tiers = LEVELS

    def contents(self) -> Contents:
        """Read every row."""
        table, head = self._table, self._table.head
        if head and head.get("format") != FORMAT:
            raise DealSetError(f'this is not a deal set: it needs "format": "{FORMAT}" and "deals"')
        if head and _check_version(head.get("format_version")) >= _SINCE["tiers"]:
            self._tiers = _json_tiers(head.get("tiers"))
        if table.entries or not head:
            table.check_names(_NEEDED)
        table.check_names(name for name in _SINCE if name in table.names)
        for row in table:
            try:
                self._deals.append(self._deal(row))
            except DealSetError:
                raise
            except ValueError as error:
                raise DealSetError(f"{row.place}: {error}") from None
        if any(text for _, text in self._dates):
            dates = zip(self._deals, _read_dates(self._dates), strict=True)
            self._deals = [each._with(date=date) for each, date in dates]
        grader = self._grader_version or head.get("grader_version", GRADER_VERSION)
        notes = {name: value for name, value in head.items() if name not in _SINCE}
        return Contents(self._deals, self._tiers, grader, self._has_layouts, notes)

    def _deal(self, row: Row) -> GradedDeal:
        table = self._table
        version = self._version(row)
        deal = self._which(row, version)
        own = {name: row.field(name) for name, since in _SINCE.items() if since <= version}
        tiers = self._parse_tiers(own["tiers"]) if own.get("tiers") else self._tiers
        tier, score = self._grade(row, tiers)
        par = table.whole(row, "par") if own.get("par") else None
        self._dates.append((row.place, own.get("date", "")))
        notes = self._notes(row, version)
        solution = " ".join(own["solution"].lower().split()) or None
        each = GradedDeal(deal, tier.name, score, par=par, solution=solution, tiers=tiers)
        try:
            if solution and not deal.board.play(solution).is_won():
                raise ValueError("it ends before the game is won")
        except ValueError as error:
            if par is not None or version >= 3:
                raise ValueError(f"the solution does not win: {error}") from None
            # Older versions let any text stand there.
            return each._with(solution=None, notes=notes | {"own solution": own["solution"]})
        return each._with(notes=notes) if notes else each

    def _version(self, row: Row) -> int:
        """The format's version. The grader's is checked and kept."""
        version, grader = (self._table.whole(row, name) for name in _VERSIONS)
        if self._grader_version not in (None, grader):
            raise ValueError(f"the grader_version is {grader}, but {self._grader_version} above")
        self._grader_version = grader
        try:
            return _check_version(version)
        except DealSetError as error:
            raise ValueError(error) from None

    def _which(self, row: Row, version: int) -> Deal:
        """A row's deal. A file that has lost the name of its game is never taken for FreeCell."""
        if version == 2 and not row.field("cells"):
            raise ValueError("the format_version is 2, but the number of cells is missing")
        for name in ("rules", "scheme")[: 2 if row.field("deal") else 1]:
            if version >= 3 and not row.field(name):
                raise ValueError(
                    f"the format_version is {version}, but the {name} field is missing"
                )
        deal = self._table.deal(row)
        if self._deals and deal.rules != (above := self._deals[0].rules):
            if deal.cells != above.cells:
                raise ValueError(f"the cells are {deal.cells}, but {above.cells} above")
            raise ValueError(f"the rules are {deal.rules}, but {above} above")
        key = deal.board if deal.number is None else deal.number
        if key in self._places:
            raise ValueError(f"{name_of(deal)} is already in the set, at {self._places[key]}")
        self._places[key] = row.place
        if deal.number is not None and row.field("layout"):
            if self._table.layout(row, deal.rules) != deal.board:
                raise ValueError(f"the layout is not that of deal {deal.number}")
            self._has_layouts = True
        return deal

    def _grade(self, row: Row, tiers: Tiers) -> tuple[Tier, float]:
        level, score = row.field("level"), self._table.decimal(row, "score")
        if not 0 <= score <= 100:
            raise ValueError(f"the score is {quote(row.field('score'))}, not from 0 to 100")
        # An apostrophe in front keeps a name as text in a sheet.
        found = [tier for tier in tiers if tier.name == level] or [
            tier for tier in tiers if name_key(tier.name.lstrip("'")) == name_key(level.lstrip("'"))
        ]
        if not found:
            names = ", ".join(quote(str(tier.name)) for tier in tiers)
            raise ValueError(f"the level is {quote(level)}, not one of {names}")
        tier, (low, high) = found[0], found[0].scores
        if self._grader_version == GRADER_VERSION and not low <= score <= high:
            near = [nearest_tier(score + off, tiers) for off in (0, -_ROUNDING, _ROUNDING)]
            if tier not in near and not low - _ROUNDING <= score <= high + _ROUNDING:
                raise ValueError(f"the level is {level}, but a score of {score} is {near[0].name}")
        return tier, score

    def _notes(self, row: Row, version: int) -> dict[str, Any]:
        """The fields that the user added. One whose name the format has since taken is renamed."""
        table, notes = self._table, {}
        entry = table.entries[row.number - 1] if table.entries else None
        for title, name, text in zip(table.header, table.names, row.values, strict=True):
            if _SINCE.get(name, FORMAT_VERSION + 1) > version and title in (entry or [title]):
                key = f"own {title}" if name in _SINCE else title
                while key in notes:
                    key += "_"
                if entry or title or text:
                    notes[key] = entry[title] if entry else text or None
        return notes


def _check_version(given: object) -> int:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,19})(?:\.0)?", str(given))):
        raise DealSetError(f"the format_version is {quote(given)}, not a version")
    version = int(match[1])
    if version > FORMAT_VERSION:
        raise DealSetError(
            f"the format_version is {version}, and this release reads up to {FORMAT_VERSION}: "
            "upgrade freecell"
        )
    return version


def _json_tiers(entries: Any) -> Tiers:
    try:
        return check_tiers(
            Tier(entry["name"], scores=(float(entry["scores"][0]), float(entry["scores"][1])))
            for entry in entries
        )
    except (LookupError, TypeError, OverflowError):
        raise DealSetError('"tiers" must list a "name" and two "scores" for each tier') from None
    except ValueError as error:
        raise DealSetError(str(error)) from None


def _read_dates(fields: Sequence[tuple[str, str]]) -> list[datetime.date]:
    """A column of dates, each with its place, in any one form that a sheet may have saved.

    If the day and the month could be either way round, only days in a row settle it.
    """
    words = [" ".join(re.findall(r"[^\W_]+", _TIME_OF_DAY.sub("", text))) for _, text in fields]
    if all(re.fullmatch("[0-9]{5}", text) for text in words):
        return [_DAY_ZERO + datetime.timedelta(int(text)) for text in words]
    readings, furthest = set(), 0
    for form in _DATE_FORMS:
        dates: list[datetime.date] = []
        with suppress(ValueError):
            dates.extend(datetime.datetime.strptime(text, form).date() for text in words)
            readings.add(tuple(dates))
        furthest = max(furthest, len(dates))
    if not readings:
        place, text = fields[furthest]
        fault = f"{quote(text)}, not one such as 2027-01-31" if text else "missing"
        raise DealSetError(f"{place}: the date is {fault}")
    if len(readings) > 1:
        readings = {days for days in readings if (max(days) - min(days)).days == len(days) - 1}
    if len(readings) != 1:
        place, text = fields[0]
        raise DealSetError(
            f"{place}: the date {quote(text)} could have its day or its month first: "
            "write dates such as 2027-01-31"
        )
    return list(readings.pop())
