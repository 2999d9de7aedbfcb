"""Checks results/three-cells.csv.xz: replays every win, and certifies a random sample of losses.

The table holds no moves, so each win is searched for again. It exits with 1 if a check fails.
"""

import argparse
import csv
import io
import lzma
import random
import sys
from pathlib import Path

import freecell
from freecell.cli.common import add_limits, add_workers, limits

TABLE = Path(__file__).resolve().parents[1] / "results" / "three-cells.csv.xz"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", type=Path, default=TABLE)
    parser.add_argument("--wins", type=int, metavar="N", help="to replay (default: all)")
    parser.add_argument("--losses", type=int, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, default=1, help="for choosing the deals")
    add_workers(parser)
    add_limits(parser)
    args = parser.parse_args()
    with lzma.open(args.table, "rt") as file:
        rows = list(csv.DictReader(file))
    random.Random(args.seed).shuffle(rows)
    wins = [int(row["deal"]) for row in rows if row["status"] == "solved"][: args.wins]
    losses = [int(row["deal"]) for row in rows if row["status"] == "unsolvable"][: args.losses]

    failed = []
    batch = freecell.solve_many(
        wins, cells=3, keep_moves=True, workers=args.workers, **limits(args)
    )
    for number, result in zip(wins, batch, strict=True):
        if not freecell.deal(number, cells=3).play(*result.moves or ()).is_won():
            failed.append(f"deal {number} has no win that replays: {result.status.name.lower()}")
    print(f"{len(wins) - len(failed):,} of {len(wins):,} wins replay", flush=True)

    sizes = []
    for number in losses:
        board, file = freecell.deal(number, cells=3), io.BytesIO()
        try:
            freecell.prove(board, file, **limits(args))  # which runs the separate checker
            sizes.append(file.tell())
        except (freecell.ProofError, freecell.UndecidedError) as error:
            failed.append(f"deal {number} has no certificate: {error}")
    print(f"{len(sizes):,} of {len(losses):,} losses are certified, in {sum(sizes):,} bytes")
    print(*failed, sep="\n")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
