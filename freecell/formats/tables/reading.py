"""Choosing the reader for a table's source."""

import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain
from typing import Any

from freecell.errors import BoardError, FreeCellError
from freecell.formats.decoding import Source, Text, open_text
from freecell.formats.tables.delimited import csv_table, find_header, first_lines
from freecell.formats.tables.objects import frame_table, is_frame, is_json, json_table
from freecell.formats.tables.table import Table


def read_table(
    source: Source | Any,
    *,
    needs: Sequence[str] = ("deal",),
    error: type[FreeCellError] = BoardError,
) -> Table:
    """The table in a file, a dict of columns or a data frame. It must have the columns `needs`."""
    if is_frame(source):
        table = frame_table(source, error)
    else:
        with ExitStack() as stack:
            table = _text_table(stack.enter_context(open_text(source, error)), needs)
            # The rows are read later, so the file stays open as long as the table lives.
            weakref.finalize(table, stack.pop_all().close)
    table.check_names(needs)
    return table


def _text_table(text: Text, needs: Sequence[str]) -> Table:
    if is_json(text.head):
        return json_table(text)
    lines = text.lines()
    head = list(first_lines(lines))
    if not any(line.strip() for _, line in head):
        raise text.error("the file is empty")
    if (header := find_header(head, needs)) is None:
        raise text.error(f"line 1: no header names the columns {', '.join(needs)}")
    return csv_table(header, chain(head, lines), text.error)
