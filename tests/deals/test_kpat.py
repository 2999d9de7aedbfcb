"""KPatience's numbers, which are Microsoft's shuffles laid out in its own order."""

import pytest

from freecell import deal
from tests import naive


def names(cards):
    return [card and str(card) for card in cards]


def shuffle(number):
    columns = naive.microsoft_deal(number).columns
    return [columns[i % 8][i // 8] for i in range(52)]


def test_a_deal_seen_in_kpatience():
    board = deal(4113, rules="seahaven", scheme="kpat")
    assert names(board.cells) == ["AD", "AC", None, None]
    assert names(board.columns[0]) == ["5S", "9H", "8D", "9C", "TH"]
    assert board == deal("KPatience #4113", rules="seahaven")


@pytest.mark.parametrize(("game", "held"), [("forecell", 4), ("eight_off", 4), ("seahaven", 2)])
def test_the_cells_are_filled_first(game, held):
    board, cards = deal(2**31 - 1, rules=game, scheme="kpat"), shuffle(2**31 - 1)
    width = len(board.columns)
    assert names(board.cells) == cards[:held] + [None] * (len(board.cells) - held)
    assert list(map(names, board.columns)) == [cards[held + i :: width] for i in range(width)]


@pytest.mark.parametrize("number", range(1, 30))
def test_bakers_dozen_deals_from_the_top_and_swaps_its_kings_down(number):
    columns = [shuffle(number)[i::13] for i in range(13)]
    for column in columns:
        for sunk, king in enumerate([card for card in column if card[0] == "K"]):
            at = column.index(king)
            column[at], column[sunk] = column[sunk], king
    assert list(map(names, deal(number, rules="bakers_dozen", scheme="kpat").columns)) == columns


@pytest.mark.parametrize("game", ["freecell", "bakers_game", "beleaguered_castle", "citadel"])
def test_other_games_are_microsofts(game):
    assert deal(617, rules=game, scheme="kpat") == deal(617, rules=game)


def test_its_numbers_have_31_bits():
    with pytest.raises(ValueError, match="KPatience deal number .* 2,147,483,647"):
        deal(2**31, scheme="kpat")
