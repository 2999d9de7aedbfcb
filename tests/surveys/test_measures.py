"""Each measure gives what its batch call does, and no run repeats finished work."""

import statistics

import numpy as np
import pytest

import freecell
from freecell import Status, Survey
from freecell.surveys import running, tasks
from tests.surveys.helpers import StopError, expected, verdicts, worked_on

DEALS = [2, 11982, 164, 5]  # their shortest wins are quick to prove
WON = [2, 5, 164]
LENGTHS = ("length", "lower_bound", "optimal", "moves")


def picked(table, names):
    columns = table.to_dict()
    return {name: columns[name] for name in names}


@pytest.mark.parametrize("game", [{}, {"rules": "bakers_game"}, {"cells": 3, "scheme": "random"}])
def test_measures_equal_the_batch_calls(path, game):
    deals = range(11_975, 11_987)
    study = freecell.survey(deals, path, measure=["grade", "par", "min_cells", "short"], **game)
    assert study.measures == ("short", "min_cells", "par", "grade")
    assert verdicts(study) == expected(deals, **game)
    short = freecell.solve_many(deals, mode="short", keep_moves=True, **game)
    assert picked(study, LENGTHS) == picked(short, LENGTHS)
    columns = study.to_dict()
    par = freecell.solve_many(deals, mode="par", keep_moves=True, **game).to_dict()
    assert (columns["par"], columns["solution"]) == (par["par"], par["moves"])
    grades = ("score", "level", "win_rate")
    assert picked(study, grades) == picked(freecell.grade_many(deals, **game), grades)
    fewest = freecell.min_cells_many(deals, rules=game.get("rules"), scheme=game.get("scheme"))
    assert columns["cells_needed"] == [None if n < 0 else n for n in fewest.tolist()]
    assert columns["unfinished"] == [None] * len(deals)


@pytest.mark.parametrize("cells", [0, 2])
def test_the_fewest_cells_give_the_verdicts(path, calls, cells):
    deals = range(100, 200)
    study = freecell.survey(deals, path, cells=cells, measure="min_cells")
    assert verdicts(study) == expected(deals, cells=cells)
    assert worked_on(calls, "verdict") == []


def test_a_later_run_does_only_the_missing_work(path, calls):
    freecell.survey(DEALS, path, measure="min_cells")
    calls.clear()
    short = freecell.survey(DEALS, path, measure=["short"]).to_dict()
    assert worked_on(calls) == worked_on(calls, "short") == WON
    unproved = [n for n, proved in zip(DEALS, short["optimal"], strict=True) if proved is False]
    assert unproved
    calls.clear()
    study = freecell.survey(DEALS, path, measure=["shortest"])
    assert worked_on(calls) == worked_on(calls, "shortest") == sorted(unproved)
    assert study.measures == ("shortest", "min_cells")
    assert study.to_dict()["optimal"] == [True, None, True, True]
    assert study.to_dict()["length"][0] == 75
    assert study.to_dict()["cells_needed"] == short["cells_needed"]
    calls.clear()
    assert freecell.survey(DEALS, path, measure="short").to_dict() == study.to_dict()
    assert calls == []


def test_short_lengths_are_not_taken_for_shortest_when_the_run_stops(path, monkeypatch):
    short = freecell.survey(DEALS, path, measure="short").to_dict()

    def fail(*args):
        raise StopError

    monkeypatch.setattr(tasks._Task, "_find", fail)
    with pytest.raises(StopError):
        freecell.survey(DEALS, path, measure="shortest")
    study = Survey.open(path)
    assert picked(study, LENGTHS) == {name: short[name] for name in LENGTHS}
    assert study.to_dict()["unfinished"] == [
        "shortest" if proved is False else None for proved in short["optimal"]
    ]
    assert study.done == len(DEALS) - short["optimal"].count(False)
    assert study.summaries()["shortest"].deals == short["optimal"].count(True)


def test_a_measure_that_was_cut_short_waits_for_a_retry_and_never_gets_worse(path, calls):
    options = {"measure": "shortest,min_cells", "max_states": 10_000}
    study = freecell.survey([1], path, **options)
    (row,) = study.records()
    assert (row["status"], row["optimal"], row["unfinished"]) == ("solved", False, "shortest")
    assert row["lower_bound"] < 87 <= row["length"]
    assert (study.done, study.unfinished) == (1, {"shortest": 1, "min_cells": 0})
    calls.clear()
    freecell.survey([1], path)
    assert calls == []
    assert list(freecell.survey([1], path, retry_unknown=True, max_states=1).records()) == [row]
    (row,) = freecell.survey([1], path, retry_unknown=True).records()
    assert (row["length"], row["optimal"], row["unfinished"]) == (87, True, None)
    assert freecell.verify(1, row["moves"]).won
    assert {call.measure for call in calls} == {"shortest"}


def test_an_unknown_deal_has_every_measure_unfinished(path):
    names = "short,min_cells,par,grade"
    (row,) = freecell.survey([11982], path, measure=names, max_states=1).records()
    assert (row["status"], row["unfinished"]) == ("unknown", names)
    assert {row[name] for name in (*LENGTHS, "cells_needed", "par", "score", "level")} == {None}
    study = freecell.survey([11982], path, retry_unknown=True)
    (row,) = study.records()
    assert (row["status"], row["cells_needed"], row["unfinished"]) == ("unsolvable", 5, None)


def test_a_hard_measure_waits_until_the_other_deals_are_done(path, calls, monkeypatch):
    monkeypatch.setattr(running, "FIRST_TRY_STATES", 200)
    deals = [11982, *range(1, 30)]
    study = freecell.survey(deals, path, measure="min_cells", workers=1)
    assert study.to_dict()["cells_needed"] == freecell.min_cells_many(deals).tolist()
    later = [call for call in calls if call.limits.max_states is None]
    assert later == calls[-len(later) :]
    assert 0 < len(worked_on(later, "min_cells")) < len(deals)


def test_a_task_hands_back_the_deals_that_it_did_not_reach(path, calls, monkeypatch):
    monkeypatch.setattr(tasks, "LONGEST_SECONDS", 0)
    deals = range(1, 21)
    study = freecell.survey(deals, path, measure="min_cells,short")
    assert study.done == len(deals)
    assert worked_on(calls, "short") == worked_on(calls, "min_cells") == list(deals)


def test_a_range_with_measures_grows_across_blocks_and_steps(path, calls):
    first, then = range(65_500, 65_560, 2), range(65_490, 65_570)
    freecell.survey(first, path, measure="min_cells")
    calls.clear()
    grown = freecell.survey(then, path)
    assert worked_on(calls) == sorted(set(then) - set(first))
    assert grown.to_dict()["cells_needed"] == freecell.min_cells_many(then).tolist()


def test_done_counts_deals_with_every_measure_saved(path, monkeypatch):
    monkeypatch.setattr(running, "COMMIT_SECONDS", 0)
    freecell.survey(range(1, 41), path)
    seen = []

    def progress(done, total):
        study = Survey.open(path)
        assert study.counts[Status.SOLVED] == 40
        assert done == study.done == study.to_dict()["unfinished"].count(None)
        seen.append(done)

    freecell.survey(range(1, 41), path, measure="min_cells,grade", progress=progress)
    assert 0 < seen[len(seen) // 3] < seen[-1] == 40


def test_summaries(path):
    study = freecell.survey(range(11_960, 11_990), path, measure="min_cells,short,grade")
    columns = study.to_dict()
    for summary in study.summaries().values():
        values = [value for value in columns[summary.column] if value is not None]
        assert summary.counts == dict(zip(*np.unique(values, return_counts=True), strict=True))
        assert summary.mean == pytest.approx(statistics.mean(values))
        assert summary.median == statistics.median_low(values)
    assert study.summaries()["short"].optimal == columns["optimal"].count(True)


def test_a_game_without_grades_is_refused_before_the_file_takes_the_measure(path):
    board = freecell.Board.parse(freecell.deal(1, rules="10x0").to_text(), rules="good_measure")
    freecell.survey([board], path, max_states=100)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="good_measure|Good Measure"):
        freecell.survey([board], path, measure="grade")
    assert path.read_bytes() == before
