"""`freecell calibrate`: a pack's scores, corrected by a record of plays."""

import argparse

from freecell._support.checks import counted
from freecell.cli.common import Subparsers
from freecell.cli.packs import add_pack_output, load_pack, pack_output, report


def register(subparsers: Subparsers) -> None:
    """Add the command."""
    parser = subparsers.add_parser(
        "calibrate",
        help="correct a pack's grades from a record of plays",
        description="Fit each deal's difficulty and each player's skill to the plays, starting "
        "from the grades, and write the same deals with new scores and levels.",
    )
    parser.add_argument("pack", metavar="PACK", help="a pack's file, or 'catalog'")
    parser.add_argument(
        "plays", metavar="PLAYS", help="a table with a row a game: deal, won and optionally player"
    )
    add_pack_output(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    with pack_output(args, [args.pack, args.plays]) as save:
        pack = load_pack(args.pack)
        better = pack.calibrate(args.plays)
        save(better)
    changed = sum(old.level != new.level for old, new in zip(pack, better, strict=True))
    report(better, args, f"{counted(changed, 'deal')} changed level")
    return 0
