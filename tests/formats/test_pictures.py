import io
from xml.etree import ElementTree

import pytest
from hypothesis import given

from freecell import Board, IllegalMoveError, deal
from freecell.formats.text import draw, wants_colour
from tests.strategies import positions

SVG = "{http://www.w3.org/2000/svg}"


def groups(picture, kind):
    """The picture's cards or arrows, by their titles."""
    found = ElementTree.fromstring(picture).findall(f"{SVG}g[@class='{kind}']")
    return {group.find(f"{SVG}title").text: group for group in found}


def box(group):
    return [float(group.find(f"{SVG}rect").get(name)) for name in ("x", "y", "width", "height")]


@given(positions())
def test_each_visible_card_is_drawn_in_its_place(board):
    picture = board.to_svg()
    root = ElementTree.fromstring(picture)
    boxes = {name: box(group) for name, group in groups(picture, "card").items()}
    homes = sum(map(bool, board.foundations.values()))
    assert len(boxes) == sum(map(len, board.columns)) + sum(map(bool, board.cells)) + homes
    assert len({(x, y) for x, y, _, _ in boxes.values()}) == len(boxes)
    for x, y, width, height in boxes.values():
        assert 0 < x < float(root.get("width")) - width
        assert 0 < y < float(root.get("height")) - height
    places = [boxes[str(card)][:2] for column in board.columns for card in column]
    assert places == sorted(places)
    assert board._repr_svg_() == picture


@given(positions())
def test_any_legal_move_can_have_an_arrow(board):
    for move in board.legal_moves()[::3]:
        assert list(groups(board.to_svg(move=move), "arrow")) == [str(move)]


def test_the_arrow_runs_from_the_card_to_its_target():
    board = deal(1).play("6a", "6b", "6h", "6h", "7c")
    picture = board.to_svg(move="76")
    cards, arrow = groups(picture, "card"), groups(picture, "arrow")["76"]
    assert box(arrow) == box(cards["JH"])
    tip_x, tip_y = map(float, arrow.find(f"{SVG}polygon").get("points").split()[3].split(","))
    x, y, width, height = box(cards["QC"])
    assert x < tip_x < x + width
    assert y < tip_y < y + height
    with pytest.raises(IllegalMoveError):
        board.to_svg(move="12")


def test_colour_marks_the_red_suits_and_can_be_pasted_back():
    coloured = draw(deal(1), colour=True)
    assert "\x1b[31mJ♦\x1b[0m" in coloured
    assert coloured.count("\x1b[31m") == 26
    assert Board.parse(coloured) == deal(1)
    assert str(deal(1)).isascii()


def test_colour_needs_a_unicode_terminal_and_no_no_color(monkeypatch):
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    assert wants_colour(Terminal(io.BytesIO(), "utf-8"))
    assert not wants_colour(Terminal(io.BytesIO(), "ascii"))
    assert not wants_colour(io.TextIOWrapper(io.BytesIO(), "utf-8"))
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour(Terminal(io.BytesIO(), "utf-8"))


@pytest.mark.parametrize(
    ("rules", "move"), [("seahaven", "10-d"), ("4x10", "1m"), ("18x1", "18-a")]
)
def test_a_relatives_places_all_fit_in_the_picture(rules, move):
    picture = deal(1, rules=rules).to_svg(move=move)
    cards = groups(picture, "card")
    width = int(ElementTree.fromstring(picture).get("width"))
    assert len({tuple(box(card)) for card in cards.values()}) == 52
    assert all(0 < box(card)[0] < width - box(card)[2] for card in cards.values())
    assert list(groups(picture, "arrow")) == [move]
