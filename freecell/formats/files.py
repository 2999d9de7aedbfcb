"""Files of many boards or deal numbers, read as a stream."""

import csv
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from freecell._support.checks import one_of, quote
from freecell.board import Board
from freecell.deals import (
    SCHEMES,
    as_board,
    is_deal_number,
    number_or_board,
    parse_deal,
    parse_deal_range,
)
from freecell.errors import BoardError
from freecell.formats.blocks import MAX_BOARD_TEXT, split_boards
from freecell.formats.boards import Warn, build_board, check_options
from freecell.formats.decoding import NumberedLines, stream_lines
from freecell.formats.solvitaire import Document, opens_document
from freecell.formats.tokens import Kind, TextLine, classify

Source = str | os.PathLike[str] | IO[bytes] | IO[str]

_CHUNK = 2**16

# A file with no card in this many lines of text is taken for a list of deal numbers.
_LOOKAHEAD = 50

_NUMBER_COLUMNS = ("deal", "number", "deal number", "game", "game number")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?! ?[0-9])|//)|^```|^sep=.$")
_RANGE = re.compile(r"[0-9][0-9,_]*+ ?(?:-|\.\.) ?[0-9][0-9,_]*+")
_DATE = re.compile(r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}")


def read_boards(
    path: Source, *, cells: int | None = None, layout: str = "auto", scheme: str = "microsoft"
) -> Iterator[Board]:
    """Every board in a file, read as it is needed. `path` may also be an open file.

    The boards may be in any form that `Board.parse` reads, or the file may list deal numbers.
    A fault raises BoardError when the reader gets to it.
    """
    cells = check_options(cells, layout)
    one_of(scheme, "scheme", SCHEMES)
    if not isinstance(path, str | os.PathLike) and not hasattr(path, "read"):
        raise TypeError(f"expected a path or an open file, not {quote(path)}")
    warn = partial(warnings.warn, stacklevel=4)
    items = read_items(path, cells=cells, layout=layout, scheme=scheme, warn=warn)
    return (as_board(item, cells) for item in items)


def read_items(
    source: Source, *, cells: int | None, layout: str, scheme: str, warn: Warn
) -> Iterator[int | Board]:
    """Like `read_boards`, but a Microsoft deal stays a number."""
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        lines = stream_lines(_chunks(source), MAX_BOARD_TEXT, BoardError)
        head, is_list = _look_ahead(lines)
        if is_list:
            for number, its_scheme in _listed_deals(chain(head, lines), scheme):
                yield number_or_board(number, its_scheme, cells)
            return
        block: list[TextLine] | Document = []
        for block in split_boards(chain(head, lines)):
            board = build_board(block, cells, layout, warn)
            if not isinstance(block, Document):
                _check_titles(block, last=False)
            yield board
        if not isinstance(block, Document):
            _check_titles(block, last=True)


def _chunks(file: IO[bytes] | IO[str]) -> Iterator[bytes]:
    # read1 gives what a pipe has so far, where read would wait for a whole chunk.
    read = getattr(file, "read1", file.read)
    while chunk := read(_CHUNK):
        yield chunk.encode("utf-8", "replace") if isinstance(chunk, str) else chunk


def _look_ahead(lines: NumberedLines) -> tuple[list[tuple[int, str]], bool]:
    """The first lines of a file, and whether they start a list of deal numbers."""
    head = []
    size = texts = 0
    numbers = False
    for number, text in lines:
        head.append((number, text))
        if _number_column(text):
            return head, True
        if opens_document(text) or any(line.cards for line in classify(number, text)):
            return head, False
        numbers = numbers or _is_listing(text)
        size += len(text) + 1
        texts += bool(text.strip())
        if texts >= _LOOKAHEAD or size > MAX_BOARD_TEXT:
            break
    return head, numbers


def _check_titles(block: list[TextLine], *, last: bool) -> None:
    """One deal number may be a board's title; any other is a deal that would be passed over."""
    first = next((line.number for line in block if line.cards), 0)
    numbers = [line for line in block if line.kind is Kind.TITLE and is_deal_number(line.text)]
    before = [line for line in numbers if line.number < first]
    # After the last board, a number can be its caption only if it says more than the digits.
    after = [line for line in numbers[len(before) :] if last and line.text.strip().isdigit()]
    for line in before[:-1] + after:
        raise BoardError(
            f"line {line.number}: {quote(line.text.strip())} is a deal number among boards; "
            "a file holds either boards or deal numbers"
        )


def _is_listing(text: str) -> bool:
    return is_deal_number(text.strip(' \t,;"')) or (
        re.fullmatch(r'[\s\[\]",;0-9.#-]++', text) is not None
        and re.search("[0-9]", text) is not None
        and not _DATE.search(text)
    )


def _number_column(text: str) -> tuple[str, int] | None:
    """The delimiter of a table's header, and the index of its column of deal numbers."""
    for delimiter in ",;\t":
        names = [name.strip(' "').lower().replace("_", " ") for name in text.split(delimiter)]
        if len(names) > 1 and not any(name[:1].isdigit() for name in names):
            for wanted in _NUMBER_COLUMNS:
                if wanted in names and sum(map(bool, names)) > 1:
                    return delimiter, names.index(wanted)
    return None


def _listed_deals(lines: Iterable[tuple[int, str]], scheme: str) -> Iterator[tuple[int, str]]:
    column = None
    started = found = False
    for number, text in lines:
        comment = _COMMENT.search(text)
        text = text[: comment.start()] if comment and not (column and comment.start()) else text
        if not text.strip(' \t,;"[]'):
            continue
        if not found and not column and (column := _number_column(text)):
            started = True
            continue
        started = started or _is_listing(text)
        if not started:
            if re.search("[0-9]", text) and not re.search(r"[^\W\d]{2}", text):
                raise BoardError(f"line {number}: {quote(text.strip())} is not a deal number")
            continue
        try:
            for entry in _table_entry(text, *column) if column else _entries(text):
                deals = parse_deal_range(entry, scheme)
                if deals is None:
                    yield parse_deal(entry, scheme)
                else:
                    yield from ((deal, scheme) for deal in deals)
                found = True
        except (ValueError, csv.Error) as error:
            raise BoardError(f"line {number}: {error}") from None
    if not found:
        raise BoardError("no cards or deal numbers found")


def _table_entry(text: str, delimiter: str, index: int) -> list[str]:
    if text.count('"') % 2:
        raise ValueError("a quoted field runs on to the next line: put each row on one line")
    fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [fields[index] if index < len(fields) else ""]


def _entries(text: str) -> list[str]:
    """The numbers and ranges on a line."""
    text = text.strip(' \t,;"[]')
    if re.fullmatch(r"[0-9]{1,3}(?: [0-9]{3})+", text):
        raise ValueError(f"{quote(text)} could be one deal number or several: write one a line")
    if is_deal_number(text) or _RANGE.fullmatch(text):
        return [text]
    entries = re.split(r"[,;]?\s++|;", text)
    if len(entries) == 1:
        entries = text.split(",")
    return [entry.strip('"') for entry in entries] if _is_listing(text) else [text]
