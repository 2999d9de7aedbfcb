"""Moves, undo and redo, the best spot, auto finish and saving."""

import copy
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from freecell.deals import deal
from freecell.dealsets import catalog
from freecell.errors import BoardError, IllegalMoveError, NotationError
from freecell.game import Game
from freecell.moves import Move
from tests import naive
from tests.games import FINISHABLE, LONG_RUN, follow_hints, position, stray
from tests.strategies import positions

SAVED = Path(__file__).parents[1] / "data" / "game-v1.json"


@pytest.mark.parametrize("start", [617, np.int64(617), "Game #617"])
def test_a_game_starts_from_a_deal_number(start):
    game = Game(start)
    assert (game.board, game.start, game.number, game.level) == (deal(617), deal(617), 617, None)


def test_a_game_starts_from_a_board_and_takes_cells():
    assert (Game(LONG_RUN).board, Game(LONG_RUN).number) == (LONG_RUN, None)
    assert Game(617, cells=2).board == deal(617, cells=2)


@pytest.mark.parametrize("start", [True, 617.0, None])
def test_other_starts_are_refused(start):
    with pytest.raises(TypeError, match="deal number"):
        Game(start)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_new_game_comes_from_the_catalog(level):
    games = [Game.new(level, seed=seed) for seed in range(5)]
    numbers = {game.number for game in games}
    assert len(numbers) > 1 and numbers <= {d.number for d in catalog() if d.level == level}
    assert Game.new(level, seed=3).board == games[3].board
    assert Game.from_json(games[0].to_json()).level == level


def test_new_games_differ_without_a_seed_and_need_a_level():
    assert len({Game.new().number for _ in range(8)}) > 1
    with pytest.raises(ValueError, match="fiendish"):
        Game.new("fiendish")


@pytest.mark.parametrize("autoplay", [False, True])
def test_undo_and_redo_go_all_the_way(autoplay):
    game, rng = Game(1, cells=7, autoplay=autoplay), random.Random(1)
    boards = [game.board]
    while len(boards) < 300 and game.board.legal_moves():
        stray(game, rng, 1)
        boards.append(game.board)
    assert game.start.play(*game.moves) == game.board
    for board in reversed(boards[:-1]):
        assert game.undo() and game.board == board
    assert game.undo() == () and game.history == ()
    for board in boards[1:]:
        assert game.redo() and game.board == board
    assert game.redo() == () and game.future == ()


def test_a_new_move_ends_redo_but_an_illegal_one_changes_nothing():
    game = Game(LONG_RUN)
    game.play("3c")
    game.undo()
    saved = game.to_json()
    with pytest.raises(IllegalMoveError, match="only 3 cards can move with 2 free cells"):
        game.play("12")
    with pytest.raises(NotationError):
        game.play("3c 4d")
    assert game.to_json() == saved
    game.play("4c")
    assert game.redo() == ()


def test_restart_replays_the_same_deal():
    game = Game(617, autoplay=True)
    stray(game, random.Random(0), 6)
    game.undo()
    game.restart()
    assert game.to_json() == Game(617, autoplay=True).to_json()


@given(positions())
def test_autoplay_sends_up_exactly_the_safe_cards_as_part_of_the_move(board):
    for move in board.legal_moves()[:2]:
        game = Game(board, autoplay=True)
        assert game.board == board
        played = game.play(move)
        assert naive.from_board(game.board) == naive.autoplayed(naive.from_board(board.play(move)))
        assert game.undo() == played and game.board == board


@given(positions())
def test_auto_finish_plays_safe_cards_or_wins_and_is_one_step(board):
    greedy = naive.from_board(board)
    while home := [step for step in naive.steps(greedy) if step[1] == "h"]:
        greedy = naive.after(greedy, home[-1])
    expected = greedy if naive.is_won(greedy) else naive.autoplayed(naive.from_board(board))
    game = Game(board)
    played = game.auto_finish()
    assert naive.from_board(game.board) == naive.replay(naive.from_board(board), played) == expected
    assert game.undo() == played and game.board == board and game.history == ()


def test_auto_finish_wins_through_cards_that_are_not_safe():
    game = Game(FINISHABLE)
    assert FINISHABLE.safe_moves() == ()
    game.auto_finish()
    assert game.board.is_won()


def test_an_idle_auto_finish_keeps_redo():
    game = Game(1)
    game.play("1a")
    game.undo()
    assert game.auto_finish() == ()
    assert game.redo() == (Move("1", "a"),)


@pytest.mark.parametrize(
    ("board", "place", "count", "expected"),
    [
        (position("KS 5H", "6S"), "1", 1, "1h"),
        (position("4H 5H", "6S"), "1", 1, "12"),
        (position("4H 5H", "2D 6S", "6C"), "1", 1, "13"),
        (position("4H 5H", "2D 6S", "QD 6C"), "1", 1, "13"),
        (position("4H 5H"), "1", 1, "12"),
        (position("5H", "4H"), "1", 1, "1a"),
        (position("4H", cells="- 5H"), "b", 1, "b2"),
        (position("KS 9H 8S", "KD", "TC"), "1", 2, "13v2"),
        (position("KS 9H 8S", "KD"), "1", 2, "13v2"),
        (LONG_RUN, "1", 4, None),
        (LONG_RUN, "1", 5, None),
        (LONG_RUN, "1", 20, None),
        (LONG_RUN, "c", 1, None),
        (LONG_RUN, "g", 1, None),
        (LONG_RUN, "h", 1, None),
    ],
)
def test_the_best_spot(board, place, count, expected):
    assert Game(board).best_move(place, count) == (expected and Move.parse(expected))


@given(positions())
def test_cards_have_a_best_spot_exactly_when_they_can_move(board):
    game, legal = Game(board), board.legal_moves()
    for place in "12345678abc":
        for count in (1, 2, 3):
            own = [move for move in legal if (move.source, move.count) == (place, count)]
            assert game.best_move(place, count) in (own or [None])


def test_best_move_refuses_nonsense():
    with pytest.raises(NotationError, match="'19'"):
        Game(1).best_move("19")
    with pytest.raises(ValueError, match="count"):
        Game(1).best_move("1", 0)


@pytest.mark.parametrize(
    "clone",
    [lambda g: Game.from_json(g.to_json()), lambda g: pickle.loads(pickle.dumps(g)), copy.copy],
)
@pytest.mark.parametrize("start", [617, LONG_RUN])
def test_a_saved_or_copied_game_is_whole_and_its_own(clone, start):
    game = Game(start, cells=5, autoplay=True)
    stray(game, random.Random(2), 4)
    game.autoplay = False
    game.undo()
    game.hint()
    saved, twin = game.to_json(), clone(game)
    assert (twin.to_json(), twin.board, twin.future) == (saved, game.board, game.future)
    twin.redo()
    assert game.to_json() == saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(encoding):
    game = Game.from_json(SAVED.read_text().encode(encoding))
    assert (game.number, game.autoplay, len(game.history), len(game.future)) == (617, True, 3, 1)
    assert game.hint(max_states=1) is not None
    assert follow_hints(game).board.is_won()


@pytest.mark.parametrize(
    ("change", "error", "reason"),
    [
        ({"format": "chess"}, NotationError, "not a saved game"),
        ({"version": 4}, NotationError, "version 4"),
        ({"scheme": "random"}, BoardError, "not the cards of deal 617"),
        ({"scheme": "mine"}, BoardError, "scheme"),
        ({"solution": "1a"}, NotationError, "solution does not end in a win"),
        ({"plan_limit": ["states", -1]}, NotationError, "plan_limit"),
        ({"version": 2}, NotationError, "lacks 'rules'"),
        ({"version": 2, "rules": {"columns": 8}}, BoardError, "rules"),
        ({"par": "low"}, NotationError, "par"),
        ({"autoplay": "eager"}, NotationError, "greedy"),
        ({"version": True}, NotationError, "version True"),
        ({"level": ["easy"]}, NotationError, "level"),
        ({"autoplay": "yes"}, NotationError, "'autoplay' must be true or false"),
        ({"number": 618}, BoardError, "not the cards of deal 618"),
        ({"number": "six"}, BoardError, "a deal number"),
        ({"start": {"columns": []}}, NotationError, "lacks 'cells'"),
        ({"start": {"columns": [1], "cells": [], "foundations": {}}}, BoardError, "a column"),
        ({"history": "1a"}, NotationError, "'history' must be a list"),
        ({"history": ["1a", ""]}, NotationError, "a step"),
        ({"history": ["1z"]}, NotationError, "'1z' is not a move"),
        ({"history": ["1a", "2a"]}, IllegalMoveError, r"move 2 \(2a, in the saved game's history"),
        ({"future": ["h1"]}, IllegalMoveError, "future"),
        ({"plan": "h1"}, IllegalMoveError, "plan"),
        ({"history": [], "future": [], "plan": "1a"}, NotationError, "does not end in a win"),
    ],
)
def test_a_faulty_save_names_its_fault(change, error, reason):
    with pytest.raises(error, match=reason):
        Game.from_json(json.dumps(json.loads(SAVED.read_text()) | change))


@pytest.mark.parametrize("text", ["", "{", "[]", "[" * 100_000, b"\xff\xfe\xfd"], ids=range(5))
def test_other_text_is_no_saved_game(text):
    with pytest.raises(NotationError, match="saved game"):
        Game.from_json(text)
