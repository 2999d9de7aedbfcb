"""A position as 52 bytes: the form in which it reaches the engine, and a row of `encode`.

There is a byte for each card, in the order of `DECK`. It holds the code of the card that this one
lies on, or else ON_PLACE plus the index of its place: the bottom of a column, a cell, or home.
"""

from collections.abc import Sequence
from typing import Protocol

from freecell.cards import CODES, DECK, Card
from freecell.moves import FIRST_CELL, HOME
from freecell.rules import Rules
from freecell.rules.table import Table

ON_PLACE = len(DECK)
AT_HOME = ON_PLACE + HOME


class _Position(Protocol):
    @property
    def columns(self) -> Sequence[Sequence[Card]]: ...
    @property
    def cells(self) -> Sequence[Card | None]: ...


def pack(position: _Position) -> bytes:
    """The bytes of a Board or a Table."""
    data = bytearray([AT_HOME]) * len(DECK)
    for below, column in enumerate(position.columns, ON_PLACE):
        for card in column:
            code = CODES[card]
            data[code], below = below, code
    for cell, held in enumerate(position.cells, ON_PLACE + FIRST_CELL):
        if held:
            data[CODES[held]] = cell
    return bytes(data)


def unpack(data: bytes, rules: Rules) -> Table:
    """The position of bytes that are known to be one under these rules."""
    above = dict(zip(data, DECK, strict=True))
    columns = []
    for place in range(ON_PLACE, ON_PLACE + rules.columns):
        column, card = [], above.get(place)
        while card:
            column.append(card)
            card = above.get(CODES[card])
        columns.append(tuple(column))
    cells = (above.get(ON_PLACE + FIRST_CELL + cell) for cell in range(rules.cells))
    return Table(columns, cells, (data[suit::4].count(AT_HOME) for suit in range(4)), rules)
