"""How hard a position is for a person (docs/grading.md)."""

from collections.abc import Iterator
from typing import SupportsIndex

import numpy as np

from freecell._bridge import DEFAULT_MEMORY, check_limits
from freecell._core import Task
from freecell._support.checks import check_callback
from freecell.batch import observe_many
from freecell.batch.inputs import Deals, read_inputs
from freecell.batch.workers import Progress, check_workers, run_many
from freecell.board import Board
from freecell.deals import as_board
from freecell.errors import UndecidedError, UnsolvableError
from freecell.grading.levels import HARD_FROM as HARD_FROM
from freecell.grading.levels import MEDIUM_FROM as MEDIUM_FROM
from freecell.grading.levels import Level, check_graded
from freecell.grading.levels import level_of as level_of
from freecell.grading.results import STATES_FOR_PROOFS as STATES_FOR_PROOFS
from freecell.grading.results import Grade, Grades
from freecell.grading.scoring import GRADER_VERSION, Evidence
from freecell.rules import DEFAULT_CELLS, Rules
from freecell.solver import Status, is_solvable

__all__ = ["GRADER_VERSION", "Grade", "Grades", "Level", "grade", "grade_many"]

# Inputs graded at a time, which bounds the memory for their replayed wins.
_SLICE = 8192


def grade(
    board: Board | SupportsIndex,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Grade:
    """Grade a deal number or any position of FreeCell with 1 to 4 cells.

    Raises UnsolvableError if it cannot be won, and UndecidedError if a limit comes before a win.
    The limits never change a score.
    """
    start = as_board(board, cells, rules)
    check_graded(start.rules)
    limits = check_limits(max_states, max_memory, timeout)
    name = "the position" if isinstance(board, Board) else f"deal {getattr(board, 'number', board)}"
    try:
        if not is_solvable(start, max_states=max_states, max_memory=max_memory, timeout=timeout):
            raise UnsolvableError(f"{name} cannot be won, so it has no grade")
    except UndecidedError as error:
        raise UndecidedError(f"{name} has no grade: it is {error}") from None
    inputs = read_inputs([start])
    evidence = observe_many(inputs, workers=1)
    (result,) = Grades(inputs, np.array([Status.SOLVED], np.uint8), evidence, limits, 1)
    assert result is not None
    return result


def grade_many(
    deals: Deals,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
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
    limits = check_limits(max_states, max_memory, timeout)
    check_callback(progress, "progress")
    inputs = read_inputs(deals, cells, rules, scheme)
    for game in inputs.games():
        check_graded(game)

    total = len(inputs.deals)
    status = np.zeros(total, np.uint8)
    evidence = np.zeros((total, len(Evidence._fields)), np.int32)
    meter = _Meter(total, progress)
    for begin in range(0, total, _SLICE):
        rows = np.arange(begin, min(begin + _SLICE, total))
        meter.start(begin, len(rows))
        report = meter.stage(0, 10)
        status[rows] = run_many(
            Task.FAST, inputs.take(rows), limits, keep_moves=True, workers=threads, progress=report
        ).answers
        rows = rows[status[rows] == Status.SOLVED.value]
        report = meter.stage(10, 100)
        evidence[rows] = observe_many(inputs.take(rows), workers=threads, progress=report)
    if progress is not None:
        progress(total, total)
    return Grades(inputs, status, evidence, limits, workers)


def score_many(
    numbers: list[int], *, workers: int, progress: Progress, cells: int = DEFAULT_CELLS
) -> Iterator[tuple[int, float]]:
    """Each deal that is won, with its score. One that takes very long to decide is left out."""
    grades = grade_many(
        numbers, cells=cells, workers=workers, progress=progress, max_states=STATES_FOR_PROOFS
    )
    won = grades.status == Status.SOLVED.value
    return zip(grades.deals[won].tolist(), grades.scores[won].tolist(), strict=True)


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
