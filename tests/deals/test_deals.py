import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from freecell import MAX_DEAL, Board, deal
from freecell.deals import as_board, parse_deal, parse_deal_range
from tests import naive

# As fc-solve's make-microsoft-freecell-board deals them.
FIRST_COLUMNS = {
    1: "JD KD 2S 4C 3S 6D 6S",
    617: "7D TD TH KD 4C 4S JD",
    11982: "AH 3D KD JC 6C JD KC",
    2**31 - 1: "9S JH 7S 5S 5D 5C 7D",
    2**31: "QH 3H 7D 4D TS QD 6D",
    2**32 - 1: "JS QH TC 7S KC 3H QS",
    2**32: "TS 3S KC 4H 9H 3H 4D",
    2**33 - 1: "TC 8S 8C 6C 5H 5C 9C",
}


@pytest.mark.parametrize("number", FIRST_COLUMNS)
def test_known_deals(number):
    assert " ".join(map(str, deal(number).columns[0])) == FIRST_COLUMNS[number]


@given(st.integers(1, MAX_DEAL), st.integers(0, 7))
def test_dealing_matches_the_naive_model(number, cells):
    assert naive.from_board(deal(number, cells=cells)) == naive.microsoft_deal(number, cells)


def test_numpy_integers_are_numbers():
    assert deal(np.uint64(617), cells=np.int8(2)) == deal(617, cells=2)


@pytest.mark.parametrize("number", [0, -1, 2**33, pytest.param(10**5000, id="huge")])
def test_numbers_out_of_range(number):
    with pytest.raises(ValueError, match="from 1 to 8,589,934,591"):
        deal(number)


@pytest.mark.parametrize("number", [True, np.True_, 617.0, np.float64(1), None, b"617", [1]])
def test_other_types_are_refused(number):
    with pytest.raises(TypeError, match="a deal number must be a whole number"):
        deal(number)


def test_bad_options():
    with pytest.raises(ValueError, match="cells must be a whole number from 0 to 10, not 11"):
        deal(1, cells=11)
    with pytest.raises(ValueError, match="'microsoft', 'random', 'pysol'.*, not 'kde'"):
        deal(1, scheme="kde")
    with pytest.raises(TypeError, match="Board.parse"):
        as_board(deal(1).to_text())


@pytest.mark.parametrize(
    "text",
    [
        "11982",
        " 0011982\n",
        "#11982",
        "# 11,982",
        "Game #11982",
        "game no. 11 982",
        "Deal: 11_982",
        "FreeCell Game #11982",
        "MS11982",
        "11\u202f982",
        "11'982",
        "\ufeff１１９８２",
    ],
)
def test_numbers_as_typed(text):
    assert parse_deal(text) == (11982, "microsoft")
    assert deal(text) == deal(11982)


@pytest.mark.parametrize(
    "text", ["", "617.5", "11.982", "1,1982", "6 17", "1e3", "0x10", "617a", "1-5", "9" * 5000]
)
def test_text_that_is_no_whole_number(text):
    with pytest.raises(ValueError, match="is not a deal number"):
        deal(text)


@pytest.mark.parametrize("text", ["0", "-1", "#-2", "−1", "8,589,934,592"])
@pytest.mark.parametrize("prefix", ["", "ms"])
def test_typed_numbers_out_of_range(prefix, text):
    with pytest.raises(ValueError, match="from 1 to 8,589,934,591"):
        deal(prefix + text)


def test_ranges():
    for text in ("5-1,000", "5..1000", "5 – 1000", "#5-#1000"):
        assert parse_deal_range(text) == range(5, 1001)
    assert parse_deal_range("-1") is parse_deal_range("board-1.txt") is None
    with pytest.raises(ValueError, match="runs backwards"):
        parse_deal_range("9-5")


@given(st.integers(1, 31_999) | st.integers(32_001, 10**6) | st.integers(10**16, 10**20 - 1))
def test_pysol_numbers_match_pysol_cards(number):
    game = Game("freecell", number, RandomBase.DEALS_PYSOLFC)
    text = game.calc_layout_string(CardRenderer(print_ts=True))
    assert deal(number, scheme="pysol") == Board.parse(text)


def test_pysolfc_leaves_microsofts_deals_at_32000():
    assert deal(31_999, scheme="pysol") == deal(31_999)
    assert deal(32_000, scheme="pysol") != deal(32_000)


def test_typed_pysol_numbers():
    board = deal(12345678901234567890, scheme="pysol")
    assert deal("#12345678-90123456-7890", scheme="pysol") == board
    assert deal("PySolFC #12345678901234567890") == board
    assert deal("ms100000", scheme="pysol") == deal(100_000)
    with pytest.raises(ValueError, match="needs the scheme 'pysol'"):
        deal(12345678901234567890)
    with pytest.raises(ValueError, match="PySolFC deal number"):
        deal(10**20, scheme="pysol")
