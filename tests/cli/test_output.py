"""Every command's output: never over an input, and in good order when it cannot be finished."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

import freecell
from tests.processes import PATIENCE, assert_refused, call, started, wait_until

needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")


def run(*args, **streams):
    """The exit code and standard error of `freecell ARGS` in a process of its own."""
    with started("-m", "freecell", *args, **{"stderr": subprocess.PIPE, **streams}) as process:
        _, complaint = process.communicate(timeout=PATIENCE)
    return process.returncode, complaint


@pytest.fixture
def board():
    path = Path("board.svg")
    path.write_text(freecell.deal(11982).to_text())
    return path


@pytest.mark.parametrize("name", ["board.svg", "soft.svg", "hard.svg"])
@pytest.mark.parametrize(
    "args",
    [
        ("deal", "board.svg", "--svg"),
        ("solve", "board.svg", "--output"),
        ("prove", "board.svg", "--rules", "freecell", "--output"),
        ("grade", "board.svg", "--output"),
        ("grade", "board.svg", "--plot"),
        ("generate", "--easy", 1, "--exclude", "board.svg", "--output"),
    ],
    ids=lambda args: f"{args[0]} {args[-1]}",
)
def test_no_output_replaces_an_input(capsys, board, args, name):
    Path("soft.svg").symlink_to(board)
    Path("hard.svg").hardlink_to(board)
    assert_refused(call(capsys, *args, name), "is an input")
    assert board.read_text() == freecell.deal(11982).to_text()


def test_nor_the_file_behind_standard_input(board):
    with board.open() as file:
        code, complaint = run("deal", "-", "--svg", board, stdin=file)
    assert (code, "is an input" in complaint) == (2, True)
    assert board.read_text() == freecell.deal(11982).to_text()


def test_two_outputs_cannot_share_a_file(capsys):
    outcome = call(capsys, "grade", 1, "--output", "new.svg", "--plot", "./new.svg")
    assert_refused(outcome, "two outputs")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/{}"])
def test_a_log_is_appended_to(name):
    log = Path("log")
    log.write_text("earlier\n")
    with log.open("a") as file:
        streams = {"stdout": file if "stdout" in name else None, "pass_fds": [file.fileno()]}
        assert run("solve", "1-2", "--output", name.format(file.fileno()), **streams)[0] == 0
    assert log.read_text().startswith("earlier\nindex,deal,")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_being_told_to_end_is_like_ctrl_c(number):
    old = Path("old.csv")
    old.write_text("old")
    args = ("-m", "freecell", "solve", "1-1000000000", "--workers", 1, "--output", old)
    handled = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
    with started(*args, stderr=subprocess.PIPE, **handled) as process:
        wait_until(lambda: any(draft.stat().st_size for draft in Path().glob(".old.csv.*")))
        process.send_signal(number)
        assert process.communicate(timeout=PATIENCE)[1] == "freecell solve: interrupted\n"
    assert process.returncode == 130
    assert list(Path().iterdir()) == [old]
    assert old.read_text() == "old"


@pytest.mark.parametrize(
    "work",
    [
        "exec('raise_signal(SIGINT)')",
        "exec('raise_signal(SIGTERM)')",
        "type('Owner', (), {'field': Field()})",
    ],
)
def test_an_interrupt_while_an_import_makes_a_class(work):
    Path("command.py").write_text(
        "from signal import SIGINT, SIGTERM, default_int_handler, raise_signal, signal\n"
        "from freecell.cli.ending import guarded\n"
        "class Field:\n"
        "    def __set_name__(self, owner, name): raise_signal(SIGTERM)\n"
        "signal(SIGINT, default_int_handler)\n"
        f"raise SystemExit(guarded(lambda: {work}, 'command'))\n"
    )
    with started("-m", "command", stderr=subprocess.PIPE) as process:
        assert process.communicate(timeout=PATIENCE)[1] == "command: interrupted\n"
    assert process.returncode == 130


@needs_full_device
@pytest.mark.parametrize("args", [("deal", 1), ("deal", "1-500"), ("deal", "--help")], ids=str)
def test_a_full_disk_takes_one_line(args, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        assert run(*args, stdout=full) == (2, "freecell deal: error: No space left on device\n")


@needs_full_device
def test_a_full_disk_for_the_complaint_too():
    with Path("/dev/full").open("w") as full:
        assert run("deal", 1, stdout=full, stderr=full)[0] == 2


def test_closed_output():
    outcome = run("deal", 1, preexec_fn=lambda: os.close(1))
    assert outcome == (2, "freecell deal: error: standard output is closed\n")


def test_running_out_of_memory_takes_one_line(capsys, monkeypatch):
    monkeypatch.setattr(freecell.Board, "to_text", lambda board: bytes(2**62))
    assert_refused(call(capsys, "deal", 1), "no more memory")


@pytest.mark.parametrize(
    "args",
    [
        ("solve", 1, "--output"),
        ("solve", "1-3", "--json", "--output"),
        ("grade", 1, "--output"),
        ("analyse", 1, "--output"),
        ("prove", 11982, "--output"),
        ("generate", "--easy", 1, "--output"),
        ("winnability", "1-3", "--output"),
        ("deal", 1, "--svg"),
    ],
    ids=str,
)
def test_no_output_replaces_a_survey(capsys, args):
    freecell.survey(range(1, 10), "run.svg")
    before = Path("run.svg").read_bytes()
    assert_refused(call(capsys, *args, "run.svg"), "is a survey")
    assert Path("run.svg").read_bytes() == before


ESCAPE = "\x1b[2J\x07"


@pytest.mark.parametrize(
    "line",
    [
        "solve E.txt --output E.csv",
        "solve E.txt E.txt E.absent",
        "solve E.bad",
        "solve 1 --rules E",
        "solve 1-3 --output E/out.csv",
        "deal 1 --svg E.svg",
        "find E.txt",
        "verify 1 E.bad",
        "verify E.bad",
        "analyse E.txt --max-states 9 --output E.csv",
        "prove E.txt --output E.proof",
        "check E.bad",
        "grade E.txt --output E.csv",
        "generate --easy 1 --seed E",
        "generate --easy 1 --seed E --output E.csv",
        "generate --easy 1 --exclude E.bad",
        "calendar E.bad --output E.csv",
        "calibrate E.bad E.bad --output E.csv",
        "survey 1-5 E.db",
        "survey E.bad",
        "winnability 1-3 --cells 1 --output E.csv",
        "play --deals E.bad",
    ],
)
def test_terminal_escapes_are_never_printed(capsys, line):
    Path(f"{ESCAPE}.txt").write_text(freecell.deal(11982).to_text())
    Path(f"{ESCAPE}.bad").write_text(f"{ESCAPE} AS\n")
    _, out, err = call(capsys, *line.replace("E", ESCAPE).split())
    assert all(text.isprintable() for text in (out + err).split("\n"))
