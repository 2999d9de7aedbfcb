"""Certifies impossible four-cell deals, checks each file, and prints the sizes and times.

    python benchmarks/certificates.py                          300 random impossible deals
    python benchmarks/certificates.py --deals 5000 --hardest   and the nine hardest

FREECELL_SHARED names the folder that holds reference/. It exits with 1 if a check fails, or if
the median file is over 20 kB.
"""

import argparse
import io
import random
import sys
import time
from typing import NamedTuple

import numpy as np
from _common import MIB, reference_numbers, with_peak_memory

import freecell

MEDIAN_BYTES = 20_000


class Measure(NamedTuple):
    """One certificate. The time to prove includes the check that `prove` makes itself."""

    size: int
    proving: float
    checking: float


def measure(number: int) -> Measure:
    file = io.BytesIO()
    start = time.process_time()
    freecell.prove(number, file)
    proved = time.process_time()
    if freecell.check_proof(io.BytesIO(file.getvalue())) != freecell.deal(number):
        sys.exit(f"the certificate of deal {number} proves another position")
    return Measure(file.tell(), proved - start, time.process_time() - proved)


def print_row(name: str, size: float, proving: float, checking: float, more: str = "") -> None:
    print(f"{name:<14}{size / 1000:>12,.1f}{proving:>10.3f}{checking:>10.3f}  {more}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=300, metavar="N", help="default: 300")
    parser.add_argument("--seed", type=int, default=1, help="for choosing the deals")
    parser.add_argument("--hardest", action="store_true", help="add the nine hardest deals")
    args = parser.parse_args()

    deals = random.Random(args.seed).sample(reference_numbers("impossible_4_cells.txt"), args.deals)
    table = np.array([measure(number) for number in deals])
    print(f"{len(deals):,} random impossible deals, all checked. Times are CPU seconds.")
    print(f"{'':<14}{'kB':>12}{'prove':>10}{'check':>10}")
    print_row("median", *np.median(table, axis=0))
    print_row("mean", *table.mean(axis=0))
    print_row("99% are under", *np.percentile(table, 99, axis=0))
    print_row("largest", *table.max(axis=0))
    for number in reference_numbers("impossible_4_cells_hardest.txt") if args.hardest else ():
        result, peak = with_peak_memory(measure, number)
        print_row(str(number), *result, f"peak {peak / MIB:,.0f} MiB")
    return int(np.median(table[:, 0]) > MEDIAN_BYTES)


if __name__ == "__main__":
    sys.exit(main())
