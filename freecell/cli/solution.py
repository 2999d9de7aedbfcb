"""What `freecell solve` prints for one deal: the board, the verdict, and a solution to follow."""

import argparse
import sys

from freecell._bridge import LIMIT_OPTIONS
from freecell._support.checks import counted
from freecell.board import Board
from freecell.deals.finding import find_deal
from freecell.formats.solutions.replay import AUTOPLAYS, autoplay_rule, autoplays
from freecell.formats.text import draw, wants_colour
from freecell.formats.writing import STYLES, follow, join_moves
from freecell.solver import Result, Status

_LIMIT_FLAGS = {limit: "--" + option.replace("_", "-") for limit, option in LIMIT_OPTIONS.items()}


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
        help="leave out the moves that your game makes by itself: horne for Windows and "
        "FreeCell Pro, raymond-clause for Aisleriot, or safe for 'freecell play'",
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


def print_result(item: int | Board, result: Result, args: argparse.Namespace, mode: str) -> None:
    board = result.board
    if not isinstance(item, Board):
        print(f"Deal {item}{' (random)' if args.scheme == 'random' else ''}\n")
    elif number := _number_of(board):
        print(f"Deal {number}\n")
    print(_drawn(board), end="\n\n")
    print(_verdict(result, mode))
    if not result.moves:
        return
    moves = board.expand(result.moves) if args.single_cards else result.moves
    rule = autoplay_rule(args.autoplay, board.rules) if args.autoplay else None
    steps = list(follow(board, moves, args.style, rule))
    if rule:
        print(f"Autoplay, which also has a turn at the start, leaves {len(steps)} to make.")
    if not args.boards:
        print("\n" + join_moves([text for text, _ in steps], args.style))
        return
    for count, (text, after) in enumerate(steps, 1):
        print(f"\n{count}. {text}" if args.style == "words" else f"\nMove: {text}")
        print("\n" + _drawn(after))


def _number_of(board: Board) -> int | None:
    try:
        return find_deal(board)
    except ValueError:  # the game has no numbered deals, or its layouts do not show them
        return None


def _drawn(board: Board) -> str:
    return draw(board, colour=wants_colour(sys.stdout)).rstrip("\n")


def _verdict(result: Result, mode: str) -> str:
    searched = f"{result.states:,} position{'' if result.states == 1 else 's'} searched"
    stopped = f"the search stopped at {_LIMIT_FLAGS[result.limit]}" if result.limit else ""
    if result.status is Status.UNKNOWN:
        return f"Unknown: {stopped} ({searched}). A higher limit may decide it."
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
