"""Running the prover alone, and reading what it records."""

import random
from functools import cache
from itertools import combinations, product

import numpy as np

from freecell import Status, _bridge, _core
from freecell.board import moves_of
from freecell.limits import Limits
from freecell.solver import engine_board
from tests import naive, strategies
from tests._engine.probes import work

# The shortcuts of flood.pxd.
PLAIN, HORNES_RULE, OPEN_LINKS, OUTLINES, DOMINANCE, SAFE_MOVES = 0, 1, 2, 4, 8, 16
SAFE_STACKING, SHAPES, ALL, CAUTION = 32, 64, 127, 128
KINDS = list(
    product(["alternate", "suit", "any"], ["any", "kings", "none"], ["limited", "unlimited"])
)

# The spots of records.pxd.
AT_HOME, UNMOVED, IN_CELL, ON_TABLE, ANYWHERE_LOOSE, ON_SUIT, ON_EITHER = 0, 1, 2, 3, 4, 8, 12
UNMOVED_IN_SHAPE = 5
DECK = [rank + suit for rank in naive.RANKS for suit in naive.SUITS]


def prove(board, shortcuts, max_states=None, **options):
    """The verdict, the positions searched and any win, which is replayed on the naive model."""
    answer, _, states, _, _, moves = work(
        _core.Task.PROVE, board, max_states, keep_moves=True, shortcuts=shortcuts, **options
    )
    if answer == Status.SOLVED:
        assert naive.is_won(naive.replay(naive.from_board(board), moves_of(moves)))
    return Status(answer), states, moves


def record(board, shortcuts, max_states=None, **options):
    """The verdict and the records, as an array with a row for each and a spot for each card."""
    request = Limits(max_states).request(_core.Task.RECORD, shortcuts=shortcuts, **options)
    verdict, _, _, data = _bridge.run_recording(request, engine_board(board))
    pairs = np.frombuffer(data, np.uint8)
    return Status(verdict), np.stack([pairs >> 4, pairs & 15], axis=1).reshape(-1, len(DECK))


def positions_of(start, row):
    """The naive positions that the record of a tableau stands for."""
    spots = dict(zip(DECK, row.tolist(), strict=True))
    roots = [tuple(card for card in column if spots[card] == UNMOVED) for column in start.columns]
    roots = [*filter(None, roots), *((card,) for card in DECK if spots[card] == ON_TABLE)]
    layouts = [roots]
    for card in reversed(DECK):
        if spots[card] >= ON_SUIT:
            suits = naive.SUITS if spots[card] == ON_EITHER else naive.SUITS[spots[card] - ON_SUIT]
            layouts = [
                [*columns[:i], (*column, card), *columns[i + 1 :]]
                for columns in layouts
                for i, column in enumerate(columns)
                if column[-1][1] in suits and naive.takes(column, card, start.rules)
            ]
    homes = tuple(
        sum(spots[rank + suit] == AT_HOME for rank in naive.RANKS) for suit in naive.SUITS
    )
    held = {card for card in DECK if spots[card] == IN_CELL}
    positions = []
    for alone in combinations(held, max(0, len(held) - len(start.cells))):
        cells = (*(held - set(alone)), *[None] * len(start.cells))[: len(start.cells)]
        for runs in layouts:
            columns = (*runs, *zip(alone), *[()] * (len(start.columns) - len(runs) - len(alone)))
            positions.append(naive.Position(columns, cells, homes, start.rules))
    return positions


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


def crowded_deal(rng, cells):
    """A deal after cards were put in its cells at random, until one or none was left free."""
    position = naive.microsoft_deal(rng.randint(1, 2**33 - 1), cells)
    for cell in naive.cell_names(position)[rng.randint(0, 1) :]:
        column = rng.choice([name for name in naive.exposed(position) if name.isdigit()])
        position = naive.after(position, (column, cell))
    return strategies.to_board(position)


@cache
def crowded_losses(cells):
    """Three lost FreeCell positions that the search with no shortcut can finish."""
    rng = random.Random(cells)
    boards = []
    while len(boards) < 3:
        board = crowded_deal(rng, cells)
        verdict, states, _ = prove(board, PLAIN, 1_000)
        if verdict == Status.UNSOLVABLE and states > 50:
            boards.append(board)
    return boards
