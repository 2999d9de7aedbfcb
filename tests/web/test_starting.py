"""Starting games, and what outlives the page: links, resuming, saves, the timer and statistics."""

import datetime
import json

import pytest

from freecell import grade, solve
from freecell.deals import deal
from freecell.game import Game
from tests.games import LAST_CARD, LONG_RUN, position
from tests.web.player import PACK, TODAY, only_served


def test_levels_come_from_the_sites_pack_and_show_par(sit):
    player = sit("")
    assert player.text("#level") == "easy"
    for level in ("Hard", "Medium"):
        player.press("New game", level)
        graded = PACK.get(int(player.link["deal"]))
        assert player.text("#level") == player.link["level"] == graded.level == level.lower()
        assert (player.board, player.text("#par")) == (deal(graded), str(graded.par))
    easy = PACK.pick("easy", seed=1)
    player.visit(f"?deal={easy.number}")
    assert (player.text("#level"), int(player.text("#par"))) == ("easy", easy.par)


def test_a_number_a_relative_and_other_columns_and_cells(sit):
    player = sit()
    player.press("New game")
    player.page.fill("#deal-number", "0")
    player.press("Deal")
    assert "from 1 to 8,589,934,591" in player.text("#new-error")
    player.page.fill("#deal-number", "#11,982")
    player.choose(Columns=6, Cells=9)
    player.press("Deal")
    assert (player.seen("6x9"), player.text("#deal")) == (deal(11982, rules="6x9"), "Deal 11982")
    assert player.page.is_hidden("#par")
    player.press("New game")
    player.choose(Game="Baker's Game", Cells=3)
    player.press("Random deal")
    link = player.link
    assert (link["rules"], link["cells"]) == ("bakers_game", "3")
    board = player.reload().seen("bakers_game cells=3")
    assert board == deal(link["deal"], rules="bakers_game", cells=3) and solve(board).moves
    assert player.text("#game") == "Baker's Game, 3 cells"


def test_a_typed_number_is_dealt_in_the_chosen_scheme(sit):
    player = sit("?deal=40004")
    player.keys(*"1a")
    player.press("New game")
    player.page.fill("#deal-number", "40004")
    player.choose(**{"Whose numbers": "PySolFC"})
    player.press("Deal")
    assert player.reload().board == deal(40004, scheme="pysol")
    assert player.text("#deal") == "PySolFC deal 40004"
    assert player.visit("?deal=40004").board == deal(40004).play("1a")


@only_served
def test_a_relative_has_levels_where_the_site_has_no_pack(sit):
    player = sit("../catalog/")
    player.press("New game")
    player.choose(Game="Seahaven")
    assert player.text("#daily-date") == "FreeCell, March 14"
    player.press("Hard")
    assert grade(player.seen("seahaven")).level == "hard" == player.reload().text("#level")


@only_served
def test_levels_with_fewer_cells_are_graded_and_linked(sit):
    player = sit("../catalog/?level=easy&cells=3")
    link = player.link
    assert (link["level"], link["cells"]) == ("easy", "3")
    assert grade(player.board).level == "easy" == player.reload().text("#level")
    player.visit(f"../catalog/?deal={link['deal']}&cells=3&level=hard")
    assert player.text("#level") == "easy" and "is easy, not hard" in player.text()


def test_the_daily_challenge(sit):
    player = sit()
    player.press("New game", "Daily challenge")
    assert (player.link, player.board) == ({"daily": str(TODAY)}, deal(PACK.daily(TODAY)))
    player.press("Solution")
    player.page.fill("#step-slider", player.text("#step-number").split()[-1])
    player.rest().press("Statistics")
    assert player.text("#stat-daily") == "1" and player.text("#stat-rows td:last-child") == "–"
    yesterday = TODAY - datetime.timedelta(days=1)
    player.visit(f"?daily={yesterday}")
    assert player.board == deal(PACK.daily(yesterday))
    assert player.text("#deal") == f"Daily {yesterday}"


def test_a_link_resumes_its_game(sit):
    player = sit("?deal=2")
    player.keys(*"1a")
    player.rest().visit("?deal=2&cells=2")
    assert player.board == deal(2, cells=2) and player.link == {"deal": "2", "cells": "2"}
    player.keys(*"2b")
    player.rest().visit("?deal=2")
    assert player.board == deal(2).play("1a") and player.link == {"deal": "2"}
    player.visit("?Cells=2&deal=%232")
    assert player.board == deal(2, cells=2).play("2b") == player.visit().board
    player.press("New game")
    player.choose(Cells=4)
    player.page.fill("#deal-number", "2")
    player.press("Deal")
    assert player.board == deal(2).play("1a")
    player.press("Start again")
    assert player.board == deal(2)


def test_a_position_has_a_link_that_another_browser_can_open(sit):
    player = sit()
    player.open(LONG_RUN)
    player.press("Help and options")
    link = player.page.input_value("#link")
    player.visit("?deal=1").page.evaluate("localStorage.clear()")
    assert player.visit(link).board == LONG_RUN


def test_a_link_that_is_not_understood_gets_a_message_and_loses_nothing(sit):
    player = sit()
    player.keys(*"1a")
    reasons = {
        "?deal=1&<img>=3": '"<img>" is not understood',
        "?deal=2&cells=many": "cells",
        "?deal=2&rules=spider": "spider",
        "?level=fiendish": "fiendish",
        "?deal=2&daily=today": "both",
        "?position=AS": "cut off",
    }
    for link, reason in reasons.items():
        assert reason in player.rest().visit(link).text()
        assert (player.board, player.link) == (deal(1).play("1a"), {"deal": "1"})


@only_served
def test_the_servers_first_game_is_dealt_once(sit):
    player = sit("../617/")
    assert player.board == deal(617)
    player.visit("../617/?deal=1").keys(*"1a")
    assert player.rest().visit("../617/").board == deal(1).play("1a")
    assert player.visit("../seahaven/").text("#game") == "Seahaven"


@pytest.mark.parametrize("broken", [False, True])
def test_the_game_that_an_older_page_kept_is_taken_up(sit, broken):
    player, game = sit(), Game(2)
    game.play("1a")
    saved = '{"version": 0}' if broken else game.to_json()
    player.store({"game": saved})
    player.visit("?deal=2")
    assert player.board == (game.start if broken else game.board)
    assert ("could not be loaded" in player.text()) == broken


def test_a_game_is_saved_to_a_file_and_opened_from_one(sit):
    player, game = sit(), Game(5, rules="seahaven", autoplay="greedy")
    game.play(game.hint())
    player.open(game)
    assert player.seen("seahaven") == game.board
    player.press("Undo")
    saved = Game.from_json(player.save())
    assert (saved.board, saved.future, saved.autoplay) == (game.start, game.history, "greedy")
    for content, reason in [(b"\xff{", "not JSON"), (json.dumps({}).encode(), "not a saved game")]:
        player.open_file(content)
        assert reason in player.text() and player.seen("seahaven") == game.start


def test_the_timer_runs_from_the_first_move_to_the_win(sit):
    player = sit()

    def after(seconds):
        """Move the page's clock on, and read the timer's whole minutes after its next tick."""
        script = """async (ms) => {
            const now = performance.now.bind(performance);
            performance.now = () => now() + ms;
            await new Promise((resume) => setTimeout(resume, 300));
        }"""
        player.rest().page.evaluate(script, 1000 * seconds)
        return player.text("#time").split(":")[0]

    player.open(LAST_CARD)
    assert after(120) == "0"
    player.keys(*"1a")
    assert after(120) == "2"
    player.reload()
    assert after(60) == "3"
    player.keys(*"ah")
    assert after(120) == "3" and player.text("#win-details").startswith("Time 3:")


def test_statistics_and_streaks(sit):
    player = sit()

    def figures():
        player.press("Statistics")
        shown = [player.text(f"#stat-{name}") for name in ("played", "won", "streak", "best")]
        player.press("Close")
        return [int(figure) for figure in shown]

    def win():
        player.keys("u")
        player.press("Close")

    for card in ("KS", "KH"):
        player.open(position(card))
        win()
    player.press("Undo")
    win()
    player.open(position("KD"))
    player.keys(*"1a")
    left = player.rest().page.url
    assert figures() == [3, 2, 2, 2]
    player.open(position("KC"))
    win()
    player.reload()
    assert figures() == [4, 3, 1, 2]
    player.visit(left)
    win()
    assert figures() == [4, 4, 4, 4]
