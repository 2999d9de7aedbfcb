"""The complete search alone: each shortcut against the search without it, and pausing."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell
from freecell import Rules, Status, _core
from tests import naive, strategies
from tests._engine.probes import work
from tests._engine.prove.proofs import (
    ALL,
    CAUTION,
    DOMINANCE,
    HORNES_RULE,
    KINDS,
    OPEN_LINKS,
    OUTLINES,
    PLAIN,
    SAFE_MOVES,
    SAFE_STACKING,
    SHAPES,
    crowded_losses,
    prove,
    reachable,
    record,
)

ALONE = [HORNES_RULE, SAFE_MOVES, OPEN_LINKS | SHAPES, OUTLINES, DOMINANCE]
MIXES = [PLAIN, *ALONE, OPEN_LINKS | CAUTION, ALL]


def compare(boards, max_states):
    """Check that no two searches disagree.

    Count the wins found with every shortcut on, and the losses proved both so and with none.
    """
    agreed = Counter()
    for board in boards:
        verdicts = {shortcuts: prove(board, shortcuts, max_states)[0] for shortcuts in MIXES}
        found = {*verdicts.values(), freecell.solve(board, mode="fast", max_states=10**3).status}
        assert not found >= {Status.SOLVED, Status.UNSOLVABLE}, board.to_text()
        if verdicts[ALL] in (Status.SOLVED, verdicts[PLAIN]):
            agreed[verdicts[ALL]] += 1
    return agreed


def narrow_positions(rng, rules, count):
    """Positions on the edge between won and lost, where a wrong prune would show.

    Each has one card more in play than the last if that was won, and otherwise one fewer.
    """
    cards = 12 if rules.fill == "none" else 32
    for _ in range(count):
        board = strategies.scattered(rng, cards, rules=rules)
        yield board
        won = prove(board, ALL, 600)[0] == Status.SOLVED
        cards = min(52, cards + 2) if won else cards - 3


def test_deal_11982_has_61643_positions_under_safe_moves():
    assert prove(freecell.deal(11982), SAFE_MOVES)[:2] == (Status.UNSOLVABLE, 61_643)


@pytest.mark.parametrize("shortcuts", [*ALONE, ALL])
def test_each_shortcut_saves_work(shortcuts):
    verdict, states, _ = prove(freecell.deal(11982), shortcuts)
    assert verdict == Status.UNSOLVABLE
    assert states < prove(freecell.deal(11982), PLAIN)[1]


def test_shapes_save_work():
    board = freecell.deal(5_002_000_144, rules="beleaguered_castle")
    assert prove(board, ALL, 20_000)[0] == Status.UNSOLVABLE
    assert prove(board, ALL & ~SHAPES, 20_000)[0] == Status.UNKNOWN


@pytest.mark.parametrize(("build", "fill", "runs"), KINDS)
def test_a_proof_visits_exactly_the_positions_that_the_naive_model_reaches(build, fill, runs):
    def neighbours(position):
        return map(naive.autoplayed, naive.neighbours(position))

    rng = random.Random(build + fill + runs)
    sizes = []
    while len(sizes) < 3:
        columns, cells = rng.randint(4, 9), rng.randint(0, 2)
        rules = Rules(columns=columns, cells=cells, build=build, fill=fill, runs=runs)
        board = strategies.scattered(rng, rng.randint(20, 52), rules=rules)
        verdict, states, _ = prove(board, SAFE_MOVES, 150)
        if verdict == Status.UNSOLVABLE and states > 10:
            start = naive.autoplayed(naive.from_board(board))
            assert states == len(reachable([start], neighbours, 150)), board.to_text()
            sizes.append(states)


@pytest.mark.parametrize(
    ("cells", "deals", "wins", "losses"), [(0, 200, 0, 180), (1, 60, 2, 20), (2, 45, 2, 1)]
)
def test_shortcuts_change_no_verdict_of_a_deal(cells, deals, wins, losses):
    agreed = compare((freecell.deal(n, cells=cells) for n in range(1, deals + 1)), 5_000)
    assert agreed[Status.SOLVED] >= wins
    assert agreed[Status.UNSOLVABLE] >= losses


@pytest.mark.parametrize("cells", range(8))
def test_shortcuts_change_no_verdict_in_mid_game(cells):
    rng = random.Random(cells)
    agreed = compare((strategies.random_position(rng, cells) for _ in range(20)), 1_000)
    agreed += compare(crowded_losses(cells), 3_000)
    assert min(agreed[Status.SOLVED], agreed[Status.UNSOLVABLE]) >= 3


@pytest.mark.parametrize(("build", "fill", "runs"), KINDS)
def test_shortcuts_change_no_verdict_under_any_rules(build, fill, runs):
    rng = random.Random(build + fill + runs)
    agreed = Counter()
    for columns, cells in [(4, 0), (4, 0), (4, 3), (5, 1), (7, 2), (11, 0)]:
        rules = Rules(columns=columns, cells=cells, build=build, fill=fill, runs=runs)
        agreed += compare(narrow_positions(rng, rules, 8), 600)
    assert min(agreed[Status.SOLVED], agreed[Status.UNSOLVABLE]) >= 3


def test_safe_stacking_saves_work_and_changes_no_verdict():
    verdicts, saved = Counter(), 0
    for board in narrow_positions(
        random.Random(1), Rules(columns=9, cells=0, build="suit", fill="kings"), 150
    ):
        verdict, states, _ = prove(board, SAFE_MOVES | SAFE_STACKING)
        expected, plain_states, _ = prove(board, SAFE_MOVES)
        assert verdict == expected, board.to_text()
        verdicts[verdict] += 1
        saved += plain_states - states
    assert saved > 0
    assert min(verdicts[Status.SOLVED], verdicts[Status.UNSOLVABLE]) >= 30


@settings(max_examples=100)
@given(strategies.family_endgames(max_cards=9))
def test_the_verdict_is_the_naive_models(board):
    won = naive.solvable(naive.from_board(board))
    assert prove(board, ALL)[0] == (Status.SOLVED if won else Status.UNSOLVABLE)


@pytest.mark.parametrize(("cells", "deals"), [(0, 20_000), (1, 300)])
def test_no_shortcut_loses_a_narrow_win(cells, deals):
    """With so few cells there are few ways to win, so unsound pruning would show."""
    rng = random.Random(cells)
    batch = freecell.solve_many(range(1, deals + 1), cells=cells, keep_moves=True, max_states=2_000)
    found = Counter()
    for row in np.flatnonzero(batch.status == Status.SOLVED)[:12]:
        result = batch[row]
        for played in (0, *rng.sample(range(len(result.moves) // 2), 2)):
            board = result.board.play(*result.moves[:played])
            for shortcuts in (SAFE_MOVES, OPEN_LINKS, OUTLINES, DOMINANCE, ALL):
                verdict, _, _ = prove(board, shortcuts, 12_000)
                assert verdict != Status.UNSOLVABLE, board.to_text()
                found[shortcuts] += verdict == Status.SOLVED
    assert min(found.values()) >= 5


PAUSE_SEEDS = st.integers(1, 2**64 - 1)
HARD_DEALS = st.builds(freecell.deal, st.integers(1, 10**6), cells=st.integers(1, 2))


@settings(max_examples=150)
@given(HARD_DEALS | strategies.family_positions(), st.sampled_from([ALL, *MIXES]), PAUSE_SEEDS)
def test_pausing_at_random_points_changes_nothing(board, shortcuts, seed):
    assert prove(board, shortcuts, 5_000, pause_seed=seed) == prove(board, shortcuts, 5_000)


@pytest.mark.parametrize("seed", [64, 63])  # 64 pauses after every position
def test_a_paused_proof_records_the_same_losses(seed):
    board = freecell.deal(1, cells=2)
    verdict, records = record(board, ALL, pause_seed=seed)
    assert verdict == Status.UNSOLVABLE
    assert np.array_equal(records, record(board, ALL)[1])


@pytest.mark.parametrize("limit", ["max_states", "max_memory"])
def test_a_limit_never_makes_a_proof(limit):
    board = freecell.deal(3, cells=2)
    amounts = range(0, 4_000, 97) if limit == "max_states" else range(0, 400_000, 9_973)
    verdicts = {prove(board, ALL, pause_seed=5, **{limit: amount})[0] for amount in amounts}
    assert prove(board, ALL)[0] == Status.SOLVED
    assert Status.UNKNOWN in verdicts
    assert Status.UNSOLVABLE not in verdicts


@pytest.mark.parametrize(
    ("number", "cells", "status"), [(6617898950, 3, Status.UNSOLVABLE), (13599, 1, Status.SOLVED)]
)
def test_many_siblings_give_no_false_win(number, cells, status):
    """Merged carelessly, these deals' siblings cost the exact level millions of positions."""
    assert freecell.solve(number, cells=cells, mode="fast", max_states=10**6).status == status


def test_a_certificate_turns_cautious_after_false_wins():
    """Without that, this one takes over twenty times the positions."""
    board = freecell.deal(8010909885, cells=3)
    answer, *_ = work(_core.Task.RECORD, board, 5_000_000, shortcuts=_core.CERTIFICATE_SHORTCUTS)
    assert answer == Status.UNSOLVABLE
