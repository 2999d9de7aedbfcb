"""Mode "par": a win in few moves as a player counts them, where a run is one."""

import random

import pytest

from freecell import Status, deal, solve
from tests import naive
from tests.strategies import random_position, random_rules, scattered
from tests.wins import assert_wins


@pytest.mark.parametrize("rules", ["8x1", "8x2", "freecell", "bakers_game", "seahaven", "7x4"])
def test_par_takes_fewer_moves_than_a_short_win(rules):
    boards = (deal(number, rules=rules) for number in range(1, 100))
    won = [b for b in boards if solve(b, mode="fast", max_states=2_000).status is Status.SOLVED][:8]
    pars = [solve(board, mode="par") for board in won]
    for result in pars:
        assert_wins(result)
        assert result.lower_bound <= result.par
    assert sum(result.par for result in pars) < sum(solve(board).par for board in won)


def test_par_wins_from_any_position_and_within_any_limit():
    rng = random.Random(1)
    for board in (random_position(rng) for _ in range(40)):
        fast, par = (solve(board, mode=mode, max_states=3_000) for mode in ("fast", "par"))
        assert par.status is fast.status
        if fast.status is Status.SOLVED:
            assert_wins(par)
            assert par.par <= fast.par


def test_par_wins_under_any_rules():
    rng, runs = random.Random(2), 0
    for _ in range(300):
        board = scattered(rng, rng.randint(8, 40), rules=random_rules(rng))
        fast, par = (solve(board, mode=mode, max_states=3_000) for mode in ("fast", "par"))
        assert par.status is fast.status
        if fast.status is Status.SOLVED:
            assert naive.is_won(naive.replay(naive.from_board(board), par.moves))
            assert par.lower_bound <= par.par <= fast.par
            runs += any(move.count > 1 for move in par.moves)
    assert runs >= 30
