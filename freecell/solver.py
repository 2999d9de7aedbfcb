"""Solving one position."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import SupportsIndex

from freecell._bridge import (
    CELLS_UNKNOWN,
    DEFAULT_MEMORY,
    LIMIT_NAMES,
    LIMIT_OPTIONS,
    NO_CELLS_SUFFICE,
    LimitName,
    make_request,
    pack,
    run_one,
    task_for,
    unpack_moves,
)
from freecell._core import Task
from freecell._support.checks import check_callback
from freecell.board import Board
from freecell.deals import MAX_DEAL, as_board
from freecell.errors import UndecidedError, UnsolvableError
from freecell.moves import MAX_CELLS, Move
from freecell.rules import Rules, check_dealable, engine_code, resolve

__all__ = ["Result", "Status", "is_solvable", "min_cells", "solve"]


class Status(IntEnum):
    """A verdict. UNSOLVABLE is a proof; a search that reaches a limit gives UNKNOWN."""

    UNKNOWN = 0
    SOLVED = 1
    UNSOLVABLE = 2


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Result:
    """What a search found out about a position."""

    status: Status
    board: Board
    """The position that was searched, with the cells that were used."""
    states: int
    """Positions searched."""
    limit: LimitName | None = None
    """What stopped the search, if that left the verdict unknown or the length unproved."""
    moves: tuple[Move, ...] | None = None
    """A win, every foundation move included."""
    length: int | None = None
    """The win's length in single-card moves."""
    lower_bound: int | None = None
    """No win is shorter than this. None when `moves` is."""

    @property
    def optimal(self) -> bool:
        """Whether `moves` is proved to be a shortest win."""
        return self.length is not None and self.length == self.lower_bound

    def __bool__(self) -> bool:
        """Always true, as for any object. That misleads unless it is a win, so it warns."""
        if self.status is not Status.SOLVED:
            warnings.warn(
                f"a Result is always true, but this one is {self.status.name}: "
                "test `result.status is Status.SOLVED`, or call is_solvable",
                RuntimeWarning,
                stacklevel=2,
            )
        return True

    def __repr__(self) -> str:
        facts = {"length": self.length, "states": self.states, "limit": self.limit}
        known = ", ".join(f"{name}={fact!r}" for name, fact in facts.items() if fact is not None)
        return f"<Result {self.status.name}: {known}>"


def make_result(
    board: Board, status: int, limit: int, states: int, bound: int, length: int, moves: bytes | None
) -> Result:
    """A result from the core's numbers."""
    return Result(
        status=Status(status),
        board=board,
        states=states,
        limit=LIMIT_NAMES[limit],
        moves=None if moves is None else unpack_moves(moves),
        length=None if moves is None else length,
        lower_bound=None if moves is None else bound,
    )


def solve(
    board: Board | SupportsIndex,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    mode: str = "short",
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
    on_bounds: Callable[[int, int], object] | None = None,
) -> Result:
    """Find a win for a board or a deal number, or prove that there is none.

    `mode` is "fast" for any win, "short" for one near the shortest, or "shortest" for a proved
    one, when `on_bounds(lower, upper)` is called as the bounds on the length close in. The limits
    are positions, bytes and seconds. Reaching one before a verdict gives `Status.UNKNOWN`.
    """
    start = as_board(board, cells, rules)
    request = make_request(task_for(mode), max_states, max_memory, timeout, keep_moves=True)
    check_callback(on_bounds, "on_bounds")
    return make_result(start, *run_one(request, pack(start), on_bounds=on_bounds))


_DEFAULT_REQUEST = make_request(Task.FAST)


def is_solvable(
    board: Board | SupportsIndex,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> bool:
    """Whether a board or a deal number can be won. Raises UndecidedError at a limit."""
    # A deal takes microseconds, so the usual call builds no request.
    if max_states is None and timeout is None and max_memory is DEFAULT_MEMORY:
        request = _DEFAULT_REQUEST
    else:
        request = make_request(Task.FAST, max_states, max_memory, timeout)
    outcome = run_one(request, *_start(board, cells, rules))
    if not outcome[0]:
        raise undecided(outcome[1], outcome[2])
    return outcome[0] == 1


def min_cells(
    board: Board | SupportsIndex,
    *,
    rules: Rules | str | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> int:
    """The fewest cells that win a board or a deal number, counting those that hold a card now.

    The limits cover all its searches together. Raises UndecidedError at a limit, and
    UnsolvableError if seven cells are too few.
    """
    request = make_request(Task.FEWEST_CELLS, max_states, max_memory, timeout)
    fewest, limit, states, *_ = run_one(request, *_start(board, None, rules))
    if fewest == CELLS_UNKNOWN:
        raise undecided(limit, states)
    if fewest == NO_CELLS_SUFFICE:
        held = sum(card is not None for card in as_board(board, None, rules).cells)
        if held > MAX_CELLS:
            raise UnsolvableError(
                f"min_cells counts up to {MAX_CELLS} cells, but {held} hold a card already"
            )
        raise UnsolvableError(f"the position cannot be won even with {MAX_CELLS} cells")
    return fewest


def _start(
    board: Board | SupportsIndex, cells: int | None, rules: Rules | str | None
) -> tuple[bytes, None] | tuple[int, bytes]:
    """A position as `run_one` takes it. A plain deal number needs no Board."""
    if type(board) is int and 1 <= board <= MAX_DEAL:
        game = resolve(rules, cells)
        check_dealable(game)
        return board, engine_code(game)
    return pack(as_board(board, cells, rules)), None


def undecided(limit: int, states: int) -> UndecidedError:
    """The error for a search that stopped at the limit with this code."""
    name, option = list(LIMIT_OPTIONS.items())[limit - 1]
    return UndecidedError(
        f"undecided after {states:,} positions: the limit on {name} was reached; raise {option}"
    )


def _estimate(board: Board) -> int:
    """The lower bound on a win's length that the shortest search starts from."""
    return run_one(make_request(Task.ESTIMATE), pack(board))[0]
