"""`freecell prove`: write a certificate that a position cannot be won."""

import argparse
import sys

from freecell.certificates import prove
from freecell.cli.common import Subparsers, add_limits, limits
from freecell.cli.ending import one_line
from freecell.cli.input import add_boards, read_board
from freecell.cli.output import open_output


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "prove",
        help="write a certificate that a deal cannot be won",
        description="Write evidence that a deal or a board cannot be won, which 'freecell check' "
        "can check without the solver. One that can be won, or is undecided, gets no file.",
    )
    add_boards(parser)
    parser.add_argument(
        "--output", metavar="FILE", required=True, help="the certificate; - is standard output"
    )
    add_limits(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    board = read_board(args)
    with open_output(args.output, [args.board]) as file:
        if file.isatty():
            raise ValueError("a certificate is not text: give --output a file or a pipe")
        prove(board, file.buffer, **limits(args))
    if file is not sys.stdout:
        print(f"The position cannot be won. Wrote its certificate to {one_line(args.output)}.")
    return 0
