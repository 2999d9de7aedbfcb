"""The one writer, in each of its forms."""

import csv
import datetime
import io
import json
import lzma
import sys

import numpy as np
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell import Move, Status
from freecell.board import codes_of
from freecell.frames import Tabular
from freecell.frames.columns import STATUS_NAMES, Coded, statuses
from freecell.frames.moves import notation
from freecell.frames.writing import write_table

CHUNK = {
    "deal": np.array([0, 2**63 - 1, -1]),
    "scheme": "random",
    "status": statuses(np.array([1, 2, 0], np.uint8)),
    "optimal": np.array([1, 0, -1], np.int8),
    "score": np.array([0.5, np.nan, 100.0]),
    "level": np.array(["♠", "", 'a, "b"']),
    "moves": notation([codes_of(map(Move.parse, ["1a", "10-18vd"])), None, b""]),
    "rules": Coded(np.array([1, -1, 0]), ["freecell", "8x2"]),
}
ROWS = [
    dict(zip(CHUNK, row, strict=True))
    for row in [
        (0, "random", "solved", True, 0.5, "♠", "1a 10-18vd", "8x2"),
        (2**63 - 1, "random", "unsolvable", False, None, None, None, None),
        (None, "random", "unknown", None, 100.0, 'a, "b"', "", "freecell"),
    ]
]


class Table(Tabular):
    def __init__(self, *chunks):
        self.chunks = chunks

    def _chunks(self):
        return iter(self.chunks)


def text_of(*chunks, **options):
    write_table(file := io.StringIO(), chunks, **options)
    return file.getvalue()


def test_every_form_holds_the_same_rows(tmp_path):
    table, rows = Table(CHUNK, CHUNK), ROWS * 2
    for name in ("t.csv", "t.CSV.xz", "t.json", "t.parquet"):
        table.to_csv(tmp_path / name)
    csv.writer(expected := io.StringIO(), lineterminator="\n").writerows(
        [CHUNK, *(row.values() for row in rows)]
    )
    assert text_of(CHUNK, CHUNK) == expected.getvalue()
    assert (tmp_path / "t.csv").read_bytes() == expected.getvalue().encode()
    assert lzma.decompress((tmp_path / "t.CSV.xz").read_bytes()) == expected.getvalue().encode()
    assert json.loads((tmp_path / "t.json").read_text()) == rows
    assert pq.read_table(tmp_path / "t.parquet") == table.to_arrow()
    assert table.to_arrow().to_pylist() == list(table.records()) == rows
    assert table.to_dict() == table.to_arrow().to_pydict()


def test_a_table_with_no_rows_has_its_columns_and_types():
    empty = {name: [] for name in CHUNK}
    assert text_of(empty) == ",".join(CHUNK) + "\n"
    assert text_of(empty, as_json=True) == "[]\n"
    assert json.loads(text_of(empty, CHUNK, empty, as_json=True)) == ROWS
    assert Table(empty).to_arrow().schema == Table(CHUNK).to_arrow().schema


@pytest.mark.parametrize("deals", [np.array([5, 10**20 - 1], object), np.array([5, 6]), [5, 6]])
def test_pysols_numbers_are_decimals(deals):
    column = Table({"deal": deals, "scheme": "pysol"}).to_arrow()["deal"]
    assert (str(column.type), column.to_pylist()) == ("decimal128(20, 0)", [*map(int, deals)])
    assert text_of({"deal": deals}).split() == ["deal", *map(str, deals)]


def test_a_wide_number_that_comes_too_late(tmp_path):
    chunks = {"deal": [1], "scheme": "microsoft"}, {"deal": [10**20 - 1], "scheme": "pysol"}
    with pytest.raises(ValueError, match="put it first"):
        write_table(tmp_path / "t.parquet", chunks)
    assert not list(tmp_path.iterdir())


def test_dates():
    day = datetime.date(2030, 2, 3)
    assert Table({"date": [day, None]}).to_arrow()["date"].to_pylist() == [day, None]
    assert json.loads(text_of({"date": [day]}, as_json=True)) == [{"date": "2030-02-03"}]


@given(st.lists(st.text(st.characters(codec="utf-8", min_codepoint=1)), max_size=4))
def test_any_text_comes_back_and_none_is_a_formula(texts):
    chunk = {"seed": texts, "index": np.arange(len(texts))}
    assert [row["seed"] for row in json.loads(text_of(chunk, as_json=True))] == texts
    read = [row["seed"] for row in csv.DictReader(io.StringIO(text_of(chunk), newline=""))]
    assert read == ["'" * text.startswith(tuple("=+-@\t\r\n")) + text for text in texts]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\n=1"])
def test_text_does_not_become_a_formula(text):
    assert list(csv.reader(io.StringIO(text_of({text: [text]})))) == [["'" + text]] * 2


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet.xz"])
def test_a_name_that_promises_another_form_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match=name):
        write_table(tmp_path / name, [CHUNK])
    assert not list(tmp_path.iterdir())


def test_without_pyarrow_there_is_one_line_and_the_file_stays(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "freecell.frames.arrow", raising=False)
    (path := tmp_path / "t.parquet").write_text("old")
    with pytest.raises(ImportError, match="need pyarrow, the extra arrow"):
        write_table(path, [CHUNK])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_statuses_are_named_as_status_names_them():
    assert [status.name.lower() for status in Status] == list(STATUS_NAMES)


def test_terminal_escapes_are_not_printed(capsys):
    write_table(sys.stdout, [{"a\x1b[2J": ["\x9b0m\x07"]}])
    assert capsys.readouterr().out == "a\\x1b[2J\n\\x9b0m\\x07\n"
