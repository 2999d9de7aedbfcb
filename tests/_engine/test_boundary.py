"""The core refuses whatever could make its C code misbehave."""

import random

import numpy as np
import pytest

from freecell import _bridge, _core
from freecell.limits import Limits
from freecell.solver import engine_board
from tests import strategies

FREECELL = bytes([8, 4, 0, 0, 0, 0])
FAST = Limits().request(_core.Task.FAST)


@pytest.mark.parametrize("task", _core.Task)
def test_any_bytes_are_searched_or_refused(task):
    rng = random.Random(task.value)
    request = Limits(300, 2**24).request(task, keep_moves=True, shortcuts=7)
    searched = refused = 0
    for _ in range(150):
        packed = bytearray(engine_board(strategies.random_position(rng)))
        for _ in range(rng.randint(0, 1)):
            packed[rng.randrange(len(packed))] = rng.choice([0, 8, 52, 80, 255, rng.randrange(82)])
        if rng.random() < 0.5:
            packed[52:57] = [rng.randint(8, 19), rng.randint(4, 11), *rng.choices(range(3), k=3)]
        cut = packed[: rng.randint(1, len(packed))]
        for data in (packed, cut, rng.randbytes(len(packed)), rng.randbytes(rng.randint(1, 200))):
            try:
                _bridge.run_one(request, bytes(data))
                searched += 1
            except ValueError as error:
                assert str(error).startswith("not a position")
                refused += 1
    assert searched >= 30
    assert refused >= 400


@pytest.mark.parametrize(
    "changes",
    [
        {0: 0},  # a card on itself
        {0: 1, 1: 0},  # two cards on each other
        {4: 80},  # a two at home without its ace
        {0: 70, 1: 70},  # two cards in a cell
        {0: 70, 1: 0},  # a card on a cell card
        {0: 80, 1: 0},  # a card on a card at home
        {0: 74},  # the fifth of four cells
        {0: 60},  # the ninth of eight columns
        {0: 81},
    ],
)
def test_a_row_that_is_no_position_is_found(changes):
    # Two columns, each sorted by rank, with the aces at their ends.
    rows = np.array([[*range(2, 54)]] * 2, np.uint8)
    starts = _core.Starts(np.array([-1, -2]), FREECELL, positions=rows)
    out = np.zeros_like(rows)
    assert starts.encode(out) == -1
    assert (out == rows).all()
    rows[1, list(changes)] = list(changes.values())
    assert starts.encode(out) == 1


@pytest.mark.parametrize(
    "rules",
    [
        [3, 4, 0, 0, 0, 0],
        [19, 4, 0, 0, 0, 0],
        [8, 11, 0, 0, 0, 0],
        [8, 4, 3, 0, 0, 0],
        [8, 4, 0, 3, 0, 0],
        [8, 4, 0, 0, 2, 0],
        [8, 4, 0, 0, 0, 8],
        [8, 3, 0, 1, 0, 1],  # ForeCell deals four cards to the cells
        [8, 4],
    ],
)
def test_rules_that_cannot_be_dealt_are_refused(rules):
    with pytest.raises(ValueError, match=r"not rules|not a position"):
        _core.Solver(_bridge.STRATEGY).run_rows(FAST, make_job([1, 2], rules=rules), 0, 2)


def make_job(deals, rows=2, rules=FREECELL):
    answers, limits = np.zeros((2, rows), np.uint8)
    states, details = np.zeros(rows, np.int64), np.zeros((rows, 0), np.int32)
    starts = _core.Starts(np.array(deals, np.int64), bytes(rules))
    return _core.Job(starts, answers, limits, states, details)


def test_the_core_stays_inside_a_jobs_arrays():
    solver = _core.Solver(_bridge.STRATEGY)
    keeping = Limits().request(_core.Task.FAST, keep_moves=True)
    for request, begin, end in [(FAST, -1, 1), (FAST, 0, 3), (FAST, 2, 1), (keeping, 0, 2)]:
        with pytest.raises(ValueError, match="do not fit"):
            solver.run_rows(request, make_job([1, 2]), begin, end)
    for missing_row in (-1, -(2**63)):
        with pytest.raises(ValueError, match="not a position"):
            solver.run_rows(FAST, make_job([1, missing_row]), 0, 2)
    with pytest.raises(ValueError, match="differ in length"):
        make_job([1, 2, 3])
