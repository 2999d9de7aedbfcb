"""`freecell check`: check a certificate that a position cannot be won."""

import argparse
import sys

from freecell.certificates import check_proof
from freecell.cli.common import Subparsers, limits, size
from freecell.cli.ending import one_line
from freecell.cli.input import standard_input
from freecell.errors import ProofError, UndecidedError

_INVALID, _NOT_CHECKED = 1, 3


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "check",
        help="check a certificate",
        description="Check a certificate from 'freecell prove', and print the position that it "
        "proves lost. The exit code is 0 if it is valid, 1 if it is not, and 3 if there was too "
        "little memory to tell.",
    )
    parser.add_argument("file", metavar="FILE", help="the certificate, or - for standard input")
    parser.add_argument(
        "--max-memory", type=size, metavar="SIZE", help="the most to use (default: 1G)"
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    try:
        board = check_proof(standard_input() if args.file == "-" else args.file, **limits(args))
    except (ProofError, UndecidedError) as error:
        print(one_line(f"freecell check: {error}"), file=sys.stderr)
        return _INVALID if isinstance(error, ProofError) else _NOT_CHECKED
    print("Valid certificate: this position cannot be won.")
    print(board.to_text(), end="")
    return 0
