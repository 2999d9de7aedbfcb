"""The table on a server of this computer, and Chromium to drive its page."""

import importlib.util
import os
import shutil
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

from freecell.web import create_app
from tests.web.player import PACK, Player, Site


@contextmanager
def serving(mounts):
    """Serve each app under its path, and give the server's address."""
    routes = [Mount(path, app) for path, app in mounts.items()]
    server = uvicorn.Server(
        uvicorn.Config(Starlette(routes=routes), log_level="warning", ws="none")
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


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


@pytest.fixture(params=["served"])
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
    page = chromium.new_context(has_touch=True).new_page()
    page.set_default_timeout(20_000)
    return page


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
