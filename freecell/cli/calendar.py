"""`freecell calendar`: a deal of a pack for each day."""

import argparse
import datetime

from freecell._support.checks import quote
from freecell.cli.common import Subparsers
from freecell.cli.packs import add_pack_output, load_pack, pack_output, report


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "calendar",
        help="give a pack's deals a day each",
        description="Make a pack in which each date has a deal of its own. No deal is repeated.",
    )
    parser.add_argument("pack", metavar="PACK", help="a pack's file, or 'catalog'")
    parser.add_argument(
        "--start",
        type=_date,
        metavar="DATE",
        help="the first day, such as 2027-01-04 (default: the day after those of --after)",
    )
    parser.add_argument("--days", type=int, default=365, metavar="N", help="(default: 365)")
    parser.add_argument(
        "--levels",
        nargs="+",
        metavar="LEVEL",
        help="levels that repeat from the first day on, such as easy,easy,medium,hard "
        "(default: any level)",
    )
    parser.add_argument(
        "--after", metavar="FILE", help="a calendar to extend; its days are kept as they are"
    )
    add_pack_output(parser)
    parser.set_defaults(run=_run)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a date like 2027-01-31") from None


def _run(args: argparse.Namespace) -> int:
    if args.start is None and args.after is None:
        raise ValueError("give the first day with --start, or a calendar to extend with --after")
    with pack_output(args, filter(None, [args.pack, args.after])) as save:
        pack, after = load_pack(args.pack), None if args.after is None else load_pack(args.after)
        levels = args.levels and [
            level
            for text in args.levels
            for level in ([text] if text in pack.counts else text.strip(",").split(","))
        ]
        calendar = pack.calendar(args.start, args.days, levels=levels, after=after)
        save(calendar)
    report(calendar, args, f"{calendar.dates[0]} to {calendar.dates[-1]}")
    return 0
