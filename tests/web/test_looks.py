"""The table fits every screen, stays readable, and passes axe-core's accessibility check."""

from itertools import combinations

import pytest

from tests.games import LAST_CARD, position

TALL = position("AS AH AD AC 2S 2H 2C KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2D")
BOXES = "all => all.map((element) => element.getBoundingClientRect().toJSON())"


def overlap(a, b):
    return (
        a["x"] < b["right"]
        and b["x"] < a["right"]
        and a["y"] < b["bottom"]
        and b["y"] < a["bottom"]
    )


@pytest.mark.parametrize("rules", ["freecell", "fan", "18x10", "4x10"])
def test_everything_fits_on_every_screen(sit, rules):
    player = sit(f"?deal=1&rules={rules}")
    for width, height in [(1280, 720), (360, 640), (740, 340)]:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.wait_for_function("(width) => innerWidth === width", arg=width)
        player.page.evaluate(
            "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"
        )
        player.rest()
        boxes = list(player.boxes().values())
        buttons = player.page.locator("nav button, header button").evaluate_all(BOXES)
        for box in boxes + buttons:
            assert 0 <= box["x"] < box["right"] <= width and 0 <= box["y"] <= height - 16
        piles = [box for box in boxes if box["kind"] != "card"]
        assert not any(overlap(a, b) for a, b in combinations(piles + buttons[2:], 2))
        assert piles[0]["right"] - piles[0]["x"] >= 28


@pytest.mark.parametrize("size", [(740, 340), (667, 320)])
def test_a_column_of_19_is_readable_on_a_phone_on_its_side(sit, size):
    player = sit(size=size)
    player.open(TALL)
    boxes = player.boxes()
    cards = [boxes[str(card)] for card in TALL.columns[0]]
    assert len(cards) == 19
    # Where each rank's baseline is, and how large its letters are on the screen.
    script = """(name) => {
        const text = document.querySelector(`[data-card="${name}"] text`);
        const { d: scale, f: top } = text.getScreenCTM();
        return [top + scale * text.getAttribute("y"), scale * text.getAttribute("font-size")];
    }"""
    for card, covered_from in zip(cards, [box["y"] for box in cards[1:]] + [size[1]], strict=True):
        baseline, letters = player.page.evaluate(script, card["name"])
        assert baseline <= covered_from and letters >= 14
    player.tap("3S")
    assert player.marked("selected") == ["3S", "2D"]


def test_axe_finds_nothing_serious(sit):
    from axe_playwright_python.sync_playwright import Axe

    axe = Axe()
    player = sit("?level=easy")
    player.page.evaluate(axe.axe_script)

    def check(part="html"):
        run = "(part) => axe.run(part, { resultTypes: ['violations'] })"
        found = player.rest().page.evaluate(run, part)["violations"]
        grave = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert not [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in grave]

    player.press("Hint")
    check()
    player.press("Solution")
    check("footer")
    player.visit("?deal=1").page.evaluate(axe.axe_script)
    player.keys(*"1a3b4c2dr")
    check("footer")
    for buttons in (
        ["New game"],
        ["New game", "Enter a position", "ace of hearts"],
        ["Statistics"],
        ["Help and options"],
    ):
        player.press(*buttons)
        player.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        check("dialog[open]")
        player.press("Close")
    player.open(LAST_CARD)
    player.keys("u")
    player.page.wait_for_selector("text=You won!")
    check("dialog[open]")
