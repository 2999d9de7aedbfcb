"""Solving many positions at once."""

import numpy as np
from numpy.typing import NDArray

from freecell._bridge import DEFAULT_MEMORY, MODES
from freecell._core import Task
from freecell._support.checks import one_of
from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.batch.results import FIELDS as FIELDS
from freecell.batch.results import Batch
from freecell.batch.workers import Progress, run_many
from freecell.rules import Rules

__all__ = ["Batch", "min_cells_many", "solve_many"]

_TASKS = {**MODES, "verdict": Task.VERDICT}
BATCH_MODES = tuple(_TASKS)


def solve_many(
    deals: Deals | Inputs,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
    mode: str = "fast",
    keep_moves: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Batch:
    """Solve many deal numbers or boards, or the rows of an array from `encode`, on every core.

    `mode` is one of `solve`'s, or "verdict" for statuses alone, which is the fastest. `max_states`
    and `timeout` are for each deal, and `max_memory` for the whole call. In `solve`'s modes and
    without a timeout, each result is the one that `solve` gives, whatever the order and workers.
    `progress(done, total)` is called in the caller's thread; an error that it raises ends the call.
    """
    task = _TASKS[one_of(mode, "mode", BATCH_MODES)]
    if keep_moves and mode == "verdict":
        raise ValueError("mode 'verdict' finds no moves to keep: use mode 'fast' with keep_moves")
    inputs = read_inputs(deals, cells, rules, scheme)
    limits = max_states, max_memory, timeout
    rows = run_many(
        task, inputs, limits, keep_moves=bool(keep_moves), workers=workers, progress=progress
    )
    return Batch(inputs, rows, shortest=mode == "shortest")


def min_cells_many(
    deals: Deals | Inputs,
    *,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> NDArray[np.int8]:
    """`min_cells` of each input: -1 where undecided, and -2 where seven cells are too few.

    The inputs and the options are those of `solve_many`.
    """
    limits = max_states, max_memory, timeout
    inputs = read_inputs(deals, None, rules, scheme)
    rows = run_many(Task.FEWEST_CELLS, inputs, limits, workers=workers, progress=progress)
    return rows.answers.view(np.int8)


def observe_many(
    deals: Deals | Inputs, *, workers: int | None = None, progress: Progress | None = None
) -> NDArray[np.int32]:
    """The simulated player's evidence, a row an input (see _engine/player/play.pxd)."""
    limits = None, DEFAULT_MEMORY, None
    rows = run_many(Task.OBSERVE, read_inputs(deals), limits, workers=workers, progress=progress)
    if rows.limits.any():
        raise MemoryError("the system refused the simulated player its memory")
    return rows.details
