"""A column of wins in standard notation."""

import numpy as np

from freecell.board import moves_of
from freecell.frames.joining import join_words


def notation(wins: list[bytes | None]) -> list[str | None]:
    """The text of each win, from its moves as the engine packs them. None stays None."""
    codes = np.frombuffer(b"".join(filter(None, wins)), np.uint16)
    occurs = np.zeros(int(codes.max(initial=0)) + 1, np.bool_)
    occurs[codes] = True
    used = np.flatnonzero(occurs).astype(np.uint16)
    words = [b""] * len(occurs)
    for code, move in zip(used.tolist(), moves_of(used.tobytes()), strict=True):
        words[code] = str(move).encode()
    return join_words(wins, words)
