"""The script that checks the table of three-cell deals."""

import lzma

from tests.benchmarks.test_scripts import run


def test_a_false_verdict_either_way_fails_the_check(tmp_path):
    table = tmp_path / "table.csv.xz"
    table.write_bytes(lzma.compress(b"deal,status\n1,solved\n11982,unsolvable\n"))
    assert run("three_cells.py", table).returncode == 0
    table.write_bytes(lzma.compress(b"deal,status\n1,unsolvable\n11982,solved\n"))
    done = run("three_cells.py", table)
    assert done.returncode == 1
    assert "deal 11982 has no win that replays" in done.stdout
    assert "deal 1 has no certificate" in done.stdout
