"""Solving one position."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from freecell._bridge import CELLS_UNKNOWN, NO_CELLS_SUFFICE, run_one
from freecell._core import Task
from freecell._support.checks import check_callback, one_of
from freecell.board import Board, moves_of, pack_position
from freecell.deals import AnyDeal, as_board
from freecell.errors import UndecidedError, UnsolvableError
from freecell.limits import (
    DEFAULT_LIMITS,
    DEFAULT_MEMORY,
    LIMIT_NAMES,
    LimitName,
    Limits,
    undecided,
)
from freecell.moves import MAX_CELLS, Move
from freecell.rules import Rules, engine_code

MODES = {"fast": Task.FAST, "short": Task.SHORT, "shortest": Task.SHORTEST, "par": Task.PAR}


class Status(IntEnum):
    """A verdict. UNSOLVABLE is a proof; a search that reaches a limit gives UNKNOWN.

    SOLVED is true and UNSOLVABLE is false. UNKNOWN is neither, and raises UndecidedError.
    """

    UNKNOWN = 0
    SOLVED = 1
    UNSOLVABLE = 2

    def __bool__(self) -> bool:
        if self is Status.UNKNOWN:
            raise UndecidedError(
                "an unknown verdict is neither true nor false: compare it with a Status"
            )
        return self is Status.SOLVED


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Result:
    """What a search found out about a position. As a truth value it is its `status`."""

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

    @property
    def par(self) -> int | None:
        """The win's moves as a player counts them, where a run is one. Mode "par" makes it low."""
        return None if self.moves is None else len(self.moves)

    def __bool__(self) -> bool:
        if self.status is Status.UNKNOWN and self.limit:
            raise undecided(LIMIT_NAMES.index(self.limit), self.states)
        return bool(self.status)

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
        moves=None if moves is None else moves_of(moves),
        length=None if moves is None else length,
        lower_bound=None if moves is None else bound,
    )


def solve(
    board: AnyDeal,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    mode: str = "short",
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
    on_bounds: Callable[[int, int], object] | None = None,
) -> Result:
    """Find a win for a board or a deal, or prove that there is none.

    `cells`, `rules` and `scheme` name the game, as for `deal`. `mode` is "fast" for any win,
    "short" for one near the shortest, "par" for few moves as a player counts them, or "shortest"
    for a proved shortest win, when `on_bounds(lower, upper)` is called as the bounds on its length
    close in. The limits are positions, bytes and seconds. Reaching one before a verdict gives
    `Status.UNKNOWN`; after it, the best win so far.
    """
    start = as_board(board, cells, rules, scheme)
    limits = _limits(max_states, max_memory, timeout)
    check_callback(on_bounds, "on_bounds")
    return search(start, check_mode(mode), limits, on_bounds)


def is_solvable(
    board: AnyDeal,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> bool:
    """Whether a board or a deal can be won. Raises UndecidedError at a limit, as in `solve`."""
    return decide(as_board(board, cells, rules, scheme), _limits(max_states, max_memory, timeout))


def min_cells(
    board: AnyDeal,
    *,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> int:
    """The fewest cells that win a board or a deal, counting those that hold a card now.

    The limits cover all its searches together. Raises UndecidedError at a limit, and
    UnsolvableError if ten cells are too few.
    """
    start = as_board(board, None, rules, scheme)
    return fewest_cells(start, _limits(max_states, max_memory, timeout))


def check_mode(mode: object) -> str:
    """Return one of `solve`'s modes."""
    return one_of(mode, "mode", tuple(MODES))


def search(
    board: Board, mode: str, limits: Limits, on_bounds: Callable[[int, int], object] | None = None
) -> Result:
    """`solve`, for options that have been checked."""
    request = limits.request(MODES[mode], keep_moves=True)
    return make_result(board, *run_one(request, engine_board(board), on_bounds=on_bounds))


_PLAIN_VERDICT = DEFAULT_LIMITS.request(Task.FAST)


def decide(board: Board, limits: Limits) -> bool:
    """`is_solvable`, for options that have been checked."""
    request = _PLAIN_VERDICT if limits is DEFAULT_LIMITS else limits.request(Task.FAST)
    outcome = run_one(request, engine_board(board))
    if not outcome[0]:
        raise undecided(outcome[1], outcome[2])
    return outcome[0] == 1


def fewest_cells(board: Board, limits: Limits) -> int:
    """`min_cells`, for options that have been checked."""
    fewest, limit, states, *_ = run_one(limits.request(Task.FEWEST_CELLS), engine_board(board))
    if fewest == CELLS_UNKNOWN:
        raise undecided(limit, states)
    if fewest == NO_CELLS_SUFFICE:
        raise UnsolvableError(f"the position cannot be won even with {MAX_CELLS} cells")
    return fewest


def engine_board(board: Board) -> bytes:
    """A board as the core takes it: its packed position, followed by its coded rules."""
    return pack_position(board) + engine_code(board.rules)


def _limits(max_states: int | None, max_memory: int, timeout: float | None) -> Limits:
    """A deal takes microseconds to decide, so the usual call checks nothing."""
    if max_states is None and timeout is None and max_memory is DEFAULT_MEMORY:
        return DEFAULT_LIMITS
    return Limits(max_states, max_memory, timeout)
