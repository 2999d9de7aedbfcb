"""The positions of a batch, checked and ready for the core."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell import _core
from freecell._bridge import pack
from freecell._support.checks import quote
from freecell.board import DEFAULT_CELLS, Board, check_cells
from freecell.deals import MAX_DEAL, check_deal_number
from freecell.rules import engine_code, resolve

Deals = Iterable[Board | SupportsIndex]


@dataclass(frozen=True)
class Inputs:
    """Checked positions. `deals` holds a deal number, or -1 - k for `boards[k]`."""

    deals: NDArray[np.int64]
    boards: list[Board]
    cells: int

    def starts(self) -> _core.Starts:
        """The same positions in the core's form."""
        rows = np.frombuffer(b"".join(map(pack, self.boards)), np.uint8).reshape(-1, 58)
        return _core.Starts(self.deals, engine_code(resolve(None, self.cells)), positions=rows)


def read_inputs(deals: Deals, cells: int | None = None) -> Inputs:
    """Check a range, an array or any iterable of deal numbers and boards."""
    count = DEFAULT_CELLS if cells is None else check_cells(cells)
    if isinstance(deals, range):
        for end in (*deals[:1], *deals[-1:]):
            check_deal_number(end)
        step = deals.step if len(deals) > 1 else 1
        start = deals.start if deals else 0
        return Inputs(np.arange(start, start + step * len(deals), step, dtype=np.int64), [], count)
    if isinstance(deals, np.ndarray) and deals.ndim != 1:
        raise ValueError(f"an array of deals must have one dimension, not {deals.ndim}")
    if type(deals) is np.ndarray and deals.dtype.kind in "iu":
        if len(deals):
            check_deal_number(int(deals.min()))
            check_deal_number(int(deals.max()))
        return Inputs(deals.astype(np.int64, order="C"), [], count)
    if isinstance(deals, str | bytes | bytearray) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be an iterable of deal numbers or boards, not {quote(deals)}")
    numbers = array("q")
    boards: list[Board] = []
    for item in deals:
        if type(item) is int and 1 <= item <= MAX_DEAL:
            numbers.append(item)
        elif isinstance(item, Board):
            boards.append(item if cells is None else item.with_cells(count))
            numbers.append(-len(boards))
        else:
            numbers.append(check_deal_number(item))
    return Inputs(np.array(numbers, np.int64), boards, count)
