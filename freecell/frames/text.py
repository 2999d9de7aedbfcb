"""A chunk's rows as CSV and as JSON."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from freecell.frames.columns import Chunk, Coded, columns_of
from freecell.frames.joining import join_rows

# A spreadsheet takes a field that starts with one of these for a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")

_json_value = json.JSONEncoder(default=str).encode  # a date is its ISO text


def csv_header(names: Iterable[str]) -> str:
    """The line of the columns' names."""
    return ",".join(map(_csv_field, names)) + "\n"


def csv_rows(chunk: Chunk) -> str:
    """A line for each row. Null is an empty field."""
    return _rows(chunk, ["", *[","] * (len(chunk) - 1), "\n"], _csv_field)


def json_rows(chunk: Chunk, before: str) -> str:
    """An object for each row, each with this text before it."""
    first, *rest = (f"{_json_value(name)}: " for name in chunk)
    return _rows(chunk, [f"{before}{{{first}", *(f", {key}" for key in rest), "}"], _json_value)


def _rows(chunk: Chunk, between: list[str], word: Callable[[Any], str]) -> str:
    columns = [
        (column.codes, [word(label).encode(errors="backslashreplace") for label in column.labels])
        if isinstance(column, Coded)
        else (column, None)
        for column in columns_of(chunk).values()
    ]
    return join_rows(columns, [text.encode() for text in between], word(None).encode())


def _csv_field(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, so that it stays text.

    The csv module quotes in the same way, but takes ten times as long over a win's moves.
    """
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    if '"' in text or "," in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
