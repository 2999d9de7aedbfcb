"""`freecell deal`: show a deal or a board, as text or as a picture."""

import argparse
import sys

from freecell.cli.common import Subparsers
from freecell.cli.input import add_boards, board_for, read_board, read_inputs
from freecell.cli.output import open_output
from freecell.formats.text import draw, wants_colour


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
        choices=("columns", "rows"),
        help="a column a line, or the table as on screen (default: rows on a terminal)",
    )
    parser.add_argument("--svg", metavar="FILE", help="also write a picture; - prints only that")
    parser.add_argument("--move", metavar="MOVE", help="draw an arrow for a move such as 3a")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.svg is None:
        if args.move is not None:
            raise ValueError("--move draws an arrow in the picture, so it needs --svg")
        items = read_inputs(args).items
    else:
        board = read_board(args)
        picture = board.to_svg(move=args.move)
        if args.svg == "-":
            sys.stdout.write(picture)
            return 0
        with open_output(args.svg, args.board) as file:
            file.write(picture)
        items = [board]
    rows = args.format == "rows" if args.format else sys.stdout.isatty()
    colour = wants_colour(sys.stdout)
    for index, item in enumerate(items):
        board = board_for(item, args)
        text = draw(board, colour=colour) + "\n" if rows else board.to_text()
        sys.stdout.write("\n" + text if index else text)
    return 0
