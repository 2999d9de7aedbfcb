"""The page in examples/web, played in Chromium."""

from pathlib import Path

from starlette.staticfiles import StaticFiles

from freecell import Game
from tests.games import follow_hints
from tests.web.servers import serving

EXAMPLE = Path(__file__).parents[2] / "examples" / "web"


def test_the_static_example_is_won_by_its_hints(chromium, javascript):
    folders = {"/web/freecell": javascript, "/web": EXAMPLE}
    apps = {path: StaticFiles(directory=folder, html=True) for path, folder in folders.items()}
    twin, failures = Game(1, autoplay=True), []
    with serving(apps) as address, chromium.new_context() as browser:
        page = browser.new_page()
        page.on("pageerror", lambda error: failures.append(error))
        page.goto(f"{address}/web/")
        status = page.get_by_role("status")
        page.get_by_text("Click a card").wait_for()
        page.get_by_label("Deal").fill("1")
        page.get_by_text("Start").click()
        page.get_by_text("J♦").click()
        assert "is not a run" in status.inner_text()
        page.get_by_text("6♠").click()
        page.reload()
        page.locator("#top").get_by_text("6♠").wait_for()
        page.get_by_text("Undo").click()
        page.get_by_text("Hint").click()
        assert status.inner_text().endswith(twin.advise().reason)
        for _ in follow_hints(twin).history:
            page.locator(".move").first.dispatch_event("click")
            page.locator("#hint").dispatch_event("click")
        assert status.inner_text() == f"Won in {len(twin.moves)} moves."
    assert not failures
