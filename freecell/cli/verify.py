"""`freecell verify`: check a written solution, or a file of them."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from freecell._support.checks import counted
from freecell.board import Board
from freecell.cli.common import Subparsers
from freecell.cli.input import add_boards, board_for, game, read_one, standard_input
from freecell.cli.output import Record, write_json
from freecell.errors import FreeCellError, IllegalMoveError, NotationError
from freecell.formats.solutions.texts import MAX_SOLUTION_TEXT
from freecell.formats.text import draw, wants_colour
from freecell.formats.verification import DIALECTS, Verification, verify, verify_file

_NO_WIN = 1


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "verify",
        help="check a solution, or a file of them",
        description="Replay a solution. Exit 0 if it wins, and 1 if it stops short or has an "
        "illegal move. A file given alone holds solutions that each start with their deal's "
        "number, as in #617; then exit 0 if all win.",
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
    board: int | Board = read_one(args)
    if args.scheme == "random":
        board = board_for(board, args)
    outcome: Verification | IllegalMoveError
    try:
        outcome = verify(board, _read(args.solution), **game(args), dialect=args.dialect)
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

    def outcomes() -> Iterator[tuple[int, int, Verification | FreeCellError]]:
        nonlocal total, wins
        for entry in verify_file(source, **game(args), scheme=args.scheme, dialect=args.dialect):
            total, wins = total + 1, wins + entry.won
            outcome = entry.verification or entry.error
            assert outcome is not None
            yield entry.deal, entry.line, outcome

    if args.json:
        write_json(({"deal": n, "line": at} | _record(o) for n, at, o in outcomes()), sys.stdout)
    else:
        for number, line, outcome in outcomes():
            print(f"#{number} (line {line}): {_describe(outcome)}")
        print(f"\n{wins} of {counted(total, 'solution')} won.")
    return wins == total


def _record(outcome: Verification | FreeCellError) -> Record:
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
