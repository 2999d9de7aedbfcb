"""A naive model of FreeCell that shares no code with the package.

A card is a string such as "TD". A step is a pair of places in standard notation and moves one card.
"""

from collections import deque
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
COLUMN_NAMES = "12345678"
CELL_NAMES = "abcdefg"


class Position(NamedTuple):
    columns: tuple  # eight tuples of cards, deepest first
    cells: tuple  # a card or None for each cell
    homes: tuple  # the top rank of each suit, in the order of SUITS


def from_board(board):
    return Position(
        tuple(tuple(str(card) for card in column) for column in board.columns),
        tuple(card and str(card) for card in board.cells),
        tuple(board.foundations[suit] for suit in SUITS),
    )


def microsoft_deal(number, cells=4):
    deck = [rank + suit for rank in RANKS for suit in SUITS]
    columns = [[] for _ in range(8)]
    x = number % 2**32
    for i in range(52):
        x = (214013 * x + 2531011) % 2**32
        high = x // 2**16
        if number < 2**31:
            r = high % 2**15
        elif number < 2**32:
            r = high % 2**15 + 2**15
        else:
            r = high + 1
        j = r % len(deck)
        columns[i % 8].append(deck[j])
        deck[j] = deck[-1]
        deck.pop()
    return Position(tuple(map(tuple, columns)), (None,) * cells, (0, 0, 0, 0))


def rank(card):
    return RANKS.index(card[0]) + 1


def red(card):
    return card[1] in "DH"


def fits(card, base):
    return rank(card) + 1 == rank(base) and red(card) != red(base)


def is_won(position):
    return position.homes == (13, 13, 13, 13)


def exposed(position):
    """A dict from each place to its exposed card."""
    tops = [column[-1] if column else None for column in position.columns]
    places = zip(COLUMN_NAMES + CELL_NAMES, [*tops, *position.cells], strict=False)
    return {place: card for place, card in places if card}


def steps(position):
    """Every legal single-card move, to every empty cell and every empty column."""
    tops = exposed(position)
    found = []
    for source, card in tops.items():
        if position.homes[SUITS.index(card[1])] == rank(card) - 1:
            found.append((source, "h"))
        for target in COLUMN_NAMES:
            if target not in tops or fits(card, tops[target]):
                found.append((source, target))
        for target in CELL_NAMES[: len(position.cells)]:
            if target not in tops:
                found.append((source, target))
    return found


def after(position, step):
    """The position after a step, which must be legal."""
    source, target = step
    columns, cells, homes = map(list, position)
    if source in COLUMN_NAMES:
        card = columns[int(source) - 1][-1]
        columns[int(source) - 1] = columns[int(source) - 1][:-1]
    else:
        card = cells[CELL_NAMES.index(source)]
        cells[CELL_NAMES.index(source)] = None
    if target in COLUMN_NAMES:
        columns[int(target) - 1] += (card,)
    elif target == "h":
        homes[SUITS.index(card[1])] += 1
    else:
        cells[CELL_NAMES.index(target)] = card
    return Position(tuple(columns), tuple(cells), tuple(homes))


def after_run(position, source, target, count):
    """The position after a run moves between two columns, or None if the rules forbid it."""
    if source == target or source not in COLUMN_NAMES or target not in COLUMN_NAMES:
        return None
    columns = list(position.columns)
    pile, base = columns[int(source) - 1], columns[int(target) - 1]
    limit = position.cells.count(None) + 1
    for name, column in zip(COLUMN_NAMES, columns, strict=True):
        if not column and name != target:
            limit *= 2
    if count > len(pile) or count > limit:
        return None
    chain = base[-1:] + pile[-count:]
    if not all(fits(chain[i + 1], chain[i]) for i in range(len(chain) - 1)):
        return None
    columns[int(source) - 1], columns[int(target) - 1] = pile[:-count], base + pile[-count:]
    return position._replace(columns=tuple(columns))


def replay(position, moves):
    """The position after moves that have a source, a target and a count. Each must be legal."""
    for move in moves:
        step = (str(move.source), str(move.target))
        if move.count == 1:
            assert step in steps(position), f"illegal move {move}"
            position = after(position, step)
        else:
            position = after_run(position, *step, move.count)
            assert position is not None, f"illegal run {move}"
    return position


def is_safe(position, card):
    """Whether Horne's rule or Raymond's clause sends a card home."""
    homes = dict(zip(SUITS, position.homes, strict=True))
    opposite = min(homes[suit] for suit in ("CS" if red(card) else "DH"))
    same = homes[{"C": "S", "S": "C", "D": "H", "H": "D"}[card[1]]]
    r = rank(card)
    if homes[card[1]] != r - 1:
        return False
    return r <= 2 or opposite >= r - 1 or (opposite >= r - 2 and same >= r - 3)


def autoplayed(position):
    """The position after every safe card has gone home."""
    for place, card in exposed(position).items():
        if is_safe(position, card):
            return autoplayed(after(position, (place, "h")))
    return position


def key(position):
    """The same for positions that differ only in the order of columns or of cells."""
    return tuple(sorted(position.columns)), frozenset(position.cells) - {None}


def neighbours(position):
    """The positions one step away, trying only the first empty cell and empty column."""
    tops = exposed(position)
    free = [name for name in CELL_NAMES[: len(position.cells)] if name not in tops]
    empty = [name for name in COLUMN_NAMES if name not in tops]
    equals = free[1:] + empty[1:]
    return [after(position, step) for step in steps(position) if step[1] not in equals]


def solvable(position, *, autoplay=False, limit=None):
    """Exhaustive search: True, False, or None once more than `limit` positions were seen."""
    settle = autoplayed if autoplay else lambda position: position
    stack = [settle(position)]
    seen = {key(stack[0])}
    while stack:
        position = stack.pop()
        if is_won(position):
            return True
        if limit is not None and len(seen) > limit:
            return None
        # The order only finds wins sooner; nothing is left out.
        for child in sorted(map(settle, neighbours(position)), key=lambda p: sum(p.homes)):
            if key(child) not in seen:
                seen.add(key(child))
                stack.append(child)
    return False


def distance(position):
    """The fewest single-card moves that win, by breadth-first search; None if none do."""
    queue = deque([(position, 0)])
    seen = {key(position)}
    while queue:
        position, length = queue.popleft()
        if is_won(position):
            return length
        for child in neighbours(position):
            if key(child) not in seen:
                seen.add(key(child))
                queue.append((child, length + 1))
    return None
