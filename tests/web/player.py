"""A player at the table in Chromium. Positions are read from where the cards are drawn."""

import datetime
import json
import time
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest

from freecell import generate
from freecell.board import Board
from freecell.game import Game

PACK = generate(easy=2, medium=2, hard=2, par=True, seed=1, workers=1)
# The day on every page's clock.
TODAY = datetime.date(2027, 3, 14)

only_served = pytest.mark.parametrize("site", ["served"], indirect=True)

DRAWN = """() => JSON.stringify([...document.querySelectorAll("#table > *")].map((element) => {
    const { x, y, right, bottom } = element.getBoundingClientRect();
    const { card, pile } = element.dataset;
    const kind = card ? "card" : element.ariaLabel.split(" ")[0].toLowerCase();
    return { name: card ?? pile, kind, x, y, right, bottom, classes: [...element.classList] };
}))"""
POINTED = """() => [".hinted", ".goal"].map((mark) => {
    const top = (element) => element.getBoundingClientRect().y;
    const [{ dataset }] = [...document.querySelectorAll(mark)].sort((a, b) => top(a) - top(b));
    return dataset.card ?? dataset.pile;
})"""
AT_REST = """() => new Promise((resolve, reject) => {
    const busy = "#table:not([aria-busy=false]), [aria-busy=true]";
    const look = () => document.querySelector(busy) || (watcher.disconnect(), resolve());
    const watcher = new MutationObserver(() => setTimeout(look));
    watcher.observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
    setTimeout(reject, 60000, new Error("the page stays busy"));
    look();
})"""


def new_browser(chromium, **options):
    """A browser with nothing stored, in which it is always noon on TODAY."""
    context = chromium.new_context(timezone_id="UTC", **options)
    context.clock.set_fixed_time(f"{TODAY}T12:00:00Z")
    context.set_default_timeout(20_000)
    return context


def spot_of(box):
    return (box["x"] + box["right"]) / 2, box["y"] + 8


class Site(NamedTuple):
    origin: str
    path: str
    is_static: bool = False


class Player:
    def __init__(self, page, site):
        self.page = page
        self.site = site
        self.devtools = page.context.new_cdp_session(page)
        self.patient = True
        """Whether to wait for every answer before looking at the table."""

    def visit(self, link=""):
        self.page.goto(urljoin(self.site.origin + self.site.path, link))
        return self.rest()

    def reload(self):
        self.page.reload()
        return self.rest()

    def leave(self):
        """Close the page, and make the browser forget it."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        self.page.goto("about:blank")
        forget = {"origin": self.site.origin, "storageTypes": "local_storage"}
        self.devtools.send("Storage.clearDataForOrigin", forget)
        self.devtools.detach()

    def store(self, texts):
        """Close the page, and make these texts, by name, all that the browser has kept."""
        self.page.goto(self.site.origin + self.site.path + "static/icon.svg")
        items = {f"freecell:{self.site.path}:{name}": text for name, text in texts.items()}
        script = "(items) => { localStorage.clear(); Object.assign(localStorage, items); }"
        self.page.evaluate(script, items)

    def stored(self, name):
        key = f"freecell:{self.site.path}:{name}"
        return json.loads(self.rest().page.evaluate("(key) => localStorage[key]", key))

    def delay(self, milliseconds):
        """Give the network this latency, and stop waiting for it."""
        speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.enable")
        conditions = {"offline": False, "latency": milliseconds} | speeds
        self.devtools.send("Network.emulateNetworkConditions", conditions)
        self.patient = False

    def go_offline(self):
        """Turn the network off, once the static site has kept its files."""
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        self.page.context.set_offline(True)

    def rest(self):
        self.page.evaluate(AT_REST)
        return self

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.rest().page.url).query))

    def boxes(self):
        if self.patient:
            self.rest()
        return {box["name"]: box for box in json.loads(self.page.evaluate(DRAWN))}

    def spot(self, name):
        """A point on the visible strip of a card, or on a pile."""
        return spot_of(self.boxes()[name])

    def seen(self, rules=None):
        """The board as it is drawn. Each card belongs to the nearest pile straight above it."""
        boxes = list(self.boxes().values())
        piles = [box | {"cards": []} for box in boxes if box["kind"] != "card"]
        for card in sorted(
            (box for box in boxes if box["kind"] == "card"), key=lambda box: box["y"]
        ):
            above = [pile for pile in piles if pile["x"] == card["x"] and pile["y"] <= card["y"]]
            max(above, key=lambda pile: pile["y"])["cards"].append(card["name"])
        return Board(
            [pile["cards"] for pile in piles if pile["kind"] == "column"],
            [(pile["cards"] or [None])[0] for pile in piles if pile["kind"] == "cell"],
            {pile["name"][1]: len(pile["cards"]) for pile in piles if pile["kind"] == "foundation"},
            rules=rules,
        )

    board = property(seen)

    def text(self, selector="#message"):
        script = "selector => document.querySelector(selector).textContent"
        return self.rest().page.evaluate(script, selector).replace("\ufe0e", "")

    def marked(self, name):
        """The cards and piles that have a class, from the top of the screen down."""
        boxes = sorted(self.boxes().values(), key=lambda box: box["y"])
        return [box["name"] for box in boxes if name in box["classes"]]

    def press(self, *labels):
        for label in labels:
            button = self.page.get_by_role("button", name=label, exact=True).last
            button.click()
            if self.patient:
                self.rest()

    def choose(self, **lists):
        """Pick from the open dialog's lists, by their labels."""
        for label, choice in lists.items():
            self.page.get_by_role("combobox", name=label).select_option(label=str(choice))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, *names):
        for name in names:
            self.page.mouse.click(*self.spot(name))

    def drag(self, card, target, *, touch=False, midway=lambda: None):
        boxes = self.boxes()
        start, end = spot_of(boxes[card]), spot_of(boxes[target])
        if touch:
            self._touch("Start", start)
            self._touch("Move", end)
            midway()
            self._touch("End")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end)
            midway()
            self.page.mouse.up()

    def tap(self, *names):
        """Tap each in turn, with no time passing on any computer."""
        now = time.time()
        for name in names:
            self._touch("Start", self.spot(name), now)
            self._touch("End", timestamp=now)

    def _touch(self, kind, point=None, timestamp=None):
        fingers = [dict(zip("xy", point, strict=True))] if point else []
        event = {
            "type": f"touch{kind}",
            "touchPoints": fingers,
            "timestamp": timestamp or time.time(),
        }
        self.devtools.send("Input.dispatchTouchEvent", event)

    def open(self, game):
        """Put a game, or a new one of a board, on the table from a file."""
        saved = (game if isinstance(game, Game) else Game(game)).to_json()
        self.open_file(saved.encode())

    def open_file(self, content):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
        self.rest().page.set_input_files("#open-file", file)
        self.rest()

    def save(self):
        """The content of the file that the table saves its game to."""
        self.press("Help and options")
        with self.page.expect_download() as saving:
            self.press("Save to a file")
        self.press("Close")
        return saving.value.path().read_bytes()

    def follow_hint(self):
        self.keys("?")
        self.drag(*self.rest().page.evaluate(POINTED))
