import random

import pytest

from freecell import Board, deal, find_deal
from tests import naive
from tests.strategies import to_board

EDGES = [1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1]


@pytest.mark.parametrize("number", EDGES + random.Random(1).sample(range(1, 2**33), 20))
def test_each_range_of_numbers(number):
    assert find_deal(to_board(naive.microsoft_deal(number))) == number


@pytest.mark.parametrize("rules", ["8x2", "6x4", "bakers_game", "eight_off", "seahaven", "fan"])
def test_other_games(rules):
    assert find_deal(Board.parse(deal(5_000_000_617, rules=rules).to_text())) == 5_000_000_617


def test_boards_without_a_number():
    first, second, *rest = deal(1).columns
    assert find_deal(Board([second, first, *rest])) is None
    assert find_deal(deal(1).play("1a")) is None
    assert find_deal(deal(1, scheme="random")) is None
    # The generator can start from 0, but Microsoft's numbers do not.
    assert find_deal(to_board(naive.microsoft_deal(0))) is None


def test_a_dealing_that_hides_the_shuffle():
    with pytest.raises(ValueError, match="citadel does not show"):
        find_deal(deal(1, rules="citadel"))
