"""`freecell verify`: check a written solution."""

import argparse
import json
import sys
from pathlib import Path

from freecell._support.checks import counted
from freecell.cli._common import Subparsers
from freecell.cli._input import add_boards, read_one, standard_input
from freecell.errors import IllegalMoveError, NotationError
from freecell.formats.notation import MAX_SOLUTION_TEXT
from freecell.formats.text import draw, wants_colour
from freecell.formats.verification import DIALECTS, verify

_NO_WIN = 1


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "verify",
        help="check a solution",
        description="Replay a solution. Exit 0 if it wins, and 1 if it stops short or has an "
        "illegal move.",
    )
    add_boards(parser)
    parser.add_argument("solution", metavar="SOLUTION", help="a file, or - for standard input")
    parser.add_argument(
        "--dialect",
        choices=DIALECTS,
        metavar="NAME",
        help=f"one of {', '.join(DIALECTS)} (default: find it)",
    )
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.board == args.solution == "-":
        raise ValueError("the board and the solution cannot both be standard input (-)")
    board = read_one(args)
    try:
        result = verify(board, _read(args.solution), cells=args.cells, dialect=args.dialect)
    except NotationError as error:
        name = "standard input" if args.solution == "-" else args.solution
        raise NotationError(f"{name}: {error}") from None
    except IllegalMoveError as error:
        outcome = {"won": False, "move": error.number, "error": str(error)}
        print(json.dumps(outcome) if args.json else f"Illegal {error}")
        return _NO_WIN
    home = sum(result.board.foundations.values())
    moves = counted(len(result.moves), "move")
    if args.json:
        played = " ".join(map(str, result.moves))
        print(
            json.dumps(
                {"won": result.won, "dialect": result.dialect, "home": home, "moves": played}
            )
        )
    elif result.won:
        print(f"Won in {moves} (dialect: {result.dialect}).")
    else:
        print(
            f"Legal but unfinished: {counted(home, 'card')} home after {moves} "
            f"(dialect: {result.dialect}).\n"
        )
        print(draw(result.board, colour=wants_colour(sys.stdout)))
    return 0 if result.won else _NO_WIN


def _read(name: str) -> bytes:
    """A solution's bytes: one more than the limit at most, which is enough to refuse it."""
    if name == "-":
        return standard_input().read(MAX_SOLUTION_TEXT + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_SOLUTION_TEXT + 1)
