import pytest

import freecell
from freecell.surveys import running


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.db"


@pytest.fixture
def calls(monkeypatch):
    """The deals and options of every batch that a survey runs."""
    seen = []

    def spy(deals, **options):
        seen.append((list(deals), options))
        return freecell.solve_many(deals, **options)

    monkeypatch.setattr(running, "solve_many", spy)
    return seen
