import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell import BoardError, Card, Tables, deal, decode, encode, min_cells_many, solve_many
from freecell.cards import CODES
from freecell.deals import SCHEMES
from tests import strategies

START = np.asarray(encode([1]))[0]


def code(name):
    return CODES[Card.parse(name)]


def test_the_documented_values():
    row = encode([deal(1).play("6a", "6b", "6h")])[0]
    assert (row.dtype, row.shape) == (np.uint8, (52,))
    found = [row[code(name)] for name in ("JD", "5H", "KD", "3D", "2C", "AC")]
    assert found == [52, 59, code("JD"), 70, 71, 80]


@given(strategies.family_positions())
def test_arrays_round_trip(board):
    assert decode(encode([board])) == [board]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_deal_numbers_are_encoded_as_their_boards(scheme):
    numbers, options = range(31_999, 32_002), {"rules": "seahaven", "scheme": scheme}
    boards = [deal(number, **options) for number in numbers]
    assert decode(encode(numbers, **options), rules="seahaven") == boards
    assert encode([]).shape == (0, 52)
    assert decode(encode([])) == []


def test_one_array_holds_one_game():
    with pytest.raises(BoardError, match="both freecell and 8x2"):
        encode([1, deal(1, cells=2)])
    assert decode(encode([1, deal(1, cells=2)], cells=3), cells=3) == [deal(1, cells=3)] * 2


@pytest.mark.parametrize(
    "change", [np.copy, np.asfortranarray, lambda a: a.astype(">i4"), lambda a: a.repeat(2, 0)[::2]]
)
def test_an_array_is_solved_as_its_boards(change):
    boards = [deal(n, cells=2).play("1a") for n in range(1, 9)]
    array = change(encode(boards))
    batch = solve_many(array, cells=2, keep_moves=True)
    assert min_cells_many(array, rules="8x2").tolist() == min_cells_many(boards).tolist()
    array[:] = 0
    assert list(batch) == list(solve_many(boards, keep_moves=True))
    assert list(batch[::-3]) == list(batch)[::-3]
    assert set(batch.deals) == {-1}


@pytest.mark.parametrize("use", [decode, solve_many, Tables])
@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"6S": 81}, "6S has the value 81, which is outside 0 to 80"),
        ({"6S": -1}, "6S has the value -1"),
        ({"6S": 256 + 70}, "6S has the value 326"),
        ({"6S": code("8S")}, "two cards, 6S and 9C, lie on 8S"),
        ({"6S": 53}, "two cards, 2D and 6S, lie in column 2"),
        ({"6S": 70, "9C": 70}, "two cards, 6S and 9C, lie in cell a"),
        ({"6S": code("6S")}, r"a cycle \(6S on 6S\)"),
        ({"3S": code("6S")}, r"a cycle \(3S on 6S on 6D on 3S\)"),
        ({"6D": 70}, "6S lies on 6D, which is in cell a"),
        ({"AC": 80}, "2C lies on AC, which is in the foundation"),
        ({"6S": 80}, "6S is on the foundation, but 5S is not"),
        ({"6S": 60}, "6S lies in column 9, which freecell does not have"),
        ({"6S": 74}, "6S lies in cell e, which freecell does not have"),
    ],
)
def test_a_row_that_is_no_position_is_named_with_the_cause(use, changes, cause):
    array = np.tile(START.astype(np.int64), (3, 1))
    for card, value in changes.items():
        array[1:, code(card)] = value
    with pytest.raises(BoardError, match=f"^row 1 is no position: .*{cause}"):
        use(array, cells=4)


@given(
    strategies.family_positions(),
    st.dictionaries(st.integers(0, 51), st.integers(0, 82), max_size=3),
)
def test_a_changed_row_is_refused_or_is_a_position(board, changes):
    array = encode([board])
    array[0, list(changes)] = list(changes.values())
    try:
        boards = decode(array, rules=board.rules)
    except BoardError as error:
        assert str(error).startswith("row 0 is no position: ")
    else:
        assert (encode(boards) == array).all()


@pytest.mark.parametrize(
    ("array", "error", "cause"),
    [
        (START, BoardError, r"not \(52,\); write array\[None\]"),
        (START[:, None], BoardError, r"the shape \(n, 52\), not \(52, 1\)"),
        (START[None, None], BoardError, "the shape"),
        (START[None] / 1, TypeError, "must hold integers, not float64"),
        (np.ma.masked_equal(START[None], 52), ValueError, "no masked values"),
    ],
)
def test_an_array_of_another_shape_or_type(array, error, cause):
    with pytest.raises(error, match=cause):
        decode(array)


KEEPING = {
    "slice": lambda a: a[::-1][::-1],
    "mask": lambda a: a[np.ones(len(a), bool)],
    "row": lambda a: np.stack(list(a)),
    "list of rows": list,
    "concatenate": lambda a: np.concatenate([np.empty((0, 52), np.uint8), a[:3], a[3:]]),
    "vstack": lambda a: np.vstack([a[0], a[1:]]),
    "append": lambda a: np.append(a[:3], a[3:], axis=0),
    "insert": lambda a: np.insert(a[1:], 0, a[0], axis=0),
    "where": lambda a: np.where(np.ones((len(a), 1), bool), a, a[::-1]),
    "copy": np.copy,
    "astype": lambda a: a.astype(np.int64),
    "deepcopy": copy.deepcopy,
    "pickle": lambda a: pickle.loads(pickle.dumps(a, 5)),
    "tables": lambda a: Tables(a).positions,
}


@pytest.mark.parametrize("keep", KEEPING.values(), ids=KEEPING)
def test_an_array_keeps_its_rules(keep):
    array = keep(encode(range(1, 13), rules="bakers_game"))
    expected = solve_many(range(1, 13), rules="bakers_game")
    assert not expected.won.all()
    assert list(solve_many(array)) == list(expected)
    assert decode(array, cells=6)[0] == deal(1, rules="bakers_game", cells=6)
    assert decode(array, rules="freecell")[0] == deal(1)


@pytest.mark.parametrize(
    "join",
    [
        lambda a, b: np.concatenate([a, b]),
        lambda a, b: np.vstack((a, b)),
        lambda a, b: np.append(a, b, axis=0),
        lambda a, b: np.where(True, a, b),
        lambda a, b: a.__setitem__(0, b[0]),
        lambda a, b: decode([a[0], b[0]]),
        lambda a, b: Tables(a).reset(None, b),
        np.copyto,
    ],
)
def test_arrays_of_different_games_do_not_join(join):
    with pytest.raises(BoardError, match="both freecell and bakers_game"):
        join(encode([1]), encode([1], rules="bakers_game"))


@pytest.mark.parametrize("use", [decode, encode, solve_many, min_cells_many, Tables])
def test_an_array_that_does_not_know_its_rules_is_refused(use, tmp_path):
    known = encode([1], rules="bakers_game")
    np.save(tmp_path / "a.npy", known)
    loaded = np.load(tmp_path / "a.npy")
    for array in (loaded, np.concatenate([known, loaded]), known + 0):
        with pytest.raises(BoardError, match="does not know which game"):
            use(array)
    assert len(use(loaded, rules="bakers_game")) == 1


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame_of_positions_or_a_column_of_numbers(library):
    frames = pytest.importorskip(library)
    frame = frames.DataFrame(np.asarray(encode([1, 11982])))
    assert solve_many(frame, cells=4).won.tolist() == [True, False]
    assert solve_many(frames.Series([1, 11982])).unsolvable.tolist() == [11982]


@pytest.mark.parametrize("change", [np.copy, np.asarray, list, np.ndarray.tolist])
@pytest.mark.parametrize("scheme", ["microsoft", "random"])
def test_one_row_is_never_read_as_deal_numbers(change, scheme):
    for row in encode(range(1, 30)):
        with pytest.raises(ValueError, match=r"array\[None\]|not 0"):
            solve_many(change(row), scheme=scheme)
    assert solve_many(change(np.arange(1, 53)), scheme=scheme).deals[-1] == 52


def test_what_is_worked_out_from_an_array_is_plain():
    array = encode([1, 2])
    assert {type(a) for a in (array == 80, array / 80, array.sum(axis=1))} == {np.ndarray}
    assert type(array.max()) is np.uint8
