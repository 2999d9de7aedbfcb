"""The tables in results/, against their page and against published results."""

import csv
import lzma
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest

from freecell import solve

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")


def table(name):
    with lzma.open(ROOT / "results" / f"{name}.csv.xz", "rt") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def lengths():
    """The shortest length of each classic deal that can be won."""
    rows = table("shortest")
    assert [int(row["deal"]) for row in rows] == list(range(1, 32_001))
    assert [row["deal"] for row in rows if row["status"] != "solved"] == ["11982"]
    won = [row for row in rows if row["status"] == "solved"]
    assert all(row["optimal"] == "True" and row["lower_bound"] == row["length"] for row in won)
    return {int(row["deal"]): int(row["length"]) for row in won}


def test_the_three_cell_table_has_the_undecided_deals(shared):
    listed = (shared / "reference" / "undecided_3_cells.txt").read_text().split()
    assert [row["deal"] for row in table("three-cells")] == listed


def test_the_page_counts_the_three_cell_verdicts():
    for status, count in Counter(row["status"] for row in table("three-cells")).items():
        assert f"| `{status}` | {count:,} |" in PAGE


def test_the_page_sums_up_the_lengths(lengths):
    assert f"| Mean | {fmean(lengths.values()):.2f} |" in PAGE
    for name, pick in ("Least", min), ("Most", max):
        number = pick(lengths, key=lengths.get)
        assert f"| {name}, deal {number} | {lengths[number]} |" in PAGE


def test_the_lengths_agree_with_the_published_ones(lengths, published_lengths):
    assert {number: lengths[number] for number in range(1, 51)} == published_lengths


def test_the_lengths_agree_with_the_solver(lengths):
    for number in range(1, 32_001, 1_000):
        result = solve(number, mode="shortest", max_states=50_000)
        assert result.lower_bound <= lengths[number] <= result.length
