import random

import pytest

import freecell
from freecell import Status
from freecell.game import analysis
from tests.games import LAST_CARD, STUCK
from tests.wins import assert_wins


def wandered(number, moves, **options):
    rng, board = random.Random(number), freecell.deal(number, **options)
    for _ in range(moves):
        if legal := board.legal_moves():
            board = board.play(rng.choice(legal))
    return board


@pytest.mark.parametrize("quick_states", [1, 1000])
@pytest.mark.parametrize("rules", ["8x4", "8x2", "bakers_game", "relaxed_seahaven"])
def test_it_agrees_with_solving_each_next_position(monkeypatch, rules, quick_states):
    monkeypatch.setattr(analysis, "_QUICK_STATES", quick_states)
    seen = set()
    for number in range(1, 9):
        board = wandered(number, number // 2, rules=rules)
        results = freecell.analyse(board, mode="fast")
        assert tuple(results) == board.legal_moves()
        for move, result in results.items():
            assert result.board == board.play(move)
            assert result.status is freecell.solve(result.board, mode="fast").status
            if result.status is Status.SOLVED:
                assert_wins(result)
            seen.add(result.status)
    assert seen == {Status.SOLVED, Status.UNSOLVABLE}


def test_one_proof_answers_for_every_move_of_a_lost_position():
    results = freecell.analyse(11982).values()
    assert {result.status for result in results} == {Status.UNSOLVABLE}
    assert sum(result.states for result in results) == freecell.solve(11982, mode="fast").states


def test_a_known_win_spares_a_search(monkeypatch):
    monkeypatch.setattr(analysis, "_QUICK_STATES", 0)
    board = freecell.deal(1)
    board = board.play(*freecell.solve(board).moves[:20])
    results = freecell.analyse(board, mode="fast").values()
    assert any(each.status is Status.SOLVED and each.states == 0 for each in results)


@pytest.mark.parametrize(("limit", "name"), [("max_states", "states"), ("timeout", "time")])
def test_a_limit_gives_unknown(limit, name):
    results = freecell.analyse(11982, **{limit: 0}).values()
    assert {(result.status, result.limit) for result in results} == {(Status.UNKNOWN, name)}


def test_the_ends_of_a_game():
    assert freecell.analyse(STUCK) == {}
    assert {r.status for r in freecell.analyse(LAST_CARD).values()} == {Status.SOLVED}
    with pytest.raises(ValueError, match="timeout"):
        freecell.analyse(STUCK, timeout=-1)


@pytest.mark.parametrize("options", [{}, {"mode": "par"}])
def test_its_wins_are_those_of_solve(options):
    for result in freecell.analyse(40004, scheme="pysol", **options).values():
        assert result.moves == freecell.solve(result.board, **options).moves
    with pytest.raises(ValueError, match="mode"):
        freecell.analyse(STUCK, mode="best")


def test_a_limit_that_cuts_the_shortening_keeps_the_wins():
    quick = freecell.analyse(1, mode="fast", max_states=200)
    for move, result in freecell.analyse(1, max_states=200).items():
        assert result.status is quick[move].status
        if result.status is Status.SOLVED:
            assert_wins(result)
