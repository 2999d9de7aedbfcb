"""Pinned totals of searched positions: a refactoring keeps them, and tuning changes them."""

import pytest

import freecell

FIRST_DEAL = 6_000_000_001


@pytest.mark.parametrize(
    ("cells", "deals", "states", "unsolvable"),
    [
        (4, 20_000, 493_361, 0),
        (3, 2_000, 363_073, 14),
        (2, 300, 318_967, 62),
        (1, 300, 390_284, 246),
        (0, 2_000, 399_472, 1_997),
    ],
)
def test_positions_searched(cells, deals, states, unsolvable):
    batch = freecell.solve_many(range(FIRST_DEAL, FIRST_DEAL + deals), cells=cells)
    assert (batch.states.sum(), len(batch.unsolvable)) == (states, unsolvable)


def test_positions_in_a_proof():
    result = freecell.solve(11982)
    assert (result.status, result.states) == (freecell.Status.UNSOLVABLE, 12_615)
