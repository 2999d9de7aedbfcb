"""Solving many positions at once."""

import operator
import os
from collections.abc import Iterator
from typing import SupportsIndex, TextIO

import numpy as np
from numpy.typing import NDArray

from freecell._bridge import DEFAULT_MEMORY, task_for, unpack_moves
from freecell._core import Task
from freecell._support.tables import write_csv
from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.batch.workers import Progress, Rows, run_many
from freecell.deals import deal
from freecell.solver import Result, Status, make_result

__all__ = ["Batch", "solve_many"]

FIELDS = ("index", "deal", "cells", "status", "states", "length", "moves")


class Batch:
    """The results of `solve_many`, as NumPy arrays in input order. `batch[i]` is a `Result`."""

    deals: NDArray[np.int64]
    """Deal numbers; -1 for an input that was a board."""
    status: NDArray[np.uint8]
    """Values of `Status`."""
    states: NDArray[np.int64]
    """Positions searched."""
    lengths: NDArray[np.int32]
    """Wins' lengths in single-card moves; -1 where no moves were kept."""
    limits: NDArray[np.uint8]
    """What stopped each search: 0 nothing, 1 states, 2 memory, 3 time."""

    def __init__(self, inputs: Inputs, rows: Rows) -> None:
        self._inputs = inputs
        self._rows = rows
        self.deals = np.maximum(inputs.deals, -1) if inputs.boards else inputs.deals
        self.status = rows.answers
        self.states = rows.states
        self.limits = rows.limits
        kept = rows.details.shape[1] > 0
        self.lengths = rows.details[:, 0].copy() if kept else np.full(len(self), -1, np.int32)

    @property
    def unsolvable(self) -> NDArray[np.int64]:
        """The deals that are proved impossible."""
        return self.deals[np.equal(self.status, Status.UNSOLVABLE)]

    @property
    def unknown(self) -> NDArray[np.int64]:
        """The deals that reached a limit."""
        return self.deals[np.equal(self.status, Status.UNKNOWN)]

    def __len__(self) -> int:
        return len(self.status)

    def __getitem__(self, index: SupportsIndex) -> Result:
        row = operator.index(index)
        if not -len(self) <= row < len(self):
            raise IndexError(f"index {row} is out of range for a batch of {len(self)}")
        number = int(self._inputs.deals[row])
        inputs = self._inputs
        board = inputs.boards[-1 - number] if number < 0 else deal(number, cells=inputs.cells)
        facts = int(self.status[row]), int(self.limits[row]), int(self.states[row])
        return make_result(board, *facts, *self._win(row))

    def __iter__(self) -> Iterator[Result]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        unknown, solved, unsolvable = (np.count_nonzero(self.status == s) for s in Status)
        return f"<Batch: {solved:,} solved, {unsolvable:,} unsolvable, {unknown:,} unknown>"

    def _win(self, row: int) -> tuple[int, int, bytes | None]:
        """The lower bound, the length and the packed moves."""
        if self.lengths[row] < 0:
            return 0, 0, None
        length, bound, block, offset, size = self._rows.details[row].tolist()
        return bound, length, self._rows.moves[block][offset : offset + size]

    def records(self) -> Iterator[dict[str, int | str | None]]:
        """The rows of `to_csv` as dicts, with None for an empty field."""
        names = [status.name.lower() for status in Status]
        inputs = self._inputs
        for row in range(len(self)):
            number = inputs.deals.item(row)
            _, length, moves = self._win(row)
            values = (
                row,
                number if number > 0 else None,
                inputs.cells if number > 0 else len(inputs.boards[-1 - number].cells),
                names[self.status.item(row)],
                self.states.item(row),
                None if moves is None else length,
                None if moves is None else " ".join(map(str, unpack_moves(moves))),
            )
            yield dict(zip(FIELDS, values, strict=True))

    def to_csv(self, path: str | os.PathLike[str] | TextIO) -> None:
        """Write index, deal, cells, status, states, length and moves to a path or a text file."""
        write_csv(path, FIELDS, (record.values() for record in self.records()))


def solve_many(
    deals: Deals,
    *,
    cells: int | None = None,
    mode: str = "fast",
    keep_moves: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> Batch:
    """Solve a range, an array or any iterable of deal numbers or boards, on every usable core.

    `max_states` and `timeout` are for each deal, and `max_memory` for the whole call. Without a
    timeout, each result is the one that `solve` gives, whatever the order and the workers.
    `progress(done, total)` is called in the caller's thread; an error that it raises ends the call.
    """
    task = task_for(mode)
    inputs = read_inputs(deals, cells)
    limits = max_states, max_memory, timeout
    rows = run_many(
        task, inputs, limits, keep_moves=bool(keep_moves), workers=workers, progress=progress
    )
    return Batch(inputs, rows)


def min_cells_many(
    deals: Deals,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> NDArray[np.int8]:
    """`min_cells` of each input: -1 where undecided, and -2 where seven cells are too few."""
    limits = max_states, max_memory, timeout
    inputs = read_inputs(deals)
    rows = run_many(Task.FEWEST_CELLS, inputs, limits, workers=workers, progress=progress)
    return rows.answers.view(np.int8)


def observe_many(
    deals: Deals, *, workers: int | None = None, progress: Progress | None = None
) -> NDArray[np.int32]:
    """The simulated player's evidence, a row an input (see _engine/player/play.pxd)."""
    limits = None, DEFAULT_MEMORY, None
    rows = run_many(Task.OBSERVE, read_inputs(deals), limits, workers=workers, progress=progress)
    if rows.limits.any():
        raise MemoryError("the system refused the simulated player its memory")
    return rows.details
