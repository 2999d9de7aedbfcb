"""Surveys of lists, and the tables that surveys give."""

import tracemalloc

import duckdb
import numpy as np
import polars
import pyarrow as pa
import pytest

import freecell
from freecell import Rules, Status, Survey, SurveyError
from freecell.deals import Deal, as_deal
from freecell.surveys.layers import BLOCK_SIZE
from tests.surveys.helpers import write_marks

WHICH = ("deal", "cells", "status", "rules", "scheme")
SEAHAVEN = Rules.named("seahaven")
LISTS = {
    "numbers": [617, 11982, 3, 617],
    "another game": [Deal(n, "random", SEAHAVEN) for n in (0, 2**63 - 1, 5)],
    "twenty digits": [Deal(n, "pysol") for n in (10**20 - 1, 40_004, 2**64)],
    "two schemes": [Deal(7), Deal(10**20 - 1, "pysol")],
    "two games": [Deal(11982), Deal(11982, rules=Rules(cells=5))],
    "layouts": [freecell.deal(1).play("1a"), freecell.deal(2, rules=SEAHAVEN), 11982],
}


@pytest.mark.parametrize("deals", LISTS.values(), ids=LISTS)
def test_a_list_has_the_rows_of_a_batch(path, deals):
    freecell.survey(deals, path)
    table = Survey.open(path).to_arrow()
    assert table.column_names[:5] == list(WHICH)
    assert table.equals(freecell.solve_many(deals).to_arrow().select(table.column_names))


@pytest.mark.parametrize("name", ["x.csv", "x.json", "x.parquet", "x.csv.xz"])
@pytest.mark.parametrize("deals", LISTS.values(), ids=LISTS)
def test_an_export_reads_back_as_the_same_deals_and_resumes_the_survey(path, deals, name):
    study = freecell.survey(deals, path, measure="short,par", max_states=3000)
    study.to_csv(path.with_name(name))
    again = list(freecell.read_deals(path.with_name(name)))
    assert again == list(map(as_deal, deals))
    assert freecell.survey(again, path).done == len(deals)


def test_what_a_list_says_of_itself(tmp_path):
    plain = freecell.survey(LISTS["numbers"], tmp_path / "a")
    assert (plain.range, plain.total, plain.cells, plain.scheme) == (None, 4, 4, "microsoft")
    assert list(plain.deals(Status.SOLVED)) == [617, 3, 617]
    assert repr(plain) == "<Survey of a list of 4 deals, cells=4: 4 of 4 done>"
    mixed = freecell.survey(LISTS["two games"], tmp_path / "b")
    assert (mixed.rules, mixed.cells) == (None, None)
    assert list(mixed.deals(Status.SOLVED)) == LISTS["two games"][1:]


def test_a_list_is_the_same_in_any_form(path, calls):
    freecell.survey([5, 3, 9], path)
    calls.clear()
    for deals in (np.array([5, 3, 9], np.uint8), iter([Deal(5), "#3", 9]), (5, 3, 9)):
        assert freecell.survey(deals, path).done == 3
    assert calls == []


@pytest.mark.parametrize("repair", [False, True])
@pytest.mark.parametrize(
    ("deals", "game", "difference"),
    [
        ([1, 2, 4], {}, "its list has other deals"),
        ([3, 2, 1], {}, "another order"),
        ([1, 2, 3, 4], {}, "a list of 3 deals, not a list of 4 deals$"),
        (range(1, 4), {}, "a list of 3 deals, not deals 1-3$"),
        ([1, 2, 3], {"cells": 3}, "survey: its number of cells is 4, not 3$"),
        ([1, 2, 3], {"scheme": "random"}, "survey: its scheme is microsoft, not random$"),
    ],
)
def test_another_list_is_refused(path, deals, game, difference, repair):
    freecell.survey([1, 2, 3], path)
    before = path.read_bytes()
    with pytest.raises(SurveyError, match=difference):
        freecell.survey(deals, path, measure="par", repair=repair, **game)
    assert path.read_bytes() == before


def test_a_list_of_several_blocks_keeps_one_type_for_its_numbers(path):
    deals = [*range(BLOCK_SIZE + 9, 0, -1), Deal(10**20 - 1, "pysol")]
    table = freecell.survey(deals, path).to_arrow()
    assert table["deal"].type == pa.decimal128(20, 0)
    assert table["deal"].to_pylist() == list(map(int, deals))
    assert list(Survey.open(path).deals(Status.UNSOLVABLE)) == [Deal(11982)]


def test_parts_of_a_study_join_whatever_their_values(tmp_path):
    options = {"measure": "short,min_cells,par,grade"}
    lost = freecell.survey([11982], tmp_path / "a", **options)
    won = freecell.survey(range(1, 3), tmp_path / "b", **options)
    assert lost.to_arrow().schema == won.to_arrow().schema
    assert won.select(Status.UNKNOWN).to_arrow().schema == won.to_arrow().schema
    assert polars.concat(map(polars.DataFrame, (lost, won)))["deal"].to_list() == [11982, 1, 2]
    batch = freecell.solve_many([2, 7])  # noqa: F841  DuckDB finds it by its name
    joined = duckdb.sql("SELECT deal FROM won JOIN batch USING (deal, scheme, rules, cells)")
    assert joined.fetchall() == [(2,)]
    without = set(won.to_dict()) - set(won.select(moves=False).to_dict())
    assert without == {"moves", "solution"}


def test_an_export_takes_bounded_memory(path):
    deals = range(1, 40 * BLOCK_SIZE)
    write_marks(path, deals, 1)
    tracemalloc.start()
    try:
        stream = pa.RecordBatchReader.from_stream(Survey.open(path))
        assert sum(map(len, stream)) == len(deals)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(deals)
    finally:
        tracemalloc.stop()
