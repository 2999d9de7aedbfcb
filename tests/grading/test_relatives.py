"""Grades of FreeCell's relatives, and of rules that have no stored scale."""

import random

import numpy as np
import pytest

import freecell
from freecell import Board, Rules, Status
from freecell.grading import sampling, scales, scoring
from freecell.rules import PRESETS
from tests import strategies
from tests.grading.test_grading import digest, observe_many, relabelled

NAMED = [name for name in PRESETS if name not in ("freecell", "good_measure")] + ["7x4"]


@pytest.fixture
def small_samples(monkeypatch):
    monkeypatch.setattr(sampling, "_made", {})
    monkeypatch.setattr(sampling, "_SAMPLE", 100)
    monkeypatch.setattr(sampling, "_BLOCK", 100)


def test_the_player_and_the_stored_scales_are_pinned():
    # A change here changes users' grades: it needs a new GRADER_VERSION.
    boards = [freecell.deal(number, rules=name) for name in NAMED for number in (1, 2, 3)]
    assert digest(observe_many(boards)) == "dc98559b75a499a4"
    assert digest([scales.stored_scale(Rules.named(name)) for name in NAMED]) == "2196a758f59e7506"


@pytest.mark.parametrize("name", NAMED)
def test_each_named_game_has_percentiles(name):
    grades = freecell.grade_many(range(1, 61), rules=name, max_states=50_000)
    won = grades.status == Status.SOLVED
    assert 30 < grades.scores[won].mean() < 65
    first = int(grades.deals[won][0])
    assert freecell.grade(first, rules=name, max_states=100_000).score == grades.scores[won][0]


@pytest.mark.parametrize(
    "name",
    [
        "bakers_game cells=2",
        "kings_only_bakers_game",
        "seahaven cells=2",
        "relaxed_seahaven cells=2",
        "relaxed_freecell cells=0",
        "fill=kings cells=2",
        "fill=none cells=1",
        "beleaguered_castle",
        "build=any fill=kings cells=0 columns=10",
        "fan",
        "6x3",
    ],
)
def test_the_player_never_wins_what_cannot_be_won(name):
    batch = freecell.solve_many(range(1, 121), rules=name, max_states=20_000)
    boards = [freecell.deal(number, rules=name) for number in range(1, 121)]
    wins = scoring.Evidence(*observe_many(boards).T).wins
    assert (batch.status == Status.UNSOLVABLE).any()
    assert not wins[batch.status == Status.UNSOLVABLE].any()


@pytest.mark.parametrize("name", ["seahaven", "forecell", "citadel", "fan", "18x10"])
def test_the_order_of_columns_and_the_suits_names_change_nothing(name):
    board = freecell.deal(5, rules=name)
    other = relabelled(board, "DSCH", range(board.rules.columns)[::-1])
    first, second = observe_many([board, other])
    assert first.tolist() == second.tolist()


def test_under_any_rules_the_player_wins_only_what_can_be_won():
    rng = random.Random(1)
    boards = [
        strategies.scattered(rng, rng.randint(1, 40), rules=strategies.random_rules(rng))
        for _ in range(400)
    ]
    status = freecell.solve_many(boards, max_states=20_000).status
    wins = scoring.Evidence(*observe_many(boards).T).wins
    assert np.count_nonzero(status == Status.UNSOLVABLE) > 20
    assert not wins[status == Status.UNSOLVABLE].any()
    assert wins.any()


def test_a_column_may_hold_the_whole_deck_and_a_won_game_is_easy():
    deck = [rank + suit for rank in "KQJT98765432A" for suit in "CSDH"]
    grade = freecell.grade(Board([deck, *[[]] * 9], rules="seahaven"))
    assert grade.score < 0.1 and grade.win_rate == 1


@pytest.mark.parametrize("name", ["bakers_game", "seahaven", "eight_off", "forecell", "7x4"])
def test_hard_deals_have_longer_wins(name):
    pack = freecell.generate(easy=20, hard=20, rules=name, seed=1)
    lengths = freecell.solve_many(pack, mode="short").lengths
    assert np.mean(lengths[20:, None] > lengths[:20]) >= 0.65


@pytest.mark.parametrize("name", ["bakers_game cells=5", "8x6", "18x10"])
def test_any_rules_get_a_scale_that_no_option_changes(small_samples, name):
    scores = freecell.grade_many(range(1, 61), rules=name, workers=1).scores
    assert 35 < np.nanmean(scores) < 65
    sampling._made.clear()
    again = freecell.grade_many(range(1, 61), rules=name, workers=3, max_states=10**7).scores
    assert np.array_equal(scores, again, equal_nan=True)


def test_making_a_scale_keeps_to_the_timeout(small_samples):
    with pytest.raises(freecell.UndecidedError, match="scale for 9x3.* limit on time"):
        freecell.grade(1, rules="9x3", timeout=0.001)
    assert not sampling._made


def test_a_game_without_grades_is_refused():
    with pytest.raises(ValueError, match="4x4 has too few winnable deals.*0 could be won"):
        freecell.grade(1, rules="4x4")
    with pytest.raises(ValueError, match="good_measure has no grades.*cannot be dealt"):
        freecell.generate(easy=1, rules="good_measure")
    with pytest.raises(ValueError, match="good_measure has no grades"):
        freecell.grade(Board(freecell.deal(1, rules="10x0").columns, rules="good_measure"))
