"""Runs the examples in README.md and docs/ as doctests."""

import pytest

import freecell


def pytest_collection_modifyitems(items):
    # doctest takes a code block's closing fence for part of the last example's output.
    for item in items:
        if isinstance(item, pytest.DoctestItem):
            for example in item.dtest.examples:
                example.want = example.want.partition("```")[0]
                example.exc_msg = example.exc_msg and example.exc_msg.partition("```")[0]


@pytest.fixture(autouse=True)
def _example_setting(request):
    """A page's examples have `freecell` imported, and write their files in a new folder."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("doctest_namespace")["freecell"] = freecell
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
