"""The options of a board's reader."""

from collections.abc import Callable
from typing import NamedTuple

from freecell._support.checks import one_of
from freecell.errors import BoardWarning
from freecell.rules import Rules, resolve

LAYOUTS = ("auto", "columns", "rows")

Warn = Callable[[BoardWarning], None]


class Options(NamedTuple):
    """What the caller of a reader asks for. It overrules what the text says."""

    cells: int | None
    rules: Rules | None
    layout: str


def check_options(cells: int | None, rules: Rules | str | None, layout: str) -> Options:
    """Return a reader's options, or raise TypeError or ValueError."""
    one_of(layout, "layout", LAYOUTS)
    game = resolve(rules, cells)
    if rules is None:
        return Options(None if cells is None else game.cells, None, layout)
    return Options(game.cells, game, layout)
