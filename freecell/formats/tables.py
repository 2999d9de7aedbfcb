"""The one reader of tables: lists of deals, results, packs and plays, however they are saved."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import Deal
from freecell.errors import BoardError, FreeCellError
from freecell.formats.boards.parsing import parse_board
from freecell.formats.columns import (
    GAME_COLUMNS,
    column_names,
    deal_columns,
    row_game,
    settle_names,
)
from freecell.formats.containers import as_text
from freecell.formats.decoding import MAX_BOARD_TEXT, Line, Source, Text, open_text, plain
from freecell.formats.games import Options, check_options, mentions, titled_game
from freecell.formats.numbers import (
    decimal_mark,
    is_deal,
    read_deal_range,
    read_decimal,
    read_whole,
)
from freecell.rules import Rules

COMMENT = re.compile(r"(?:^|\s)(?:#(?! ?[0-9])(?!N/A|[A-Z/0]+[!?])|//)|^```|^\"?sep=.\"?$")

# A header comes within so many lines of text, and so many rows show what the columns hold.
_SAMPLE = 50
_JSON = re.compile(r'(?:\s*+(?:```|//).*+)*+\s*+(?=(?:\[\s*+)?\{\s*+")')
_JSON_BOARD = re.compile(r'"(?:tableau.piles|tableau|cascades|columns)"\s*:\s*\[\s*\[', re.I)
_JSON_KEY = re.compile(r'"([^"\\]{1,40})"\s*[:,\]]')
# The apostrophe that keeps a spreadsheet from running a field, or from rounding it.
_GUARD = re.compile(r"'[-=+@\d\s]")


class Row(NamedTuple):
    """One row of a table. `field(name)`, or `row[name]`, is its text in a column."""

    number: int
    values: list[str]
    table: "Table"

    @property
    def place(self) -> str:
        return f"{self.table.unit} {self.number}"

    def field(self, name: str) -> str:
        index = self.table.indexes.get(name)
        return "" if index is None else self.values[index]

    __getitem__ = field  # type: ignore[assignment]


class Table:
    """Named columns of text, whose rows are read once, as they are needed."""

    def __init__(
        self,
        header: Sequence[str],
        rows: Iterable[tuple[int, list[str]]],
        error: type[FreeCellError],
        *,
        unit: str = "line",
        titles: Sequence[Line] = (),
        head: Mapping[str, Any] | None = None,
    ) -> None:
        self.header, self.error, self.unit, self.head = list(header), error, unit, head or {}
        self.entries: list[dict[str, Any]] = []
        """The objects of a table in JSON, as they were parsed."""
        rest = iter(rows)
        sample = list(islice(rest, _SAMPLE))
        self._rows, self._titles = chain(sample, rest), titles
        self._games: dict[object, tuple[str, Rules]] = {}
        try:
            self.names = settle_names(header, [values for _, values in sample])
        except ValueError as fault:
            raise self.fault_in_header(str(fault)) from None
        self.indexes = {name: index for index, name in enumerate(self.names)}
        self._game_indexes = [self.indexes[name] for name in GAME_COLUMNS if name in self.indexes]
        marks = {decimal_mark(value) for _, values in sample for value in values}
        self._marks = {mark for mark in marks if mark} if unit == "line" else {"."}
        self.check_names(GAME_COLUMNS, may_lack=True)

    def fault_in_header(self, fault: str) -> FreeCellError:
        return self.error(
            f"line {len(self._titles) + 1}: {fault}" if self.unit == "line" else fault
        )

    def check_names(self, needs: Iterable[str], *, may_lack: bool = False) -> None:
        """Refuse the table unless each of these columns is there once."""
        for name in needs:
            if self.names.count(name) > 1:
                raise self.fault_in_header(f"two columns are named {name!r}")
            if not (may_lack or name in self.names or (name == "deal" and "layout" in self.names)):
                raise self.fault_in_header(f"the header has no column {name!r}")

    def __iter__(self) -> Iterator[Row]:
        return (Row(number, values, self) for number, values in self._rows)

    def columns(self, *names: str) -> list[list[str]]:
        """The rest of these columns. One that the table lacks is all empty."""
        rows = [values for _, values in self._rows]
        indexes = map(self.indexes.get, names)
        return [[""] * len(rows) if i is None else [row[i] for row in rows] for i in indexes]

    def whole(self, row: Row, name: str) -> int:
        number = read_whole(row.field(name), self._marks)
        if number is None:
            raise self._bad(row, name, "a whole number written in full")
        return number

    def decimal(self, row: Row, name: str) -> float:
        number = read_decimal(row.field(name))
        if number is None:
            raise self._bad(row, name, "a number")
        return number

    def _bad(self, row: Row, name: str, expected: str) -> FreeCellError:
        text = row.field(name)
        fault = f"{quote(text)}, not {expected}" if text else "missing"
        return self.error(f"{row.place}: the {name} is {fault}")

    def game(self, row: Row, options: Options) -> tuple[str, Rules]:
        """A row's scheme and rules: by the options, then its columns, then the table's titles."""
        key = options, *[row.values[index] for index in self._game_indexes]
        if key not in self._games:
            place = row.place
            try:
                own = row_game(row.field, options)
                said = Options()
                for name in (self.header[i] for i in deal_columns(column_names(self.header))):
                    said = said.updated(mentions(name)[0])
                for number, title in self._titles:
                    place = f"line {number}"
                    said = said.updated(titled_game(plain(title), options.over(own)))
                place = row.place
                self._games[key] = options.over(said.updated(own)).settled()
            except ValueError as fault:
                raise self.error(f"{place}: {fault}") from None
        return self._games[key]

    def deal(
        self,
        row: Row,
        cells: int | None = None,
        rules: Rules | str | None = None,
        scheme: str | None = None,
    ) -> Deal:
        """A row's deal, of the game that the table names unless the options say otherwise."""
        scheme, game = self.game(row, check_options(cells, rules, scheme))
        if not row.field("deal") and row.field("layout"):
            return Deal(None, scheme, game, self.layout(row, game))
        numbers, scheme = self.numbers(row, scheme)
        try:
            if numbers[1:]:
                raise ValueError(f"the deal is {quote(row.field('deal'))}, not one number")
            return Deal(numbers[0], scheme, game)
        except ValueError as fault:
            raise self.error(f"{row.place}: {fault}") from None

    def numbers(self, row: Row, scheme: str) -> tuple[range, str]:
        """The deal or the range in a row, and its scheme."""
        if not row.field("deal"):
            raise self._bad(row, "deal", "")
        try:
            return read_deal_range(row.field("deal"), scheme, self._marks)
        except ValueError as fault:
            raise self.error(f"{row.place}: {fault}") from None

    def layout(self, row: Row, rules: Rules) -> Board:
        """The board in a row's `layout`, as `layout_text` or `board_fields` gives it."""
        text = row.field("layout")
        if not text.startswith("{") and "/" in text:
            text = "\n".join(p.strip() if ":" in p else f": {p}" for p in text.split("/"))
        try:
            return parse_board(text, rules=rules)
        except BoardError as fault:
            raise self.error(f"{row.place}: in the layout, {fault}") from None


def read_table(
    source: Source | Any,
    *,
    needs: Sequence[str] = ("deal",),
    error: type[FreeCellError] = BoardError,
) -> Table:
    """The table in a file, a dict of columns or a data frame. It must have the columns `needs`."""
    if is_frame(source):
        table = _of_columns(source, error)
    else:
        with ExitStack() as stack:
            text = stack.enter_context(open_text(source, error))
            table = json_table(text) if _JSON.match(text.head) else _text_table(text, needs)
            table._rows = _closing(table._rows, stack.pop_all())
    table.check_names(needs)
    return table


def _closing(rows: Iterable[Any], stack: ExitStack) -> Any:
    def read() -> Iterator[Any]:
        with stack:
            yield None
            yield from rows

    # A generator that has begun closes its file even if it is dropped.
    next(begun := read())
    return begun


def is_frame(source: object) -> bool:
    return isinstance(source, Mapping) or hasattr(source, "columns")


def _of_columns(frame: Any, error: type[FreeCellError], **more: Any) -> Table:
    names = list(
        frame if isinstance(frame, Mapping) else getattr(frame, "column_names", frame.columns)
    )
    columns = []
    for name in names:
        column = frame[name]
        for method in ("to_pylist", "to_list", "tolist", "values"):
            if callable(getattr(column, method, None)):
                column = getattr(column, method)()
                break
        if isinstance(column, str) or not isinstance(column, Iterable):
            raise error(f"the column {quote(name)} is {quote(column)}, not a list of values")
        columns.append([as_text(value).strip() for value in column])
    if len(set(map(len, columns))) > 1:
        raise error("the columns are not all of one length")
    rows = enumerate(map(list, zip(*columns, strict=True)), 1)
    return Table(list(map(str, names)), rows, error, **{"unit": "row", **more})


# JSON


def is_json_table(head: str) -> bool:
    """Whether a text opens like JSON that lists deals, and not like a board or a saved game."""
    if not _JSON.match(head):
        return False
    names = column_names(_JSON_KEY.findall(head[:5000]))
    board = _JSON_BOARD.search(head)
    is_board = board is not None and '"layout"' not in head[: board.start()]
    return "freecell-deal-set" in head or (not is_board and bool(deal_columns(names)))


def json_table(text: Text) -> Table:
    """The table in a list of objects, one object a line, or an object that holds such a list."""
    whole, values = text.whole().rstrip().removesuffix("```"), []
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
    if len(values) == 1:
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
            return _of_columns(only, text.error, unit="entry")
    for number, entry in enumerate(values, 1):
        if not isinstance(entry, dict):
            raise text.error(f"entry {number} is {quote(entry)}, not an object")
    shared = {key: value for key, value in head.items() if not isinstance(value, list | dict)}
    keys = list(dict.fromkeys(chain(*values or [["deal"]], shared)))
    rows = ([as_text(each.get(key, shared.get(key))).strip() for key in keys] for each in values)
    table = Table(keys, enumerate(rows, 1), text.error, unit="entry", head=head)
    table.entries = values
    return table


# CSV


class Header(NamedTuple):
    """A line that names a table's columns."""

    number: int
    delimiter: str
    fields: list[str]
    names: list[str]

    def is_over(self, line: str) -> bool:
        """Whether a later line has a deal in this header's column for it."""
        row = dict(enumerate(split_row(line, self.delimiter)))
        has_layout = "layout" in self.names and row.get(self.names.index("layout"))
        return bool(has_layout) or any(is_deal(row.get(i, "")) for i in deal_columns(self.names))


def read_header(number: int, line: str) -> Header:
    """A line as a header, split at the separator that gives it the most fields."""
    splits = ((mark, split_row(line, mark)) for mark in ",;\t|")
    delimiter, fields = max(splits, key=lambda split: len(split[1]))
    return Header(number, delimiter, fields, column_names(fields[:1000]))


def first_lines(lines: Iterator[Line]) -> Iterator[Line]:
    """As many lines as may come before a table's header or a list's first number."""
    size = count = 0
    for line in lines:
        yield line
        size, count = size + len(line[1]) + 1, count + bool(line[1].strip(' \t,;"'))
        if count >= _SAMPLE or size > MAX_BOARD_TEXT:
            return


def _text_table(text: Text, needs: Sequence[str]) -> Table:
    lines = text.lines()
    head = list(first_lines(lines))
    if not any(line.strip() for _, line in head):
        raise text.error("the file is empty")

    def fit(header: Header) -> tuple[int, int]:
        names = header.names + ["deal"] * bool(deal_columns(header.names))
        return sum(name in names for name in needs), sum(map(bool, header.names))

    header = max((read_header(*line) for line in head), key=fit)
    if not fit(header)[0]:
        raise text.error(f"line 1: no header names the columns {', '.join(needs)}")
    return csv_table(header, head, lines, text.error)


def csv_table(
    header: Header, head: list[Line], rest: Iterable[Line], error: type[FreeCellError]
) -> Table:
    """The table under a header, which is among the first lines, `head`."""
    rows = _rows(header, chain(head[header.number :], rest), error)
    return Table(header.fields, rows, error, titles=head[: header.number - 1])


def split_row(line: str, delimiter: str) -> list[str]:
    """The fields of one line, without their quotes and outer blanks."""
    with suppress(csv.Error):
        for row in csv.reader([line], delimiter=delimiter, skipinitialspace=True):
            return [field.strip() for field in row]
    return []


def _rows(
    header: Header, lines: Iterable[Line], error: type[FreeCellError]
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line and fields, but for empty rows, rules, remarks and repeats of the header."""
    texts = (text + "\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    width, following = len(header.fields), header.number + 1
    try:
        for fields in reader:
            number, following = following, header.number + reader.line_num + 1
            row = [field.strip() for field in fields]
            if len(row) == width and row[0].isdigit() and "'" not in "".join(row):
                yield number, row
                continue
            line = header.delimiter.join(row)
            if not "".join(row).strip("-:= \x1a") or row[:width] == header.fields:
                continue
            if COMMENT.match(line) and not header.is_over(line):
                if mentions(line)[0] != Options():
                    raise error(f"line {number}: {quote(line)} names a game: move it to the top")
                continue
            if any(row[width:]):
                raise error(
                    f"line {number}: {len(row)} fields, but the header has {width}: "
                    "put quotes round a field that has a separator in it"
                )
            row = [field[1:].strip() if _GUARD.match(field) else field for field in row[:width]]
            yield number, row + [""] * (width - len(row))
    except csv.Error as fault:
        cause = str(fault).replace("unexpected end of data", "a quoted field is never closed")
        raise error(f"line {following}: this is not valid CSV: {cause}") from None


# TRANSITION
DELIMITERS = ",;\t|"


def rows(lines, delimiter, error):  # noqa
    lines = list(lines)
    reader = csv.reader(
        (t + "\n" for _, t in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    at = 0
    try:
        for row in reader:
            yield lines[at][0], [field.strip() for field in row]
            at = reader.line_num
    except csv.Error:
        raise error(
            f"line {lines[at][0]}: this is not valid CSV: a quoted field is never closed"
        ) from None
