"""A command's board arguments: a deal number as typed, a range, a file, or - for standard input."""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from freecell._support.checks import quote
from freecell.board import Board, check_cells
from freecell.deals import (
    SCHEMES,
    as_board,
    is_deal_number,
    number_or_board,
    parse_deal,
    parse_deal_range,
)
from freecell.errors import BoardError, BoardWarning
from freecell.formats.files import read_items
from freecell.formats.layout import LAYOUTS


class Inputs(NamedTuple):
    """What a command was given. A Microsoft deal stays a number, with its cells left to set."""

    items: Iterable[int | Board]
    """A range where one range was given; otherwise possibly a stream, to be read once."""
    single: int | Board | None
    """The only item, if there is just one and it did not come from a range."""
    total: int | None
    """How many items there are, if that is known without reading a whole file."""


def add_boards(parser: argparse.ArgumentParser, *, nargs: str | None = None) -> None:
    """Add the positional `board`, and --cells, --scheme and --layout."""
    kinds = "a deal number, a range such as 1-32000" if nargs in ("+", "*") else "a deal number"
    parser.add_argument(
        "board", nargs=nargs, metavar="DEAL", help=f"{kinds}, a file, or - for standard input"
    )
    parser.add_argument(
        "--cells", type=int, metavar="N", help="0 to 7 (default: 4, or what a board's text says)"
    )
    parser.add_argument(
        "--scheme", choices=SCHEMES, default="microsoft", help="whose deal numbers these are"
    )
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        default="auto",
        help="whether each line of a board's text is a column or a row on screen",
    )


def read_inputs(args: argparse.Namespace) -> Inputs:
    """Every deal and board that the arguments name, in order. Files are read as a stream."""
    if args.cells is not None:
        check_cells(args.cells)
    texts = [args.board] if isinstance(args.board, str) else _joined(args.board)
    if texts.count("-") > 1:
        raise ValueError("standard input (-) can be given only once")
    parts = [_part(text, args) for text in texts]
    if len(parts) == 1 and isinstance(parts[0], range):
        return Inputs(parts[0], None, len(parts[0]))
    sizes = [len(part) for part in parts if isinstance(part, range | list)]
    total = sum(sizes) if len(sizes) == len(parts) else None
    items = chain.from_iterable(parts)
    first = list(islice(items, 2))
    if len(first) < 2:
        return Inputs(first, first[0] if first else None, len(first))
    return Inputs(chain(first, items), None, total)


def read_one(args: argparse.Namespace) -> int | Board:
    """The one deal number or board that the arguments name."""
    single = read_inputs(args).single
    if single is None:
        raise ValueError(f"one deal or board is needed here, but {quote(args.board)} has several")
    return single


def read_board(args: argparse.Namespace) -> Board:
    """Like `read_one`, but always a board, with its cells."""
    return as_board(read_one(args), args.cells)


def parse_range(text: str) -> range:
    """The Microsoft deals of "1-32000", or of one number."""
    numbers = parse_deal_range(text)
    if numbers is None:
        number = parse_deal(text)[0]
        return range(number, number + 1)
    return numbers


def standard_input() -> BinaryIO:
    """Standard input as bytes, so that the readers find its encoding."""
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    if sys.stdin.isatty():
        print("Paste the text, then press Ctrl-D on a new line.", file=sys.stderr)
    return sys.stdin.buffer


def _joined(texts: list[str]) -> list[str]:
    """Put together what the shell split: `Game 617` is one deal."""
    whole = " ".join(texts)
    return [whole] if re.match("[A-Za-z#]+ ", whole) and is_deal_number(whole) else texts


def _part(text: str, args: argparse.Namespace) -> Iterable[int | Board]:
    if text == "-":
        return _read(standard_input(), "standard input", args)
    if (numbers := parse_deal_range(text, args.scheme)) is not None:
        if args.scheme == "microsoft":
            return numbers
        return (number_or_board(number, args.scheme, args.cells) for number in numbers)
    if is_deal_number(text):
        return [number_or_board(*parse_deal(text, args.scheme), args.cells)]
    if not text or not Path(text).exists():
        raise ValueError(
            f"{quote(text, 200)} is not a whole deal number, a range such as 1-32000, "
            "or a file that exists"
        )
    return _read(Path(text), text, args)


def _read(source: Path | BinaryIO, name: str, args: argparse.Namespace) -> Iterator[int | Board]:
    def warn(warning: BoardWarning) -> None:
        print(f"freecell: warning: {name}: {warning}", file=sys.stderr)

    try:
        yield from read_items(
            source, cells=args.cells, layout=args.layout, scheme=args.scheme, warn=warn
        )
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None
