"""`freecell play`."""

import queue
import signal
import socket
import subprocess
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import uvicorn
from starlette.testclient import TestClient

from freecell.cli import main
from freecell.dealsets import catalog
from freecell.game import Game

# `freecell play`, with a hint that says when it has begun and then never ends.
ENDLESS_HINT = """
import sys, threading, freecell, freecell.cli

def hint(*_, **__):
    print("searching", flush=True)
    threading.Event().wait()

freecell.Game.advise = hint
sys.exit(freecell.cli.main(["play", "617", "--port", "0", "--no-browser"]))
"""


def test_it_serves_the_deal_until_ctrl_c_which_does_not_wait_for_a_hint():
    command = [sys.executable, "-c", ENDLESS_HINT]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert "<title>FreeCell" in client.get("/").text
                assert client.get("/api/opening").json()["new"]["deal"] == 617
                with ThreadPoolExecutor(1) as pool:
                    hint = pool.submit(client.post, "/api/hint", json={"game": Game(1).to_json()})
                    # If the hint is answered after all, the test fails instead of waiting.
                    hint.add_done_callback(lambda done: done.exception() or server.kill())
                    assert server.stdout.readline() == "searching\n"
                    server.send_signal(signal.SIGINT)
                    assert server.wait(30) == 130
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()


def test_it_opens_the_browser(monkeypatch, capsys):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    assert main(["play", "--port", "0"]) == 0
    assert opened.get(timeout=60) == capsys.readouterr().out.strip()


def test_it_takes_rules_and_a_pack(monkeypatch, tmp_path):
    apps, pack = [], catalog()[:1]
    pack.save(tmp_path / "pack.json")
    monkeypatch.setattr(uvicorn.Server, "run", lambda server, _: apps.append(server.config.app))
    options = ["--rules", "fan", "--deals", str(tmp_path / "pack.json"), "--port", "0"]
    assert main(["play", "2", "--no-browser", *options]) == 0
    client = TestClient(apps[0], base_url="http://127.0.0.1")
    first = client.post("/api/new", json=client.get("/api/opening").json()["new"]).json()
    assert (first["position"]["number"], first["position"]["rules"]["game"]) == (2, "fan")
    daily = client.post("/api/new", json={"daily": "2027-01-01"}).json()
    assert daily["position"]["number"] == pack[0].number


def test_a_busy_port_gets_a_clear_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["play", "--port", str(port), "--no-browser"]) == 2
    assert f"port {port} is already in use: choose another with --port" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["0"], "deal number"),
        (["--port", "70000"], "--port"),
        (["--cells", "2"], "needs a deal"),
        (["--deals", "absent.csv"], "absent.csv"),
    ],
)
def test_bad_arguments(capsys, arguments, reason):
    assert main(["play", "--no-browser", *arguments]) == 2
    assert reason in capsys.readouterr().err


def test_a_missing_extra_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["play", "--no-browser"]) == 2
    assert "pip install '.[play]'" in capsys.readouterr().err
