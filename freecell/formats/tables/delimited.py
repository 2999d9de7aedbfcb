"""Tables as CSV, with any separator, and with titles above the header."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from freecell._support.checks import quote
from freecell.errors import FreeCellError
from freecell.formats.columns import MAX_FIELDS, column_names, deal_columns
from freecell.formats.decoding import MAX_BOARD_TEXT, Line
from freecell.formats.games import Options, mentions
from freecell.formats.numbers import is_deal
from freecell.formats.tables.table import Table

COMMENT = re.compile(r"(?:^|\s)(?:#(?! ?[0-9])(?!N/A|[A-Z/0]+[!?])|//)|^```|^\"?sep=.\"?$")

# A header comes within so many lines of text.
_MOST_TITLES = 50
# The apostrophe that keeps a spreadsheet from running a field, or from rounding it.
_GUARD = re.compile(r"'[-=+@\d\s]")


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
    return Header(number, delimiter, fields, column_names(fields[:MAX_FIELDS]))


def first_lines(lines: Iterator[Line]) -> Iterator[Line]:
    """As many lines as may come before a table's header or a list's first number."""
    size = count = 0
    for line in lines:
        yield line
        size, count = size + len(line[1]) + 1, count + bool(line[1].strip(' \t,;"'))
        if count >= _MOST_TITLES or size > MAX_BOARD_TEXT:
            return


def find_header(head: list[Line], needs: Sequence[str]) -> Header | None:
    """The first of the lines that name the most of these columns; None if none names any."""

    def fit(header: Header) -> tuple[int, int]:
        names = header.names + ["deal"] * bool(deal_columns(header.names))
        return sum(name in names for name in needs), sum(map(bool, header.names))

    header = max((read_header(*line) for line in head), key=fit, default=None)
    return header if header and fit(header)[0] else None


def csv_table(header: Header, lines: Iterator[Line], error: type[FreeCellError]) -> Table:
    """The table under a header, which is among the lines."""
    *titles, _ = islice(lines, header.number)
    return Table(header.fields, _rows(header, lines, error), error, titles=titles)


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
