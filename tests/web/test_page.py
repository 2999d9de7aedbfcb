"""The table, played in Chromium. Positions are read from where the cards are drawn."""

import json
import time

import pytest

from freecell.board import Board
from freecell.deals import deal
from freecell.game import Game
from tests import naive
from tests.games import FINISHABLE, LONG_RUN, LOST, position

DRAWN = """() => JSON.stringify([...document.querySelectorAll("#table > *")].map((element) => {
    const { x, y, right } = element.getBoundingClientRect();
    const name = element.dataset.card ?? element.dataset.pile;
    return { name, x, y, right, classes: [...element.classList] };
}))"""
AT_REST = """async () => {
    const busy = "#table:not([aria-busy=false]), nav [aria-busy=true]";
    for (let tries = 0; document.querySelector(busy); tries++) {
        if (tries > 10000) throw new Error("the page stays busy");
        await new Promise((resolve) => setTimeout(resolve, 4));
    }
}"""


class Player:
    def __init__(self, page):
        self.page = page

    def rest(self):
        self.page.evaluate(AT_REST)
        return self

    def boxes(self):
        return {box["name"]: box for box in json.loads(self.rest().page.evaluate(DRAWN))}

    def spot(self, name):
        """A point on the visible strip of a card, or on a pile."""
        box = self.boxes()[name]
        return (box["x"] + box["right"]) / 2, box["y"] + 8

    @property
    def board(self):
        boxes = self.boxes()
        cards = sorted(
            (name for name in boxes if name[0] != "h" and name[1:]), key=lambda n: boxes[n]["y"]
        )

        def on(pile, column=False):
            x, y = boxes[pile]["x"], boxes[pile]["y"]
            here = [card for card in cards if abs(boxes[card]["x"] - x) < 1]
            return [c for c in here if boxes[c]["y"] == y or (column and boxes[c]["y"] > y)]

        cells = [(on(name) or [None])[0] for name in naive.CELL_NAMES if name in boxes]
        homes = {suit: len(on(f"h{suit}")) for suit in naive.SUITS}
        return Board([on(name, True) for name in naive.COLUMN_NAMES[:8]], cells, homes)

    def text(self, selector="#message"):
        return self.rest().page.evaluate("s => document.querySelector(s).textContent", selector)

    def marked(self, name):
        """The cards and piles that have a class, from the top of the screen down."""
        boxes = sorted(self.boxes().values(), key=lambda box: box["y"])
        return [box["name"] for box in boxes if name in box["classes"]]

    def press(self, *labels):
        for label in labels:
            self.page.get_by_role("button", name=label, exact=True).locator(
                "visible=true"
            ).last.click()
            self.rest()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, *names):
        for name in names:
            self.page.mouse.click(*self.spot(name))

    def drag(self, card, target):
        start, end = self.spot(card), self.spot(target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def paste(self, text):
        self.rest().page.click("#new")
        if not self.page.is_visible("#position"):
            self.page.click("text=Or paste a position")
        self.page.fill("#position", text)
        self.press("Set up")


@pytest.fixture(scope="module")
def page(chromium):
    return chromium.new_context(has_touch=True).new_page()


@pytest.fixture
def sit(page, address):
    """Opens the table, and checks afterwards that no script failed or asked another site."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda request: request.url.startswith(address) or faults.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)

    def sit(path="/cards/?deal=1", size=(800, 600), motion="reduce"):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(reduced_motion=motion)
        page.goto(address + path)
        return Player(page).rest()

    yield sit
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert not faults


def test_a_game_is_won_by_following_the_hints_on_the_table(sit):
    player = sit()
    for turn in range(150):
        if "Auto finish" in player.text():
            break
        player.keys("?")
        player.drag(player.marked("hinted")[0], *player.marked("goal"))
        if turn == 10:
            player.rest().page.reload()
    before = player.board
    player.press("Auto finish")
    assert player.board.is_won() and player.page.is_visible("text=You won!")
    assert player.text("#win-summary") == f"Deal 1 in {player.text('#moves')} moves"
    player.press("Close", "Undo")
    assert player.board == before


def test_mouse_moves_undo_redo_restart_and_reload(sit):
    player = sit()
    player.drag("6S", "c")
    player.click("9C")
    assert player.marked("selected") == ["9C"] and set(player.marked("target")) == set("abd")
    player.click("a")
    player.page.mouse.dblclick(*player.spot("2H"))
    played = deal(1).play("1c", "2a", "3b")
    assert (player.board, player.text("#moves")) == (played, "3")
    player.press("Undo", "Undo", "Redo")
    player.page.reload()
    assert (player.board, player.text("#moves")) == (deal(1).play("1c", "2a"), "2")
    player.press("Redo", "Restart")
    assert (player.board, player.text("#moves")) == (deal(1), "0")
    player.press("Back to the last game")
    assert player.board == played


def test_runs_move_and_illegal_moves_say_why(sit):
    player = sit()
    player.paste(LONG_RUN.to_text())
    player.drag("9H", "TC")
    assert player.text().startswith("Only 3 cards can move with 2 free cells")
    player.click("6C", "KH")
    assert player.text().replace("\ufe0e", "").startswith("6♣ does not fit on K♥")
    player.drag("KS", "c")
    assert "is not a run" in player.text()
    assert (player.board, player.text("#moves")) == (LONG_RUN, "0")

    board = position("KS 9H 8S 7D", "TC", "TS")
    player.paste(board.to_text())
    player.drag("9H", "TS")
    assert player.board == board.play("13")
    player.click("8S", "5")
    assert player.board == board.play("13", "35v2")
    player.page.mouse.dblclick(*player.spot("8S"))
    assert player.board == board.play("13")


def test_the_keyboard_plays(sit):
    player = sit()
    player.keys(*"1a2b33zzy")
    assert player.board == deal(1).play("1a", "2b")
    player.keys("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "d", "Control+z", "Control+y")
    assert player.board == deal(1).play("1a", "2b", "3d")
    board = position("KS 9H 8S 7D", "TC")
    player.paste(board.to_text())
    player.keys("2", "Escape", *"12", "2", "ArrowUp", "ArrowUp", "ArrowDown", "4", *"4h")
    assert player.board == board.play("12", "24v2", "4h")
    player.keys("n")
    assert player.page.is_visible("#new-dialog")


@pytest.mark.parametrize("size", [(360, 640), (740, 340)])
def test_touch_works_and_everything_fits_on_a_phone(sit, size):
    player = sit(size=size)
    screen, now = player.page.context.new_cdp_session(player.page), time.time()

    def touch(*names):
        """Put a finger down, slide it on and lift it, with no time passing on any computer."""
        points = [dict(zip("xy", player.spot(name), strict=True)) for name in names]
        events = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
        for kind, fingers in events:
            event = {"type": f"touch{kind}", "touchPoints": fingers, "timestamp": now}
            screen.send("Input.dispatchTouchEvent", event)

    for name in ("6S", "b", "9C", "9C"):
        touch(name)
    touch("2H", "d")
    assert player.board == deal(1).play("1b", "2a", "3d")
    player.paste(LONG_RUN.with_cells(7).to_text())
    script = "all => all.map((element) => element.getBoundingClientRect().toJSON())"
    buttons = player.page.locator("nav button, #help").evaluate_all(script)
    for box in [*player.boxes().values(), *buttons]:
        assert 0 <= box["x"] < box["right"] <= size[0] and 0 <= box["y"] <= size[1] - 16


def test_new_games(sit):
    player = sit("/cards/")
    assert player.text("#level") == "easy"
    for level in ("Hard", "Medium", "Easy"):
        player.press("New game", level)
        assert player.text("#level") == level.lower()
        assert player.board == deal(player.text("#deal"))
    player.press("New game")
    player.page.fill("#deal-number", "0")
    player.press("Deal")
    assert "from 1 to 8,589,934,591" in player.text("#new-error")
    player.page.fill("#deal-number", "#11,982")
    player.press("Deal")
    assert (player.board, player.text("#deal")) == (deal(11982), "Deal 11982")


def test_a_faulty_paste_stays_text_and_loses_nothing(sit):
    player = sit()
    text = deal(2).to_text().replace("QD", "QD<img>")
    player.paste(text)
    assert (
        "<img>" in player.text("#new-error") and not player.page.locator("#new-error img").count()
    )
    assert player.page.input_value("#position") == text and player.board == deal(1)


def test_stepping_through_a_solution(sit):
    player, game = sit(), Game(1)
    boards = [game.board]
    while move := game.hint():
        game.play(move)
        boards.append(game.board)
    player.press("Solution", "Next step", "Next step", "Previous step")
    assert player.board == boards[1]
    assert player.text("#step-number") == f"Step 2 of {len(boards) - 1}"
    player.page.fill("#step-slider", str(len(boards) - 3))
    assert player.board == boards[-3]
    player.press("Play the solution")
    player.page.wait_for_selector("#step-number:text('Solved')")
    assert player.board.is_won()
    player.press("Close the solution")
    assert player.page.is_hidden("#stepper")


def test_a_hint_tells_stuck_from_lost_from_undecided(sit):
    player = sit()
    player.keys(*"1a3b4c2d")
    assert player.text() == "No legal move is left."
    player.press("Hint")
    assert player.text("#offer").startswith("Undo ")
    player.page.click("#offer")
    player.press("Hint")
    moves = int(player.text("#moves"))
    player.press("Play it")
    assert int(player.text("#moves")) == moves + 1
    player.paste(LOST.to_text())
    player.press("Hint")
    assert "moves left" in player.text() and "lost from the start" in player.text()
    player = sit("/weak/?deal=11982")
    player.press("Hint")
    assert player.text().startswith("Could not decide")


def test_autoplay_and_a_win_with_animation(sit):
    player = sit(motion="no-preference")
    player.press("Auto finish")
    assert player.text() == "No card is safe to send home yet."
    player.press("Help and options")
    player.page.get_by_label("Send safe cards home").check()
    player.press("Close")
    player.paste(FINISHABLE.to_text())
    player.keys(*"1h")
    player.page.wait_for_selector("text=You won!")
    player.press("Play another")
    assert player.page.is_visible("#new-dialog")


def test_the_opening_deal_is_dealt_once_and_a_broken_save_is_reported(sit):
    player = sit("/617/")
    player.keys(*"1a")
    player.rest().page.reload()
    assert player.board == deal(617).play("1a")
    player.page.evaluate("""sessionStorage["freecell:/617/:game"] = '{"version": 0}'""")
    player.page.reload()
    assert "could not be loaded" in player.text() and player.text("#moves") == "0"


def test_a_game_outlives_a_server_that_does_not_answer(sit):
    player = sit()
    player.page.route("**/api/play", lambda route: route.abort(), times=1)
    player.drag("6S", "a")
    assert "does not answer" in player.text() and player.board == deal(1)
    player.drag("6S", "a")
    assert player.board == deal(1).play("1a")
