import csv
import datetime
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import freecell
from freecell import DealSet
from tests.processes import PATIENCE, assert_refused, call, on_terminal


def test_one_deal_or_board_gets_its_grade_in_words(capsys):
    grade = freecell.grade(617)
    words = f"is {grade.level}: score {grade.score:.2f} of 100.\n{grade.evidence}\n"
    assert call(capsys, "grade", 617).out == f"Deal 617 {words}"
    Path("board.txt").write_text(freecell.deal(617).to_text())
    assert call(capsys, "grade", "board.txt").out.startswith(f"This position {words}Assumed")
    record = json.loads(call(capsys, "grade", 617, "--json").out)
    assert (record["score"], record["evidence"]) == (grade.score, grade.evidence)


@pytest.mark.parametrize(
    ("args", "verdict"), [([11982], "unsolvable"), ([617, "--max-states", 2], "unknown")]
)
def test_a_verdict_without_a_grade_is_no_error(capsys, args, verdict):
    outcome = call(capsys, "grade", *args)
    assert outcome.code == 0
    assert verdict in outcome.out


def test_many_deals_get_a_summary_and_a_table(capsys):
    grades = freecell.grade_many(range(11_971, 12_001))
    lines = call(capsys, "grade", "11971-12000", "--output", "grades.csv").out.splitlines()
    for line, level in zip(lines[1:], freecell.Level, strict=False):
        rates = grades.win_rates[grades.levels == level]
        assert line.split()[:3] == [level, str(len(rates)), f"{rates.mean():.0%}"]
    assert lines[4].split() == ["unsolvable", "1", "11982"]
    rows = list(csv.DictReader(Path("grades.csv").read_text().splitlines()))
    assert [row["level"] for row in rows] == grades.levels.tolist()
    records = json.loads(call(capsys, "grade", "11971-12000", "--json").out)
    assert [record["score"] for record in records] == [grade and grade.score for grade in grades]


@pytest.mark.parametrize("deals", ["1-40", "617", "11982"])
def test_the_plot_is_drawn(capsys, deals):
    assert call(capsys, "grade", deals, "--plot", "plot.svg").code == 0
    assert ElementTree.parse("plot.svg").getroot().tag.endswith("svg")


def test_the_plot_shows_the_evidence_and_the_cuts(capsys):
    from freecell.cli.plot import draw

    grades = freecell.grade_many(range(1, 41))
    scores, rates, cells = draw(grades).axes
    assert [line.get_xdata()[0] for line in scores.lines] == [30, 70]
    dots = [x for dots in scores.collections for x, _ in dots.get_offsets()]
    assert sorted(dots) == sorted(grades.scores)
    for axes in rates, cells:
        assert sum(bar.get_height() for bar in axes.patches) == 40
    call(capsys, "grade", 1, "--plot", "plot.PNG")
    assert Path("plot.PNG").read_bytes().startswith(b"\x89PNG")


def test_the_plot_names_its_extra(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert_refused(call(capsys, "grade", "1-1000000", "--plot", "plot.png"), ".[plot]")


def test_generate_writes_what_the_library_makes(capsys):
    expected = freecell.generate(easy=2, hard=3, seed=5)
    request = ("generate", "--easy", 2, "--hard", 3, "--seed", 5)
    outcome = call(capsys, *request, "--output", "set.json", "--layouts", "--solutions")
    assert (outcome.code, outcome.out) == (0, "")
    assert DealSet.load("set.json") == expected
    assert json.loads(Path("set.json").read_text())["deals"][0].keys() >= {"layout", "solution"}
    expected.save("set.csv")
    assert call(capsys, *request).out == Path("set.csv").read_text()


def test_generate_tells_the_seed_that_it_chose(capsys):
    first = call(capsys, "generate", "--medium", 2)
    seed = first.err.split()[-1].rstrip(").")
    assert call(capsys, "generate", "--medium", 2, "--seed", seed).out == first.out


def test_generate_takes_pools_and_exclusions_in_every_form(capsys):
    earlier = freecell.generate(medium=3, seed=1, deals=range(1, 41))
    earlier.save("earlier.json")
    Path("list.txt").write_text("5\n6\n7\n")
    request = (
        "generate",
        "--medium",
        4,
        "--seed",
        1,
        "--deals",
        "1-40",
        617,
        "--output",
        "new.csv",
    )
    outcome = call(
        capsys, *request, "--exclude", "earlier.json", "list.txt", "--exclude", "catalog"
    )
    assert outcome.code == 0
    skipped = [earlier, 5, 6, 7, freecell.catalog()]
    expected = freecell.generate(medium=4, seed=1, deals=[range(1, 41), 617], exclude=skipped)
    assert DealSet.load("new.csv") == expected


def test_generate_shows_progress_on_a_terminal():
    with on_terminal("generate", "--hard", 30, "--output", "set.csv") as (process, shown):
        assert process.wait(PATIENCE) == 0
        assert "deals/s" in shown()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("grade 617 --rules 4x4", "too few winnable deals"),
        ("generate --tier expert:20", "expert:20:90-100"),
        ("generate --tier a:1:0-50 --tier b:1:40-60", "overlap"),
        ("generate --tier a:1:0-50 --easy 1", "not both"),
        ("generate --easy 1 --output set.xlsx", ".csv"),
        ("calendar catalog --output new.csv", "--start"),
        ("calendar catalog --start 4/1/2027", "2027-01-31"),
        ("calendar catalog --start 2027-01-04 --days 4000 --levels easy --output old.csv", "3,000"),
        ("calibrate catalog old.csv --output new.csv", "won"),
        ("calibrate catalog old.csv --output old.csv", "is an input"),
        ("grade 1-8000000000", "at most"),
        ("grade 1-1000000 --plot plot.txt", ".png"),
        ("grade 1-1000000 --plot missing/plot.png", "missing"),
        ("grade old.csv --output old.csv", "is an input"),
        ("generate --output old.csv", "--easy"),
        ("generate --easy -3", "whole number"),
        ("generate --easy 1,5", "whole number"),
        ("generate --easy 100,000 --output missing/set.csv", "missing"),
        ("generate --easy 9 --deals 1-10 --output old.csv", "pool of 10"),
        ("generate --easy 1 --exclude old.csv --output old.csv", "is an input"),
        ("generate --easy 1 --exclude nowhere.csv", "nowhere.csv"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(capsys, args, cause):
    Path("old.csv").write_text("617\n")
    assert_refused(call(capsys, *args.split()), cause)
    assert [path.read_text() for path in Path().iterdir()] == ["617\n"]


def test_fewer_cells_and_other_games(capsys):
    record = json.loads(call(capsys, "grade", 2, "--cells", 2, "--json").out)
    assert (record["score"], record["cells"]) == (freecell.grade(2, cells=2).score, 2)
    record = json.loads(call(capsys, "grade", 1, "--rules", "seahaven", "--json").out)
    assert record["score"] == freecell.grade(1, rules="seahaven").score
    call(capsys, "generate", "--hard", 2, "--cells", 2, "--par", "--seed", 1, "--output", "p.csv")
    pack = DealSet.load("p.csv")
    assert pack == freecell.generate(hard=2, cells=2, seed="1")
    assert all(each.par for each in pack)


def test_a_long_summary_samples_the_fewest_cells(capsys, monkeypatch):
    monkeypatch.setattr("freecell.cli.grade._SAMPLE", 10)
    assert "a sample of 10 deals" in call(capsys, "grade", "1-40").out
    assert "sample" not in call(capsys, "grade", "1-40", "--output", "grades.csv").out


def test_a_file_with_a_huge_range_is_refused(capsys):
    Path("deals.txt").write_text("1-8589934591\n")
    assert_refused(call(capsys, "grade", "deals.txt"), "100,000,000")


def test_exclude_reads_the_deal_column_of_a_table(capsys):
    Path("seen.csv").write_text(",deal\n0,3\n1,4\n")
    level = freecell.grade(5).level
    call(
        capsys,
        "generate",
        f"--{level}",
        1,
        "--deals",
        "3-5",
        "--exclude",
        "seen.csv",
        "--output",
        "p.csv",
    )
    assert [each.number for each in DealSet.load("p.csv")] == [5]
    refused = call(capsys, "generate", "--hard", 1, "--deals", "3-4", "--exclude", "seen.csv")
    assert_refused(refused, "the pool has only 0")


def test_a_pack_of_own_layouts_and_tiers_becomes_a_calendar_and_learns(capsys):
    boards = [freecell.deal(number, rules="seahaven") for number in range(1, 41)]
    Path("boards.txt").write_text("\n\n".join(board.to_text() for board in boards))
    tiers = "--tier", "calm:4:0-50", "--tier", "a: b,c:4:50-100"
    call(capsys, "generate", *tiers, "--deals", "boards.txt", "--output", "pack.json")
    pack = DealSet.load("pack.json")
    assert pack.counts == {"calm": 4, "a: b,c": 4}
    assert all(each.number is None and each.board in boards for each in pack)

    days = "calendar", "pack.json", "--days", 3, "--levels", "calm", "a: b,c"
    call(capsys, *days, "--start", "2027-01-04", "--output", "first.csv")
    assert call(capsys, *days, "--after", "first.csv", "--output", "both.parquet").code == 0
    both = pack.calendar(datetime.date(2027, 1, 4), 6, levels=["calm", "a: b,c"])
    assert DealSet.load("both.parquet") == both

    layouts = pack.to_dict()["layout"]
    lines = [f"{layout},{int(layout != layouts[0])}" for layout in layouts * 30]
    Path("plays.csv").write_text("\n".join(["deal,won", *lines]))
    outcome = call(capsys, "calibrate", "pack.json", "plays.csv", "--output", "better.csv")
    assert "changed level" in outcome.err
    assert DealSet.load("better.csv") == pack.calibrate("plays.csv") != pack


def test_grades_are_written_as_parquet(capsys):
    call(capsys, "grade", "1-5", "--scheme", "random", "--output", "grades.parquet")
    table = pytest.importorskip("pyarrow.parquet").read_table("grades.parquet")
    assert table.equals(freecell.grade_many(range(1, 6), scheme="random").to_arrow())
