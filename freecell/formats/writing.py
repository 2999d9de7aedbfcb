"""Moves as text."""

from collections.abc import Iterable
from typing import SupportsIndex

from freecell._support.checks import one_of
from freecell.board import Board, replay, table_of
from freecell.deals import as_board
from freecell.moves import FIRST_CELL, Move, place_name, source_of, target_of
from freecell.rules.table import Table

_MOVES_A_LINE = 10


def format_moves(
    board: Board | SupportsIndex,
    moves: Iterable[Move | str],
    *,
    style: str = "standard",
    cells: int | None = None,
) -> str:
    """Legal moves from `board` as text that `verify` reads back.

    "standard" is notation, ten moves a line; "words" is a numbered sentence for each move.
    """
    one_of(style, "style", ("standard", "words"))
    table = table_of(as_board(board, cells))

    def write(move: Move) -> str:
        text = _sentence(table, move) if style == "words" else str(move)
        table.play(move)
        return text

    written = replay(table, moves, write)
    if style == "words":
        width = len(str(len(written)))
        return "\n".join(f"{number:{width}}. {text}" for number, text in enumerate(written, 1))
    starts = range(0, len(written), _MOVES_A_LINE)
    return "\n".join(" ".join(written[start : start + _MOVES_A_LINE]) for start in starts)


def _sentence(table: Table, move: Move) -> str:
    source, target = source_of(move), target_of(move)
    cards = table.moving_cards(source, move.count)
    where = place_name(target)
    if target < FIRST_CELL:
        base = table.top(target)
        where = f"{base} in {where}" if base else f"empty {where}"
    return f"Move {' '.join(map(str, cards))} from {place_name(source)} to {where}"
