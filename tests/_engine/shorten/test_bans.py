"""The sweep alone, which bans hops, against searches that ban none."""

import random
from dataclasses import replace

import pytest

from freecell import Board, Rules, _core, solve
from freecell.solver import make_result
from tests import naive
from tests._engine.probes import estimate, work
from tests.strategies import random_rules, scattered
from tests.wins import assert_wins, has_win_within


def swept_length(board):
    """The length that sweeps prove with no beam to help, or None. The win is replayed."""
    result = make_result(board, *work(_core.Task.SWEEP, board, 30_000, keep_moves=True))
    if not result.optimal:
        return None
    assert_wins(result)
    return result.length


@pytest.mark.parametrize("cells", range(8))
@pytest.mark.parametrize("any_rules", [False, True])
def test_the_beam_finds_no_shorter_win(cells, any_rules):
    """The beam of mode "short" obeys no ban, and on boards this small it is seldom beaten."""
    rng = random.Random(cells)
    checked = 0
    while checked < 150:
        rules = replace(random_rules(rng, 9), runs="limited") if any_rules else Rules()
        board = scattered(rng, rng.randint(16, 40), cells, rules)
        length = swept_length(board)
        if length is not None:
            assert length <= solve(board, max_states=30_000).length
            checked += 1


@pytest.mark.parametrize("cells", range(8))
def test_the_naive_model_finds_no_shorter_win(cells):
    """Four columns make space short, even with many cells."""
    rng = random.Random(cells)
    checked = 0
    while checked < 3:
        board = scattered(rng, rng.randint(10, 16) + cells, rules=Rules(columns=4, cells=cells))
        length = swept_length(board)
        if length is not None and length > estimate(board):
            assert not has_win_within(naive.from_board(board), length - 1)
            checked += 1


@pytest.mark.parametrize(
    ("columns", "cells", "homes", "length"),
    [
        (
            "TD 9S 8C KH KD QS, TC QC JH 8S JD, KS QD, TS KC QH JS 9C JC",
            ["TH", None],
            (7, 9, 9, 7),
            35,
        ),
        (", TD 9H TH 8D KC QD 9D, QS JH 7H TS, KD QC JS KH 8H JD", ["KS", "QH"], (11, 7, 6, 9), 37),
    ],
)
def test_a_card_may_go_back_to_its_own_column(columns, cells, homes, length):
    """Few boards need that hop. Without it, these two take eight more moves."""
    board = Board(
        [column.split() for column in columns.split(",")],
        cells,
        dict(zip("CDHS", homes, strict=True)),
        rules=Rules(columns=4, cells=2),
    )
    assert swept_length(board) == length
    assert not has_win_within(naive.from_board(board), length - 1)
