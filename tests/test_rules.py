import dataclasses
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell import Board, BoardError, IllegalMoveError, Move, Rules, deal
from freecell.board import pack_position, unpack_position, with_rules
from freecell.rules import PRESETS, resolve
from freecell.wording import sentences, title
from tests import strategies


def test_the_default_is_freecell_and_rules_are_immutable_values():
    rules = Rules()
    assert dataclasses.astuple(rules)[:5] == (8, 4, "alternate", "any", "limited")
    assert {rules, Rules.named("freecell"), Rules.named("8x4"), deal(1).rules} == {rules}
    assert type(Rules(columns=np.int8(6)).columns) is int
    with pytest.raises(AttributeError):
        rules.cells = 2


def test_presets_that_differ_only_in_their_dealing_are_not_equal():
    assert Rules.named("citadel") != Rules.named("beleaguered_castle")
    assert Rules.named("bakers_game") == Rules(build="suit")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Baker's Game", "bakers_game"),
        (" eight-off\n", "eight_off"),
        ("seahaven_towers", "seahaven"),
        ("Relaxed Seahaven Towers", "relaxed_seahaven"),
        ("ko_bakers_game", "kings_only_bakers_game"),
        ("6X4", "6x4"),
        ("10 × 0", "10x0"),
        ("columns=6, cells = 2", "6x2"),
        ("seahaven runs=unlimited", "relaxed_seahaven"),
        ("seahaven cells=5", None),
    ],
)
def test_names_as_typed(typed, name):
    assert Rules.named(typed).name == name


@given(
    strategies.rules() | st.builds(resolve, strategies.presets(), st.none() | st.integers(0, 10))
)
def test_text_repr_and_pickle_give_the_rules_back(rules):
    assert (
        Rules.named(str(rules)) == eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules
    )


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"columns": 3}, ValueError, "columns must be a whole number from 4 to 18, not 3"),
        ({"columns": 19}, ValueError, "from 4 to 18"),
        ({"cells": 11}, ValueError, "cells must be a whole number from 0 to 10"),
        ({"cells": True}, TypeError, "not the bool"),
        ({"build": "colour"}, ValueError, "build must be one of 'alternate', 'suit', 'any'"),
        ({"fill": None}, TypeError, "fill must be one of"),
        ({"runs": "all"}, ValueError, "runs must be one of"),
        ({"dealing": "fan"}, ValueError, "fan is dealt into 18 columns, not 8"),
    ],
)
def test_impossible_rules(options, error, cause):
    with pytest.raises(error, match=cause):
        Rules(**options)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("klondike", "no rules named 'klondike': choose from freecell, "),
        ("", "no rules named ''"),
        ("3x4", "from 4 to 18"),
        ("decks=2", "a rule must be one of 'columns'"),
        ("cells=two", "cells must be a whole number, not 'two'"),
        ("cells=1 cells=2", "given twice"),
        ("cells=" + "9" * 9000, "no rules named"),
    ],
    ids=lambda text: text[:20],
)
def test_text_that_names_no_rules(text, cause):
    with pytest.raises(ValueError, match=cause):
        Rules.named(text)


def test_cells_beside_rules_override_them():
    assert resolve("seahaven", 9) == dataclasses.replace(PRESETS["seahaven"], cells=9)
    with pytest.raises(ValueError, match="from 0 to 10"):
        resolve(None, 11)
    with pytest.raises(TypeError, match="rules must be a Rules or a name"):
        resolve(4)


def test_wording():
    names = ["8x2", "6x4", "bakers_game", "streets_and_alleys", "seahaven cells=5"]
    assert [title(Rules.named(name)) for name in names] == [
        *("FreeCell", "FreeCell 6x4", "Baker's Game", "Streets and Alleys", "Seahaven (cells=5)")
    ]
    assert sentences(PRESETS["fan"])[1] == "Only a king may fill an empty column."


def test_boards_are_equal_when_their_places_and_rules_of_play_are():
    columns = deal(1).columns
    assert Board(columns, rules="freecell") == deal(1) != Board(columns, rules="bakers_game")
    assert Board(columns, rules="citadel") == Board(columns, rules="streets_and_alleys")
    assert Board(columns, rules="eight_off").with_cells(10).rules == resolve("eight_off", 10)


def test_a_board_that_does_not_fit_its_rules():
    with pytest.raises(BoardError, match="8 columns where 10 are expected for seahaven"):
        Board(deal(1).columns, rules="seahaven")
    with pytest.raises(BoardError, match="4 cells where eight_off has 8"):
        Board(deal(1).columns, [None] * 4, rules="eight_off")
    with pytest.raises(BoardError, match=r"1 card in cells \(6S\), but no cells"):
        with_rules(deal(1).play("1a"), PRESETS["citadel"])


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        ("build=suit", "21", "QH does not fit on KS: columns build down by one rank in one suit"),
        ("build=suit", "23v2", "KD QH is not a run: only cards built down in one suit"),
        ("fill=kings", "23", "QH cannot go to an empty column: only a king may fill one"),
        ("fill=none", "13", "KS cannot go to an empty column: no card may fill one"),
        ("fill=kings build=any cells=0", "23v2", "only 1 card can move with no free cells, not"),
    ],
)
def test_an_illegal_move_names_the_games_rule(rules, move, reason):
    columns = [["KH", "KS"], ["KD", "QH"], *[[]] * 6]
    board = Board(columns, None, {"C": 13, "D": 12, "H": 11, "S": 12}, rules=rules)
    with pytest.raises(IllegalMoveError, match=reason):
        board.play(move)


@pytest.mark.parametrize("text", ["10-3", "a-12", "12-h", "3-11v2", "9k", "m1", "18-17vd"])
def test_notation_has_a_hyphen_beside_a_column_above_nine(text):
    assert str(Move.parse(text)) == text
    assert pickle.loads(pickle.dumps(Move.parse(text))) is Move.parse(text)


@given(strategies.family_positions())
def test_a_board_survives_packing_and_pickling(board):
    unpacked = unpack_position(pack_position(board), board.rules)
    for copy in unpacked, pickle.loads(pickle.dumps(board)):
        assert (copy, copy.rules, copy.foundations) == (board, board.rules, board.foundations)


@given(strategies.family_positions(), st.randoms(use_true_random=False))
def test_a_key_ignores_only_the_order_of_columns_and_cells(board, rng):
    columns, cells = (rng.sample(places, len(places)) for places in (board.columns, board.cells))
    assert Board(columns, cells, board.foundations, rules=board.rules).key() == board.key()
    for move in board.legal_moves():
        after = board.play(move)
        same = set(after.columns) == set(board.columns) and set(after.cells) == set(board.cells)
        assert (after.key() == board.key()) == same


def test_a_key_tells_games_apart():
    boards = deal(1), deal(1, cells=3), Board(deal(1).columns, rules="bakers_game")
    assert len({board.key() for board in boards}) == 3
