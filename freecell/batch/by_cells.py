"""The verdicts of the same positions with each number of cells."""

import numpy as np
from numpy.typing import NDArray

from freecell.batch.inputs import Inputs
from freecell.batch.solving import solve_inputs
from freecell.batch.workers import Progress
from freecell.board import dealt_to_cells
from freecell.limits import Limits
from freecell.solver import Status


def statuses_by_cells(
    inputs: Inputs,
    most: int,
    limits: Limits,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> dict[int, NDArray[np.uint8]]:
    """The statuses of deals and boards with each number of cells, from the fewest up to `most`.

    The fewest is the number that every input can start with. Another cell never loses a win, so a
    loss is not searched again with fewer cells, and a win counts for all larger numbers too.
    """
    held = [sum(card is not None for card in deal.board.cells) for deal in inputs.others]
    if len(held) < len(inputs):
        held.append(dealt_to_cells(inputs.rules))
    statuses: dict[int, NDArray[np.uint8]] = {}
    rows = np.arange(len(inputs))
    for cells in range(most, max(held, default=0) - 1, -1):
        left = inputs.take(rows).with_cells(cells)
        batch = solve_inputs(left, "verdict", limits, workers=workers, progress=progress)
        statuses[cells] = np.full(len(inputs), Status.UNSOLVABLE, np.uint8)
        statuses[cells][rows] = batch.status
        won = rows[batch.won]
        for status in statuses.values():
            status[won] = Status.SOLVED
        rows = rows[batch.status != Status.UNSOLVABLE.value]
    return dict(sorted(statuses.items()))
