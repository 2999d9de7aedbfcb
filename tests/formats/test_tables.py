"""Tables in each form, and the round trip of whatever the library writes."""

import io
import json
import lzma
import sys

import openpyxl
import pandas as pd
import polars as pl
import pytest

import freecell
from freecell import (
    Board,
    BoardError,
    Deal,
    NotationError,
    deal,
    read_deals,
    solve_many,
    verify,
    verify_file,
)
from freecell.cli import main
from freecell.formats.tables import read_table

COLUMNS = {"Deal #": [617, 11982], "Free cells": [2, 3], "note": ["très dur", "a;b"]}
DEALS = [Deal(617, rules="8x2"), Deal(11982, rules="8x3")]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return io.BytesIO(file.getvalue())


FRAME = pd.DataFrame(COLUMNS)
FORMS = {
    "a dict": lambda: COLUMNS,
    "pandas": lambda: FRAME.astype({"Deal #": float}),
    "polars": lambda: pl.DataFrame(COLUMNS),
    "Arrow": lambda: pl.DataFrame(COLUMNS).to_arrow(),
    "Parquet": lambda: io.BytesIO(FRAME.to_parquet()),
    "JSON records": lambda: io.StringIO(FRAME.to_json(orient="records")),
    "JSON lines": lambda: io.StringIO(FRAME.to_json(orient="records", lines=True)),
    "JSON columns": lambda: io.StringIO(FRAME.to_json()),
    "JSON lists": lambda: io.StringIO(f"```json\n{json.dumps(COLUMNS, indent=1)}\n```\n"),
    "xz": lambda: io.BytesIO(lzma.compress(FRAME.to_csv().encode())),
    "Windows-1252": lambda: io.BytesIO(f"Été\n\n{FRAME.to_csv(sep=';')}".encode("cp1252")),
    "UTF-16": lambda: io.BytesIO(FRAME.to_csv(sep="\t").encode("utf-16")),
    "xlsx": lambda: workbook(
        [["Read me"]], [["Our picks"], [], list(COLUMNS), *FRAME.to_numpy().tolist()]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_table(form):
    assert read_deals(FORMS[form]()) == DEALS
    table = read_table(FORMS[form](), needs=["deal", "note"])
    rows = [(row["cells"], row["note"], row["absent"]) for row in table]
    assert rows == [("2", "très dur", ""), ("3", "a;b", "")]


def test_a_sheet_may_hold_a_plain_list_or_a_board():
    assert read_deals(workbook([[617, 194], [], [5.0]])) == [Deal(617), Deal(194), Deal(5)]
    columns = [list(map(str, column)) for column in deal(1).columns]
    assert read_deals(workbook(columns))[0].board == deal(1)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook([[1]], [[2]]), "sheets Sheet1 and Sheet2 could both be meant"),
        (lambda: workbook([["deal"], [12345678901234567890]]), "may have rounded it"),
        (lambda: {"deal": [1.2345678901234567e19]}, "row 1: .* may have rounded it"),
        (lambda: {"deal": [1, 2], "won": [1]}, "not all of one length"),
        (lambda: {"moves": [1]}, "no column 'deal'"),
        (lambda: io.BytesIO(b"PAR1 and no more"), "cannot be read as Parquet"),
        (lambda: io.BytesIO(lzma.compress(b"1\n" * 999)[:40]), "cannot be read as xz"),
        (lambda: io.StringIO('[{"deal": 1},\n 2]'), "entry 2 is 2, not an object"),
        (lambda: io.StringIO('[{"deal": 1},\n{"deal" 2}]'), "line 2: this is not valid JSON"),
        (lambda: io.StringIO('{"deal":' + "[" * 900 + "]" * 900 + "}"), "not a deal number"),
        (lambda: io.StringIO(f"1-{10**19}"), "at most 10,000,000 deals"),
    ],
)
def test_faulty_tables(make, message):
    with pytest.raises(BoardError, match=message):
        read_deals(make(), scheme="pysol")


def test_a_missing_extra_is_named(monkeypatch):
    file = workbook([[1]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(BoardError, match="needs the extra 'xlsx'"):
        read_deals(file)


ENDGAME = Board([[], ["KS", "QS"], *[[]] * 6], [None, "KH"], {"C": 13, "D": 13, "H": 12, "S": 11})
MIXED = [
    Deal(5),
    Deal(12345678901234567890, "pysol", "8x3"),
    Deal(0, "random", "seahaven cells=5"),
    *(Deal(None, rules=b.rules, layout=b) for b in (deal(2, rules="eight_off"), ENDGAME)),
    Deal(11982),
]


@pytest.mark.parametrize("name", ["t.csv", "t.json", "t.parquet", "t.csv.xz"])
def test_results_read_back_and_verify(tmp_path, capsys, name):
    solve_many(MIXED).to_csv(first := tmp_path / "first.csv")
    path = tmp_path / name
    assert main(["solve", str(first), "--output", str(path)]) == 0
    assert read_deals(first) == read_deals(path) == MIXED
    assert [(entry.deal, entry.won) for entry in verify_file(path)] == [
        (each.number, True) for each in MIXED[:-1]
    ]
    for given in (5, MIXED[1].number, MIXED[2], ENDGAME):
        assert verify(given, path.read_bytes())
    with pytest.raises(NotationError, match="has no moves"):
        verify(11982, path.read_bytes())
    with pytest.raises(NotationError, match="no row for this deal"):
        verify(6, path.read_bytes())


@pytest.mark.parametrize("form", ["--json", "--output -", "--style standard"])
@pytest.mark.parametrize("game", ["", "--rules eight_off", "--cells 5 --scheme pysol"])
def test_verify_takes_one_deals_answer_with_its_game(tmp_path, capsys, form, game):
    main(["solve", "40002", "--mode", "fast", *form.split(), *game.split()])
    (path := tmp_path / "answer").write_text(capsys.readouterr().out)
    assert main(["verify", "40002", str(path)]) == main(["verify", str(path)]) == 0


@pytest.mark.parametrize("name", ["pack.csv", "pack.json"])
def test_a_pack_reads_back_as_its_deals(tmp_path, name):
    pack = freecell.generate(easy=1, hard=1, cells=3, par=True, seed=1)
    pack.save(tmp_path / name, layouts=True)
    assert read_deals(tmp_path / name) == [Deal(each.number, rules="8x3") for each in pack]
    assert [entry.won for entry in verify_file(tmp_path / name)] == [True, True]
