"""Deals of the other games, and uniform shuffles."""

import csv
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from freecell import Board, BoardError, Rules, deal
from freecell.deals import as_board, parse_deal_range
from tests import naive


def names(cards):
    return " ".join(str(card or "-") for card in cards)


def test_the_reference_layouts(shared):
    with (shared / "reference/family_boards.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 30
    for row in rows:
        board = deal(row["deal"], rules=row["game"])
        assert "/".join(map(names, board.columns)) == row["columns"]
        assert names(board.cells).rstrip(" -") == row["cells"].rstrip(" -")
        assert sum(board.foundations.values()) == row["foundations"].count("-A")
        assert board.rules == Rules.named(row["game"])


@pytest.mark.parametrize(
    "game",
    ["forecell", "eight_off", "seahaven", "beleaguered_castle", "citadel", "bakers_dozen", "fan"],
)
@pytest.mark.parametrize("number", [1, 2, 617, 31_999, 12345678901234567890])
def test_layouts_match_pysol_cards(game, number):
    text = Game(game, number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(True))
    board = deal(number, rules=game, scheme="pysol")
    lines = [line.strip(": ") for line in text.splitlines()]
    assert list(map(names, board.columns)) == [line for line in lines if ":" not in line]
    for line in lines:
        if line.startswith("Freecells:"):
            assert names(board.cells).rstrip(" -") == line.partition(":")[2].strip().rstrip(" -")


def test_dealt_cards_whose_cells_are_missing_take_the_first_free_ones():
    assert deal(1, rules="eight_off", cells=5) == deal(1, rules="eight_off").with_cells(5)
    assert deal(1, rules="seahaven", cells=2) == deal(1, rules="seahaven").with_cells(2)


def test_rules_that_cannot_be_dealt():
    with pytest.raises(ValueError, match="seahaven deals 2 cards into cells, so .* with 1 cell"):
        deal(1, rules="seahaven", cells=1)
    with pytest.raises(ValueError, match="good_measure has no numbered deals"):
        deal(1, rules="good_measure")


def test_a_board_keeps_its_rules_unless_others_are_given():
    board = deal(1, rules="bakers_game")
    assert as_board(board) is board
    assert as_board(board, 2) == deal(1, rules="bakers_game", cells=2)
    assert as_board(board, None, "freecell") == deal(1)
    with pytest.raises(BoardError, match="8 columns where 18 are expected for fan"):
        as_board(board, None, "fan")


def split_mix(state):
    while True:
        state = z = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def test_the_generator_is_splitmix64():
    outputs = split_mix(1234567)
    assert [next(outputs), next(outputs)] == [6457827717110365317, 3203168211198807973]


@given(st.integers(0, 2**63 - 1))
def test_random_deals_follow_the_documented_method(number):
    outputs, cards = split_mix(number), []
    deck = [rank + suit for rank in naive.RANKS for suit in naive.SUITS]
    while deck:
        pick, low = divmod((next(outputs) >> 32) * len(deck), 2**32)
        if low >= 2**32 % len(deck):
            cards.append(deck[pick])
            deck[pick] = deck[-1]
            deck.pop()
    assert deal(number, scheme="random") == Board([cards[column::8] for column in range(8)])


@pytest.mark.parametrize(
    ("number", "column"),
    [(0, "QD 3H 5D 7C AC 4D KC"), (1, "8D 4C QC 3C 2S 3H JH"), (2**63 - 1, "3C 9S 3D 2C 9C 5C 4D")],
)
def test_random_deals_never_change(number, column):
    assert names(deal(number, scheme="random").columns[0]) == column


def test_random_deals_put_every_card_first_about_equally_often():
    counts = Counter(deal(n, scheme="random").columns[0][0] for n in range(5200))
    assert len(counts) == 52
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 88  # p = 0.001


def test_the_random_scheme_never_takes_another_schemes_number():
    assert deal("ms617", scheme="random") == deal("Microsoft 617", scheme="random") == deal(617)
    with pytest.raises(ValueError, match="names a scheme other than"):
        parse_deal_range("ms1-ms5", "random")
    for number in (-1, 2**63):
        with pytest.raises(ValueError, match="from 0 to 9,223,372,036,854,775,807"):
            deal(number, scheme="random")
