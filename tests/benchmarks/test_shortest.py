"""Small runs of the benchmark of short wins and of the beam's trainer. No time is checked."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
QUICK_DEAL = 17  # 75 moves


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def benchmark(*options):
    sizes = ["--start", QUICK_DEAL, "--deals", 1, "--peer-deals", 100, "--repeat", 1]
    return python("benchmarks/shortest.py", *sizes, *options)


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
def test_the_benchmark_prints_every_part():
    done = benchmark()
    assert done.returncode == 0, done.stderr
    assert "1 lengths proved, mean 75.00" in done.stdout
    assert "moves against 75.00" in done.stdout
    assert "\npar: " in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for solver2 is a shell script")
@pytest.mark.parametrize(
    ("length", "code", "sign"), [(75, 0, "solver2's"), (74, 1, "not 75 moves")]
)
def test_solver2_must_find_the_same_length(tmp_path, length, code, sign):
    solver2 = tmp_path / "solver2"
    solver2.write_text(f'#!/bin/sh\necho "$1, {length}, 6h 23"\n')
    solver2.chmod(0o755)
    done = benchmark("--only", "shortest", "--solver2", solver2)
    assert done.returncode == code
    assert sign in done.stdout + done.stderr


def test_training_writes_other_weights_of_the_same_shape(tmp_path):
    output = tmp_path / "runs.h"
    options = ["--rounds", 1, "--deals", 30, "--width", 32, "--output", output]
    done = python("-m", "benchmarks.tuning.beam", "runs", *options)
    assert done.returncode == 0, done.stderr
    old, new = (
        re.findall(r"-?\d+", path.read_text().partition("*/")[2])
        for path in (ROOT / "freecell/_engine/shorten/weights/runs.h", output)
    )
    assert len(new) == len(old)
    assert new != old
