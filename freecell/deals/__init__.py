"""Deal numbers and the boards that they stand for."""

from collections.abc import Sequence
from typing import SupportsIndex

from freecell import _core
from freecell._support.checks import one_of, quote
from freecell.board import Board, board_of, with_rules
from freecell.cards import CODES, DECK, Card
from freecell.deals.numbers import FIRST_PYSOL_DEAL as FIRST_PYSOL_DEAL
from freecell.deals.numbers import MAX_DEAL, is_shuffled_by_pysol, scheme_code
from freecell.deals.numbers import MAX_PYSOL_DEAL as MAX_PYSOL_DEAL
from freecell.deals.numbers import SCHEMES as SCHEMES
from freecell.deals.numbers import check_deal_number as check_deal_number
from freecell.deals.typed import is_deal_number as is_deal_number
from freecell.deals.typed import parse_deal as parse_deal
from freecell.deals.typed import parse_deal_range as parse_deal_range
from freecell.moves import MAX_CELLS
from freecell.rules import Rules, check_dealable, engine_code, resolve
from freecell.rules.packing import unpack

__all__ = ["MAX_CELLS", "MAX_DEAL", "deal"]


def deal(
    number: SupportsIndex | str,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
) -> Board:
    """The board of a numbered deal: FreeCell with four cells, unless `cells` or `rules` is given.

    Microsoft's numbers run from 1 to 8,589,934,591. `scheme="pysol"` takes PySolFC's, of up to
    20 digits, and `scheme="random"` gives a uniform shuffle for each number from 0 to 2**63 - 1.
    The number may be text as people type it: "#617", "Game #617", "11,982" or "ms617", which is
    Microsoft's deal in any scheme.
    """
    one_of(scheme, "scheme", SCHEMES)
    game = resolve(rules, own_cells(number) if cells is None and rules is None else cells)
    check_dealable(game)
    if isinstance(number, str):
        number, scheme = parse_deal(number, scheme)
    number = check_deal_number(number, scheme)
    if is_shuffled_by_pysol(number, scheme):
        return _laid_out(_pysol_cards(number), game)
    return _laid_out(_core.deal_cards(number, scheme_code(scheme)), game)


def dealt(cards: Sequence[Card], cells: int) -> Board:
    """The FreeCell board of a whole deck, in dealing order."""
    return _laid_out(bytes(CODES[card] for card in cards), resolve(None, cells))


def as_board(
    board: Board | SupportsIndex | str, cells: int | None = None, rules: Rules | str | None = None
) -> Board:
    """A board or a deal number as a board. A Board keeps what the options do not replace."""
    if isinstance(board, Board):
        if rules is not None:
            return with_rules(board, resolve(rules, cells))
        return board if cells is None else board.with_cells(cells)
    if isinstance(board, str) and not is_deal_number(board):
        raise TypeError(
            f"expected a Board or a deal number, not the str {quote(board)}; "
            "Board.parse reads a board's text"
        )
    return deal(board, cells=cells, rules=rules)


def number_or_board(
    number: int,
    scheme: str,
    cells: int | None,
    rules: Rules | str | None = None,
    among: str = "microsoft",
) -> int | Board:
    """A checked deal as its number if that means the same in the scheme `among`, else as a board.

    Among PySolFC's deals, as among Microsoft's, the numbers returned are Microsoft's.
    """
    if is_shuffled_by_pysol(number, scheme) or scheme_code(scheme) != scheme_code(among):
        return deal(number, cells=cells, rules=rules, scheme=scheme)
    return number


def own_cells(number: object) -> int | None:
    """The cells that a deal number brings with it, as a graded deal does; None for a plain one."""
    cells = getattr(number, "cells", None)
    return cells if isinstance(cells, int) else None


def _laid_out(cards: bytes, rules: Rules) -> Board:
    return board_of(unpack(_core.lay_out(cards, engine_code(rules)), rules))


def _pysol_cards(number: int) -> bytes:
    import random  # loaded only for these deals, since short commands never need it

    # random.shuffle draws differently; random() alone is the same in every Python version.
    draw = random.Random(number).random
    cards = [CODES[card] for suit in "CSHD" for card in DECK if card.suit == suit]
    for last in range(len(cards) - 1, 0, -1):
        other = int(draw() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
    return bytes(cards[::-1])
