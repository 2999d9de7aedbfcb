"""Solutions that print only positions, as fc-solve does without -m."""

from collections.abc import Iterator
from itertools import chain, pairwise

from freecell.board import Board
from freecell.cards import DECK, Card
from freecell.errors import BoardError, NotationError
from freecell.formats.boards.blocks import split_boards
from freecell.formats.boards.parsing import build_board
from freecell.formats.games import Options
from freecell.formats.solutions.script import ANY_CELL, ANY_EMPTY_COLUMN, ON_BASE, Written
from freecell.moves import FIRST_CELL, HOME

# For each card that is not at home: the card that it lies on, if any, and its place.
Lying = dict[Card, tuple[Card | None, int]]


def read_positions(lines: Iterator[tuple[int, str]], start: Board) -> Iterator[Written]:
    """The moves between the positions of a text. The order of columns and cells may change."""
    blocks = split_boards(lines, start.rules.columns)
    boards = (build_board(each, Options(rules=start.rules), lambda _: None)[0] for each in blocks)
    try:
        first = next(boards)
        if first.key() != start.key():
            raise NotationError("the first position in the text is not the board to be solved")
        for count, (before, after) in enumerate(pairwise(map(_lying, chain([first], boards))), 1):
            yield from _move(before, after, count)
    except BoardError as error:
        raise NotationError(str(error)) from None


def _lying(board: Board) -> Lying:
    lying: Lying = {
        card: (None, place) for place, card in enumerate(board.cells, FIRST_CELL) if card
    }
    for place, column in enumerate(board.columns):
        lying |= {card: (base, place) for base, card in zip((None, *column), column, strict=False)}
    return lying


def _support(lying: Lying, card: Card) -> tuple[Card | None, int]:
    """What holds a card up, as the base and the target of a move that would put it there."""
    if card not in lying:
        return None, HOME
    base, place = lying[card]
    return base, ON_BASE if base else ANY_EMPTY_COLUMN if place < FIRST_CELL else ANY_CELL


def _move(before: Lying, after: Lying, count: int) -> Iterator[Written]:
    """The move from position `count` to the next. One that only reorders places is no move."""
    moved = [card for card in DECK if _support(before, card) != _support(after, card)]
    if moved[1:]:
        raise NotationError(f"positions {count} and {count + 1} are more than one move apart")
    for card in moved:
        base, target = _support(after, card)
        wish = after[card][1] if card in after else None
        yield Written(f"{card}, to position {count + 1}", None, target, None, (card,), base, wish)
