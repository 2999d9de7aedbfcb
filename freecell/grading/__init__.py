"""How hard a position is for a person (docs/grading.md)."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell._bridge import DEFAULT_MEMORY, check_limits
from freecell._support.checks import check_callback, counted
from freecell.batch import min_cells_many, observe_many, solve_many
from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.batch.workers import Progress, check_workers
from freecell.board import DEFAULT_CELLS, Board
from freecell.deals import as_board
from freecell.errors import UndecidedError, UnsolvableError
from freecell.grading._scoring import GRADER_VERSION, Evidence, scores_of
from freecell.solver import Status, is_solvable

__all__ = ["GRADER_VERSION", "Grade", "Grades", "Level", "grade", "grade_many"]

MEDIUM_FROM = 30
HARD_FROM = 70

# Inputs graded at a time, which bounds the memory for their replayed wins.
_SLICE = 8192
# Unless max_states is given. A rare proof takes minutes, and the score does not need it.
_STATES_FOR_CELLS = 20_000_000


class Level(StrEnum):
    """Scores below 30 are easy, and those from 70 up are hard."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def level_of(score: float) -> Level:
    """The level that a score falls in."""
    return Level.EASY if score < MEDIUM_FROM else Level.MEDIUM if score < HARD_FROM else Level.HARD


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Grade:
    """A position's difficulty, and the evidence for it."""

    level: Level
    score: float
    """The percentile among winnable deals, 0 to 100 with two decimal places. Higher is harder."""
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
    cells_needed: NDArray[np.int8]
    """-1 where not won, or where the search for the fewest cells reached a limit."""
    win_rates: NDArray[np.float64]
    """NaN where not won."""

    def __init__(
        self,
        deals: NDArray[np.int64],
        status: NDArray[np.uint8],
        cells_needed: NDArray[np.int8],
        evidence: NDArray[np.int32],
    ) -> None:
        self.deals = deals
        self.status = status
        self.cells_needed = cells_needed
        self._evidence = evidence
        won = status == Status.SOLVED.value
        seen = Evidence(*evidence[won].T)
        self.scores = np.full(len(deals), np.nan)
        self.scores[won] = scores_of(evidence[won])
        self.win_rates = np.full(len(deals), np.nan)
        self.win_rates[won] = seen.wins / seen.games
        self.levels = np.full(len(deals), "", "U6")
        steps = np.digitize(self.scores[won], (MEDIUM_FROM, HARD_FROM))
        self.levels[won] = np.array([level.value for level in Level])[steps]

    def __len__(self) -> int:
        return len(self.status)

    def __getitem__(self, index: SupportsIndex) -> Grade | None:
        row = operator.index(index)
        if not -len(self) <= row < len(self):
            raise IndexError(f"index {row} is out of range for {len(self)} grades")
        if not self.levels[row]:
            return None
        return _make_grade(self.scores.item(row), self.cells_needed.item(row), self._evidence[row])

    def __iter__(self) -> Iterator[Grade | None]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        counts = (f"{np.count_nonzero(self.levels == level.value):,} {level}" for level in Level)
        return f"<Grades: {', '.join(counts)}, {np.count_nonzero(self.levels == ''):,} not won>"


def grade(
    board: Board | SupportsIndex,
    *,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Grade:
    """Grade a deal number or any position with four cells.

    Raises UnsolvableError if it cannot be won, and UndecidedError if a limit comes before a win.
    The limits never change a score.
    """
    start = as_board(board)
    _check_cells(start)
    limits: dict[str, Any] = {
        "max_states": max_states,
        "max_memory": max_memory,
        "timeout": timeout,
    }
    name = "the position" if isinstance(board, Board) else f"deal {board}"
    try:
        if not is_solvable(start, **limits):
            raise UnsolvableError(f"{name} cannot be won, so it has no grade")
    except UndecidedError as error:
        raise UndecidedError(f"{name} has no grade: it is {error}") from None
    limits["max_states"] = max_states or _STATES_FOR_CELLS
    cells = min_cells_many([start], workers=1, **limits).item()
    evidence = observe_many([start], workers=1)
    return _make_grade(scores_of(evidence).item(), cells, evidence[0])


def grade_many(
    deals: Deals,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Grades:
    """Grade a range, an array or any iterable of deal numbers or boards, on every usable core.

    Each graded input has been won, and the win replayed. The options are `solve_many`'s.
    """
    threads = check_workers(workers)
    check_limits(max_states, max_memory, timeout)
    check_callback(progress, "progress")
    inputs = read_inputs(deals)
    for board in inputs.boards:
        _check_cells(board)
    options: dict[str, Any] = {"max_states": max_states, "max_memory": max_memory}
    options |= {"timeout": timeout, "workers": threads}
    proofs = options | {"max_states": max_states or _STATES_FOR_CELLS}

    total = len(inputs.deals)
    status = np.zeros(total, np.uint8)
    cells = np.full(total, -1, np.int8)
    evidence = np.zeros((total, len(Evidence._fields)), np.int32)
    meter = _Meter(total, progress)
    for begin in range(0, total, _SLICE):
        rows = np.arange(begin, min(begin + _SLICE, total))
        meter.start(begin, len(rows))
        report = meter.stage(0, 5)
        batch = solve_many(_items(inputs, rows), keep_moves=True, progress=report, **options)
        status[rows] = batch.status
        rows = rows[batch.status == Status.SOLVED.value]
        cells[rows] = min_cells_many(_items(inputs, rows), progress=meter.stage(5, 30), **proofs)
        report = meter.stage(30, 100)
        evidence[rows] = observe_many(_items(inputs, rows), workers=threads, progress=report)
    if progress is not None:
        progress(total, total)
    return Grades(np.maximum(inputs.deals, -1), status, cells, evidence)


def score_many(
    numbers: list[int], *, workers: int, progress: Progress
) -> Iterator[tuple[int, float]]:
    """Each deal that is won, with its score. It spares the search for the fewest cells."""
    batch = solve_many(numbers, keep_moves=True, workers=workers)
    won = batch.deals[batch.status == Status.SOLVED.value]
    scores = scores_of(observe_many(won, workers=workers, progress=progress))
    return zip(won.tolist(), scores.tolist(), strict=True)


class _Meter:
    """Reports the stages of a slice as one count of inputs that only rises."""

    def __init__(self, total: int, progress: Progress | None) -> None:
        self._total = total
        self._progress = progress
        self._begin = self._size = 0

    def start(self, begin: int, size: int) -> None:
        self._begin, self._size = begin, size

    def stage(self, first: int, last: int) -> Progress | None:
        """A callback for the stage that covers `first` to `last` percent of the slice's work."""
        progress = self._progress
        if progress is None:
            return None

        def report(done: int, total: int | None) -> None:
            percent = first + (last - first) * (done / total if total else 1)
            progress(self._begin + int(self._size * percent / 100), self._total)

        return report


def _items(inputs: Inputs, rows: NDArray[np.intp]) -> Deals:
    numbers = inputs.deals[rows]
    if not inputs.boards:
        return numbers
    return [number if number > 0 else inputs.boards[-1 - number] for number in numbers.tolist()]


def _check_cells(board: Board) -> None:
    if len(board.cells) != DEFAULT_CELLS:
        raise ValueError(
            f"grades are for games with {DEFAULT_CELLS} cells, and this board has "
            f"{len(board.cells)}"
        )
