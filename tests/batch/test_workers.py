"""The threads of a batch: their shares of memory, progress, and stopping."""

import os
import random
import subprocess
import sys
import threading

import loky
import pytest

from freecell import solve, solve_many
from freecell.batch.workers import _Crew, check_workers
from freecell.limits import LIMIT_NAMES
from tests.processes import PATIENCE, started

HARD = 6_825_625_742  # impossible, and among the hardest to prove so


@pytest.fixture
def retried(monkeypatch):
    """The rows that the last batch tried again alone."""
    rows = []
    run = _Crew.run

    def spy(self, request, chunks, threads, **options):
        chunks = list(chunks)
        rows[:] = [] if options else [begin for begin, _ in chunks]
        run(self, request, iter(chunks), threads, **options)

    monkeypatch.setattr(_Crew, "run", spy)
    return rows


@pytest.mark.parametrize(("mode", "cells", "size"), [("fast", 2, 80), ("shortest", 4, 8)])
def test_deals_that_outgrow_their_share_are_retried_alone(retried, monkeypatch, mode, cells, size):
    monkeypatch.setattr("freecell.batch.workers._LEAST_SHARE", 1)
    options = {"mode": mode, "cells": cells, "max_states": 100_000}
    deals = list(range(1, size + 1))
    rescued = stopped = 0
    for max_memory in (2**19, 2**21, 2**23):
        random.Random(max_memory).shuffle(deals)
        batch = solve_many(deals, keep_moves=True, workers=8, max_memory=max_memory, **options)
        assert list(batch) == [solve(n, max_memory=max_memory, **options) for n in deals]
        rescued += sum(batch[row].limit != "memory" for row in retried)
        stopped += sum(batch[row].limit == "memory" for row in retried)
    assert rescued
    assert stopped


def test_progress_rises_to_the_total_in_the_callers_thread(retried):
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.current_thread()))

    deals = [*range(1, 2000), HARD]
    solve_many(deals, workers=4, progress=progress, max_memory=2**24)
    done, totals, threads = zip(*calls, strict=True)
    assert retried
    assert list(done) == sorted(done)
    assert done[-1] == 2000
    assert set(totals) == {2000}
    assert set(threads) == {threading.current_thread()}


def test_progress_is_called_during_a_long_search_and_its_error_ends_it():
    calls = []

    def progress(done, total):
        calls.append(done)
        if len(calls) == 3:
            raise LookupError

    before = set(threading.enumerate())
    with pytest.raises(LookupError):
        solve_many([HARD] * 100, workers=2, progress=progress)
    assert calls == [0, 0, 0]
    assert set(threading.enumerate()) <= before


def test_a_batch_runs_when_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert solve_many([1, 11982, 2], workers=2).status.tolist() == [1, 2, 1]


def test_a_batch_runs_on_the_threads_that_can_start(monkeypatch):
    start = threading.Thread.start
    running = []

    def start_one(thread):
        if running:
            raise RuntimeError("can't start new thread")
        running.append(start(thread))

    monkeypatch.setattr(threading.Thread, "start", start_one)
    assert solve_many(range(11_001, 12_001), workers=4).unsolvable.tolist() == [11982]


def test_the_default_number_of_workers_is_what_the_quota_allows(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 1)
    assert check_workers(None) == loky.cpu_count() == 1
    assert check_workers(5) == 5


MEASURE_MEMORY = """
import re
from freecell import solve_many
def peak():
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
solve_many([1, 2], workers=2)
before = peak()
batch = solve_many([13599, 25887] * 4, cells=1, workers=8, max_memory=2**24)
print(peak() - before, batch.limits.max())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer takes memory of its own")
def test_the_memory_cap_holds_for_the_whole_call():
    with started("-c", MEASURE_MEMORY, stdout=subprocess.PIPE) as process:
        grown, limit = map(int, process.communicate(timeout=PATIENCE)[0].split())
    assert LIMIT_NAMES[limit] == "memory"
    assert grown < 1.25 * 2**24
