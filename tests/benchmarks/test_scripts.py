"""Small runs of the benchmark commands: their verdicts are checked here, and never their times."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import freecell
from freecell import _core
from tests.processes import PATIENCE

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def run(script, *args, **variables):
    return subprocess.run(
        [sys.executable, BENCHMARKS / script, *map(str, args)],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


@pytest.mark.parametrize(
    ("check", "deals", "sign"),
    [
        ("million", 200_000, "199,997 solved, 3 unsolvable; 0 contradictions"),
        ("min-cells", 500, "500 deals, 3 cells"),
        ("surveys", 5_000, "survey of 5,000 deals, 0 cells"),
        ("impossible", 30, "0 solved, 30 unsolvable"),
    ],
)
def test_a_sample_agrees_with_the_published_results(shared, check, deals, sign):
    done = run("reference.py", check, "--deals", deals)
    assert done.returncode == 0, done.stdout + done.stderr
    assert sign in done.stdout
    assert "0 contradictions, 0 unknown" in done.stdout


def test_an_unproved_deal_fails_the_large_list_but_not_the_hardest(shared):
    done = run("reference.py", "large", "hardest", "--deals", 1, "--max-states", 5)
    assert done.returncode == 1
    assert done.stdout.count("unknown (states)") == 2
    assert done.stdout.endswith("FAILED: large\n")


def test_a_contradiction_either_way_fails(tmp_path):
    (tmp_path / "reference").mkdir()
    listed = tmp_path / "reference" / "impossible_4_cells.txt"
    survey = tmp_path / "run.db"
    freecell.survey(range(1, 12_001), survey)
    listed.write_text("11982\n146692\n")
    assert run("reference.py", "--file", survey, FREECELL_SHARED=str(tmp_path)).returncode == 0
    listed.write_text("617\n")
    done = run(
        "reference.py",
        "million",
        "--deals",
        12_000,
        "--file",
        survey,
        FREECELL_SHARED=str(tmp_path),
    )
    assert done.stdout.count("contradictions: 617 11982") == 2
    assert "deal 617 is won, and the win replays" in done.stdout
    assert done.stdout.endswith(f"FAILED: million, {survey}\n")
    assert done.returncode == 1


def test_the_comparison_prints_every_row_and_draws_the_chart(shared, tmp_path):
    if not shutil.which("fc-solve") and os.environ.get("FREECELL_REQUIRE_TOOLS") != "1":
        pytest.skip("fc-solve is not installed")
    sizes = ("--deals", 300, "--two-cell-deals", 5, "--proofs", 2, "--batch-deals", 1000)
    done = run("compare.py", *sizes, "--chart", tmp_path / "speed.svg")
    assert done.returncode == 0, done.stdout + done.stderr
    beside_fc_solve = ["Four cells", "Four cells, moves kept", "Two cells", "Proofs"]
    beside_fc_solve += [
        ["Verdicts, baseline"],
        ["Verdicts, AVX2"],
        ["Verdicts, AVX2", "Verdicts, AVX-512"],
    ][_core.cpu_level()]
    for row in [*beside_fc_solve, "Two workers", "is_solvable(n)", "Ten times the deals"]:
        assert f"\n{row} " in done.stdout
    labels = set(ElementTree.parse(tmp_path / "speed.svg").getroot().itertext())
    assert labels >= set(beside_fc_solve)


def test_the_comparison_refuses_the_tuners_deals():
    done = run("compare.py", "call", "--start", 4_999_999_990)
    assert done.returncode == 1
    assert "tuned on deals 5,000,000,000" in done.stderr
