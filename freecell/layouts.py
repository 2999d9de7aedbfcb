"""Why some cards are no position. The engine decides whether they are one; this module says why.

A packed position, as _engine/base/position.pxd describes it, has a byte for each card of `DECK`:
the code of the card that it lies on, or else ON_PLACE plus the index of its place.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from freecell._support.checks import counted, quote, whole_number
from freecell.cards import CODES, DECK, RANKS, SUITS, Card
from freecell.errors import BoardError
from freecell.moves import FIRST_CELL, HOME, MAX_CELLS, place_name
from freecell.rules import Rules, is_freecell, resolve, with_cell_count

ON_PLACE = len(DECK)
AT_HOME = ON_PLACE + HOME

_T = TypeVar("_T")


def read_parts(
    columns: Iterable[Iterable[Card | str]],
    cells: Iterable[Card | str | None] | None,
    foundations: Mapping[str, int] | None,
    rules: Rules | str | None,
) -> tuple[list[tuple[Card, ...]], list[Card | None], list[int], Rules]:
    """The arguments of `Board` as cards, in as many places as their rules have."""
    game = resolve(rules)
    piles = [tuple(map(_card, _items(pile, "a column"))) for pile in _items(columns, "columns")]
    given = [None] * game.cells if cells is None else _items(cells, "cells")
    held = [None if card is None else _card(card) for card in given]
    homes = _homes({} if foundations is None else foundations)
    check_columns(len(piles), game)
    if len(held) == game.cells:
        return piles, held, homes, game
    if rules is not None:
        raise BoardError(f"{counted(len(held), 'cell')} where {game} has {game.cells}")
    if len(held) > MAX_CELLS:
        raise BoardError(f"{len(held)} cells where at most {MAX_CELLS} are allowed")
    return piles, held, homes, with_cell_count(game, len(held))


def no_deck(
    piles: Sequence[Sequence[Card]], held: Sequence[Card | None], homes: Sequence[int]
) -> BoardError:
    """The error for parts that are not one whole deck."""
    placed = [entry for index, pile in enumerate(piles) for entry in _with_places(pile, index)]
    placed += [(card, place_name(index)) for index, card in enumerate(held, FIRST_CELL) if card]
    return BoardError("; ".join(card_faults(placed, homes)))


def too_few_cells(held: Sequence[Card | None], cells: int) -> BoardError:
    """The error for cards in cells that will not go into so many."""
    names = [str(card) for card in held if card]
    return BoardError(
        f"{counted(len(names), 'card')} in cells ({' '.join(names)}), but {counted(cells, 'cell')}"
    )


def card_faults(placed: Iterable[tuple[Card, str]], homes: Sequence[int]) -> list[str]:
    """What keeps cards, each with a name for where it lies, from making one whole deck."""
    where: dict[Card, list[str]] = {}
    for card, place in placed:
        where.setdefault(card, []).append(place)
    at_home = {card for suit, top in enumerate(homes) for card in DECK[suit : 4 * top : 4]}
    if sum(map(len, where.values())) + len(at_home) == len(at_home.union(where)) == len(DECK):
        return []
    faults = []
    repeated = [card for card in DECK if len(where.get(card, ())) > 1]
    for card in repeated[:4]:
        places = where[card]
        times = "twice" if len(places) == 2 else f"{len(places)} times"
        faults.append(f"{card} appears {times} ({' and '.join(places[:4])})")
    if repeated[4:]:
        faults.append(f"also repeated: {' '.join(map(str, repeated[4:]))}")
    if both := [f"{card} ({where[card][0]})" for card in DECK if card in at_home and card in where]:
        verb = "is" if len(both) == 1 else "are"
        listed = " and ".join(both) if len(both) <= 4 else f"{', '.join(both[:4])} and more"
        faults.append(f"{listed} {verb} also on the foundation")
    if missing := [str(card) for card in DECK if card not in where and card not in at_home]:
        faults.append(f"{' '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    return faults


def _with_places(pile: Sequence[Card], index: int) -> list[tuple[Card, str]]:
    """Each card with the name of its column, and with its depth if the column holds it twice."""
    name = place_name(index)
    if len(set(pile)) == len(pile):
        return [(card, name) for card in pile]
    times = Counter(pile)
    return [
        (card, f"{name}, card {depth}" if times[card] > 1 else name)
        for depth, card in enumerate(pile, 1)
    ]


def check_columns(count: int, rules: Rules) -> None:
    """Raise BoardError unless the rules have so many columns."""
    if count != rules.columns:
        game = "" if is_freecell(rules) else f" for {rules}"
        raise BoardError(f"{counted(count, 'column')} where {rules.columns} are expected{game}")


def _items(items: Iterable[_T], name: str) -> Iterable[_T]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list or a tuple, not {quote(items)}")
    return items


def _card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(card)


def _homes(foundations: Mapping[str, int]) -> list[int]:
    if not isinstance(foundations, Mapping):
        raise TypeError(f"foundations must map suits to ranks, not {quote(foundations)}")
    for suit in foundations:
        if suit not in tuple(SUITS):
            raise BoardError(f"a foundation's suit must be C, D, H or S, not {quote(suit)}")
    try:
        return [
            whole_number(foundations.get(suit, 0), f"foundation {suit}", 0, len(RANKS))
            for suit in SUITS
        ]
    except ValueError as error:
        raise BoardError(str(error)) from None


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
    placed = set()
    for below in range(ON_PLACE, ON_PLACE + rules.columns):
        while below in above:
            placed.add(above[below])
            below = CODES[above[below]]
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
