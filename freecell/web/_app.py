"""The HTTP side of the table: routes, guards and the page's files."""

import json
import mimetypes
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import SupportsIndex

from anyio import to_thread
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from freecell._bridge import check_limits
from freecell._support.checks import quote, whole_number
from freecell.board import Board
from freecell.errors import IllegalMoveError
from freecell.game import Game
from freecell.web import _actions
from freecell.web._actions import Json, Limits

_STATIC = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    # The browser checks each file on every visit, so a page never mixes the files of two releases.
    "Cache-Control": "no-cache",
}


def create_app(
    start: Board | SupportsIndex | None = None,
    *,
    cells: int | None = None,
    allowed_hosts: Sequence[str] = ("127.0.0.1", "localhost"),
    max_body: int = 2**18,
    max_searches: int = 4,
    max_states: int | None = None,
    max_memory: int = 2**28,
    timeout: float = 5.0,
) -> Starlette:
    """The page at / and the JSON API under /api/, to serve or to mount at any path.

    The page first shows `start`, if given. Requests must name one of `allowed_hosts` and have
    at most `max_body` bytes. At most `max_searches` search at once, each within the three limits.
    """
    if isinstance(allowed_hosts, str):
        raise TypeError(f"allowed_hosts must be a list of names, not {quote(allowed_hosts)}")
    if timeout is None:
        raise TypeError("timeout must be a number of seconds, not None")
    check_limits(max_states, max_memory, timeout)
    api = _Api(
        whole_number(max_body, "max_body", 1, 2**31),
        # Half of the 40 threads that AnyIO allows stay free for moves.
        whole_number(max_searches, "max_searches", 1, 20),
        Limits(max_states, max_memory, timeout),
    )
    opening = {"id": secrets.token_hex(8), "new": _opening(start, cells)}
    # Windows' registry may call these plain text, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("image/svg+xml", ".svg")
    return Starlette(
        routes=[
            Route("/", lambda _: FileResponse(_STATIC / "index.html", headers=_HEADERS)),
            Mount("/static", _Files(directory=_STATIC)),
            Route("/api/opening", lambda _: JSONResponse(opening, headers=_HEADERS)),
            api.route("new", _actions.new),
            api.route("load", _actions.load),
            api.route("play", _actions.play),
            api.route("best", _actions.best),
            api.route("undo", _actions.undo),
            api.route("redo", _actions.redo),
            api.route("restart", _actions.restart),
            api.route("auto-finish", _actions.auto_finish),
            api.route("autoplay", _actions.autoplay),
            api.route("hint", partial(_actions.hint, limits=api.limits), searches=True),
            api.route("solution", partial(_actions.solution, limits=api.limits), searches=True),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=allowed_hosts, www_redirect=False)
        ],
        exception_handlers={HTTPException: _refuse},
    )


def _opening(start: Board | SupportsIndex | None, cells: int | None) -> Json | None:
    """The fields for /api/new that set up the first game."""
    if start is None:
        if cells is not None:
            raise ValueError("a number of cells needs a deal or a board to go with")
        return None
    game = Game(start, cells=cells)
    if game.number is None:
        return {"board": game.start.to_text(), "layout": "columns"}
    return {"deal": game.number, "cells": cells}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


class _Api:
    """Runs actions in threads. The solver releases the GIL, so moves go on during a search."""

    def __init__(self, max_body: int, max_searches: int, limits: Limits) -> None:
        self.max_body = max_body
        self.idle_searches = max_searches
        self.limits = limits

    def route(self, name: str, action: Callable[[Json], Json], searches: bool = False) -> Route:
        async def endpoint(request: Request) -> Response:
            body = await self._body(request)
            if searches and not self.idle_searches:
                reason = "too many searches are running; try again in a moment"
                raise HTTPException(429, reason, {"Retry-After": "1"})
            self.idle_searches -= searches
            try:
                return await to_thread.run_sync(_run, action, body)
            finally:
                self.idle_searches += searches

        return Route(f"/api/{name}", endpoint, methods=["POST"], name=name)

    async def _body(self, request: Request) -> bytes:
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > self.max_body:
                    raise HTTPException(413, f"the request is over {self.max_body:,} bytes")
        except ClientDisconnect:
            raise HTTPException(400, "the request was cut off") from None
        # A page of another site can send this type only with a CORS permission, and none is given.
        kind = request.headers.get("content-type", "").partition(";")[0]
        if kind.strip().lower() != "application/json":
            raise HTTPException(415, "the request's Content-Type must be application/json")
        return bytes(body)


def _run(action: Callable[[Json], Json], body: bytes) -> Response:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the request is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise HTTPException(400, f"the request must be a JSON object, not {quote(fields)}")
    try:
        return JSONResponse(action(fields))
    except RecursionError:
        raise HTTPException(400, "the request is nested too deeply") from None
    except (TypeError, ValueError) as error:
        # The library refuses a bad argument with one of these two errors.
        raise HTTPException(
            422 if isinstance(error, IllegalMoveError) else 400, str(error)
        ) from None


def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    # A reason may quote a lone surrogate, which only ASCII escapes can carry.
    body = json.dumps({"error": error.detail})
    return Response(body, error.status_code, error.headers, media_type="application/json")
