"""`freecell generate`: a set of winnable deals of chosen levels."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from freecell._support.checks import quote
from freecell.cli.common import Subparsers, add_workers, progress_bar
from freecell.cli.input import add_rules, game, read_numbers
from freecell.cli.output import open_output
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
    parser.add_argument(
        "--par", action="store_true", help="add each deal's par, and a win in that many moves"
    )
    add_rules(parser)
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
    seed = check_seed(args.seed)
    # The file is opened first, so that a bad path costs no work.
    with open_output(args.output or "-", [*(args.deals or ()), *args.exclude]) as file:
        with progress_bar("deals") as progress:
            deals = generate(
                easy=args.easy,
                medium=args.medium,
                hard=args.hard,
                **game(args),
                par=args.par,
                seed=seed,
                deals=None if args.deals is None else _numbers(args.deals),
                exclude=_numbers(args.exclude),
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


def _numbers(texts: list[str]) -> Iterator[range | DealSet]:
    """The deals that some arguments name."""
    for text in texts:
        path = Path(text)
        if text == "catalog" and not path.is_file():
            yield catalog()
        elif path.is_file() and files.looks_like_a_set(path):
            yield DealSet.load(path)
        else:
            yield from read_numbers(text)
