"""Many games that are stepped together, for training and testing agents."""

import operator
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from freecell import _core
from freecell._support.checks import counted
from freecell.arrays.actions import ACTIONS, action_of, move_of
from freecell.arrays.encoding import encode_with_rules
from freecell.batch.inputs import Deals
from freecell.batch.results import Selection, select
from freecell.board import Board, board_of
from freecell.errors import IllegalMoveError
from freecell.moves import Move
from freecell.rules import Rules, engine_code
from freecell.rules.packing import AT_HOME, unpack
from freecell.rules.table import Table

_Array = TypeVar("_Array", bound=NDArray[Any])


class Tables:
    """Games of the same rules, from an array of `encode`, boards or deal numbers.

    An action is `7 * card + way`, with the cards numbered as in `encode`. The card moves with the
    run on it. Ways 0 to 3 put it on the next higher club, diamond, heart or spade, 4 in the first
    empty column, 5 in the first free cell, and 6 on its foundation.

    The arrays are read-only, and a step makes new ones, so those of earlier steps may be kept.
    """

    def __init__(
        self,
        array_or_boards_or_deals: Deals,
        *,
        cells: int | None = None,
        rules: Rules | str | None = None,
        scheme: str = "microsoft",
    ) -> None:
        self._starts, self._rules = encode_with_rules(
            array_or_boards_or_deals, cells, rules, scheme
        )
        self._scheme = scheme
        self._show(self._starts)

    @property
    def rules(self) -> Rules:
        """The rules of all the games."""
        return self._rules

    @property
    def positions(self) -> NDArray[np.uint8]:
        """Each game's position, as `encode` gives it: shape (n, 52)."""
        return _read_only(self._positions)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game: shape (n, 364)."""
        return _read_only(self._masks)

    @property
    def won(self) -> NDArray[np.bool_]:
        """Which games have every card home."""
        won: NDArray[np.bool_] = (self._positions[:, -4:] == AT_HOME).all(axis=1)  # the kings
        return won

    @property
    def finished(self) -> NDArray[np.bool_]:
        """Which games have no legal action, because they are won or stuck."""
        return np.asarray(~self._masks.any(axis=1))

    def step(self, actions: ArrayLike) -> None:
        """Make one action in each game, or none where it is -1.

        If any is illegal, this raises IllegalMoveError and no game changes.
        """
        chosen = self._checked(actions)
        positions = self._positions.copy()
        _core.take_actions(positions, chosen)
        self._show(positions)

    def reset(self, games: Selection | None = None, starts: Deals | None = None) -> None:
        """Begin some games again, or all of them. `games` is a mask, a slice or a list of indexes.

        Each returns to the position that it last began from, unless `starts` gives it a new one.
        Deal numbers there are in the scheme that the tables were made with.
        """
        rows = select(slice(None) if games is None else games, len(self))
        if starts is not None:
            fresh, _ = encode_with_rules(starts, None, self._rules, self._scheme)
            if len(fresh) != len(rows):
                raise ValueError(f"{counted(len(fresh), 'start')} for {counted(len(rows), 'game')}")
            self._starts = _with_rows(self._starts, rows, fresh)
        if len(rows):
            self._show(_with_rows(self._positions, rows, self._starts[rows]))

    def board(self, game: SupportsIndex) -> Board:
        """One game's position as a Board."""
        return board_of(self._table(game))

    def move(self, game: SupportsIndex, action: SupportsIndex) -> Move:
        """The move that an action means in one game. Raises IllegalMoveError if it is illegal."""
        return move_of(self._table(game), action)

    def action(self, game: SupportsIndex, move: Move | str) -> int:
        """The action for a legal move in one game.

        The action goes to the first empty column or free cell, whichever one the move names.
        """
        return action_of(self._table(game), move)

    def __len__(self) -> int:
        return len(self._positions)

    def __repr__(self) -> str:
        return f"<Tables: {len(self):,} of {self._rules}, {np.count_nonzero(self.won):,} won>"

    def _table(self, game: SupportsIndex) -> Table:
        row = operator.index(game)
        if not -len(self) <= row < len(self):
            raise IndexError(f"game {row} is out of range for {len(self)} tables")
        return unpack(self._positions[row].tobytes(), self._rules)

    def _show(self, positions: NDArray[np.uint8]) -> None:
        """Make these the games' positions."""
        masks = np.empty((len(positions), ACTIONS), np.bool_)
        _core.mask_actions(positions, engine_code(self._rules), masks.view(np.uint8))
        self._positions, self._masks = positions, masks

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.shape != (len(self),):
            raise ValueError(f"actions must have the shape ({len(self)},), not {given.shape}")
        if given.dtype.kind not in "iu" and len(self):
            raise TypeError(f"actions must be integers, not {given.dtype}")
        chosen = given.astype(np.int64)
        in_range = (given >= 0) & (given < ACTIONS)
        legal = in_range & self._masks[np.arange(len(self)), chosen * in_range]
        for game in np.flatnonzero(~legal & (given != -1)).tolist():
            try:
                self.move(game, given[game])
            except IllegalMoveError as error:
                raise IllegalMoveError(f"game {game}, action {given[game]}: {error}") from None
        return chosen


def _with_rows(array: _Array, rows: NDArray[np.intp], values: _Array) -> _Array:
    """A copy with some rows replaced. No array is changed in place, since a caller may hold it."""
    changed = array.copy()
    changed[rows] = values
    return changed


def _read_only(array: _Array) -> _Array:
    array.flags.writeable = False
    return array
