"""A Deal brings its number, scheme and rules, and an option overrules them."""

import pickle
import random

import pytest

from freecell import Deal, Rules, deal, solve
from freecell.deals import as_deal

BAKERS = Rules.named("bakers_game")


def test_a_deal_brings_its_game():
    given = Deal(10**20 - 1, "pysol", "bakers_game")
    board = deal(10**20 - 1, scheme="pysol", rules=BAKERS)
    assert given.board == deal(given) == solve(given, max_states=0).board == board
    assert int(given) == 10**20 - 1 and pickle.loads(pickle.dumps(given)) == given


def test_an_option_overrules_only_its_own_part():
    given = Deal(40_000, "pysol", BAKERS)
    assert as_deal(given) is as_deal(given, 4, "bakers_game", "pysol") is given
    assert as_deal(given, cells=9) == Deal(40_000, "pysol", "bakers_game cells=9")
    assert as_deal(given, rules="freecell") == Deal(40_000, "pysol")
    assert as_deal(given, scheme="random") == Deal(40_000, "random", BAKERS)


def test_a_layout_has_no_number():
    layout = as_deal(deal(1).play("1a"), cells=2)
    assert layout.number is None and deal(layout) == deal(1, cells=2).play("1a")
    with pytest.raises(TypeError, match="no number"):
        int(layout)
    with pytest.raises(ValueError, match="layout's rules"):
        Deal(None, rules=BAKERS, layout=deal(1))


@pytest.mark.parametrize("bits", [16, 31, 32, 33, 63, 64, 65, 66])
def test_pysols_shuffle_is_pythons_generator_at_every_width(bits):
    for number in 2**bits - 1, 2**bits, 2**bits + 12345:
        draw = random.Random(number).random
        cards = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"]
        for last in range(51, 0, -1):
            other = int(draw() * (last + 1))
            cards[last], cards[other] = cards[other], cards[last]
        columns = [list(map(str, column)) for column in deal(number, scheme="pysol").columns]
        assert columns == [cards[::-1][i::8] for i in range(8)]
