"""Tables that come as objects: JSON, dicts of columns and data frames."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from freecell._support.checks import quote
from freecell.errors import FreeCellError
from freecell.formats.columns import MAX_FIELDS, column_names, deal_columns
from freecell.formats.containers import as_text
from freecell.formats.decoding import Text
from freecell.formats.tables.table import Table

_JSON = re.compile(r'(?:\s*+(?:```|//).*+)*+\s*+(?=(?:\[\s*+)?\{\s*+")')
_JSON_BOARD = re.compile(r'"(?:tableau.piles|tableau|cascades|columns)"\s*:\s*\[\s*\[', re.I)
_JSON_KEY = re.compile(r'"([^"\\]{1,40})"\s*[:,\]]')


def is_frame(source: object) -> bool:
    return isinstance(source, Mapping) or hasattr(source, "columns")


def frame_table(frame: Any, error: type[FreeCellError]) -> Table:
    """The table in a dict of columns, or in a frame of pandas, polars or Arrow."""
    names = frame if isinstance(frame, Mapping) else getattr(frame, "column_names", frame.columns)
    columns = []
    for name in names:
        column = frame[name]
        methods = (getattr(column, each, None) for each in ("to_pylist", "to_list", "values"))
        column = next((method() for method in methods if callable(method)), column)
        if isinstance(column, str) or not isinstance(column, Iterable):
            raise error(f"the column {quote(name)} is {quote(column)}, not a list of values")
        columns.append([as_text(value).strip() for value in column])
    if len(set(map(len, columns))) > 1:
        raise error("the columns are not all of one length")
    rows = enumerate(map(list, zip(*columns, strict=True)), 1)
    return Table(list(map(str, names)), rows, error, unit="row")


def is_json(head: str) -> bool:
    """Whether a text opens with a JSON object or a list of them."""
    return _JSON.match(head) is not None


def is_json_table(head: str) -> bool:
    """Whether a text opens like JSON that lists deals, and not like a board or a saved game."""
    if not is_json(head):
        return False
    names = column_names(_JSON_KEY.findall(head[:5000]))
    board = _JSON_BOARD.search(head)
    is_board = board is not None and '"layout"' not in head[: board.start()]
    return "freecell-deal-set" in head or (not is_board and bool(deal_columns(names)))


def json_table(text: Text) -> Table:
    """The table in a list of objects, one object a line, or an object that holds such a list."""
    whole, values = text.whole().rstrip().removesuffix("```"), list[Any]()
    end = opening.end() if (opening := _JSON.match(whole)) else 0
    try:
        while start := re.compile(r"\S").search(whole, end):
            value, end = json.JSONDecoder().raw_decode(whole, start.start())
            values += value if isinstance(value, list) else [value]
    except json.JSONDecodeError as fault:
        raise text.error(f"line {fault.lineno}: this is not valid JSON: {fault.msg}") from None
    except (RecursionError, ValueError):
        raise text.error("the JSON is nested too deeply or has an overlong number") from None
    head: dict[str, Any] = {}
    if len(values) == 1 and isinstance(values[0], dict):
        (only,) = values
        lists = [key for key, value in only.items() if isinstance(value, list)]
        records = [key for key in lists if any(isinstance(item, dict) for item in only[key][:1])]
        key = next((key for key in lists if key.lower() == "deals"), None)
        if key or len(records) == 1:
            head = dict(only)
            values = head.pop(key or records[0])
            if not any(isinstance(value, dict) for value in values):
                values = [{"deal": value} for value in values]
        elif all(isinstance(value, list | dict) for value in only.values()):
            return frame_table(only, text.error)
    for number, entry in enumerate(values, 1):
        if not isinstance(entry, dict):
            raise text.error(f"entry {number} is {quote(entry)}, not an object")
    shared = {key: value for key, value in head.items() if not isinstance(value, list | dict)}
    keys = list(dict.fromkeys(chain(*values or [["deal"]], shared)))
    if len(keys) > MAX_FIELDS:
        raise text.error(f"the objects have more than {MAX_FIELDS:,} different fields")
    rows = ([as_text(each.get(key, shared.get(key))).strip() for key in keys] for each in values)
    table = Table(keys, enumerate(rows, 1), text.error, unit="entry")
    table.head, table.entries = head, values
    return table
