"""The reference names everything, and the examples run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import freecell
from tests.processes import PATIENCE

ROOT = Path(__file__).parents[1]
EXAMPLES = {
    "own_search": "Deal 5: won in",
    "gymnasium_env": "The solver's pupil won 5 of 5",
    "study": "Wrote study.parquet and study.png",
    "calendar_year": "365 different deals",
}


def test_the_reference_has_every_public_name():
    pages = "".join(path.read_text() for path in (ROOT / "docs" / "reference").iterdir())
    assert set(re.findall(r"::: freecell\.(\w+)\n", pages)) == {*freecell.__all__} - {"__version__"}


def test_every_example_is_run():
    assert {path.stem for path in (ROOT / "examples").glob("*.py")} == set(EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs_with_no_arguments(name, tmp_path):
    command = [sys.executable, ROOT / "examples" / f"{name}.py"]
    output = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=PATIENCE)
    assert EXAMPLES[name] in output
    written = re.findall(r"\w+\.(?:parquet|png|json)", output)
    assert all((tmp_path / file).stat().st_size for file in written)
