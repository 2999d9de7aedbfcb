"""The fast search, and the choice of searches, under the rules of FreeCell's relatives."""

import random

import pytest

from freecell import Status, _core, deal, solve
from freecell._bridge import read_schedules, run_one
from freecell.limits import Limits
from freecell.rules import PRESETS
from freecell.solver import engine_board
from tests import naive, strategies
from tests._engine.probes import work
from tests.wins import assert_wins

DEALT = [name for name, rules in PRESETS.items() if rules.dealing != "none"]


@pytest.mark.parametrize("game", [*DEALT, "6x4", "9x1", "4x10", "18x0"])
def test_deals_of_every_game_are_won_and_the_wins_replay(game):
    results = [solve(n, rules=game, mode="fast", max_states=5000) for n in range(1, 13)]
    wins = [result for result in results if result.status is Status.SOLVED]
    assert len(wins) >= 2
    for result in wins[:4]:
        assert_wins(result)


def test_wins_under_random_rules_replay():
    rng = random.Random(1)
    wins = 0
    for _ in range(300):
        board = strategies.scattered(rng, rng.randint(10, 52), rules=strategies.random_rules(rng))
        result = solve(board, mode="fast", max_states=500)
        if result.status is Status.SOLVED:
            assert_wins(result)
            wins += 1
    assert wins >= 100


def test_a_try_that_keeps_no_moves_wins_only_what_can_be_won():
    rng = random.Random(2)
    lost = 0
    for _ in range(400):
        rules = strategies.random_rules(rng, max_columns=5, max_cells=1)
        board = strategies.scattered(rng, rng.randint(10, 18), rules=rules)
        if naive.solvable(naive.from_board(board), autoplay=True, limit=100) is False:
            assert work(_core.Task.TRY, board)[0] == Status.UNKNOWN, board.to_text()
            lost += 1
    assert lost >= 50


@pytest.mark.parametrize("schedule", read_schedules(), ids=lambda schedule: schedule["name"])
def test_a_game_with_a_schedule_follows_its_own(schedule):
    alone = _core.Solver(_core.Strategy([schedule]))
    request = Limits(2000).request(_core.Task.FAST)
    for number in range(1, 6):
        board = engine_board(deal(number, rules=schedule["name"]))
        assert run_one(request, board) == alone.run_one(request, board)
