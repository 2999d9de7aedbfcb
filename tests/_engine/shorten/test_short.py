"""Mode "short": near the optimum, from any position, and written as a person would play."""

import pytest
from hypothesis import given, settings

from freecell import Status, solve, solve_many
from tests import naive
from tests.strategies import positions, to_board
from tests.wins import assert_wins


def split_runs(board, moves):
    """The stretches of several moves that one legal move of a run could replace."""
    boards = [board]
    for move in moves:
        boards.append(boards[-1].play(move))
    keys = [naive.key(naive.from_board(each)) for each in boards]
    return [
        (i, move)
        for i, before in enumerate(boards)
        for move in before.legal_moves()
        if move.count > 1 and naive.key(naive.from_board(before.play(move))) in keys[i + 2 :]
    ]


def test_within_two_percent_of_the_published_lengths(published_lengths):
    results = [solve(number) for number in published_lengths]
    for result, length in zip(results, published_lengths.values(), strict=True):
        assert result.lower_bound <= length <= result.length
    assert sum(result.length for result in results) <= 1.02 * sum(published_lengths.values())


@settings(max_examples=150)
@given(positions())
def test_wins_whatever_fast_wins_and_is_no_longer(board):
    fast = solve(board, mode="fast", max_states=20_000)
    if fast.status is Status.SOLVED:
        short = solve(board)
        assert short.length <= fast.length
        assert_wins(short)


@pytest.mark.parametrize("cells", range(8))
def test_any_number_of_cells(cells):
    numbers = range(1, 1500 if cells == 0 else 25)
    fast = solve_many(numbers, cells=cells, max_states=20_000, workers=1)
    won = fast.deals[fast.status == Status.SOLVED][:5]
    assert len(won)
    for number in won:
        assert_wins(solve(number, cells=cells))


@pytest.mark.parametrize(("cells", "deals"), [(0, 2_500), (1, 50), (2, 15)])
def test_few_cells_still_give_a_short_win(cells, deals):
    """Trimming alone takes only a few moves off the fast win."""
    fast = solve_many(range(1, deals), cells=cells, max_states=20_000, keep_moves=True, workers=1)
    long_wins = [result for result in fast if result.moves and result.length > 150]
    assert long_wins
    for result in long_wins:
        assert solve(result.board).length < 0.85 * result.length


@pytest.mark.parametrize(
    ("rules", "states", "length"),
    [("freecell", 47_914, 810), ("seahaven", 39_966, 786), ("relaxed_freecell", 40_403, 755)],
)
def test_pinned_totals(rules, states, length):
    """These are the same on every machine. A refactoring keeps them, and training changes them."""
    batch = solve_many(range(6_000_000_001, 6_000_000_011), rules=rules, mode="short", workers=1)
    assert (batch.states.sum(), batch.lengths.sum()) == (states, length)


@pytest.mark.parametrize("cells", [2, 4])
def test_a_run_that_moves_whole_is_one_move(cells):
    results = [solve(number, cells=cells, max_states=50_000) for number in range(100, 130)]
    wins = [result for result in results if result.moves]
    assert any(move.count > 1 for result in wins for move in result.moves)
    for result in wins:
        assert split_runs(result.board, result.moves) == []


def test_one_column_may_hold_the_whole_deck():
    deck = [rank + suit for rank in "KQJT98765432A" for suit in "CDHS"]
    deck[-5:] = deck[:-6:-1]  # a two on the aces, which must step aside
    result = solve(to_board(naive.Position([deck, *[[]] * 7], [None], [0] * 4)))
    assert (result.length, result.optimal) == (53, True)
    assert_wins(result)


def test_the_same_result_whatever_was_solved_before():
    numbers = list(range(200, 220))
    alone = [solve(number) for number in numbers]
    batch = solve_many(numbers[::-1], mode="short", keep_moves=True, workers=2)
    assert [batch[i] for i in range(len(numbers))] == alone[::-1]


def test_a_limit_falls_back_on_the_fast_win_trimmed():
    saved = 0
    for number in range(1, 31):
        fast = solve(number, mode="fast")
        short = solve(number, max_states=fast.states)
        assert short.status is Status.SOLVED
        assert short.length <= fast.length
        assert_wins(short)
        saved += fast.length - short.length
    assert saved > 30
