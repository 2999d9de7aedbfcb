"""`freecell analyse`: for each legal move, whether the game can still be won."""

import argparse
import sys
from collections import Counter

from freecell._support.checks import counted
from freecell.board import Board
from freecell.cli.common import Subparsers, add_limits, limits
from freecell.cli.input import add_boards, read_board
from freecell.cli.output import add_table, open_table, takes_stdout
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
    with open_table(args, [args.board]) as table:
        results = analyse(board, mode="fast", **limits(args))
        if table is not None:
            table.write(_columns(board, results))
    if not takes_stdout(table):
        _print(board, results)
    return 0


def _columns(board: Board, results: dict[Move, Result]) -> dict[str, list[str]]:
    return {
        "move": [str(move) for move in results],
        "words": [move_words(board, move) for move in results],
        "status": [result.status.name.lower() for result in results.values()],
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
