"""Fixtures and settings for the whole suite."""

import csv
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "freecell",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("freecell")


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data (inputs/ and reference/) that FREECELL_SHARED names."""
    folder = os.environ.get("FREECELL_SHARED")
    if not folder:
        pytest.skip("FREECELL_SHARED is not set")
    if not Path(folder).is_dir():
        pytest.fail(f"FREECELL_SHARED is {folder}, which is not a folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def published_lengths(shared):
    """Sukegawa and Hoki's shortest lengths of deals 1 to 50."""
    with (shared / "reference" / "shortest_1_to_50.tsv").open() as file:
        return {int(row["deal"]): int(row["moves"]) for row in csv.DictReader(file, delimiter="\t")}


@pytest.fixture(scope="session")
def javascript(tmp_path_factory):
    """The folder of the JavaScript package and its site, built with the table tests' pack."""
    if not (shutil.which("node") and find_spec("ziglang") and find_spec("Cython")):
        give_up = pytest.fail if os.environ.get("FREECELL_REQUIRE_WASM") == "1" else pytest.skip
        give_up("the JavaScript tests need Node and the wasm extra")
    from tests.web.player import PACK

    folder = tmp_path_factory.mktemp("javascript")
    PACK.save(folder / "pack.json")
    script = Path(__file__).parents[1] / "wasm" / "build.py"
    options = ["--output", folder / "site", "--site", folder / "pack.json"]
    subprocess.run([sys.executable, script, *options], check=True)
    return folder / "site"
