"""The position editor."""

import pytest

from freecell.board import Board
from freecell.deals import deal
from freecell.game import Game
from tests.games import LONG_RUN, position
from tests.web.player import only_served

PICTURE = """() => [...document.querySelectorAll("#editor-columns .stack")].map(
    (stack) => [...stack.querySelectorAll(".chip")].map((chip) => chip.textContent)
)"""
LETTERS = str.maketrans({"♣": "C", "♦": "D", "♥": "H", "♠": "S", "\ufe0e": None})


def pictured(player):
    columns = player.rest().page.evaluate(PICTURE)
    return [[card.replace("10", "T").translate(LETTERS) for card in column] for column in columns]


def names(columns):
    return [[str(card) for card in column] for column in columns]


def paste(player, text):
    player.press("New game", "Enter a position")
    if not player.page.is_visible("#position"):
        player.page.click("text=Paste it as text")
    player.page.fill("#position", text)


def test_cards_are_tapped_into_place(sit):
    player = sit(size=(360, 640))
    player.press("New game", "Enter a position", "king of spades", "queen of spades")
    assert player.page.get_by_role("button", name="king of spades", exact=True).is_disabled()
    player.press("Set up")
    assert "missing" in player.text("#editor-error")
    player.press("Cell 2", "king of hearts", "Column 3", "king of clubs", "king of diamonds")
    player.press("Take king of clubs from column 3")
    assert pictured(player)[:3] == [["KS", "QS"], [], ["KD"]]
    player.press("Rest home", "Set up")
    assert player.board == position("KS QS", "", "KD", cells="- KH - -")


@pytest.mark.parametrize("rules", ["seahaven", "8x9"])
def test_the_tables_position_is_copied_and_changed_row_by_row(sit, rules):
    player = sit(f"?deal=1&rules={rules}")
    board, title = deal(1, rules=rules), player.text("#game")
    player.press("New game", "Enter a position", "Copy table")
    assert pictured(player) == names(board.columns)
    for column in (2, 1):
        player.page.click(f"#editor-columns .stack:nth-child({column}) .chip:nth-last-child(2)")
    player.page.get_by_label("Fill row by row").check()
    first, second, *others = names(board.columns)
    for card in (second[-1], first[-1]):
        index = "CDHS".index(card[1]) * 13 + "A23456789TJQK".index(card[0])
        player.page.locator("#editor-deck button").nth(index).click()
    player.press("Set up")
    swapped = [first[:-1] + second[-1:], second[:-1] + first[-1:], *others]
    assert player.seen(rules) == Board(swapped, board.cells, rules=rules)
    assert player.text("#game") == title


@only_served
def test_pasted_text_is_pictured_and_can_be_read_from_the_other_end(sit):
    player = sit()
    paste(player, LONG_RUN.to_text())
    assert pictured(player) == names(LONG_RUN.columns) and player.board == deal(1)
    player.page.get_by_label("Columns are typed from the other end").check()
    assert pictured(player) == [column[::-1] for column in names(LONG_RUN.columns)]
    player.page.fill("#position", "\n".join(" ".join(c[::-1]) for c in names(deal(7).columns)))
    player.press("Set up")
    assert player.board == deal(7)


@only_served
def test_a_text_is_played_as_the_game_that_it_names_whatever_was_on_the_table(sit):
    player = sit("?deal=1&rules=bakers_game")
    for rules in ("eight_off", "build=any fill=kings"):
        board = deal(3, rules=rules)
        paste(player, board.to_text())
        assert player.text("#editor-note").startswith("Read as")
        player.press("Set up")
        assert Game.from_json(player.save()).board == board


@only_served
def test_a_text_that_names_no_game_takes_the_one_on_show_and_says_so(sit):
    player = sit("?deal=1&rules=bakers_game")
    paste(player, "\n".join(" ".join(column) for column in names(deal(7).columns)))
    assert "so it is read as Baker's Game" in player.text("#editor-note")
    player.choose(Game="FreeCell", Cells=9)
    player.press("Set up")
    assert Game.from_json(player.save()).board == deal(7, cells=9)


@only_served
def test_a_text_that_may_be_another_game_waits_for_the_players_word(sit):
    player = sit()
    paste(player, "Klondike?\n" + deal(7).to_text())
    player.press("Set up")
    assert "may name another game" in player.text("#editor-error") and player.board == deal(1)
    player.press("Read it as the game chosen above", "Set up")
    assert player.board == deal(7)


@only_served
def test_a_faulty_paste_stays_text_and_its_whole_error_shows_on_a_phone(sit):
    player = sit(size=(360, 640))
    text = deal(2).to_text().replace("QD", "QD<img>")
    paste(player, text)
    player.press("Set up")
    assert "<img>" in player.text("#editor-error")
    assert not player.page.locator("#editor-error img").count()
    box = player.page.locator("#editor-error").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    assert 0 <= box["y"] < box["y"] + box["height"] <= 640
    assert player.page.input_value("#position") == text and player.board == deal(1)
