"""The core's solvers: the schedules that they follow, and those that wait to be reused."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from freecell import _core
from freecell.rules import Rules, engine_code

WEIGHTS_FILE = Path(__file__).with_name("data") / "weights.json"

# The answers of Task.FEWEST_CELLS that are not a number of cells.
CELLS_UNKNOWN = -1
NO_CELLS_SUFFICE = -2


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


def run_recording(request: _core.Request, board: bytes) -> tuple[int, int, int, bytearray]:
    """`run_one` for Task.RECORD. Gives the verdict, limit, states and records."""
    solver = take_solver()
    try:
        verdict, limit, states, *_ = solver.run_one(request, board)
    finally:
        records = solver.take_records()
    put_back(solver)
    return verdict, limit, states, records
