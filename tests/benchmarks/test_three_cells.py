"""The published table of three-cell deals, and the script that checks it."""

import csv
import lzma
from collections import Counter

import pytest

from tests.benchmarks.test_scripts import BENCHMARKS, run

ROOT = BENCHMARKS.parent


@pytest.fixture(scope="module")
def rows():
    with lzma.open(ROOT / "results" / "three-cells.csv.xz", "rt") as file:
        return list(csv.DictReader(file))


def test_the_table_has_the_undecided_deals(rows, shared):
    listed = (shared / "reference" / "undecided_3_cells.txt").read_text().split()
    assert [row["deal"] for row in rows] == listed


def test_the_page_gives_the_tables_counts(rows):
    page = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    for status, count in Counter(row["status"] for row in rows).items():
        assert f"| `{status}` | {count:,} |" in page


def test_a_false_verdict_either_way_fails_the_check(tmp_path):
    table = tmp_path / "table.csv.xz"
    table.write_bytes(lzma.compress(b"deal,status\n1,solved\n11982,unsolvable\n"))
    assert run("three_cells.py", table).returncode == 0
    table.write_bytes(lzma.compress(b"deal,status\n1,unsolvable\n11982,solved\n"))
    done = run("three_cells.py", table)
    assert done.returncode == 1
    assert "deal 11982 has no win that replays" in done.stdout
    assert "deal 1 has no certificate" in done.stdout
