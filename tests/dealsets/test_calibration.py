"""Calibration's inputs and edges. benchmarks/calibration.py checks how well it learns."""

import numpy as np
import pytest

import freecell
from freecell import DealSet, DealSetError, GradedDeal
from freecell.dealsets import Tier


@pytest.fixture(scope="module")
def pack():
    return freecell.catalog()[::250]


@pytest.fixture(scope="module")
def plays(pack):
    """Everyone loses the first deal, which is graded Easy. Nobody plays the last."""
    rng = np.random.default_rng(1)
    index = rng.integers(len(pack) - 1, size=3000)
    won = (100 * rng.random(len(index)) > np.array([d.score for d in pack])[index]) & (index > 0)
    return {
        "deal": [pack[i].number for i in index],
        "won": won.tolist(),
        "player": [f"p{n}" for n in rng.integers(30, size=len(index))],
    }


def scores(deals):
    return [each.score for each in deals]


def test_plays_move_a_score_and_its_level(pack, plays):
    better = pack.calibrate(plays)
    assert [(d.number, d.solution) for d in better] == [(d.number, d.solution) for d in pack]
    assert (pack[0].level, better[0].level) == ("easy", "hard")
    assert better[-1] == pack[-1]
    assert all(each.level == freecell.grading.level_of(each.score) for each in better)


def test_a_few_plays_leave_a_deal_near_its_grade(pack):
    assert pack.calibrate({"deal": [], "won": []}) == pack
    better = pack.calibrate({"deal": [pack[20].number], "won": [0]})
    assert np.abs(np.subtract(scores(better), scores(pack))).max() < 5
    for won in (True, False):
        alike = pack.calibrate({"deal": [d.number for d in pack] * 5, "won": [won] * 200})
        assert np.abs(np.subtract(scores(alike), scores(pack))).max() < 15


def test_a_deal_that_only_strong_players_try_is_not_thereby_easy():
    pack = DealSet(GradedDeal(number, "medium", 50) for number in (1, 2, 3))
    games = {("strong", 1): 7, ("weak", 2): 3, ("strong", 3): 9, ("weak", 3): 1}
    rows = [(*key, game % 10 < wins) for key, wins in games.items() for game in range(200)]
    columns = dict(zip(("player", "deal", "won"), zip(*rows, strict=True), strict=True))
    first, second, _ = scores(pack.calibrate(columns))
    assert first > second


def test_every_form_of_the_plays_gives_the_same(tmp_path, pack, plays):
    expected = pack.calibrate(plays)
    rows = zip(plays["player"], plays["won"], plays["deal"], strict=True)
    lines = (
        f"{player.upper() if won else player};{'Yes' if won else 'FALSE'};{deal:,}"
        for player, won, deal in rows
    )
    (tmp_path / "plays.csv").write_text("\n".join(["Plays", "Player;Won;Deal #", *lines]))
    frames = [pytest.importorskip(name).DataFrame(plays) for name in ("pandas", "polars")]
    deals = plays | {"deal": [pack.get(number) for number in plays["deal"]]}
    for form in [tmp_path / "plays.csv", deals, *frames]:
        assert pack.calibrate(form) == expected


def test_layouts_and_a_score_between_bands(tmp_path, pack, plays):
    tiers = Tier("calm", scores=(0, 40)), Tier("wild", scores=(60, 100))
    own = DealSet(
        GradedDeal(each.board, "calm" if each.score < 50 else "wild", each.score, tiers=tiers)
        for each in pack
    )
    texts = dict(zip((each.number for each in pack), own.to_dict()["layout"], strict=True))
    better = own.calibrate({"layout": [texts[n] for n in plays["deal"]], "won": plays["won"]})
    assert better[0].level == "wild"
    assert all((each.level == "calm") == (each.score <= 50) for each in better)
    better.save(tmp_path / "better.csv")
    assert DealSet.load(tmp_path / "better.csv") == better


@pytest.mark.parametrize(
    ("plays", "error", "cause"),
    [
        ({"deal": [276794, 617], "won": [1, 1]}, DealSetError, "row 2: deal 617 is not in the"),
        ({"deal": [276794], "won": [1], "rules": ["7x4"]}, DealSetError, "7x4.* is not in the"),
        ({"deal": [freecell.deal(1)], "won": [1]}, DealSetError, "the layout .* is not in the"),
        ({"deal": [276794], "won": [2]}, DealSetError, "row 1: won is '2'"),
        ({"deal": [276794], "won": [None]}, DealSetError, "won is missing"),
        ({"deal": [276794]}, DealSetError, "no column 'won'"),
        ({"deal": [276794], "won": [1, 0]}, DealSetError, "one length"),
        (617, TypeError, "dict of columns"),
    ],
)
def test_bad_plays_name_their_cause(pack, plays, error, cause):
    with pytest.raises(error, match=cause):
        pack.calibrate(plays)
