"""The one CSV writer."""

import csv
import io

import pytest

from freecell._support.tables import write_csv


def test_a_path_and_an_open_file_get_the_same_text(tmp_path):
    rows = [(1, None, "a, b"), (-2, 0.5, "♠")]
    write_csv(tmp_path / "out.csv", "xyz", rows)
    write_csv(file := io.StringIO(), "xyz", iter(rows))
    assert file.getvalue() == 'x,y,z\n1,,"a, b"\n-2,0.5,♠\n'
    assert (tmp_path / "out.csv").read_bytes() == file.getvalue().encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\n=1"])
def test_text_does_not_become_a_formula(text):
    write_csv(file := io.StringIO(), [text], [[text]])
    assert list(csv.reader(io.StringIO(file.getvalue()))) == [["'" + text]] * 2
