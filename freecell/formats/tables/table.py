"""A table's rows as text, and the numbers, games and deals in them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import Any

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import Deal
from freecell.errors import BoardError, FreeCellError
from freecell.formats.boards.parsing import parse_board
from freecell.formats.columns import GAME_COLUMNS, row_game, settle_names
from freecell.formats.decoding import Line, plain_lines
from freecell.formats.games import DealRange, Options, Part, check_options, mentions, titled_game
from freecell.formats.numbers import (
    NUMBERS_AT_ONCE,
    decimal_mark,
    plain_numbers,
    read_deal_range,
    read_decimal,
    read_whole,
)
from freecell.rules import Rules

# So many rows show what the columns hold.
_SAMPLE = 50


@dataclass(slots=True)
class Row:
    number: int
    values: list[str]
    table: "Table"

    @property
    def place(self) -> str:
        return f"{self.table.unit} {self.number}"

    def field(self, name: str) -> str:
        """The text in a column, which is empty if the table has no such column."""
        index = self.table.indexes.get(name)
        return "" if index is None else self.values[index]

    __getitem__ = field


class Table:
    """Named columns of text, whose rows are read once, as they are needed. Faults raise `error`."""

    def __init__(
        self,
        header: Sequence[str],
        rows: Iterable[tuple[int, list[str]]],
        error: type[FreeCellError],
        *,
        unit: str = "line",
        titles: Sequence[Line] = (),
    ) -> None:
        self.header, self.error, self.unit = list(header), error, unit
        # Of a table in JSON: the fields beside its list of objects, and those, as they were parsed.
        self.head: dict[str, Any] = {}
        self.entries: list[dict[str, Any]] = []
        rest = iter(rows)
        sample = list(islice(rest, _SAMPLE))
        self._rows, self._titles = chain(sample, rest), list(plain_lines(titles))
        self._top = f"line {len(titles) + 1}: " if unit == "line" else ""
        try:
            self.names = settle_names(header, [values for _, values in sample])
        except ValueError as fault:
            raise error(f"{self._top}{fault}") from None
        self.indexes = {name: index for index, name in enumerate(self.names)}
        self.check_names(name for name in GAME_COLUMNS if name in self.names)
        self._game_indexes = [self.indexes[name] for name in GAME_COLUMNS if name in self.names]
        self._games: dict[object, tuple[str, Rules]] = {}
        marks = {decimal_mark(value) for _, values in sample for value in values}
        self._marks = set(filter(None, marks)) if unit == "line" else {"."}

    def check_names(self, needs: Iterable[str]) -> None:
        """Refuse the table unless each of these columns is there once."""
        for name in needs:
            if self.names.count(name) > 1:
                raise self.error(f"{self._top}two columns are named {name!r}")
            if name not in self.names and (name != "deal" or "layout" not in self.names):
                raise self.error(f"{self._top}the header has no column {name!r}")

    def __iter__(self) -> Iterator[Row]:
        return (Row(number, values, self) for number, values in self._rows)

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

    @contextmanager
    def _blaming(self, row: Row) -> Iterator[None]:
        try:
            yield
        except FreeCellError as fault:
            raise self.error(str(fault)) from None
        except ValueError as fault:
            raise self.error(f"{row.place}: {fault}") from None

    def game(self, row: Row, options: Options) -> tuple[str, Rules]:
        """A row's scheme and rules: by the options, then its columns, then the table's titles."""
        key = options, *[row.values[index] for index in self._game_indexes]
        if key not in self._games:
            with self._blaming(row):
                own = row_game(row.field, options)
                said = titled_game(self._titles, options.over(own))
                if "deal" in self.names:
                    said = said.updated(mentions(self.header[self.indexes["deal"]])[0])
                self._games[key] = options.over(said.updated(own)).settled()
        return self._games[key]

    def deal(
        self,
        row: Row,
        cells: int | None = None,
        rules: Rules | str | None = None,
        scheme: str | None = None,
    ) -> Deal:
        """A row's deal, of the game that the table names unless the options say otherwise."""
        part = self._part(row, *self.game(row, check_options(cells, rules, scheme)))
        if isinstance(part, Deal):
            return part
        if part.numbers[1:]:
            raise self._bad(row, "deal", "one number")
        return Deal(part.numbers[0], part.scheme, part.rules)

    def parts(self, options: Options) -> Iterator[Part]:
        """The deals of all the rows, of which one may hold a range."""
        self.check_names(["deal"])
        for (scheme, rules), rows in groupby(self, lambda row: self.game(row, options)):
            while some := list(islice(rows, NUMBERS_AT_ONCE)):
                numbers = plain_numbers([row.field("deal") for row in some], scheme)
                if len(numbers) < len(some):
                    yield from (self._part(row, scheme, rules) for row in some)
                else:
                    with self._blaming(some[0]):
                        yield DealRange(numbers, scheme, rules)

    def _part(self, row: Row, scheme: str, rules: Rules) -> Part:
        if text := row.field("deal"):
            with self._blaming(row):
                return DealRange(*read_deal_range(text, scheme, self._marks), rules)
        if row.field("layout"):
            return Deal(None, scheme, rules, self.layout(row, rules))
        raise self._bad(row, "deal", "a number")

    def layout(self, row: Row, rules: Rules) -> Board:
        """The board in a row's `layout`, as `layout_text` or `board_fields` gives it."""
        text = row.field("layout")
        if not text.startswith("{") and "/" in text:
            text = "\n".join(p.strip() if ":" in p else f": {p}" for p in text.split("/"))
        try:
            return parse_board(text, rules=rules)
        except BoardError as fault:
            raise self.error(f"{row.place}: in the layout, {fault}") from None
