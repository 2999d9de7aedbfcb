"""What passes to and from the core: packed boards, moves, limits, and solvers to reuse."""

import json
import math
from collections.abc import Callable
from numbers import Real
from pathlib import Path
from typing import Any

from freecell import _core
from freecell._support.checks import one_of, quote, whole_number
from freecell.board import Board, moves_of, pack_position
from freecell.limits import DEFAULT_MEMORY, LIMIT_NAMES, LIMIT_OPTIONS  # noqa: F401  TRANSITION
from freecell.moves import Move
from freecell.rules import Rules, engine_code

MODES = {"fast": _core.Task.FAST, "short": _core.Task.SHORT, "shortest": _core.Task.SHORTEST}
WEIGHTS_FILE = Path(__file__).with_name("data") / "weights.json"

# The answers of Task.FEWEST_CELLS that are not a number of cells.
CELLS_UNKNOWN = -1
NO_CELLS_SUFFICE = -2

_UNLIMITED = 2**62
_LARGEST = 2**64


def read_schedules(path: Path = WEIGHTS_FILE) -> list[dict[str, Any]]:
    """A weights file's schedules for `_core.Strategy`: each game coded, and each weight named."""
    file = json.loads(path.read_bytes())
    schedules: list[dict[str, Any]] = file["schedules"]
    for schedule in schedules:
        schedule["game"] = engine_code(Rules.named(schedule["name"]))
        for attempt in schedule["tries"]:
            attempt["weights"] = dict(zip(file["weights"], attempt["weights"], strict=True))
    return schedules


STRATEGY = _core.Strategy(read_schedules())

# Taking a solver off a list is atomic, so threads and callbacks that solve never share one.
_idle: list[_core.Solver] = []


def take_solver() -> _core.Solver:
    """A solver that nobody else is using. Hand it to `put_back` afterwards."""
    try:
        return _idle.pop()
    except IndexError:
        return _core.Solver(STRATEGY)


put_back = _idle.append
# Frees the tables that they keep, for a search that is to have all the memory.
drop_idle_solvers = _idle.clear


def run_one(
    request: _core.Request,
    board: bytes,
    on_bounds: Callable[[int, int], object] | None = None,
) -> tuple[int, int, int, int, int, bytes | None]:
    """Work in this thread on a packed position, followed by its coded rules."""
    solver = take_solver()
    outcome = solver.run_one(request, board, on_bounds=on_bounds)
    put_back(solver)
    return outcome


def record_proof(request: _core.Request, board: Board) -> tuple[int, int, int, bytearray]:
    """Carry out a request for Task.RECORD. Gives the verdict, limit, states and records."""
    solver = take_solver()
    try:
        verdict, limit, states, *_ = solver.run_one(request, pack(board))
    finally:
        records = solver.take_records()
    put_back(solver)
    return verdict, limit, states, records


def check_limits(
    max_states: object, max_memory: object, timeout: object
) -> tuple[int | None, int, float | None]:
    """Return the three limits as plain numbers, or raise TypeError or ValueError."""
    states = None if max_states is None else whole_number(max_states, "max_states", 0, _LARGEST)
    memory = whole_number(max_memory, "max_memory", 0, _LARGEST)
    if timeout is None:
        return states, memory, None
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds or None, not {quote(timeout)}")
    if timeout < 0 or timeout != timeout:  # NaN; math.isnan overflows on huge ints
        raise ValueError(f"timeout must be at least 0 seconds, not {quote(timeout)}")
    return states, memory, float(timeout) if timeout < _UNLIMITED else math.inf


def make_request(
    task: _core.Task,
    max_states: object = None,
    max_memory: object = DEFAULT_MEMORY,
    timeout: object = None,
    *,
    keep_moves: bool = False,
    shortcuts: int = 0,
    pause_seed: int = 0,
) -> _core.Request:
    """Check the limits and put them in the core's form."""
    states, memory, seconds = check_limits(max_states, max_memory, timeout)
    return _core.Request(
        task,
        keep_moves,
        _UNLIMITED if states is None else min(states, _UNLIMITED),
        min(memory, _UNLIMITED),
        -1.0 if seconds is None else seconds,
        shortcuts,
        pause_seed,
    )


def task_for(mode: str) -> _core.Task:
    """The core's task for a mode's name."""
    one_of(mode, "mode", tuple(MODES))
    return MODES[mode]


def pack(board: Board) -> bytes:
    """A board's packed position, followed by its coded rules."""
    return pack_position(board) + engine_code(board.rules)


def unpack_moves(codes: bytes) -> tuple[Move, ...]:
    """Moves from the form that _engine/base/moves.pxd describes."""
    return moves_of(codes)
