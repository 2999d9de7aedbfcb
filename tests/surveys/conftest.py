from dataclasses import replace

import pytest

from freecell.surveys import tasks
from tests.surveys.helpers import Call


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.db"


@pytest.fixture
def calls(monkeypatch):
    """The deals, the measure and the limits of every batch that a survey runs."""
    seen = []
    find = tasks._Task._find

    def spy(task, measure, inputs):
        def noting(inputs, limits, progress):
            seen.append(Call(inputs.numbers.tolist(), measure.name, limits))
            return measure.find(inputs, limits, progress)

        return find(task, replace(measure, find=noting), inputs)

    monkeypatch.setattr(tasks._Task, "_find", spy)
    return seen
