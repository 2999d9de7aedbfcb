"""The search for par: a win in few moves as a player counts them, where a run is one."""

import random

import pytest

from freecell import Batch, Status, solve_many
from freecell._bridge import DEFAULT_MEMORY
from freecell._core import Task
from freecell.batch.inputs import read_inputs
from freecell.batch.workers import run_many
from tests.strategies import random_position
from tests.wins import assert_wins


def par_wins(deals, cells=None, max_states=None):
    inputs, limits = read_inputs(deals, cells), (max_states, DEFAULT_MEMORY, None)
    return Batch(inputs, run_many(Task.PAR, inputs, limits, keep_moves=True, workers=1))


@pytest.mark.parametrize("cells", [1, 2, 3, 4])
def test_par_takes_fewer_moves_than_a_short_win(cells):
    fast = solve_many(range(1, 100), cells=cells, max_states=5_000, workers=1)
    deals = fast.deals[fast.status == Status.SOLVED][:10]
    pars = list(par_wins(deals, cells))
    shorts = solve_many(deals, cells=cells, mode="short", keep_moves=True, workers=1)
    for result in pars:
        assert_wins(result)
        assert result.lower_bound <= len(result.moves)
    assert sum(len(result.moves) for result in pars) < sum(len(result.moves) for result in shorts)


def test_par_wins_from_any_position_and_within_any_limit():
    rng = random.Random(1)
    boards = [random_position(rng) for _ in range(40)]
    fast = solve_many(boards, max_states=3_000, keep_moves=True, workers=1)
    for given, result in zip(fast, par_wins(boards, max_states=3_000), strict=True):
        assert result.status is given.status
        if given.status is Status.SOLVED:
            assert_wins(result)
            assert len(result.moves) <= len(given.moves)
