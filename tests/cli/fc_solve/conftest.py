import os
import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def fc_solve():
    """Runs the real fc-solve, which CI installs, on a board's text."""
    if shutil.which("fc-solve") is None:
        (pytest.fail if os.environ.get("FREECELL_REQUIRE_TOOLS") else pytest.skip)("no fc-solve")
    # A sanitizer's runtime is for this package's core, not for other programs.
    env = {**os.environ, "LD_PRELOAD": ""}
    return lambda text, flags: subprocess.check_output(
        ["fc-solve", *flags.split()], input=text, text=True, env=env, timeout=60
    )
