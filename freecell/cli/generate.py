"""`freecell generate`: a pack of winnable deals of chosen levels."""

import argparse
import re
from typing import Any

from freecell._support.checks import quote
from freecell.cli.common import (
    Subparsers,
    add_game,
    add_limits,
    add_workers,
    game,
    limits,
    progress_bar,
)
from freecell.cli.input import read_arguments
from freecell.cli.packs import add_pack_output, names_catalog, pack_output, report
from freecell.dealsets import Tier, catalog
from freecell.dealsets.drawing import check_seed
from freecell.grading import Level

_SCORE = r"\s*([0-9]+(?:\.[0-9]+)?)\s*"
_TIER = re.compile(rf"(.+?):([^:]*)(?::{_SCORE}[-–]{_SCORE})?")


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "generate",
        help="make a pack of winnable, graded deals",
        description="Draw distinct deals of each level. Each has been won, and the win replayed. "
        "A deal that reaches a limit is passed over.",
    )
    for level in Level:
        parser.add_argument(
            f"--{level}", type=_amount, default=0, metavar="N", help=f"{level} deals (default: 0)"
        )
    parser.add_argument(
        "--tier",
        action="append",
        type=_tier,
        metavar="NAME:N:LOW-HIGH",
        help="in place of those, a level of your own, such as expert:20:90-100; give one for each",
    )
    parser.add_argument(
        "--par", action="store_true", help="add each deal's par, and a win in that many moves"
    )
    parser.add_argument(
        "--seed",
        help="a number or any text; the same seed gives the same pack (default: a new one)",
    )
    parser.add_argument(
        "--deals",
        action="extend",
        nargs="+",
        default=[],
        metavar="DEALS",
        help="draw from these ranges, numbers, lists, packs or files of boards "
        "(default: 1-1000000)",
    )
    parser.add_argument(
        "--exclude",
        action="extend",
        nargs="+",
        default=[],
        metavar="DEALS",
        help="skip these, given in the same way; 'catalog' is the pack that ships",
    )
    add_pack_output(parser)
    add_game(parser)
    add_workers(parser)
    add_limits(parser)
    parser.set_defaults(run=_run)


def _amount(text: str) -> int:
    digits = text.strip().replace("_", "")
    groups = digits.split(",")
    if all(len(group) == 3 for group in groups[1:]):
        digits = "".join(groups)
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20):
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a whole number of deals")
    return int(digits)


def _tier(text: str) -> Tier:
    match = _TIER.fullmatch(text)
    if match is None or (match[3] is None and match[1].lower() not in tuple(Level)):
        raise argparse.ArgumentTypeError(
            f"{quote(text)} is not a name, a count and a band of scores, such as expert:20:90-100"
        )
    try:
        scores = (float(match[3]), float(match[4])) if match[3] else None
        return Tier(match[1], _amount(match[2]), scores)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _run(args: argparse.Namespace) -> int:
    from freecell.dealsets.making import generate

    counts = {level.value: getattr(args, level) for level in Level}
    if not any([*counts.values(), *(tier.count for tier in args.tier or ())]):
        raise ValueError("no deals were asked for: give --easy, --medium, --hard or --tier")
    if args.tier and any(counts.values()):
        raise ValueError("give either --tier, or --easy, --medium and --hard, but not both")
    seed = check_seed(args.seed)
    with pack_output(args, [*args.deals, *args.exclude]) as save:
        deals = _parts(args.deals, game(args))
        # Numbers to skip are in the scheme of those to draw from.
        scheme = next((part.scheme for part in deals if getattr(part, "number", 1)), args.scheme)
        with progress_bar("deals") as progress:
            pack = generate(
                **counts,
                tiers=args.tier,
                par=args.par,
                seed=seed,
                deals=deals if args.deals else None,
                exclude=_parts(args.exclude, game(args) | {"scheme": scheme}),
                workers=args.workers,
                progress=progress,
                **game(args),
                **limits(args),
            )
        save(pack)
    report(pack, args, f"seed {seed}")
    return 0


def _parts(texts: list[str], options: dict[str, Any]) -> list[Any]:
    """The deals and ranges that some arguments name."""
    return [
        part
        for text in texts
        for part in (catalog() if names_catalog(text) else read_arguments([text], **options).parts)
    ]
