"""`freecell verify`: check a written solution, or a file of them."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from freecell._support.checks import counted
from freecell.cli.common import Subparsers, game
from freecell.cli.input import add_boards, read_one, standard_input
from freecell.deals import is_deal_number
from freecell.errors import FreeCellError, IllegalMoveError, NotationError
from freecell.formats.solutions.dialects import DIALECTS
from freecell.formats.solutions.texts import MAX_SOLUTION_TEXT
from freecell.formats.solutions.verification import Verification, verify, verify_file
from freecell.formats.text import draw, wants_colour

_NO_WIN = 1


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "verify",
        help="check a solution, or a file of them",
        description="Replay a solution. Exit 0 if it wins, and 1 if it stops short or has an "
        "illegal move. A file given alone holds solutions that each start with their deal's "
        "number, as in #617, or is a table of results or a pack; then exit 0 if all win.",
    )
    add_boards(parser)
    parser.add_argument(
        "solution", nargs="?", metavar="SOLUTION", help="a file, or - for standard input"
    )
    parser.add_argument(
        "--dialect",
        choices=DIALECTS,
        metavar="NAME",
        help="such as standard, horne, raymond or horne+cells (default: find it)",
    )
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if args.board == args.solution == "-":
        raise ValueError("the board and the solution cannot both be standard input (-)")
    name = args.board if args.solution is None else args.solution
    try:
        won = _check_file(args) if args.solution is None else _check_one(args)
    except NotationError as error:
        raise NotationError(f"{'standard input' if name == '-' else name}: {error}") from None
    return 0 if won else _NO_WIN


def _check_one(args: argparse.Namespace) -> bool:
    deal = read_one(args)
    # A typed number leaves its game to the solution's text, where the options do.
    board, options = (args.board, game(args)) if is_deal_number(args.board) else (deal, {})
    outcome: Verification | IllegalMoveError
    try:
        outcome = verify(board, _read(args.solution), **options, dialect=args.dialect)
    except IllegalMoveError as error:
        outcome = error
    print(json.dumps(_record(outcome)) if args.json else _describe(outcome))
    if isinstance(outcome, Verification) and not outcome.won and not args.json:
        print("\n" + draw(outcome.board, colour=wants_colour(sys.stdout)))
    return isinstance(outcome, Verification) and outcome.won


def _check_file(args: argparse.Namespace) -> bool:
    if args.board != "-" and not Path(args.board).exists():
        raise ValueError(f"give a deal and its SOLUTION, or a file: {args.board} is no file")
    source = standard_input() if args.board == "-" else args.board
    total = wins = 0
    for entry in verify_file(source, **game(args), dialect=args.dialect):
        outcome = entry.error or entry.verification
        assert outcome is not None
        if args.json:
            record = {"deal": entry.deal, "line": entry.line} | _record(outcome)
            print("," if total else "[", json.dumps(record), sep="\n", end="")
        else:
            name = "A board" if entry.deal is None else f"#{entry.deal}"
            print(f"{name} (line {entry.line}): {_describe(outcome)}")
        total, wins = total + 1, wins + entry.won
    if args.json:
        print("\n]")
    else:
        print(f"\n{wins} of {counted(total, 'solution')} won.")
    return wins == total


def _record(outcome: Verification | FreeCellError) -> dict[str, Any]:
    if not isinstance(outcome, Verification):
        number = outcome.number if isinstance(outcome, IllegalMoveError) else None
        return {"won": False, "move": number, "error": str(outcome)}
    return {
        "won": outcome.won,
        "dialect": outcome.dialect,
        "home": sum(outcome.board.foundations.values()),
        "moves": " ".join(map(str, outcome.moves)),
        "surplus": outcome.surplus,
    }


def _describe(outcome: Verification | FreeCellError) -> str:
    if not isinstance(outcome, Verification):
        return f"{'Illegal' if isinstance(outcome, IllegalMoveError) else 'Unreadable:'} {outcome}"
    moves = f"{counted(len(outcome.moves), 'move')} (dialect: {outcome.dialect})"
    if not outcome.won:
        home = counted(sum(outcome.board.foundations.values()), "card")
        return f"Legal but unfinished: {home} home after {moves}."
    surplus = f", with {counted(outcome.surplus, 'surplus move')} written after the win"
    return f"Won in {moves}{surplus if outcome.surplus else ''}."


def _read(name: str) -> bytes:
    """A solution's bytes: one more than the limit at most, which is enough to refuse it."""
    if name == "-":
        return standard_input().read(MAX_SOLUTION_TEXT + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_SOLUTION_TEXT + 1)
