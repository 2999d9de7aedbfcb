"""Counts of the lines of play to a fixed depth, for each kind of rules."""

import random

import pytest

from freecell import deal
from tests import naive

DEPTH = 3
# From the deal, and from a later position that has runs and free space.
COUNTS = {
    "build=alternate fill=any runs=limited cells=1": (7, 3880),
    "build=alternate fill=any runs=unlimited cells=1": (9, 7241),
    "build=alternate fill=kings runs=limited cells=1": (7, 723),
    "build=alternate fill=kings runs=unlimited cells=1": (9, 1584),
    "build=alternate fill=none runs=limited cells=1": (7, 699),
    "build=alternate fill=none runs=unlimited cells=1": (9, 821),
    "build=suit fill=any runs=limited cells=1": (51, 2124),
    "build=suit fill=any runs=unlimited cells=1": (62, 2511),
    "build=suit fill=kings runs=limited cells=1": (51, 290),
    "build=suit fill=kings runs=unlimited cells=1": (62, 527),
    "build=suit fill=none runs=limited cells=1": (51, 290),
    "build=suit fill=none runs=unlimited cells=1": (62, 290),
    "build=any fill=any runs=limited cells=1": (284, 22142),
    "build=any fill=any runs=unlimited cells=1": (307, 29900),
    "build=any fill=kings runs=limited cells=1": (284, 1109),
    "build=any fill=kings runs=unlimited cells=1": (307, 2316),
    "build=any fill=none runs=limited cells=1": (284, 1039),
    "build=any fill=none runs=unlimited cells=1": (307, 1344),
    "10x10": (1653, 41251),
    "seahaven": (803, 3119),
    "fan": (128, 86),
    "9x0": (0, 488),
}


def perft(board, depth):
    moves = board.legal_moves()
    return len(moves) if depth == 1 else sum(perft(board.play(move), depth - 1) for move in moves)


def naive_perft(position, depth):
    if depth == 0:
        return 1
    spare, cells, total = naive.spare_places(position), naive.cell_names(position), 0
    for source, target, count in naive.moves(position):
        if target not in spare and not (source in cells and target in cells):
            if count == 1:
                total += naive_perft(naive.after(position, (source, target)), depth - 1)
            else:
                total += naive_perft(naive.after_run(position, source, target, count), depth - 1)
    return total


def opened(rules):
    """A position with the aces to the sixes home, and the rest in a few columns, partly built."""
    rng, start = random.Random(1), deal(1, rules=rules)
    cards = [card for card in sum(start.columns, start.cells) if card and card.rank > 6]
    filled = len(start.columns) - 1
    columns = [cards[i::filled] for i in range(filled)] + [[]]
    board = type(start)(columns, None, dict.fromkeys("CDHS", 6), rules=rules)
    for _ in range(30):
        builds = [m for m in board.legal_moves() if m.target.isdigit()]
        builds = [m for m in builds if board.columns[int(m.target) - 1]]
        board = board.play(*builds and [builds[int(rng.random() * len(builds))]])
    return board


@pytest.mark.parametrize("rules", COUNTS)
def test_the_counts_are_pinned_and_are_the_naive_models(rules):
    for board, count in zip((deal(1, rules=rules), opened(rules)), COUNTS[rules], strict=True):
        assert perft(board, DEPTH) == naive_perft(naive.from_board(board), DEPTH) == count
