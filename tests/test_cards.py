import copy
import pickle

import pytest

from freecell import BoardError, Card, Move, NotationError, Place


def test_a_card_has_a_rank_a_suit_and_a_name():
    card = Card.parse("TD")
    assert (card.rank, card.suit, card.is_red, str(card)) == (10, "D", True, "TD")
    assert card == Card(10, "D") == Card.parse("10♦") == Card.parse("d10") != Card(10, "H")


@pytest.mark.parametrize("value", [Card(1, "S"), Move("3", "a"), Move("1", "3", 10)])
def test_cards_and_moves_are_immutable_values(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == eval(repr(value)) == value
    assert {value: 1}[copy.copy(value)] == 1
    with pytest.raises(AttributeError):
        value.rank = value.count = 2
    with pytest.raises(AttributeError):
        del value._name


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: Card(0, "C"), ValueError),
        (lambda: Card(1.0, "C"), TypeError),
        (lambda: Card(1, "CD"), BoardError),
        (lambda: Card.parse("QX"), BoardError),
        (lambda: Card.parse(5), TypeError),
        (lambda: Move("19", "a"), NotationError),
        (lambda: Move(1, "a"), TypeError),
        (lambda: Move("1", "2", 0), ValueError),
        (lambda: Move("1", "2", 14), ValueError),
        (lambda: Move("1", "2", True), TypeError),
        (lambda: Move.parse("12v0"), NotationError),
    ],
)
def test_bad_cards_and_moves(make, error):
    with pytest.raises(error):
        make()


@pytest.mark.parametrize(
    ("text", "fields"), [("3a", ("3", "a", 1)), ("26v4", ("2", "6", 4)), ("13va", ("1", "3", 10))]
)
def test_notation(text, fields):
    move = Move(*fields)
    assert (move.source, move.target, move.count) == fields
    assert isinstance(move.source, Place)
    assert str(move) == text
    assert Move.parse(text.upper()) == move
