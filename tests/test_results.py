"""The tables in results/, against their page and against published results."""

import csv
import lzma
from collections import Counter
from pathlib import Path

import pytest

from freecell import solve

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")


def table(name):
    with lzma.open(ROOT / "results" / f"{name}.csv.xz", "rt") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def bounds():
    """The lower bound and the length of each classic deal that can be won."""
    rows = table("shortest")
    assert [int(row["deal"]) for row in rows] == list(range(1, 32_001))
    assert [row["deal"] for row in rows if row["status"] != "solved"] == ["11982"]
    won = [row for row in rows if row["status"] == "solved"]
    for row in won:
        assert (row["optimal"].lower() == "true") == (row["lower_bound"] == row["length"])
    return {int(row["deal"]): (int(row["lower_bound"]), int(row["length"])) for row in won}


def test_the_three_cell_table_has_the_undecided_deals(shared):
    listed = (shared / "reference" / "undecided_3_cells.txt").read_text().split()
    assert [row["deal"] for row in table("three-cells")] == listed


def test_the_page_counts_the_three_cell_verdicts():
    for status, count in Counter(row["status"] for row in table("three-cells")).items():
        assert f"| `{status}` | {count:,} |" in PAGE


def test_the_page_counts_the_proved_lengths(bounds):
    assert all(52 <= lower <= length for lower, length in bounds.values())
    proved = sum(lower == length for lower, length in bounds.values())
    assert f"| Proved shortest | {proved:,} |" in PAGE
    assert f"| Between two bounds | {len(bounds) - proved:,} |" in PAGE


def test_the_lengths_agree_with_the_published_ones(bounds, published_lengths):
    for number, published in published_lengths.items():
        lower, length = bounds[number]
        assert lower <= published <= length


def test_the_lengths_agree_with_the_solver(bounds):
    for number in range(1, 32_001, 1_000):
        result = solve(number, mode="shortest", max_states=50_000)
        lower, length = bounds[number]
        assert max(lower, result.lower_bound) <= min(length, result.length)
