"""`freecell generate`: a set of winnable deals of chosen levels."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from freecell._support.checks import quote
from freecell._support.files import atomic_write
from freecell.board import Board
from freecell.cli._common import Subparsers, add_workers, progress_bar
from freecell.cli._input import read_inputs
from freecell.cli._output import is_input
from freecell.dealsets import DealSet, catalog, files, generate, write_set
from freecell.dealsets.drawing import check_seed
from freecell.grading import Level


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "generate",
        help="make a set of winnable, graded deals",
        description="Draw distinct deals of each level. Each has been won, and the win replayed.",
    )
    for level in Level:
        parser.add_argument(
            f"--{level}", type=_amount, default=0, metavar="N", help=f"{level} deals (default: 0)"
        )
    parser.add_argument(
        "--seed", help="a number or any text; the same seed gives the same set (default: a new one)"
    )
    parser.add_argument(
        "--deals",
        action="extend",
        nargs="+",
        metavar="DEALS",
        help="draw from these ranges, numbers, lists or saved sets (default: 1-1000000)",
    )
    parser.add_argument(
        "--exclude",
        action="extend",
        nargs="+",
        default=[],
        metavar="DEALS",
        help="skip these, given in the same way; 'catalog' is the set that ships",
    )
    parser.add_argument(
        "--output", metavar="FILE", help="a .csv or .json file (default: standard output)"
    )
    parser.add_argument("--json", action="store_true", help="write JSON, whatever the file's name")
    parser.add_argument("--layouts", action="store_true", help="add each deal's cards")
    parser.add_argument("--solutions", action="store_true", help="add a short win for each deal")
    add_workers(parser)
    parser.set_defaults(run=_run)


def _amount(text: str) -> int:
    digits = text.replace("_", "")
    groups = digits.split(",")
    if all(len(group) == 3 for group in groups[1:]):
        digits = "".join(groups)
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20):
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a whole number of deals")
    return int(digits)


def _run(args: argparse.Namespace) -> int:
    if not (args.easy or args.medium or args.hard):
        raise ValueError("no deals were asked for: give --easy, --medium or --hard")
    to_file = args.output not in (None, "-")
    as_json = (to_file and files.is_json(args.output)) or args.json
    if to_file and is_input(args.output, [*(args.deals or ()), *args.exclude]):
        raise ValueError(f"{args.output} is an input: name another file for --output")
    seed = check_seed(args.seed)
    # The file is opened first, so that a bad path costs no work.
    with atomic_write(args.output) if to_file else nullcontext(sys.stdout) as file:
        with progress_bar("deals") as progress:
            deals = generate(
                easy=args.easy,
                medium=args.medium,
                hard=args.hard,
                seed=seed,
                deals=None if args.deals is None else map(_numbers, args.deals),
                exclude=map(_numbers, args.exclude),
                workers=args.workers,
                progress=progress,
            )
        with progress_bar("solutions") as progress:
            extras = args.layouts, args.solutions
            write_set(deals, file, as_json, *extras, workers=args.workers, progress=progress)
    counts = ", ".join(f"{count:,} {level}" for level, count in deals.counts.items())
    place = args.output if to_file else "standard output"
    print(f"Wrote {counts} to {place} (seed {seed}).", file=sys.stderr)
    return 0


def _numbers(text: str) -> Iterable[int] | DealSet:
    """The deals that one argument names."""
    path = Path(text)
    if text == "catalog" and not path.is_file():
        return catalog()
    if path.is_file() and files.looks_like_a_set(path):
        return DealSet.load(path)
    options = argparse.Namespace(board=text, cells=None, scheme="microsoft", layout="auto")
    items = read_inputs(options).items
    return items if isinstance(items, range) else _only_numbers(items, text)


def _only_numbers(items: Iterable[int | Board], source: str) -> Iterator[int]:
    for item in items:
        if isinstance(item, Board):
            raise ValueError(f"{source} holds a board, but a set needs Microsoft deal numbers")
        yield item
