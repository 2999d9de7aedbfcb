"""Measures modes "short" and "shortest" beside fc-solve (Debian: freecell-solver-bin).

    short      length over the optimum, and time a deal against fc-solve's `-l lg`
    shortest   proofs at the default limits, and time on deals 1..30 against solver2's

Both use deals 1..50 and their published lengths (needs FREECELL_SHARED). With --start they use
other deals, whose lengths "shortest" proves first. solver2 is not run: its time is taken to be
175 / 8.0 of fc-solve's on deals 1..32,000, as it was when both were run on one machine.

One worker. A missed goal is marked, but only a wrong or unproved length makes the exit code 1.
"""

import argparse
import csv
import statistics
from functools import partial

from _common import MIB, reference_file, with_peak_memory
from compare import require, time_range_solver, timed

import freecell

PEER_DEALS = 32_000
SOLVER2_DEALS = 30
SOLVER2_IN_PEER_DEALS = 175 / 8.0 * PEER_DEALS  # its time, in deals that fc-solve wins meanwhile


def published_lengths() -> dict[int, int]:
    with reference_file("shortest_1_to_50.tsv").open() as file:
        return {int(row["deal"]): int(row["moves"]) for row in csv.DictReader(file, delimiter="\t")}


def solve_each(
    deals: range, mode: str, repeat: int, clock: str
) -> tuple[list[float], list[freecell.Result]]:
    runs = [timed(partial(freecell.solve, number, mode=mode), repeat, clock) for number in deals]
    return [seconds for seconds, _ in runs], [result for _, result in runs]


def goal(text: str, met: bool) -> str:
    return f"(goal: {text}{'' if met else '; MISSED'})"


def check_shortest(
    deals: range, known: dict[int, int], peer: float, args: argparse.Namespace
) -> dict[int, int]:
    """Prove the deals' lengths, and return them."""
    (times, results), peak = with_peak_memory(solve_each, deals, "shortest", 1, args.clock)
    lengths = {}
    for number, result in zip(deals, results, strict=True):
        if result.status is not freecell.Status.UNSOLVABLE:
            require(result.optimal, f"deal {number} reached the limit on {result.limit}")
            lengths[number] = result.length
        expected = known.get(number, result.length)
        require(result.length == expected, f"deal {number}: {result.length} moves, not {expected}")
    print(
        f"shortest: {len(lengths)} lengths proved, mean {statistics.mean(lengths.values()):.2f};"
        f" {statistics.mean(result.states for result in results):,.0f} positions a deal;"
        f" peak {peak / MIB:.0f} MiB"
    )
    print(
        f"  seconds a deal: mean {statistics.mean(times):.2f},"
        f" median {statistics.median(times):.2f},"
        f" most {max(times):.1f} (deal {deals[times.index(max(times))]})"
    )
    if deals[0] == 1 and len(deals) >= SOLVER2_DEALS:
        ours, theirs = sum(times[:SOLVER2_DEALS]), SOLVER2_IN_PEER_DEALS * peer
        print(
            f"  deals 1..{SOLVER2_DEALS}: {ours:.1f} s against solver2's estimated {theirs:.0f} s,"
            f" {theirs / ours:.1f} times as fast {goal('5', theirs >= 5 * ours)}"
        )
    return lengths


def check_short(
    deals: range, lengths: dict[int, int], peer: float, args: argparse.Namespace
) -> None:
    times, results = solve_each(deals, "short", args.repeat, args.clock)
    pairs = [(result, lengths[n]) for n, result in zip(deals, results, strict=True) if n in lengths]
    for result, length in pairs:
        require(result.lower_bound <= length <= result.length, f"{result} excludes {length}")
    ours = statistics.mean(result.length for result, _ in pairs)
    best = statistics.mean(length for _, length in pairs)
    print(
        f"short: {ours:.2f} moves against {best:.2f}, {ours / best - 1:.1%} over"
        f" {goal('5%', ours <= 1.05 * best)};"
        f" {sum(result.length == length for result, length in pairs)} of {len(pairs)} are shortest"
    )
    seconds = statistics.mean(times)
    print(
        f"  {seconds * 1e3:.1f} ms a deal (most {max(times) * 1e3:.0f}),"
        f" {seconds / peer:.0f} times fc-solve's {goal('100', seconds <= 100 * peer)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=["short", "shortest"])
    parser.add_argument("--start", type=int, default=1, help="the first deal")
    parser.add_argument("--deals", type=int, default=50, help="how many")
    parser.add_argument("--peer-deals", type=int, default=PEER_DEALS, help="for timing fc-solve")
    parser.add_argument("--repeat", type=int, default=3, help="runs of all but the proofs")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall")
    args = parser.parse_args()
    require(min(args.start, args.deals, args.peer_deals, args.repeat) > 0, "numbers start at 1")
    deals = range(args.start, args.start + args.deals)
    lengths = published_lengths() if args.start == 1 else {}
    peer, _ = time_range_solver(range(1, args.peer_deals + 1), args)
    print(f"deals {deals[0]:,}..{deals[-1]:,}; fc-solve -l lg takes {peer * 1e6:.0f} us a deal")
    if args.only != "short" or not set(deals) <= set(lengths):
        lengths = check_shortest(deals, lengths, peer, args)
    if args.only != "shortest":
        check_short(deals, lengths, peer, args)


if __name__ == "__main__":
    main()
