"""A pack as a table and as JSON (docs/packs.md has the formats)."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from freecell.board import Board
from freecell.deals import Deal
from freecell.dealsets.contents import FORMAT, FORMAT_VERSION, Contents
from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.tiers import LEVELS, tiers_text
from freecell.formats.fields import board_fields
from freecell.formats.text import layout_text
from freecell.frames.writing import Target, table_writer

_OPTIONAL = ("tiers", "date", "par", "layout", "solution")  # a CSV has those that hold something
_ROUNDED_BY_SHEETS = 10**11
_ROUNDED_BY_JAVASCRIPT = 2**53
# Text that a spreadsheet may take for a number, a date, a truth value or a formula.
_NOT_PLAIN_TEXT = re.compile(
    r"[!-@\[-`{-~£€¥]|(?:true|false)$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*[0-9]",
    re.IGNORECASE,
)


def columns_of(pack: Contents) -> dict[str, Any]:
    """A pack's table, as one chunk."""
    first = _first(pack)
    names = dict.fromkeys(name for each in pack.deals for name in each.notes)
    return {
        "deal": [each.number for each in pack.deals],
        "level": [str(each.level) for each in pack.deals],
        "score": [each.score for each in pack.deals],
        "rules": str(first.rules),
        "cells": first.cells,
        "scheme": [None if each.number is None else each.scheme for each in pack.deals],
        "tiers": None if pack.tiers == LEVELS else tiers_text(pack.tiers),
        "date": [each.date for each in pack.deals],
        "par": [each.par for each in pack.deals],
        "layout": [(board := _layout(each, pack)) and layout_text(board) for each in pack.deals],
        "solution": [each.solution for each in pack.deals],
        **{name: [_text(each.notes.get(name)) for each in pack.deals] for name in names},
        # These come last, so that a row which is cut off shows.
        "format_version": FORMAT_VERSION,
        "grader_version": pack.grader_version,
    }


def _first(pack: Contents) -> Deal:
    """A deal that has the pack's rules and scheme."""
    numbered = (each for each in pack.deals if each.number is not None)
    return next(numbered, pack.deals[0] if pack.deals else Deal(1))


def _layout(deal: GradedDeal, pack: Contents) -> Board | None:
    return deal.board if pack.layouts else deal.layout


def _text(note: object) -> str | None:
    return note if note is None or isinstance(note, str) else json.dumps(note, default=str)


def _for_a_sheet(columns: dict[str, Any]) -> dict[str, Any]:
    """The columns that a CSV needs, with an apostrophe before what a sheet would change."""
    for name in _OPTIONAL:
        if not isinstance(columns[name], str) and set(columns[name] or ()) <= {None}:
            del columns[name]
    columns["deal"] = [f"'{n}" if n and n >= _ROUNDED_BY_SHEETS else n for n in columns["deal"]]
    columns["level"] = [f"'{it}" if _NOT_PLAIN_TEXT.match(it) else it for it in columns["level"]]
    return columns


def json_text(pack: Contents) -> str:
    """One object, with a deal a line."""
    first = _first(pack)
    head = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "grader_version": pack.grader_version,
        "rules": str(first.rules),
        "cells": first.cells,
        "scheme": first.scheme,
        "tiers": [{"name": tier.name, "scores": tier.scores} for tier in pack.tiers],
        **pack.notes,
    }
    entries = ",".join(f"\n{json.dumps(_entry(each, pack), default=str)}" for each in pack.deals)
    return f'{json.dumps(head).removesuffix("}")}, "deals": [{entries}\n]}}\n'


def _entry(deal: GradedDeal, pack: Contents) -> dict[str, Any]:
    number, layout = deal.number, None
    if board := _layout(deal, pack):
        layout = board_fields(board)
        if not any(board.cells) and not any(board.foundations.values()):
            layout = layout["columns"]
    optional = {"date": deal.date, "par": deal.par, "layout": layout, "solution": deal.solution}
    return {
        "deal": str(number) if number and number >= _ROUNDED_BY_JAVASCRIPT else number,
        "level": deal.level,
        "score": deal.score,
        **{name: value for name, value in optional.items() if value is not None},
        **deal.notes,
    }


@contextmanager
def pack_writer(target: Target, *, as_json: bool = False) -> Iterator[Callable[[Contents], object]]:
    """Gives a function that writes a pack. A path that cannot be written is refused at once."""
    name = os.fspath(target).lower() if isinstance(target, str | os.PathLike) else ""
    if name.endswith((".json", ".json.xz")):
        as_json = True
    with table_writer(target, as_json=as_json) as writer:
        if as_json:
            yield lambda pack: writer.write_document(json_text(pack))
        elif name.endswith(".parquet"):
            yield lambda pack: writer.write(columns_of(pack))
        else:
            yield lambda pack: writer.write(_for_a_sheet(columns_of(pack)))
