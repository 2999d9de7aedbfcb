"""solve_many and Batch."""

import csv
import io
import pickle
import random

import numpy as np
import pytest

import freecell
from freecell import Status, solve, solve_many
from tests import naive, strategies

HARD = 6_825_625_742  # impossible, and among the hardest to prove so


def test_the_first_32000_deals():
    batch = solve_many(range(1, 32_001))
    assert repr(batch) == "<Batch: 31,999 solved, 1 unsolvable, 0 unknown>"
    assert batch.unsolvable.tolist() == [11982]
    assert batch.deals.tolist() == list(range(1, 32_001))
    assert batch.deals.dtype == batch.unsolvable.dtype == batch.unknown.dtype == np.int64
    assert set(batch.lengths) == {-1}
    assert not batch.limits.any()
    assert (batch[0].status, batch[0].moves, batch[0].length) == (Status.SOLVED, None, None)


def test_kept_wins_replay():
    batch = solve_many(range(11_900, 12_000), keep_moves=True, workers=3)
    for result, length in zip(batch, batch.lengths, strict=True):
        if result.board == freecell.deal(11982):
            assert (result.moves, length) == (None, -1)
        else:
            assert naive.is_won(naive.replay(naive.from_board(result.board), result.moves))
            assert length == result.length == len(result.board.expand(result.moves))


@pytest.mark.parametrize(
    ("mode", "size"), [("fast", 120), ("short", 30), ("shortest", 20), ("par", 8)]
)
def test_results_depend_on_neither_order_nor_workers(mode, size):
    rng = random.Random(mode)
    items = [rng.randint(1, freecell.MAX_DEAL) for _ in range(size // 2)]
    items += [strategies.random_position(rng) for _ in range(size // 2)]
    options = {"mode": mode, "max_states": 20_000}
    alone = {item: solve(item, **options) for item in items}
    for workers in (1, 2, 7):
        rng.shuffle(items)
        batch = solve_many(items, keep_moves=True, workers=workers, **options)
        assert list(batch) == [alone[item] for item in items]
    bare = solve_many(items, **options)
    assert bare.status.tolist() == batch.status.tolist()
    assert bare.states.tolist() == batch.states.tolist()


def test_the_limits_are_for_each_deal():
    batch = solve_many([HARD, 1, HARD, 2], max_states=30_000, workers=1)
    assert batch.unknown.tolist() == [HARD, HARD]
    assert batch.limits.tolist() == [1, 0, 1, 0]
    assert solve_many([HARD, 1], timeout=0.15, workers=1).limits.tolist() == [3, 0]


@pytest.mark.parametrize(
    "deals",
    [
        range(9, 0, -4),
        (9, 5, 1),
        [np.uint8(9), np.int64(5), 1],
        np.array([9, 5, 1], np.uint8),
        np.array([9, 5, 1], ">i4"),
        np.array([9, 5, 1], object),
        np.arange(1, 10)[::-4],
    ],
    ids=repr,
)
def test_every_kind_of_input(deals):
    expected = [solve(number, mode="fast") for number in (9, 5, 1)]
    assert list(solve_many(deals, keep_moves=True)) == expected
    assert list(solve_many(iter(deals), keep_moves=True)) == expected


def test_ranges_at_the_edges():
    top = freecell.MAX_DEAL
    for deals in (range(top - 1, top + 1), range(1, top + 1, top - 1), range(5, 6, 10**30)):
        assert solve_many(deals).deals.tolist() == list(deals)


@pytest.mark.parametrize("deals", [[], range(0), range(10**30, 0), np.array([]), iter(())])
def test_no_deals(deals):
    batch = solve_many(deals, keep_moves=True)
    assert (len(batch), list(batch), list(batch.records())) == (0, [], [])
    assert batch.unsolvable.shape == batch.lengths.shape == (0,)


def test_a_batch_keeps_its_own_copy_of_the_input():
    deals = np.array([1, 2], np.int64)
    batch = solve_many(deals)
    deals[0] = 11982
    assert batch[0].board == freecell.deal(1)


def test_boards_beside_numbers():
    items = [freecell.deal(617, cells=1), 11982, freecell.deal(1)]
    batch = solve_many(items)
    assert batch.deals.tolist() == [-1, 11982, -1]
    assert batch.unsolvable.tolist() == [-1, 11982]
    assert [len(result.board.cells) for result in batch] == [1, 4, 4]
    wider = solve_many(items, cells=5)
    assert [(len(r.board.cells), r.status) for r in wider] == [(5, Status.SOLVED)] * 3


@pytest.mark.parametrize(
    ("deals", "error", "cause"),
    [
        (range(10), ValueError, "not 0"),
        (range(1, 2**33 + 1), ValueError, "not 8589934592"),
        (range(1, 10**30), ValueError, "deal number"),
        ([1, -1], ValueError, "not -1"),
        (np.array([1, -1]), ValueError, "not -1"),
        (np.array([1, 2**64 - 1], np.uint64), ValueError, "not 18446744073709551615"),
        (np.ones((2, 2), int), ValueError, r"the shape \(n, 52\)"),
        (np.array([1.0]), TypeError, "float"),
        (np.array([True]), TypeError, "bool"),
        ([1, 2.0], TypeError, "float"),
        ([True], TypeError, "bool"),
        ([None], TypeError, "None"),
        (617, TypeError, "iterable"),
        ("617", TypeError, "iterable"),
        (b"617", TypeError, "iterable"),
        (freecell.deal(617), TypeError, "iterable"),
    ],
)
def test_bad_deals_are_refused(deals, error, cause):
    with pytest.raises(error, match=cause):
        solve_many(deals)


def test_indexing_and_pickling():
    batch = solve_many([1, 2, 3], keep_moves=True)
    assert batch[-1] == batch[np.int8(2)] == solve(3, mode="fast")
    assert list(pickle.loads(pickle.dumps(batch))) == list(batch)
    for index in (3, -4):
        with pytest.raises(IndexError, match="batch of 3"):
            batch[index]


def test_csv(tmp_path):
    items = [617, 11982, HARD, freecell.deal(1, cells=6)]
    batch = solve_many(items, keep_moves=True, max_states=200_000)
    batch.to_csv(tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text()
    header, *rows = csv.reader(io.StringIO(text))
    assert header[:7] == ["index", "deal", "cells", "status", "states", "length", "moves"]
    assert [row[:4] for row in rows] == [
        ["0", "617", "4", "solved"],
        ["1", "11982", "4", "unsolvable"],
        ["2", str(HARD), "4", "unknown"],
        ["3", "", "6", "solved"],
    ]
    for row, result in zip(rows, batch, strict=True):
        states, length, moves = row[4:7]
        assert (int(states), length) == (result.states, str(result.length or ""))
        assert result.board.play(*moves.split()).is_won() is (result.status is Status.SOLVED)
    batch.to_csv(file := io.StringIO())
    assert file.getvalue() == text


def test_records_without_moves():
    batch = solve_many([617], cells=5)
    fields = {"index": 0, "deal": 617, "cells": 5, "status": "solved", "states": batch[0].states}
    empty = dict.fromkeys(("length", "moves", "lower_bound", "optimal", "layout"))
    assert list(batch.records()) == [{**fields, **empty, "rules": "8x5", "scheme": "microsoft"}]
