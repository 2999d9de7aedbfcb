"""`freecell prove` and `freecell check`."""

import io
import lzma
import subprocess
from pathlib import Path

import pytest

import freecell
from tests.processes import PATIENCE, assert_refused, call, started


def test_prove_then_check(capsys):
    assert call(capsys, "prove", 11982, "--output", "a.proof").code == 0
    checked = call(capsys, "check", "a.proof")
    assert checked.code == 0
    assert checked.out.endswith("cannot be won.\n" + freecell.deal(11982).to_text())


def test_a_board_under_other_rules(capsys):
    board = freecell.deal(1, rules="bakers_game", cells=1)
    Path("board.txt").write_text(board.to_text())
    assert call(capsys, "prove", "board.txt", "--output", "a.proof").code == 0
    assert call(capsys, "check", "a.proof").out.endswith(board.to_text())


def test_through_a_pipe(capsys, monkeypatch):
    with started(
        "-m", "freecell", "prove", 11982, "--output", "-", stdout=subprocess.PIPE
    ) as process:
        data = process.stdout.buffer.read()
        assert process.wait(PATIENCE) == 0
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert call(capsys, "check", "-").code == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([1, "--output", "a.proof"], "can be won"),
        ([11982, "--max-states", 10, "--output", "a.proof"], "undecided"),
        (["1-5", "--output", "a.proof"], "one deal"),
        ([11982, "--output", "nowhere/a.proof"], "No such file"),
        ([11982], "--output"),
    ],
)
def test_no_proof_no_file(capsys, args, cause):
    assert_refused(call(capsys, "prove", *args), cause)
    assert list(Path().iterdir()) == []


def test_an_invalid_certificate_is_exit_code_1(capsys):
    Path("a.proof").write_bytes(lzma.compress(b"FreeCell certificate 1\n"))
    complaint = "freecell check: a.proof is not a valid certificate: it is cut short\n"
    assert call(capsys, "check", "a.proof") == (1, "", complaint)
    assert_refused(call(capsys, "check", "absent.proof"), "No such file")


def test_too_little_memory_is_no_verdict_on_a_certificate(capsys):
    freecell.prove(11982, "a.proof")
    code, out, complaint = call(capsys, "check", "a.proof", "--max-memory", "1K")
    assert (code, out) == (3, "") and "a.proof was not checked" in complaint
