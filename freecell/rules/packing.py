"""A position as 52 bytes: the form in which it reaches the engine, and a row of `encode`.

There is a byte for each card, in the order of `DECK`. It holds the code of the card that this one
lies on, or else ON_PLACE plus the index of its place: the bottom of a column, a cell, or home.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Protocol

from freecell.cards import CODES, DECK, SUITS, Card
from freecell.moves import FIRST_CELL, HOME, place_name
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
    find, columns = data.find, []
    for below in range(ON_PLACE, ON_PLACE + rules.columns):
        column = []
        while (below := find(below)) >= 0:
            column.append(DECK[below])
        columns.append(tuple(column))
    held = map(find, range(ON_PLACE + FIRST_CELL, ON_PLACE + FIRST_CELL + rules.cells))
    cells = [None if code < 0 else DECK[code] for code in held]
    return Table(columns, cells, [data[suit::4].count(AT_HOME) for suit in range(4)], rules)


def describe_fault(data: Sequence[int], rules: Rules) -> str:
    """Why 52 numbers that the engine has refused are no position under these rules."""
    above: dict[int, Card] = {}
    for card, below in zip(DECK, data, strict=True):
        if fault := _support_fault(card, below, data, rules):
            return fault
        if below != AT_HOME and below in above:
            where = f"on {DECK[below]}" if below < ON_PLACE else f"in {_place(below)} on no card"
            return f"two cards, {above[below]} and {card}, lie {where}"
        above[below] = card
    # Each card lies on something of its own, so those that no column reaches form cycles.
    placed = set(chain(*unpack(bytes(data), rules).columns))
    loose = (c for c, below in zip(DECK, data, strict=True) if below < ON_PLACE and c not in placed)
    cycle = [next(loose)]
    while len(cycle) == 1 or cycle[-1] is not cycle[0]:
        cycle.append(DECK[data[CODES[cycle[-1]]]])
    return f"cards lie on each other in a cycle ({' on '.join(map(str, cycle))})"


def _support_fault(card: Card, below: int, data: Sequence[int], rules: Rules) -> str | None:
    """What is wrong with the one thing that a card lies on, if anything is."""
    if not 0 <= below <= AT_HOME:
        return f"{card} has the value {below}, which is outside 0 to {AT_HOME}"
    if below < ON_PLACE:
        if ON_PLACE + FIRST_CELL <= data[below] <= AT_HOME:
            return f"{card} lies on {DECK[below]}, which is in {_place(data[below])}"
    elif below == AT_HOME:
        lower = CODES[card] - len(SUITS)
        if lower >= 0 and data[lower] != AT_HOME:
            return f"{card} is on the foundation, but {DECK[lower]} is not"
    elif not (below - ON_PLACE < rules.columns or 0 <= below - ON_PLACE - FIRST_CELL < rules.cells):
        return f"{card} lies in {_place(below)}, which {rules} does not have"
    return None


def _place(value: int) -> str:
    return place_name(value - ON_PLACE)
