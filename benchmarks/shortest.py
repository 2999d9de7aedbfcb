"""Measures the searches for short wins, beside fc-solve (Debian: freecell-solver-bin) and solver2.

    shortest   proofs at the default limits; with --solver2, their time against that program's
    short      length over the optimum, and time a deal against fc-solve's `-l lg`
    par        moves as a player counts them, against those of "short"

All use deals 1..50 and their published lengths (needs FREECELL_SHARED). With --start they use other
deals, whose lengths "shortest" proves first.

solver2 is the optimal solver of Hiroki Sukegawa and Kunihito Hoki (pirorikinn39/FreeCell_Solver).
It takes deals up to 1,000,000, and minutes for the first 30:

    python benchmarks/shortest.py --only shortest --deals 30 --solver2 PATH

One worker. A missed goal is marked, but only a wrong or unproved length makes the exit code 1.
"""

import argparse
import csv
import os
import statistics
import subprocess
from functools import partial
from pathlib import Path

from _common import MIB, reference_file, with_peak_memory
from compare import require, time_range_solver, timed

import freecell

PEER_DEALS = 10_000
SOLVER2_LAST_DEAL = 1_000_000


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


def time_solver2(program: Path, lengths: dict[int, int], clock: str) -> float:
    """solver2's seconds for some deals. It prints the deal, then the length, with commas."""
    total = 0.0
    for number, length in lengths.items():
        command = [str(program.resolve()), str(number)]
        seconds, output = timed(partial(subprocess.check_output, command, text=True), 1, clock)
        require(output.startswith(f"{number}, {length},"), f"not {length} moves: {output[:60]}")
        total += seconds
    return total


def check_shortest(deals: range, known: dict[int, int], args: argparse.Namespace) -> dict[int, int]:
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
    if args.solver2:
        ours = sum(seconds for n, seconds in zip(deals, times, strict=True) if n in lengths)
        theirs = time_solver2(args.solver2, lengths, args.clock)
        print(
            f"  {ours:.1f} s against solver2's {theirs:.1f} s, {theirs / ours:.1f} times as fast"
            f" {goal('15', theirs >= 15 * ours)}"
        )
    return lengths


def check_short(deals: range, lengths: dict[int, int], args: argparse.Namespace) -> None:
    peer, _ = time_range_solver(range(1, args.peer_deals + 1), args.repeat, args.clock)
    times, results = solve_each(deals, "short", args.repeat, args.clock)
    pairs = [(result, lengths[n]) for n, result in zip(deals, results, strict=True) if n in lengths]
    for result, length in pairs:
        require(result.lower_bound <= length <= result.length, f"{result} excludes {length}")
    ours = statistics.mean(result.length for result, _ in pairs)
    best = statistics.mean(length for _, length in pairs)
    print(
        f"short: {ours:.2f} moves against {best:.2f}, {ours / best - 1:.1%} over"
        f" {goal('2%', ours <= 1.02 * best)};"
        f" {sum(result.length == length for result, length in pairs)} of {len(pairs)} are shortest"
    )
    seconds = statistics.mean(times)
    print(
        f"  {seconds * 1e3:.1f} ms a deal (most {max(times) * 1e3:.0f}),"
        f" {seconds / peer:.0f} times fc-solve's {peer * 1e6:.0f} us"
        f" {goal('50', seconds <= 50 * peer)}"
    )


def check_par(deals: range, args: argparse.Namespace) -> None:
    def mean_moves(mode: str) -> float:
        batch = freecell.solve_many(deals, mode=mode, keep_moves=True, workers=1)
        return statistics.mean(win.par for win in batch if win.par)

    seconds, par = timed(partial(mean_moves, "par"), args.repeat, args.clock)
    print(
        f"par: {par:.2f} moves against short's {mean_moves('short'):.2f}, with a run as one;"
        f" {seconds / len(deals) * 1e3:.1f} ms a deal"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=["shortest", "short", "par"])
    parser.add_argument("--solver2", type=Path, help="that program, to time on the same deals")
    parser.add_argument("--start", type=int, default=1, help="the first deal")
    parser.add_argument("--deals", type=int, default=50, help="how many")
    parser.add_argument("--peer-deals", type=int, default=PEER_DEALS, help="for timing fc-solve")
    parser.add_argument("--repeat", type=int, default=3, help="runs of all but the proofs")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall")
    args = parser.parse_args()
    require(min(args.start, args.deals, args.peer_deals, args.repeat) > 0, "numbers start at 1")
    deals = range(args.start, args.start + args.deals)
    if args.solver2:
        require(os.access(args.solver2, os.X_OK), f"{args.solver2} is not a program")
        require(deals[-1] <= SOLVER2_LAST_DEAL, f"solver2 stops at deal {SOLVER2_LAST_DEAL:,}")
    print(f"deals {deals[0]:,}..{deals[-1]:,}")
    if args.only != "par":
        lengths = published_lengths() if args.start == 1 else {}
        if args.only != "short" or not set(deals) <= set(lengths):
            lengths = check_shortest(deals, lengths, args)
        if args.only != "shortest":
            check_short(deals, lengths, args)
    if args.only in {None, "par"}:
        check_par(deals, args)


if __name__ == "__main__":
    main()
