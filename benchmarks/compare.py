"""Times this library beside fc-solve (Debian: freecell-solver-bin) in the same run.

    verdicts   mode "verdict" with AVX-512 and with AVX2, where the processor has them
    wins       four cells, with and without the moves, against `-l lg`
    two-cells  two cells and a million positions a deal, against `-l lg`
    proofs     random impossible deals, against fc-solve's complete search (needs FREECELL_SHARED)
    workers    two workers against one
    call       is_solvable(n) in a loop, against the time for one deal of a batch
    scale      time and memory of ten times as many deals
    release    the main jobs against another version of this library (needs --release)

The library uses one worker unless a row says otherwise. Each side's time is the median of
--repeat runs. A missed goal is marked, but only a disagreement between verdicts makes the exit
code 1. With --fc-solve, the rows of four cells are given for that build too.
"""

import argparse
import json
import os
import platform
import random
import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from _common import MIB, TUNING_DEALS, fc_solve, fc_solve_range, reference_numbers, with_peak_memory

import freecell
from freecell import Status, _core

T = TypeVar("T")

PROOF_SEARCH = ("-to", "01ABCDE", "-sp", "r:tf", "-sel")
MOST_STATES = 10**6
# The values of FREECELL_CPU in the order of the engine's levels, each with its name and its goal.
LEVELS = {"baseline": ("baseline", 20), "avx2": ("AVX2", 120), "avx512": ("AVX-512", 500)}
# The engine reads FREECELL_CPU at import, and another version needs its own Python, so this program
# times a batch in a new process. It prints the seconds and the deals that were not won.
TIMER = """
import json, sys, time, freecell
start, stop, options, clock = json.loads(sys.argv[1])
now = time.process_time if clock == "cpu" else time.perf_counter
freecell.solve_many(range(1, 3), workers=1, **options)
before = now()
batch = freecell.solve_many(range(start, stop), workers=1, **options)
print(json.dumps([now() - before, batch.unsolvable.tolist(), batch.unknown.tolist()]))
"""


class Row(NamedTuple):
    """One comparison: seconds a deal on each side, and the goal for `theirs / ours`."""

    work: str
    ours: float
    goal: float
    note: str
    theirs: float = 0
    peer: str = ""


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
def name_of(build: Path | None) -> str:
    """The version of the fc-solve on the PATH. Another goes by the name of its folder, as the
    fastest builds cannot tell their version."""
    return f"fc-solve {fc_solve('--version').split()[-1] if build is None else build.name}"


@cache
def time_range_solver(
    deals: range, repeat: int, clock: str, *flags: object, build: Path | None = None
) -> tuple[float, set[int]]:
    """fc-solve's seconds a deal, and the deals that it did not win."""
    seconds, not_won = timed(partial(fc_solve_range, deals, *flags, folder=build), repeat, clock)
    return seconds / len(deals), not_won


def beside_range_solvers(
    row: Row, lost: list[int], deals: range, args: argparse.Namespace, *flags: object
) -> Iterator[Row]:
    """A row once for each fc-solve, none of which may win a deal that is lost here."""
    # A build with fc-solve's speed options has four cells compiled in, and ignores the flag.
    for build in [None] if "--freecells-num" in flags else args.builds:
        theirs, not_won = time_range_solver(deals, args.repeat, args.clock, *flags, build=build)
        won = sorted(number for number in lost if number in deals and number not in not_won)
        require(not won, f"fc-solve won deals that are unsolvable here: {won}")
        yield row._replace(theirs=theirs, peer=name_of(build))


def time_apart(
    python: str | Path, level: str, deals: range, clock: str, **options: object
) -> tuple[float, list[int], list[int]]:
    """A batch's seconds a deal in a new process, and its unsolvable and unknown deals."""
    isolated = [] if python == sys.executable else ["-I"]
    job = json.dumps([deals.start, deals.stop, options, clock])
    output = subprocess.check_output(
        [python, *isolated, "-c", TIMER, job], env=os.environ | {"FREECELL_CPU": level}
    )
    seconds, lost, unknown = json.loads(output)
    return seconds / len(deals), lost, unknown


def time_batch(
    deals: range | list[int], args: argparse.Namespace, **options: object
) -> tuple[float, freecell.Batch]:
    """This library's seconds a deal, and its results."""
    job = partial(freecell.solve_many, deals, workers=1, **options)
    seconds, batch = timed(job, args.repeat, args.clock)
    return seconds / len(deals), batch


def usable_levels() -> list[str]:
    """The levels to time, highest first. The baseline counts only if there is no other."""
    usable = list(LEVELS)[: _core.cpu_level() + 1]
    return (usable[1:] or usable)[::-1]


def verdicts(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.batch_deals)
    sample = deals[: args.deals]
    for level in usable_levels():
        job = partial(time_apart, sys.executable, level, deals, args.clock, mode="verdict")
        ours, lost, unknown = sorted(job() for _ in range(args.repeat))[args.repeat // 2]
        note = (
            f"{len(deals):,} deals, and the first {len(sample):,} for fc-solve;"
            f" {len(lost)} unsolvable, {len(unknown)} unknown"
        )
        name, goal = LEVELS[level]
        row = Row(f"Verdicts, {name}", ours, goal, note)
        yield from beside_range_solvers(row, lost, sample, args)


def wins(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.deals)
    for work, keep, goal in (("Four cells", False, 40), ("Four cells, moves kept", True, 12)):
        ours, batch = time_batch(deals, args, keep_moves=keep)
        note = (
            f"{len(deals):,} deals, {batch.states.mean():.1f} positions a deal,"
            f" {len(batch.unsolvable)} unsolvable, {len(batch.unknown)} unknown"
        )
        row = Row(work, ours, goal, note)
        yield from beside_range_solvers(row, batch.unsolvable.tolist(), deals, args)


def two_cells(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.two_cell_deals)
    ours, batch = time_batch(deals, args, cells=2, mode="verdict", max_states=MOST_STATES)
    rest = freecell.solve_many(batch.unknown, cells=2)
    note = (
        f"{len(deals):,} deals, {len(batch.unknown)} unknown at that limit,"
        f" {len(rest.unknown)} at the default limits"
    )
    lost = batch.unsolvable.tolist() + rest.unsolvable.tolist()
    flags = "--freecells-num", 2, "-mi", MOST_STATES
    yield from beside_range_solvers(Row("Two cells", ours, 50, note), lost, deals, args, *flags)


def proofs(args: argparse.Namespace) -> Iterator[Row]:
    return (proofs_beside(build, args) for build in args.builds)


def proofs_beside(build: Path | None, args: argparse.Namespace) -> Row:
    unseen = [n for n in reference_numbers("impossible_4_cells.txt") if n not in TUNING_DEALS]
    proved, theirs = [], 0.0
    for number in random.Random(args.seed).sample(unseen, args.proofs):
        board = freecell.deal(number).to_text()
        search = partial(fc_solve, *PROOF_SEARCH, board=board, folder=build)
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
    return Row("Proofs", ours, 80, note, theirs / len(proved), name_of(build))


def workers(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.batch_deals)
    (one, alone), (two, paired) = (
        timed(partial(freecell.solve_many, deals, workers=n), args.repeat, "wall") for n in (1, 2)
    )
    same = np.array_equal(alone.status, paired.status)
    require(same and np.array_equal(alone.states, paired.states), "two workers' results differ")
    note = f"{len(deals):,} deals, identical results"
    yield Row("Two workers", two / len(deals), 1.8, note, one / len(deals), "one worker")


def call(args: argparse.Namespace) -> Iterator[Row]:
    deals = consecutive(args, args.deals)
    share, batch = time_batch(deals, args)
    loop, answers = timed(lambda: list(map(freecell.is_solvable, deals)), args.repeat, args.clock)
    require(answers == (batch.status == Status.SOLVED).tolist(), "is_solvable's answers differ")
    each = loop / len(deals)
    note = f"{len(deals):,} deals; a call costs {each / share:.2f} times a deal's share"
    yield Row("is_solvable(n)", each, 0.5, note, share, "a batch")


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
    yield Row("Ten times the deals", long / len(many), 0.9, note, short / len(few), "a tenth")


def release(args: argparse.Namespace) -> Iterator[Row]:
    """The two versions take turns, on new deals each time. The median pair is given."""
    levels, many = usable_levels(), args.batch_deals
    verdict = {"mode": "verdict"}
    jobs = [(f"Verdicts, {LEVELS[level][0]}", level, many, verdict) for level in levels]
    jobs += [
        ("Mode fast", levels[0], args.deals, {"mode": "fast"}),
        ("Mode short", levels[0], args.deals // 2000 + 1, {"mode": "short"}),
        ("Three cells", levels[0], args.deals // 4, verdict | {"cells": 3}),
        ("Two cells", levels[0], args.two_cell_deals, verdict | {"cells": 2}),
        ("Baker's Game", levels[0], args.two_cell_deals, verdict | {"rules": "bakers_game"}),
    ]
    for work, level, count, options in jobs:
        pairs = []
        for turn in range(args.repeat):
            deals = consecutive(args, (turn + 1) * count)[-count:]
            (ours, *answers), (theirs, *old_answers) = (
                time_apart(python, level, deals, args.clock, **options)
                for python in (sys.executable, args.release)
            )
            differing = set(answers[0]) ^ set(old_answers[0])
            require(differing <= {*answers[1], *old_answers[1]}, f"{work}: the verdicts differ")
            pairs.append((theirs / ours, ours, theirs))
        _, ours, theirs = sorted(pairs)[args.repeat // 2]
        note = f"{count:,} deals; ratios from {min(pairs)[0]:.2f} to {max(pairs)[0]:.2f}"
        yield Row(work, ours, 1, note, theirs, "the release")


ROWS = {
    row.__name__.replace("_", "-"): row
    for row in (verdicts, wins, two_cells, proofs, workers, call, scale, release)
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
    """Draw each comparison with an fc-solve as a bar, whose length is the ratio of speeds."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    works = list(dict.fromkeys(row.work for row in rows))
    peers = list(dict.fromkeys(row.peer for row in rows))
    figure = Figure(figsize=(7.5, 1.1 + 0.38 * len(rows)), layout="constrained")
    axes = figure.subplots()
    ratios, height = [row.theirs / row.ours for row in rows], 0.8 / len(peers)
    for index, peer in enumerate(peers):
        own = [row for row in rows if row.peer == peer]
        places = [works.index(row.work) + (index + 0.5) * height - 0.4 for row in own]
        bars = axes.barh(
            places,
            [row.theirs / row.ours for row in own],
            0.95 * height,
            color="#1b6b45",
            alpha=1 / (1 + index),
            label=f"against {peer}",
        )
        labels = [f"{row.theirs / row.ours:.0f}×  {duration(row.ours)} a deal" for row in own]
        axes.bar_label(bars, labels, padding=4)
    axes.set_yticks(range(len(works)), works)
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
    parser.add_argument(
        "--fc-solve",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="another build's fc-solve, or its folder, which also holds its range solver",
    )
    parser.add_argument(
        "--release", type=Path, metavar="PYTHON", help="a Python with another version installed"
    )
    args = parser.parse_args()
    args.builds = [
        None,
        *(path if path.is_dir() else path.absolute().parent for path in args.fc_solve),
    ]
    if not set(args.rows) <= set(ROWS):
        parser.error(f"the rows are: {', '.join(ROWS)}")
    names = args.rows or [name for name in ROWS if name != "release" or args.release]
    if "release" in names and not args.release:
        parser.error("the row release needs --release")
    beside_fc_solve = not {"verdicts", "wins", "two-cells", "proofs"}.isdisjoint(names)
    if args.chart and not beside_fc_solve:
        parser.error("--chart needs one of the rows verdicts, wins, two-cells and proofs")

    peers = map(name_of, args.builds) if beside_fc_solve else ()
    print(processor(), f"Python {platform.python_version()}", *peers, sep=", ")
    print(f"Ranges start at deal {args.start:,}.")
    print(f"Each time is for one deal, on the {args.clock} clock.\n")
    print(f"{'':<23}{'freecell':>9}{'beside':>10} {'':<16}{'speed':>8}{'goal':>7}")
    rows = []
    for name in names:
        for row in ROWS[name](args):
            ratio = row.theirs / row.ours
            print(
                f"{row.work:<23}{duration(row.ours):>9}{duration(row.theirs):>10} {row.peer:<16}"
                f"{ratio:>7.2f}x{row.goal:>6}x{'' if ratio >= row.goal else '  MISSED'}"
                f"\n    {row.note}",
                flush=True,
            )
            rows.append(row)
    if args.chart:
        draw([row for row in rows if row.peer.startswith("fc-solve")], args.chart)


if __name__ == "__main__":
    main()
