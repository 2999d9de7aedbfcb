"""Batches as Arrow tables, in the libraries that read them."""

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import freecell
from freecell import deal, solve_many
from freecell.formats.files import read_deals

WIDE = 10**20 - 50


def test_every_batch_has_the_same_types():
    batches = [
        solve_many([]),
        solve_many([11982], mode="verdict"),
        solve_many([deal(1, rules="seahaven")], keep_moves=True),
        solve_many([0], scheme="random", cells=2, mode="shortest", max_states=100),
    ]
    table = pa.concat_tables(batch.to_arrow() for batch in batches)
    assert pa.null() not in table.schema.types
    assert table.schema.field("deal").type == pa.uint64()
    assert table.to_pylist() == [row for batch in batches for row in batch.records()]
    assert pa.table(batches[2]) == batches[2].to_arrow()


@pytest.mark.parametrize(("scheme", "first"), [("microsoft", 1), ("pysol", WIDE)])
def test_parts_of_a_study_join_with_no_casting(scheme, first):
    deals, keys = range(first, first + 40), ["deal", "scheme", "rules", "cells"]
    verdicts = solve_many(deals, scheme=scheme, cells=2, mode="verdict")
    wins = solve_many(deals[::-2], scheme=scheme, cells=2, keep_moves=True)
    expected = sorted(wins.deals[wins.won].tolist())

    joined = pl.DataFrame(verdicts).join(pl.DataFrame(wins), on=keys)
    assert sorted(joined.filter(pl.col("length_right") > 0)["deal"]) == expected
    assert len(pl.concat([pl.DataFrame(verdicts), pl.DataFrame(wins)])) == 60

    merged = pd.merge(verdicts.to_arrow().to_pandas(), wins.to_arrow().to_pandas(), on=keys)
    assert sorted(merged["deal"][merged["length_y"] > 0].tolist()) == expected

    query = f"select deal from verdicts join wins using ({', '.join(keys)}) where wins.length > 0"
    assert sorted(number for (number,) in duckdb.sql(query).fetchall()) == expected


def as_pandas(batch):
    return batch.to_arrow().to_pandas()


@pytest.mark.parametrize("frame_of", [pl.DataFrame, as_pandas, freecell.Batch.to_arrow])
def test_a_frame_of_results_is_solved_as_the_same_deals(frame_of):
    first = solve_many(range(WIDE, WIDE + 9), scheme="pysol", rules="bakers_game")
    again = solve_many(frame_of(first))
    assert again.to_dict() == first.to_dict()


def test_a_frames_column_of_decimals():
    first = solve_many([WIDE, 5], scheme="pysol")
    assert solve_many(pl.DataFrame(first)["deal"], scheme="pysol").deals.tolist() == [WIDE, 5]


@pytest.mark.parametrize("name", ["r.csv", "r.json", "r.parquet", "r.csv.xz"])
def test_results_read_back_as_the_same_deals(tmp_path, name):
    deals = [
        freecell.Deal(WIDE, "pysol"),
        freecell.Deal(0, "random", freecell.Rules.named("seahaven")),
        freecell.Deal(617),
        deal(5, rules="eight_off").play("1b"),
    ]
    batch = solve_many(deals, keep_moves=True)
    batch.to_csv(tmp_path / name)
    assert solve_many(read_deals(tmp_path / name), keep_moves=True).to_dict() == (batch.to_dict())
