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
