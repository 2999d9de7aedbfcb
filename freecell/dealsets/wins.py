"""The solutions that a set stores."""

from collections.abc import Iterator

from freecell._bridge import DEFAULT_MEMORY
from freecell._core import Task
from freecell.batch import Batch
from freecell.batch.inputs import read_inputs
from freecell.batch.workers import Progress, run_many
from freecell.errors import UndecidedError, UnsolvableError


def short_wins(
    numbers: list[int], cells: int, workers: int | None, progress: Progress | None
) -> Iterator[str]:
    """For each deal, a win with few single-card moves."""
    return _wins(Task.SHORT, numbers, cells, workers, progress)


def par_wins(
    numbers: list[int], cells: int, workers: int | None, progress: Progress | None
) -> Iterator[str]:
    """For each deal, a win with few moves as a player counts them."""
    return _wins(Task.PAR, numbers, cells, workers, progress)


def _wins(
    task: Task, numbers: list[int], cells: int, workers: int | None, progress: Progress | None
) -> Iterator[str]:
    inputs, limits = read_inputs(numbers, cells), (None, DEFAULT_MEMORY, None)
    wins = Batch(
        inputs, run_many(task, inputs, limits, keep_moves=True, workers=workers, progress=progress)
    )
    if len(wins.unsolvable):
        raise UnsolvableError(f"deal {wins.unsolvable[0]} cannot be won, so it has no solution")
    if len(wins.unknown):
        raise UndecidedError(f"the search for deal {wins.unknown[0]}'s solution ran out of memory")
    return (str(record["moves"]) for record in wins.records())
