"""A solver's tables are reused, so a result must not depend on what it worked on before."""

import random

import pytest

from freecell import _bridge, _core, deal
from freecell._core import Task
from freecell.board import moves_of
from freecell.limits import Limits
from freecell.solver import engine_board

GAMES = ["freecell"] * 6 + ["8x2", "bakers_game", "relaxed_freecell", "streets_and_alleys cells=2"]
TASKS = [Task.FAST, Task.SHORT, Task.SHORTEST, Task.PAR, Task.FEWEST_CELLS, Task.PROVE]


@pytest.fixture(scope="module")
def middle_games():
    """Positions on the way to a win. Unlike deals, they differ in which cards have never moved."""
    rng, solver, boards = random.Random(25), _core.Solver(_bridge.STRATEGY), []
    request = Limits(5_000).request(Task.FAST, keep_moves=True)
    for rules in GAMES * 4:
        board = deal(rng.randrange(1, 10**6), rules=rules)
        moves = moves_of(solver.run_one(request, engine_board(board))[-1] or b"")
        for move in moves[: rng.randint(10, 40)]:
            board = board.play(move)
        boards.append(engine_board(board))
    return boards


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_any_order_gives_what_a_new_solver_gives(task, middle_games):
    request = Limits(8_000).request(task, keep_moves=True, shortcuts=-1)
    alone = {b: _core.Solver(_bridge.STRATEGY).run_one(request, b) for b in middle_games}
    rng, solver = random.Random(task.value), _core.Solver(_bridge.STRATEGY)
    for _ in range(2):
        for board in rng.sample(middle_games, len(middle_games)):
            assert solver.run_one(request, board) == alone[board]
