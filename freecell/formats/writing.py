"""Moves as text."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from freecell._support.checks import one_of
from freecell.board import Board, board_of, replay, table_of
from freecell.deals import as_board
from freecell.moves import FIRST_CELL, HOME, Move, move_between, place_name, source_of, target_of
from freecell.rules import Rules
from freecell.rules.table import AutoplayRule, Table

STYLES = ("standard", "words")

_MOVES_A_LINE = 10


def format_moves(
    board: Board | SupportsIndex,
    moves: Iterable[Move | str],
    *,
    style: str = "standard",
    cells: int | None = None,
    rules: Rules | str | None = None,
) -> str:
    """Legal moves from `board` as text that `verify` reads back.

    "standard" is notation, ten moves a line; "words" is a numbered sentence for each move.
    """
    one_of(style, "style", STYLES)
    table = table_of(as_board(board, cells, rules))
    return join_moves(replay(table, moves, lambda move: _play(table, move, style)), style)


def move_words(board: Board, move: Move) -> str:
    """One legal move as a sentence, with no number before it."""
    return _play(table_of(board), move, "words")


def join_moves(texts: list[str], style: str) -> str:
    """Moves that are already written in a style, as the lines of a solution."""
    if style == "words":
        width = len(str(len(texts)))
        return "\n".join(f"{number:{width}}. {text}" for number, text in enumerate(texts, 1))
    starts = range(0, len(texts), _MOVES_A_LINE)
    return "\n".join(" ".join(texts[start : start + _MOVES_A_LINE]) for start in starts)


def follow(
    board: Board, moves: Iterable[Move], style: str, autoplay: AutoplayRule | None
) -> Iterator[tuple[str, Board]]:
    """Each move that a player makes to follow a solution, as text, with the board after it.

    With `autoplay`, a safe rule, the player's game sends cards home before the first move and
    after each. The moves of cards that have gone home are left out.
    """
    planned, played = table_of(board), table_of(board)
    if autoplay:
        played.autoplay(autoplay)
    for move in moves:
        source, target = source_of(move), target_of(move)
        cards, base = planned.moving_cards(source, move.count), planned.top(target)
        planned.play(move)
        while left := [card for card in cards if played.find(card)[0] == source]:
            if base and played.find(base)[0] == HOME:
                # A safe rule takes a base only if the cards that would lie on it can go home too.
                needed = move_between(source, HOME)
            else:
                needed = move_between(source, target, len(left))
            text = _play(played, needed, style)
            if autoplay:
                played.autoplay(autoplay)
            yield text, board_of(played)


def _play(table: Table, move: Move, style: str) -> str:
    """Make a move, and return its text."""
    text = _sentence(table, move) if style == "words" else str(move)
    table.play(move)
    return text


def _sentence(table: Table, move: Move) -> str:
    source, target = source_of(move), target_of(move)
    cards = table.moving_cards(source, move.count)
    where = place_name(target)
    if target < FIRST_CELL:
        base = table.top(target)
        where = f"{base} in {where}" if base else f"empty {where}"
    return f"Move {' '.join(map(str, cards))} from {place_name(source)} to {where}"
