"""Text with a structure: labelled lines, JSON, XML and PDDL."""

import io
import json
import pprint

import pytest

from freecell import Board, BoardError, Game, Rules, deal, read_boards, solve
from freecell.rules import PRESETS
from tests.formats import writers
from tests.formats.test_boards import COLUMNS, DEAL, END, GAME, GAMES
from tests.formats.writers import kpat, pddl

LISTS = [list(map(str, column)) for column in DEAL.columns]


@pytest.mark.parametrize(
    "written",
    [
        json.dumps(LISTS, indent=1),
        json.dumps(LISTS, indent="\t").replace('"', "'"),
        json.dumps([" ".join(column) for column in LISTS], indent=2),
        json.dumps([row.split() for row in writers.row_lines(DEAL)], indent=2),
        json.dumps({"cascades": LISTS, "name": "mine"}, indent=2),
        "board = " + pprint.pformat(LISTS, width=9),
    ],
)
def test_lists_of_cards(written):
    assert [Board.parse(written)] == list(read_boards(io.StringIO(written))) == [DEAL]


@pytest.mark.parametrize(
    ("key", "cells", "count"),
    [
        ("tableau piles", ["", ""], 2),
        ("tableau piles", [""] * 6, 6),
        ("tableau piles", [], 4),
        ("columns", [None], 1),
        ("columns", 3, 3),
    ],
)
def test_json_counts_its_cells(key, cells, count):
    assert Board.parse(json.dumps({key: LISTS, "cells": cells})) == DEAL.with_cells(count)


@pytest.mark.parametrize("cells", [0, 2, 7])
def test_solvitaire_prints_every_cell(cells):
    assert Board.parse(writers.solvitaire_print(DEAL.with_cells(cells))) == DEAL.with_cells(cells)


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("Freecells: c:QD", "- - QD -"),
        ("Free cells: A=empty, B=QD, C=empty, D=empty", "- QD - -"),
        ("FC: a: b: c: d:QD", "- - - QD"),
        ("Freecells:         QD", "- - QD -"),
    ],
)
def test_cells_by_name(line, cells):
    board = Board.parse(f"Foundations: H-Q C-J D-J S-Q\n{line}\n{END}")
    assert " ".join(str(card or "-") for card in board.cells) == cells


def test_a_saved_game_is_read_where_the_player_stands():
    game = Game(617, rules="bakers_game", cells=3)
    for move in ("1a", "2b", "3c"):
        game.play(move)
    game.undo()
    assert Board.parse(game.to_json()) == deal(617, rules="bakers_game", cells=3).play("1a 2b")


def test_a_saved_game_of_the_first_version(request):
    saved = (request.config.rootpath / "tests" / "data" / "game-v1.json").read_bytes()
    assert Board.parse(saved) == Game.from_json(saved).board


def test_kpat_stops_at_the_current_state():
    boards = [deal(8)]
    for move in solve(8, mode="fast").moves[:30]:
        boards.append(boards[-1].play(move))
    for current in (0, 17, 30):
        assert Board.parse(kpat(boards, current)) == boards[current]


def test_kpat_needs_the_rules_of_a_relative():
    board = deal(1, rules="forecell")
    with pytest.raises(BoardError, match="deals cards into cells"):
        Board.parse(kpat([board], 0))
    assert Board.parse(kpat([board], 0), rules="forecell") == board


def test_pddl_has_no_order_of_empty_places():
    for board in [*GAMES[:10], deal(1, rules="6x3")]:
        assert Board.parse(pddl(board)).key() == board.key()
    assert Board.parse(pddl(DEAL).upper()) == DEAL
    assert list(read_boards(io.StringIO(pddl(DEAL) + kpat([DEAL, GAME], 1)))) == [DEAL, GAME]


SAVED = json.loads(Game(1).to_json())
TOP = DEAL.columns[0][-1]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("Freecells: d\n" + COLUMNS, "line 1, card 1: 'd' is not a card"),
        ("Cell 1: -\nCell 2: QD\n" + COLUMNS, "line"),
        ("FC: 0:- 1:QD\n" + COLUMNS, "line 1"),
        ("Free cells: two\n" + COLUMNS, "'two' is not a card"),
        ("Freecells: a:6S\n" + COLUMNS, "6S appears twice"),
        ("Freecells: a:- a:-\n" + COLUMNS, "a cell is given twice"),
        ("Freecells: -- KS KH\n" + COLUMNS, "could be one empty cell or two"),
        ("Home: 3 1 0 0\n" + COLUMNS, "'3' is not a foundation"),
        (COLUMNS + "Stock: 5H\n", "extra text from line 9"),
        (COLUMNS.replace("\n", "\nWaste: ", 1), "line 2: the label 'waste' is not known"),
        ("Rules: klondike\n" + COLUMNS, "line 1: there are no rules named 'klondike'"),
        ("Rules: seahaven\n" + DEAL.to_text(), "8 columns where 10 are expected for seahaven"),
        (json.dumps(LISTS[:7], indent=2), "7 columns where 8"),
        (json.dumps([*LISTS, "AS"], indent=2), "mixes cards and lists"),
        (json.dumps(LISTS, indent=2)[:-9], "cut short"),
        (json.dumps({"columns": LISTS, "waste": "AS"}), "FreeCell has no 'waste'"),
        (json.dumps({"columns": LISTS, "cells": [""] * 11}), "11 cells"),
        (json.dumps({"columns": [[*LISTS[0], "AS"], *LISTS[1:]]}), r"AS appears twice \(card 8, "),
        (json.dumps(SAVED | {"version": 99}), "version 99"),
        (json.dumps(SAVED | {"history": ["12"]}), "history.: 6S does not fit"),
        (json.dumps(SAVED | {"start": []}), "must be an object"),
        (kpat([DEAL], 0).replace('"freecell"', '"klondike"'), "a game of 'klondike'"),
        (kpat([DEAL], 0).replace("store7", "talon"), "no pile 'talon'"),
        (kpat([DEAL], 0).replace('position="6"', 'position="7"'), "a move is missing"),
        (kpat([DEAL], 0).replace("</state>", ""), "not valid"),
        (kpat([DEAL], 0).replace('rank="ace"', 'rank="&e;"'), "undefined entity"),
        ('<?xml version="1.0"?>\n<deal>' + COLUMNS + "</deal>", "no <kpat-game>"),
        (pddl(DEAL).replace("(value clubk n13)", ""), "51 cards"),
        (pddl(DEAL).replace("(cellspace n4)", ""), "one 'cellspace' fact"),
        (pddl(DEAL).replace("(:init", "(:init (on cluba cluba)"), "do not make columns"),
        (pddl(DEAL).replace("(:init", "(:init (faceup cluba)"), "no fact"),
        (pddl(DEAL).replace("(:init", "(:init (canstack cluba club2)"), "unlike FreeCell"),
        ("(define (domain freecell))", "not a problem"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_faulty_structure_is_never_guessed_at(written, message):
    with pytest.raises(BoardError, match=message):
        Board.parse(written)


RULES = [name for name in PRESETS if name != "good_measure"]
RULES += ["4x10", "9x1", "seahaven cells=5", "columns=6 build=suit"]


@pytest.mark.parametrize("rules", RULES)
def test_each_game_round_trips(rules):
    start = deal(3, rules=rules)
    later = start
    for _ in range(6):
        later = later.play(*later.legal_moves()[:1])
    for write in (Board.to_text, lambda board: f"{board}\n"):
        assert Board.parse(write(later)).rules == Rules.named(rules)
        boards = [start, later, DEAL, later]
        assert list(read_boards(io.StringIO("".join(map(write, boards))))) == boards
    assert start.to_text().splitlines()[-1].startswith("Rules:") == (rules != "freecell")
    assert Board.parse(writers.pysol(later), rules=rules, layout="columns") == later


def test_empty_last_columns_before_the_rules():
    board = Board(
        [["KS"], *[[]] * 11], foundations={"C": 13, "D": 13, "H": 13, "S": 12}, rules="12x4"
    )
    assert list(read_boards(io.StringIO(board.to_text() * 2))) == [board, board]


def test_the_callers_rules_overrule_the_text():
    written = deal(1, rules="bakers_game").to_text()
    assert Board.parse(written, rules="freecell") == deal(1)
    assert Board.parse(written, cells=2) == deal(1, rules="bakers_game", cells=2)
    assert Board.parse(deal(1, rules="8x9").to_text()) == deal(1, rules="8x9")
