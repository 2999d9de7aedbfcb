"""Deal numbers and the boards that they stand for."""

import random
from collections.abc import Sequence
from typing import SupportsIndex

from freecell import _core
from freecell._support.checks import one_of, quote
from freecell.board import DEFAULT_CELLS, Board, check_cells, unchecked_board
from freecell.cards import DECK, Card
from freecell.deals.numbers import FIRST_PYSOL_DEAL as FIRST_PYSOL_DEAL
from freecell.deals.numbers import MAX_DEAL
from freecell.deals.numbers import MAX_PYSOL_DEAL as MAX_PYSOL_DEAL
from freecell.deals.numbers import SCHEMES as SCHEMES
from freecell.deals.numbers import check_deal_number as check_deal_number
from freecell.deals.typed import is_deal_number as is_deal_number
from freecell.deals.typed import parse_deal as parse_deal
from freecell.deals.typed import parse_deal_range as parse_deal_range
from freecell.moves import COLUMNS, MAX_CELLS

__all__ = ["MAX_CELLS", "MAX_DEAL", "deal"]


def deal(
    number: SupportsIndex | str, *, cells: int | None = DEFAULT_CELLS, scheme: str = "microsoft"
) -> Board:
    """The board of a numbered deal, with 0 to 7 cells.

    Microsoft's numbers run from 1 to 8,589,934,591; `scheme="pysol"` takes PySolFC's, of up to
    20 digits. The number may be text as people type it: "#617", "Game #617", "11,982" or
    "ms617", which is Microsoft's deal in either scheme.
    """
    one_of(scheme, "scheme", SCHEMES)
    count = DEFAULT_CELLS if cells is None else check_cells(cells)
    if isinstance(number, str):
        number, scheme = parse_deal(number, scheme)
    number = check_deal_number(number, scheme)
    if scheme == "pysol" and number >= FIRST_PYSOL_DEAL:
        return dealt(_pysol_cards(number), count)
    return dealt([DECK[code] for code in _core.deal_cards(number)], count)


def dealt(cards: Sequence[Card], cells: int) -> Board:
    """The board of a whole deck dealt across the columns."""
    columns = (tuple(cards[column::COLUMNS]) for column in range(COLUMNS))
    return unchecked_board(columns, (None,) * cells, (0, 0, 0, 0))


def as_board(board: Board | SupportsIndex | str, cells: int | None = None) -> Board:
    """A board or a deal number as a board. `cells=None` keeps a board's own, or means four."""
    if isinstance(board, Board):
        return board if cells is None else board.with_cells(cells)
    if isinstance(board, str) and not is_deal_number(board):
        raise TypeError(
            f"expected a Board or a deal number, not the str {quote(board)}; "
            "Board.parse reads a board's text"
        )
    return deal(board, cells=cells)


def number_or_board(number: int, scheme: str, cells: int | None) -> int | Board:
    """A checked deal as its Microsoft number if it has one, and otherwise as a board."""
    if scheme == "pysol" and number >= FIRST_PYSOL_DEAL:
        return deal(number, cells=cells, scheme=scheme)
    return number


def _pysol_cards(number: int) -> list[Card]:
    # random.shuffle draws differently; random() alone is the same in every Python version.
    draw = random.Random(number).random
    cards = [card for suit in "CSHD" for card in DECK if card.suit == suit]
    for last in range(len(cards) - 1, 0, -1):
        other = int(draw() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
    return cards[::-1]
