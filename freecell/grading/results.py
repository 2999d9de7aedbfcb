"""One grade, and the grades of many positions."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell._support.checks import counted
from freecell.batch.inputs import Inputs
from freecell.batch.solving import fewest_cells
from freecell.batch.workers import Progress
from freecell.frames.columns import Chunk, spans, statuses
from freecell.frames.tabular import Tabular
from freecell.grading.levels import GRADER_VERSION, HARD_FROM, MEDIUM_FROM, Level, level_of
from freecell.grading.observing import Observed
from freecell.grading.scoring import Evidence
from freecell.limits import Limits

# A rare proof with few cells takes minutes, and no score needs it.
STATES_FOR_PROOFS = 20_000_000


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Grade:
    """A position's difficulty, and the evidence for it."""

    level: Level
    score: float
    """The percentile among its game's winnable deals: 0 to 100, and higher is harder."""
    cells_needed: int | None
    """The fewest cells that win, counting those that hold a card now; None if that hit a limit."""
    win_rate: float
    """The share of its games, 0 to 1, that the simulated player wins without undoing."""
    turns_to_win: float | None
    """The mean length of those wins. A turn uncovers a card, sends one home or frees a cell."""
    turns_to_lose: float | None
    """The mean length of the games that it lost. Each mean is None if there was no such game."""

    @property
    def evidence(self) -> str:
        """The evidence in words for players."""
        cells = self.cells_needed
        words = "" if cells is None else f"It needs {counted(cells, 'free cell')}. "
        words += f"A simulated player who never undoes wins {self.win_rate:.0%} of its games"
        if self.turns_to_win is not None:
            words += f", in about {_turns(self.turns_to_win)}"
        if self.turns_to_lose is not None:
            words += f"; when it loses, it is stuck after about {_turns(self.turns_to_lose)}"
        return words + "."

    def __str__(self) -> str:
        return f"{self.level.title()}, score {self.score:.2f} of 100. {self.evidence}"

    def __repr__(self) -> str:
        facts = f"score={self.score}, cells_needed={self.cells_needed}"
        return f"<Grade {self.level}: {facts}, win_rate={self.win_rate:.2f}>"


def _turns(mean: float) -> str:
    return f"{round(mean)} turn{'' if round(mean) == 1 else 's'}"


def _make_grade(score: float, cells: int, row: NDArray[np.int32]) -> Grade:
    seen = Evidence(*row.tolist())
    lost = seen.games - seen.wins
    return Grade(
        level=level_of(score),
        score=score,
        cells_needed=cells if cells >= 0 else None,
        win_rate=seen.wins / seen.games,
        turns_to_win=seen.turns_in_wins / seen.wins if seen.wins else None,
        turns_to_lose=seen.turns_in_losses / lost if lost else None,
    )


def levels_of(scores: NDArray[np.float64]) -> NDArray[np.str_]:
    """The name of each score's level, or "" for NaN."""
    steps = np.digitize(scores, (MEDIUM_FROM, HARD_FROM))
    return np.where(np.isnan(scores), "", np.array([level.value for level in Level])[steps])


class Grades(Tabular):
    """The results of `grade_many`, as NumPy arrays in input order.

    `grades[i]` is a `Grade`, or None for an input that was not won.
    """

    deals: NDArray[np.int64]
    """Deal numbers, as in a `Batch`; -1 for an input that was a board."""
    status: NDArray[np.uint8]
    """Values of `Status`."""
    limits: NDArray[np.uint8]
    """What left a status unknown, as in a `Batch`."""
    scores: NDArray[np.float64]
    """NaN where not won."""
    levels: NDArray[np.str_]
    """Values of `Level`; "" where not won."""
    win_rates: NDArray[np.float64]
    """NaN where not won."""

    def __init__(
        self,
        inputs: Inputs,
        seen: Observed,
        scores: NDArray[np.float64],
        limits: Limits,
        workers: int | None,
    ) -> None:
        self.deals, self.status, self.limits = inputs.numbers, seen.status, seen.limits
        self.scores, self.levels = scores, levels_of(scores)
        played = Evidence(*seen.evidence.T)
        self.win_rates = np.where(seen.won, played.wins / np.maximum(played.games, 1), np.nan)
        self._inputs, self._seen, self._limits, self._workers = inputs, seen, limits, workers

    @cached_property
    def cells_needed(self) -> NDArray[np.int8]:
        """The fewest cells; -1 where not won, or where their search reached a limit.

        They take proofs that no score needs, so they are worked out when first read, as they are
        for a table. Each has the limits that `grade_many` was given.
        """
        return cells_needed_by(self, np.arange(len(self)))

    def _chunks(self) -> Iterator[Chunk]:
        for rows in spans(len(self)):
            which = dict(self._inputs.take(rows).columns())
            yield {
                "index": np.arange(rows.start, rows.stop),
                "deal": which.pop("deal"),
                "status": statuses(self.status[rows]),
                "level": self.levels[rows],
                "score": self.scores[rows],
                "cells_needed": self.cells_needed[rows],
                "win_rate": self.win_rates[rows],
                "grader_version": GRADER_VERSION,
                **which,
            }

    def __len__(self) -> int:
        return len(self.status)

    def __getitem__(self, index: SupportsIndex) -> Grade | None:
        row = operator.index(index)
        if not -len(self) <= row < len(self):
            raise IndexError(f"index {row} is out of range for {len(self)} grades")
        return self._grade(row, cells_needed_by(self, np.array([row])).item())

    def __iter__(self) -> Iterator[Grade | None]:
        return map(self._grade, range(len(self)), self.cells_needed.tolist())

    def __repr__(self) -> str:
        counts = (f"{np.count_nonzero(self.levels == level.value):,} {level}" for level in Level)
        return f"<Grades: {', '.join(counts)}, {np.count_nonzero(self.levels == ''):,} not won>"

    def _grade(self, row: int, cells: int) -> Grade | None:
        if not self.levels[row]:
            return None
        return _make_grade(self.scores.item(row), cells, self._seen.evidence[row])


def cells_needed_by(
    grades: Grades, rows: NDArray[np.intp], progress: Progress | None = None
) -> NDArray[np.int8]:
    """`grades.cells_needed[rows]`, without working out the other rows."""
    if "cells_needed" in vars(grades):
        return grades.cells_needed[rows]
    won, limits = grades.levels[rows] != "", grades._limits
    if limits.max_states is None:
        limits = limits.within(STATES_FOR_PROOFS)
    inputs = grades._inputs.take(rows[won])
    found = fewest_cells(inputs, limits, workers=grades._workers, progress=progress)
    cells = np.full(len(rows), -1, np.int8)
    cells[won] = found.answers.view(np.int8)
    return cells
