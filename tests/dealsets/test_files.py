import csv
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell
from freecell import DealSet, GradedDeal

DATA = Path(__file__).parents[1] / "data"

DEALS = DealSet(
    [
        GradedDeal(164, "easy", 0.07),
        GradedDeal(617_000, "medium", 30),
        GradedDeal(1941, "hard", 99.9),
        GradedDeal(8_589_934_591, "medium", 69.99),
    ]
)
TEXT = """\
deal,level,score,format_version,grader_version
164,easy,0.07,1,1
617000,medium,30.0,1,1
1941,hard,99.9,1,1
8589934591,medium,69.99,1,1
"""
GERMAN = TEXT.replace(",", ";").replace(".", ",")


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "set.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return DealSet.load(path)

    return load


def test_the_csv_is_as_documented(tmp_path):
    DEALS.save(tmp_path / "set.csv")
    assert (tmp_path / "set.csv").read_bytes().splitlines()[:2] == [
        b"deal,level,score,rules,cells,scheme,format_version,grader_version",
        b"164,easy,0.07,freecell,4,microsoft,3,1",
    ]


@pytest.mark.parametrize("name", ["set.csv", "set.JSON"])
@pytest.mark.parametrize("extras", [False, True])
@pytest.mark.parametrize("deals", [DEALS, DealSet(), DealSet(DEALS, grader_version=2)])
def test_a_set_comes_back_the_same(tmp_path, name, extras, deals):
    deals.save(str(tmp_path / name), layouts=extras, solutions=extras)
    assert DealSet.load(str(tmp_path / name)) == deals


@pytest.mark.parametrize("name", ["deal_set_v1.csv", "deal_set_v1.json"])
def test_version_1_still_opens(name):
    deals = DealSet.load(DATA / name)
    assert deals.grader_version == 1
    assert [(d.number, d.level, d.score) for d in deals] == [
        (276794, "easy", 2.15),
        (615587, "medium", 51.03),
        (383519, "hard", 86.48),
    ]


def test_layouts_and_solutions_need_only_a_csv_or_json_reader(tmp_path):
    for name in "set.csv", "set.json":
        DEALS.save(tmp_path / name, layouts=True, solutions=True)
    document = json.loads((tmp_path / "set.json").read_text())
    assert (document["format_version"], document["grader_version"]) == (3, 1)
    rows = csv.DictReader((tmp_path / "set.csv").read_text().splitlines())
    for each, entry, row in zip(DEALS, document["deals"], rows, strict=True):
        board = freecell.deal(each.number)
        assert entry["layout"] == [[str(card) for card in column] for column in board.columns]
        assert entry["layout"] == [column.split() for column in row["layout"].split("/")]
        assert freecell.Board.parse(row["layout"]) == board
        assert entry["solution"] == row["solution"]
        assert board.play(*row["solution"].split()).is_won()


def test_a_failed_save_leaves_the_old_file(tmp_path):
    path = tmp_path / "set.csv"
    path.write_text(TEXT)
    with pytest.raises(freecell.UnsolvableError, match="11982"):
        DealSet([GradedDeal(11_982, "hard", 100)]).save(path, solutions=True)
    with pytest.raises(ValueError, match=r"set\.xlsx.*\.csv"):
        DEALS.save(tmp_path / "set.xlsx")
    assert path.read_text() == TEXT
    assert list(tmp_path.iterdir()) == [path]


RESAVED = {
    "semicolons and decimal commas": GERMAN,
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', TEXT),
    "tabs in UTF-16": TEXT.replace(",", "\t").encode("utf-16"),
    "BOM and CRLF": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "old Mac": TEXT.replace("\n", "\r"),
    "upper case": TEXT.upper(),
    "headings as words": TEXT.replace("_", " ").title(),
    "titles": ('sep=;\n{Our} "d\xe9als, by level;;;;\n;;;;\n' + GERMAN).encode("cp1252"),
    "empty rows": TEXT.replace("\n", "\n,,,,\n\n"),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', TEXT),
    "padding": TEXT.replace(",", " , ").replace("\n", ",,\n").rstrip(),
    "other columns": re.sub(r"(?m)^(?=.)", '"a\nnote",', TEXT).replace('"a\nnote"', "note", 1),
    "columns reordered": "\n".join(",".join(row.split(",")[::-1]) for row in TEXT.split()),
    "grouped digits": TEXT.replace("617000", '"617,000"').replace("1941", '"1,941"'),
    "German groups": GERMAN.replace("617000", "617.000").replace("1941", "1.941"),
    "French groups": GERMAN.replace("617000", "617\u202f000"),
    "fixed decimals": TEXT.replace("164", "164.000").replace(",1,1", ",1.00,1.00"),
    "joined files": TEXT.replace("1941", TEXT.split()[0] + "\n1941"),
}


@pytest.mark.parametrize("content", RESAVED.values(), ids=RESAVED)
def test_a_resaved_csv_loads_the_same(load, content):
    assert load(content) == DEALS


def test_a_rounded_score_keeps_its_level(load):
    assert load(TEXT.replace("69.99", "70"))[3] == GradedDeal(8_589_934_591, "medium", 70)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1941", "19x1", "line 4: '19x1' is not a deal"),
        ("1941", "19.41", "line 4: '19.41' is not a deal"),
        ("1941", "1.941", "line 4: '1.941' is not a deal"),
        ("1941", "0", "line 4: a deal number must be"),
        ("1941", "", "line 4: the deal is missing"),
        ("1941", "164", "line 4: deal 164 is already in the set, at line 2"),
        ("8589934591", "8.58993E+09", "line 5: .*the sheet may have rounded it"),
        ("hard", "brutal", "line 4: the level is 'brutal'"),
        ("hard", "easy", "line 4: the level is easy, but a score of 99.9 is hard"),
        ("hard", '"hard', "line 4: .*never closed"),
        ("99.9", "999", "line 4: the score is '999'"),
        ("99.9", "nan", "line 4: the score is 'nan'"),
        ("99.9", "99,9", "line 4: 6 fields, but the header has 5"),
        ("69.99,1,1\n", "69.", "line 5: the format_version is missing"),
        ("0.07,1,1", "0.07,4,1", "line 2: the format_version is 4.*upgrade"),
        ("0.07,1,1", "0.07,3,1", "line 2: .*rules field is missing"),
        ("0.07,1,1", "0.07,2,1", "line 2: .*number of cells is missing"),
        ("99.9,1,1", "99.9,1,2", "line 4: the grader_version is 2, but 1 above"),
        ("score", "points", "line 1: the header has no column 'score'"),
        ("level", "level,deal", "line 1: both 'deal' and 'deal'"),
        (TEXT, "1,2,3\n", "line 1: no header names"),
        (TEXT, "\n", "the file is empty"),
        ("deal", "PK\x03\x04", "cannot be read as an xlsx"),
    ],
)
def test_a_damaged_csv_names_its_line(load, old, new, message):
    with pytest.raises(ValueError, match=rf"set\.csv: .*{message}") as caught:
        load(TEXT.replace(old, new))
    assert isinstance(caught.value, freecell.FreeCellError)


def test_lines_are_counted_in_the_file_as_it_is(load):
    with pytest.raises(ValueError, match="line 9: the level"):
        load("Title\n\n" + TEXT.replace("\n", "\n\n").replace("hard", "?"))


@pytest.mark.parametrize("name", ["set.csv", "set.json"])
def test_a_layout_must_be_its_deals(tmp_path, load, name):
    DEALS.save(tmp_path / name, layouts=True)
    with pytest.raises(ValueError, match="(line 4|entry 3).*the layout is not that of deal 1942"):
        load((tmp_path / name).read_text().replace("1941", "1942"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (': "hard", "score"', ': "hard" "score"', "line 4: this is not valid JSON"),
        ("1941", "true", "entry 3: 'true' is not a deal"),
        ("1941", "1.941", "entry 3: '1.941' is not a deal"),
        ("99.9", "NaN", "entry 3: the score is missing"),
        ("[\n", "[7,", "entry 1 is 7"),
        ("[\n", "[" * 100_000, "JSON"),
        ('"format_version": 3', '"format_version": 4', "upgrade"),
        ("freecell-deal-set", "other", "not a deal set"),
    ],
    ids=range(8),
)
def test_damaged_json_names_its_place(tmp_path, load, old, new, message):
    DEALS.save(tmp_path / "set.json")
    with pytest.raises(ValueError, match=message):
        load((tmp_path / "set.json").read_text().replace(old, new))


@settings(max_examples=150)
@given(
    st.sampled_from(["csv", "json"]), st.integers(0, 300), st.integers(0, 9), st.binary(max_size=4)
)
def test_any_damage_gives_a_set_or_a_clear_error(tmp_path_factory, kind, at, cut, junk):
    sound = (DATA / f"deal_set_v1.{kind}").read_bytes()
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(sound[:at] + junk + sound[at + cut :])
    try:
        assert len(DealSet.load(path)) <= 3
    except freecell.FreeCellError as error:
        assert str(error).startswith(f"{path}: ")
