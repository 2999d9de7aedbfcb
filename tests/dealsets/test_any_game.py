"""Packs of any game, scheme, layouts and tiers, and their files."""

import csv
import datetime
import json
from pathlib import Path

import pytest

import freecell
from freecell import Board, DealSet, GradedDeal, Rules
from freecell.deals import Deal
from freecell.dealsets import Tier
from tests import naive

DATA = Path(__file__).parents[1] / "data"
MONDAY = datetime.date(2027, 1, 4)
TIERS = [
    Tier("=1+1", 2, scores=(0, 20)),
    Tier("007", 2, scores=(20, 40.5)),
    Tier('<b>"Très", dur; a|b', 2, scores=(40.5, 80)),
    Tier("empty", 0, scores=(80, 85)),
    Tier("'90s", 2, scores=(90, 100)),
]
LONGEST = range(10**20 - 60, 10**20)


@pytest.fixture(scope="module")
def pack():
    """All that a file can hold: long numbers, layouts with cards in cells, tiers, pars, dates."""
    boards = [freecell.deal(number, rules="seahaven") for number in range(1, 61)]
    options = {"deals": [LONGEST, boards], "scheme": "pysol", "par": True, "seed": 1}
    return freecell.generate(tiers=TIERS, **options).calendar(MONDAY, 8)


def facts(deals):
    return deals.tiers, [(each, each.par, each.solution, each.date, each.notes) for each in deals]


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def write_rows(path, rows, **options):
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, **options).writerows(rows)


def test_each_deal_is_in_its_band_and_wins_in_par(pack):
    assert (pack.rules.name, pack.scheme, pack.tiers) == ("seahaven", "pysol", tuple(TIERS))
    assert {each.number is None for each in pack} == {True, False}
    for each in pack:
        assert next(tier for tier in TIERS if tier.name == each.level).holds(each.score)
        assert freecell.grade(each).score == each.score
        moves = [freecell.Move.parse(move) for move in each.solution.split()]
        assert naive.is_won(naive.replay(naive.from_board(each.board), moves))
        assert len(moves) == each.par == freecell.solve(each, mode="par").par
        assert pack.get(each.board) is pack.get(each) is each


@pytest.mark.parametrize("name", ["p.csv", "p.json", "p.parquet", "p.csv.xz"])
def test_a_pack_comes_back_whole(tmp_path, pack, name):
    pack.save(tmp_path / name)
    assert facts(DealSet.load(tmp_path / name)) == facts(pack)
    assert [each.board for each in freecell.read_deals(tmp_path / name)] == [d.board for d in pack]


@pytest.mark.parametrize("name", ["deal_set_v3.csv", "deal_set_v3.json"])
def test_a_stored_file_of_version_3_opens(pack, name):
    stored = DealSet.load(DATA / name)
    assert stored == pack
    assert all(each.par for each in stored)


def as_a_sheet_saves(field, date_form):
    """Numbers keep 15 digits, dates and decimals take the local form, and formulas are run."""
    if len(field) == 10 and field.startswith("2027-"):
        return datetime.date.fromisoformat(field).strftime(date_form)
    try:
        return f"{float(field):.15g}".replace(".", ",")
    except ValueError:
        return "2" if field.startswith("=") else field


@pytest.mark.parametrize("date_form", ["%m/%d/%Y", "%d.%m.%y", "%d-%b-%y", "%Y/%m/%d 0:00"])
def test_a_sheet_may_sort_it_and_save_it_again(tmp_path, pack, date_form):
    pack.save(path := tmp_path / "pack.csv")
    header, *rows = rows_of(path)
    rows = [[as_a_sheet_saves(field, date_form) for field in row] for row in rows[::-1]]
    write_rows(path, [["Our deals"], [], header, *rows], delimiter=";")
    assert facts(DealSet.load(path)[::-1]) == facts(pack)


def test_dates_that_could_be_either_way_round_are_refused(tmp_path, pack):
    pack[::3].save(path := tmp_path / "pack.csv")
    write_rows(path, [[as_a_sheet_saves(f, "%m/%d/%Y") for f in row] for row in rows_of(path)])
    with pytest.raises(freecell.DealSetError, match="line 2: .*day or its month first"):
        DealSet.load(path)


def test_xlsx_is_read(tmp_path, pack):
    book = pytest.importorskip("openpyxl").Workbook()
    pack.save(tmp_path / "pack.csv")
    for row in rows_of(tmp_path / "pack.csv"):
        book.active.append([datetime.date.fromisoformat(f) if f[:5] == "2027-" else f for f in row])
    book.save(tmp_path / "pack.xlsx")
    assert facts(DealSet.load(tmp_path / "pack.xlsx")) == facts(pack)


def test_json_keeps_long_numbers_from_javascript(pack):
    document = json.loads(pack.to_json())
    assert {type(entry["deal"]) for entry in document["deals"]} == {str, type(None)}
    assert document["tiers"][1] == {"name": "007", "scores": [20, 40.5]}


@pytest.mark.parametrize("name", ["set.csv", "set.json"])
def test_loading_and_saving_drops_nothing(tmp_path, name):
    path = tmp_path / name
    freecell.generate(easy=2, seed=1).save(path, layouts=True, solutions=True)
    if name == "set.csv":
        rows = zip(rows_of(path), ["My note", "Tim's", ""], strict=True)
        write_rows(path, [[*row[:-2], note, *row[-2:]] for row, note in rows])
        read = lambda: [[field.lstrip("\ufeff") for field in row] for row in rows_of(path)]  # noqa: E731
    else:
        document = json.loads(path.read_text()) | {"title": "Ours", "made": {"by": "us"}}
        document["deals"][0]["stars"] = [1, 2]
        path.write_text(json.dumps(document))
        read = lambda: json.loads(path.read_text())  # noqa: E731
    before = read()
    DealSet.load(path).save(path)
    assert read() == before


def test_an_old_file_keeps_columns_whose_names_are_now_the_formats(tmp_path):
    path = tmp_path / "set.csv"
    header = "deal,level,score,date,solution,format_version,grader_version"
    path.write_text(f"{header}\n2,easy,17.32,soon,ask Tim,1,1\n")
    DealSet.load(path).save(path)
    assert DealSet.load(path)[0].notes == {"own date": "soon", "own solution": "ask Tim"}


@pytest.mark.parametrize(
    ("column", "value", "rules"),
    [("Game", "Baker's Game", "bakers_game"), ("Free cells", "2", "8x2")],
)
def test_a_pack_that_names_its_game_is_of_that_game(tmp_path, column, value, rules):
    path = tmp_path / "set.csv"
    path.write_text(
        f"deal,level,score,{column},format_version,grader_version\n2,easy,9,{value},1,1"
    )
    assert DealSet.load(path)[0].board == freecell.deal(2, rules=rules)


def test_a_layout_that_is_no_deck_is_refused(tmp_path, pack):
    layouts = DealSet(each for each in pack if each.number is None)
    (tmp_path / "p.json").write_text(layouts.to_json().replace('"AS"', '"AH"', 1))
    with pytest.raises(freecell.DealSetError, match="entry 1: in the layout.*A[H♥]"):
        DealSet.load(tmp_path / "p.json")


def test_some_of_its_deals_make_a_pack_with_its_tiers(pack):
    some = DealSet(each for each in pack if each.level == "007")
    assert [tier.count for tier in some.tiers] == [0, 2, 0, 0, 0]
    assert some.pick(" 007 ") in pack


def test_packs_join_unless_their_tiers_in_use_clash():
    usual = freecell.generate(easy=1, hard=1, seed=1)
    expert = freecell.generate(tiers=[Tier("expert", 1, scores=(90, 100))], seed=1)
    assert DealSet([usual[0], *expert]).counts == {"easy": 1, "medium": 0, "expert": 1}
    with pytest.raises(ValueError, match="overlap"):
        DealSet([*usual, *expert])


def test_a_pool_brings_its_game_and_cards_are_drawn_once():
    deals = [Deal(number, "random", Rules.named("eight_off")) for number in range(12)]
    every = [Tier("any", 9, scores=(0, 100))]
    pool = [deals, [each.board for each in deals]]
    pack = freecell.generate(tiers=every, deals=pool, exclude=[deals[0].board, deals[1:3]], seed=1)
    assert (pack.rules.name, pack.scheme) == ("eight_off", "random")
    assert {each.board for each in pack} == {each.board for each in deals[3:]}


def test_a_pack_is_one_typed_table(pack):
    table, plain = pack.to_arrow(), freecell.catalog()[:2].to_arrow()
    assert table["deal"].to_pylist() == [each.number for each in pack]
    assert table["date"].to_pylist() == list(pack.dates)
    assert (str(table["deal"].type), str(plain["deal"].type)) == ("decimal128(20, 0)", "uint64")
    assert table.schema.remove(0) == plain.schema.remove(0)
    assert pytest.importorskip("pyarrow").table(pack).equals(table)


def test_a_deal_that_reaches_a_limit_is_passed_over():
    pack = freecell.generate(hard=5, seed=1, max_states=70)
    assert all(freecell.solve(each, mode="fast").states <= 70 for each in pack)
    with pytest.raises(freecell.UndecidedError, match="undecided, as the limit on states"):
        freecell.generate(hard=5, seed=1, max_states=1)


def tiers(*bands):
    return [Tier(f"t{i}", 1, scores=band) for i, band in enumerate(bands)]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: freecell.generate(tiers=tiers((0, 50), (49, 60))), ValueError, "overlap"),
        (lambda: freecell.generate(tiers=tiers((0, 50)), easy=1), ValueError, "not both"),
        (lambda: freecell.generate(tiers=[Tier("easy"), Tier("Easy")]), ValueError, "named"),
        (lambda: freecell.generate(tiers=["expert"]), TypeError, "Tier objects"),
        (lambda: freecell.generate(tiers=tiers((1.001, 1.002))), ValueError, "two decimals"),
        (lambda: freecell.generate(tiers=tiers((99, 100)), deals=[1, 2]), ValueError, "t0 deal"),
        (lambda: freecell.generate(easy=1, deals=[Deal(1), Deal(1, "random")]), ValueError, "one"),
        (lambda: Tier("expert", 1), TypeError, "needs a band"),
        (lambda: Tier("expert", 1, scores=(90, 80)), ValueError, "must rise"),
        (lambda: Tier("expert", 1, scores=(90, float("nan"))), ValueError, "must rise"),
        (lambda: Tier("a\x1b[2J", 1, scores=(0, 1)), ValueError, "one line"),
        (lambda: GradedDeal(Board([["AS"]] * 8), "easy", 1), freecell.BoardError, "A"),
        (
            lambda: DealSet([GradedDeal(1, "easy", 1), GradedDeal(freecell.deal(1), "easy", 1)]),
            ValueError,
            "twice",
        ),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
