import io
import json
import sys

import pytest

from freecell import Board, deal, format_moves, read_boards, solve
from freecell.cli import main


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            code = main(arguments)
        except SystemExit as stop:
            code = stop.code
        return (code, *capsys.readouterr())

    return run


@pytest.mark.parametrize("typed", [["617"], ["#617"], ["Game #617"], ["Game", "617"], ["ms617"]])
def test_deal_takes_numbers_as_typed(run, typed):
    assert run("deal", *typed) == (0, deal(617).to_text(), "")


def test_deal_prints_what_the_readers_take_back(run):
    for style in ("rows", "columns"):
        _, out, _ = run("deal", "3-5", "11,982", "--cells", "2", "--format", style)
        assert list(read_boards(io.StringIO(out))) == [deal(n, cells=2) for n in (3, 4, 5, 11982)]


def test_the_pysol_scheme(run):
    _, out, _ = run("deal", "31999-32000", "12345678901234567890", "--scheme", "pysol")
    numbers = (31999, 32000, 12345678901234567890)
    assert list(read_boards(io.StringIO(out))) == [deal(n, scheme="pysol") for n in numbers]


def test_a_board_from_standard_input(run):
    assert run("deal", "-", stdin=str(deal(5)).encode("utf-16"))[1] == deal(5).to_text()


def test_inferred_foundations_are_reported(run):
    board = deal(1).play("6a 6b 6h 6h")
    code, out, err = run("deal", "-", stdin=board.to_text().split("\n", 1)[1].encode())
    assert (code, Board.parse(out)) == (0, board)
    assert "warning: standard input:" in err
    assert "inferred" in err


def test_a_terminal_gets_the_table_in_colour(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31mJ♦" in run("deal", "1")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert run("deal", "1")[1] == f"{deal(1)}\n"


def test_pysols_format_names_no_game(run):
    out = run("deal", "1", "--rules", "seahaven", "--format", "pysol")[1]
    assert ("Rules" in out, Board.parse(out, rules="seahaven")) == (
        False,
        deal(1, rules="seahaven"),
    )


def test_svg(run, tmp_path):
    assert run("deal", "1", "--svg", "one.svg", "--move", "6a")[0] == 0
    assert (tmp_path / "one.svg").read_text() == deal(1).to_svg(move="6a")
    assert run("deal", "1", "--svg", "one.svg", "--move", "12")[0] == 2
    assert (tmp_path / "one.svg").read_text() == deal(1).to_svg(move="6a")
    assert run("deal", "1", "--svg", "-")[1] == deal(1).to_svg()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("deal 0", "from 1 to 8,589,934,591, not 0"),
        ("deal -1", "not -1"),
        ("deal 617.5", "'617.5' is not a whole deal number"),
        ("deal nowhere.txt", "or a file that exists"),
        ("deal .", "Is a directory"),
        ("deal 9-5", "runs backwards"),
        ("deal 1 --cells 11", "from 0 to 10"),
        ("deal 1-5 --svg x.svg", "one deal or board is needed"),
        ("deal 1 --move 6a", "needs --svg"),
        ("deal -", "standard input: no cards found"),
        ("deal - -", "only once"),
        ("verify - -", "cannot both"),
        ("verify 617", "give a deal and its SOLUTION"),
        ("deal 1 --rules spider", "no rules named"),
        ("deal 1 --rules good_measure", "no numbered deals"),
        ("verify 1 nowhere.txt", "nowhere.txt: No such file"),
    ],
)
def test_bad_input_is_one_line(run, arguments, message):
    code, out, err = run(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_verify_a_win(run, tmp_path):
    moves = solve(7, mode="fast").moves
    (tmp_path / "board.txt").write_text(str(deal(7)))
    (tmp_path / "win.txt").write_text(format_moves(7, moves), encoding="utf-16")
    expected = (0, f"Won in {len(moves)} moves (dialect: standard).\n", "")
    assert run("verify", "7", "win.txt") == expected
    assumed, outcome = run("verify", "board.txt", "win.txt")[1].splitlines(keepends=True)
    assert (assumed[:29], outcome) == ("Assumed FreeCell with 4 cells", expected[1])
    report = json.loads(run("verify", "7", "win.txt", "--json")[1])
    assert (report["won"], report["moves"].split()) == (True, list(map(str, moves)))


def test_verify_takes_what_solve_prints(run):
    assert run("verify", "7", "-", stdin=run("solve", "7", "--mode", "fast")[1].encode())[0] == 0


def test_verify_without_a_win(run):
    code, out, _ = run("verify", "1", "-", stdin=b"6a 6b 6h")
    assert code == 1
    assert out.startswith("Legal but unfinished: 1 card home after 3 moves")
    code, out, _ = run("verify", "1", "-", "--dialect", "horne", stdin=b"6a 12")
    assert code == 1
    assert out.startswith("Illegal move 2 (12): 6S does not fit on 9C")
    code, _, err = run("verify", "1", "-", stdin=b"6a 6z")
    assert code == 2
    assert "standard input: line 1: '6z' is not a move" in err


def test_a_picture_never_replaces_its_input(run, tmp_path):
    (tmp_path / "b.txt").write_text(deal(1).to_text())
    code, _, err = run("deal", "b.txt", "--svg", "./b.txt")
    assert (code, "is an input" in err) == (2, True)
    assert (tmp_path / "b.txt").read_text() == deal(1).to_text()


def test_rules_and_random_deals(run):
    _, out, _ = run("deal", "0-1", "ms1", "--scheme", "random", "--rules", "seahaven")
    expected = [deal(n, rules="seahaven", scheme="random") for n in (0, 1, "ms1")]
    assert list(read_boards(io.StringIO(out))) == expected


@pytest.mark.parametrize(
    "options",
    [
        "--style standard --single-cards",
        "--autoplay horne --single-cards",
        "--autoplay raymond --style standard --boards",
        "--boards",
        "--rules seahaven --autoplay safe --style standard",
        "--cells 3 --style standard",
    ],
)
def test_verify_takes_each_way_to_print_a_solution(run, options):
    out = run("solve", "2", "--mode", "fast", *options.split())[1]
    report = json.loads(run("verify", "2", "-", "--json", stdin=out.encode())[1])
    assert (report["won"], report["surplus"]) == (True, 0)
    assert ("v" not in report["moves"]) == ("--single-cards" in options)
    assert (report["dialect"] in ("standard", "words")) == ("--autoplay" not in options)


def test_verify_a_file_of_solutions(run):
    win = "#7\n" + format_moves(7, solve(7, mode="fast").moves) + " 1h\n"
    code, out, _ = run("verify", "-", stdin=(win * 2).encode())
    assert (code, out.count("with 1 surplus move"), out[-22:]) == (0, 2, "2 of 2 solutions won.\n")
    code, out, _ = run("verify", "-", "--json", stdin=(win + "#1\n12\n").encode())
    assert (code, [(row["deal"], row["won"]) for row in json.loads(out)]) == (
        1,
        [(7, True), (1, False)],
    )


def test_find(run):
    boards = deal(8_000_000_000).to_text() + str(deal(5).play("1a"))
    assert run("find", "-", stdin=boards.encode())[:2] == (1, "8000000000\nnone\n")
    assert run("find", "-", stdin=str(deal(5)).encode())[:2] == (0, "5\n")


def test_solve_names_a_pasted_deal(run):
    assert run("solve", "-", stdin=str(deal(2**32 + 5)).encode())[1].startswith("Deal 4294967301\n")
    assert run("solve", "-", stdin=str(deal(5).play("1a")).encode())[1].startswith("Foundations")
