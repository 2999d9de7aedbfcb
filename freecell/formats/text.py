"""Boards as text: a column a line for programs, the table for people."""

import os
from itertools import zip_longest
from typing import TextIO

from freecell.board import Board
from freecell.cards import DECK, RANKS, SYMBOLS, Card
from freecell.formats.reach import looks_built
from freecell.moves import PLACES
from freecell.rules import DEFAULT_CELLS, is_freecell

_RED, _RESET = "\x1b[31m", "\x1b[0m"
_NAME = {card: str(card or "-") for card in (None, *DECK)}.__getitem__


def column_text(board: Board) -> str:
    """The board as fc-solve reads it."""
    return "\n".join([*_places(board, "Freecells:"), *_game_line(board), ""])


def pysol_text(board: Board) -> str:
    """The board as PySolFC imports it into a game of its rules, which the text cannot name."""
    return "\n".join([*_places(board, "FC:"), ""])


def layout_text(board: Board) -> str:
    """The board on one line, for a table's column `layout`. The table names its rules."""
    parts = [" ".join(map(_NAME, column)) or "-" for column in board.columns]
    if any(board.cells):
        parts.append(_cell_line(board, "Freecells:"))
    if any(board.foundations.values()):
        parts.append(_foundation_line(board))
    return " / ".join(parts)


def _places(board: Board, cells_label: str) -> list[str]:
    columns = [" ".join([":", *map(_NAME, column)]) for column in board.columns]
    return [_foundation_line(board), _cell_line(board, cells_label), *columns]


def _cell_line(board: Board, label: str) -> str:
    return " ".join([label, *map(_NAME, board.cells)])


def draw(board: Board, *, colour: bool = False) -> str:
    """The table as on screen, which `Board.parse` reads back. `colour` is for a terminal."""

    def show(card: Card | None, gap: str) -> str:
        if card is None or not colour:
            return str(card or gap)
        face = RANKS[card.rank - 1] + SYMBOLS[card.suit]
        return _RED + face + _RESET if card.is_red else face

    lines = [
        _foundation_line(board),
        " ".join(["Freecells:", *(show(card, "-") for card in board.cells)]),
        *_game_line(board),
        "",
        # The indent shows a reader that a copy of the text has kept its leading blanks.
        " " + "".join(name.ljust(4) for name in PLACES[: len(board.columns)]),
        *(" " + "  ".join(show(card, "  ") for card in row) for row in zip_longest(*board.columns)),
    ]
    return "\n".join(line.rstrip() for line in lines)


def wants_colour(stream: TextIO) -> bool:
    """Whether a stream is a terminal that shows suit symbols, and NO_COLOR is not set."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty():
        return False
    return (stream.encoding or "").lower().startswith("utf")


def _foundation_line(board: Board) -> str:
    ranks = board.foundations
    return "Foundations: " + " ".join(f"{suit}-{('0' + RANKS)[ranks[suit]]}" for suit in "HCDS")


def _game_line(board: Board) -> list[str]:
    """How the game differs from FreeCell, if it does, or if a reader would think so."""
    if is_freecell(board.rules) and len(board.cells) != DEFAULT_CELLS:
        return [f"Cells: {len(board.cells)}"]
    is_plain = is_freecell(board.rules) and not looks_built(board, "suit")
    return [] if is_plain else [f"Rules: {board.rules}"]
