"""Deal sets as CSV and JSON (docs/grading.md has the formats)."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

from freecell._support import tables
from freecell._support.checks import quote
from freecell.deals import check_deal_number, deal
from freecell.dealsets.graded import GradedDeal
from freecell.errors import DealSetError
from freecell.formats.decoding import text_lines
from freecell.formats.tables import DELIMITERS, column_names
from freecell.formats.tables import rows as table_rows
from freecell.grading import GRADER_VERSION, Level, level_of

FORMAT = "freecell-deal-set"
FORMAT_VERSION = 2

Record = dict[str, str]

_LARGEST_FILE = 2**30
_LARGEST_STREAM = 2**27  # a pipe does not tell its size, so it is refused only once read
_DEAL_FIELDS = ("deal", "level", "score")
# In a CSV these are columns, which survive sorting. They come last, so a row that is cut off shows.
_VERSION_FIELDS = ("format_version", "grader_version")
_FIELDS = (*_DEAL_FIELDS, *_VERSION_FIELDS)
_EXTRA_FIELDS = ("cells", "par", "layout", "solution")
_OTHER_NAMES = {"number": "deal", "deal_number": "deal"}
_WHOLE = re.compile(
    r"(?P<digits>[0-9]{1,20}|[0-9]{1,3}(?P<group>[,._ '])[0-9]{3}(?:(?P=group)[0-9]{3}){0,5})"
    r"(?:[.,]0{1,20})?"
)
_DECIMAL = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30}")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,30})?e[-+]?[0-9]{1,3}")


def is_json(path: str | os.PathLike[str]) -> bool:
    """Whether a file to write is named as JSON rather than CSV."""
    suffix = Path(path).suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"a deal set is saved as .csv or .json, not as {suffix}")
    return suffix == ".json"


def _version_for(columns: Mapping[str, object]) -> int:
    """Version 1 where that can hold the set, so that older releases read it too."""
    return FORMAT_VERSION if "cells" in columns else 1


def write_csv(columns: Mapping[str, Iterable[Any]], grader_version: int, file: TextIO) -> None:
    """Write a header and a row a deal."""
    if "layout" in columns:
        layouts = (" / ".join(map(" ".join, layout)) for layout in columns["layout"])
        columns = {**columns, "layout": layouts}
    versions = _version_for(columns), grader_version
    rows = ([*row, *versions] for row in zip(*columns.values(), strict=True))
    tables.write_csv(file, [*columns, *_VERSION_FIELDS], rows)


def write_json(columns: Mapping[str, Iterable[Any]], grader_version: int, file: TextIO) -> None:
    """Write one object, with a deal a line."""
    head = {
        "format": FORMAT,
        "format_version": _version_for(columns),
        "grader_version": grader_version,
    }
    file.write(json.dumps(head).removesuffix("}") + ', "deals": [')
    for index, row in enumerate(zip(*columns.values(), strict=True)):
        file.write((",\n" if index else "\n") + json.dumps(dict(zip(columns, row, strict=True))))
    file.write("\n]}\n")


def looks_like_a_set(path: Path) -> bool:
    """Whether a file is meant as a set, sound or not, rather than as a list of numbers."""
    with path.open("rb") as file:
        head = file.read(2**16).replace(b"\0", b"").lower()
    return re.search(rb"grader.?version|freecell-deal-set", head) is not None


def read(path: Path, *, replay: bool = True) -> tuple[list[GradedDeal], int]:
    """The deals of a file in either format, and the version of their grader.

    With `replay`, each par's solution is played through.
    """
    try:
        data = _contents(path)
        lines = [line for _, line in text_lines(data, _LARGEST_FILE, "a deal set", DealSetError)]
        opening = next((line.strip() for line in lines if line.strip()), "")
        if not opening:
            raise DealSetError("the file is empty")
        rows = _read_json(lines) if re.match(r'\{\s*(?:["}]|$)', opening) else _read_csv(lines)
        if replay:
            rows.replay()
        return rows.result()
    except DealSetError as error:
        raise DealSetError(f"{path}: {error}") from None


def _contents(path: Path) -> bytes:
    """A file's bytes. One that is too large, or large and no set, is refused unread."""
    size = path.stat().st_size
    if size > _LARGEST_FILE:
        raise DealSetError(f"the file is too large: a deal set has at most {_LARGEST_FILE:,} bytes")
    if size > _LARGEST_STREAM and not looks_like_a_set(path):
        raise DealSetError("this is not a deal set: it does not begin with a set's header")
    most = max(size, _LARGEST_STREAM)
    with path.open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise DealSetError(f"too long: a deal set from a pipe has at most {most:,} bytes")
    return data


def _read_json(lines: list[str]) -> "_Rows":
    try:
        document = json.loads("\n".join(lines))
    except json.JSONDecodeError as error:
        raise DealSetError(f"line {error.lineno}: this is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise DealSetError("the JSON is nested too deeply or has an overlong number") from None
    if document.get("format") != FORMAT or not isinstance(document.get("deals"), list):
        raise DealSetError(f'this is not a deal set: it needs "format": "{FORMAT}" and "deals"')
    versions = {name: _as_text(document.get(name)) for name in _VERSION_FIELDS}
    rows = _Rows(decimal_marks={"."}, grader_version=_check_versions(versions, {"."}))
    for index, entry in enumerate(document["deals"], 1):
        place = f"entry {index} of the deals"
        if not isinstance(entry, dict):
            raise DealSetError(f"{place} is {quote(entry)}, not an object")
        fields = {name: _as_text(entry.get(name)) for name in (*_DEAL_FIELDS, *_EXTRA_FIELDS)}
        rows.add(place, fields | versions)
    return rows


def _as_text(value: object) -> str:
    return "" if value is None else str(value).strip().lower()


def _read_csv(lines: list[str]) -> "_Rows":
    records = list(_records(lines))
    marks = {mark for _, record in records for mark in ".," if mark in record["score"]}
    rows = _Rows(decimal_marks=marks)
    for line, record in records:
        rows.add(f"line {line}", record)
    return rows


def _names(cells: list[str]) -> list[str]:
    # A column headed "#" counts the rows, and does not name the deal.
    names = column_names(cell.replace("#", "") for cell in cells)
    return [_OTHER_NAMES.get(name, name) for name in names]


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The header's line number, its delimiter and its names. Titles may come before it."""
    nearest = None
    for number, line in enumerate(lines, 1):
        for delimiter in DELIMITERS:
            names = _names(line.split(delimiter))
            missing = [name for name in _FIELDS if name not in names]
            if not missing:
                for name in (*_FIELDS, *_EXTRA_FIELDS):
                    if names.count(name) > 1:
                        raise DealSetError(f"line {number}: two columns are named {name!r}")
                return number, delimiter, names
            if nearest is None and len(missing) <= len(_FIELDS) - 2:
                nearest = f"line {number}: the header has no column {missing[0]!r}"
    raise DealSetError(
        nearest or f"line 1: this is not a deal set: no header names {', '.join(_FIELDS)}"
    )


def _records(lines: list[str]) -> Iterator[tuple[int, Record]]:
    """Each row that is not blank, in lower case, with the line that it starts on."""
    header, delimiter, _ = _find_header(lines)
    names: list[str] = []
    header_cells: list[str] = []
    for line, row in table_rows(enumerate(lines[header - 1 :], header), delimiter, DealSetError):
        cells = [cell.lower() for cell in row]
        if not names:
            names, header_cells = _names(cells), cells
            if not set(names) >= set(_FIELDS):
                raise DealSetError(f"line {line}: the header's quotes are unbalanced")
        elif any(cells[len(names) :]):
            raise DealSetError(f"line {line}: {len(cells)} fields, but the header has {len(names)}")
        elif any(cells) and cells != header_cells:
            # Files that were joined repeat their header, which is skipped like a blank row.
            cells += [""] * (len(names) - len(cells))
            yield line, dict(zip(names, cells, strict=False))


class _Rows:
    """Checks a file's deals one by one, and against each other."""

    def __init__(self, *, decimal_marks: set[str], grader_version: int | None = None) -> None:
        self._marks = decimal_marks
        self._grader_version = grader_version
        self._rows: list[GradedDeal] = []
        self._places: dict[int, str] = {}

    def add(self, place: str, record: Record) -> None:
        try:
            row = self._check(record)
        except ValueError as error:
            raise DealSetError(f"{place}: {error}") from None
        self._rows.append(row)
        self._places[row.number] = place

    def replay(self) -> None:
        for each in self._rows:
            try:
                if each.solution and not deal(each).play(each.solution).is_won():
                    raise ValueError("it ends before the game is won")
            except ValueError as error:
                place = self._places[each.number]
                raise DealSetError(f"{place}: the solution does not win: {error}") from None

    def result(self) -> tuple[list[GradedDeal], int]:
        return self._rows, self._grader_version or GRADER_VERSION

    def _check(self, record: Record) -> GradedDeal:
        number = check_deal_number(_whole(record, "deal", self._marks))
        if record["level"] not in tuple(Level):
            raise _bad(record, "level", "easy, medium or hard")
        level, score = Level(record["level"]), _score(record)
        grader = _check_versions(record, self._marks)
        if self._grader_version not in (None, grader):
            raise ValueError(f"the grader_version is {grader}, but {self._grader_version} above")
        self._grader_version = grader
        # A sheet that shows fewer decimals saves a rounded score.
        if grader == GRADER_VERSION and level not in (level_of(score - 0.5), level_of(score + 0.5)):
            raise ValueError(f"the level is {level}, but a score of {score} is {level_of(score)}")
        if number in self._places:
            raise ValueError(f"deal {number} is already in the set, at {self._places[number]}")
        if layout := record.get("layout"):
            cards = [str(card) for column in deal(number).columns for card in column]
            if re.findall(r"\w+", layout.upper()) != cards:
                raise ValueError(f"the layout is not that of deal {number}")
        each = GradedDeal(number, level, score, **self._extras(record))
        if self._rows and each.cells != self._rows[0].cells:
            raise ValueError(f"the cells are {each.cells}, but {self._rows[0].cells} above")
        return each

    def _extras(self, record: Record) -> dict[str, Any]:
        if _whole(record, "format_version", self._marks) == 1:
            return {}  # in that version, columns of these names are a user's own
        if not record.get("cells"):
            raise ValueError("the format_version is 2, but the number of cells is missing")
        extras: dict[str, Any] = {"cells": _whole(record, "cells", self._marks)}
        if record.get("par"):
            extras["par"] = _whole(record, "par", self._marks)
            extras["solution"] = " ".join(record.get("solution", "").split()) or None
        return extras


def _check_versions(record: Record, marks: set[str]) -> int:
    """Return the grader's version."""
    version, grader = (_whole(record, name, marks) for name in _VERSION_FIELDS)
    if version > FORMAT_VERSION:
        raise DealSetError(
            f"the format_version is {version}, and this release reads up to {FORMAT_VERSION}: "
            "upgrade freecell"
        )
    for name, value in zip(_VERSION_FIELDS, (version, grader), strict=True):
        if not 1 <= value <= 10**6:
            raise _bad(record, name, "a version")
    return grader


def _bad(record: Record, name: str, expected: str) -> DealSetError:
    if not record[name]:
        return DealSetError(f"the {name} is missing")
    return DealSetError(f"the {name} is {quote(record[name])}, not {expected}")


def _whole(record: Record, name: str, decimal_marks: set[str]) -> int:
    """A whole number as a sheet may show it: 11982, 11,982, 11.982, 11 982 or 11982.00."""
    text = record[name].removeprefix("'")
    if text.isascii() and text.isdigit() and len(text) <= 20:
        return int(text)
    # Only the scores' decimal mark tells whether 617.000 is 617 or 617000.
    if re.fullmatch("[0-9]{1,3}[.,]000", text):
        if len(decimal_marks) != 1:
            raise _bad(record, name, "clear: write it without separators")
        return int(text[:-4]) * (1 if text[-4] in decimal_marks else 1000)
    match = _WHOLE.fullmatch(text)
    if match is None or {match["group"]} == decimal_marks == {"."}:
        hint = ": the sheet may have rounded it" if _SCIENTIFIC.fullmatch(text) else ""
        raise _bad(record, name, f"a whole number written in full{hint}")
    return int(re.sub("[^0-9]", "", match["digits"]))


def _score(record: Record) -> float:
    text = record["score"].removeprefix("'")
    if _DECIMAL.fullmatch(text) or _SCIENTIFIC.fullmatch(text):
        score = float(text.replace(",", "."))
        if score <= 100:
            return score
    raise _bad(record, "score", "a number from 0 to 100")
