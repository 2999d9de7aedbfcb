"""What `freecell solve` prints for one deal: the board, the verdict, and a solution to follow."""

import argparse
import sys

from freecell._support.checks import counted
from freecell.board import Board
from freecell.deals import Deal
from freecell.formats.text import draw, wants_colour
from freecell.formats.writing import (
    AUTOPLAYS,
    STYLES,
    autoplays,
    follow,
    follow_with_autoplay,
    join_moves,
)
from freecell.solver import Result, Status

_STOPS = {
    "states": "the search stopped at --max-states",
    "memory": "the search stopped at --max-memory",
    "time": "the search stopped at --timeout",
    "system": "the system refused more memory",
}


def add_solution_options(parser: argparse.ArgumentParser) -> None:
    """Add --style, --single-cards, --autoplay and --boards."""
    group = parser.add_argument_group("one deal's solution")
    group.add_argument(
        "--style",
        choices=STYLES,
        default="words",
        help="sentences (the default), or standard notation",
    )
    group.add_argument(
        "--single-cards", action="store_true", help="move each run one card at a time"
    )
    group.add_argument(
        "--autoplay",
        choices=AUTOPLAYS,
        metavar="RULE",
        help="leave out the moves that your game makes by itself: horne for classic Windows "
        "and FreeCell Pro, raymond-clause for Aisleriot, or safe for 'freecell play'",
    )
    group.add_argument("--boards", action="store_true", help="show the board after each move")


def check_solution_options(args: argparse.Namespace, board: Board | None) -> None:
    """Refuse options that cannot apply. `board` is None if no solution is to be printed."""
    if board is None:
        if args.single_cards or args.autoplay or args.boards:
            raise ValueError(
                "--single-cards, --autoplay and --boards are for one deal's printed solution"
            )
    elif args.autoplay not in (None, "safe", *autoplays(board.rules)):
        raise ValueError(f"{args.autoplay} is a rule for alternating colours: use --autoplay safe")
    elif args.single_cards and board.rules.runs == "unlimited":
        raise ValueError("--single-cards cannot be used where runs move without free space")


def print_result(deal: Deal, result: Result, args: argparse.Namespace, mode: str) -> None:
    board = result.board
    if deal.number is not None:
        print(f"Deal {deal.number}{'' if deal.scheme == 'microsoft' else f' ({deal.scheme})'}\n")
    elif number := _number_of(board):
        print(f"Deal {number}\n")
    print(_drawn(board), end="\n\n")
    print(_verdict(result, mode))
    if not result.moves:
        return
    moves = board.expand(result.moves) if args.single_cards else result.moves
    if args.autoplay:
        steps = list(follow_with_autoplay(board, moves, args.style, args.autoplay))
        print(f"Autoplay, which starts after the first move, leaves {len(steps)} to make.")
    else:
        steps = list(follow(board, moves, args.style))
    if not args.boards:
        print("\n" + join_moves([text for text, _ in steps], args.style))
        return
    for count, (text, after) in enumerate(steps, 1):
        print(f"\n{count}. {text}" if args.style == "words" else f"\nMove: {text}")
        print("\n" + _drawn(after))


def _number_of(board: Board) -> int | None:
    from freecell.deals.finding import find_deal

    try:
        return find_deal(board)
    except ValueError:  # the game has no numbered deals, or its layouts do not show them
        return None


def _drawn(board: Board) -> str:
    return draw(board, colour=wants_colour(sys.stdout)).rstrip("\n")


def _verdict(result: Result, mode: str) -> str:
    searched = f"{result.states:,} position{'' if result.states == 1 else 's'} searched"
    stopped = _STOPS.get(result.limit or "")
    if result.status is Status.UNKNOWN:
        advice = "" if result.limit == "system" else " A higher limit may decide it."
        return f"Unknown: {stopped} ({searched}).{advice}"
    if result.status is Status.UNSOLVABLE:
        cells = counted(len(result.board.cells), "cell")
        return f"Unsolvable with {cells}: no line of play wins ({searched})."
    if result.moves is None:
        return f"Solved: the game can be won ({searched})."
    if not result.moves:
        return "Solved: the game is already won."
    verdict = f"Solved in {counted(len(result.moves), 'move')}"
    if result.length != len(result.moves):
        verdict += f", or {result.length} card by card"
    verdict += f" ({searched})."
    whole_runs = result.board.rules.runs == "unlimited"
    if result.optimal:
        verdict += f"\nNo win is shorter{'' if whole_runs else ' card by card'}."
    elif mode == "shortest":
        bounds = f"{result.lower_bound} to {result.length}"
        unit = "moves" if whole_runs else "single-card moves"
        verdict += f"\nThe shortest win has {bounds} {unit}: {stopped}."
    return verdict
