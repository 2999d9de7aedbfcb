"""A lost proof accounts for every position that can be reached.

Comparing verdicts finds a wrong prune only if it cuts off a position's last win. These tests see
any position that it leaves out.
"""

import random
from itertools import product

import numpy as np
import pytest

from freecell import Rules, Status
from tests import naive, strategies
from tests._engine.prove.proofs import (
    AT_HOME,
    DOMINANCE,
    KINDS,
    ON_SUIT,
    OPEN_LINKS,
    PLAIN,
    SHAPES,
    UNMOVED,
    UNMOVED_IN_SHAPE,
    crowded_losses,
    positions_of,
    prove,
    reachable,
    record,
)

MOST = 150


def aces_played(position):
    """The prover always sends aces home."""
    for place, card in naive.exposed(position).items():
        if card[0] == "A":
            return aces_played(naive.after(position, (place, "h")))
    return position


def any_moves(position):
    return map(aces_played, naive.neighbours(position))


def lifts(position):
    """The positions after a card goes to a free cell, or to an empty column that is like one."""
    free = set(naive.cell_names(position))
    if position.rules[1:] == ("any", "limited"):
        free |= set(naive.column_names(position))
    free -= {*naive.exposed(position), *naive.spare_places(position)}
    return [
        aces_played(naive.after(position, step)) for step in product(naive.exposed(position), free)
    ]


def small_losses(rng, build, fill, runs, count, most):
    """Lost boards with up to so many positions, with from none to seven cells."""
    while count:
        columns, cells = rng.randint(4, 7), rng.choice([0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7])
        rules = Rules(columns=columns, cells=cells, build=build, fill=fill, runs=runs)
        board = strategies.scattered(rng, rng.randint(14, 24 + 4 * columns), rules=rules)
        verdict, states, _ = prove(board, PLAIN, most)
        if verdict == Status.UNSOLVABLE and states > most // 4:
            count -= 1
            yield board


@pytest.mark.parametrize(("build", "fill", "runs"), KINDS)
def test_lifts_from_the_searched_positions_give_all_the_others(build, fill, runs):
    rng = random.Random(build + fill + runs)
    for board in small_losses(rng, build, fill, runs, 2, MOST):
        start = naive.from_board(board)
        real = reachable([aces_played(start)], any_moves, MOST)
        for shortcuts in [DOMINANCE] + [DOMINANCE | OPEN_LINKS] * (build == "alternate"):
            verdict, records = record(board, shortcuts)
            assert verdict == Status.UNSOLVABLE
            searched = [position for row in records for position in positions_of(start, row)]
            covered = reachable(searched, lifts, 100 * MOST)
            assert covered >= real, board.to_text()
            assert covered == real or shortcuts & OPEN_LINKS, board.to_text()


def card_sets(records, shortcuts):
    """Each record's cards at home, unmoved, and unmoved or stacked, as the bits of a word."""
    bits = 1 << np.arange(52)
    unmoved = (records == UNMOVED) | (records == UNMOVED_IN_SHAPE)
    unlifted = unmoved | (records >= ON_SUIT)
    if shortcuts & SHAPES:  # only the number of each rank counts
        unlifted = np.sort(unlifted.reshape(-1, 13, 4)).reshape(-1, 52)
    return (records == AT_HOME) @ bits, unmoved @ bits, unlifted @ bits


def assert_covered(board):
    """Each position has a searched one with the same foundations and no further card lifted.

    This ignores which parent a card is on, and in return can check much larger proofs.
    """
    _, records = record(board, PLAIN)
    relaxed = SHAPES if board.rules.build == "any" else OPEN_LINKS
    for shortcuts in (DOMINANCE, relaxed, DOMINANCE | relaxed):
        homes, unmoved, unlifted = card_sets(records, shortcuts)
        searched = card_sets(record(board, shortcuts)[1], shortcuts)
        for home in np.unique(homes):
            ours, theirs = homes == home, searched[0] == home
            missing = unmoved[ours, None] & ~searched[1][theirs]
            missing |= unlifted[ours, None] & ~searched[2][theirs]
            assert (missing == 0).any(axis=1).all(), board.to_text()


@pytest.mark.parametrize(("build", "fill", "runs"), KINDS)
def test_larger_proofs_are_covered(build, fill, runs):
    rng = random.Random(build + fill + runs)
    count = 15 if (fill, runs) == ("any", "limited") else 3
    for board in small_losses(rng, build, fill, runs, count, 2_000):
        assert_covered(board)


@pytest.mark.parametrize("cells", range(1, 8))
def test_proofs_of_freecell_are_covered(cells):
    for board in crowded_losses(cells):
        assert_covered(board)
