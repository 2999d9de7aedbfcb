import itertools
import pickle
from collections import deque

import pytest
from hypothesis import given, settings

import freecell
from freecell import Board, BoardError, Card, IllegalMoveError, Move, NotationError, Place, deal
from tests import naive
from tests.strategies import endgames, family_endgames, family_positions, positions

RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]
ANY_GAME = positions() | family_positions()


def with_run(size, cells, spare, *, to_empty=False, whole=False):
    """A board whose column 1 ends in a run for column 2, with so many cells and spare columns."""
    run = RUN[-size:]
    base = [] if to_empty else [RUN[-size - 1]]
    rest = [rank + suit for suit in "CDHS" for rank in naive.RANKS if rank + suit not in run + base]
    under = [] if whole else [rest.pop(0)]
    others = [rest[index :: 6 - spare] for index in range(6 - spare)]
    return Board([under + run, base, *others, *[[]] * spare], [None] * cells)


def naive_moves(position):
    """Every legal move, to every empty cell and column."""
    return {Move(*move) for move in naive.moves(position)}


@given(ANY_GAME)
@settings(max_examples=250)
def test_legal_moves_match_the_naive_model(board):
    position = naive.from_board(board)
    spare = naive.spare_places(position)
    expected = {
        move
        for move in naive_moves(position)
        if move.target not in spare
        and not (move.source in naive.CELL_NAMES and move.target in naive.CELL_NAMES)
    }
    assert sorted(map(str, board.legal_moves())) == sorted(map(str, expected))


@given(ANY_GAME)
@settings(max_examples=30)
def test_play_takes_exactly_the_legal_moves(board):
    position = naive.from_board(board)
    legal = naive_moves(position)
    for move in legal:
        after = board.play(move)
        assert naive.from_board(after) == naive.replay(position, [move])
        assert board.play(str(move)) == after
        assert board.parse_move(str(move)) == move
    tried = {Move(a, b, count) for a in Place for b in Place for count in (1, 2)}
    for a, pile in zip(naive.COLUMN_NAMES, board.columns, strict=False):
        counts = range(3, min(len(pile) + 2, 14))
        tried |= {Move(a, b, count) for b in naive.column_names(position) for count in counts}
    assert [move for move in tried if is_played(board, move) != (move in legal)] == []


def is_played(board, move):
    try:
        board.play(move)
    except IllegalMoveError:
        return False
    return True


@given(ANY_GAME)
def test_a_bare_move_takes_what_fits_a_card_and_the_fewest_that_fill_a_column(board):
    for move in board.legal_moves():
        to_empty = move.target.isdigit() and not board.columns[int(move.target) - 1]
        bare = Move(move.source, move.target)
        meant = bare if to_empty and board.rules.fill == "any" else move
        assert board.play(str(bare)) == board.play(meant)


@given(ANY_GAME)
def test_expansion_is_the_same_play_in_single_cards(board):
    for move in board.legal_moves():
        steps = board.expand([move])
        if board.rules.runs == "unlimited":
            assert steps == (move,)
        else:
            assert {step.count for step in steps} == {1}
        assert naive.replay(naive.from_board(board), steps) == naive.from_board(board.play(move))


def fewest_steps(board, move):
    """Breadth-first search over the run's own cards, in free cells and empty columns."""
    start, goal = naive.from_board(board), naive.from_board(board.play(move))
    run = set(start.columns[0][-move.count :])
    queue, seen = deque([(start, 0)]), set()
    while queue:
        position, length = queue.popleft()
        if position == goal:
            return length
        tops = naive.exposed(position)
        for source, target in naive.steps(position):
            on_other_card = target in tops and tops[target] not in run and target not in "12"
            if tops[source] in run and target != "h" and not on_other_card:
                child = naive.after(position, (source, target))
                if (key := (child.columns[:2], naive.key(child))) not in seen:
                    seen.add(key)
                    queue.append((child, length + 1))
    raise AssertionError("the run cannot move")


@pytest.mark.parametrize(
    ("size", "cells", "spare"),
    [(3, 2, 0), (4, 1, 1), (4, 0, 2), (6, 2, 1), (6, 1, 2), (7, 0, 3), (8, 1, 2), (8, 0, 3)],
)
@pytest.mark.parametrize(("to_empty", "whole"), [(False, False), (True, False), (False, True)])
def test_expansion_takes_the_fewest_steps(size, cells, spare, to_empty, whole):
    board = with_run(size, cells, spare, to_empty=to_empty, whole=whole)
    move = Move("1", "2", size)
    assert len(board.expand([move])) == fewest_steps(board, move)


@pytest.mark.parametrize("to_empty", [False, True])
@pytest.mark.parametrize("whole", [False, True])
def test_every_size_of_run_expands_legally(to_empty, whole):
    for cells in range(8):
        for spare in range(5):
            for size in range(2, min(12 + to_empty, (cells + 1) * 2**spare) + 1):
                board = with_run(size, cells, spare, to_empty=to_empty, whole=whole)
                move = Move("1", "2", size)
                end = naive.replay(naive.from_board(board), board.expand([move]))
                assert end == naive.from_board(board.play(move))


def test_a_run_of_three_moves_with_two_free_cells_in_five_steps_and_not_with_none():
    assert list(map(str, with_run(3, 2, 0).expand(["12"]))) == ["1a", "1b", "12", "b2", "a2"]
    with pytest.raises(IllegalMoveError, match="only 1 card can move with no free cells"):
        with_run(3, 0, 0).play("12")


def test_two_free_cells_and_an_empty_column_move_six_cards():
    board = with_run(6, 2, 1)
    assert (board.max_run(), board.max_run(to_empty=True)) == (6, 3)
    assert len(board.play("12").columns[1]) == 7
    with pytest.raises(IllegalMoveError, match="6 cards can move with 2 free cells and 1 empty"):
        with_run(7, 2, 1).play("12")
    with pytest.raises(IllegalMoveError, match="only 3 cards can move with 2 free cells, not"):
        board.play("18v4")


@given(ANY_GAME)
def test_safe_moves_match_the_naive_model(board):
    position = naive.from_board(board)
    for move in board.safe_moves():
        assert move.target == "h"
        assert naive.is_safe(position, naive.exposed(position)[move.source])
        position = naive.replay(position, [move])
    assert position == naive.autoplayed(naive.from_board(board))


@given(endgames(min_cards=6, max_cards=14, max_cells=1) | family_endgames(6, 12, max_cells=1))
@settings(max_examples=120)
def test_safe_moves_never_lose_a_win(board):
    before = naive.solvable(naive.from_board(board))
    assert naive.solvable(naive.from_board(board.play(*board.safe_moves()))) == before


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("12", "6S does not fit on 9C"),
        ("1h", "6S cannot go to the foundation: AS is next"),
        ("1a 2a", "9C cannot go to cell a: the cell is occupied by 6S"),
        ("a1", "cell a is empty"),
        ("1e", "there is no cell e: the board has 4 cells"),
        ("9a", "there is no column 9: the board has 8 columns"),
        ("1-12", "there is no column 12"),
        ("h1", "a card on a foundation stays there"),
        ("11", "6S is already in column 1"),
        ("12v2", "6D 6S is not a run"),
        ("12v9", "column 1 has only 7 cards"),
    ],
)
def test_an_illegal_move_says_why(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        deal(1).play(moves)


def test_an_illegal_move_among_several_has_its_number():
    with pytest.raises(IllegalMoveError, match=r"^move 2 \(2a\): 9C") as caught:
        deal(1).play("1a", Move("2", "a"), "3b")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.number, str(error)) == (2, str(caught.value))
    assert error.reason.startswith("9C")


@pytest.mark.parametrize("text", ["", "   ", "1", "10", "10h", "19-1", "1ax", "1av"])
def test_unreadable_moves(text):
    with pytest.raises(NotationError):
        deal(1).play(text)


def test_a_card_stays_in_its_cell_and_nothing_moves_unasked():
    board = deal(1).play("6c", "6a", "cd")
    assert board.cells == (Card(2, "C"), None, None, Card(3, "D"))
    assert board.foundations == {"C": 0, "D": 0, "H": 0, "S": 0}


def test_with_cells():
    board = deal(1).play("1b", "2d")
    assert board.with_cells(6).cells == (*board.cells, None, None)
    assert list(map(str, board.with_cells(2).cells)) == ["9C", "6S"]
    with pytest.raises(BoardError, match=r"2 cards in cells \(6S 9C\), but 1 cell"):
        board.with_cells(1)


@given(positions())
def test_a_board_is_an_immutable_value(board):
    copies = [pickle.loads(pickle.dumps(board)), eval(repr(board)), Board.parse(str(board))]
    assert {board, *copies} == {board}
    board.foundations["C"] = 99
    assert board.foundations["C"] != 99
    assert board.is_won() == naive.is_won(naive.from_board(board))
    with pytest.raises(AttributeError):
        board.columns = ()


def test_boards_are_equal_place_by_place():
    assert deal(1).play("1a") != deal(1).play("1b")
    assert deal(1) != deal(1, cells=3)
    assert deal(1) != 1


def test_the_constructor_names_each_fault():
    first, *others = (list(map(str, column)) for column in deal(1).columns)
    with pytest.raises(BoardError, match=r"2D appears twice \(column 1 and column 2\); JD is miss"):
        Board([["2D", *first[1:]], *others])
    with pytest.raises(
        BoardError, match=r"KD appears twice \(column 1, card 1 and column 1, card 2"
    ):
        Board([["KD", *first[1:]], *others])
    with pytest.raises(BoardError, match="7 columns where 8"):
        Board(others)
    with pytest.raises(BoardError, match=r"AH \(column 7\) is also on the foundation"):
        Board([first, *others], foundations={"H": 1})
    with pytest.raises(BoardError, match="11 cells"):
        Board([first, *others], [None] * 11)
    with pytest.raises(BoardError, match="foundation H must be"):
        Board([first, *others], foundations={"H": 14})
    with pytest.raises(TypeError, match="a column must be a list"):
        Board([" ".join(first), *others])


def test_endless_moves_are_refused():
    for write in (lambda moves: freecell.format_moves(1, moves), freecell.deal(1).expand):
        with pytest.raises(freecell.NotationError, match="at most 1,000,000 moves"):
            write(itertools.cycle(["1a", "a1"]))
