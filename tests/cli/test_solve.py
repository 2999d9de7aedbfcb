import csv
import io
import json
import re
import signal
import subprocess
import sys

import pytest

import freecell
from freecell.formats.files import read_deals
from tests.processes import PATIENCE, assert_refused, call, on_terminal, started, wait_until

HARDEST = 6825625742


def batch_csv(deals, **options):
    freecell.solve_many(deals, **options).to_csv(text := io.StringIO())
    return text.getvalue()


@pytest.mark.parametrize(
    ("flags", "mode", "style"),
    [([], "short", "words"), (["--mode", "fast", "--style", "standard"], "fast", "standard")],
)
def test_one_deal_prints_the_board_and_a_win(capsys, flags, mode, style):
    code, out, err = call(capsys, "solve", 617, *flags)
    result = freecell.solve(617, mode=mode)
    assert (code, err) == (0, "")
    assert str(result.board).strip() in out
    assert f"Solved in {len(result.moves)} moves" in out
    solution = out.rpartition("\n\n")[2]
    assert solution.strip() == freecell.format_moves(617, result.moves, style=style).strip()
    assert freecell.verify(617, solution).won


@pytest.mark.parametrize(
    ("args", "verdict"),
    [
        ([11982], "Unsolvable with 4 cells"),
        ([1, "--cells", 0], "Unsolvable with no cells"),
        ([11982, "--cells", 5], "Solved in"),
        ([11982, "--max-states", 10], "Unknown: the search stopped at --max-states"),
        ([HARDEST, "--max-memory", "1M"], "Unknown: the search stopped at --max-memory"),
        ([HARDEST, "--timeout", 0.01], "Unknown: the search stopped at --timeout"),
    ],
)
def test_every_verdict_exits_with_0(capsys, args, verdict):
    outcome = call(capsys, "solve", *args)
    assert outcome.code == 0
    assert verdict in outcome.out


def test_many_deals_print_a_summary(capsys):
    code, out, err = call(capsys, "solve", "1-32000")
    assert (code, err) == (0, "")
    head, *counts = out.splitlines()
    assert re.fullmatch(r"32,000 deals in [\d.]+ s \([\d,.]+ a second\)", head)
    assert counts == ["  31,999 solved", "       1 unsolvable: 11982", "       0 unknown"]


def test_a_summary_names_only_the_first_few(capsys):
    out = call(capsys, "solve", "1-100", "--cells", 0).out
    assert f"100 unsolvable: {', '.join(map(str, range(1, 21)))}, ...\n" in out


def test_short_wins_have_their_mean_length(capsys):
    lengths = freecell.solve_many([1, 2], mode="short", keep_moves=True).lengths
    assert f"average {lengths.mean():.1f} " in call(capsys, "solve", 1, 2, "--mode", "short").out


def test_files_numbers_and_ranges_mix(capsys, tmp_path):
    (tmp_path / "lost.txt").write_text(freecell.deal(11982).to_text())
    out = call(capsys, "solve", 617, "lost.txt", "1-3").out
    assert "4 solved" in out
    assert "1 unsolvable: board 2" in out


@pytest.mark.parametrize("deals", [["11975-11990"], ["11975-11980", "11981-11990"]])
@pytest.mark.parametrize("keep_moves", [True, False])
def test_output_is_the_batchs_csv_however_it_is_sliced(
    capsys, tmp_path, monkeypatch, deals, keep_moves
):
    monkeypatch.setattr("freecell.cli.many._SLICE_OF_WINS", 5)
    monkeypatch.setattr("freecell.cli.many._SLICE", 3)
    flags = [] if keep_moves else ["--no-moves"]
    out = call(capsys, "solve", *deals, "--output", "out.csv", *flags).out
    assert "1 unsolvable: 11982" in out
    table = (tmp_path / "out.csv").read_bytes().decode()
    assert table == batch_csv(range(11975, 11991), keep_moves=keep_moves)


@pytest.mark.parametrize("number", [617, 11982])
@pytest.mark.parametrize("as_file", [False, True])
def test_one_deals_csv_is_a_batchs_too(capsys, tmp_path, number, as_file):
    board = freecell.deal(number)
    (tmp_path / "board.txt").write_text(board.to_text())
    out = call(capsys, "solve", "board.txt" if as_file else number, "--output", "-").out
    assert out == batch_csv([board if as_file else number], mode="short", keep_moves=True)


def test_json_has_the_csvs_names_and_stands_alone(capsys, tmp_path):
    names = next(csv.reader(batch_csv([1]).splitlines()))
    many = call(capsys, "solve", 617, 11982, "--json")
    won, lost = json.loads(many.out)
    assert list(won) == names
    assert (won["status"], lost["status"]) == ("solved", "unsolvable")
    assert freecell.verify(617, won["moves"]).won
    assert "2 deals" in many.err
    one = json.loads(call(capsys, "solve", 617, "--json", "--mode", "fast").out)
    assert {name: one[name] for name in names} == won
    assert (one["limit"], one["optimal"]) == (None, False)
    call(capsys, "solve", 617, 11982, "--json", "--output", "out.json")
    assert (tmp_path / "out.json").read_text() == many.out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "DEAL"),
        ([0], "not 0"),
        ([2**33], "8589934592"),
        (["1.5"], "1.5"),
        (["absent.txt"], "absent.txt"),
        ([1, "--cells", 11], "cells"),
        ([1, "--mode", "best"], "best"),
        ([1, "--max-states", "-1"], "--max-states"),
        ([1, "--max-memory", "lots"], "--max-memory"),
        ([1, "--timeout", "-1"], "timeout"),
        (["1-5", "--timeout", "nan", "--json"], "timeout"),
        (["1-5", "--workers", 0], "--workers"),
        (["1-5", "--output", "nowhere/out.csv"], "nowhere/out.csv"),
    ],
)
def test_bad_input(capsys, args, cause):
    assert_refused(call(capsys, "solve", *args), cause)


def test_output_never_replaces_an_input(capsys, tmp_path):
    (tmp_path / "deals.txt").write_text("1\n2\n")
    assert_refused(call(capsys, "solve", "deals.txt", "--output", "./deals.txt"), "is an input")
    assert (tmp_path / "deals.txt").read_text() == "1\n2\n"


def test_a_board_on_standard_input():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started("-m", "freecell", "solve", "-", "--json", **pipes) as process:
        out, _ = process.communicate(freecell.deal(617).to_text(), PATIENCE)
    assert freecell.verify(617, json.loads(out)["moves"]).won


def test_a_reader_that_leaves_early_causes_no_complaint():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started("-m", "freecell", "solve", "1-5000", "--output", "-", **pipes) as process:
        assert process.stdout.readline().startswith("index,")
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, "")


@pytest.mark.parametrize(
    ("args", "sign_of_work"),
    [
        (["1-8589934591", "--no-moves"], "deals/s"),
        ([8530692982, 8530692982, "--cells", 3, "--max-memory", "8G"], "deals/s"),
        ([5, "--mode", "shortest", "--max-memory", "8G"], "the shortest win has"),
    ],
)
def test_ctrl_c_stops_the_search_and_keeps_the_old_output(tmp_path, args, sign_of_work):
    (tmp_path / "out.csv").write_text("old")
    with on_terminal("solve", *args, "--output", "out.csv") as (process, screen):
        wait_until(lambda: sign_of_work in screen())
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert screen().endswith("freecell solve: interrupted\r\n")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.csv", "old")]


def test_shortest_shows_its_bounds_closing_in():
    with on_terminal("solve", 3, "--mode", "shortest") as (process, screen):
        out, _ = process.communicate(timeout=PATIENCE)
        bounds = [tuple(map(int, pair)) for pair in re.findall(r"(\d+) to (\d+)", screen())]
    lower, upper = zip(*bounds, strict=True)
    assert list(lower) == sorted(lower)
    assert list(upper) == sorted(upper, reverse=True)
    # The optimum is Sukegawa and Hoki's.
    assert lower[0] < lower[-1] <= 73 <= upper[-1]
    assert re.search(r"\b73 .*\nNo win is shorter", out)


def test_shortest_at_a_limit_gives_both_bounds(capsys):
    result = freecell.solve(5, mode="shortest", max_states=5000)
    code, out, err = call(capsys, "solve", 5, "--mode", "shortest", "--max-states", 5000)
    assert (code, err) == (0, "")
    assert f"has {result.lower_bound} to {result.length} single-card moves" in out
    assert "stopped at --max-states" in out


def test_a_batch_says_which_lengths_are_proved(capsys, tmp_path):
    start = freecell.deal(1)
    ending = start.play(*freecell.solve(start).moves[:-12])
    (tmp_path / "boards.txt").write_text(ending.to_text() + start.to_text())
    args = ["solve", "boards.txt", "--mode", "shortest", "--max-states", 5000, "--no-moves"]
    assert "Proved shortest: 1 of 2. The shortest wins average at least" in call(capsys, *args).out
    proved, unproved = json.loads(call(capsys, *args, "--json").out)
    assert (proved["optimal"], proved["lower_bound"]) == (True, proved["length"])
    assert (unproved["optimal"], unproved["lower_bound"] < unproved["length"]) == (False, True)
    rows = csv.DictReader(call(capsys, *args, "--output", "-").out.splitlines())
    assert [row["optimal"] for row in rows] == ["True", "False"]


@pytest.mark.parametrize("mode", ["fast", "shortest"])
def test_one_deals_row_has_a_batchs_extra_columns(capsys, mode):
    flags = ["--rules", "bakers_game", "--scheme", "random", "--mode", mode, "--max-states", 3000]
    options = {"rules": "bakers_game", "scheme": "random", "mode": mode, "max_states": 3000}
    out = call(capsys, "solve", 0, *flags, "--output", "-").out
    assert out == batch_csv([0], keep_moves=True, **options)


def test_verdicts_alone(capsys):
    out = call(capsys, "solve", "11981-11983", "--mode", "verdict", "--json").out
    assert [(row["status"], row["moves"]) for row in json.loads(out)] == [
        *[("solved", None), ("unsolvable", None), ("solved", None)]
    ]
    assert call(capsys, "solve", 1, "--mode", "verdict").out.splitlines()[-1].startswith("Solved: ")


def test_a_table_of_mixed_games_keeps_its_columns(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("freecell.cli.many._SLICE_OF_WINS", 1)
    (tmp_path / "b.txt").write_text(freecell.deal(1, rules="eight_off").to_text())
    rows = csv.DictReader(call(capsys, "solve", "b.txt", 1, "--output", "-").out.splitlines())
    assert [row["rules"] for row in rows] == ["eight_off", "freecell"]
    rows = csv.DictReader(call(capsys, "solve", 1, "b.txt", "--output", "-").out.splitlines())
    assert [row["rules"] for row in rows] == ["freecell", "eight_off"]


def test_the_board_after_each_move(capsys):
    result = freecell.solve(617)
    out = call(capsys, "solve", 617, "--boards").out
    assert out.count("Foundations:") == len(result.moves) + 1
    assert str(result.board.play(*result.moves[:9])) in out.split("\n9. ")[1].split("\n10. ")[0]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["1-5", "--boards"], "for one deal's printed solution"),
        ([1, "--json", "--single-cards"], "for one deal's printed solution"),
        ([1, "--rules", "fan", "--autoplay", "horne"], "use --autoplay safe"),
        ([1, "--rules", "relaxed_freecell", "--single-cards"], "without free space"),
    ],
)
def test_options_that_cannot_apply(capsys, args, cause):
    assert_refused(call(capsys, "solve", *args), cause)


@pytest.mark.parametrize("name", ["out.parquet", "out.json", "out.csv.xz"])
@pytest.mark.parametrize("deals", [[5], [5, "1-3"]])
def test_the_files_name_picks_its_form(capsys, name, deals):
    flags = ["--scheme", "random", "--rules", "seahaven", "--output", name]
    assert call(capsys, "solve", *deals, *flags).code == 0
    expected = [5, 1, 2, 3][: 1 if len(deals) == 1 else None]
    assert [deal.board for deal in read_deals(name)] == [
        freecell.deal(number, scheme="random", rules="seahaven") for number in expected
    ]


def test_pysols_numbers_stay_whole(capsys):
    first = 10**20 - 30
    args = [f"{first}-{first + 29}", "ms11982", "--scheme", "pysol", "--cells", 2, "--json"]
    _, out, err = call(capsys, "solve", *args, "--mode", "verdict")
    rows = json.loads(out)
    assert [row["deal"] for row in rows] == [*range(first, first + 30), 11982]
    lost = [str(row["deal"]) for row in rows if row["status"] == "unsolvable"]
    assert len(lost) > 1
    assert f"unsolvable: {', '.join(lost)}\n" in err


def test_par(capsys):
    pars = [freecell.solve(number, mode="par").par for number in (1, 2)]
    _, out, err = call(capsys, "solve", 1, 2, "--mode", "par", "--json", "--no-moves")
    assert [row["par"] for row in json.loads(out)] == pars
    assert f"is {sum(pars) / 2:.1f}." in err
    assert f"Solved in {pars[0]} moves" in call(capsys, "solve", 1, "--mode", "par").out


@pytest.mark.parametrize("more", [[], [1]])
def test_an_assumed_game_is_named(capsys, tmp_path, more):
    columns = (" ".join(map(str, column)) for column in freecell.deal(1).columns)
    (tmp_path / "b.txt").write_text("\n".join(columns))
    assert "Assumed FreeCell with 4 cells" in call(capsys, "solve", "b.txt", *more).out
    assert "Assumed FreeCell" in call(capsys, "solve", "b.txt", *more, "--json").err
    assert "Assumed" not in call(capsys, "solve", "b.txt", *more, "--rules", "freecell").out


def test_without_pyarrow_there_is_one_line_and_no_search(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "freecell.frames.arrow", raising=False)
    assert_refused(call(capsys, "solve", "1-8000000000", "--output", "o.parquet"), "[arrow]")
