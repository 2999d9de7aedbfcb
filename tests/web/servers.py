"""A web server on this computer, for as long as a test needs it."""

import socket
import threading
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount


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
