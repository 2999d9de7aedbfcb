"""The calls on many positions: each checks its options, and hands them to an unchecked twin."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from freecell._core import Task
from freecell._support.checks import one_of
from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.batch.results import Batch
from freecell.batch.workers import Progress, Rows, run_many
from freecell.limits import DEFAULT_MEMORY, Limits
from freecell.rules import Rules
from freecell.solver import MODES

_TASKS = {**MODES, "verdict": Task.VERDICT}


def solve_many(
    deals: Deals,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    mode: str = "fast",
    keep_moves: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Batch:
    """Solve many positions on every core.

    `deals` is a range, an array or any iterable of deal numbers, deals and boards; an array of
    positions from `encode`; or a data frame with a column `deal`. All are read and checked before
    any search. A plain number is Microsoft's, and is played as FreeCell with four cells. The others
    bring their own game. `cells`, `rules` and `scheme` overrule either.

    `mode` is one of `solve`'s, or "verdict" for statuses alone, which is the fastest. `keep_moves`
    keeps each win. Without it a result has no `moves`, and in mode "fast" no `length` either.

    `workers` is the number of threads, by default one for each usable core. `progress(done, total)`
    is called in the caller's thread, about 20 times a second and at the end; an error that it
    raises ends the call. `max_states` and `timeout` are for each deal, and `max_memory` is for the
    whole call. In `solve`'s modes and without a timeout, each result is the one that `solve` gives,
    whatever the order and the workers.
    """
    one_of(mode, "mode", tuple(_TASKS))
    if keep_moves and mode == "verdict":
        raise ValueError("mode 'verdict' finds no moves to keep: use mode 'fast' with keep_moves")
    limits = Limits(max_states, max_memory, timeout)
    inputs = read_inputs(deals, cells, rules, scheme)
    return solve_inputs(
        inputs, mode, limits, keep_moves=bool(keep_moves), workers=workers, progress=progress
    )


def solve_inputs(
    inputs: Inputs,
    mode: str,
    limits: Limits,
    *,
    keep_moves: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Batch:
    """`solve_many`, for checked inputs."""
    counting = keep_moves or mode == "par"  # a par is the number of the moves
    rows = run_many(
        _TASKS[mode], inputs, limits, keep_moves=counting, workers=workers, progress=progress
    )
    return Batch(inputs, rows if keep_moves else replace(rows, moves=[]), mode)


def min_cells_many(
    deals: Deals,
    *,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> NDArray[np.int8]:
    """`min_cells` of each input: -1 where undecided, and -2 where ten cells are too few.

    The inputs and the options are those of `solve_many`.
    """
    limits = Limits(max_states, max_memory, timeout)
    inputs = read_inputs(deals, None, rules, scheme)
    return fewest_cells(inputs, limits, workers=workers, progress=progress).answers.view(np.int8)


def fewest_cells(
    inputs: Inputs, limits: Limits, *, workers: int | None = None, progress: Progress | None = None
) -> Rows:
    """`min_cells_many`, for checked inputs. Its array is the answers, viewed as int8."""
    return run_many(Task.FEWEST_CELLS, inputs, limits, workers=workers, progress=progress)
