"""The HTTP side of the table: routes, guards and the page's files."""

import json
import mimetypes
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from freecell._support.checks import quote, whole_number
from freecell.deals import AnyDeal
from freecell.dealsets import DealSet
from freecell.errors import IllegalMoveError
from freecell.limits import Limits
from freecell.rules import Rules
from freecell.web import actions, advice
from freecell.web.dealer import Dealer
from freecell.web.fields import Json
from freecell.web.opening import choices, first_game

try:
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
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the table needs {error.name}, in the extra play: pip install '.[play]' in a clone",
        name=error.name,
    ) from None

_STATIC = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    # The browser checks each file on every visit, so a page never mixes the files of two releases.
    "Cache-Control": "no-cache",
}
# Windows' registry may give these another type, and browsers then refuse the files.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HOST = re.compile(r"\*|(?:\*\.)?[\w.-]+|\[[0-9a-f:.]+\]", re.ASCII)


def create_app(
    start: AnyDeal | None = None,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    deals: DealSet | None = None,
    allowed_hosts: Sequence[str] = ("127.0.0.1", "localhost"),
    max_body: int = 2**18,
    max_searches: int = 4,
    max_states: int | None = None,
    max_memory: int = 2**28,
    timeout: float = 5.0,
) -> Starlette:
    """The page at / and the JSON API under /api/, to serve or to mount at any path.

    The page first shows `start`, a deal or a board, with `cells`, `rules` and `scheme` as `deal`
    takes them. `rules` without `start` opens a random deal. `deals` is a pack, which supplies every
    level and the daily challenge. Without one the catalog does, and levels of other games are
    graded on request.

    A request must name one of `allowed_hosts`, without a port: "*.example" and "*" are the only
    wildcards, and an IPv6 address stands in brackets. Another gets status 400. One of more than
    `max_body` bytes gets 413; the default has room for over 25,000 moves. While `max_searches`
    requests are searching, further ones that would search get 429, and moves go on. Each request
    has `max_states` for each search, `max_memory` bytes and `timeout` seconds.
    """
    hosts = _check_hosts(allowed_hosts)
    if timeout is None:
        raise TypeError("timeout must be a number of seconds, not None")
    api = _Api(
        whole_number(max_body, "max_body", 1, 2**31),
        # Half of the 40 threads that AnyIO allows stay free for moves.
        whole_number(max_searches, "max_searches", 1, 20),
    )
    limits = Limits(max_states, max_memory, timeout)
    dealer = Dealer(deals, limits)
    opening = {"id": secrets.token_hex(8)} | first_game(start, cells, rules, scheme)
    opening |= choices(deals) | {"reads_text": True}
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    return Starlette(
        routes=[
            Route("/", lambda _: FileResponse(_STATIC / "index.html", headers=_HEADERS)),
            Mount("/static", _Files(directory=_STATIC)),
            Route("/api/opening", lambda _: JSONResponse(opening, headers=_HEADERS)),
            api.route("new", dealer.new, searches=dealer.must_grade),
            api.route("draw", dealer.draw, searches=_always),
            api.route("load", actions.load),
            api.route("play", actions.play),
            api.route("best", actions.best),
            api.route("undo", actions.undo),
            api.route("redo", actions.redo),
            api.route("restart", actions.restart),
            api.route("auto-finish", actions.auto_finish),
            api.route("autoplay", actions.autoplay),
            api.route("hint", partial(advice.hint, limits=limits), searches=_always),
            api.route("solution", partial(advice.solution, limits=limits), searches=_always),
            api.route("review", partial(advice.review, limits=limits), searches=_always),
        ],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)],
        exception_handlers={HTTPException: _refuse},
    )


def _check_hosts(allowed_hosts: object) -> list[str]:
    if isinstance(allowed_hosts, str | bytes) or not isinstance(allowed_hosts, Iterable):
        raise TypeError(
            f"allowed_hosts must be a list of names, or ['*'] for any, not {quote(allowed_hosts)}"
        )
    hosts = []
    for host in allowed_hosts:
        if not isinstance(host, str):
            raise TypeError(f"allowed_hosts must hold names, not {quote(host)}")
        # Browsers send a name in lower case.
        hosts.append(host.lower())
        if not _HOST.fullmatch(hosts[-1]):
            raise ValueError(
                f"allowed_hosts cannot hold {quote(host)}: give a host name without a scheme or a "
                "port, '*.example' for every name under a domain, or '*' for any"
            )
    if not hosts:
        raise ValueError("allowed_hosts is empty, so no request would be answered")
    return hosts


def _always(fields: Json) -> bool:
    return True


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


class _Api:
    """Runs actions in threads. The solver releases the GIL, so moves go on during a search."""

    def __init__(self, max_body: int, max_searches: int) -> None:
        self.max_body = max_body
        self.idle_searches = max_searches

    def route(
        self,
        name: str,
        action: Callable[[Json], Json],
        searches: Callable[[Json], bool] | None = None,
    ) -> Route:
        """The route of an action. `searches` says whether a request's fields need a search."""

        async def endpoint(request: Request) -> Response:
            fields = _parse(await self._body(request))
            searching = bool(searches and searches(fields))
            if searching and not self.idle_searches:
                reason = "too many searches are running; try again in a moment"
                raise HTTPException(429, reason, {"Retry-After": "1"})
            self.idle_searches -= searching
            try:
                return await to_thread.run_sync(_run, action, fields)
            finally:
                self.idle_searches += searching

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


def _parse(body: bytes) -> Json:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the request is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise HTTPException(400, f"the request must be a JSON object, not {quote(fields)}")
    return fields


def _run(action: Callable[[Json], Json], fields: Json) -> Response:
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
