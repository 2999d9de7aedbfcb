"""Files of many boards or deal numbers, read as a stream."""

import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from freecell._support.checks import one_of, quote
from freecell.board import Board
from freecell.deals import SCHEMES, deal, is_deal_number, number_or_board
from freecell.deals.numbers import is_shuffled_by_pysol, scheme_code
from freecell.errors import BoardError, BoardWarning
from freecell.formats.blocks import MAX_BOARD_TEXT
from freecell.formats.boards import board_blocks, build_board
from freecell.formats.deal_lists import Head, is_listing, listed_deals, read_header
from freecell.formats.decoding import NumberedLines, Source, file_lines
from freecell.formats.lines.classify import classify
from freecell.formats.lines.tokens import Kind, TextLine
from freecell.formats.reading import Options, Warn, check_options
from freecell.formats.strict.documents import Document, opens_document
from freecell.rules import Rules

# A file with no card in this many lines of text is taken for a list of deal numbers.
_LOOKAHEAD = 50


def read_boards(
    path: Source,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    layout: str = "auto",
    scheme: str = "microsoft",
) -> Iterator[Board]:
    """Every board in a file, read as it is needed. `path` may also be an open file.

    The boards may be in any form that `Board.parse` reads, or the file may list deal numbers.
    A fault raises BoardError when the reader gets to it.
    """
    notes: list[BoardWarning] = []
    items = read_items(
        path, cells=cells, rules=rules, layout=layout, scheme=scheme, warn=notes.append
    )
    dealt = partial(deal, cells=cells, rules=rules, scheme=scheme_of_numbers(scheme))

    def boards() -> Iterator[Board]:
        for item in items:
            while notes:
                warnings.warn(notes.pop(0), stacklevel=2)
            yield item if isinstance(item, Board) else dealt(item)

    return boards()


def read_items(
    source: Source,
    *,
    cells: int | None,
    rules: Rules | str | None = None,
    layout: str,
    scheme: str,
    warn: Warn,
) -> Iterator[int | Board]:
    """Like `read_boards`, but a deal that the engine can deal in this scheme stays a number."""
    parts = read_parts(source, check_options(cells, rules, layout), scheme, warn)
    return chain.from_iterable([part] if isinstance(part, Board) else part for part in parts)


def scheme_of_numbers(scheme: str) -> str:
    """The scheme of the items that stay numbers. Among PySolFC's deals they are Microsoft's."""
    return "microsoft" if scheme == "pysol" else scheme


class DealtBoards:
    """A range of deals that only Python can deal, as boards that are made when they are needed."""

    def __init__(self, numbers: range, scheme: str, options: Options, among: str) -> None:
        self.numbers = numbers
        self._deal = partial(
            number_or_board, scheme=scheme, cells=options.cells, rules=options.rules, among=among
        )

    def __iter__(self) -> Iterator[int | Board]:
        return map(self._deal, self.numbers)


Part = Board | range | DealtBoards


def deals_part(numbers: range, scheme: str, options: Options, among: str) -> range | DealtBoards:
    """Deals of one scheme, as they count among those of the scheme `among`."""
    if is_shuffled_by_pysol(numbers[-1], scheme) or scheme_code(scheme) != scheme_code(among):
        return DealtBoards(numbers, scheme, options, among)
    return numbers


def read_parts(source: Source, options: Options, scheme: str, warn: Warn) -> Iterator[Part]:
    """The boards of a file, or its deals with each range left whole."""
    one_of(scheme, "scheme", SCHEMES)
    return _parts(file_lines(source, MAX_BOARD_TEXT, BoardError), options, scheme, warn)


def _parts(lines: NumberedLines, options: Options, scheme: str, warn: Warn) -> Iterator[Part]:
    head, is_list = _look_ahead(lines)
    if is_list:
        for numbers, its_scheme in listed_deals(head, lines, options, scheme, warn):
            yield deals_part(numbers, its_scheme, options, scheme)
        return
    titles: Iterable[TextLine] = ()
    for block in board_blocks(chain(head, lines), options):
        board = build_board(block, options, warn)
        titles = () if isinstance(block, Document) else _check_titles(block)
        yield board
    # After the last board, a number can be its caption only if it says more than the digits.
    _refuse_numbers(line for line in titles if line.text.strip().isdigit())


def _look_ahead(lines: NumberedLines) -> tuple[Head, bool]:
    """The first lines of a file, and whether they start a list or a table of deal numbers."""
    head = []
    size = texts = 0
    header, numbers = None, False
    for number, text in lines:
        head.append((number, text))
        if header and header.deal_columns(text):
            return head, True
        if found := read_header(number, text):
            header = found
        elif opens_document(text) and text.strip() != "[":
            return head, False
        elif is_listing(text):
            numbers = True
        elif any(line.cards for line in classify(number, text)):
            return head, False
        size += len(text) + 1
        texts += bool(text.strip())
        if texts >= _LOOKAHEAD or size > MAX_BOARD_TEXT:
            break
    return head, numbers or header is not None


def _check_titles(block: list[TextLine]) -> list[TextLine]:
    """One deal number may be a board's title. Return those that follow the board."""
    first = next((line.number for line in block if line.cards), 0)
    numbers = [line for line in block if line.kind is Kind.TITLE and is_deal_number(line.text)]
    before = [line for line in numbers if line.number < first]
    _refuse_numbers(before[:-1])
    return numbers[len(before) :]


def _refuse_numbers(lines: Iterable[TextLine]) -> None:
    for line in lines:
        raise BoardError(
            f"line {line.number}: {quote(line.text.strip())} is a deal number among boards; "
            "a file holds either boards or deal numbers"
        )
