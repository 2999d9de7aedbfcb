"""Gathering the evidence: the solver wins each position, and a simulated player plays it."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from freecell._core import Task
from freecell.batch.inputs import Inputs
from freecell.batch.workers import Progress, run_many
from freecell.grading.scoring import Evidence
from freecell.limits import DEFAULT_LIMITS, Limits
from freecell.solver import Status

# Inputs taken at a time, which bounds the memory for their replayed wins.
_SLICE = 8192
# About how much of the work is the solver's, for the progress that is reported.
_SOLVING_SHARE = 0.1


class Observed(NamedTuple):
    """A row for each input: its search's outcome, and the evidence if that was a win."""

    status: NDArray[np.uint8]
    limits: NDArray[np.uint8]
    states: NDArray[np.int64]
    evidence: NDArray[np.int32]

    @classmethod
    def blank(cls, rows: int) -> Self:
        """Rows to fill in."""
        evidence = np.zeros((rows, len(Evidence._fields)), np.int32)
        return cls(
            np.zeros(rows, np.uint8), np.zeros(rows, np.uint8), np.zeros(rows, np.int64), evidence
        )

    @property
    def won(self) -> NDArray[np.bool_]:
        """Which rows have evidence."""
        won: NDArray[np.bool_] = self.status == Status.SOLVED.value
        return won


def observe(
    inputs: Inputs, *, workers: int | None = None, progress: Progress | None = None
) -> NDArray[np.int32]:
    """The simulated player's evidence for each input. Its work is bounded, so it has no limits."""
    return run_many(
        Task.OBSERVE, inputs, DEFAULT_LIMITS, workers=workers, progress=progress
    ).details


def observe_winnable(
    inputs: Inputs, limits: Limits, *, workers: int | None = None, progress: Progress | None = None
) -> Observed:
    """Search each input for a win that replays, and observe those that have one."""
    total = len(inputs)
    seen = Observed.blank(total)

    def stage(first: float, last: float) -> Progress | None:
        """Reports a stage as the part of all the inputs from `first` to `last`."""
        if progress is None:
            return None
        return lambda done, size: progress(int(first + (last - first) * done / (size or 1)), total)

    for begin in range(0, total, _SLICE):
        rows = np.arange(begin, end := min(begin + _SLICE, total))
        solved = begin + _SOLVING_SHARE * len(rows)
        report = stage(begin, solved)
        found = run_many(
            Task.FAST, inputs.take(rows), limits, keep_moves=True, workers=workers, progress=report
        )
        seen.status[rows], seen.limits[rows] = found.answers, found.limits
        seen.states[rows] = found.states
        rows = rows[found.answers == Status.SOLVED.value]
        report = stage(solved, end)
        seen.evidence[rows] = observe(inputs.take(rows), workers=workers, progress=report)
    if progress is not None:
        progress(total, total)
    return seen
