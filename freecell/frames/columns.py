"""The columns of every table, and the forms in which their values are handed over.

A table is an iterable of chunks with the same names. It has at least one, so that a table with no
rows still has its columns. A chunk maps each name to one of these:

- a NumPy array, where a negative integer, NaN or "" is null;
- a list, where None is null;
- a `Coded`;
- a single value, which every row has.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Each column's type, by Arrow's name for it. It is the same in every table, whatever the values,
# so that tables join. The one exception is `deal` under the scheme "pysol" (see arrow.py).
# A column of any other name, such as a user's own in a pack, is text.
COLUMNS = {
    # Which deal
    "index": "int64",
    "deal": "uint64",
    "scheme": "string",
    "rules": "string",
    "cells": "int32",
    "layout": "string",
    # What a search found
    "status": "string",
    "states": "int64",
    "limit": "string",
    "length": "int32",
    "lower_bound": "int32",
    "optimal": "bool",
    "move": "string",
    "words": "string",
    "moves": "string",
    "cells_needed": "int32",
    "par": "int32",
    "solution": "string",
    "unfinished": "string",
    # Grades and packs
    "score": "float64",
    "level": "string",
    "tiers": "string",
    "win_rate": "float64",
    "evidence": "string",
    "date": "date32",
    "seed": "string",
    "format_version": "int32",
    "grader_version": "int32",
    # Counts of deals
    "solved": "int64",
    "unsolvable": "int64",
    "unknown": "int64",
    "share": "float64",
    "low": "float64",
    "high": "float64",
}

# Enough rows that the work for each chunk hardly counts, and few enough to keep memory small.
CHUNK_ROWS = 2**16

# In the order of the values of Status.
STATUS_NAMES = ("unknown", "solved", "unsolvable")


class Coded(NamedTuple):
    """Few different values: row i is `labels[codes[i]]`, or null for a negative code."""

    codes: NDArray[np.integer[Any]]
    labels: Sequence[Any]


Chunk: TypeAlias = Mapping[str, Any]
# What the writers work on: whole numbers, negative for null, or else labels.
Column: TypeAlias = NDArray[np.int64] | Coded


def statuses(values: NDArray[np.uint8]) -> Coded:
    """The `status` column for values of Status."""
    return Coded(values, STATUS_NAMES)


def spans(rows: int, size: int = CHUNK_ROWS) -> Iterator[slice]:
    """The slices that cut a table of so many rows into chunks."""
    return (slice(begin, min(begin + size, rows)) for begin in range(0, max(rows, 1), size))


def columns_of(chunk: Chunk) -> dict[str, Column]:
    """A chunk in the writers' form. A chunk of single values alone is one row."""
    sizes = (
        len(values.codes if isinstance(values, Coded) else values)
        for values in chunk.values()
        if isinstance(values, Coded | list | np.ndarray)
    )
    rows = next(sizes, 1)
    return {name: _column(name, values, rows) for name, values in chunk.items()}


def listed(column: Column) -> list[Any]:
    """A column's values as Python objects, with None for null."""
    if isinstance(column, Coded):
        labels = [*column.labels, None]
        return [labels[code] for code in np.maximum(column.codes, -1).tolist()]
    return [None if number < 0 else number for number in column.tolist()]


def _column(name: str, values: Any, rows: int) -> Column:
    if isinstance(values, Coded):
        return Coded(np.ascontiguousarray(values.codes, np.int64), values.labels)
    if isinstance(values, list):
        return Coded(np.arange(len(values), dtype=np.int64), values)
    if not isinstance(values, np.ndarray):
        return Coded(np.zeros(rows, np.int64), [values])
    kind = values.dtype.kind
    if kind == "b" or (kind == "i" and COLUMNS.get(name) == "bool"):
        return Coded(values.astype(np.int64), [False, True])
    if kind == "i" or (kind == "u" and values.max(initial=0) <= np.iinfo(np.int64).max):
        return np.ascontiguousarray(values, np.int64)
    items = [None if _is_null(item) else item for item in values.tolist()]
    return _column(name, items, rows)


def _is_null(item: object) -> bool:
    return item == "" or item != item or (isinstance(item, int) and item < 0)
