"""A server on this computer, and Chromium to drive its page."""

import importlib.util
import os
import shutil
import socket
import threading

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

from freecell.web import create_app


@pytest.fixture(scope="module")
def address():
    """Serves the table under /cards/, one that opens with deal 617, and one that cannot decide."""
    apps = {"/cards": create_app(), "/617": create_app(617), "/weak": create_app(max_states=5)}
    site = Starlette(routes=[Mount(path, app) for path, app in apps.items()])
    server = uvicorn.Server(uvicorn.Config(site, log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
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
    browser = playwright.chromium.launch(executable_path=program)
    yield browser
    browser.close()
    playwright.stop()
