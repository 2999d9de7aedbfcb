"""A solution as a list of written moves, before any board gives them meaning."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from freecell.cards import Card
from freecell.errors import NotationError

MAX_MOVES = 20_000

# Each line's number and its text, in lower case and with single blanks.
PlainLines = list[tuple[int, str]]

# Targets that a text leaves to the board.
ANY_CELL, ANY_EMPTY_COLUMN, ON_BASE = -1, -2, -3


class Written(NamedTuple):
    """One move as its text gives it."""

    text: str
    source: int | None
    """An index of PLACES, or None where only the card is named."""
    target: int
    size: int | None = None
    """The number of cards, if written."""
    cards: tuple[Card, ...] = ()
    """The cards that move: all of them if `size` is written, and otherwise some."""
    base: Card | None = None
    wish: int | None = None
    """The cell or the empty column to take if it is free."""
    other: tuple[int, int] | None = None
    """Another source and target that the text may mean: "111" is 1 to 11, or 11 to 1."""


class Script(NamedTuple):
    moves: list[Written]
    form: str
    """ "standard" for notation; otherwise whose sentences these are, or "positions"."""


def collect(moves: Iterable[Written]) -> list[Written]:
    """The moves as a list, unless there are too many."""
    found = list(islice(moves, MAX_MOVES + 1))
    if len(found) > MAX_MOVES:
        raise NotationError(f"a solution may have at most {MAX_MOVES:,} moves")
    return found
