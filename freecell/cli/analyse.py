"""`freecell analyse`: for each legal move, whether the game can still be won."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext

from freecell._support.checks import counted
from freecell.board import Board
from freecell.cli.common import Subparsers, add_limits, limits
from freecell.cli.input import add_boards, read_board
from freecell.cli.output import Record, add_table, open_output, write_csv, write_json
from freecell.formats.text import draw, wants_colour
from freecell.formats.writing import move_words
from freecell.game import analyse
from freecell.moves import Move
from freecell.solver import Result, Status

_VERDICTS = {Status.SOLVED: "can win", Status.UNSOLVABLE: "loses", Status.UNKNOWN: "unknown"}


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "analyse",
        help="say for each legal move whether the game can still be won",
        description="Decide the position after each legal move. --timeout is for all of them.",
    )
    add_boards(parser)
    add_table(parser, row="move")
    add_limits(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    board = read_board(args)
    wanted = args.json or args.output
    with open_output(args.output or "-", [args.board]) if wanted else nullcontext() as table:
        results = analyse(board, **limits(args))
        if table is not None:
            (write_json if args.json else write_csv)(_records(board, results), table)
    if table is not sys.stdout:
        _print(board, results)
    return 0


def _records(board: Board, results: dict[Move, Result]) -> Iterator[Record]:
    for move, result in results.items():
        yield {
            "move": str(move),
            "words": move_words(board, move),
            "status": result.status.name.lower(),
        }


def _print(board: Board, results: dict[Move, Result]) -> None:
    print(draw(board, colour=wants_colour(sys.stdout)), end="\n\n")
    if not results:
        print("The game is won." if board.is_won() else "No legal move is left.")
        return
    for move, result in results.items():
        print(f"{move!s:<9}{_VERDICTS[result.status]:<9}{move_words(board, move)}")
    counts = Counter(result.status for result in results.values())
    won, moves = counts[Status.SOLVED] or "none", counted(len(results), "move")
    if counts[Status.UNKNOWN]:
        print(f"\nOf {moves}, {won} can win and {counts[Status.UNKNOWN]} are undecided.")
    else:
        print(f"\nThe game can be won after {won} of {moves}.")
