"""The results of solving many positions."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, SupportsIndex, TextIO, overload

import numpy as np
from numpy.typing import NDArray

from freecell._bridge import unpack_moves
from freecell._support.checks import quote
from freecell._support.tables import write_csv
from freecell.batch.inputs import Inputs
from freecell.batch.winnable import Winnable, winnable_share
from freecell.batch.workers import Rows
from freecell.moves import INDEX
from freecell.rules import is_freecell
from freecell.solver import Result, Status, make_result

# The columns of every table of results. Others follow only where they have something to say, so
# that a table of FreeCell's Microsoft deals stays as its readers know it.
FIELDS = ("index", "deal", "cells", "status", "states", "length", "moves")

_STATUS_NAMES = [status.name.lower() for status in Status]
_RECORDS_AT_ONCE = 4096

Selection = slice | Sequence[int] | NDArray[np.integer[Any]] | NDArray[np.bool_]


class Batch:
    """The results of `solve_many`, as NumPy arrays in input order.

    `batch[i]` is a `Result`. A slice, a mask or an array of indexes gives a smaller batch.
    """

    deals: NDArray[np.int64]
    """Deal numbers; -1 for an input that was a board or a row of an array."""
    status: NDArray[np.uint8]
    """Values of `Status`."""
    states: NDArray[np.int64]
    """Positions searched."""
    lengths: NDArray[np.int32]
    """Wins' lengths, as `Result.length` counts them; -1 where there is none."""
    limits: NDArray[np.uint8]
    """What stopped each search: 0 nothing, 1 states, 2 memory, 3 time."""

    def __init__(self, inputs: Inputs, rows: Rows, shortest: bool = False) -> None:
        self._inputs = inputs
        self._rows = rows
        self._shortest = shortest
        all_numbers = not inputs.boards and inputs.positions is None
        self.deals = inputs.deals if all_numbers else np.maximum(inputs.deals, -1)
        self.status = rows.answers
        self.states = rows.states
        self.limits = rows.limits
        measured = rows.details.shape[1] > 0
        self.lengths = rows.details[:, 0].copy() if measured else np.full(len(self), -1, np.int32)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_shortest" not in state:  # pickled by a release that played FreeCell alone
            moves = list(map(_widen_places, state["_rows"].moves))
            state |= {"_shortest": False, "_rows": replace(state["_rows"], moves=moves)}
        vars(self).update(state)

    @property
    def lower_bounds(self) -> NDArray[np.int32]:
        """No win is shorter than this; -1 where `lengths` is."""
        return self._lower_bounds(slice(None))

    @property
    def optimal(self) -> NDArray[np.bool_]:
        """Where the length is proved to be that of a shortest win."""
        proved: NDArray[np.bool_] = (self.lengths >= 0) & (self.lengths == self.lower_bounds)
        return proved

    @property
    def unsolvable(self) -> NDArray[np.int64]:
        """The deals that are proved impossible."""
        return self.deals[np.equal(self.status, Status.UNSOLVABLE)]

    @property
    def unknown(self) -> NDArray[np.int64]:
        """The deals that reached a limit."""
        return self.deals[np.equal(self.status, Status.UNKNOWN)]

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
        return self._result(row)

    def __iter__(self) -> Iterator[Result]:
        return map(self._result, range(len(self)))

    def __repr__(self) -> str:
        unknown, solved, unsolvable = self.counts.values()
        proved = f" ({np.count_nonzero(self.optimal):,} proved shortest)" if self._shortest else ""
        return f"<Batch: {solved:,} solved{proved}, {unsolvable:,} unsolvable, {unknown:,} unknown>"

    def to_dict(self) -> dict[str, list[Any]]:
        """The columns of `to_csv` as lists, for a data frame. An empty field is None."""
        return self._columns(slice(None), self._fields())

    def records(self) -> Iterator[dict[str, int | str | None]]:
        """The rows of `to_csv` as dicts, with None for an empty field."""
        fields = self._fields()
        return (dict(zip(fields, values, strict=True)) for values in self._values(fields))

    def to_csv(self, path: str | os.PathLike[str] | TextIO) -> None:
        """Write a row for each input to a path or an open text file.

        The columns are index, deal, cells, status, states, length and moves. Mode "shortest" adds
        lower_bound and optimal, a game other than FreeCell adds rules, and random deals add scheme.
        """
        fields = self._fields()
        write_csv(path, fields, self._values(fields))

    def _result(self, row: int) -> Result:
        facts = self.status.item(row), self.limits.item(row), self.states.item(row)
        result = make_result(self._inputs.board(row), *facts, 0, 0, self._moves(row))
        if self.lengths[row] < 0:
            return result
        length, bound = self._rows.details[row, :2].tolist()
        return replace(result, length=length, lower_bound=bound)

    def _take(self, rows: NDArray[np.intp]) -> Batch:
        whole = self._rows
        part = Rows(
            whole.answers[rows],
            whole.limits[rows],
            whole.states[rows],
            whole.details[rows],
            whole.moves,
        )
        return Batch(self._inputs.take(rows), part, self._shortest)

    def _lower_bounds(self, rows: slice) -> NDArray[np.int32]:
        lengths = self.lengths[rows]
        if not self._rows.details.shape[1]:
            return lengths.copy()
        return np.where(lengths < 0, lengths, self._rows.details[rows, 1])

    def _moves(self, row: int) -> bytes | None:
        """The packed moves of a win, if they were kept."""
        if not self._rows.moves or self.lengths[row] < 0:
            return None
        block, offset, size = map(int, self._rows.details[row, 2:])
        return self._rows.moves[block][offset : offset + size]

    def _fields(self) -> list[str]:
        fields = [*FIELDS, "lower_bound", "optimal"] if self._shortest else [*FIELDS]
        if not all(map(is_freecell, self._inputs.games())):
            fields.append("rules")
        if self._inputs.scheme == "random":
            fields.append("scheme")
        return fields

    def _values(self, fields: list[str]) -> Iterator[tuple[Any, ...]]:
        for begin in range(0, len(self), _RECORDS_AT_ONCE):
            columns = self._columns(slice(begin, begin + _RECORDS_AT_ONCE), fields)
            yield from zip(*columns.values(), strict=True)

    def _columns(self, rows: slice, fields: list[str]) -> dict[str, list[Any]]:
        index = range(len(self))[rows]
        games = self._inputs.rules_of(rows)
        lengths, bounds = _or_none(self.lengths[rows]), _or_none(self._lower_bounds(rows))
        columns: dict[str, list[Any]] = {
            "index": list(index),
            "deal": _or_none(self.deals[rows]),
            "cells": [rules.cells for rules in games],
            "status": [_STATUS_NAMES[status] for status in self.status[rows].tolist()],
            "states": self.states[rows].tolist(),
            "length": lengths,
            "moves": [_notation(self._moves(row)) for row in index],
        }
        if "optimal" in fields:
            columns["lower_bound"] = bounds
            pairs = zip(lengths, bounds, strict=True)
            columns["optimal"] = [None if n is None else n == bound for n, bound in pairs]
        if "rules" in fields:
            columns["rules"] = list(map(cache(str), games))
        if "scheme" in fields:
            columns["scheme"] = [self._inputs.scheme] * len(index)
        return columns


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


def _widen_places(moves: bytes) -> bytes:
    """Today's packed moves for those with four bits a place: 8 columns, 7 cells and home."""
    codes = np.frombuffer(moves, np.uint16)
    places = np.array([INDEX[place] for place in "12345678abcdefgh"], np.uint16)
    return bytes(places[codes & 15] | places[codes >> 4 & 15] << 5 | codes >> 8 << 10)


def _or_none(numbers: NDArray[np.integer[Any]]) -> list[int | None]:
    return [None if number < 0 else number for number in numbers.tolist()]


def _notation(moves: bytes | None) -> str | None:
    return None if moves is None else " ".join(map(str, unpack_moves(moves)))
