"""Small runs of the benchmark of the relatives: its verdicts are checked, and never its times."""

import os
import shutil

import pytest

from tests.benchmarks.test_scripts import run


def test_the_first_deals_of_each_game_agree_with_the_reference(shared):
    done = run("family.py", "verdicts", "--deals", 4)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "60 deals: 0 wrong, 0 unknown" in done.stdout


def test_a_contradiction_fails(tmp_path):
    (tmp_path / "reference").mkdir()
    rows = "game\tdeal\tverdict\nseahaven\t1\timpossible\nseahaven\t91\twon\nseahaven\t2\twon\n"
    (tmp_path / "reference" / "family_verdicts.tsv").write_text(rows)
    done = run("family.py", "verdicts", FREECELL_SHARED=str(tmp_path))
    assert done.returncode == 1
    assert "[1, 91]" in done.stdout


def test_a_sample_agrees_with_the_published_winnability():
    done = run("family.py", "winnability", "seahaven", "bakers_game", "--deals", 500)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "89.332" in done.stdout


def test_fc_solve_gives_the_same_verdicts():
    if not shutil.which("fc-solve") and os.environ.get("FREECELL_REQUIRE_TOOLS") != "1":
        pytest.skip("fc-solve is not installed")
    done = run("family.py", "speed", "bakers_game", "beleaguered_castle", "--deals", 4)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("4/4") == 2
