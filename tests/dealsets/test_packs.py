"""Packs with fewer cells, par and the daily deal."""

import csv
import datetime
import json
from dataclasses import replace
from pathlib import Path

import pytest

import freecell
from freecell import DealSet, GradedDeal, Status
from tests import naive

DATA = Path(__file__).parents[1] / "data"
NEW_YEAR = datetime.date(2027, 1, 1)


@pytest.fixture(scope="module")
def pack():
    return freecell.generate(easy=3, medium=4, hard=3, cells=2, par=True, seed=1)


def assert_wins_in_par(number, cells, solution, par):
    moves = [freecell.Move.parse(move) for move in solution.split()]
    assert naive.is_won(naive.replay(naive.from_board(freecell.deal(number, cells=cells)), moves))
    assert len(moves) == par


def facts(deals):
    return [(each, each.cells, each.par, each.solution) for each in deals]


@pytest.mark.parametrize("cells", [1, 2, 3])
def test_each_deal_is_won_and_graded_with_its_cells(cells):
    deals = freecell.generate(easy=2, medium=2, hard=2, cells=cells, seed=cells)
    assert (deals.cells, list(deals.counts.values())) == (cells, [2, 2, 2])
    for each in deals:
        assert (each.cells, each.par) == (cells, None)
        assert freecell.is_solvable(each.number, cells=cells)
        assert freecell.grade(each.number, cells=cells).score == each.score


def test_a_deal_brings_its_cells(pack):
    assert freecell.deal(pack[0]) == freecell.deal(pack[0].number, cells=2)
    assert freecell.grade(pack[0]).score == pack[0].score
    assert {len(result.board.cells) for result in freecell.solve_many(pack)} == {2}


@pytest.mark.parametrize("name", ["pack.csv", "pack.json"])
def test_a_pack_loads_back_whole_and_wins_in_par(tmp_path, pack, name):
    pack.save(tmp_path / name)
    loaded = DealSet.load(tmp_path / name)
    assert loaded == pack
    assert facts(loaded) == facts(pack)
    text = (tmp_path / name).read_text()
    rows = json.loads(text)["deals"] if "json" in name else csv.DictReader(text.splitlines())
    for row in rows:
        assert_wins_in_par(int(row["deal"]), 2, row["solution"], int(row["par"]))


@pytest.mark.parametrize("name", ["deal_set_v2.csv", "deal_set_v2.json"])
def test_a_stored_file_of_version_2_opens(name):
    deals = DealSet.load(DATA / name)
    assert list(deals) == list(freecell.generate(easy=1, medium=1, hard=1, cells=2, seed=1))
    for each in deals:
        assert_wins_in_par(each.number, 2, each.solution, each.par)


def test_short_solutions_use_the_packs_cells(tmp_path):
    freecell.generate(hard=2, cells=1, seed=1).save(tmp_path / "set.json", solutions=True)
    for row in json.loads((tmp_path / "set.json").read_text())["deals"]:
        assert freecell.deal(row["deal"], cells=1).play(row["solution"]).is_won()


def test_par_beats_the_win_with_fewest_cards_moved(pack):
    assert sum(each.par for each in pack) < sum(len(freecell.solve(each).moves) for each in pack)


def test_every_catalog_deal_has_a_par():
    assert all(each.par == len(each.solution.split()) for each in freecell.catalog())
    for each in freecell.catalog()[::20]:
        assert_wins_in_par(each.number, 4, each.solution, each.par)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda row: {"par": int(row["par"]) + 1}, "the par is .* but the solution has"),
        (lambda row: {"solution": "h1" + row["solution"][2:]}, "does not win: move 1"),
        (lambda row: {"cells": 3}, "the cells are 3, but 2 above"),
        (lambda row: {"cells": ""}, "cells is missing"),
    ],
)
def test_damage_names_its_line(tmp_path, change, cause):
    rows = list(csv.DictReader((DATA / "deal_set_v2.csv").read_text().splitlines()))
    rows[1] |= change(rows[1])
    with (tmp_path / "set.csv").open("w", newline="") as file:
        csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])
    with pytest.raises(ValueError, match=f"line 3: .*{cause}"):
        DealSet.load(tmp_path / "set.csv")


def test_a_range_that_holds_too_few():
    won = freecell.solve_many(range(1, 41), cells=1).counts[Status.SOLVED]
    with pytest.raises(ValueError, match=r"hard deals .* pool of 40 has only \d with 1 cell"):
        freecell.generate(hard=won + 1, cells=1, deals=range(1, 41))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: freecell.generate(easy=1, cells=0), ValueError, "too few winnable deals"),
        (lambda: freecell.generate(easy=1, par="yes"), TypeError, "par"),
        (lambda: GradedDeal(1, "easy", 1, par=2, solution="1a"), ValueError, "has 1 moves"),
        (lambda: freecell.catalog().daily("2027-01-01"), TypeError, "datetime.date"),
        (lambda: freecell.catalog()[:5].daily(NEW_YEAR, "hard"), ValueError, "no hard deal"),
        (lambda: DealSet().daily(NEW_YEAR), ValueError, "empty"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_set_has_one_number_of_cells(pack):
    with pytest.raises(ValueError, match="a set for each game and number of cells"):
        DealSet([pack[0], replace(pack[1], cells=3)])


@pytest.mark.parametrize("level", [None, "medium"])
def test_no_daily_deal_comes_again_before_all_the_others(pack, level):
    wanted = {each for each in pack if level in (None, each.level)}
    days = [pack.daily(NEW_YEAR + datetime.timedelta(day), level) for day in range(40)]
    for first in range(len(days) - len(wanted)):
        assert set(days[first : first + len(wanted)]) == wanted


def test_the_daily_deal_is_the_same_everywhere():
    catalog = freecell.catalog()
    assert catalog.daily(NEW_YEAR).number == 487650
    assert DealSet(reversed(catalog)).daily(NEW_YEAR) == catalog.daily(NEW_YEAR)
    assert catalog.daily(datetime.datetime(2027, 1, 1, 23, 59)) == catalog.daily(NEW_YEAR)
