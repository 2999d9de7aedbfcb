"""Modes "short" and "shortest" under every kind of rules, against searches of the naive model."""

import itertools
import random
from dataclasses import replace

import pytest

from freecell import Board, Rules, Status, solve
from freecell.rules import PRESETS
from tests import naive
from tests._engine.probes import estimate
from tests.strategies import random_rules, scattered, to_board
from tests.wins import assert_wins

KINDS = [
    Rules(build=build, fill=fill, runs=runs)
    for build, fill, runs in itertools.product(
        ["alternate", "suit", "any"], ["any", "kings", "none"], ["limited", "unlimited"]
    )
]


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_shortest_equals_breadth_first_search(kind):
    rng = random.Random(str(kind))
    with_detours = 0
    while with_detours < 6:
        rules = replace(kind, columns=rng.choice([4, 4, 5]), cells=rng.choice([0, 1, 1, 2]))
        board = scattered(rng, rng.randint(6, 8), rules=rules)
        result = solve(board, mode="shortest")
        if result.length == 52 - sum(board.foundations.values()):
            continue  # no win can be shorter
        distance = naive.distance(naive.from_board(board))
        assert result.length == result.lower_bound == distance
        if distance is not None:
            assert estimate(board) <= distance
            assert_wins(result)
            with_detours += 1


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_no_move_leads_to_a_shorter_win(kind):
    """A search that missed some kind of move would do better once that move had been made."""
    rng = random.Random(str(kind))
    checked = 0
    while checked < 4:
        rules = replace(kind, columns=rng.randint(4, 11), cells=rng.randint(0, 3))
        board = scattered(rng, rng.randint(14, 24), rules=rules)
        result = solve(board, mode="shortest", max_states=20_000)
        if result.optimal and result.length > estimate(board):
            lengths = [
                solve(to_board(position), mode="shortest", max_states=20_000).length
                for position in naive.neighbours(naive.from_board(board))
            ]
            assert min(length for length in lengths if length is not None) == result.length - 1
            checked += 1


def test_estimate_never_exceeds_what_is_left_of_a_win():
    rng = random.Random(3)
    won = 0
    while won < 25:
        board = scattered(rng, rng.choice([30, 52]), rules=random_rules(rng))
        result = solve(board, max_states=8_000)
        if result.status is Status.SOLVED:
            assert_wins(result)
            moves = board.expand(result.moves)
            for played, move in enumerate(moves):
                assert played % 8 or estimate(board) <= len(moves) - played
                board = board.play(move)
            won += 1


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "good_measure"])
def test_short_beats_fast_in_every_preset(name):
    fast = (solve(n, rules=name, mode="fast", max_states=20_000) for n in itertools.count(1))
    wins = list(itertools.islice((result for result in fast if result.moves), 2))
    shorts = [solve(win.board) for win in wins]
    for short in shorts:
        assert_wins(short)
    assert sum(short.length for short in shorts) < sum(win.length for win in wins)


def test_an_unlimited_run_is_one_move():
    """With no free space, a win must move one of the two runs whole."""
    rules = Rules(columns=4, cells=0, build="suit", fill="none", runs="unlimited")
    homes = {"C": 9, "D": 13, "H": 8, "S": 13}
    columns = [["9H", "QC", "JC"], ["KC"], ["KH"], ["TC", "QH", "JH", "TH"]]
    board = Board(columns, [], homes, rules=rules)
    result = solve(board, mode="shortest")
    assert result.optimal
    assert result.length == len(result.moves) == naive.distance(naive.from_board(board))
    assert any(move.count > 1 for move in result.moves)
