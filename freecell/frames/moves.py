"""A column of wins in standard notation."""

import sys

from freecell.board import moves_of
from freecell.frames.joining import join_words


class Notation(list[str | None]):
    """Wins in standard notation, which neither CSV nor JSON needs to escape."""


def notation(wins: list[bytes | None]) -> Notation:
    """The text of each win, from its moves as the engine packs them. None stays None."""
    return Notation(join_words(wins, _word))


def _word(code: int) -> str:
    return str(moves_of(code.to_bytes(2, sys.byteorder))[0])
