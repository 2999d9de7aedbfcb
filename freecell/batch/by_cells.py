"""The verdicts of the same positions with each number of cells."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from freecell.batch import solve_many
from freecell.batch.inputs import Inputs
from freecell.board import with_rules
from freecell.rules import dealt_to_cells, with_cell_count
from freecell.solver import Status


def statuses_by_cells(inputs: Inputs, most: int, **options: Any) -> dict[int, NDArray[np.uint8]]:
    """The statuses of deals and boards with each number of cells, from the fewest up to `most`.

    The fewest is the number that every input can start with. `options` go to `solve_many`.
    Another cell never loses a win, so a loss is not searched again with fewer cells, and a win
    counts for all larger numbers too.
    """
    held = [sum(card is not None for card in board.cells) for board in inputs.boards]
    if len(held) < len(inputs.deals):
        held.append(dealt_to_cells(inputs.rules))
    statuses: dict[int, NDArray[np.uint8]] = {}
    rows = np.arange(len(inputs.deals))
    for cells in range(most, max(held, default=0) - 1, -1):
        batch = solve_many(_with_cells(inputs.take(rows), cells), mode="verdict", **options)
        statuses[cells] = np.full(len(inputs.deals), Status.UNSOLVABLE, np.uint8)
        statuses[cells][rows] = batch.status
        won = rows[batch.status == Status.SOLVED.value]
        for status in statuses.values():
            status[won] = Status.SOLVED
        rows = rows[batch.status != Status.UNSOLVABLE.value]
    return dict(sorted(statuses.items()))


def _with_cells(inputs: Inputs, cells: int) -> Inputs:
    boards = [with_rules(board, with_cell_count(board.rules, cells)) for board in inputs.boards]
    return replace(inputs, boards=boards, rules=with_cell_count(inputs.rules, cells))
