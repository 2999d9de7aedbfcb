"""`freecell deal`: show a deal or a board, as text or as a picture."""

import argparse
import sys
from collections.abc import Iterable

from freecell.board import Board
from freecell.cli.common import Subparsers
from freecell.cli.input import add_boards, read_given, read_one
from freecell.cli.output import open_output
from freecell.deals import Deal
from freecell.formats.text import draw, pysol_text, wants_colour


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "deal",
        help="show a deal or a board",
        description="Show deals or boards: the table on a terminal, and elsewhere a column a line, "
        "which fc-solve reads too.",
    )
    add_boards(parser, nargs="+")
    parser.add_argument(
        "--format",
        choices=("columns", "rows", "pysol"),
        help="a column a line, the table as on screen, or what PySolFC imports "
        "(default: rows on a terminal)",
    )
    parser.add_argument("--svg", metavar="FILE", help="also write a picture; - prints only that")
    parser.add_argument("--move", metavar="MOVE", help="draw an arrow for a move such as 3a")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.svg is None:
        if args.move is not None:
            raise ValueError("--move draws an arrow in the picture, so it needs --svg")
        deals: Iterable[Deal] = read_given(args)
    else:
        deals = [only := read_one(args, tell=False)]
        picture = only.board.to_svg(move=args.move)
        if args.svg == "-":
            sys.stdout.write(picture)
            return 0
        with open_output(args.svg, args.board) as file:
            file.write(picture)
    rows = args.format == "rows" if args.format else sys.stdout.isatty()
    colour = wants_colour(sys.stdout)
    write = pysol_text if args.format == "pysol" else Board.to_text
    for index, deal in enumerate(deals):
        text = draw(deal.board, colour=colour) + "\n" if rows else write(deal.board)
        sys.stdout.write("\n" + text if index else text)
    return 0
