"""The table on a slow or broken network: no input is lost, and a card lands at once."""

import pytest

from freecell.deals import deal
from freecell.game import Game
from tests.games import position
from tests.web.player import only_served

pytestmark = only_served


class Gate:
    """Holds back the page's requests, so that "before the answer" is certain on any computer."""

    def __init__(self, player):
        self.player, self.held, self.is_open = player, [], False
        player.patient = False
        player.page.route("**/api/*", self._arrive)

    def _arrive(self, route):
        if self.is_open:
            route.continue_()
        else:
            self.held.append(route)

    def open(self):
        self.is_open = True
        for route in self.held:
            route.continue_()
        self.player.rest()


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_quick_moves_with_300_ms_of_latency_all_count(sit, touch):
    player, board = sit(size=(390, 700) if touch else (1000, 700)), deal(1)
    player.delay(300)
    for card, target, move in [("6S", "a", "1a"), ("6D", "b", "1b"), ("9C", "c", "2c")]:
        player.drag(card, target, touch=touch)
        board = board.play(move)
        assert player.board == board
    # The answers arrive while this card is in the air.
    player.drag("8S", "d", touch=touch, midway=player.rest)
    assert player.board == board.play("2d") == player.rest().board
    assert (player.text("#moves"), player.text()) == ("4", "")


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_cards_land_before_any_answer(sit, touch):
    player = sit()
    gate, tap = Gate(player), player.tap if touch else player.click
    player.drag("6S", "c", touch=touch)
    tap("6D", "d")
    player.tap("9C", "9C")
    player.keys(*"3b")
    assert player.board == deal(1).play("1c", "1d", "2a", "3b")
    player.press("Undo")
    assert player.board == deal(1).play("1c", "1d", "2a")
    gate.open()
    assert (player.board, player.text("#moves")) == (deal(1).play("1c", "1d", "2a"), "3")


def test_a_refused_move_goes_back_and_the_later_ones_stand(sit):
    player = sit()
    gate = Gate(player)
    player.drag("6S", "9C")
    assert player.board == deal(1)
    player.drag("2H", "a")
    player.drag("6S", "9C")
    player.drag("6H", "b")
    gate.open()
    assert player.board == deal(1).play("3a", "4b") and "6♠ does not fit on 9♣" in player.text()


def test_a_card_that_autoplay_takes_meanwhile_is_not_mistaken_for_the_next(sit):
    player, game = sit(), Game(position("9H AS KD"), autoplay=True)
    player.open(game)
    gate = Gate(player)
    player.drag("KD", "a")
    player.drag("AS", "b")
    gate.open()
    game.play("1a")
    assert player.board == game.board


def test_moves_outlive_a_server_that_does_not_answer_and_a_reload(sit):
    player = sit()
    player.patient = False
    player.page.route("**/api/play", lambda route: route.abort())
    player.drag("6S", "a")
    player.drag("9C", "b")
    player.page.wait_for_selector("text=The server does not answer")
    player.page.reload()
    player.page.wait_for_selector("text=The server does not answer")
    assert player.board == deal(1).play("1a", "2b")
    player.page.unroute_all()
    assert (player.text("#moves"), player.text()) == ("2", "")
