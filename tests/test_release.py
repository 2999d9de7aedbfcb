"""What programs and pickles of release 2644a1a rely on. That release wrote both data files."""

import importlib
import json
import pickle
from pathlib import Path

import pytest

import freecell
from freecell import Status

DATA = Path(__file__).parent / "data"
MODULES = [line.split() for line in (DATA / "names-2644a1a.txt").read_text().splitlines()]
PICKLES = json.loads((DATA / "pickles-2644a1a.json").read_text())
# Undocumented working parts of that release's readers. They took the first reading with 52 cards,
# which misread boards, and have no counterpart in the readers that replace them.
RETIRED = {
    "freecell.formats.decoding": ["Lines"],
    "freecell.formats.grid": ["Slots", "card_slots", "first_hole", "in_order", "shows_gaps"],
    "freecell.formats.layout": ["DEALT_COLUMNS", "Placed", "reachable", "read_layout"],
    "freecell.formats.notation": ["read_script"],
    "freecell.formats.solvitaire": ["document_lines"],
    "freecell.formats.tokens": ["Line"],
}


def load(name):
    return pickle.loads(PICKLES[name].encode("latin-1"))


@pytest.mark.parametrize("line", MODULES, ids=lambda line: line[0])
def test_each_module_imports_with_its_names(line):
    module = importlib.import_module(line[0])
    assert module.__name__ == line[0]
    assert [name for name in line[1:] if not hasattr(module, name)] == RETIRED.get(line[0], [])


def test_a_module_that_never_was():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("freecell._nothing")


@pytest.mark.parametrize("name", PICKLES)
def test_each_pickle_loads_and_pickles_again(name):
    loaded = load(name)
    assert repr(pickle.loads(pickle.dumps(loaded))) == repr(loaded)


def test_values():
    assert load("card") is freecell.Card.parse("TD")
    assert load("move") is freecell.Move("2", "6", 4)
    assert load("place") is freecell.Place.CELL_B
    assert load("board") == freecell.deal(617, cells=3).play("1a")
    assert load("status") is Status.UNSOLVABLE
    assert load("level") is freecell.Level.HARD


def test_results():
    result = load("result")
    assert result.board.play(*result.moves).is_won()
    assert not result.optimal
    assert load("verification").won
    assert str(load("verification"))


def test_batches():
    batch = load("batch")
    assert [each.board for each in batch] == [
        *map(freecell.deal, (1, 11982)),
        freecell.deal(2, cells=3),
    ]
    assert [each.board.play(*each.moves or ()).is_won() for each in batch] == [True, False, True]
    assert [row["cells"] for row in batch.records()] == [4, 4, 3]
    assert [row["status"] for row in load("plain_batch").records()] == ["solved"] * 3


def test_grades_and_sets():
    assert load("grade") == freecell.grade(1)
    assert list(load("grades")) == list(freecell.grade_many([2, 5, 11982]))
    first = load("graded_deal")
    assert (first.number, first.level, first.score) == (276794, "easy", 2.15)
    assert load("deal_set")[0] == first
    assert load("deal_set").pick("easy", seed=1) in load("deal_set")


def test_a_game_goes_on():
    game = load("game")
    assert (game.level, game.autoplay, len(game.history), len(game.future)) == ("easy", True, 3, 1)
    assert freecell.Game.from_json(game.to_json()).board == game.board
    while move := game.hint():
        game.play(move)
    assert game.board.is_won()


def test_surveys():
    assert load("survey").counts[Status.UNSOLVABLE] == 1
    assert load("survey").winnable() == load("winnable")


def test_errors():
    assert isinstance(load("survey_error"), freecell.SurveyError)
    assert isinstance(load("deal_set_error"), freecell.errors.DealSetError)
    assert load("illegal_move").number == 2
