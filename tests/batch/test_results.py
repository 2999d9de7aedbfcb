"""Batches of other games and schemes, their tables, and their parts."""

import io
import pickle

import numpy as np
import pytest

from freecell import Status, deal, is_solvable, min_cells, min_cells_many, solve, solve_many
from freecell.deals import SCHEMES, Deal, as_board
from freecell.rules import Rules

FIELDS = "index,deal,cells,status,states,length,moves,lower_bound,optimal,rules,scheme,layout"


def table(batch):
    file = io.StringIO()
    batch.to_csv(file)
    return file.getvalue().splitlines()


def endgame(number, moves_left):
    result = solve(number, mode="fast")
    return result.board.play(*result.moves[:-moves_left])


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("make", [lambda r: r, list, np.array], ids=["range", "list", "array"])
def test_each_scheme_and_game_gives_what_solve_gives(scheme, make):
    numbers = range(31_998, 32_002)
    options = {"mode": "fast", "max_states": 20_000}
    batch = solve_many(make(numbers), rules="eight_off", scheme=scheme, keep_moves=True, **options)
    boards = [deal(number, rules="eight_off", scheme=scheme) for number in numbers]
    assert list(batch) == [solve(board, **options) for board in boards]
    assert batch.to_dict()["rules"] == ["eight_off"] * 4


def test_random_numbers_run_from_zero_to_the_last():
    batch = solve_many(range(0, 2**63, 2**63 - 1), scheme="random")
    assert batch.to_dict()["deal"] == [0, 2**63 - 1]
    assert batch[0].board == deal(0, scheme="random")
    assert batch.to_dict()["scheme"] == ["random"] * 2


def test_boards_keep_their_own_rules():
    batch = solve_many([1, deal(1, rules="seahaven"), deal(1, cells=2)], max_states=1000)
    assert [row["rules"] for row in batch.records()] == ["freecell", "seahaven", "8x2"]
    assert batch[1].board.rules.name == "seahaven"
    with pytest.raises(ValueError, match="no numbered deals"):
        solve_many([1], rules="good_measure")


def test_a_deal_brings_its_game_and_an_option_overrules_it():
    wide, bakers = 10**20 - 7, Rules.named("bakers_game")
    deals = [Deal(1, "random", bakers), Deal(2, "random", bakers), 3, Deal(wide, "pysol"), deal(5)]
    batch = solve_many(deals)
    assert [result.board for result in batch] == [*map(as_board, deals)]
    assert batch.deals.tolist() == [1, 2, 3, wide, -1]
    assert batch.to_dict()["scheme"] == ["random", "random", "microsoft", "pysol", None]
    assert batch[::-1].to_arrow()["deal"].to_pylist() == [None, wide, 3, 2, 1]
    assert solve_many(deals, cells=3)[0].board == deal(1, rules=bakers, cells=3, scheme="random")


@pytest.mark.parametrize("mode", ["verdict", "fast"])
@pytest.mark.parametrize("first", [40_000, 2**63 - 150, 2**64 - 300, 10**20 - 300])
@pytest.mark.parametrize("make", [lambda r: r, list, np.array], ids=["range", "list", "array"])
def test_pysols_numbers_are_dealt_and_kept_whole(mode, first, make):
    numbers = range(first, first + 300)
    given = np.array(numbers, np.uint64) if make is np.array and first < 2**64 else make(numbers)
    batch = solve_many(given, scheme="pysol", cells=3, mode=mode)
    won = [is_solvable(number, scheme="pysol", cells=3) for number in numbers]
    assert (batch.won.tolist(), batch.deals.tolist()) == (won, list(numbers))
    assert batch.unsolvable.tolist() == [n for n, w in zip(numbers, won, strict=True) if not w]
    assert batch[5:][-1].board == deal(numbers[-1], scheme="pysol", cells=3)
    assert table(batch)[-1].startswith(f"299,{numbers[-1]},3,")


@pytest.mark.parametrize("keep_moves", [False, True])
def test_par(keep_moves):
    batch = solve_many([endgame(1, 40), 11982], mode="par", keep_moves=keep_moves)
    par = solve(endgame(1, 40), mode="par").par
    assert (batch.pars.tolist(), batch.to_dict()["par"]) == ([par, -1], [par, None])
    assert (batch[0].moves is not None) == keep_moves


def test_verdicts_alone():
    batch = solve_many(range(11_900, 12_100), mode="verdict")
    assert batch.unsolvable.tolist() == [11982]
    assert batch.counts == {Status.UNKNOWN: 0, Status.SOLVED: 199, Status.UNSOLVABLE: 1}
    with pytest.raises(ValueError, match="finds no moves to keep"):
        solve_many([1], mode="verdict", keep_moves=True)


@pytest.mark.parametrize("keep_moves", [False, True])
def test_a_shortest_batch_says_which_lengths_are_proved(keep_moves):
    inputs = [endgame(1, 30), 1, deal(1, cells=0)]
    batch = solve_many(inputs, mode="shortest", max_states=20_000, keep_moves=keep_moves)
    proved, unproved, _ = (solve(each, mode="shortest", max_states=20_000) for each in inputs)
    assert repr(batch) == "<Batch: 2 solved (1 proved shortest), 1 unsolvable, 0 unknown>"
    assert batch.lengths.tolist() == [proved.length, unproved.length, -1]
    assert batch.lower_bounds.tolist() == [proved.length, unproved.lower_bound, -1]
    assert batch.optimal.tolist() == [result.optimal for result in batch] == [True, False, False]
    assert [row["optimal"] for row in batch.records()] == [True, False, None]
    assert (batch[0].moves is not None) == keep_moves
    assert table(batch)[0] == FIELDS
    assert table(batch)[2].endswith(f",{unproved.lower_bound},False,freecell,microsoft,")
    assert repr(pickle.loads(pickle.dumps(batch[:1]))).startswith("<Batch: 1 solved (1 proved")


def test_slices_masks_and_indexes():
    batch = solve_many([1, deal(2, cells=3), 11982, deal(4), 5], keep_moves=True)
    results = list(batch)
    assert list(batch[1:4]) == results[1:4]
    assert list(batch[::-2]) == results[::-2]
    assert list(batch[[3, -1, 3]]) == [results[3], results[4], results[3]]
    assert batch[batch.status == Status.UNSOLVABLE].deals.tolist() == [11982]
    assert batch[1:][2:].to_dict()["moves"] == batch.to_dict()["moves"][3:]
    assert len(batch[[]]) == len(batch[9:]) == 0
    assert batch[np.int8(0)] == results[0]
    for bad in ([True, False], [5]):
        with pytest.raises(IndexError):
            batch[bad]
    for bad in ([1.0], "1", [[1]]):
        with pytest.raises(TypeError):
            batch[bad]


def test_to_dict_has_the_columns_of_the_records():
    batch = solve_many([*range(1, 5000), deal(11982)])
    columns = batch.to_dict()
    assert ",".join(columns) == FIELDS
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    assert rows == list(batch.records())
    assert (rows[-1]["index"], rows[-1]["deal"], rows[-1]["status"]) == (4999, None, "unsolvable")


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_in_one_call(library):
    batch = solve_many([deal(11982), *[11982] * 3, 1], keep_moves=True)
    frame = pytest.importorskip(library).DataFrame(batch.to_dict())
    assert (len(frame), ",".join(frame.columns)) == (5, FIELDS)
    assert list(frame["status"]) == ["unsolvable"] * 4 + ["solved"]
    assert frame["length"][4] == batch.lengths[4]


def test_winnable_is_wilsons_interval_and_widens_for_unknowns():
    batch = solve_many([1] * 9 + [11982])
    assert batch.winnable() == pytest.approx((0.9, 0.5958, 0.9821), abs=1e-4)
    assert batch.winnable(confidence=0.5).low > batch.winnable().low
    limited = solve_many([1] * 9 + [11982], max_states=300).winnable()
    assert limited == pytest.approx((1, 0.5958, 1), abs=1e-4)
    assert np.isnan(batch[:0].winnable().share)


def test_the_fewest_cells_of_many():
    assert min_cells_many([1, 617, 11982]).tolist() == [min_cells(1), 4, 5]
    assert min_cells_many([11982], max_states=10).tolist() == [-1]
    board = deal(3, rules="8x2", scheme="random")
    assert min_cells_many([3], rules="8x2", scheme="random")[0] == min_cells(board)


def test_random_two_cell_deals_agree_with_blake_and_gent():
    batch = solve_many(range(2000), cells=2, scheme="random", mode="verdict", max_states=200_000)
    _, low, high = batch.winnable()
    assert low < 0.79544 < high < low + 0.05
