import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings

from freecell import IllegalMoveError, Move, Status, Tables, _core, deal, decode, encode, solve
from freecell.rules import PRESETS, engine_code
from tests import strategies


def legal(tables, game):
    return [tables.move(game, action) for action in np.flatnonzero(tables.masks[game])]


@given(strategies.family_positions())
@settings(max_examples=150)
def test_masks_are_the_legal_moves_and_stepping_is_playing(board):
    actions = np.flatnonzero(Tables([board]).masks[0])
    tables = Tables([board] * len(actions), rules=board.rules)
    moves = [tables.move(0, action) for action in actions]
    assert sorted(map(str, moves)) == sorted(map(str, board.legal_moves()))
    assert [tables.action(0, move) for move in moves] == actions.tolist()
    tables.step(actions)
    assert decode(tables.positions, rules=board.rules) == [board.play(move) for move in moves]
    assert tables.won.tolist() == [board.play(move).is_won() for move in moves]


@given(strategies.family_positions())
@settings(max_examples=8)
def test_every_other_action_is_refused(board):
    tables = Tables([board])
    for action in np.flatnonzero(~tables.masks[0]):
        with pytest.raises(IllegalMoveError):
            tables.step([action])


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "good_measure"])
def test_random_play_of_each_preset(name):
    tables, rng = Tables(range(3), rules=name, scheme="random"), np.random.default_rng(1)
    boards = [deal(number, rules=name, scheme="random") for number in range(3)]
    for _ in range(20):
        assert [set(legal(tables, i)) for i in range(3)] == [set(b.legal_moves()) for b in boards]
        actions = tables.sample(seed=rng)
        for game in np.flatnonzero(actions >= 0):
            boards[game] = boards[game].play(tables.move(game, actions[game]))
        tables.step(actions)
    assert [tables.board(game) for game in range(3)] == boards


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([7 * 23 + 5, 7 * 23 + 6], IllegalMoveError, "game 1, action 167: 6S cannot go to the f"),
        ([-1, 364], IllegalMoveError, "game 1, action 364: an action must be .* from 0 to 363"),
        ([-2, -1], IllegalMoveError, "game 0, action -2"),
        (np.array([2**64 - 1] * 2, np.uint64), IllegalMoveError, "game 0"),
        ([-1], ValueError, r"the shape \(2,\), not \(1,\)"),
        ([-1.0, -1.0], TypeError, "must be integers"),
    ],
)
def test_a_bad_step_changes_nothing(actions, error, cause):
    tables = Tables([1, 1])
    with pytest.raises(error, match=cause):
        tables.step(actions)
    assert (tables.positions == encode([1, 1])).all()


def test_a_solution_wins_and_finished_games_begin_again():
    tables = Tables([617, 2, 3])
    for move in solve(617, mode="fast").moves:
        tables.step([tables.action(0, move), -1, -1])
    assert tables.won.tolist() == tables.finished.tolist() == [True, False, False]
    assert repr(tables) == "<Tables: 3 of freecell, 1 won>"
    tables.step([-1, tables.action(1, "1a"), tables.action(2, "1a")])
    tables.reset(tables.finished, [4])
    tables.reset([1])
    assert decode(tables.positions) == [deal(4), deal(2), deal(3).play("1a")]
    assert (tables.masks == Tables(tables.positions).masks).all()
    tables.reset()
    assert decode(tables.positions) == [deal(4), deal(2), deal(3)]
    with pytest.raises(ValueError, match="1 start for 2 games"):
        tables.reset([0, 1], [5])


def test_arrays_and_copies_are_not_changed_by_later_steps():
    given = encode([1])
    tables = Tables(given)
    kept = [tables.positions, given]
    copies = [copy.copy(tables), pickle.loads(pickle.dumps(tables))]
    tables.step([tables.action(0, Move("1", "a"))])
    tables.reset(None, [2])
    for other in copies:
        other.reset()
        kept.append(other.positions)
    assert [decode(array) for array in kept] == [[deal(1)]] * 4
    with pytest.raises(ValueError, match="read-only"):
        tables.positions[0, 0] = 0


def test_bytes_that_are_no_position_cannot_harm_the_engine():
    rng = np.random.default_rng(1)
    for high in (52, 81, 256):
        rows = rng.integers(0, high, (2000, 52), np.uint8)
        masks = np.full((2000, 364), 2, np.uint8)
        _core.take_actions(rows, rng.integers(-5, 400, 2000))
        _core.mask_actions(rows, engine_code(PRESETS["relaxed_freecell"]), masks)
        assert masks.max() == 1


def test_new_starts_are_of_the_tables_own_game():
    tables = Tables(encode([1, 2], rules="bakers_game"))
    tables.reset([0], [7])
    tables.reset([1], np.asarray(encode([8])))
    assert decode(tables.positions) == [deal(n, rules="bakers_game") for n in (7, 8)]
    told = Tables([1], rules="bakers_game", scheme="random")
    told.reset(None, [deal(3)])
    assert told.board(0) == deal(3, rules="bakers_game")


def test_two_threads_lose_no_step():
    moves = solve(617, mode="fast").moves
    alone, actions = Tables([617]), []
    for move in moves:
        actions.append(alone.action(0, move))
        alone.step(actions[-1:])
    tables = Tables([617] * 2000)

    def play(half):
        for action in actions:
            tables.step(np.where(np.arange(2000) % 2 == half, action, -1))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(play, (0, 1)))
    assert tables.won.all()


def test_samples_are_legal_uniform_and_seeded():
    won = deal(1).play(*solve(1, mode="fast").moves)
    tables = Tables([*[deal(2).play("1a", "2b")] * 20_000, won])
    actions = tables.sample(seed=5)
    picked, counts = np.unique(actions[:-1], return_counts=True)
    assert (picked.tolist(), actions[-1]) == (np.flatnonzero(tables.masks[0]).tolist(), -1)
    assert np.allclose(counts, counts.mean(), rtol=0.1)
    assert (actions == tables.sample(seed=np.random.default_rng(5))).all()


@pytest.mark.parametrize("rules", ["8x2", "bakers_game"])
def test_verdicts_are_those_of_each_legal_move(rules):
    tables = Tables(range(1, 5), rules=rules)
    tables.step(tables.sample(seed=1))
    expected = np.zeros((4, 364), np.uint8)
    for game, action in zip(*np.nonzero(tables.masks), strict=True):
        after = tables.board(game).play(tables.move(game, action))
        expected[game, action] = solve(after, mode="fast").status
    assert set(expected.flat) == set(Status)
    assert np.array_equal(tables.verdicts(), expected)
    assert not Tables([11982]).verdicts(max_states=1).any()
    assert Tables([]).verdicts().shape == (0, 364)
