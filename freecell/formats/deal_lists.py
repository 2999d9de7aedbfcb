"""Lists and tables of deal numbers. A row is read or refused, and never dropped in silence."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from freecell._support.checks import quote
from freecell.deals.typed import is_deal_number, parse_deal, parse_deal_range
from freecell.errors import BoardError, BoardWarning
from freecell.formats import tables
from freecell.formats.other_games import GameCheck
from freecell.formats.reading import Options, Warn

Head = list[tuple[int, str]]
# Consecutive deals, and their scheme.
Deals = tuple[range, str]

_NUMBER = "(?:number|no|nr|num|id)"
# Names for the column of deals. One of the first kind wins over any of the second.
_DEAL_COLUMNS = (
    re.compile(rf"(?:(?:ms|microsoft|freecell)_)?deal(?:_?{_NUMBER})?"),
    re.compile(rf"(?:(?:ms|microsoft|freecell)_)?game(?:_?{_NUMBER})?|number"),
)
_PADDING = ' \t,;"[]'
_COMMENT = re.compile(r"(?:^|\s)(?:#(?! ?[0-9])|//)|^```|^\"?sep=.\"?$")
_SHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]", re.IGNORECASE)
_RANGE = re.compile(r"[0-9][0-9,_]*+ ?(?:-|\.\.) ?[0-9][0-9,_]*+")
_DATE = re.compile(r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}|[0-9]{1,2}(?::[0-9]{2}){1,2}")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_FLOAT = re.compile(r"[0-9]{1,20}[.,](?:00?|0{4,30})|[0-9]\.([0-9]{1,30})e\+?([0-9]{1,2})", re.I)


class Header(NamedTuple):
    """The line that names a table's columns."""

    number: int
    delimiter: str
    fields: list[str]
    candidates: list[int]
    """The columns whose names could mean the deal."""

    def deal_columns(self, text: str) -> list[int]:
        """The candidates under which a later line has a deal number."""
        row = tables.split_row(text, self.delimiter)
        return [i for i in self.candidates if i < len(row) and is_deal_number(_whole(row[i]))]


def read_header(number: int, text: str) -> Header | None:
    """A line as a table's header, if it names a column of deals among others."""
    for delimiter in tables.DELIMITERS:
        if delimiter in text:
            fields = tables.split_row(text, delimiter)
            # "#" alone heads a column that counts the rows.
            names = tables.column_names("" if field == "#" else field for field in fields)
            for wanted in _DEAL_COLUMNS:
                found = [index for index, name in enumerate(names) if wanted.fullmatch(name)]
                if found and any(fields[1:]):
                    return Header(number, delimiter, fields, found)
    return None


def is_listing(text: str) -> bool:
    """Whether a line is nothing but deal numbers and ranges."""
    return is_deal_number(_whole(text.strip(_PADDING))) or (
        re.fullmatch(r'[\s\[\]",;0-9.#-]++', text) is not None
        and re.search("[0-9]", text) is not None
        and not _DATE.search(text)
    )


def listed_deals(
    head: Head, rest: Iterable[tuple[int, str]], options: Options, scheme: str, warn: Warn
) -> Iterator[Deals]:
    """The deals of a list or a table. Its first lines, `head`, show which it is."""
    header = _find_header(head)
    if header:
        entries = _table_entries(
            header, head, rest, GameCheck(header.fields, options, scheme, warn)
        )
    else:
        entries = _list_entries(head, rest, warn)
    found = False
    for number, entry in entries:
        try:
            deals = _deals(_whole(entry), scheme)
        except ValueError as error:
            raise BoardError(f"line {number}: {error}") from None
        found = True
        yield deals
    if not found:
        raise BoardError("no cards or deal numbers found")


def _deals(entry: str, scheme: str) -> Deals:
    if not entry.isdigit() and (deals := parse_deal_range(entry, scheme)) is not None:
        return deals, scheme
    number, scheme = parse_deal(entry, scheme)
    return range(number, number + 1), scheme


def _whole(entry: str) -> str:
    """A number as pandas or NumPy writes it, "617.0" or "6.170e+02", as its digits.

    "617.000" may mean thousands, and "1.2e+09" may be rounded, so both are left to be refused.
    """
    match = _FLOAT.fullmatch(entry)
    if match is None or (match[1] and len(match[1]) < int(match[2])):
        return entry
    value = Decimal(entry.replace(",", "."))
    return str(int(value)) if value == int(value) else entry


# Tables


def _find_header(head: Head) -> Header | None:
    """The last header above the first row of deals, with its one column of deals."""
    header = None
    for number, text in head:
        if header and (columns := header.deal_columns(text)):
            if columns[1:]:
                names = " and ".join(quote(header.fields[column]) for column in columns[:2])
                raise BoardError(
                    f"line {header.number}: both {names} could hold the deals: "
                    "name only one of them 'deal'"
                )
            return header._replace(candidates=columns)
        if not header and is_listing(text):
            return None
        header = read_header(number, text) or header
    return header


def _table_entries(
    header: Header, head: Head, rest: Iterable[tuple[int, str]], check_game: GameCheck
) -> Iterator[tuple[int, str]]:
    lines = chain((line for line in head if line[0] > header.number), rest)
    column, width = header.candidates[0], len(header.fields)
    for number, row in tables.rows(lines, header.delimiter, BoardError):
        entry = row[column] if column < len(row) else ""
        is_rule = re.fullmatch("[-:= ]*", "".join(row)) is not None
        is_remark = row and _COMMENT.match(row[0]) and not _SHEET_ERROR.match(row[0])
        # Files that were joined repeat their header.
        if is_rule or row == header.fields or (is_remark and not is_listing(entry)):
            continue
        if any(row[width:]):
            raise BoardError(
                f"line {number}: {len(row)} fields, but the header has {width}: "
                "put quotes round a field that has a separator in it"
            )
        if not entry:
            raise BoardError(f"line {number}: the column {quote(header.fields[column])} is empty")
        check_game(number, row)
        yield number, entry


# Lists


def _list_entries(
    head: Head, rest: Iterable[tuple[int, str]], warn: Warn
) -> Iterator[tuple[int, str]]:
    first = list(_contents(head))
    start = next((index for index, (_, text) in enumerate(first) if is_listing(text)), len(first))
    titles, listings = first[:start], [text for _, text in first[start:]]
    for number, text in titles:
        _check_title(number, text, warn)
    if listings:
        _check_not_a_table(first[start][0], titles[-1][1] if titles else "", listings)
    thousands = _commas_mark_thousands(titles[-1][1] if titles else "", listings)
    if thousands is None and len(listings) == 1 and re.fullmatch("[0-9]{3},[0-9]{3}", listings[0]):
        thousands = True
        note = f"{quote(listings[0])} was read as one deal: for two, put a space after the comma"
        warn(BoardWarning(f"line {first[start][0]}: {note}"))
    for number, text in chain(first[start:], _contents(rest)):
        yield from ((number, entry) for entry in _entries(number, text, thousands))


def _contents(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, without their comments."""
    for number, text in lines:
        comment = _COMMENT.search(text)
        if comment and not _SHEET_ERROR.search(text):
            text = text[: comment.start()]
        if text.strip(' \t,;"') and text.strip() not in ("]", "[]"):
            yield number, text.strip()


def _check_title(number: int, text: str, warn: Warn) -> None:
    """A line above the numbers is a title only if it is not one of them with a slip or a note."""
    words = re.split(r"[\s,;|]+", _DATE.sub(" ", text).strip(_PADDING))
    opens_with_deal = any(is_deal_number(" ".join(words[:n]).rstrip(":")) for n in (1, 2))
    is_slip = re.search("[0-9]", "".join(words)) and not re.search(r"[^\W\d]{2}", text)
    # "100 hard deals" counts the deals, where "617 hard" names one.
    is_count = re.match(r"[0-9,]++ (?:[a-z-]++ ){0,4}(?:deals|games)\b", text, re.IGNORECASE)
    if (opens_with_deal and not is_count) or is_slip or _SHEET_ERROR.search(text):
        raise BoardError(
            f"line {number}: {quote(text)} is not a deal number: put '# ' before a title or a note"
        )
    if any(map(is_deal_number, words)):
        warn(BoardWarning(f"line {number}, {quote(text)}, has a number but was read as a title"))


def _fields(text: str) -> list[str]:
    """A line's fields, whatever separates them."""
    delimiter = next((mark for mark in ";\t," if mark in text), " ")
    return [field for field in tables.split_row(text, delimiter) if field]


def _check_not_a_table(number: int, title: str, listings: list[str]) -> None:
    """Refuse rows of which only one column holds deals, since nothing says which."""
    rows = list(map(_fields, listings))
    width = len(rows[0])
    if width < 2 or len(rows) < 2 or any(len(row) != width for row in rows):
        return
    firsts = [row[0] for row in rows]
    counts = any(firsts == [str(start + i) for i in range(len(rows))] for start in (0, 1))
    if counts or width in (len(_fields(title)), len(title.split(","))):
        raise BoardError(
            f"line {number} starts a table with no column named 'deal': "
            "save it as CSV with such a header, or list only the deal numbers"
        )


def _commas_mark_thousands(title: str, listings: list[str]) -> bool | None:
    """Whether "617,194" is one deal or two, going by the other lines; None if they do not say."""
    if any("[" in text for text in [title, *listings]):
        return False
    if any(kind.fullmatch(tables.column_names([title])[0]) for kind in _DEAL_COLUMNS):
        return True
    texts = [text.strip(_PADDING) for text in listings]
    grouped = [text for text in texts if _THOUSANDS.fullmatch(text)]
    if any(",0" in text or re.fullmatch("[0-9]{1,2},[0-9]{3}", text) for text in grouped):
        return True
    if any(re.fullmatch("[0-9]+(?:,[0-9]+)+", text) for text in set(texts) - set(grouped)):
        return False
    # A spreadsheet would have filled out a short row with commas.
    return True if any("," not in text and is_deal_number(text) for text in listings) else None


def _entries(number: int, line: str, thousands: bool | None) -> list[str]:
    """The numbers and ranges on a line."""
    text = line.strip(_PADDING)
    if text.isdigit():
        return [text]
    if re.fullmatch(r"[0-9]{1,3}(?:[ \t]++[0-9]{3})+", text):
        raise BoardError(
            f"line {number}: {quote(text)} could be one deal number or several: write one a line"
        )
    if _THOUSANDS.fullmatch(text) and '"' not in line and ";" not in line and ",0" not in text:
        if thousands is None:
            raise BoardError(
                f"line {number}: {quote(text)} could be deal {text.replace(',', '')} or the deals "
                f"{' and '.join(text.split(','))}: leave out the commas, or put a space after each"
            )
        return [text] if thousands else text.split(",")
    if is_deal_number(text) or _RANGE.fullmatch(text) or not is_listing(line):
        return [text]
    if '"' in text:
        return _fields(line.strip("[]"))
    entries = re.split(r"[,;]?\s++|;", text)
    return list(filter(None, entries if entries[1:] else text.split(",")))
