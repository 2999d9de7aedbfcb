"""Between a Move and its number in the action space of _engine/base/actions.pxd."""

from typing import SupportsIndex

from freecell._support.checks import whole_number
from freecell.cards import CODES, DECK, RANKS, SUIT_INDEX, SUITS, Card
from freecell.errors import IllegalMoveError
from freecell.moves import FIRST_CELL, HOME, Move, move_between, source_of, target_of
from freecell.rules.table import Table

# The ways in which a card moves. Ways 0 to 3 are onto the next higher card of each suit.
_INTO_EMPTY_COLUMN, _INTO_CELL, _GOING_HOME, _WAYS = range(len(SUITS), len(SUITS) + 4)
ACTIONS = _WAYS * len(DECK)

_CELL_TO_CELL = "no action moves a card from one cell to another"


def move_of(table: Table, action: SupportsIndex) -> Move:
    """The legal move that an action means. The table is left after that move."""
    try:
        code, way = divmod(whole_number(action, "an action", 0, ACTIONS - 1), _WAYS)
    except ValueError as error:
        raise IllegalMoveError(str(error)) from None
    card = DECK[code]
    source, count = table.find(card)
    if source == HOME:
        raise IllegalMoveError(f"{card} is home, and stays there")
    if source >= FIRST_CELL and way == _INTO_CELL:
        raise IllegalMoveError(_CELL_TO_CELL)
    table.moving_cards(source, count)
    move = move_between(source, _target(table, card, way), count)
    table.play(move)
    return move


def action_of(table: Table, move: Move | str) -> int:
    """The action for a legal move. The table is left after that move."""
    move = table.read(move)
    source, target = source_of(move), target_of(move)
    card, base = table.moving_cards(source, move.count)[0], table.top(target)
    table.play(move)
    if target == HOME:
        way = _GOING_HOME
    elif target < FIRST_CELL:
        way = SUIT_INDEX[base.suit] if base else _INTO_EMPTY_COLUMN
    elif source < FIRST_CELL:
        way = _INTO_CELL
    else:
        raise IllegalMoveError(_CELL_TO_CELL)
    return _WAYS * CODES[card] + way


def _target(table: Table, card: Card, way: int) -> int:
    """The place that a way leads this card to."""
    if way == _GOING_HOME:
        return HOME
    if way >= _INTO_EMPTY_COLUMN:
        vacant = table.free_cells() if way == _INTO_CELL else table.empty_columns()
        if not vacant:
            raise IllegalMoveError("no cell is free" if way == _INTO_CELL else "no column is empty")
        return vacant[0]
    if card.rank == len(RANKS):
        raise IllegalMoveError(f"{card} fits on no card")
    base = Card(card.rank + 1, SUITS[way])
    place, depth = table.find(base)
    if place >= FIRST_CELL or depth > 1:
        raise IllegalMoveError(f"{card} cannot go on {base}, which is not at the end of a column")
    return place
