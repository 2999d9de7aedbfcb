"""The positions of a batch, checked and ready for the core."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell import _core
from freecell._bridge import pack
from freecell._support.checks import one_of, quote
from freecell.batch.positions import check_positions, own_rows
from freecell.board import Board, board_of
from freecell.deals import MAX_DEAL, SCHEMES, as_board, check_deal_number, deal, own_cells
from freecell.deals.numbers import FIRST_PYSOL_DEAL, is_shuffled_by_pysol, scheme_code
from freecell.rules import Rules, check_dealable, engine_code, resolve
from freecell.rules.packing import unpack

Deals = Iterable[Board | SupportsIndex] | NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Inputs:
    """Checked positions.

    `deals` holds a deal number, or -1 - k for the k-th position that was given as such: row k of
    `positions` if that is an array, and otherwise `boards[k]`. A board has its own rules.
    """

    deals: NDArray[np.int64]
    boards: list[Board]
    rules: Rules
    scheme: str = "microsoft"
    positions: NDArray[np.uint8] | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "cells" in state:  # pickled by a release that played FreeCell alone
            state["rules"] = resolve(None, state.pop("cells"))
        vars(self).update(state)

    def board(self, row: int) -> Board:
        """The position of one input."""
        number = self.deals.item(row)
        if number >= 0:
            return deal(number, rules=self.rules, scheme=self.scheme)
        if self.positions is None:
            return self.boards[-1 - number]
        return board_of(unpack(self.positions[-1 - number].tobytes(), self.rules))

    def rules_of(self, rows: slice = slice(None)) -> list[Rules]:
        """The rules of each of these inputs."""
        numbers = self.deals[rows]
        if not self.boards:
            return [self.rules] * len(numbers)
        return [self.rules if n >= 0 else self.boards[-1 - n].rules for n in numbers.tolist()]

    def games(self) -> set[Rules]:
        """The different rules among the inputs."""
        return set(self.rules_of()) if self.boards else {self.rules}

    def take(self, rows: NDArray[np.intp]) -> Inputs:
        """Some of the inputs, in this order."""
        deals = self.deals[rows]
        kept = -1 - deals[deals < 0]
        deals[deals < 0] = own_rows(len(kept))
        if self.positions is not None:
            return replace(self, deals=deals, positions=self.positions[kept])
        return replace(self, deals=deals, boards=[self.boards[k] for k in kept.tolist()])

    def starts(self) -> _core.Starts:
        """The same positions in the core's form."""
        rows = self.positions
        if self.boards:
            packed = b"".join(map(pack, self.boards))
            rows = np.frombuffer(packed, np.uint8).reshape(len(self.boards), -1)
        return _core.Starts(self.deals, engine_code(self.rules), scheme_code(self.scheme), rows)


def read_inputs(
    deals: Deals | Inputs,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
) -> Inputs:
    """Check a range, an array or any iterable of deal numbers and boards, or a 2-D array.

    Inputs that have been read already are returned as they are.
    """
    if isinstance(deals, Inputs):
        return deals
    game = resolve(rules, cells)
    one_of(scheme, "scheme", SCHEMES)
    if getattr(deals, "ndim", 1) != 1:
        positions = check_positions(deals, game)  # type: ignore[arg-type]  # it has ndim
        return Inputs(own_rows(len(positions)), [], game, scheme, positions)
    numbers = _plain_numbers(deals, scheme)
    if numbers is None:
        return _read_each(deals, cells, rules, scheme)
    check_dealable(game)
    return Inputs(numbers, [], game, scheme)


def _plain_numbers(deals: Deals, scheme: str) -> NDArray[np.int64] | None:
    """A range or an integer array, checked by its ends; None for what must be read item by item."""
    if isinstance(deals, range):
        ends = [*deals[:1], *deals[-1:]]
    elif type(deals) is np.ndarray and deals.dtype.kind in "iu":
        ends = [int(deals.min()), int(deals.max())] if len(deals) else []
    else:
        return None
    if is_shuffled_by_pysol(
        max((check_deal_number(end, scheme) for end in ends), default=0), scheme
    ):
        return None
    if not isinstance(deals, range):
        return deals.astype(np.int64, order="C")
    numbers = np.arange(len(deals), dtype=np.int64)
    if len(deals) > 1:
        numbers *= deals.step
    numbers += ends[0] if ends else 0
    return numbers


def _read_each(deals: Deals, cells: int | None, rules: Rules | str | None, scheme: str) -> Inputs:
    if isinstance(deals, str | bytes | bytearray) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be an iterable of deal numbers or boards, not {quote(deals)}")
    asked = resolve(rules, cells)
    keeps_own = cells is None and rules is None
    plain = FIRST_PYSOL_DEAL - 1 if scheme == "pysol" else MAX_DEAL
    numbers = array("q")
    boards: list[Board] = []
    shared: Rules | None = None  # the rules of the first number; others like it stay numbers
    for item in deals:
        if type(item) is int and shared is asked and 1 <= item <= plain:
            numbers.append(item)
            continue
        if isinstance(item, Board):
            boards.append(as_board(item, cells, None if rules is None else asked))
        else:
            number = check_deal_number(item, scheme)
            game = resolve(None, own_cells(item)) if keeps_own else asked
            shared = shared or game
            if game == shared and not is_shuffled_by_pysol(number, scheme):
                numbers.append(number)
                continue
            boards.append(deal(number, rules=game, scheme=scheme))
        numbers.append(-len(boards))
    if shared:
        check_dealable(shared)
    return Inputs(np.array(numbers, np.int64), boards, shared or asked, scheme)
