"""The positions of a batch, checked and ready for the core."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from freecell import _core
from freecell._support.checks import quote
from freecell.batch.positions import Positions, check_positions, is_a_row, own_rows
from freecell.board import Board, pack_position, unpack_position
from freecell.cards import DECK
from freecell.deals import (
    SCHEMES,
    AnyDeal,
    Deal,
    as_deal,
    check_deal_number,
    check_dealable,
    check_scheme,
    number_range,
)
from freecell.errors import BoardError
from freecell.frames.columns import Chunk, Coded
from freecell.rules import Rules, engine_code, resolve, with_cell_count
from freecell.solver import engine_board

_LOW_BITS = 63


@dataclass(frozen=True, eq=False)
class Inputs:
    """Checked positions. `inputs[i]` is a Deal.

    An entry is a deal number under `rules` and `scheme`, or -1 - k for the k-th input of any other
    kind: row k of `positions` if that is an array, and otherwise `others[k]`. A PySolFC number may
    not fit an entry, which then has its low 63 bits. The rest are in the same row of `high`.
    """

    entries: NDArray[np.int64]
    rules: Rules
    scheme: str = "microsoft"
    high: NDArray[np.uint8] | None = None
    others: Sequence[Deal] = ()
    positions: NDArray[np.uint8] | None = None

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, row: int) -> Deal:
        entry = self.entries.item(row)
        if entry >= 0:
            high = 0 if self.high is None else self.high.item(row)
            return Deal(entry | high << _LOW_BITS, self.scheme, self.rules)
        return self.others[-1 - entry] if self.positions is None else as_deal(self.board(row))

    def board(self, row: int) -> Board:
        """The position of one input."""
        if self.positions is None:
            return self[row].board
        return unpack_position(self.positions[-1 - self.entries.item(row)].tobytes(), self.rules)

    @cached_property
    def numbers(self) -> NDArray[Any]:
        """Each deal's number, or -1: as int64 if all fit, and else as Python's integers."""
        if self.positions is not None:
            return np.full(len(self), -1, np.int64)
        numbers: NDArray[Any] = self.entries
        theirs = [-1 if deal.number is None else deal.number for deal in self.others]
        if self.high is not None:
            numbers = numbers.astype(object) | self.high.astype(object) << _LOW_BITS
        if theirs:
            numbers = numbers.astype(object if max(theirs) >> _LOW_BITS > 0 else numbers.dtype)
            numbers[self.entries < 0] = np.array(theirs, numbers.dtype)[self._other_rows()]
        return numbers

    def games(self) -> set[Rules]:
        """The different rules among the inputs."""
        return set(self.game_codes()[1]) if self.others else {self.rules}

    def game_codes(self) -> tuple[NDArray[np.int64], list[Rules]]:
        """The different rules among the inputs, after each input's index in that list."""
        return self._coded(self.rules, [deal.rules for deal in self.others])

    def take(self, rows: NDArray[np.intp] | slice) -> Inputs:
        """Some of the inputs, in this order."""
        entries = np.array(self.entries[rows])
        kept = -1 - entries[entries < 0]
        entries[entries < 0] = own_rows(len(kept))
        high = None if self.high is None else self.high[rows]
        if self.positions is not None:
            return replace(self, entries=entries, positions=self.positions[kept])
        others = [self.others[k] for k in kept.tolist()]
        return replace(self, entries=entries, high=high, others=others)

    def with_cells(self, cells: int) -> Inputs:
        """The same inputs with another number of cells, which each must be able to start with."""
        others = [as_deal(deal, cells) for deal in self.others]
        return replace(self, rules=with_cell_count(self.rules, cells), others=others)

    def starts(self) -> _core.Starts:
        """The same positions in the core's form."""
        rows = self.positions
        if self.others:
            boards = [deal.board for deal in self.others]
            alike = all(board.rules is self.rules for board in boards)
            packed = b"".join(map(pack_position if alike else engine_board, boards))
            rows = np.frombuffer(packed, np.uint8).reshape(len(self.others), -1)
        scheme = SCHEMES.index(self.scheme)
        return _core.Starts(self.entries, engine_code(self.rules), scheme, rows, self.high)

    def columns(self, rows: slice = slice(None)) -> Chunk:
        """The columns of a table that say which deal each of these rows is."""

        from freecell.formats.text import layout_text

        (game_codes, games), (scheme_codes, schemes) = self._games_and_schemes
        numbers, picked = self.numbers[rows], range(len(self))[rows]
        bare = numbers < 0
        layouts = [layout_text(self.board(picked[row])) for row in np.flatnonzero(bare).tolist()]
        return {
            "deal": numbers,
            "cells": Coded(game_codes[rows], [rules.cells for rules in games]),
            "rules": Coded(game_codes[rows], list(map(str, games))),
            "scheme": Coded(np.where(bare, -1, scheme_codes[rows]), schemes),
            "layout": Coded(np.where(bare, np.cumsum(bare) - 1, -1), layouts),
        }

    @cached_property
    def _games_and_schemes(self) -> tuple[Coded, Coded]:
        schemes = self._coded(self.scheme, [deal.scheme for deal in self.others])
        return Coded(*self.game_codes()), Coded(*schemes)

    def _coded(self, usual: Any, theirs: list[Any]) -> tuple[NDArray[np.int64], list[Any]]:
        """Each input's value as an index of a list, given the value of each of `others`."""
        if not theirs:
            return np.broadcast_to(np.int64(0), len(self)), [usual]
        indexes = {usual: 0} if len(theirs) < len(self) else {}
        found = np.array([indexes.setdefault(value, len(indexes)) for value in theirs])
        codes = np.zeros(len(self), np.int64)
        codes[self.entries < 0] = found[self._other_rows()]
        return codes, list(indexes)

    def _other_rows(self) -> NDArray[np.int64]:
        return -1 - self.entries[self.entries < 0]


Deals: TypeAlias = Iterable[AnyDeal] | NDArray[np.integer[Any]] | Inputs


def read_inputs(
    deals: Deals,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    *,
    like: Inputs | None = None,
) -> Inputs:
    """Check what `solve_many` takes. Inputs that have been read already are returned as they are.

    The options overrule what an input brings. One that brings nothing is of the game of `like`.
    """
    if isinstance(deals, Inputs):
        return deals
    game = like.rules if like is not None else resolve(rules, cells)
    plain = Inputs(own_rows(0), game, like.scheme if like is not None else check_scheme(scheme))
    if _is_frame_of_deals(deals):
        from freecell.formats.files import read_deals

        return _read_each(read_deals(deals, cells=cells, rules=rules, scheme=scheme), plain)
    if _holds_rows(deals):
        rows, game = check_positions(deals, cells, rules, None if like is None else game)  # type: ignore[arg-type]
        return replace(plain, entries=own_rows(len(rows)), rules=game, positions=rows)
    if isinstance(deals, range):
        inputs = _read_range(deals, plain)
    elif (array := _integer_array(deals)) is not None:
        inputs = _read_array(array, plain)
    else:
        inputs = _read_each(deals, plain, cells, rules, scheme)
    if inputs.high is None and is_a_row(inputs.entries):
        raise BoardError(
            "these 52 numbers are one position from `encode`, not deal numbers: "
            "write array[None] to keep it a row"
        )
    return inputs


def _is_frame_of_deals(deals: object) -> bool:
    """Whether it is a table with named columns, other than one with a column for each card."""
    if isinstance(deals, dict):
        return any(isinstance(name, str) for name in deals)
    shape: tuple[int, ...] = getattr(deals, "shape", ())
    return hasattr(deals, "columns") and len(shape) == 2 and shape[1] != len(DECK)


def _holds_rows(deals: object) -> bool:
    first = deals[0] if isinstance(deals, list | tuple) and deals else deals
    return isinstance(first, Positions) or len(getattr(deals, "shape", ())) > 1


def _integer_array(deals: object) -> NDArray[np.integer[Any]] | None:
    """An array, a data frame's column or a tensor of integers, as a NumPy array."""
    if not hasattr(deals, "__array__") or np.ma.isMaskedArray(deals):
        return None
    array = np.asarray(deals)
    return array if array.ndim == 1 and array.dtype.kind in "iu" else None


def _read_range(deals: range, plain: Inputs) -> Inputs:
    ends = [check_deal_number(end, plain.scheme) for end in (*deals[:1], *deals[-1:])]
    check_dealable(plain.rules)
    if deals[sys.maxsize // 8 :]:
        raise ValueError("the range has too many deals for any memory: use a survey")
    if max(ends, default=0) >> _LOW_BITS:
        return _with_entries(plain, list(deals))
    entries = np.arange(len(deals), dtype=np.int64)
    if len(deals) > 1:
        entries *= deals.step
    entries += ends[0] if ends else 0
    return replace(plain, entries=entries)


def _read_array(deals: NDArray[np.integer[Any]], plain: Inputs) -> Inputs:
    ends = [int(deals.min()), int(deals.max())] if len(deals) else [0]
    entries = deals.astype(np.int64, order="C")
    if len(deals) and not is_a_row(entries):  # which has a better error than its zero would
        for end in ends:
            check_deal_number(end, plain.scheme)
    check_dealable(plain.rules)
    if ends[-1] >> _LOW_BITS:
        return _with_entries(plain, deals.tolist())
    return replace(plain, entries=entries)


def _read_each(
    deals: Iterable[Any],
    plain: Inputs,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
) -> Inputs:
    """The first numbered deal sets the game of the entries."""
    if isinstance(deals, str | bytes | bytearray) or not isinstance(deals, Iterable):
        raise TypeError(f"deals must be an iterable of deal numbers or boards, not {quote(deals)}")
    rules = None if rules is None else resolve(rules)
    overruled = (cells, rules, scheme) != (None, None, None)
    lowest, highest = number_range(plain.scheme)
    entries: list[int] = []
    others: list[Deal] = []
    game: tuple[str, Rules] | None = None
    numbers_stay = False  # whether `game` is that of a plain number
    for item in deals:
        if numbers_stay and type(item) is int and lowest <= item <= highest:
            entries.append(item)
            continue
        if isinstance(item, Deal) and not overruled:
            deal = item
        elif isinstance(item, (Board, Deal, str)):
            deal = as_deal(item, cells, rules, scheme)
        else:
            deal = Deal(check_deal_number(_whole(item), plain.scheme), plain.scheme, plain.rules)
        if deal.number is not None and game is None:
            game = deal.scheme, deal.rules
            numbers_stay = game == (plain.scheme, plain.rules)
        if deal.number is not None and game == (deal.scheme, deal.rules):
            entries.append(deal.number)
        else:
            others.append(deal)
            entries.append(-len(others))
    if game is not None:
        plain = replace(plain, scheme=game[0], rules=game[1])
    return _with_entries(replace(plain, others=others), entries)


def _whole(item: object) -> object:
    """A data frame holds PySolFC's numbers as decimals."""
    return int(item) if isinstance(item, Decimal) and item.as_tuple().exponent == 0 else item


def _with_entries(inputs: Inputs, entries: list[int]) -> Inputs:
    if max(entries, default=0) >> _LOW_BITS <= 0:
        return replace(inputs, entries=np.array(entries, np.int64))
    wide = np.array(entries, object)
    high = np.maximum(wide >> _LOW_BITS, 0)
    low = wide - (high << _LOW_BITS)
    return replace(inputs, entries=low.astype(np.int64), high=high.astype(np.uint8))
