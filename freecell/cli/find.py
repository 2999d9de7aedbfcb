"""`freecell find`: the number of a fresh layout."""

import argparse

from freecell.cli.common import Subparsers
from freecell.cli.input import add_boards, read_given
from freecell.deals.finding import find_deal

_NOT_FOUND = 1


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "find",
        help="find the deal number of a fresh layout",
        description="Print the lowest Microsoft number that deals each board, or 'none'. "
        "Exit 1 if any board has none.",
    )
    add_boards(parser, nargs="+")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    code = 0
    for deal in read_given(args):
        number = find_deal(deal.board)
        print(number or "none")
        code = code if number else _NOT_FOUND
    return code
