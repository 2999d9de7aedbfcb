"""The browser table and its JSON API, as an ASGI app. Needs the extra `play`."""

try:
    from freecell.web.app import create_app
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("anyio", "starlette"):
        raise
    raise ModuleNotFoundError(
        f"the table needs {error.name}: pip install 'freecell[play]'", name=error.name
    ) from None

__all__ = ["create_app"]
