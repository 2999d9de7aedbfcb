"""A file that names or shows its game is read as that game, or refused with the option to give."""

import io
import json
import random

import pytest

from freecell import Board, BoardError, Rules, deal, read_boards, read_deals
from freecell.formats.text import pysol_text
from tests.formats import writers

TEXT = deal(1).to_text()


def games(written, **options):
    deals = read_deals(io.StringIO(written), **options)
    return [f"{each.number} {each.rules} {each.scheme}" for each in deals]


@pytest.mark.parametrize(
    ("written", "game"),
    [
        ("Rules: seahaven\n5", "seahaven microsoft"),
        ("# rules = bakers_game cells=2\n\n5", "bakers_game cells=2 microsoft"),
        ("Rules,Eight Off,,\ndeal,note\n5,x", "eight_off microsoft"),
        ("Game,Seahaven Towers\n5", "seahaven microsoft"),
        ("Baker’s Game\n5", "bakers_game microsoft"),
        ("My hard Streets & Alleys deals\n5", "streets_and_alleys microsoft"),
        ("Two-cell FreeCell\n5", "8x2 microsoft"),
        ("FreeCell 6x4\n5", "6x4 microsoft"),
        ("Cells: 2\nScheme: PySolFC\n5", "8x2 pysol"),
        ("Free cells: 3\n5", "8x3 microsoft"),
        ("Rules: columns=6 build=suit\n5", "bakers_game columns=6 microsoft"),
        ("Seahaven is not for me\nRules: freecell\n5", "freecell microsoft"),
        ("For a fan of FreeCell\n5", "freecell microsoft"),
        ("10 Free Cell deals\n5", "freecell microsoft"),
        ("5  # seahaven", "seahaven microsoft"),
        ("deal,game\n5,seahaven", "seahaven microsoft"),
        ("Game;Variant\n5;Baker's Game", "bakers_game microsoft"),
        ("deal,variant\n5,FreeCell (2 cells)", "8x2 microsoft"),
        ("deal,kind\n5,ForeCell", "forecell microsoft"),
        ("deal,game\n5,77", "freecell microsoft"),
        ("Deal,Free cells,Columns\n5,2.0,7", "7x2 microsoft"),
        ("deal,num_freecells\n5,0", "8x0 microsoft"),
        ("deal,cells_needed\n5,1", "freecell microsoft"),
        ("deal,scheme\n5,Random", "freecell random"),
        ("deal,source\n5,PySol", "freecell pysol"),
        ("KPatience Seahaven deals\n5", "seahaven kpat"),
        ("PySol deal,moves\n5,90", "freecell pysol"),
        ("Seahaven\ndeal,cells\n5,3", "seahaven cells=3 microsoft"),
        ('{"rules": "fan", "scheme": "random", "deals": [{"deal": 5}]}', "fan random"),
    ],
)
def test_a_list_is_of_the_game_that_it_names(written, game):
    assert games(written) == [f"5 {game}"]
    assert games(written, rules="7x1", scheme="random") == ["5 7x1 random"]


def test_cells_alone_leave_the_files_rules():
    assert games("deal,rules,cells\n5,seahaven,3", cells=5) == ["5 seahaven cells=5 microsoft"]


def test_each_heading_holds_for_the_deals_under_it():
    written = "1\nRules: seahaven\nCells: 3\n2\n# slow\n3\nRules: fan\n4\n# FreeCell\n5\n"
    assert [each.split(" ", 1)[1].removesuffix(" microsoft") for each in games(written)] == [
        *("freecell", "seahaven cells=3", "seahaven cells=3", "fan", "freecell")
    ]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("Deals that Seahaven cannot win\n5", "line 1: .* give the rules"),
        ("Klondike\n5", "give the rules"),
        ("These need more than 2 cells\n5", "give the number of cells"),
        ("Typed up while playing PySolFC\n5", "give the scheme"),
        ("Seahaven\nRules: fan\n5", "line 2: .* contradicts"),
        ("5\n6\nRules: seahaven", "line 3 names a game, but no deals follow"),
        ("deal,note\n5,x\n# Rules: fan\n6,y", "line 3: .* names a game"),
        ("deal,game\n5,spider", "line 2: there are no rules named 'spider'"),
        ("deal,mode\n5,Fan\n6,FreeCell\n7,Klondike", "line 4: there are no rules named"),
        ("Baker's Game #207", "line 1, .* is no deal number"),
        ("deal,scheme\n5,netcell", "line 2: scheme must be one of"),
        ("deal,cells\n5,few", "line 2: the number of cells is 'few'"),
        ("deal,rules\n5,good_measure", "line 2: good_measure has no numbered deals"),
        ("deal,rules,variant\n5,fan,fan", "two columns are named 'rules'"),
        ("deal,rules,game\n5,standard,seahaven", "two columns are named 'rules'"),
    ],
)
def test_an_unclear_game_is_refused(written, message):
    with pytest.raises(BoardError, match=message):
        games(written)


@pytest.mark.parametrize(
    "title",
    ["Baker's Game #1", "Game: Baker's Game", "# bakers game", "Is Baker's Game this hard?"],
)
@pytest.mark.parametrize("written", [TEXT, writers.solvitaire(deal(1))], ids=["text", "JSON"])
def test_a_boards_title_that_names_a_relative(title, written):
    with pytest.raises(BoardError, match="line 1.* 'Rules: bakers_game'"):
        Board.parse(f"{title}\n{written}")
    assert Board.parse(f"{title}\n{written}", rules="bakers_game").rules.name == "bakers_game"


@pytest.mark.parametrize("title", ["FreeCell #1", "For a fan of FreeCell", "I have 2 free cells"])
def test_other_titles_are_passed_over(title):
    assert Board.parse(f"{title}\n{TEXT}") == deal(1)


def test_a_rules_line_over_several_boards():
    with pytest.raises(BoardError, match="for one board or for all"):
        list(read_boards(io.StringIO(f"Rules: bakers_game\n{TEXT}\n{deal(2).to_text()}")))


def exported(board):
    """PySolFC leaves out a line that would be empty."""
    return writers.pysol(board).replace("FC: \n", "")


def wander(board, seed):
    rng = random.Random(seed)
    for _ in range(seed % 40):
        moves = board.legal_moves()
        building = [move for move in moves if not move.target.isalpha()]
        board = board.play(*rng.sample(building * 9 + list(moves), min(1, len(moves))))
    return board


@pytest.mark.parametrize("rules", ["8x1", "8x2", "8x3", "8x5", "eight_off", "seahaven", "7x4"])
def test_a_pysol_export_is_never_four_cell_freecell_unless_it_is(rules):
    read = 0
    for seed in range(40):
        board = wander(deal(seed + 1, rules=rules), seed)
        assert Board.parse(exported(board), rules=rules, layout="columns") == board
        try:
            assert Board.parse(exported(board)) == board
            read += 1
        except BoardError:
            pass
    assert bool(read) == rules.startswith("8x")


HEARTS = [f"{rank}H" for rank in "56789TKQJ"]
BUILT = Board([HEARTS, *[[]] * 7], foundations={"C": 13, "D": 13, "H": 4, "S": 13})
CASTLE = deal(3, rules="beleaguered_castle")


def without(key, board):
    fields = json.loads(writers.solvitaire(board))
    del fields[key]
    return json.dumps(fields)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (BUILT.to_text().replace("Rules: freecell", ""), "columns that FreeCell cannot build"),
        (exported(CASTLE), "aces home"),
        (exported(deal(3, rules="forecell")), "as ForeCell does"),
        (writers.solvitaire_print(CASTLE), "aces home"),
        (exported(deal(3, rules="citadel")), "shows no cells"),
        (exported(deal(3, cells=1).play("1a")), "may have only 1 cell"),
        (without("cells", deal(3, rules="citadel")), "shows no cells"),
        (writers.solvitaire(deal(3, cells=2).play("1a 2b")), "may have only 2 cells"),
        (writers.solvitaire(deal(3, rules="eight_off")), "eight cells"),
        (writers.kpat([deal(3, rules="6x4")], 0), "has 6 columns"),
        (writers.kpat([deal(3, cells=5), deal(3, cells=5).play("1e")], 0), "more than 4 cells"),
        (writers.kpat([CASTLE], 0).replace('"freecell"', '"castle"'), "a game of 'castle'"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_board_that_shows_another_game(written, message):
    with pytest.raises(BoardError, match=f"{message}.*give the rules"):
        Board.parse(written)


def test_freecell_that_looks_like_another_game_says_that_it_is_not():
    assert Board.parse(BUILT.to_text()) == Board.parse(str(BUILT)) == BUILT


def test_a_kpat_save_with_a_move_that_freecell_forbids():
    starts = (deal(number, rules="bakers_game") for number in range(1, 99))
    start, move = next((s, m) for s in starts for m in s.legal_moves() if m.target.isdigit())
    for current, board in enumerate([start, start.play(move)]):
        written = writers.kpat([start, start.play(move)], current)
        with pytest.raises(BoardError, match="which FreeCell forbids"):
            Board.parse(written)
        assert Board.parse(written, rules="bakers_game") == board
    with pytest.raises(BoardError, match="8 columns where 10"):
        Board.parse(written, rules="seahaven")


def test_solvitaire_with_its_rules():
    assert Board.parse(without("foundations", CASTLE), rules=CASTLE.rules) == CASTLE
    board = deal(3, rules="seahaven")
    fields = json.loads(writers.solvitaire(board))
    fields["cells"] = [cell and [cell] for cell in fields["cells"]]
    assert Board.parse(json.dumps(fields | {"variant": "Seahaven Towers"})) == board


def test_rows_that_lost_their_outer_tabs():
    for board in map(writers.mid_game, range(200)):
        rows = [row.strip() for row in writers.table(board, "\t")]
        try:
            assert Board.parse(writers.text(writers.headers(board), rows)) == board
        except BoardError as error:
            assert "line" in str(error)


@pytest.mark.parametrize("rules", ["8x2", "8x0", "seahaven", "eight_off", "citadel", "fan"])
def test_pysols_form_has_only_lines_that_it_imports(rules):
    board = deal(9, rules=rules)
    homes, cells, *columns = pysol_text(board).splitlines()
    assert (homes[:13], cells.split()[0]) == ("Foundations: ", "FC:")
    assert [line[0] for line in columns] == [":"] * Rules.named(rules).columns
    assert Board.parse(pysol_text(board), rules=rules) == board
