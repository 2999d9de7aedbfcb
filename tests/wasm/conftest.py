"""Calling the JavaScript package under Node."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.processes import PATIENCE


@pytest.fixture(scope="session")
def node(javascript):
    """Makes a list of calls in one new process, and returns their results (see calls.mjs)."""

    def node(calls, *flags):
        command = ["node", *flags, Path(__file__).with_name("calls.mjs"), javascript]
        done = subprocess.run(
            command, input=json.dumps(calls), capture_output=True, text=True, timeout=PATIENCE
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return node


@pytest.fixture(scope="session")
def agree(node):
    """Checks pairs of a call and the result that the Python package expects of it."""

    def agree(cases):
        calls, expected = zip(*cases, strict=True)
        for call, ours, theirs in zip(calls, node(calls), expected, strict=True):
            assert ours == theirs, call

    return agree
