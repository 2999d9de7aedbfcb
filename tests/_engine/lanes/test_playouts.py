"""A playout's win is a real win, on every path that this processor can run."""

import random

import numpy as np
import pytest

from freecell import _core
from tests import naive

LEVELS = ["baseline", "avx2", "avx512"]
POLICIES = _core.trained_policies()
CARDS = [rank + suit for rank in naive.RANKS for suit in naive.SUITS]
TO_CELL, TO_HOME = 8, 9


@pytest.fixture(params=range(len(LEVELS)), ids=LEVELS)
def level(request):
    if request.param > _core.cpu_level():
        pytest.skip("the processor or FREECELL_CPU does not allow this path")
    return request.param


def layouts(numbers):
    return b"".join(map(_core.deal_cards, numbers))


def replayed(position, log):
    """The position after a logged playout, in which the naive model must allow every move."""
    for code, place in zip(log[::2], log[1::2], strict=True):
        card, source, count = CARDS[code], None, 1
        for name, column in zip(naive.COLUMN_NAMES, position.columns, strict=False):
            if card in column:
                source, count = name, len(column) - column.index(card)
        source = source or naive.CELL_NAMES[position.cells.index(card)]
        if place == TO_CELL:
            target = naive.CELL_NAMES[position.cells.index(None)]
        else:
            target = "h" if place == TO_HOME else naive.COLUMN_NAMES[place]
        if count == 1:
            assert (source, target) in naive.steps(position)
            position = naive.after(position, (source, target))
        else:
            position = naive.after_run(position, source, target, count)
            assert position is not None
    return position


def finishes(position):
    """Whether moves to the foundations alone win."""
    while homeward := [step for step in naive.steps(position) if step[1] == "h"]:
        position = naive.after(position, homeward[0])
    return naive.is_won(position)


def replay_all(numbers, policy, level):
    """Replay the playout of each deal, and return how many were won."""
    logs = []
    won = _core.play_layouts(layouts(numbers), policy, level, logs)
    for number, is_won, log in zip(numbers, won, logs, strict=True):
        position = replayed(naive.microsoft_deal(number), log)
        assert not is_won or finishes(position), number
    return sum(won)


def test_the_trained_policies_make_legal_moves_and_their_wins_replay(level):
    numbers = random.Random(level).sample(range(1, 2**33), 100)
    assert replay_all(numbers, POLICIES[0], level) > 30
    assert replay_all(numbers[:40], POLICIES[-1], level) > 0


def test_no_weights_make_a_move_illegal(level):
    rng = random.Random(level)
    for _ in range(20):
        numbers = rng.sample(range(1, 2**33), 10)
        replay_all(numbers, rng.randbytes(len(POLICIES[0])), level)


def test_every_path_makes_the_same_moves(level):
    deals = layouts(range(2**32 - 100, 2**32 + 100))
    for policy in POLICIES[::4]:
        portable, logs = [], []
        won = _core.play_layouts(deals, policy, 0, portable)
        assert _core.play_layouts(deals, policy, level, logs) == won
        assert logs == portable


def test_no_published_impossible_deal_is_won(shared, level):
    numbers = np.loadtxt(shared / "reference" / "impossible_4_cells.txt", np.int64).tolist()
    deals = np.frombuffer(layouts(numbers), np.uint8).reshape(-1, 52)
    # Every deal is played. On the slow portable path it meets one policy, and elsewhere all.
    stride = 1 if level else len(POLICIES)
    for index, policy in enumerate(POLICIES):
        share = deals[index % stride :: stride].tobytes()
        assert 1 not in _core.play_layouts(share, policy, level)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((bytes(51), POLICIES[0]), "not layouts"),
        ((bytes([52] * 52), POLICIES[0]), "not layouts"),
        ((bytes(52), POLICIES[0][1:]), "not a policy"),
        ((bytes(52), POLICIES[0], -1), "no playouts"),
        ((bytes(52), POLICIES[0], _core.cpu_level() + 1), "no playouts"),
    ],
)
def test_the_boundary_refuses_what_the_playouts_cannot_take(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        _core.play_layouts(*arguments)


def test_a_layout_with_repeated_cards_ends(level):
    rng = random.Random(0)
    deals = bytes(rng.randrange(cards) for cards in range(1, 53) for _ in range(52))
    logs = []
    _core.play_layouts(deals, POLICIES[0], level, logs)
    assert len(logs) == 52
