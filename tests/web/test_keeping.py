"""What the browser keeps: no tab erases another's work, and a release's games still open."""

import json
from pathlib import Path

import pytest

from freecell import Board, Game, deal
from tests.games import LAST_CARD
from tests.web.player import Player, only_served

# What release be4b1b2 left in Chromium after seven games, and what it showed of each.
RELEASED = json.loads(
    (Path(__file__).parents[1] / "data" / "browser-be4b1b2.json").read_text(encoding="utf-8")
)
DEAF = """for (const type of ["storage", "visibilitychange"]) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), true);
}"""


@pytest.fixture
def other_tab(page, site):
    """Opens a second tab. A stale one hears nothing from the first, as if it had been frozen."""
    tab = page.context.new_page()

    def other_tab(link="?deal=1", *, stale=True):
        tab.emulate_media(reduced_motion="reduce")
        if stale:
            tab.add_init_script(DEAF)
        return Player(tab, site).visit(link)

    yield other_tab
    tab.close()


def figures(player):
    player.press("Statistics")
    shown = {name: player.text(f"#stat-{name}") for name in ("played", "won", "rows")}
    player.press("Close")
    return shown


def test_a_hint_in_a_stale_tab_is_for_the_game_as_it_stands(sit, other_tab):
    first, second = sit(), other_tab()
    first.keys(*"1a2b")
    played = first.board
    second.press("Hint")
    assert second.board == played == deal(1).play("1a", "2b") and second.marked("hinted")
    second.page.goto("about:blank")
    assert first.reload().board == played and figures(first)["played"] == "1"


@only_served
def test_no_change_in_a_stale_tab_erases_a_move(sit, other_tab):
    first = sit()
    first.keys(*"1a")
    first.rest()
    second = other_tab()
    changes = {
        "2b": lambda: second.keys(*"8d"),
        "3c": lambda: second.press("Undo"),
        "4d": lambda: second.press("Restart"),
    }
    for move, change in changes.items():
        first.keys(*move)
        played = first.board
        change()
        assert "another tab" in second.text()
        assert second.board == played == first.reload().board
    second.press("Restart")
    first.reload().keys(*"5a")
    played = first.board
    second.press("Back to the last game")
    assert second.board == played == first.reload().board == deal(1).play("5a")


@only_served
def test_two_tabs_follow_each_other_and_count_one_game(sit, other_tab):
    first, second = sit(), other_tab(stale=False)
    first.keys(*"1a2b3czy")
    second.page.wait_for_selector("#moves:text-is('3')")
    assert first.board == deal(1).play("1a", "2b", "3c")
    second.page.wait_for_selector("#redo:disabled")
    second.keys(*"8d")
    first.page.wait_for_selector("#moves:text-is('4')")
    assert first.board == second.board == deal(1).play("1a", "2b", "3c", "8d")
    assert figures(first)["played"] == "1"


@only_served
def test_a_stale_tab_changes_no_statistics(sit, other_tab):
    first = sit()
    first.open(LAST_CARD)
    first.keys(*"1a")
    second = other_tab(first.rest().page.url)
    first.press("Solution", "Close the solution")
    second.keys("u")
    second.rest().keys("u")
    second.press("Close")
    assert figures(second)["rows"] == "Custom positions1 of 1––"
    second.visit("?deal=1").keys(*"1a")
    second.rest()
    first.page.once("dialog", lambda question: question.accept())
    first.press("Statistics", "Forget these results", "Close")
    second.press("Hint")
    assert figures(first)["played"] == "0"


@only_served
def test_only_a_move_takes_room_on_a_full_shelf_and_a_won_game_gives_it(sit):
    def record(number):
        game = Game(number)
        game.play("1a")
        saved = json.loads(game.to_json())
        return {"key": f"deal={number}", "game": saved, "begun": True, "won": number == 7}

    def kept():
        return [int(each["key"][5:]) for each in player.stored("shelf") if each["begun"]]

    player, shelf = sit(), [record(number) for number in range(1, 51)]
    shelf[0]["game"]["version"] = 99
    player.store({"shelf": json.dumps(shelf)})
    assert "could not be loaded" in player.visit("?deal=1").text()
    player.visit("?deal=100").press("Hint")
    player.keys(*"1h")
    player.rest().visit("?deal=101")
    assert kept() == list(range(1, 51))
    player.keys(*"1a")
    assert kept() == [101, *range(1, 7), *range(8, 51)]


@only_served
def test_a_file_offers_the_way_back_to_the_kept_game_that_it_replaces(sit):
    player = sit()
    player.keys(*"1a2b")
    player.rest().visit("?deal=2").open(Game(1))
    player.press("Back to the last game")
    assert player.reload().board == deal(1).play("1a", "2b")


def test_what_the_last_release_kept_opens_whole(sit):
    player = sit()
    player.store(RELEASED["stored"])
    assert player.visit().text("#game") == "Seahaven"
    assert player.page.input_value("#autoplay") == "greedy"
    assert player.page.is_checked("#single-tap")
    for game in RELEASED["games"]:
        player.visit(game["link"])
        assert player.seen(game["rules"]) == Board.parse(game["board"], rules=game["rules"])
        assert {name: player.text(f"#{name}") for name in game["shown"]} == game["shown"]
        assert player.page.is_enabled("#redo") == game["can_redo"]
        if game["step"]:
            assert player.text("#step-number") == game["step"]
    assert figures(player) == RELEASED["statistics"]
    player.visit("?deal=2").press("Redo")
    assert player.reload().board == deal(2).play("1a", "2b", "3c")
