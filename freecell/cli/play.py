"""`freecell play`: serve the table on this computer and open it in the browser."""

import argparse
import errno
import socket
import sys
import threading
from typing import TYPE_CHECKING

from freecell._support.checks import whole_number
from freecell.cli.common import Subparsers, game
from freecell.cli.input import add_boards, read_one
from freecell.dealsets import DealSet
from freecell.errors import FreeCellError

if TYPE_CHECKING:
    import uvicorn

_HOST = "127.0.0.1"
# Fixed, because a browser keeps the game in progress under the page's address.
_PORT = 8617
# How long requests under way get to finish after Ctrl-C.
_GRACE_SECONDS = 0.4


def register(subparsers: Subparsers) -> None:
    summary = "play in the browser"
    parser = subparsers.add_parser(
        "play", help=summary, description=f"Serve a table on {_HOST} and {summary}."
    )
    add_boards(parser, nargs="?")
    parser.add_argument(
        "--deals",
        metavar="FILE",
        help="a pack or a calendar, for the levels and the daily challenge",
    )
    parser.add_argument(
        "--port", type=int, default=_PORT, metavar="N", help=f"default: {_PORT}; 0 takes a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import webbrowser

    port = whole_number(args.port, "--port", 0, 65535)
    start = None if args.board is None else read_one(args)
    deals = None if args.deals is None else DealSet.load(args.deals)
    try:
        import uvicorn

        from freecell.web import create_app
    except ModuleNotFoundError as error:
        raise FreeCellError(
            f"the table needs {error.name}, in the extra play: pip install '.[play]' in a clone"
        ) from None
    # A deal that was read has the options in it already.
    app = create_app(start, deals=deals, **(game(args) if start is None else {}))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
    with _listen(port) as listener:
        address = f"http://{_HOST}:{listener.getsockname()[1]}/"
        print(address, flush=True)
        print("The table is open at that address. Ctrl-C closes it.", file=sys.stderr)
        if not args.no_browser:
            # The socket already queues connections. A text browser would block until it quits.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        _serve(server, listener)
    return 0


def _serve(server: "uvicorn.Server", listener: socket.socket) -> None:
    """Serve until interrupted, without then waiting for a search.

    In the main thread, uvicorn would take over Ctrl-C and let every request finish. The server
    keeps nothing that could be lost, so it runs in a thread that ends with the process.
    """
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(_GRACE_SECONDS)  # On Windows, Ctrl-C does not end a wait that has no limit.
    finally:
        server.should_exit = True
        thread.join(_GRACE_SECONDS)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"is refused ({error})"
        raise FreeCellError(
            f"port {port} {cause}: choose another with --port N, or any free one with --port 0"
        ) from None
    # Connections inherit this. Without it each answer can wait 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
