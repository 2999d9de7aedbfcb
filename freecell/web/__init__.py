"""The browser table and its JSON API, as an ASGI app. Needs the extra `play`."""

from typing import TYPE_CHECKING

from freecell._support.exports import on_first_use

if TYPE_CHECKING:
    from freecell.web.app import create_app

__all__ = ["create_app"]

# The static site's build uses this package too, and needs no web server.
__getattr__ = on_first_use(__name__, {"app": ["create_app"]})
