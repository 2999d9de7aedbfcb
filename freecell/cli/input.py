"""A command's board arguments: a deal number as typed, a range, a file, or - for standard input."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import BinaryIO, TextIO

from freecell._support.checks import counted, quote
from freecell.board import Board
from freecell.cli.common import add_game, game
from freecell.cli.ending import one_line
from freecell.deals import Deal, is_deal_number, parse_deal, parse_deal_range
from freecell.errors import BoardError, BoardWarning
from freecell.formats.games import (
    LAYOUTS,
    DealRange,
    Options,
    Part,
    at_most,
    check_options,
    each_deal,
    size_of,
)
from freecell.rules import Rules


@dataclass
class Given:
    """What a command was given, with its options applied."""

    parts: Iterable[Part]
    """Possibly a stream, to be read once."""
    single: Deal | None
    """The only deal, if there is just one and it was not given as a range."""
    total: int | None
    """How many deals there are, if that is known without reading a whole file."""
    assumed: set[Rules]
    """The rules of the boards so far whose text held no sign of its game."""

    def __iter__(self) -> Iterator[Deal]:
        return each_deal(self.parts)

    def print_assumed(self, file: TextIO) -> None:
        if self.assumed:
            counts = sorted(rules.cells for rules in self.assumed)
            cells = " or ".join(counted(count, "cell") for count in counts)
            print(f"Assumed FreeCell with {cells}; --rules names another game.", file=file)


def add_boards(parser: argparse.ArgumentParser, *, nargs: str | None = None) -> None:
    """Add the positional `board`, and --rules, --cells, --scheme and --layout."""
    kinds = "a deal number, a range such as 1-32000" if nargs in ("+", "*") else "a deal number"
    parser.add_argument(
        "board", nargs=nargs, metavar="DEAL", help=f"{kinds}, a file, or - for standard input"
    )
    add_game(parser)
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        default="auto",
        help="whether each line of a board's text is a column or a row on screen",
    )


def read_given(args: argparse.Namespace, *, most: int | None = None) -> Given:
    """Every deal and board that the arguments of `add_boards` name."""
    texts = [args.board] if isinstance(args.board, str) else args.board
    return read_arguments(texts, **game(args), layout=args.layout, most=most)


def read_arguments(
    texts: Sequence[str],
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    layout: str = "auto",
    most: int | None = None,
) -> Given:
    """Every deal and board that some arguments name, in order. Files are read as a stream.

    More than `most` are refused, and a range that has too many is refused before its first.
    """
    options = check_options(cells, rules, scheme, layout)
    if re.match("[A-Za-z#]+ ", whole := " ".join(texts)) and is_deal_number(whole):
        texts = [whole]  # the shell has split "Game 617"
    if texts.count("-") > 1:
        raise ValueError("standard input (-) can be given only once")
    assumed: set[Rules] = set()
    ranges = [_numbers(text, options) for text in texts]
    known = list(filter(None, ranges))
    total = sum(map(size_of, known))
    if most is not None and total > most:
        more = " or more" * (len(known) < len(texts))
        raise ValueError(f"one run takes at most {most:,} deals, not {total:,}{more}")
    if len(known) == len(texts):
        is_single = len(texts) == 1 and is_deal_number(texts[0])
        return Given(known, next(each_deal(known)) if is_single else None, total, assumed)
    parts: Iterator[Part] = chain.from_iterable(
        [numbers] if numbers else _read(text, options, assumed)
        for text, numbers in zip(texts, ranges, strict=True)
    )
    parts = parts if most is None else at_most(parts, most, ValueError)
    first = list(islice(parts, 2))
    if len(first) > 1:
        return Given(chain(first, parts), None, None, assumed)
    total = sum(map(size_of, first))
    return Given(first, next(each_deal(first)) if total == 1 else None, total, assumed)


def read_one(args: argparse.Namespace, *, tell: bool = True) -> Deal:
    """The one deal or board that the arguments name. With `tell`, it prints an assumed game."""
    given = read_given(args)
    if given.single is None:
        raise ValueError(f"one deal or board is needed here, but {quote(args.board)} has several")
    if tell:
        is_taken = getattr(args, "json", False) or getattr(args, "output", None) == "-"
        given.print_assumed(sys.stderr if is_taken else sys.stdout)
    return given.single


def read_board(args: argparse.Namespace) -> Board:
    """The board of `read_one`."""
    return read_one(args).board


def standard_input() -> BinaryIO:
    """Standard input as bytes, so that the readers find its encoding."""
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    if sys.stdin.isatty():
        print("Paste the text, then press Ctrl-D on a new line.", file=sys.stderr)
    return sys.stdin.buffer


def _numbers(text: str, options: Options) -> DealRange | None:
    """The deals of an argument, or None if it names a file."""
    scheme, rules = options.settled()
    if (numbers := parse_deal_range(text, scheme)) is not None:
        return DealRange(numbers, scheme, rules)
    if is_deal_number(text):
        number, scheme = parse_deal(text, scheme)
        return DealRange(range(number, number + 1), scheme, rules)
    if text != "-" and not os.path.exists(text):  # noqa: PTH110  # Path("") would exist
        raise ValueError(
            f"{quote(text, 200)} is not a whole deal number, a range such as 1-32000, "
            "or a file that exists"
        )
    return None


def _read(text: str, options: Options, assumed: set[Rules]) -> Iterator[Part]:
    from freecell.formats.files import read_parts  # here, so that a deal number loads no reader

    source, name = (standard_input(), "standard input") if text == "-" else (text, one_line(text))

    def warn(warning: BoardWarning) -> None:
        print(f"freecell: warning: {name}: {warning}", file=sys.stderr)

    try:
        yield from read_parts(source, options, warn, assumed.add)
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None
