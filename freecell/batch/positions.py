"""Checking an array of positions, each a row of the 52 bytes that rules/packing.py describes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from freecell import _core
from freecell.cards import DECK
from freecell.errors import BoardError
from freecell.rules import Rules, engine_code
from freecell.rules.packing import AT_HOME, describe_fault


def check_positions(array: ArrayLike, rules: Rules) -> NDArray[np.uint8]:
    """A copy of an array whose rows are all positions, or an error that names the first bad row."""
    if np.ma.is_masked(array):
        raise ValueError("an array of positions must have no masked values")
    given = np.asarray(array)
    if given.ndim != 2 or given.shape[1] != len(DECK):
        hint = "; write array[None] for one position" if given.shape == (len(DECK),) else ""
        raise BoardError(
            f"an array of positions must have the shape (n, {len(DECK)}), not {given.shape}{hint}"
        )
    if given.dtype.kind not in "iu":
        raise TypeError(f"an array of positions must hold integers, not {given.dtype}")
    rows = np.array(given, np.uint8, order="C")
    if given.dtype != np.uint8:
        rows[rows != given] = AT_HOME + 1  # the cast may have wrapped a bad value into range
    bad = _core.Starts(own_rows(len(rows)), engine_code(rules), positions=rows).encode(rows)
    if bad >= 0:
        raise BoardError(f"row {bad} is no position: {describe_fault(given[bad].tolist(), rules)}")
    return rows


def own_rows(count: int) -> NDArray[np.int64]:
    """-1, -2 and so on: what stands in place of a deal number for each of so many positions."""
    return np.arange(-1, -1 - count, -1, dtype=np.int64)
