"""What a compiled class could get wrong, and what the engine answers beside the moves."""

import contextlib
import copy
import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell import Board, BoardError, IllegalMoveError, Move, NotationError, Place, deal
from freecell.board import autoplay, codes_of, moves_of, unpack_position
from freecell.rules import FREECELL
from tests import naive, strategies
from tests.games import position


def test_a_board_cannot_be_blank_or_changed():
    with pytest.raises(TypeError):
        Board.__new__(Board)
    board = deal(1)
    board.__init__(deal(2).columns)
    with pytest.raises(AttributeError):
        board.columns = ()
    assert board == deal(1) == copy.deepcopy(board) and board.columns is board.columns


def test_help_shows_signatures():
    assert str(inspect.signature(Board)) == "(columns, cells=None, foundations=None, *, rules=None)"
    assert list(inspect.signature(deal(1).max_run).parameters) == ["to_empty"]
    assert Board.__doc__.startswith("An immutable position")


def test_equality_ignores_the_way_of_dealing():
    dealt = deal(1, rules="forecell")
    same = Board(dealt.columns, dealt.cells, rules="fill=kings")
    assert (same, hash(same), same.key()) == (dealt, hash(dealt), dealt.key())
    for rules in "freecell", "fill=kings runs=unlimited", "fill=kings build=suit":
        other = Board(dealt.columns, dealt.cells, rules=rules)
        assert other != dealt and other.key() != dealt.key()
    assert deal(1).key() != deal(1, cells=5).key()


def test_no_run_is_longer_than_a_suit():
    assert position("KS").max_run() == 13


@given(strategies.family_positions(), st.data())
def test_is_legal_agrees_with_the_naive_model_and_with_play(board, data):
    legal = set(naive.moves(naive.from_board(board)))
    assert all(board.is_legal(Move(*move)) for move in legal)
    places = st.sampled_from(Place)
    for move in data.draw(st.lists(st.tuples(places, places, st.integers(1, 13)), max_size=30)):
        assert board.is_legal(Move(*move)) == (move in legal)
        with contextlib.nullcontext() if move in legal else pytest.raises(IllegalMoveError):
            board.play(Move(*move))


def test_is_legal_reads_notation():
    assert deal(1).is_legal("1a") and not deal(1).is_legal("1h")
    with pytest.raises(NotationError):
        deal(1).is_legal("x")


@pytest.mark.parametrize(("cells", "empty"), [(0, 4), (1, 3), (3, 2), (6, 1), (0, 6), (2, 5)])
def test_the_longest_run_expands_with_the_least_room(cells, empty):
    run = [rank + "SH"[i % 2] for i, rank in enumerate(reversed(naive.RANKS))]
    rest = [rank + suit for rank in naive.RANKS for suit in naive.SUITS if rank + suit not in run]
    board = Board([rest[1:] + run, *[[]] * (empty + 1), rest[:1]], rules=f"{empty + 3}x{cells}")
    steps = board.expand(["12vd"])
    assert naive.replay(naive.from_board(board), steps) == naive.from_board(board.play("12vd"))
    assert all(step.count == 1 for step in steps)


@given(strategies.family_positions())
def test_autoplay_gives_its_moves_and_the_board_after_them(board):
    for rule in "off", "horne", "raymond-clause", "safe", "greedy":
        moves, after = autoplay(board, rule)
        assert board.play(*moves) == after and moves_of(codes_of(moves)) == moves
    assert naive.from_board(autoplay(board, "safe")[1]) == naive.autoplayed(naive.from_board(board))


@given(st.binary(min_size=52, max_size=52))
def test_any_bytes_are_refused_with_a_cause(packed):
    with pytest.raises(BoardError, match=r"\w\w"):
        unpack_position(packed, FREECELL)
    with contextlib.suppress(ValueError):
        moves_of(packed)
