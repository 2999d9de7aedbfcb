"""`freecell play`."""

import queue
import signal
import socket
import subprocess
import sys
import webbrowser

import httpx
import pytest
import uvicorn

from freecell.cli import main


def test_it_serves_the_deal_until_ctrl_c():
    command = [sys.executable, "-m", "freecell", "play", "617", "--port", "0", "--no-browser"]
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
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 130
            assert "Traceback" not in server.stderr.read()
        finally:
            server.kill()


def test_it_opens_the_browser(monkeypatch, capsys):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    assert main(["play", "--port", "0"]) == 0
    assert opened.get(timeout=60) == capsys.readouterr().out.strip()


def test_a_busy_port_gets_a_clear_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["play", "--port", str(port), "--no-browser"]) == 2
    assert f"port {port} is already in use: choose another with --port" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["0"], "deal number"), (["--port", "70000"], "--port"), (["--cells", "2"], "needs a deal")],
)
def test_bad_arguments(capsys, arguments, reason):
    assert main(["play", "--no-browser", *arguments]) == 2
    assert reason in capsys.readouterr().err


def test_a_missing_extra_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["play", "--no-browser"]) == 2
    assert "pip install 'freecell[play]'" in capsys.readouterr().err
