"""A lost proof accounts for every position that the naive model can reach.

Comparing verdicts finds a wrong prune only if it cuts off a position's last win. These tests see
any position that it leaves out.
"""

import random

import pytest

from freecell import Rules, Status
from tests import naive, strategies
from tests._engine.prove.proofs import (
    AT_HOME,
    DOMINANCE,
    KINDS,
    OUTLINES,
    PLAIN,
    RELAXED_LEVEL,
    positions_of,
    prove,
    reachable,
    record,
)

MOST = 250


def aces_played(position):
    """The prover always sends aces home."""
    for place, card in naive.exposed(position).items():
        if card[0] == "A":
            return aces_played(naive.after(position, (place, "h")))
    return position


def any_moves(position):
    return map(aces_played, naive.neighbours(position))


def lifts(position):
    cells = [name for name in naive.cell_names(position) if name not in naive.exposed(position)]
    columns = [name for name in naive.exposed(position) if name in naive.COLUMN_NAMES]
    return [aces_played(naive.after(position, (name, *cells[:1]))) for name in columns if cells]


def small_losses(build, fill, runs, count):
    """Lost boards whose positions the naive model can list, with from none to seven cells."""
    rng = random.Random(build + fill + runs)
    while count:
        columns, cells = rng.randint(4, 7), rng.choice([0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7])
        rules = Rules(columns=columns, cells=cells, build=build, fill=fill, runs=runs)
        board = strategies.scattered(rng, rng.randint(16, 52), rules=rules)
        verdict, states, _ = prove(board, PLAIN, MOST)
        if verdict == Status.UNSOLVABLE and states > MOST // 4:
            count -= 1
            yield board


@pytest.mark.parametrize(("build", "fill", "runs"), KINDS)
def test_lifts_from_the_searched_positions_give_all_the_others(build, fill, runs):
    alternate = build == "alternate"
    for board in small_losses(build, fill, runs, 8 if alternate else 3):
        start = naive.from_board(board)
        real = reachable([aces_played(start)], any_moves, MOST)
        for shortcuts in [DOMINANCE] + [DOMINANCE | RELAXED_LEVEL] * alternate:
            verdict, records = record(board, shortcuts)
            assert verdict == Status.UNSOLVABLE
            searched = [position for spots in records for position in positions_of(start, spots)]
            covered = reachable(searched, lifts, 100 * MOST)
            assert covered >= real, board.to_text()
            assert covered == real or shortcuts & RELAXED_LEVEL, board.to_text()


@pytest.mark.parametrize(("build", "fill", "runs"), KINDS)
def test_the_outline_game_reaches_every_real_foundation(build, fill, runs):
    def cards_home(spots):
        return {card for card in spots if spots[card] == AT_HOME}

    for board in small_losses(build, fill, runs, 5):
        reached = [cards_home(spots) for spots in record(board, OUTLINES)[1]]
        for spots in record(board, PLAIN)[1]:
            assert any(cards_home(spots) <= homes for homes in reached), board.to_text()
