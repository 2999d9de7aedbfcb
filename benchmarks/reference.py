"""Checks verdicts against published results, and exits with 1 if any check fails.

    python benchmarks/reference.py million      deals 1 to 1,000,000 with four cells
    python benchmarks/reference.py min-cells    deals 1 to 32,000 with 0 to 3 cells
    python benchmarks/reference.py surveys      surveys of 1 to 1,000,000 with 3 cells and none
    python benchmarks/reference.py --file DB    a finished survey
    python benchmarks/reference.py impossible   all 102,075 impossible deals, at default limits
    python benchmarks/reference.py large        135 large proofs, in 8 GiB and 3 minutes each
    python benchmarks/reference.py hardest      the nine hardest, in 16 GiB and 10 minutes each

FREECELL_SHARED names the folder that holds reference/.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from _common import MIB, reference_numbers, with_peak_memory

import freecell
from freecell import Status
from freecell.cli.common import add_limits, add_workers, limits, progress_bar


class Published(NamedTuple):
    """Up to deal `last`, the `listed` deals have `status`, and the rest have the other verdict."""

    status: Status
    listed: set[int]
    undecided: set[int]
    last: int


def fewest_cells(cells: int) -> Published:
    """The verdicts that follow from the table of the fewest cells that win."""
    numbers = reference_numbers("min_cells_1_to_32000.txt")
    table = zip(numbers[::2], numbers[1::2], strict=True)
    return Published(Status.UNSOLVABLE, {n for n, need in table if need > cells}, set(), 32_000)


def published(cells: int) -> Published:
    """The widest published verdicts for this number of cells."""
    if cells in (4, 5):
        lost = set(reference_numbers(f"impossible_{cells}_cells.txt"))
        return Published(Status.UNSOLVABLE, lost, set(), 2**33 - 1)
    if cells in (0, 3):
        status, word = (Status.UNSOLVABLE, "impossible") if cells else (Status.SOLVED, "solvable")
        listed = set(reference_numbers(f"{word}_{cells}_cells_below_10M.txt"))
        undecided = set(reference_numbers(f"undecided_{cells}_cells_below_10M.txt"))
        return Published(status, listed, undecided, 9_999_999)
    return fewest_cells(cells)


def contradictions(
    known: Published, deals: Collection[int], found: Iterable[int], unknown: Collection[int]
) -> list[int]:
    """The deals that got the wrong verdict, given those `found` to have `known.status`."""
    ours = {number for number in found if number <= known.last}
    theirs = {number for number in known.listed if number in deals}
    return sorted((ours ^ theirs) - set(unknown) - known.undecided)


def report(title: str, counts: dict[Status, int], wrong: list[int], unknown: list[int]) -> None:
    """Print one line of counts, and name the deals that need a look."""
    figures = ", ".join(f"{count:,} {status.name.lower()}" for status, count in counts.items())
    print(f"{title}: {figures}; {len(wrong)} contradictions", flush=True)
    for name, numbers in (("contradictions", wrong), ("unknown", unknown)):
        if numbers:
            print(f"  {name}:", *numbers[:120], *["..."] * (len(numbers) > 120), flush=True)


def check_batch(
    deals: range | list[int], cells: int, known: Published, args: argparse.Namespace
) -> tuple[int, int]:
    """Solve some deals and report. Gives the numbers of contradictions and of unknown deals."""
    start = time.perf_counter()
    with progress_bar("deals") as progress:
        batch = freecell.solve_many(
            deals, cells=cells, workers=args.workers, progress=progress, **limits(args)
        )
    seconds = time.perf_counter() - start
    found = batch.deals[batch.status == known.status].tolist()
    unknown = batch.unknown.tolist()
    wrong = contradictions(known, deals if isinstance(deals, range) else set(deals), found, unknown)
    counts = {status: int((batch.status == status).sum()) for status in Status}
    report(f"{len(deals):,} deals, {cells} cells, {seconds:.1f} s", counts, wrong, unknown)
    for number in wrong[:10]:
        show_win(freecell.solve(number, cells=cells, mode="fast", **limits(args)), number)
    return len(wrong), len(unknown)


def show_win(result: freecell.Result, number: int) -> None:
    """A win of a deal published as impossible is a bug or news; the replay tells which."""
    if result.moves is not None:
        replays = result.board.play(*result.moves).is_won()
        print(f"  deal {number} is won, and the win {'replays' if replays else 'DOES NOT replay'}:")
        print("   ", *result.moves)


def check_survey(survey: freecell.Survey, note: str = "") -> tuple[int, int]:
    """Report on a survey. Gives the numbers of contradictions and of unknown deals."""
    if survey.done < survey.total:
        sys.exit(f"{survey!r} is not finished")
    known = published(survey.cells)
    if survey.range[0] > known.last:
        sys.exit(f"nothing is published on the deals of {survey!r}")
    if survey.range[-1] > known.last:
        note += f", checked up to deal {known.last:,}"
    unknown = list(survey.deals(Status.UNKNOWN))
    wrong = contradictions(known, survey.range, survey.deals(known.status), unknown)
    title = f"survey of {survey.total:,} deals, {survey.cells} cells{note}"
    report(title, survey.counts, wrong, unknown)
    return len(wrong), len(unknown)


def within(outcomes: list[tuple[int, int]], unknown_allowed: int) -> bool:
    """Whether no verdict was wrong, and few enough deals were left unknown."""
    wrong, unknown = map(sum, zip(*outcomes, strict=True))
    print(f"{wrong} contradictions, {unknown} unknown (at most {unknown_allowed} allowed)")
    return wrong == 0 and unknown <= unknown_allowed


def first(count: int, args: argparse.Namespace) -> range:
    """Deals 1 to `count`, or as many of them as --deals asks for."""
    return range(1, min(count, args.deals or count) + 1)


def sample(name: str, args: argparse.Namespace) -> list[int]:
    """A published list, or a random part of it if --deals asks for fewer."""
    numbers = reference_numbers(name)
    count = min(len(numbers), args.deals or len(numbers))
    return sorted(random.Random(args.seed).sample(numbers, count))


def million(args: argparse.Namespace) -> bool:
    return within([check_batch(first(10**6, args), 4, published(4), args)], 0)


def min_cells(args: argparse.Namespace) -> bool:
    deals = first(32_000, args)
    return within([check_batch(deals, n, fewest_cells(n), args) for n in range(4)], 10)


def surveys(args: argparse.Namespace) -> bool:
    outcomes = []
    for cells in (3, 0):
        with tempfile.TemporaryDirectory() as folder, progress_bar("deals") as progress:
            path = Path(folder, "survey.db")
            start = time.perf_counter()
            survey = freecell.survey(
                first(10**6, args),
                path,
                cells=cells,
                workers=args.workers,
                progress=progress,
                **limits(args),
            )
            note = f", {time.perf_counter() - start:.1f} s, {path.stat().st_size:,} bytes"
            outcomes.append(check_survey(survey, note))
    return within(outcomes, 20)


def impossible(args: argparse.Namespace) -> bool:
    deals = sample("impossible_4_cells.txt", args)
    return within([check_batch(deals, 4, published(4), args)], len(deals) // 1000)


def _timed_solve(number: int, options: dict[str, float]) -> tuple[freecell.Result, float]:
    start = time.perf_counter()
    return freecell.solve(number, mode="fast", **options), time.perf_counter() - start


def solve_each(
    deals: list[int], cells: int, gib: int, seconds: int, args: argparse.Namespace
) -> list[Status]:
    """Solve some deals, each in a new process, and print what each took."""
    options = {"cells": cells, "max_memory": gib * 2**30, "timeout": seconds, **limits(args)}
    print(f"{'deal':>10}  {'status':<16} {'seconds':>8} {'positions':>13} {'peak MiB':>9}")
    lost, rows = published(cells).listed, []
    for number in deals:
        (result, spent), peak = with_peak_memory(_timed_solve, number, options)
        status = result.status.name.lower() + (f" ({result.limit})" if result.limit else "")
        line = f"{number:>10}  {status:<16} {spent:>8.2f} {result.states:>13,} {peak // MIB:>9,}"
        print(line, flush=True)
        if number in lost:
            show_win(result, number)
        rows.append((result.status, spent, result.states, peak))
    statuses, times, states, peaks = zip(*rows, strict=True)
    print(
        f"{statuses.count(Status.UNSOLVABLE)} of {len(rows)} proved in {sum(times):.1f} s; at most"
        f" {max(times):.1f} s, {max(states):,} positions and {max(peaks) // MIB:,} MiB"
    )
    return list(statuses)


def large(args: argparse.Namespace) -> bool:
    deals = sample("impossible_4_cells_large.txt", args)
    return set(solve_each(deals, 4, 8, 180, args)) == {Status.UNSOLVABLE}


def hardest(args: argparse.Namespace) -> bool:
    deals = sample("impossible_4_cells_hardest.txt", args)
    return Status.SOLVED not in solve_each(deals, 4, 16, 600, args)


CHECKS = {
    check.__name__.replace("_", "-"): check
    for check in (million, min_cells, surveys, impossible, large, hardest)
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=", ".join(CHECKS))
    parser.add_argument("--file", type=Path, metavar="DB", help="check this finished survey")
    parser.add_argument("--deals", type=int, metavar="N", help="at most this many for each check")
    parser.add_argument("--seed", type=int, default=1, help="for --deals' sample of a list")
    add_workers(parser)
    add_limits(parser)
    args = parser.parse_args()
    if not (args.checks or args.file) or not set(args.checks) <= set(CHECKS):
        parser.error(f"give --file, or some of: {', '.join(CHECKS)}")

    failed = [name for name in args.checks if not CHECKS[name](args)]
    if args.file:
        wrong, _ = check_survey(freecell.Survey.open(args.file))
        failed += [str(args.file)] * (wrong > 0)
    print(f"FAILED: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
