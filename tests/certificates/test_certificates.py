"""prove and check_proof, and a certificate for a sample of the prover's verdicts in every game."""

import importlib
import io
import random
import statistics
import subprocess
import sys
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest

import freecell
from freecell import ProofError, Rules, Status, UndecidedError, check_proof, prove
from freecell.rules import PRESETS
from tests import strategies
from tests.certificates.model import RULES

STORED = Path(__file__).parents[1] / "data" / "11982-v1.proof"
SMALL = 10_000  # positions


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lost.proof"


def certified(boards, wanted):
    """Certify boards that the solver calls lost, up to `wanted` of them; say how many."""
    count = 0
    for board in boards:
        if (
            count < wanted
            and freecell.solve(board, mode="fast", max_states=SMALL).status is Status.UNSOLVABLE
        ):
            with suppress(UndecidedError):
                prove(board, file := io.BytesIO(), max_states=SMALL)
                assert check_proof(io.BytesIO(file.getvalue())) == board
                count += 1
    return count


def test_the_first_impossible_deals(path):
    sizes = []
    for number in (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948):
        prove(number, path)
        assert check_proof(path) == freecell.deal(number)
        sizes.append(path.stat().st_size)
    assert statistics.median(sizes) < 20_000
    assert list(path.parent.iterdir()) == [path]


def test_the_benchmark(shared):
    script = Path(__file__).parents[2] / "benchmarks" / "certificates.py"
    output = subprocess.check_output([sys.executable, script, "--deals", "5"], text=True)
    assert output.startswith("5 random impossible deals, all checked")


def test_a_stored_file_of_format_1():
    assert check_proof(str(STORED)) == freecell.deal(11982)


@pytest.mark.parametrize(("cells", "last"), [(0, 40), (1, 40), (2, 150), (3, 2500)])
def test_fresh_deals_with_fewer_cells(cells, last):
    lost = freecell.solve_many(range(1, last), cells=cells, max_states=SMALL, workers=1).unsolvable
    assert certified((freecell.deal(number, cells=cells) for number in lost), 15) >= 8


@pytest.mark.parametrize(("build", "fill", "runs"), list(product(*RULES)))
def test_each_kind_of_rules(build, fill, runs):
    rng = random.Random(build + fill + runs)

    def boards():
        for _ in range(300):
            size = {"columns": rng.randint(4, 9), "cells": rng.randint(0, 3)}
            rules = Rules(**size, build=build, fill=fill, runs=runs)
            yield strategies.scattered(rng, rng.randint(12, 52), rules=rules)

    assert certified(boards(), 25) == 25


@pytest.mark.parametrize("name", ["forecell", "bakers_game", "seahaven", "citadel", "fan"])
def test_presets(name):
    assert certified((freecell.deal(n, rules=PRESETS[name]) for n in range(1, 200)), 2) == 2


def test_a_loss_that_takes_millions_of_positions_without_shapes(path):
    board = freecell.deal(5_002_000_453, rules="beleaguered_castle")
    freecell.prove(board, path, max_states=100_000)
    assert freecell.check_proof(path) == board


def test_a_game_under_way_keeps_its_places(path):
    board = freecell.deal(11982).play("1c", "4a")
    prove(board, path)
    assert check_proof(path).to_text() == board.to_text()


def test_cells_and_rules_are_options(path):
    prove(1, path, cells=1, rules="bakers_game")
    assert check_proof(path).rules == Rules(cells=1, build="suit")


@pytest.mark.parametrize(
    ("board", "options", "error", "cause"),
    [
        (1, {}, ProofError, "can be won"),
        (11982, {"cells": 5}, ProofError, "can be won"),
        (11982, {"max_states": 100}, UndecidedError, "max_states"),
        (11982, {"max_memory": 1000}, UndecidedError, "max_memory"),
        (11982, {"timeout": 0}, UndecidedError, "timeout"),
        (11982, {"max_states": -1}, ValueError, "max_states"),
    ],
)
def test_no_proof_no_file(path, board, options, error, cause):
    with pytest.raises(error, match=cause):
        prove(board, path, **options)
    assert list(path.parent.iterdir()) == []
    path.write_text("old")
    with pytest.raises(error, match=cause):
        prove(board, path, **options)
    assert path.read_text() == "old"


def test_an_unsound_prover_gets_no_file(path, monkeypatch):
    run_recording = freecell.certificates.proofs.run_recording

    def forgetful(request, board):
        *outcome, records = run_recording(request, board)
        return *outcome, records[: len(records) // 52 * 26]

    monkeypatch.setattr("freecell.certificates.proofs.run_recording", forgetful)
    with pytest.raises(RuntimeError, match="did not check"):
        prove(11982, path)
    assert not path.exists()


@pytest.mark.parametrize("file", [None, 3, b"lost.proof", io.StringIO()])
def test_what_is_no_file(file):
    with pytest.raises(TypeError, match="binary file"):
        prove(11982, file)
    with pytest.raises(TypeError, match="binary file"):
        check_proof(file)


def test_a_missing_file_is_no_verdict_on_a_proof(path):
    with pytest.raises(FileNotFoundError):
        check_proof(path)


@pytest.mark.parametrize("stage", ["writing._merged", "writing._changes", "checking._decompress"])
def test_the_timeout_holds_after_the_search(path, monkeypatch, stage):
    clock = [0.0]
    monkeypatch.setattr("freecell.limits.time.monotonic", lambda: clock[0])
    module, name = stage.split(".")
    work = getattr(importlib.import_module(f"freecell.certificates.{module}"), name)

    def slow(*args):
        clock[0] += 1000
        return work(*args)

    monkeypatch.setattr(f"freecell.certificates.{stage}", slow)
    with pytest.raises(UndecidedError, match="raise timeout"):
        prove(11982, path, timeout=500)
    assert not path.exists()


def test_records_that_are_sorted_in_many_pieces_make_the_same_certificate(monkeypatch):
    whole, pieces = io.BytesIO(), io.BytesIO()
    prove(11982, whole)
    for name, size in ("SORTED_AT_A_TIME", 200), ("WRITTEN_AT_A_TIME", 70), ("SAMPLE_STEP", 8):
        monkeypatch.setattr(f"freecell.certificates.writing._{name}", size)
    prove(11982, pieces)
    assert pieces.getvalue() == whole.getvalue()


def test_the_two_searches_share_max_states(path):
    first = freecell.solve(11982, mode="fast").states
    with pytest.raises(UndecidedError, match=f"after {first + 5:,} positions"):
        prove(11982, path, max_states=first + 5)
