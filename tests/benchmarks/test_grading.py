import re
import shutil

import pytest

import freecell
from tests.benchmarks.test_scripts import run


@pytest.mark.parametrize(("level", "code"), [("hard", 0), ("easy", 1)])
def test_validation_passes_only_a_list_that_agrees(tmp_path, level, code):
    grades = freecell.grade_many(range(1, 201))
    listed = tmp_path / "reported.txt"
    listed.write_text("\n".join(map(str, grades.deals[grades.levels == level])))
    done = run("grading.py", "validate", "--deals", 200, "--reported", listed)
    assert done.returncode == code, done.stdout + done.stderr
    assert re.search(r"\nscore +(\S+)", done.stdout)[1] == ("1.000" if level == "hard" else "0.000")
    # Refitted weights learn either list.
    assert float(re.search(r"held out +(\S+)", done.stdout)[1]) > 0.95


def test_the_timing_runs_both_sides():
    if not shutil.which("freecell-solver-range-parallel-solve"):
        pytest.skip("fc-solve is not installed")
    done = run("grading.py", "speed", "--deals", 20, "--repeat", 1)
    assert "fc-solve on 1..64" in done.stdout
    assert "generate, 20 deals" in done.stdout


def test_a_relative_is_checked_against_the_solver():
    done = run("grading.py", "relatives", "--rules", "eight_off", "--deals", 60)
    assert float(re.search(r"\neight_off +(\S+)", done.stdout)[1]) >= 0.65, done.stderr


def test_calibration_beats_the_grade_and_the_win_rate():
    done = run("calibration.py", "--sites", 3, "--plays", 1000)
    assert done.returncode == 0, done.stdout + done.stderr
