"""Games from packs, under other rules, and with each kind of autoplay."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import freecell
from freecell import DealSet, Game
from freecell.game import spots
from freecell.rules import PRESETS
from tests import naive
from tests.games import follow_hints

DATA = Path(__file__).parents[1] / "data"
PACK = DealSet.load(DATA / "deal_set_v2.csv")


def test_a_pack_drives_the_game():
    game, deal = Game.new("hard", deals=PACK), PACK[2]
    assert (game.number, game.level, game.par) == (deal.number, "hard", deal.par)
    assert game.board == freecell.deal(deal.number, cells=2)
    for move in deal.solution.split():
        game.play(move)
    assert (game.board.is_won(), len(game.moves)) == (True, game.par)


def test_a_graded_deal_knows_its_level_only_in_its_own_game():
    assert (Game(PACK[0]).level, Game(PACK[0], cells=2).par) == ("easy", PACK[0].par)
    for other in Game(PACK[0], cells=4), Game(PACK[0], rules="bakers_game"), Game(PACK[0].number):
        assert (other.number, other.level, other.par) == (PACK[0].number, None, None)


def test_a_new_game_loads_no_numpy():
    script = "import freecell, sys; freecell.Game.new('easy').advise(); print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_fewer_cells_need_no_pack():
    game = Game.new("hard", cells=3, seed=1)
    assert (len(game.board.cells), freecell.grade(game.board).level) == (3, "hard")
    assert game.par
    assert Game.new("hard", cells=3, seed=1).board == game.board


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"deals": PACK, "cells": 4}, ValueError, "graded for 8x2"),
        ({"deals": "pack.csv"}, TypeError, "DealSet.load"),
        ({"rules": "good_measure"}, ValueError, "good_measure"),
        ({"autoplay": "eager"}, TypeError, "greedy"),
    ],
)
def test_a_new_game_that_cannot_be(options, error, cause):
    with pytest.raises(error, match=cause):
        Game.new(**options)


@pytest.mark.parametrize(
    ("autoplay", "home"), [(False, 0), ("off", 0), (True, 2), ("safe", 2), ("greedy", 4)]
)
def test_autoplay(autoplay, home):
    clubs = ["4C", "3C", "2C", "AC", "KD"]
    rest = [card for card in map(str, freecell.cards.DECK) if card not in clubs]
    game = Game(freecell.Board([clubs, rest, *[[]] * 6]), autoplay=autoplay)
    assert len(game.play("1a")) == 1 + home == 1 + game.board.foundations["C"]
    assert Game.from_json(game.to_json()).autoplay == autoplay
    game.undo()
    assert game.board == game.start


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("name", [name for name in PRESETS if name != "good_measure"] + ["10x8"])
def test_hints_win_and_the_game_is_saved_under_any_rules(name, autoplay):
    quick = freecell.solve_many(range(1, 30), rules=name, max_states=5000)
    number = quick.deals[quick.status == freecell.Status.SOLVED][0]
    game = Game(number, rules=name, autoplay=autoplay)
    game.play(game.hint())
    game = Game.from_json(game.to_json())
    assert (game.number, game.board.rules) == (number, freecell.Rules.named(name))
    while not spots.finishing_moves(game.board) and not game.board.is_won():
        game.play(game.hint())
    game.auto_finish()
    assert naive.is_won(naive.replay(naive.from_board(game.start), game.moves))


def test_a_stored_game_of_version_2_opens():
    game = Game.from_json((DATA / "game-v2.json").read_bytes())
    assert (game.number, game.board.rules.name, game.autoplay) == (1, "seahaven", "safe")
    assert (len(game.history), len(game.future)) == (4, 1)
    follow_hints(game)
    assert game.board.is_won()


def test_a_stored_game_of_version_3_opens_and_is_written_the_same():
    text = (DATA / "game-v3.json").read_text().strip()
    game = Game.from_json(text)
    assert (game.number, game.scheme, game.level) == (2**63 - 1, "random", "expert")
    assert (len(game.history), len(game.future), game.to_json()) == (2, 1, text)
    game.restart()
    assert len(follow_hints(game).moves) <= game.par


@pytest.mark.parametrize(
    ("number", "scheme"), [(0, "random"), (40004, "pysol"), (10**20 - 1, "pysol")]
)
def test_a_saved_game_keeps_its_scheme_and_its_whole_number(number, scheme):
    saved = Game(number, scheme=scheme).to_json()
    # JavaScript reads every number in JSON as a float.
    rounded = json.dumps(json.loads(saved, parse_int=lambda digits: int(float(digits))))
    game = Game.from_json(rounded)
    assert (game.number, game.scheme) == (number, scheme)
    assert game.board == game.deal.board == freecell.deal(number, scheme=scheme)


@pytest.mark.parametrize("autoplay", ["off", "safe", "greedy"])
def test_a_queued_solution_wins_by_redo(autoplay):
    game = Game(617, autoplay=autoplay)
    steps = game.queue_solution()
    assert (game.board, steps[0]) == (game.start, game.hint(max_states=0))
    assert [game.redo()[0] for _ in steps] == list(steps)
    assert game.board.is_won()


def test_all_moves_name_every_free_place():
    board = freecell.deal(1).play("1b")
    moves = list(map(str, spots.all_moves(board)))
    assert {"2a", "2c", "2d", "ba", "bc", "bd"} < set(moves)
    assert len(set(moves)) == len(moves)
    assert all(board.parse_move(move) for move in moves)
