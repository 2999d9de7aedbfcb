"""A chunk's rows as CSV and as JSON."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from freecell.frames.columns import Chunk, Coded, Column, columns_of
from freecell.frames.joining import join_rows
from freecell.frames.moves import Notation

# A spreadsheet takes a field that starts with one of these for a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # these would act on a terminal

_json_value = json.JSONEncoder(default=str).encode  # a date is its ISO text


def csv_header(names: Iterable[str], *, printed: bool) -> str:
    """The line of the columns' names."""
    return ",".join(map(_printed_field if printed else _csv_field, names)) + "\n"


def csv_rows(chunk: Chunk, *, printed: bool) -> str:
    """A line for each row. Null is an empty field. Text that is `printed` may reach a terminal."""
    between = ["", *[","] * (len(chunk) - 1), "\n"]
    return _rows(chunk, between, _printed_field if printed else _csv_field)


def json_rows(chunk: Chunk, before: str) -> str:
    """An object for each row, each with this text before it."""
    first, *rest = (f"{_json_value(name)}: " for name in chunk)
    return _rows(chunk, [f"{before}{{{first}", *(f", {key}" for key in rest), "}"], _json_value)


def _rows(chunk: Chunk, between: list[str], word: Callable[[Any], str]) -> str:
    columns = [_worded(column, word) for column in columns_of(chunk).values()]
    return join_rows(columns, between, word(None))


def _worded(column: Column, word: Callable[[Any], str]) -> tuple[Any, Any, bool]:
    """A column as `join_rows` takes it."""
    if not isinstance(column, Coded):
        return column, None, False
    if isinstance(column.labels, Notation):
        return column.codes, column.labels, word is _json_value
    return column.codes, list(map(word, column.labels)), False


def _csv_field(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, so that it stays text."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    if not text.isascii():
        text = text.encode(errors="backslashreplace").decode()  # an argument may hold any bytes
    if '"' in text or "," in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _printed_field(value: object) -> str:
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], _csv_field(value))
