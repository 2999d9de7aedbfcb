import json
import subprocess
import sys
from pathlib import Path

from freecell._bridge import WEIGHTS_FILE

ROOT = Path(__file__).parents[2]


def tuned(tmp_path, tuner, *options):
    """The weights file before and after a tuner's run on a copy."""
    file = tmp_path / "weights.json"
    file.write_bytes(WEIGHTS_FILE.read_bytes())
    command = [sys.executable, "-m", f"benchmarks.tuning.{tuner}", *options, "--file", file]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    return json.loads(WEIGHTS_FILE.read_bytes()), json.loads(file.read_bytes())


def test_tuning_rewrites_the_weights_of_one_try_and_nothing_else(tmp_path):
    before, after = tuned(tmp_path, "find", "freecell", "--try", "0", "--generations", "2")
    old, new = (file["schedules"][0]["tries"][0].pop("weights") for file in (before, after))
    assert after == before
    assert len(new) == len(old)
    assert new != old


def test_tuning_rewrites_the_limits_of_one_schedule_and_nothing_else(tmp_path):
    before, after = tuned(tmp_path, "limits", "8x3", "--deals", "20")
    old, new = (
        [(attempt.pop("nodes"), attempt.pop("then_prove")) for attempt in schedule["tries"]]
        for schedule in (before["schedules"][1], after["schedules"][1])
    )
    assert after == before
    assert new != old
