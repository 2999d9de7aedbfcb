"""What `freecell solve` does with many deals: a slice at a time, into a table and a summary."""

import argparse
import time
from typing import TextIO

import numpy as np

from freecell.batch.results import Batch
from freecell.batch.solving import solve_inputs
from freecell.cli.common import limits_of, progress_bar
from freecell.cli.input import Given
from freecell.cli.output import report_file
from freecell.cli.slices import slices
from freecell.cli.summary import print_counts
from freecell.frames.writing import TableWriter
from freecell.solver import Status

_SLICE = 2**21
_SLICE_OF_WINS = 2**16
_EXAMPLES = 20


def solve_all(given: Given, args: argparse.Namespace, table: TableWriter | None) -> None:
    """Solve every deal, write its row if there is a table, and print the summary."""
    mode, limits = args.mode or "fast", limits_of(args)
    keep_moves = not args.no_moves and table is not None and mode != "verdict"
    tally = _Tally(mode)
    with progress_bar("deals") as progress:
        for inputs in slices(given.parts, _SLICE_OF_WINS if keep_moves else _SLICE):
            batch = solve_inputs(
                inputs,
                mode,
                limits,
                keep_moves=keep_moves,
                workers=args.workers,
                progress=lambda done, _: progress(tally.deals + done, given.total),
            )
            if table is not None:
                table.write_all(batch._chunks(first_index=tally.deals))
            tally.add(batch)
    tally.show(report_file(table))


class _Tally:
    """What the summary needs of the batches so far."""

    def __init__(self, mode: str) -> None:
        self.deals = 0
        self._mode = mode
        self._start = time.perf_counter()
        self._counts = dict.fromkeys(Status, 0)
        self._examples: dict[Status, list[str]] = {Status.UNSOLVABLE: [], Status.UNKNOWN: []}
        self._moves = self._bounds = self._proved = self._pars = 0

    def add(self, batch: Batch) -> None:
        for status, count in batch.counts.items():
            self._counts[status] += count
        for status, names in self._examples.items():
            for index in np.flatnonzero(batch.status == status.value)[: _EXAMPLES - len(names)]:
                number = batch.deals[index]
                names.append(str(number) if number >= 0 else f"board {self.deals + index + 1}")
        self.deals += len(batch)
        if self._mode != "verdict":
            measured = batch.lengths > 0
            self._moves += int(batch.lengths[measured].sum())
            self._bounds += int(batch.lower_bounds[measured].sum())
            self._pars += int(batch.pars[measured].sum())
            self._proved += int(np.count_nonzero(batch.optimal))

    def show(self, file: TextIO) -> None:
        seconds = time.perf_counter() - self._start
        rate = self.deals / seconds
        deals = f"{self.deals:,} deal{'' if self.deals == 1 else 's'}"
        print(f"{deals} in {seconds:.2f} s ({rate:,.{0 if rate > 99 else 2}f} a second)", file=file)
        print_counts(self._counts, self._examples, file)
        if not self._moves:
            return
        wins = self._counts[Status.SOLVED]
        print(f"The wins average {self._moves / wins:.1f} single-card moves.", file=file)
        if self._mode == "par":
            print(f"Their par, which counts a run as one, is {self._pars / wins:.1f}.", file=file)
        if self._mode == "shortest":
            proved = f"Proved shortest: {self._proved:,} of {wins:,}."
            bound = f" The shortest wins average at least {self._bounds * 10 // wins / 10} moves."
            print(proved + (bound if self._proved < wins else ""), file=file)
