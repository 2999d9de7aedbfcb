"""Files of boards or deals in any form, read as a stream."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import Deal, is_deal_number
from freecell.errors import BoardError, BoardWarning
from freecell.formats.boards.blocks import split_boards
from freecell.formats.boards.classify import classify
from freecell.formats.boards.documents import opens_document
from freecell.formats.boards.parsing import build_board
from freecell.formats.boards.reading import Warn
from freecell.formats.boards.tokens import HEADERS, Kind
from freecell.formats.columns import deal_columns
from freecell.formats.deal_lists import is_listing, listed_deals, without_comment
from freecell.formats.decoding import Line, Source, check_source, open_text, plain, plain_lines
from freecell.formats.exact import exact_boards
from freecell.formats.games import Options, Part, at_most, check_options, each_deal, mentions
from freecell.formats.tables.delimited import Header, csv_table, first_lines, read_header
from freecell.formats.tables.objects import frame_table, is_frame, is_json_table, json_table
from freecell.rules import Rules

# Is told the rules of each board whose text holds no sign of its game.
Assume = Callable[[Rules], object]

_MOST_DEALS = 10**7
_NO_BOARD = (Kind.BLANK, Kind.TITLE)


def read_deals(
    path: Source | Any,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
) -> list[Deal]:
    """The deals of a list, a table of results or a pack, each with its number, scheme and rules.

    `path` may be text, CSV, JSON, xlsx or Parquet, and may also be an open file, a data frame or a
    dict of columns. Each deal is of the game that the file names, unless `cells`, `rules` or
    `scheme` says otherwise. A board in the file gives a deal with no number. A fault, or a text
    that could mean two things, raises BoardError, and so do more than ten million deals.
    """
    options = check_options(cells, rules, scheme)
    notes: list[BoardWarning] = []
    if is_frame(path):
        parts = frame_table(path, BoardError).parts(options)
    else:
        parts = read_parts(path, options, notes.append)
    deals = list(each_deal(at_most(parts, _MOST_DEALS, BoardError)))
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return deals


def read_boards(
    path: Source,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    layout: str = "auto",
    scheme: str | None = None,
) -> Iterator[Board]:
    """Every board in a file, read as it is needed. `path` may also be an open file.

    The boards may be in any form that `Board.parse` reads, with `layout` as there, or the file may
    list deals, as for `read_deals`. `cells`, `rules` and `scheme` overrule what the file says.
    A fault raises BoardError when the reader gets to it.
    """
    check_source(path)
    notes: list[BoardWarning] = []
    parts = read_parts(path, check_options(cells, rules, scheme, layout), notes.append)

    def boards() -> Iterator[Board]:
        for deal in each_deal(parts):
            while notes:
                warnings.warn(notes.pop(0), stacklevel=2)
            yield deal.board

    return boards()


def pasted_deal(
    text: str,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    layout: str = "auto",
    warn: Warn,
) -> tuple[Deal, bool]:
    """The one board or deal number in a text, and whether its game is only assumed."""
    assumed: list[Rules] = []
    options = check_options(cells, rules, scheme, layout)
    deals = list(islice(each_deal(read_parts(io.StringIO(text), options, warn, assumed.append)), 2))
    if len(deals) != 1:
        raise BoardError(f"the text has {'several boards' if deals else 'no board'}; give one")
    return deals[0], bool(assumed)


def read_parts(
    source: Source, options: Options, warn: Warn, assume: Assume = lambda rules: None
) -> Iterator[Part]:
    """The boards of a file, or its deals with each range left whole."""
    with open_text(source, BoardError) as text:
        if is_json_table(text.head):
            parts = json_table(text).parts(options)
        else:
            parts = _parts(text.lines(), options, warn, assume)
        if (first := next(parts, None)) is None:
            raise BoardError("no cards or deal numbers found")
        yield from chain([first], parts)


def _parts(lines: Iterator[Line], options: Options, warn: Warn, assume: Assume) -> Iterator[Part]:
    """Look ahead for a table's header, a list's number or a board's card, and read on as that."""
    head: list[Line] = []
    header, is_list = None, False
    for number, line in first_lines(lines):
        head.append((number, line))
        if header and header.is_over(line):
            break
        text, found = plain(line), read_header(number, line)
        if opens_document(text) and text.strip() != "[":
            return _boards(chain(head, lines), options, warn, assume)
        if is_listing(without_comment(line)[0]):
            is_list = True
        elif not is_list and any(found.fields[1:]) and _is_header(found, text):
            header = found
        elif not header and _has_cards(number, text):
            return _boards(chain(head, lines), options, warn, assume)
    if header:
        return csv_table(header, chain(head, lines), BoardError).parts(options)
    if is_list:
        return listed_deals(head, lines, options)
    return _boards(chain(head, lines), options, warn, assume)


def _is_header(header: Header, text: str) -> bool:
    """Whether a line names a column of deals. "Game,Seahaven" names the game instead."""
    said, is_clear = mentions(text)
    is_title = is_clear and said != Options() and header.names[0] == "game"
    return bool(deal_columns(header.names) or "layout" in header.names) and not is_title


def _has_cards(number: int, text: str) -> bool:
    with suppress(BoardError):
        return any(line.cards for line in classify(number, text))
    return False


def _boards(lines: Iterator[Line], options: Options, warn: Warn, assume: Assume) -> Iterator[Deal]:
    for board, is_assumed in _built(lines, options, warn):
        if is_assumed:
            assume(board.rules)
        yield Deal(None, rules=board.rules, layout=board)


def _built(lines: Iterator[Line], options: Options, warn: Warn) -> Iterator[tuple[Board, bool]]:
    """Each board, and whether its game is only assumed."""
    lines = plain_lines((yield from exact_boards(lines, options)))
    heading, numbers = None, []
    for count, block in enumerate(split_boards(lines, options.settled()[1].columns)):
        if not block.document and all(line.kind in _NO_BOARD for line in block.lines):
            for line in (line for line in block.lines if re.search("[0-9]", line.text)):
                raise BoardError(
                    f"no cards found, and line {line.number}, {quote(line.text.strip())}, is no "
                    "deal number: list one number a line, with any title above them"
                )
        board, is_assumed = build_board(block, options, warn)
        # One deal number may be a board's title. After the last board, it must say more than that.
        first = next((line.number for line in block.lines if line.cards), 0)
        numbers = [x for x in block.lines if x.kind is Kind.TITLE and is_deal_number(x.text)]
        _refuse_numbers([(x.number, x.text) for x in numbers if x.number < first][:-1])
        numbers = [line for line in numbers if line.number > first > 0]
        top = next((line for line in block.lines if line.kind in HEADERS or line.cards), None)
        if not count and top and top.kind in (Kind.RULES, Kind.CELL_COUNT):
            heading = top, board.rules
        if heading and is_assumed and board.rules != heading[1]:
            raise BoardError(
                f"line {heading[0].number}, {quote(heading[0].text.strip())}, could be for one "
                "board or for all: repeat it for each, or give the rules"
            )
        yield board, is_assumed
    _refuse_numbers((line.number, line.text) for line in numbers if line.text.strip().isdigit())


def _refuse_numbers(lines: Iterable[Line]) -> None:
    for number, text in lines:
        raise BoardError(
            f"line {number}: {quote(text.strip())} is a deal number among boards; "
            "a file holds either boards or deal numbers"
        )
