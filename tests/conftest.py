"""Fixtures and settings for the whole suite."""

import os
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
