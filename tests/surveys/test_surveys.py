import csv
import io
import math
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import numpy as np
import pytest

import freecell
from freecell import Rules, Status, Survey, SurveyError
from freecell.surveys import measures, running, tasks
from freecell.surveys.marks import Mark
from tests.surveys.helpers import StopError, expected, stop, verdicts, worked_on, write_marks

MIXED = range(1, 201)  # with one cell, about a fifth are won


def test_finds_the_published_impossible_deals_across_blocks(path):
    survey = freecell.survey(range(1, 150_001), path)
    assert (survey.total, survey.done, survey.cells) == (150_000, 150_000, 4)
    assert survey.counts == {Status.SOLVED: 149_998, Status.UNSOLVABLE: 2, Status.UNKNOWN: 0}
    assert list(survey.deals(Status.UNSOLVABLE)) == [11982, 146692]
    assert sorted(each.name for each in path.parent.iterdir()) == ["run.db", "run.db-lock"]


@pytest.mark.parametrize(
    "deals",
    [MIXED, range(3, 400, 7), range(60, 0, -1), range(5, 6, 10**30), range(2**33 - 40, 2**33)],
)
def test_equals_a_batch(path, deals):
    survey = freecell.survey(deals, path, cells=1)
    assert verdicts(survey) == expected(deals, cells=1)
    assert list(survey.range) == sorted(deals)


def test_resumes_without_doing_a_deal_twice(path, calls):
    deals = range(1, 3001)
    with pytest.raises(StopError):
        freecell.survey(deals, path, progress=stop)
    partial = Survey.open(path)
    assert 0 < partial.done < partial.total
    kept = set(partial.deals(Status.SOLVED))
    calls.clear()
    assert verdicts(freecell.survey(deals, path)) == expected(deals)
    first_tries = worked_on(call for call in calls if call.limits.max_states)
    assert sorted(first_tries) == sorted(set(deals) - kept)
    calls.clear()
    assert freecell.survey(deals, path).done == len(deals)
    assert calls == []


def test_progress_counts_only_what_is_committed(path, monkeypatch):
    monkeypatch.setattr(running, "COMMIT_SECONDS", 0.001)
    seen = []

    def progress(done, total):
        assert threading.current_thread() is threading.main_thread()
        assert (done, total) == (Survey.open(path).done, 5000)
        seen.append(done)

    freecell.survey(range(1, 5001), path, progress=progress)
    assert seen == sorted(seen)
    assert seen[0] < seen[-1] == 5000


def test_slow_deals_wait_until_the_stream_is_through(path, calls, monkeypatch):
    monkeypatch.setattr(running, "FIRST_TRY_STATES", 50)
    deals = range(3, 600, 3)
    assert verdicts(freecell.survey(deals, path, cells=1)) == expected(deals, cells=1)
    caps = [call.limits.max_states for call in calls]
    streamed = caps.index(None)
    assert set(caps[:streamed]) == {50}
    assert set(caps[streamed:]) == {None}
    retried = worked_on(calls[streamed:])
    assert retried == expected(deals, cells=1, max_states=50, mode="verdict")[Status.UNKNOWN]


def test_a_chunk_of_unexpectedly_hard_deals_is_handed_back(path, monkeypatch):
    monkeypatch.setattr(tasks, "OVERDUE_SECONDS", 0)
    solve, given_up = measures.solve_inputs, []

    def slow(inputs, *args, progress, **options):
        if 150 in inputs.numbers:
            given_up.append(len(inputs))
            progress(0, len(inputs))  # as a search does when it has run for a while
        return solve(inputs, *args, progress=None, **options)

    monkeypatch.setattr(measures, "solve_inputs", slow)
    assert verdicts(freecell.survey(MIXED, path, cells=1)) == expected(MIXED, cells=1)
    assert given_up[0] > 8 >= given_up[-1]


def test_large_deals_get_the_whole_memory(path, calls, monkeypatch):
    monkeypatch.setattr("freecell.batch.workers._LEAST_SHARE", 1)
    deals = range(11_980, 11_985)
    enough = next(
        2**n
        for n in range(10, 31)
        if freecell.solve(11982, mode="fast", max_memory=2**n).limit is None
    )
    survey = freecell.survey(deals, path, workers=4, max_memory=enough)
    assert list(survey.deals(Status.UNSOLVABLE)) == [11982]
    assert verdicts(survey) == expected(deals, max_memory=enough)
    assert calls[0].limits.max_memory == enough // 4
    assert calls[-1].limits.max_memory == enough


@pytest.mark.parametrize("limit", [{"max_states": 30}, {"max_memory": 1}])
def test_a_limit_leaves_deals_unknown_until_they_are_retried(path, limit):
    limited = freecell.survey(MIXED, path, cells=1, **limit)
    assert limited.done == limited.total
    assert limited.counts[Status.UNKNOWN] > 0
    assert verdicts(limited) == expected(MIXED, cells=1, **limit)
    assert freecell.survey(MIXED, path, cells=1).counts == limited.counts
    retried = freecell.survey(MIXED, path, cells=1, retry_unknown=True, max_states=10**18)
    assert verdicts(retried) == expected(MIXED, cells=1)


def test_a_timeout_leaves_a_deal_unknown(path):
    survey = freecell.survey(range(6825625742, 6825625743), path, timeout=0.01)
    assert list(survey.deals(Status.UNKNOWN)) == [6825625742]


@pytest.mark.parametrize("workers", [None, 3])
def test_an_executor_has_bounded_work_in_flight_and_stays_open(path, workers, monkeypatch):
    monkeypatch.setattr(running, "LARGEST_CHUNK", 500)
    futures, in_flight = [], []

    class Counting(ThreadPoolExecutor):
        def submit(self, *args):
            futures.append(super().submit(*args))
            in_flight.append(sum(not future.done() for future in futures))
            return futures[-1]

    with Counting(2) as executor:
        survey = freecell.survey(range(1, 30_001), path, executor=executor, workers=workers)
        assert executor.submit(abs, -1).result() == 1
    assert list(survey.deals(Status.UNSOLVABLE)) == [11982]
    assert len(futures) > 20
    assert max(in_flight) <= (6 if workers else 16)


def test_work_in_flight_follows_the_size_of_an_executor():
    pace = running._Pace(1, 1000, None)
    for slots in (200, 10):
        for _ in range(1000):
            pace.observe(100, working=1.0, away=max(1.0, pace.in_flight / slots))
        assert slots < pace.in_flight <= 2 * slots


def test_a_failing_worker_loses_nothing_that_came_back(path, monkeypatch):
    solve = measures.solve_inputs

    def flaky(inputs, *args, **options):
        if inputs.numbers[-1] > 5000:
            raise StopError
        return solve(inputs, *args, **options)

    with monkeypatch.context() as patch, pytest.raises(StopError):
        patch.setattr(measures, "solve_inputs", flaky)
        freecell.survey(range(1, 20_001), path, workers=1)
    assert 0 < Survey.open(path).done <= 5000
    assert list(freecell.survey(range(1, 20_001), path).deals(Status.UNSOLVABLE)) == [11982]


def test_an_executor_that_is_shut_down_ends_the_survey(path):
    class Closing(ThreadPoolExecutor):
        def submit(self, *args):
            future = super().submit(*args)
            if self._work_queue.qsize() == 4:  # the survey now has all its chunks in flight
                self.shutdown(wait=False, cancel_futures=True)
            return future

    gate = threading.Event()
    with Closing(1, initializer=gate.wait) as executor:
        try:
            with pytest.raises(CancelledError, match="run the survey again"):
                freecell.survey(range(1, 1001), path, executor=executor, workers=2)
        finally:
            gate.set()
    assert freecell.survey(range(1, 1001), path).done == 1000


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (range(1, 2001), range(1, 4001)),
        (range(65_000, 65_600), range(64_000, 67_000)),
        (range(7, 8), range(2, 500, 5)),
        (range(3, 200_000, 1000), range(3, 200_000, 500)),
    ],
    ids=str,
)
def test_a_survey_grows_without_doing_a_deal_twice(path, calls, first, then):
    freecell.survey(first, path, cells=0, max_states=500)
    calls.clear()
    grown = freecell.survey(then, path, cells=0, max_states=500)
    assert worked_on(calls) == sorted(set(then) - set(first))
    assert (grown.range[0], grown.range[-1], grown.done) == (then[0], then[-1], len(then))
    assert verdicts(grown) == expected(then, cells=0, max_states=500)


@pytest.mark.parametrize(
    ("deals", "game"),
    [
        (range(1, 60), {"rules": "seahaven"}),
        (range(1, 60), {"rules": Rules(columns=9, build="suit"), "cells": 2}),
        (range(60), {"scheme": "random", "cells": 1}),
        (range(2**63 - 60, 2**63), {"scheme": "random", "cells": 1}),
        (range(0, 2**63, 2**58), {"scheme": "random", "cells": 1}),
        (range(31_980, 32_020), {"scheme": "pysol", "cells": 1}),
        (range(2**63 - 20, 2**63 + 20), {"scheme": "pysol", "cells": 1}),
        (range(10**20 - 90, 10**20, 3), {"scheme": "pysol", "cells": 1}),
        (range(1, 10**20, 2**62 + 1), {"scheme": "pysol", "cells": 1}),
    ],
    ids=str,
)
def test_other_rules_and_schemes(path, deals, game):
    freecell.survey(deals, path, max_states=5000, **game)
    survey = Survey.open(path)
    assert survey.rules == freecell.deal(deals[0], **game).rules
    assert survey.scheme == game.get("scheme", "microsoft")
    boards = [freecell.deal(number, **game) for number in deals]
    statuses = dict(zip(deals, freecell.solve_many(boards, max_states=5000).status, strict=True))
    assert verdicts(survey) == {s: [n for n in deals if statuses[n] == s] for s in Status}


@pytest.mark.parametrize(
    ("deals", "game", "difference"),
    [
        (range(1, 10), {}, "deals 1-10, not 1-9$"),
        (range(1, 11, 3), {}, "deals 1-10, not 1-10 in steps of 3$"),
        (range(1, 12), {"cells": 3}, "cells is 4, not 3$"),
        (range(2, 11), {"cells": 0}, "not 2-10; its number of cells is 4, not 0$"),
        (range(1, 11), {"rules": "forecell"}, "rules are freecell, not forecell$"),
        (range(1, 11), {"scheme": "random"}, "scheme is microsoft, not random$"),
    ],
)
@pytest.mark.parametrize("repair", [False, True])
def test_another_survey_is_refused_with_the_difference(path, deals, game, difference, repair):
    freecell.survey(range(1, 11), path)
    before = path.read_bytes()
    with pytest.raises(SurveyError, match=difference):
        freecell.survey(deals, path, repair=repair, **game)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("deals", "options", "error", "cause"),
    [
        (7, {}, TypeError, "iterable"),
        ([], {}, ValueError, "no deals"),
        ([1, 0], {}, ValueError, "not 0"),
        (MIXED, {"measure": ["shortest", "longest"]}, ValueError, "'grade', not 'longest'"),
        (MIXED, {"measure": 3}, TypeError, "measure"),
        (range(5, 5), {}, ValueError, "no deals"),
        (range(10), {}, ValueError, "not 0"),
        (range(1, 2**33 + 1), {}, ValueError, "8589934592"),
        (range(1, 10**30), {}, ValueError, "deal number"),
        (MIXED, {"cells": 11}, ValueError, "cells"),
        (MIXED, {"rules": "good_measure"}, ValueError, "no numbered deals"),
        (MIXED, {"scheme": "mine"}, ValueError, "scheme"),
        (range(2**63), {"scheme": "random"}, ValueError, "at most"),
        (MIXED, {"workers": 0}, ValueError, "workers"),
        (MIXED, {"max_states": -1}, ValueError, "max_states"),
        (MIXED, {"executor": "tcp://127.0.0.1:8786"}, TypeError, "Executor"),
        (MIXED, {"progress": True}, TypeError, "progress"),
    ],
)
def test_bad_arguments_make_no_file(path, deals, options, error, cause):
    with pytest.raises(error, match=cause):
        freecell.survey(deals, path, **options)
    assert list(path.parent.iterdir()) == []


def test_the_whole_range_starts_at_once(path):
    with pytest.raises(StopError):
        freecell.survey(range(1, 2**33), path, progress=stop)
    survey = Survey.open(path)
    assert survey.total == 2**33 - 1
    assert next(survey.deals(Status.SOLVED)) in range(1, 1000)


def marked(path, **counts):
    marks = np.repeat([Mark[name.upper()] for name in counts], list(counts.values()))
    write_marks(path, range(1, len(marks) + 1), marks)
    return Survey.open(path)


def test_the_winnable_share_has_wilsons_interval(path):
    # The ends are the roots p of (0.8 - p)**2 = z**2 * p * (1 - p) / 100.
    survey = marked(path, solved=80, unsolvable=20, untried=500)
    for confidence, z in ((0.95, 1.959964), (0.99, 2.575829)):
        roots = sorted(np.roots([1 + z * z / 100, -1.6 - z * z / 100, 0.64]))
        assert survey.winnable(confidence=confidence) == pytest.approx((0.8, *roots))
    with pytest.raises(ValueError, match="confidence"):
        survey.winnable(confidence=95)


def test_undecided_deals_widen_the_interval_both_ways(tmp_path):
    both = marked(tmp_path / "a", solved=80, unsolvable=10, unknown=4, slow=3, large=3).winnable()
    assert both.share == 80 / 90
    assert both.low == marked(tmp_path / "b", solved=80, unsolvable=20).winnable().low
    assert both.high == marked(tmp_path / "c", solved=90, unsolvable=10).winnable().high
    share, low, high = marked(tmp_path / "d", untried=5).winnable()
    assert math.isnan(share)
    assert (low, high) == (0, 1)


def test_csv_of_one_status(path):
    survey = marked(path, solved=2, unsolvable=2)
    survey.to_csv(path.with_suffix(".csv"), Status.UNSOLVABLE)
    assert list(csv.reader(path.with_suffix(".csv").read_text().splitlines())) == [
        ["deal", "cells", "status", "rules", "scheme"],
        ["3", "4", "unsolvable", "freecell", "microsoft"],
        ["4", "4", "unsolvable", "freecell", "microsoft"],
    ]
    survey.to_csv(text := io.StringIO(), Status.UNKNOWN)
    assert text.getvalue() == "deal,cells,status,rules,scheme\n"
    with pytest.raises(ValueError, match="the survey itself"):
        survey.to_csv(path, Status.SOLVED)
    for status in (3, True, "won"):
        with pytest.raises(ValueError, match="status"):
            survey.deals(status)
