import csv
import json
import lzma
import os
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pyarrow.parquet
import pytest

from freecell import Survey, solve, survey
from tests.processes import PATIENCE, assert_refused, call, on_terminal, started, wait_until


def test_runs_and_reports(capsys):
    ran = call(capsys, "survey", "1-32000", "run.db")
    assert ran.code == 0
    assert ran.out.splitlines() == [
        "Deals 1 to 32,000 with 4 cells: finished",
        "  31,999 solved",
        "       1 unsolvable",
        "       0 unknown",
        "Winnable: 99.997% (95% confidence: 99.982% to 99.999%)",
    ]
    assert call(capsys, "survey", "run.db") == (0, ran.out, "")
    exported = call(capsys, "survey", "run.db", "--export", "unsolvable")
    assert exported.out == "deal,cells,status,rules,scheme\n11982,4,unsolvable,freecell,microsoft\n"
    report = json.loads(call(capsys, "survey", "run.db", "--json").out)
    assert report["counts"] == {"solved": 31_999, "unsolvable": 1, "unknown": 0}
    assert report["winnable"]["share"] == 31_999 / 32_000


def test_a_study_of_a_list_is_reported_drawn_and_exported(capsys):
    Path("deals.txt").write_text("617\n11982\n2\n")
    options = ("--measure", "shortest,min_cells", "--measure", "grade", "--plot", "study.svg")
    ran = call(capsys, "survey", "deals.txt", "run.db", *options)
    lines = ran.out.splitlines()
    assert lines[0] == "A list of 3 deals with 4 cells: finished"
    length = solve(617, mode="shortest").length
    assert f"median 75, from 75 to {length}, over 2 deals" in lines[5]
    assert lines[6] == "  2 proved shortest"
    assert lines[8].endswith("1 with 5 cells")
    assert "Length of the shortest win" in Path("study.svg").read_text()
    report = json.loads(call(capsys, "survey", "run.db", "--json").out)
    assert (report["first"], report["total"]) == (None, 3)
    assert report["measures"]["shortest"]["counts"] == {"75": 1, str(length): 1}
    rows = list(Survey.open("run.db").records())
    assert json.loads(call(capsys, "survey", "run.db", "--json", "--output", "-").out) == rows
    assert call(capsys, "survey", "run.db", "--output", "x.parquet").out == ran.out
    assert pyarrow.parquet.read_table("x.parquet").to_pylist() == rows
    call(capsys, "survey", "run.db", "--output", "x.csv.xz", "--no-moves", "--export", "solved")
    table = list(csv.DictReader(lzma.decompress(Path("x.csv.xz").read_bytes()).decode().split()))
    assert [(row["deal"], row["optimal"]) for row in table] == [("617", "True"), ("2", "True")]
    assert "moves" not in table[0]
    # The same list from Python is the same survey.
    assert survey([617, 11982, 2], "run.db").done == 3


def test_unproved_lengths_are_left_out_of_the_report(capsys):
    ran = call(capsys, "survey", "1", "run.db", "--measure", "shortest", "--max-states", 20_000)
    assert ran.out.splitlines()[-2:] == [
        "Length of the shortest win (shortest): no values",
        "  0 proved shortest, 1 unfinished and left out",
    ]
    assert "--retry-unknown" in ran.err
    assert call(capsys, "survey", "run.db", "--plot", "empty.svg").code == 0


def test_the_plot_of_verdicts(capsys):
    call(capsys, "survey", "11980-11989", "run.db", "--plot", "x.svg")
    assert "unsolvable" in Path("x.svg").read_text()


def test_options_may_stand_between_the_range_and_the_file(capsys):
    assert "with 1 cell: finished" in call(capsys, "survey", "1-9", "--cells", 1, "run.db").out


def test_other_rules_and_schemes_are_named(capsys):
    ran = call(capsys, "survey", "0-9", "run.db", "--rules", "bakers_game", "--scheme", "random")
    assert ran.out.startswith("Random deals 0 to 9 of Baker's Game with 4 cells: finished")
    report = json.loads(call(capsys, "survey", "run.db", "--json").out)
    assert (report["rules"], report["scheme"]) == ("bakers_game", "random")
    header, row, *_ = call(capsys, "survey", "run.db", "--export", "solved").out.splitlines()
    assert header == "deal,cells,status,rules,scheme"
    assert row.endswith(",4,solved,bakers_game,random")


def test_a_damaged_file_is_refused_until_it_is_repaired(capsys):
    call(capsys, "survey", "1-50", "run.db")
    os.truncate("run.db", 9000)
    assert_refused(call(capsys, "survey", "1-50", "run.db"), "--repair")
    assert "50 solved" in call(capsys, "survey", "1-50", "run.db", "--repair").out


def test_ctrl_c_does_not_wait_for_another_programs_cursor(capsys):
    call(capsys, "survey", "1-10", "run.db")
    with closing(sqlite3.connect("run.db")) as db:
        db.execute("BEGIN")
        db.execute("SELECT * FROM blocks")
        # The survey would wait for ever for this reader, so only Ctrl-C can end it.
        script = (
            "import sys, freecell.cli, freecell.surveys.database as database;"
            "database.BUSY_SECONDS = 1e9;"
            "sys.exit(freecell.cli.main(['survey', '1-1000', 'run.db']))"
        )
        with started("-c", script) as process:
            wait_until(Path("run.db-journal").exists)
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 130
    assert Survey.open("run.db").done == 10


def test_retry_unknown(capsys):
    limited = call(capsys, "survey", "1-50", "run.db", "--max-states", 1, "--json")
    assert json.loads(limited.out)["counts"]["unknown"] == 50
    assert json.loads(limited.out)["winnable"] is None
    assert "--retry-unknown" in limited.err
    assert "50 solved" in call(capsys, "survey", "1-50", "run.db", "--retry-unknown").out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["1-10", "run.db", "--cells", 2], "cells is 4, not 2"),
        (["2-11", "run.db"], "1-10, not 2-11"),
        (["1-10", "run.db", "--rules", "fan"], "rules are freecell, not fan"),
        (["1-10", "new.db", "--rules", "poker"], "no rules named"),
        (["run.db", "--repair"], "give its range"),
        (["1-10"], "needs a file"),
        (["1", "2", "3"], "file comes last"),
        (["run.db", "--measure", "par"], "give its range"),
        (["1-10", "run.db", "--measure", "par,longest"], "not 'longest'"),
        (["3", "1", "run.db"], "covers deals 1-10, not a list of 2 deals"),
        (["run.db", "--output", "run.db"], "the survey itself"),
        (["1-10", "new.db", "--output", "./new.db"], "the survey itself"),
        (["1-10", "new.db", "--output", "run.db"], "survey"),
        (["1-20", "run.db", "--output", "nowhere/x.csv"], "No such file"),
        (["1-20", "run.db", "--plot", "x.txt"], "must end in .png"),
        (["run.db", "--retry-unknown"], "give its range"),
        (["absent.db"], "absent.db: No such file"),
        (["0-10", "new.db"], "not 0"),
        (["1-10", "nowhere/new.db"], "nowhere: No such file"),
        (["1-10", "new.db", "--scheduler", ""], "needs an address"),
    ],
)
def test_bad_input(capsys, args, cause):
    call(capsys, "survey", "1-10", "run.db")
    before = Path("run.db").read_bytes()
    assert_refused(call(capsys, "survey", *args), cause)
    assert Path("run.db").read_bytes() == before
    assert not Path("new.db").exists()


def test_a_missing_extra_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert_refused(call(capsys, "survey", "1-10", "run.db", "--scheduler", "x"), "[cluster]")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "freecell.frames.arrow", raising=False)
    assert_refused(call(capsys, "survey", "1-10", "run.db", "--output", "x.parquet"), "[arrow]")
    assert list(Path().iterdir()) == []


def test_a_terminal_shows_rate_and_time_left_and_ctrl_c_keeps_the_work(capsys):
    with on_terminal("survey", "1-1000000000", "run.db") as (process, screen):
        wait_until(lambda: re.search(r"<[\d:]+, +[\d.]+[kM]? deals/s", screen()))
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert "Traceback" not in screen()
    done = Survey.open("run.db").done
    assert done > 0
    assert f"{done:,} of 1,000,000,000 done" in call(capsys, "survey", "run.db").out
