"""The results of solving many positions."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from freecell._support.checks import quote
from freecell.batch.inputs import Inputs, read_inputs
from freecell.batch.winnable import Winnable, winnable_share
from freecell.batch.workers import Rows
from freecell.board import codes_of
from freecell.deals import Deal
from freecell.frames import Tabular
from freecell.frames.columns import CHUNK_ROWS, Chunk, spans, statuses
from freecell.frames.moves import notation
from freecell.limits import LIMIT_NAMES
from freecell.solver import Result, Status, make_result

Selection = slice | Sequence[int] | NDArray[np.integer[Any]] | NDArray[np.bool_]

_CHUNK_OF_WINS = 2**13  # a win's text is some hundreds of bytes
_MOVE_SIZE = 2
_LENGTH, _BOUND, _BLOCK, _OFFSET, _SIZE = range(5)  # the fields of Rows.details


class Batch(Tabular):
    """The results of `solve_many`, as NumPy arrays in input order.

    `batch[i]` is a `Result`, and iterating gives each. A slice, a mask or an array of indexes gives
    a smaller batch. As a table it has the columns `index`, `deal`, `cells`, `status`, `states`,
    `length`, `moves`, `lower_bound`, `optimal`, `rules`, `scheme` and `layout`, and in mode "par"
    also `par`.
    """

    status: NDArray[np.uint8]
    """Values of `Status`."""
    states: NDArray[np.int64]
    """Positions searched."""
    limits: NDArray[np.uint8]
    """What stopped each search: 0 nothing, 1 states, 2 memory, 3 time, 4 the system's memory."""

    def __init__(self, inputs: Inputs, rows: Rows, mode: str = "fast") -> None:
        self._inputs = inputs
        self._rows = rows
        self._mode = mode
        self.status = rows.answers
        self.states = rows.states
        self.limits = rows.limits

    @property
    def deals(self) -> NDArray[Any]:
        """Deal numbers, as int64; -1 for an input that has none, such as a board.

        If a PySolFC number is too large for that type, the array holds Python's own integers.
        """
        return self._inputs.numbers

    @cached_property
    def lengths(self) -> NDArray[np.int32]:
        """Wins' lengths, as `Result.length` counts them; -1 where there is none."""
        return self._detail(_LENGTH)

    @cached_property
    def lower_bounds(self) -> NDArray[np.int32]:
        """No win is shorter than this; -1 where `lengths` is."""
        return self._detail(_BOUND)

    @cached_property
    def pars(self) -> NDArray[np.int32]:
        """Wins' moves as a player counts them, in mode "par" or if they were kept; otherwise -1."""
        if self._mode != "par" and not self._rows.moves:
            return np.full(len(self), -1, np.int32)
        return self._detail(_SIZE) // _MOVE_SIZE

    @property
    def optimal(self) -> NDArray[np.bool_]:
        """Where the length is proved to be that of a shortest win."""
        proved: NDArray[np.bool_] = (self.lengths >= 0) & (self.lengths == self.lower_bounds)
        return proved

    @property
    def won(self) -> NDArray[np.bool_]:
        """Where a win was found. An input that reached a limit is not won, but may be winnable."""
        return np.equal(self.status, Status.SOLVED.value)

    @property
    def unsolvable(self) -> NDArray[Any]:
        """The `deals` that are proved impossible."""
        return self.deals[np.equal(self.status, Status.UNSOLVABLE.value)]

    @property
    def unknown(self) -> NDArray[Any]:
        """The `deals` that reached a limit."""
        return self.deals[np.equal(self.status, Status.UNKNOWN.value)]

    @property
    def counts(self) -> dict[Status, int]:
        """How many inputs have each status."""
        return {status: int(np.count_nonzero(self.status == status.value)) for status in Status}

    def winnable(self, *, confidence: float = 0.95) -> Winnable:
        """The share of the decided inputs that are won (NaN if there are none), and its interval.

        The interval is Wilson's, and takes the inputs as a sample of all shuffles. Unknown ones
        count as lost for its low end and as won for its high end.
        """
        unknown, won, lost = self.counts.values()
        return winnable_share(won, lost, unknown, confidence)

    def __len__(self) -> int:
        return len(self.status)

    @overload
    def __getitem__(self, index: Selection) -> Batch: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: SupportsIndex) -> Result: ...
    def __getitem__(self, index: SupportsIndex | Selection) -> Result | Batch:
        if isinstance(index, slice) or np.ndim(index):  # type: ignore[arg-type]
            return self._take(select(index, len(self)))
        row = operator.index(index)  # type: ignore[arg-type]
        if not -len(self) <= row < len(self):
            raise IndexError(f"index {row} is out of range for a batch of {len(self)}")
        return self._result(row % len(self))

    def __iter__(self) -> Iterator[Result]:
        return map(self._result, range(len(self)))

    def __repr__(self) -> str:
        unknown, solved, unsolvable = self.counts.values()
        proved = ""
        if self._mode == "shortest":
            proved = f" ({np.count_nonzero(self.optimal):,} proved shortest)"
        return f"<Batch: {solved:,} solved{proved}, {unsolvable:,} unsolvable, {unknown:,} unknown>"

    def packed_moves(self, rows: slice = slice(None)) -> list[bytes | None]:
        """Each kept win as the engine packs it, two bytes a move; None where there is none."""
        blocks = self._rows.moves
        if not blocks:
            return [None] * len(self.status[rows])
        return [
            None if length < 0 else blocks[block][offset : offset + size]
            for length, _, block, offset, size in zip(
                *self._rows.details[rows].T.tolist(), strict=True
            )
        ]

    def _result(self, row: int) -> Result:
        facts = self.status.item(row), self.limits.item(row), self.states.item(row)
        (moves,) = self.packed_moves(slice(row, row + 1))
        bound, length = self.lower_bounds.item(row), self.lengths.item(row)
        result = make_result(self._inputs.board(row), *facts, bound, length, moves)
        if moves is None and length >= 0:  # the win was measured, but not kept
            return replace(result, length=length, lower_bound=bound)
        return result

    def _take(self, rows: NDArray[np.intp]) -> Batch:
        whole = self._rows
        part = Rows(
            whole.answers[rows],
            whole.limits[rows],
            whole.states[rows],
            whole.details[rows],
            whole.moves,
        )
        return Batch(self._inputs.take(rows), part, self._mode)

    def _detail(self, field: int) -> NDArray[np.int32]:
        """A fact about each win, and -1 where none was written down."""
        details = self._rows.details
        if not details.shape[1]:
            return np.full(len(self), -1, np.int32)
        return np.where(details[:, _LENGTH] < 0, np.int32(-1), details[:, field])

    def _chunks(self, first_index: int = 0) -> Iterator[Chunk]:
        for rows in spans(len(self), _CHUNK_OF_WINS if self._rows.moves else CHUNK_ROWS):
            which = self._inputs.columns(rows)
            lengths, bounds = self.lengths[rows], self.lower_bounds[rows]
            yield {
                "index": np.arange(first_index + rows.start, first_index + rows.stop),
                "deal": which["deal"],
                "cells": which["cells"],
                "status": statuses(self.status[rows]),
                "states": self.states[rows],
                "length": lengths,
                "moves": notation(self.packed_moves(rows)) if self._rows.moves else None,
                "lower_bound": bounds,
                "optimal": np.where(lengths < 0, -1, lengths == bounds),
                **which,
                **({"par": self.pars[rows]} if self._mode == "par" else {}),
            }


def batch_of(deal: Deal, result: Result, mode: str) -> Batch:
    """One result as the batch that its deal alone would give, with the moves kept."""
    moves = codes_of(result.moves or ())
    length = -1 if result.length is None else result.length
    rows = Rows(
        np.array([result.status], np.uint8),
        np.array([LIMIT_NAMES.index(result.limit)], np.uint8),
        np.array([result.states], np.int64),
        np.array([[length, result.lower_bound or 0, 0, 0, len(moves)]], np.int32),
        [moves],
    )
    return Batch(read_inputs([deal]), rows, mode)


def select(selection: object, size: int) -> NDArray[np.intp]:
    """The indexes that a slice, a mask or a list of indexes picks from so many items."""
    if isinstance(selection, slice):
        return np.arange(*selection.indices(size))
    picked = np.asarray(selection)
    if not picked.size:
        picked = picked.astype(np.intp)
    if picked.ndim != 1 or picked.dtype.kind not in "biu":
        raise TypeError(f"expected a slice, a mask or a list of indexes, not {quote(selection)}")
    indexes: NDArray[np.intp] = np.arange(size)[picked]
    return indexes
