"""What a survey costs beside the batch call that does the same work, and what an export costs.

python benchmarks/surveys.py                  the verdicts and every measure
python benchmarks/surveys.py par --workers 2  some of them
python benchmarks/surveys.py --export run.db  a survey's rows in each form
"""

import argparse
import math
import resource
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import freecell

FIRST_DEAL = 5_000_000_001
ROUNDS = 2  # the best counts
# Each job's batch call, and enough deals for a second or two.
JOBS: dict[str, tuple[Callable[..., object], int]] = {
    "verdict": (partial(freecell.solve_many, mode="verdict"), 2_000_000),
    "short": (partial(freecell.solve_many, mode="short", keep_moves=True), 300),
    "shortest": (partial(freecell.solve_many, mode="shortest", keep_moves=True), 8),
    "min_cells": (freecell.min_cells_many, 4_000),
    "par": (partial(freecell.solve_many, mode="par", keep_moves=True), 250),
    "grade": (freecell.grade_many, 1_500),
}


def seconds(call: Callable[..., object], *args: object, **options: object) -> float:
    start = time.perf_counter()
    call(*args, **options)
    return time.perf_counter() - start


def compare(name: str, workers: int, folder: Path) -> None:
    batch, size = JOBS[name]
    deals = range(FIRST_DEAL, FIRST_DEAL + size * workers)
    survey = partial(freecell.survey, measure=None if name == "verdict" else name, workers=workers)
    survey(range(1, 2), folder / f"warm-{name}.db")  # loads the modules and fills the tables
    theirs = ours = math.inf
    for attempt in range(ROUNDS):
        path = folder / f"{name}-{attempt}.db"
        theirs = min(theirs, seconds(batch, deals, workers=workers))
        ours = min(ours, seconds(survey, deals, path))
    print(
        f"{name:10}{len(deals):>10,} deals: batch {theirs:.2f} s, survey {ours:.2f} s,"
        f" ratio {ours / theirs:.2f}, {path.stat().st_size:,} bytes"
    )


def export(path: Path, folder: Path) -> None:
    survey = freecell.Survey.open(path)
    for target in (folder / "rows.csv", folder / "rows.parquet"):
        took = seconds(survey.to_csv, target)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # in kB on Linux
        size = target.stat().st_size / 1e6
        print(f"{target.suffix:10}{took:.1f} s, {size:,.0f} MB, peak memory {peak:.0f} MiB")
        target.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--export", type=Path, metavar="DB")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.export:
            export(args.export, Path(folder))
        else:
            for name in args.jobs or JOBS:
                compare(name, args.workers, Path(folder))


if __name__ == "__main__":
    main()
