import json
import subprocess
import sys
from pathlib import Path

from freecell._bridge import WEIGHTS_FILE

ROOT = Path(__file__).parents[2]


def test_tuning_rewrites_the_weights_of_one_try_and_nothing_else(tmp_path):
    before = json.loads(WEIGHTS_FILE.read_bytes())
    file = tmp_path / "weights.json"
    file.write_text(json.dumps(before))
    options = ["freecell", "--try", "0", "--generations", "2", "--file", file]
    command = [sys.executable, "-m", "benchmarks.tuning.find", *options]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)

    after = json.loads(file.read_bytes())
    old, new = (file["schedules"][0]["tries"][0].pop("weights") for file in (before, after))
    assert after == before
    assert len(new) == len(old)
    assert new != old
