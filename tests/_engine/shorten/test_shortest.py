"""Mode "shortest" and its lower bound, against searches of the naive model."""

import random
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import Board, Status, deal, solve, solve_many
from tests import naive
from tests._engine.probes import estimate
from tests.strategies import endgames, positions, scattered, to_board
from tests.wins import assert_wins, has_win_within

QUICK_DEAL = 5_000_000_005  # proved at 78 moves
SLOW_DEAL = 5_000_000_007  # 92 moves, after over a million positions


def unlimited_cells_length(board, columns):
    """The shortest win when any number of cards can be put aside, by trying every order."""

    @cache
    def lifts(columns):
        left = [card for column in columns for card in column]
        costs = []
        for i, column in enumerate(columns):
            if column:
                end = column[-1]
                blocked = any(card.suit == end.suit and card.rank < end.rank for card in left)
                costs.append(blocked + lifts((*columns[:i], column[:-1], *columns[i + 1 :])))
        return min(costs, default=0)

    return 52 - sum(board.foundations.values()) + lifts(tuple(columns))


@settings(max_examples=120)
@given(endgames(max_cards=8, max_cells=3))
def test_equals_breadth_first_search(board):
    distance = naive.distance(naive.from_board(board))
    result = solve(board, mode="shortest")
    assert result.length == result.lower_bound == distance
    if distance is not None:
        assert result.optimal
        assert result.limit is None
        assert estimate(board) <= distance
        assert_wins(result)


def test_no_shorter_win_exists_where_space_is_short():
    """Endgames in which the cells' limit costs moves, so that only a sweep proves the length."""
    rng = random.Random(1)
    checked = 0
    while checked < 25:
        board = scattered(rng, rng.randint(16, 24), rng.randint(0, 2))
        result = solve(board, mode="shortest")
        if result.moves is not None and result.length > estimate(board):
            assert result.optimal
            assert_wins(result)
            assert not has_win_within(naive.from_board(board), result.length - 1)
            checked += 1


@settings(max_examples=150)
@given(endgames(min_cards=6, max_cards=18, max_cells=7))
def test_estimate_is_the_optimum_with_unlimited_cells(board):
    """Columns that are one run are left out of it."""

    def is_run(column):
        return all(naive.fits(str(card), str(base)) for base, card in pairwise(column))

    disordered = [column for column in board.columns if not is_run(column)]
    assert estimate(board) == unlimited_cells_length(board, disordered)
    assert estimate(board) <= unlimited_cells_length(board, board.columns)


@settings(max_examples=100)
@given(positions())
def test_estimate_never_exceeds_what_is_left_of_a_win(board):
    result = solve(board, max_states=20_000)
    steps = board.expand(result.moves or ())
    for played, step in enumerate(steps):
        assert estimate(board) <= len(steps) - played
        board = board.play(step)


def test_estimates_of_the_first_deals():
    assert [estimate(deal(n)) for n in range(1, 11)] == [74, 68, 70, 73, 78, 73, 72, 70, 80, 74]


@settings(max_examples=40)
@given(endgames(min_cards=20, max_cards=32, max_cells=3), st.randoms(use_true_random=False))
def test_lengths_of_neighbours_agree(board, rng):
    """A move gains at most one, and the first move of a shortest win gains exactly one."""
    result = solve(board, mode="shortest", max_states=100_000)
    if not result.optimal:
        return
    first = board.expand(result.moves)[0]
    assert solve(board.play(first), mode="shortest").length == result.length - 1
    neighbours = list(naive.neighbours(naive.from_board(board)))
    for position in rng.sample(neighbours, min(4, len(neighbours))):
        other = solve(to_board(position), max_states=100_000)
        assert other.length is None or other.length >= result.length - 1


def test_published_lengths(published_lengths):
    proved = 0
    for number, length in published_lengths.items():
        result = solve(number, mode="shortest", max_states=100_000)
        assert result.lower_bound <= length <= result.length
        proved += result.optimal
    assert proved >= 5


def test_bounds_close_in():
    bounds = []
    result = solve(QUICK_DEAL, mode="shortest", on_bounds=lambda *pair: bounds.append(pair))
    lower, upper = zip(*bounds, strict=True)
    assert len(set(bounds)) == len(bounds) > 2
    assert list(lower) == sorted(lower)
    assert list(upper) == sorted(upper, reverse=True)
    assert bounds[-1] == (result.lower_bound, result.length) == (78, 78)
    assert_wins(result)


@pytest.mark.parametrize(
    ("limits", "name"),
    [
        ({"max_states": 50_000}, "states"),
        ({"max_memory": 3 * 2**20}, "memory"),
        ({"timeout": 0.1}, "time"),
    ],
)
def test_a_limit_leaves_the_best_win_so_far(limits, name):
    result = solve(SLOW_DEAL, mode="shortest", **limits)
    assert (result.status, result.optimal, result.limit) == (Status.SOLVED, False, name)
    assert result.lower_bound < 92 <= result.length
    assert_wins(result)


def test_a_limit_only_cuts_the_search_short():
    full = solve(QUICK_DEAL, mode="shortest")
    assert solve(QUICK_DEAL, mode="shortest", max_states=full.states) == full
    cut = solve(QUICK_DEAL, mode="shortest", max_states=full.states - 1)
    assert (cut.optimal, cut.limit, cut.states) == (False, "states", full.states - 1)


def test_every_memory_limit_gives_a_sound_result():
    for kilobytes in range(64, 3200, 96):
        result = solve(QUICK_DEAL, mode="shortest", max_memory=kilobytes * 1024)
        assert result.optimal or result.limit == "memory"
        if result.moves is not None:
            assert result.lower_bound <= 78 <= result.length
            assert_wins(result)


def test_a_batch_gives_the_same_proofs():
    numbers = [QUICK_DEAL, 5_000_000_010, 5_000_000_012, QUICK_DEAL]
    batch = solve_many(numbers, mode="shortest", keep_moves=True, workers=2)
    assert [batch[i] for i in range(4)] == [solve(n, mode="shortest") for n in numbers]
    assert list(batch.lengths) == [78, 78, 75, 78]


def test_a_won_board_takes_no_moves():
    won = Board([[]] * 8, [None] * 4, dict.fromkeys("CDHS", 13))
    result = solve(won, mode="shortest")
    assert (result.moves, result.length, result.optimal) == ((), 0, True)
