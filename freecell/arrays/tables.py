"""Many games that are stepped together, for training and testing agents."""

import operator
import threading
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from freecell import _core
from freecell._support.checks import counted
from freecell.arrays.actions import ACTION_COUNT, action_of, first_illegal, move_of, pick_actions
from freecell.arrays.encoding import rows_of
from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.batch.positions import Positions, knowing, one_game, own_rows
from freecell.batch.results import Selection, select
from freecell.batch.solving import solve_inputs
from freecell.batch.workers import Progress
from freecell.board import Board, unpack_position
from freecell.errors import IllegalMoveError
from freecell.layouts import AT_HOME
from freecell.limits import DEFAULT_MEMORY, Limits
from freecell.moves import Move
from freecell.rules import Rules, engine_code

_Array = TypeVar("_Array", bound=NDArray[Any])


class _Moment(NamedTuple):
    """All that a step or a reset changes. It is replaced whole, so a reader needs no lock."""

    starts: NDArray[np.uint8]
    positions: NDArray[np.uint8]
    masks: NDArray[np.bool_]


class Tables:
    """Games of the same rules. The inputs, `cells`, `rules` and `scheme` are as for `solve_many`.

    An action is `7 * card + way`, with the cards numbered as in `encode`. The card moves with the
    run on it. Ways 0 to 3 put it on the next higher club, diamond, heart or spade, 4 in the first
    empty column, 5 in the first free cell, and 6 on its foundation.

    The arrays are read-only, and a step makes new ones, so those of earlier steps may be kept.
    Several threads may step and reset the games: their calls take turns.
    """

    def __init__(
        self,
        array_or_boards_or_deals: Deals,
        *,
        cells: int | None = None,
        rules: Rules | str | None = None,
        scheme: str | None = None,
    ) -> None:
        inputs = read_inputs(array_or_boards_or_deals, cells, rules, scheme)
        starts, self._rules = rows_of(inputs)
        self._options = cells, rules, scheme
        self._scheme = inputs.scheme
        self._changing = threading.Lock()
        self._now = _Moment(starts, starts, self._masks_of(starts))

    @property
    def rules(self) -> Rules:
        """The rules of all the games."""
        return self._rules

    @property
    def positions(self) -> Positions:
        """Each game's position, as `encode` gives it: shape (n, 52)."""
        return knowing(_read_only(self._now.positions), self._rules)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """Which actions are legal in each game: shape (n, 364)."""
        return _read_only(self._now.masks)

    @property
    def won(self) -> NDArray[np.bool_]:
        """Which games have every card home."""
        won: NDArray[np.bool_] = (self._now.positions[:, -4:] == AT_HOME).all(axis=1)  # the kings
        return won

    @property
    def finished(self) -> NDArray[np.bool_]:
        """Which games have no legal action, because they are won or stuck."""
        return np.asarray(~self._now.masks.any(axis=1))

    def step(self, actions: ArrayLike) -> None:
        """Make one action in each game, or none where it is -1.

        If any is illegal, this raises IllegalMoveError and no game changes.
        """
        given = np.asarray(actions)
        with self._changing:
            positions = self._now.positions.copy()
            _core.take_actions(positions, self._checked(given))
            self._now = _Moment(self._now.starts, positions, self._masks_of(positions))

    def reset(self, games: Selection | None = None, starts: Deals | None = None) -> None:
        """Begin some games again, or all of them. `games` is a mask, a slice or a list of indexes.

        Each returns to the position that it last began from, unless `starts` gives it a new one.
        Plain numbers there are of the tables' own scheme and rules. A start that brings another
        game raises BoardError, unless the tables were made with an option that overrules it.
        """
        rows = select(slice(None) if games is None else games, len(self))
        fresh = None if starts is None else self._new_starts(starts, len(rows))
        if not len(rows):
            return
        with self._changing:
            kept, positions, masks = self._now
            if fresh is not None:
                kept = _with_rows(kept, rows, fresh)
            masks = _with_rows(masks, rows, self._masks_of(kept[rows]))
            self._now = _Moment(kept, _with_rows(positions, rows, kept[rows]), masks)

    def sample(self, *, seed: np.random.Generator | int | None = None) -> NDArray[np.int64]:
        """A uniformly random legal action for each game, or -1 where it has none.

        `seed` is anything that `np.random.default_rng` takes. In a loop, give a Generator.
        """
        masks = self._now.masks
        draws, actions = np.random.default_rng(seed).random(len(masks)), np.empty(len(masks), "i8")
        pick_actions(masks.view(np.uint8), draws, actions)
        return actions

    def verdicts(
        self,
        *,
        workers: int | None = None,
        progress: Progress | None = None,
        max_states: int | None = None,
        max_memory: int = DEFAULT_MEMORY,
        timeout: float | None = None,
    ) -> NDArray[np.uint8]:
        """The `Status` of the position after each legal action: shape (n, 364).

        It is UNKNOWN, which is 0, for an illegal action and for one whose search reached a limit;
        `masks` tells those apart. The options are `solve_many`'s, with an action for a deal.
        """
        limits = Limits(max_states, max_memory, timeout)
        _, positions, masks = self._now
        legal = np.flatnonzero(masks)
        games, actions = np.divmod(legal, ACTION_COUNT)
        after = positions[games]
        _core.take_actions(after, actions.astype(np.int64, copy=False))
        inputs = Inputs(own_rows(len(after)), self._rules, positions=after)
        batch = solve_inputs(inputs, "verdict", limits, workers=workers, progress=progress)
        verdicts = np.zeros(masks.shape, np.uint8)
        verdicts.flat[legal] = batch.status
        return verdicts

    def board(self, game: SupportsIndex) -> Board:
        """One game's position as a Board."""
        row = operator.index(game)
        if not -len(self) <= row < len(self):
            raise IndexError(f"game {row} is out of range for {len(self)} tables")
        return unpack_position(self._now.positions[row].tobytes(), self._rules)

    def move(self, game: SupportsIndex, action: SupportsIndex) -> Move:
        """The move that an action means in one game. Raises IllegalMoveError if it is illegal."""
        return move_of(self.board(game), action)

    def action(self, game: SupportsIndex, move: Move | str) -> int:
        """The action for a legal move in one game.

        The action goes to the first empty column or free cell, whichever one the move names.
        """
        return action_of(self.board(game), move)

    def __len__(self) -> int:
        return len(self._now.positions)

    def __repr__(self) -> str:
        return f"<Tables: {len(self):,} of {self._rules}, {np.count_nonzero(self.won):,} won>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_changing": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _changing=threading.Lock())  # a copy has a lock of its own

    def _new_starts(self, starts: Deals, count: int) -> NDArray[np.uint8]:
        like = Inputs(own_rows(0), self._rules, self._scheme)
        fresh, game = rows_of(read_inputs(starts, *self._options, like=like))
        one_game([self._rules, game])
        if len(fresh) != count:
            raise ValueError(f"{counted(len(fresh), 'start')} for {counted(count, 'game')}")
        return fresh

    def _masks_of(self, positions: NDArray[np.uint8]) -> NDArray[np.bool_]:
        masks = np.empty((len(positions), ACTION_COUNT), np.bool_)
        _core.mask_actions(positions, engine_code(self._rules), masks.view(np.uint8))
        return masks

    def _checked(self, given: NDArray[Any]) -> NDArray[np.int64]:
        if given.shape != (len(self),):
            raise ValueError(f"actions must have the shape ({len(self)},), not {given.shape}")
        if given.dtype.kind not in "iu" and len(self):
            raise TypeError(f"actions must be integers, not {given.dtype}")
        chosen = given.astype(np.int64)
        if given.dtype.kind == "u":
            chosen[chosen < 0] = ACTION_COUNT  # the largest uint64 would pass for -1
        if (game := first_illegal(self._now.masks.view(np.uint8), chosen)) is not None:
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
