"""Mode "verdict" gives the statuses of mode "fast", for every kind of input and on every path."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

import freecell
from freecell import Status, _core, solve_many
from freecell.batch.inputs import read_inputs
from freecell.batch.workers import run_many
from freecell.limits import LIMIT_NAMES, Limits
from tests.processes import PATIENCE

AROUND_11982 = range(11_700, 12_200)

needs_lanes = pytest.mark.skipif(_core.cpu_level() == 0, reason="the baseline may have no lanes")


def verdicts(deals, **options):
    """A batch of verdicts, once it has been compared with a batch of searches."""
    batch = solve_many(deals, mode="verdict", **options)
    searched = solve_many(deals, **options)
    assert np.array_equal(batch.status, searched.status)
    assert np.array_equal(batch.limits, searched.limits)
    return batch


def share_in_lanes(batch):
    """The share of a batch that was won in the lanes."""
    return np.mean(batch.states == 0)


@needs_lanes
@pytest.mark.parametrize("start", [1, 2**31 - 250, 2**32 - 250, 2**33 - 500])
def test_the_lanes_win_most_deals_in_every_part_of_the_range(start):
    assert share_in_lanes(verdicts(range(start, start + 500), workers=1)) > 0.9


@needs_lanes
@pytest.mark.parametrize(
    "options",
    [
        {"scheme": "random"},
        {"scheme": "pysol"},
        {"cells": 7},
        {"cells": 3},
        {"rules": freecell.Rules(build="any")},
        {"rules": freecell.Rules(runs="unlimited")},
        {"max_states": 10**6, "timeout": 60},
        {"workers": 3},
    ],
    ids=str,
)
def test_the_lanes_serve_any_game_that_allows_their_moves(options):
    assert share_in_lanes(verdicts(AROUND_11982, **options)) > 0.7


@needs_lanes
def test_the_lanes_serve_arrays_and_boards():
    numbers = np.random.default_rng(0).permutation(AROUND_11982)
    for deals in numbers, freecell.encode(numbers), [freecell.deal(n) for n in numbers]:
        batch = verdicts(deals, workers=1)
        assert numbers[batch.status == Status.UNSOLVABLE].tolist() == [11982]
        assert share_in_lanes(batch) > 0.9


@pytest.mark.parametrize(
    "options",
    [
        {"cells": 2},
        {"rules": freecell.Rules(build="suit")},
        {"rules": freecell.Rules(fill="kings")},
        {"rules": "forecell"},
        {"rules": "9x4"},
    ],
    ids=str,
)
def test_other_games_are_searched(options):
    assert share_in_lanes(verdicts(range(1, 41), workers=1, **options)) == 0


def test_each_board_keeps_its_own_rules_and_cards():
    fresh = [freecell.deal(n, cells=n % 2 * 4) for n in range(1, 61)]
    begun = [board.play(board.legal_moves()[0]) for board in fresh[::2]]
    by_suit = [freecell.deal(n, rules="bakers_game") for n in range(1, 31)]
    batch = verdicts([*fresh, *begun, *by_suit, *range(1, 31)], workers=1)
    assert (batch.states[90:120] > 0).all()
    assert len(batch.unsolvable) > 30


@pytest.mark.parametrize("limit", [{"max_states": 0}, {"max_states": 20}, {"timeout": 0}], ids=str)
def test_a_tight_limit_is_not_got_around(limit):
    assert len(verdicts(AROUND_11982, **limit).unknown) > 0


def test_the_lanes_count_against_the_memory_limit():
    assert (verdicts(AROUND_11982, max_memory=0).limits == 2).all()


@needs_lanes
def test_the_rounds_together_stay_within_max_states():
    deals = range(1, 20_001)
    few, more = (solve_many(deals, mode="verdict", max_states=n, workers=1) for n in (250, 500))
    assert 0.8 < share_in_lanes(few) < share_in_lanes(more) < share_in_lanes(verdicts(deals))


def test_a_deadline_ends_the_lanes_and_all_the_rows():
    limits = Limits(timeout=0.005).started()
    rows = run_many(_core.Task.VERDICT, read_inputs(range(1, 100_001)), limits, workers=1)
    late = rows.answers == Status.UNKNOWN
    assert late.any()
    assert (rows.limits[late] == LIMIT_NAMES.index("time")).all()
    assert rows.answers.max() <= Status.UNSOLVABLE


def test_a_stopped_job_plays_nothing():
    size = len(AROUND_11982)
    starts = _core.Starts(np.array(AROUND_11982), freecell.rules.engine_code(freecell.Rules()))
    answers, limits = np.zeros((2, size), np.uint8)
    job = _core.Job(
        starts, answers, limits, np.zeros(size, np.int64), np.zeros((size, 0), np.int32)
    )
    job.stop()
    solver = freecell._bridge.take_solver()
    solver.run_rows(Limits().request(_core.Task.VERDICT), job, 0, size)
    assert not answers.any()


REPORT = """
import json, freecell
from freecell import _core
verdicts = freecell.solve_many(range(11_700, 12_200), mode="verdict", workers=1)
searches = [
    freecell.solve_many(range(11_975, 11_985), keep_moves=True, workers=1, **options)
    for options in ({}, {"cells": 2}, {"rules": "seahaven"}, {"mode": "short"})
]
facts = verdicts.status.tolist(), [list(batch.records()) for batch in searches]
print(json.dumps([_core.cpu_level(), facts]))
"""


def run_with_cpu(name):
    environment = os.environ | {"FREECELL_CPU": name}
    command = [sys.executable, "-c", REPORT]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )


def test_freecell_cpu_caps_the_instructions_and_changes_no_result():
    best, expected = json.loads(run_with_cpu("").stdout)
    for level, name in enumerate(["baseline", "AVX2", "avx512"]):
        assert json.loads(run_with_cpu(name).stdout) == [min(level, best), expected]


def test_an_unknown_freecell_cpu_is_refused():
    assert "FREECELL_CPU must be baseline, avx2 or avx512, not 'sse'" in run_with_cpu("sse").stderr
