"""The complete search alone: each shortcut against the search without it, and the core's guards."""

import random
from collections import Counter

import numpy as np
import pytest

import freecell
from freecell import Status, _bridge, _core
from tests import naive, strategies

PLAIN, SAFE_MOVES, RELAXED_LEVEL, OUTLINE, ALL = 0, 1, 2, 4, 7


def prove(board, shortcuts, max_states=None):
    """The verdict and the positions searched. A win is replayed on the naive model."""
    request = _bridge.make_request(
        _core.Task.PROVE, max_states, keep_moves=True, shortcuts=shortcuts
    )
    answer, _, states, _, _, moves = _bridge.run_one(request, _bridge.pack(board))
    if answer == Status.SOLVED:
        assert naive.is_won(naive.replay(naive.from_board(board), _bridge.unpack_moves(moves)))
    return Status(answer), states


def compare(boards, max_states):
    """Check that no two searches disagree.

    Count the wins found with every shortcut on, and the losses proved both so and with none.
    """
    agreed = Counter()
    for board in boards:
        verdicts = {shortcuts: prove(board, shortcuts, max_states)[0] for shortcuts in range(8)}
        found = {*verdicts.values(), freecell.solve(board, mode="fast", max_states=10**5).status}
        assert not found >= {Status.SOLVED, Status.UNSOLVABLE}, board.to_text()
        if verdicts[ALL] in (Status.SOLVED, verdicts[PLAIN]):
            agreed[verdicts[ALL]] += 1
    return agreed


def test_deal_11982_has_61643_positions_under_safe_moves():
    assert prove(freecell.deal(11982), SAFE_MOVES) == (Status.UNSOLVABLE, 61_643)


@pytest.mark.parametrize("shortcuts", [SAFE_MOVES, RELAXED_LEVEL, OUTLINE, ALL])
def test_each_shortcut_saves_work(shortcuts):
    verdict, states = prove(freecell.deal(11982), shortcuts)
    assert verdict == Status.UNSOLVABLE
    assert states < prove(freecell.deal(11982), PLAIN)[1]


def test_a_proof_visits_exactly_the_positions_that_the_naive_model_reaches():
    sizes = []
    for number in range(1, 61):
        board = freecell.deal(number, cells=number % 2)
        verdict, states = prove(board, SAFE_MOVES, 500)
        if verdict == Status.UNSOLVABLE:
            stack = [naive.autoplayed(naive.from_board(board))]
            seen = {naive.key(stack[0])}
            while stack:
                for child in map(naive.autoplayed, naive.neighbours(stack.pop())):
                    if naive.key(child) not in seen:
                        seen.add(naive.key(child))
                        stack.append(child)
            assert states == len(seen), number
            sizes.append(states)
    assert len(sizes) >= 30
    assert max(sizes) > 100


@pytest.mark.parametrize(
    ("cells", "deals", "wins", "losses"), [(0, 1500, 1, 1400), (1, 300, 10, 150), (2, 100, 10, 5)]
)
def test_shortcuts_change_no_verdict_of_a_deal(cells, deals, wins, losses):
    agreed = compare((freecell.deal(n, cells=cells) for n in range(1, deals + 1)), 10_000)
    assert agreed[Status.SOLVED] >= wins
    assert agreed[Status.UNSOLVABLE] >= losses


def test_shortcuts_change_no_verdict_in_mid_game():
    rng = random.Random(1)
    boards = (strategies.random_position(rng, rng.randint(0, 4)) for _ in range(400))
    agreed = compare(boards, 3_000)
    assert min(agreed[Status.SOLVED], agreed[Status.UNSOLVABLE]) >= 50


@pytest.mark.parametrize(("cells", "deals"), [(0, 20_000), (1, 300)])
def test_no_shortcut_loses_a_narrow_win(cells, deals):
    """With so few cells there are few ways to win, so unsound pruning would show."""
    rng = random.Random(cells)
    batch = freecell.solve_many(range(1, deals + 1), cells=cells, keep_moves=True, max_states=2_000)
    found = Counter()
    for row in np.flatnonzero(batch.status == Status.SOLVED)[:25]:
        result = batch[row]
        for played in (0, *rng.sample(range(len(result.moves) // 2), 2)):
            board = result.board.play(*result.moves[:played])
            for shortcuts in (SAFE_MOVES, RELAXED_LEVEL, OUTLINE, ALL):
                verdict, _ = prove(board, shortcuts, 50_000)
                assert verdict != Status.UNSOLVABLE, board.to_text()
                found[shortcuts] += verdict == Status.SOLVED
    assert min(found.values()) >= 10


@pytest.mark.parametrize("task", _core.Task)
def test_any_bytes_are_searched_or_refused(task):
    rng = random.Random(task.value)
    request = _bridge.make_request(task, 300, 2**24, keep_moves=True, shortcuts=ALL)
    searched = refused = 0
    for _ in range(150):
        packed = bytearray(_bridge.pack(strategies.random_position(rng)))
        for _ in range(rng.randint(0, 2)):
            packed[rng.randrange(len(packed))] = rng.choice([0, 7, 8, 52, 255, rng.randrange(256)])
        cut = packed[: rng.randint(1, len(packed))]
        for data in (packed, cut, rng.randbytes(len(packed)), rng.randbytes(rng.randint(1, 200))):
            try:
                _bridge.run_one(request, bytes(data))
                searched += 1
            except ValueError as error:
                assert str(error) == "not a position"
                refused += 1
    assert searched >= 50
    assert refused >= 400


@pytest.mark.parametrize(("deal", "cells"), [(1, -1), (1, 8), (-1, 4), (-(2**63), 4)])
def test_the_core_refuses_what_is_no_deal(deal, cells):
    with pytest.raises(ValueError, match="not a position"):
        _bridge.run_one(_bridge.make_request(_core.Task.FAST), deal, cells)


def make_job(deals, rows=2):
    answers, limits = np.zeros((2, rows), np.uint8)
    states, details = np.zeros(rows, np.int64), np.zeros((rows, 0), np.int32)
    return _core.Job(np.array(deals, np.int64), b"", 4, answers, limits, states, details)


def test_the_core_stays_inside_a_jobs_arrays():
    solver = _core.Solver(_bridge.STRATEGY)
    plain = _bridge.make_request(_core.Task.FAST)
    keeping = _bridge.make_request(_core.Task.FAST, keep_moves=True)
    for request, begin, end in [(plain, -1, 1), (plain, 0, 3), (plain, 2, 1), (keeping, 0, 2)]:
        with pytest.raises(ValueError, match="do not fit"):
            solver.run_rows(request, make_job([1, 2]), begin, end)
    with pytest.raises(ValueError, match="not a position"):
        solver.run_rows(plain, make_job([1, -1]), 0, 2)
    with pytest.raises(ValueError, match="differ in length"):
        make_job([1, 2, 3])
