"""Running the prover alone, and reading what it records."""

from itertools import product

from freecell import Status, _bridge, _core
from tests import naive

# The shortcuts of flood.pxd.
PLAIN, HORNES_RULE, RELAXED_LEVEL, OUTLINES, DOMINANCE, SAFE_MOVES, ALL = 0, 1, 2, 4, 8, 16, 31
KINDS = list(
    product(["alternate", "suit", "any"], ["any", "kings", "none"], ["limited", "unlimited"])
)

# The spots of records.pxd.
AT_HOME, UNMOVED, IN_CELL, ON_TABLE, ANYWHERE_LOOSE, ON_SUIT, ON_EITHER = 0, 1, 2, 3, 4, 8, 12
DECK = [rank + suit for rank in naive.RANKS for suit in naive.SUITS]


def prove(board, shortcuts, max_states=None, **options):
    """The verdict, the positions searched and any win, which is replayed on the naive model."""
    request = _bridge.make_request(
        _core.Task.PROVE, max_states, keep_moves=True, shortcuts=shortcuts, **options
    )
    answer, _, states, _, _, moves = _bridge.run_one(request, _bridge.pack(board))
    if answer == Status.SOLVED:
        assert naive.is_won(naive.replay(naive.from_board(board), _bridge.unpack_moves(moves)))
    return Status(answer), states, moves


def record(board, shortcuts, max_states=None, **options):
    """The verdict and the records, each as a dict from card to spot."""
    request = _bridge.make_request(_core.Task.RECORD, max_states, shortcuts=shortcuts, **options)
    verdict, _, _, data = _bridge.record_proof(request, board)
    spots = [int(digit, 16) for digit in data.hex()]
    records = [dict(zip(DECK, spots[i : i + 52], strict=True)) for i in range(0, len(spots), 52)]
    return Status(verdict), records


def positions_of(start, spots):
    """The naive positions that the record of a tableau stands for."""
    roots = [tuple(card for card in column if spots[card] == UNMOVED) for column in start.columns]
    roots = [*filter(None, roots), *((card,) for card in DECK if spots[card] == ON_TABLE)]
    layouts = [roots + [()] * (len(start.columns) - len(roots))]
    for card in reversed(DECK):
        if spots[card] >= ON_SUIT:
            suits = naive.SUITS if spots[card] == ON_EITHER else naive.SUITS[spots[card] - ON_SUIT]
            layouts = [
                [*columns[:i], (*column, card), *columns[i + 1 :]]
                for columns in layouts
                for i, column in enumerate(columns)
                if column and column[-1][1] in suits and naive.takes(column, card, start.rules)
            ]
    cells = [card for card in DECK if spots[card] == IN_CELL]
    cells += [None] * (len(start.cells) - len(cells))
    homes = [sum(spots[rank + suit] == AT_HOME for rank in naive.RANKS) for suit in naive.SUITS]
    return [
        naive.Position(tuple(columns), tuple(cells), tuple(homes), start.rules)
        for columns in layouts
    ]


def reachable(starts, neighbours, limit):
    """The keys of all the positions that follow from some, or None if there are too many."""
    stack = list(starts)
    seen = set(map(naive.key, stack))
    while stack and len(seen) <= limit:
        for child in neighbours(stack.pop()):
            if naive.key(child) not in seen:
                seen.add(naive.key(child))
                stack.append(child)
    return None if stack else seen
