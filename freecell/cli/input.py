"""A command's board arguments: a deal number as typed, a range, a file, or - for standard input."""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import SCHEMES, as_board, deal, is_deal_number, parse_deal, parse_deal_range
from freecell.errors import BoardError, BoardWarning
from freecell.formats.files import DealtBoards, Part, deals_part, read_parts, scheme_of_numbers
from freecell.formats.reading import LAYOUTS, Options, check_options
from freecell.rules import Rules


class Inputs(NamedTuple):
    """What a command was given. A deal stays a number if the engine can deal it.

    Such a number is in the scheme `scheme_of_numbers(args.scheme)`, and lacks its cells and rules.
    """

    items: Iterable[int | Board]
    """A range where one range was given; otherwise possibly a stream, to be read once."""
    single: int | Board | None
    """The only item, if there is just one and it did not come from a range."""
    total: int | None
    """How many items there are, if that is known without reading a whole file."""


def add_boards(parser: argparse.ArgumentParser, *, nargs: str | None = None) -> None:
    """Add the positional `board`, and --rules, --cells, --scheme and --layout."""
    kinds = "a deal number, a range such as 1-32000" if nargs in ("+", "*") else "a deal number"
    parser.add_argument(
        "board", nargs=nargs, metavar="DEAL", help=f"{kinds}, a file, or - for standard input"
    )
    add_rules(parser)
    parser.add_argument(
        "--scheme", choices=SCHEMES, default="microsoft", help="whose deal numbers these are"
    )
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        default="auto",
        help="whether each line of a board's text is a column or a row on screen",
    )


def add_rules(parser: argparse.ArgumentParser) -> None:
    """Add --rules and --cells, which are None unless given; `game` reads them back."""
    parser.add_argument(
        "--rules",
        type=_rules,
        metavar="NAME",
        help="a game such as bakers_game, seahaven or 6x4, perhaps with settings as in "
        "'columns=6 build=suit' (default: freecell, or what a board's text says)",
    )
    parser.add_argument(
        "--cells",
        type=int,
        metavar="N",
        help="0 to 7, or to 10 with --rules (default: the game's, or what a board's text says)",
    )


def _rules(text: str) -> Rules:
    try:
        return Rules.named(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def game(args: argparse.Namespace) -> dict[str, Any]:
    """--cells and --rules as keyword arguments for the library."""
    return {"cells": args.cells, "rules": args.rules}


def read_inputs(args: argparse.Namespace, *, most: int | None = None) -> Inputs:
    """Every deal and board that the arguments name, in order. Files are read as a stream.

    More than `most` are refused, and a range that has too many is refused before its first.
    """
    options = check_options(args.cells, args.rules, args.layout)
    texts = [args.board] if isinstance(args.board, str) else _joined(args.board)
    if texts.count("-") > 1:
        raise ValueError("standard input (-) can be given only once")
    sources = [_source(text, options, args.scheme) for text in texts]
    sizes = [_size(source[0]) for source in sources if isinstance(source, list)]
    _check_total(sum(sizes), most, is_exact=len(sizes) == len(sources))
    total = sum(sizes) if len(sizes) == len(sources) else None
    if len(texts) == 1 and isinstance(sources[0], list) and not is_deal_number(texts[0]):
        (part,) = sources[0]
        if isinstance(part, range):
            return Inputs(part, None, total)
    items = _items(chain.from_iterable(sources), most)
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
    """Like `read_one`, but always a board, with its cells and rules."""
    return board_for(read_one(args), args)


def board_for(item: int | Board, args: argparse.Namespace) -> Board:
    """The board of one of a command's items."""
    if isinstance(item, Board):
        return as_board(item, **game(args))
    return deal(item, scheme=scheme_of_numbers(args.scheme), **game(args))


def read_numbers(text: str) -> Iterator[range]:
    """The Microsoft deals that one argument names: a number, a range, or a list or a table."""
    for part in _source(text, check_options(None, None, "auto"), "microsoft"):
        if not isinstance(part, range):
            raise ValueError(f"{text} holds a board, but Microsoft deal numbers are needed here")
        yield part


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


def _source(text: str, options: Options, scheme: str) -> Iterable[Part]:
    """What one argument names: a list of one part if it is a number or a range."""
    if text == "-":
        return _read(standard_input(), "standard input", options, scheme)
    if (numbers := parse_deal_range(text, scheme)) is not None:
        return [deals_part(numbers, scheme, options, scheme)]
    if is_deal_number(text):
        number, its_scheme = parse_deal(text, scheme)
        return [deals_part(range(number, number + 1), its_scheme, options, scheme)]
    if not text or not Path(text).exists():
        raise ValueError(
            f"{quote(text, 200)} is not a whole deal number, a range such as 1-32000, "
            "or a file that exists"
        )
    return _read(Path(text), text, options, scheme)


def _read(source: Path | BinaryIO, name: str, options: Options, scheme: str) -> Iterator[Part]:
    def warn(warning: BoardWarning) -> None:
        print(f"freecell: warning: {name}: {warning}", file=sys.stderr)

    try:
        yield from read_parts(source, options, scheme, warn)
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None


def _items(parts: Iterable[Part], most: int | None) -> Iterator[int | Board]:
    total = 0
    for part in parts:
        total += _size(part)
        _check_total(total, most, is_exact=False)
        yield from [part] if isinstance(part, Board) else part


def _size(part: Part) -> int:
    if isinstance(part, Board):
        return 1
    # len() fails on a range that is too long for a machine word.
    numbers = part.numbers if isinstance(part, DealtBoards) else part
    return numbers.stop - numbers.start


def _check_total(total: int, most: int | None, *, is_exact: bool) -> None:
    if most is not None and total > most:
        more = "" if is_exact else " or more"
        raise ValueError(f"one run takes at most {most:,} deals, not {total:,}{more}")
