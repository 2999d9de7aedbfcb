"""One grade, and the grades of many positions."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell._core import Task
from freecell._support.checks import counted
from freecell.batch.inputs import Inputs
from freecell.batch.workers import Progress, run_many
from freecell.grading.levels import HARD_FROM, MEDIUM_FROM, Level, level_of
from freecell.grading.scoring import GRADER_VERSION, Evidence, scores_of
from freecell.rules import DEFAULT_CELLS
from freecell.solver import Status

# A rare proof with few cells takes minutes, and no score needs it.
STATES_FOR_PROOFS = 20_000_000

Limits = tuple[int | None, int, float | None]


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Grade:
    """A position's difficulty, and the evidence for it."""

    level: Level
    score: float
    """The percentile among the deals that its cells win: 0 to 100, and higher is harder."""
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


class Grades:
    """The results of `grade_many`, as NumPy arrays in input order.

    `grades[i]` is a `Grade`, or None for an input that was not won.
    """

    deals: NDArray[np.int64]
    """Deal numbers; -1 for an input that was a board."""
    status: NDArray[np.uint8]
    """Values of `Status`."""
    scores: NDArray[np.float64]
    """NaN where not won."""
    levels: NDArray[np.str_]
    """Values of `Level`; "" where not won."""
    win_rates: NDArray[np.float64]
    """NaN where not won."""

    _cells: NDArray[np.int8] | None = None  # of each input, unless all have four
    _is_random = False

    def __init__(
        self,
        inputs: Inputs,
        status: NDArray[np.uint8],
        evidence: NDArray[np.int32],
        limits: Limits,
        workers: int | None,
    ) -> None:
        self.deals = np.maximum(inputs.deals, -1)
        self.status = status
        self._inputs, self._evidence = inputs, evidence
        self._limits, self._workers = limits, workers
        won = status == Status.SOLVED.value
        seen = Evidence(*evidence[won].T)
        cells = np.array([rules.cells for rules in inputs.rules_of()], np.int8)
        if (cells != DEFAULT_CELLS).any():
            self._cells = cells
        self._is_random = inputs.scheme == "random"
        self.scores = np.full(len(status), np.nan)
        for count in np.unique(cells).tolist():
            rows = won & (cells == count)
            self.scores[rows] = scores_of(evidence[rows], count)
        self.win_rates = np.full(len(status), np.nan)
        self.win_rates[won] = seen.wins / seen.games
        self.levels = np.full(len(status), "", "U6")
        steps = np.digitize(self.scores[won], (MEDIUM_FROM, HARD_FROM))
        self.levels[won] = np.array([level.value for level in Level])[steps]

    @cached_property
    def cells_needed(self) -> NDArray[np.int8]:
        """The fewest cells; -1 where not won, or where their search reached a limit.

        They take proofs that no score needs, so they are worked out when first read.
        """
        return cells_needed_by(self, np.arange(len(self)))

    def to_dict(self) -> dict[str, list[Any]]:
        """The columns of `freecell grade --output`, for a data frame. An empty field is None."""
        won = self.levels != ""
        names = [status.name.lower() for status in Status]
        columns = {
            "index": list(range(len(self))),
            "deal": _listed(self.deals, self.deals >= 0),
            "status": [names[status] for status in self.status.tolist()],
            "level": _listed(self.levels, won),
            "score": _listed(self.scores, won),
            "cells_needed": _listed(self.cells_needed, self.cells_needed >= 0),
            "win_rate": [rate and round(rate, 3) for rate in _listed(self.win_rates, won)],
            "grader_version": [GRADER_VERSION] * len(self),
        }
        if self._cells is not None:
            columns["cells"] = self._cells.tolist()
        if self._is_random:
            columns["scheme"] = ["random"] * len(self)
        return columns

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
        return _make_grade(self.scores.item(row), cells, self._evidence[row])


def _listed(values: NDArray[Any], known: NDArray[np.bool_]) -> list[Any]:
    return [v if k else None for v, k in zip(values.tolist(), known.tolist(), strict=True)]


def cells_needed_by(
    grades: Grades, rows: NDArray[np.intp], progress: Progress | None = None
) -> NDArray[np.int8]:
    """`grades.cells_needed[rows]`, without working out the other rows."""
    if "cells_needed" in vars(grades):
        return grades.cells_needed[rows]
    won = grades.status[rows] == Status.SOLVED.value
    max_states, max_memory, timeout = grades._limits
    limits = max_states or STATES_FOR_PROOFS, max_memory, timeout
    inputs = grades._inputs.take(rows[won])
    found = run_many(Task.FEWEST_CELLS, inputs, limits, workers=grades._workers, progress=progress)
    cells = np.full(len(rows), -1, np.int8)
    cells[won] = found.answers.view(np.int8)
    return cells
