"""The stand-in, as PySolFC and scripts call it, and beside the real fc-solve."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings

from freecell import Move, deal, verify
from freecell.cli.fc_solve import main
from freecell.cli.fc_solve.options import Options
from freecell.cli.fc_solve.output import line_of_play
from freecell.moves import FIRST_CELL, PLACES
from tests import strategies

PYSOL_FLAGS = "-m -p -opt -sel -hoi --load-config video-editing --max-iters 10000 --decks-num 1"
OUTPUT_FLAGS = [
    *("", "-t", "-p", "-p -t", "-c -p", "-m", "-m -sn", "-m -snx", "-sn", "-sam", "-sam -p -t"),
    *("-sam -sn", "-sam -p -snx", "-sam -m", "-m -sel -hoi"),
]


@pytest.fixture
def stand_in(capsys, monkeypatch):
    def run(text, flags, code=0):
        Path("board.txt").write_text(text)
        with monkeypatch.context() as alone:
            alone.setenv("PATH", "nowhere")  # so that there is no fc-solve to hand over to
            assert main([*flags.split(), "board.txt"]) == code
        return capsys.readouterr()[code != 0]

    return run


def pysol_text(board):
    """A board as PySolFC sends it, with no colons and a blank line for an empty column."""
    homes = [f"{s}-{'0A23456789TJQK'[rank]}" for s, rank in board.foundations.items() if rank]
    lines = [" ".join(["Founds:", *homes])] if homes else []
    lines += [" ".join(["FC:", *(str(c or "-") for c in board.cells)])] if board.cells else []
    return "".join(f"{line}\n" for line in lines + [" ".join(map(str, c)) for c in board.columns])


def rule_flags(rules):
    build = {"alternate": "alternate_color", "suit": "suit", "any": "rank"}[rules.build]
    return (
        f" --stacks-num {rules.columns} --freecells-num {rules.cells}"
        f" --sequences-are-built-by {build} --sequence-move {rules.runs}"
        f" --empty-stacks-filled-by {rules.fill.replace('any', 'all')}"
    )


def sentences(output):
    """The moves, read as PySolFC reads them: only those after the banner count."""

    def place(kind, number):
        return PLACES[int(number) + FIRST_CELL * (kind == "freecell")] if kind else "h"

    pattern = r"^Move (a|\d+) cards? from (\w+) (\d+) to (?:the foundations|(\w+) (\d+))$"
    found = re.findall(pattern, output.partition("-=-=")[2], re.MULTILINE)
    return [Move(place(*m[1:3]), place(*m[3:]), 1 if m[0] == "a" else int(m[0])) for m in found]


def kinds(output):
    """The lines with their numbers taken out."""
    return re.sub("[0-9]+", "N", output).splitlines()


@pytest.mark.parametrize("flags", OUTPUT_FLAGS)
@pytest.mark.parametrize(("number", "game"), [(24, "freecell"), (1, "eight_off"), (2, "9x1")])
def test_the_same_moves_are_printed_exactly_as_fc_solve_prints_them(fc_solve, flags, number, game):
    board = deal(number, rules=game)
    text, game_flags = pysol_text(board), rule_flags(board.rules)
    moves = sentences(fc_solve(text, "-m" + game_flags))
    assert board.play(*moves).is_won()
    expected, _, _ = fc_solve(text, flags + game_flags).partition("This game is solveable.")
    assert "".join(line_of_play(board, moves, Options(flags.split()))) == expected


@pytest.mark.parametrize("flags", [*OUTPUT_FLAGS, "-m -i", "-m -s -p", "-s"])
def test_verify_accepts_each_layout(stand_in, flags):
    output = stand_in(deal(617).to_text(), flags)
    assert verify(617, output).won


@pytest.mark.parametrize("flags", ["-m", "-m -sn", "", "-p", "-m -i", "-m -s", "-m -s -p -t"])
def test_a_won_board_is_reported_as_fc_solve_does(fc_solve, stand_in, flags):
    text = "Foundations: H-K C-K D-K S-K\n" + ":\n" * 8
    flags += " --iter-output-step 1000"
    assert kinds(stand_in(text, flags)) == kinds(fc_solve(text, flags))


@pytest.mark.parametrize(
    "flags", ["--freecells-num 0 -sel", "-mi 2 -sel", "-mss 2 -sel", "-mi 1 -sel -hoi -m -sn"]
)
def test_a_loss_and_a_limit_are_reported_as_fc_solve_does(fc_solve, stand_in, flags):
    text = pysol_text(deal(1, cells=0))
    assert kinds(stand_in(text, flags))[-3:] == kinds(fc_solve(text, flags))[-3:]


def test_a_limit_is_never_called_a_loss(stand_in):
    assert stand_in(pysol_text(deal(11982)), "-mi 5").startswith("Iterations count exceeded.\n")
    board = deal(24)
    output = stand_in(pysol_text(board), "-m -hoi -mss 900 --max-iters 1")
    assert sentences(output) == list(board.safe_moves()) != []
    assert "Iterations count exceeded.\nTotal number of states checked is 1.\n" in output


@pytest.mark.parametrize(("number", "game"), [(11982, "freecell"), (91, "seahaven")])
def test_pysolfc_is_told_of_a_loss(stand_in, number, game):
    board = deal(number, rules=game)
    output = stand_in(pysol_text(board), PYSOL_FLAGS + rule_flags(board.rules))
    assert output.startswith("I could not solve this game.\n")


@pytest.mark.parametrize(
    ("number", "game"), [(1, "relaxed_freecell"), (1, "seahaven"), (2, "citadel"), (3, "fan")]
)
def test_pysolfc_gets_a_win_with_progress(stand_in, number, game):
    board = deal(number, rules=game)
    flags = f"{PYSOL_FLAGS} --iter-output --iter-output-step 10 --stacks-num 8 --preset {game}"
    output = stand_in(pysol_text(board), flags)
    assert board.play(*sentences(output)).is_won()
    counts = [int(count) for count in re.findall(r"^Iteration: (\d+)$", output, re.MULTILINE)]
    assert counts[0] == 0 and counts[-1] % 10 == 0


@given(strategies.family_positions())
@settings(max_examples=60)
def test_any_position_is_read_as_pysolfc_sends_it(tmp_path_factory, board):
    folder = tmp_path_factory.mktemp("board")
    (folder / "in").write_text(pysol_text(board))
    flags = f"-p -hoi -mi 1 {rule_flags(board.rules)}".split()
    assert main([*flags, "-o", str(folder / "out"), str(folder / "in")]) == 0
    output = (folder / "out").read_text()
    start = "".join(line_of_play(board, [], Options(flags)))
    assert output.startswith((start, "I could not solve"))


def test_flags_that_tune_the_search_have_no_effect(stand_in):
    text = deal(1).to_text()
    tuning = "-l lg -opt -to 01ABCDE -sp r:tf -nst --method a-star -seed 5 --reparent-states -c"
    assert stand_in(text, f"-m {tuning}") == stand_in(text, "-g fan -mi 1 --reset --display-moves")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-pi", "-pi: this stand-in for fc-solve does not support the flag"),
        ("--read-from-file flags.txt", "flags.txt: No such file"),
        ("-l my-own", "-l: 'my-own' is not one of fc-solve's own"),
        ("--method guess", "--method: 'guess' is not"),
        ("--max-iters=5", "--max-iters=5: "),
        ("--decks-num 2", "--decks-num: only games of one deck"),
        ("-g simple_simon", "-g: there are no rules named 'simple_simon'"),
        ("--sequence-move any", "--sequence-move: its value must be one of 'limited'"),
        ("--stacks-num 19", "--stacks-num: .* from 4 to 18"),
        ("--stacks-num 7", "columns"),
        ("-mi many", "-mi: 'many' is not a whole number"),
        ("other.txt", "one board file is read"),
        ("-o board.txt", "board.txt is an input"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(stand_in, flags, cause):
    assert re.search(cause, stand_in(deal(1).to_text(), flags, code=255))


def test_boards_that_are_refused(stand_in):
    text = pysol_text(deal(1))
    assert "face-down cards such as <JD>" in stand_in(text.replace("JD", "<JD>"), "", code=255)
    assert "missing" in stand_in(text.replace(" AC", ""), "", code=255)


def test_help_and_version_say_what_this_is(capsys):
    for flag in ("--help", "-h", "--version"):
        assert main([flag]) == 0
        output = capsys.readouterr().out
        assert re.match("fc-solve stand-in .* not fc-solve itself", output)
    assert re.search(r"version (\d+\.\d+\.\d+)", output)[1] == "5.0.0"
    assert "libfreecell-solver version 5.0.0" in output.splitlines()


@pytest.mark.parametrize(
    "flags", ["-mss 0 -sel", "-mss -1", "-mi 0", "-mi 1 -m -i -sn -o x --reset", "-l ve -me bfs"]
)
def test_limits_and_reset_mean_what_they_do_to_fc_solve(fc_solve, stand_in, flags):
    ours, theirs = (kinds(run(deal(1).to_text(), flags)) for run in (stand_in, fc_solve))
    assert (ours[-3:], ours[:3]) == (theirs[-3:], theirs[:3])


def test_flags_from_a_file(stand_in):
    Path("more.sh").write_text("-m \\\n  '-sn' # not -sam\n")
    Path("flags.sh").write_text("fc-solve --freecells-num 5 --read-from-file more.sh")
    text = deal(1).to_text()
    direct = stand_in(text, "--freecells-num 5 -m -sn")
    assert stand_in(text, "--read-from-file 1,flags.sh") == direct
    Path("more.sh").write_text("--read-from-file more.sh")
    assert "at most 100" in stand_in(text, "--read-from-file more.sh", code=255)


def test_a_zero_for_ten_and_a_second_board(fc_solve, stand_in):
    text = pysol_text(deal(1))
    for other in text.replace("TH", "0H"), text + pysol_text(deal(2)), text + "\nThanks!\n":
        assert stand_in(other, "-m") == stand_in(text, "-m")
        assert fc_solve(other, "-m") == fc_solve(text, "-m")


def test_cruel_is_played_without_its_redeal(stand_in):
    text = "Founds: C-K D-K H-9 S-K\nTH QH\nJH KH\n" + ":\n" * 10
    assert stand_in(text, "-g cruel -m").startswith("I could not solve")
    assert "solveable" in stand_in(text.replace("TH QH\nJH KH", "TH JH\nKH QH"), "-g cruel -m")


def test_a_call_reads_standard_input_and_imports_little():
    command = [sys.executable, "-X", "importtime", "-m", "freecell.cli.fc_solve", "-m"]
    done = subprocess.run(command, input=deal(1).to_text(), capture_output=True, text=True)
    assert (done.returncode, verify(1, done.stdout).won) == (0, True)
    imported = set(re.findall(r"\| +([\w.]+)$", done.stderr, re.MULTILINE))
    assert "freecell.solver" in imported
    assert not imported & {"numpy", "argparse", "random", "freecell.formats.svg", "freecell.batch"}
