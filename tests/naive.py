"""A naive model of FreeCell and its relatives that shares no code with the package.

A card is a string such as "TD". A step is a pair of places in standard notation and moves one card.
"""

from collections import deque
from typing import NamedTuple

RANKS = "A23456789TJQK"
SUITS = "CDHS"
COLUMN_NAMES = tuple(str(number) for number in range(1, 19))
CELL_NAMES = tuple("abcdefgklm")


class Rules(NamedTuple):
    """The rules of play, apart from the numbers of columns and cells, which a position shows."""

    build: str = "alternate"
    fill: str = "any"
    runs: str = "limited"


class Position(NamedTuple):
    columns: tuple  # a tuple of cards for each column, deepest first
    cells: tuple  # a card or None for each cell
    homes: tuple  # the top rank of each suit, in the order of SUITS
    rules: Rules = Rules()


def from_board(board):
    return Position(
        tuple(tuple(str(card) for card in column) for column in board.columns),
        tuple(card and str(card) for card in board.cells),
        tuple(board.foundations[suit] for suit in SUITS),
        Rules(board.rules.build, board.rules.fill, board.rules.runs),
    )


def column_names(position):
    return COLUMN_NAMES[: len(position.columns)]


def cell_names(position):
    return CELL_NAMES[: len(position.cells)]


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


def fits(card, base, build="alternate"):
    if rank(card) + 1 != rank(base):
        return False
    if build == "alternate":
        return red(card) != red(base)
    return build == "any" or card[1] == base[1]


def takes(column, card, rules):
    """Whether a card may be put at the end of a column."""
    if column:
        return fits(card, column[-1], rules.build)
    return rules.fill == "any" or (rules.fill == "kings" and card[0] == "K")


def is_won(position):
    return position.homes == (13, 13, 13, 13)


def exposed(position):
    """A dict from each place to its exposed card."""
    tops = [column[-1] if column else None for column in position.columns]
    places = zip(
        column_names(position) + cell_names(position), [*tops, *position.cells], strict=True
    )
    return {place: card for place, card in places if card}


def steps(position):
    """Every legal single-card move, to every empty cell and every empty column."""
    tops = exposed(position)
    found = []
    for source, card in tops.items():
        if position.homes[SUITS.index(card[1])] == rank(card) - 1:
            found.append((source, "h"))
        for target, column in zip(COLUMN_NAMES, position.columns, strict=False):
            if takes(column, card, position.rules):
                found.append((source, target))
        for target in cell_names(position):
            if target not in tops:
                found.append((source, target))
    return found


def after(position, step):
    """The position after a step, which must be legal."""
    source, target = step
    columns, cells, homes = map(list, position[:3])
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
    return Position(tuple(columns), tuple(cells), tuple(homes), position.rules)


def stepwise_limit(position, target):
    """The longest run that could reach a column card by card."""
    limit = position.cells.count(None) + 1
    for name, column in zip(COLUMN_NAMES, position.columns, strict=False):
        if not column and name != target and position.rules.fill == "any":
            limit *= 2
    return limit


def after_run(position, source, target, count):
    """The position after a run moves between two columns, or None if the rules forbid it."""
    names, rules = column_names(position), position.rules
    if source == target or source not in names or target not in names:
        return None
    columns = list(position.columns)
    pile, base = columns[int(source) - 1], columns[int(target) - 1]
    if count > len(pile) or not takes(base, pile[-count], rules):
        return None
    if rules.runs == "limited" and count > stepwise_limit(position, target):
        return None
    run = pile[-count:]
    if not all(fits(run[i + 1], run[i], rules.build) for i in range(count - 1)):
        return None
    columns[int(source) - 1], columns[int(target) - 1] = pile[:-count], base + run
    return position._replace(columns=tuple(columns))


def runs(position):
    """Every legal move of several cards, as (source, target, count)."""
    found = []
    for source, pile in zip(COLUMN_NAMES, position.columns, strict=False):
        for count in range(2, len(pile) + 1):
            if not fits(pile[1 - count], pile[-count], position.rules.build):
                break
            for target in column_names(position):
                if after_run(position, source, target, count):
                    found.append((source, target, count))
    return found


def moves(position):
    """Every legal move, as (source, target, count)."""
    return [(*step, 1) for step in steps(position)] + runs(position)


def spare_places(position):
    """The empty cells and the empty columns, apart from the first of each."""
    tops = exposed(position)
    free = [name for name in cell_names(position) if name not in tops]
    empty = [name for name in column_names(position) if name not in tops]
    return free[1:] + empty[1:]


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
    """Whether a card can go home without losing a win (Blake and Gent, Corollary 3)."""
    homes = dict(zip(SUITS, position.homes, strict=True))
    opposite = min(homes[suit] for suit in ("CS" if red(card) else "DH"))
    same = homes[{"C": "S", "S": "C", "D": "H", "H": "D"}[card[1]]]
    r = rank(card)
    if homes[card[1]] != r - 1:
        return False
    if position.rules.build == "suit":
        return True
    if position.rules.build == "any":
        return min(position.homes) >= r - 2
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
    """The positions one move away, trying only the first empty cell and empty column.

    A move is a step or, where runs are unlimited, any run.
    """
    spare = spare_places(position)
    found = [after(position, step) for step in steps(position) if step[1] not in spare]
    if position.rules.runs == "unlimited":
        for source, target, count in runs(position):
            if target not in spare:
                found.append(after_run(position, source, target, count))
    return found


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
    """The fewest moves of `neighbours` that win, by breadth-first search; None if none do."""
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
