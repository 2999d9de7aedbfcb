"""`freecell play`: serve the table on this computer and open it in the browser."""

import argparse
import errno
import socket
import sys
import threading

from freecell._support.checks import whole_number
from freecell.cli._common import Subparsers
from freecell.cli._input import add_boards, read_one
from freecell.errors import FreeCellError

_HOST = "127.0.0.1"
# Fixed, because a browser keeps the game in progress under the page's address.
_PORT = 8617


def register(subparsers: Subparsers) -> None:
    summary = "play in the browser"
    parser = subparsers.add_parser(
        "play", help=summary, description=f"Serve a table on {_HOST} and {summary}."
    )
    add_boards(parser, nargs="?")
    parser.add_argument(
        "--port", type=int, default=_PORT, metavar="N", help=f"default: {_PORT}; 0 takes a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    import webbrowser

    port = whole_number(args.port, "--port", 0, 65535)
    start = None if args.board is None else read_one(args)
    try:
        import uvicorn

        from freecell.web import create_app
    except ModuleNotFoundError as error:
        raise FreeCellError(f"the table needs {error.name}: pip install 'freecell[play]'") from None
    app = create_app(start, cells=args.cells)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
    with _listen(port) as listener:
        address = f"http://{_HOST}:{listener.getsockname()[1]}/"
        print(address, flush=True)
        print("The table is open at that address. Ctrl-C closes it.", file=sys.stderr)
        if not args.no_browser:
            # The socket already queues connections. A text browser would block until it quits.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listener])
    return 0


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
