"""Times this library beside fc-solve (Debian: freecell-solver-bin) in the same run.

    verdicts   mode "verdict" with AVX-512 and with AVX2, where the processor has them
    wins       four cells, with and without the moves, against `-l lg`
    two-cells  two cells and a million positions a deal, against `-l lg`
    proofs     random impossible deals, against fc-solve's complete search (needs FREECELL_SHARED)
    workers    two workers against one
    call       is_solvable(n) in a loop, against the time for one deal of a batch
    scale      time and memory of ten times as many deals

The library uses one worker unless a row says otherwise. Each side's time is the median of
--repeat runs. A missed goal is marked, but only a disagreement between verdicts makes the exit
code 1.
"""

import argparse
import multiprocessing
import os
import platform
import random
import re
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar
from unittest.mock import patch

import numpy as np
from _common import MIB, TUNING_DEALS, fc_solve, fc_solve_range, reference_numbers, with_peak_memory

import freecell
from freecell import Status, _core

T = TypeVar("T")

PROOF_SEARCH = ("-to", "01ABCDE", "-sp", "r:tf", "-sel")
MOST_STATES = 10**6
# The values of FREECELL_CPU in the order of the engine's levels, each with its name and its goal.
LEVELS = {"baseline": ("baseline", 20), "avx2": ("AVX2", 50), "avx512": ("AVX-512", 90)}


class Row(NamedTuple):
    """One comparison: seconds a deal on each side, and the goal for `theirs / ours`."""

    work: str
    ours: float
    theirs: float
    peer: str
    goal: float
    note: str


def now(clock: str) -> float:
    """Seconds on the wall clock, or of CPU used by this process and its finished children."""
    if clock == "wall":
        return time.perf_counter()
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(job: Callable[[], T], repeat: int, clock: str) -> tuple[float, T]:
    """A job's median time, and its result."""
    times = []
    for _ in range(repeat):
        start = now(clock)
        result = job()
        times.append(now(clock) - start)
    return statistics.median(times), result


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(f"error: {complaint}")


def consecutive(args: argparse.Namespace, count: int) -> range:
    deals = range(args.start, args.start + count)
    require(
        deals[-1] < TUNING_DEALS[0] or deals[0] > TUNING_DEALS[-1],
        f"the weights are tuned on deals {TUNING_DEALS[0]:,} to {TUNING_DEALS[-1]:,}",
    )
    return deals


@cache
def time_range_solver(deals: range, repeat: int, clock: str, *flags: object) -> tuple[float, set]:
    """fc-solve's seconds a deal, and the deals that it did not win."""
    seconds, not_won = timed(partial(fc_solve_range, deals, *flags), repeat, clock)
    return seconds / len(deals), not_won


def time_batch(
    deals: range | list[int], args: argparse.Namespace, **options: object
) -> tuple[float, freecell.Batch]:
    """This library's seconds a deal, and its results."""
    job = partial(freecell.solve_many, deals, workers=1, **options)
    seconds, batch = timed(job, args.repeat, args.clock)
    return seconds / len(deals), batch


def agree(batch: freecell.Batch, not_won: set[int]) -> None:
    """Exit if fc-solve, which tried every deal of the batch, won one that is unsolvable here."""
    won = set(batch.unsolvable.tolist()) - not_won
    require(not won, f"fc-solve won deals that are unsolvable here: {sorted(won)}")


def verdicts(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.batch_deals)
    sample = deals[: args.deals]
    theirs, not_won = time_range_solver(sample, args.repeat, args.clock)
    usable = list(LEVELS)[: _core.cpu_level() + 1]
    for level in reversed(usable[1:] or usable):
        # The engine reads the variable at import, so each level needs a new process.
        spawn = multiprocessing.get_context("spawn")
        with patch.dict(os.environ, FREECELL_CPU=level), ProcessPoolExecutor(1, spawn) as pool:
            ours, batch = pool.submit(time_batch, deals, args, mode="verdict").result()
        agree(batch[: len(sample)], not_won)
        note = (
            f"{len(deals):,} deals, and the first {len(sample):,} for fc-solve;"
            f" {np.mean(batch.states > 0):.1%} searched, {len(batch.unsolvable)} unsolvable,"
            f" {len(batch.unknown)} unknown"
        )
        name, goal = LEVELS[level]
        yield Row(f"Verdicts, {name}", ours, theirs, "fc-solve", goal, note)


def wins(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.deals)
    theirs, not_won = time_range_solver(deals, args.repeat, args.clock)
    for work, keep, goal in (("Four cells", False, 40), ("Four cells, moves kept", True, 12)):
        ours, batch = time_batch(deals, args, keep_moves=keep)
        agree(batch, not_won)
        note = (
            f"{len(deals):,} deals, {batch.states.mean():.1f} positions a deal,"
            f" {len(batch.unsolvable)} unsolvable, {len(batch.unknown)} unknown"
        )
        yield Row(work, ours, theirs, "fc-solve", goal, note)


def two_cells(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.two_cell_deals)
    theirs, not_won = time_range_solver(
        deals, args.repeat, args.clock, "--freecells-num", 2, "-mi", MOST_STATES
    )
    ours, batch = time_batch(deals, args, cells=2, max_states=MOST_STATES)
    agree(batch, not_won)
    rest = freecell.solve_many(batch.unknown, cells=2)
    agree(rest, not_won)
    note = (
        f"{len(deals):,} deals, {len(batch.unknown)} unknown at that limit,"
        f" {len(rest.unknown)} at the default limits"
    )
    yield Row("Two cells", ours, theirs, "fc-solve", 50, note)


def proofs(args: argparse.Namespace) -> Iterator[Row]:
    unseen = [n for n in reference_numbers("impossible_4_cells.txt") if n not in TUNING_DEALS]
    proved, theirs = [], 0.0
    for number in random.Random(args.seed).sample(unseen, args.proofs):
        search = partial(fc_solve, *PROOF_SEARCH, board=freecell.deal(number).to_text())
        seconds, output = timed(partial(search, "-mi", MOST_STATES), args.repeat, args.clock)
        require("is solveable" not in output, f"fc-solve won deal {number}")
        if "I could not solve" in output:
            # Starting a process for each deal is not part of fc-solve's search.
            theirs += seconds - timed(partial(search, "-mi", 1), args.repeat, args.clock)[0]
            proved.append(number)
    require(bool(proved), "fc-solve proved none of the sample")
    ours, batch = time_batch(proved, args)
    require(bool((batch.status == Status.UNSOLVABLE).all()), "not every deal was proved here")
    note = f"the {len(proved)} of {args.proofs} deals that fc-solve proves"
    yield Row("Proofs", ours, theirs / len(proved), "fc-solve", 80, note)


def workers(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.batch_deals)
    (one, alone), (two, paired) = (
        timed(partial(freecell.solve_many, deals, workers=n), args.repeat, "wall") for n in (1, 2)
    )
    same = np.array_equal(alone.status, paired.status)
    require(same and np.array_equal(alone.states, paired.states), "two workers' results differ")
    note = f"{len(deals):,} deals, identical results"
    yield Row("Two workers", two / len(deals), one / len(deals), "one worker", 1.8, note)


def call(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.deals)
    share, batch = time_batch(deals, args)
    loop, answers = timed(lambda: list(map(freecell.is_solvable, deals)), args.repeat, args.clock)
    require(answers == (batch.status == Status.SOLVED).tolist(), "is_solvable's answers differ")
    each = loop / len(deals)
    note = f"{len(deals):,} deals; a call costs {each / share:.2f} times a deal's share"
    yield Row("is_solvable(n)", each, share, "a batch", 0.5, note)


def _one_batch(deals: range, clock: str) -> tuple[float, int]:
    seconds, batch = timed(partial(freecell.solve_many, deals, workers=1), 1, clock)
    return seconds, int(batch.states.max())


def scale(args: argparse.Namespace) -> Iterator[Row]:
    few, many = consecutive(args, args.batch_deals), consecutive(args, 10 * args.batch_deals)
    (short, low_states), low = with_peak_memory(_one_batch, few, args.clock)
    (long, high_states), high = with_peak_memory(_one_batch, many, args.clock)
    note = (
        f"{len(many):,} deals take {long / short:.2f} times as long as {len(few):,}; peak"
        f" {high // MIB} and {low // MIB} MiB, {(high - low) / (len(many) - len(few)):.1f} bytes"
        f" for each further deal; largest searches {high_states:,} and {low_states:,} positions"
    )
    yield Row("Ten times the deals", long / len(many), short / len(few), "a tenth", 0.9, note)


ROWS = {
    row.__name__.replace("_", "-"): row
    for row in (verdicts, wins, two_cells, proofs, workers, call, scale)
}


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 0.9995e-3 else f"{seconds * 1e6:.3g} µs"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.machine()


def draw(rows: list[Row], path: Path) -> None:
    """Draw each comparison with fc-solve as a pair of bars, scaled so that fc-solve's is 1."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 1.1 + 0.75 * len(rows)), layout="constrained")
    axes = figure.subplots()
    places = np.arange(len(rows))
    ratios = [row.theirs / row.ours for row in rows]
    ours = axes.barh(places - 0.2, ratios, 0.38, color="#1b6b45", label="freecell")
    theirs = axes.barh(places + 0.2, 1, 0.38, color="#a8a8a8", label="fc-solve")
    labels = [f"{row.theirs / row.ours:.0f}×  {duration(row.ours)} a deal" for row in rows]
    axes.bar_label(ours, labels, padding=4)
    axes.bar_label(theirs, [duration(row.theirs) for row in rows], padding=4, color="#555555")
    axes.set_yticks(places, [row.work for row in rows])
    axes.invert_yaxis()
    axes.set_xlim(0, 1.4 * max(1, *ratios))
    axes.set_xlabel("Speed on one core, as a multiple of fc-solve's")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "freecell"}):
        figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="which to run (default: all)")
    for flag, default, meaning in (
        ("--start", 1_000_000_001, "the first deal of every range"),
        ("--deals", 100_000, "deals for wins and call, and for fc-solve in verdicts"),
        ("--two-cell-deals", 2_000, "deals for two-cells"),
        ("--proofs", 100, "deals for proofs"),
        ("--seed", 1, "for the sample of proofs"),
        (
            "--batch-deals",
            1_000_000,
            "deals for verdicts and workers, and the smaller size of scale",
        ),
        ("--repeat", 1, "runs of each side"),
    ):
        parser.add_argument(
            flag, type=int, default=default, metavar="N", help=f"{meaning} (default: {default:,})"
        )
    parser.add_argument(
        "--clock", choices=("wall", "cpu"), default="wall", help="cpu suits a busy machine"
    )
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the fc-solve rows")
    args = parser.parse_args()
    if not set(args.rows) <= set(ROWS):
        parser.error(f"the rows are: {', '.join(ROWS)}")
    names = args.rows or list(ROWS)
    beside_fc_solve = not {"verdicts", "wins", "two-cells", "proofs"}.isdisjoint(names)
    if args.chart and not beside_fc_solve:
        parser.error("--chart needs one of the rows verdicts, wins, two-cells and proofs")

    peer = f", fc-solve {fc_solve('--version').split()[-1]}" if beside_fc_solve else ""
    print(f"{processor()}, Python {platform.python_version()}{peer}")
    print(f"Ranges start at deal {args.start:,}.")
    print(f"Each time is for one deal, on the {args.clock} clock.\n")
    print(f"{'':<23}{'freecell':>9}{'beside':>10} {'':<11}{'speed':>8}{'goal':>7}")
    rows = []
    for name in names:
        for row in ROWS[name](args):
            ratio = row.theirs / row.ours
            print(
                f"{row.work:<23}{duration(row.ours):>9}{duration(row.theirs):>10} {row.peer:<11}"
                f"{ratio:>7.2f}x{row.goal:>6}x{'' if ratio >= row.goal else '  MISSED'}"
                f"\n    {row.note}",
                flush=True,
            )
            rows.append(row)
    if args.chart:
        draw([row for row in rows if row.peer == "fc-solve"], args.chart)


if __name__ == "__main__":
    main()
