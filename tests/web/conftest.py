"""The served table and the static site on this computer, and Chromium to drive their page."""

import importlib.util
import os
import shutil

import pytest
from starlette.staticfiles import StaticFiles

from freecell.web import create_app
from tests.web.player import PACK, Player, Site, new_browser
from tests.web.servers import serving


@pytest.fixture(scope="session")
def served():
    """The table with the tests' pack. Beside it are other apps, such as `../catalog/`."""
    apps = {
        "/cards": create_app(deals=PACK),
        "/catalog": create_app(),
        "/617": create_app(617),
        "/seahaven": create_app(rules="seahaven"),
        "/weak": create_app(max_states=5),
    }
    with serving(apps) as address:
        yield Site(address, "/cards/")


@pytest.fixture(scope="session")
def static(javascript):
    """The same page and pack as plain files, with the solver in WebAssembly."""
    with serving({"/site": StaticFiles(directory=javascript, html=True)}) as address:
        yield Site(address, "/site/", is_static=True)


@pytest.fixture(params=["served", "static"])
def site(request):
    """Each site in turn. A test of what only a server does takes `only_served`."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="package")
def chromium():
    program = shutil.which("chromium")
    if program is None or importlib.util.find_spec("playwright") is None:
        give_up = pytest.fail if os.environ.get("FREECELL_REQUIRE_TOOLS") == "1" else pytest.skip
        give_up("the browser tests need Debian's chromium on PATH and the playwright package")
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch:
        # A sanitizer that is preloaded for the solver would break the driver and the browser.
        patch.delenv("LD_PRELOAD", raising=False)
        playwright = sync_playwright().start()
    # Without a graphics card, Chromium would spend most of its time emulating one.
    browser = playwright.chromium.launch(
        executable_path=program, args=["--disable-gpu", "--disable-software-rasterizer"]
    )
    yield browser
    browser.close()
    playwright.stop()


@pytest.fixture(scope="package")
def page(chromium):
    return new_browser(chromium, has_touch=True).new_page()


@pytest.fixture
def sit(page, site):
    """Opens the table, and checks afterwards that no script failed or asked another site."""
    faults = []

    def check(request):
        if not request.url.removeprefix("blob:").startswith(site.origin):
            faults.append(request.url)

    listeners = {"pageerror": lambda error: faults.append(error), "request": check}
    for event, listener in listeners.items():
        page.on(event, listener)
    player = Player(page, site)

    def sit(link="?deal=1", size=(680, 500), motion="reduce"):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(reduced_motion=motion)
        return player.visit(link)

    yield sit
    player.leave()
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert not faults
