"""Times the calls that a game makes for each move. Run with `pytest benchmarks`."""

import pytest

import freecell


@pytest.fixture(scope="module")
def win():
    return freecell.solve(617, mode="fast")


@pytest.fixture(scope="module")
def midgame(win):
    return win.board.play(*win.moves[: len(win.moves) // 3])


def test_deal(benchmark, win):
    assert benchmark(freecell.deal, 617) == win.board


def test_legal_moves(benchmark, midgame):
    assert benchmark(midgame.legal_moves)


def test_play_a_whole_game(benchmark, win):
    assert benchmark(win.board.play, *win.moves).is_won()


def test_parse(benchmark, midgame):
    assert benchmark(freecell.Board.parse, midgame.to_text()) == midgame


def test_verify(benchmark, win):
    assert benchmark(freecell.verify, 617, freecell.format_moves(win.board, win.moves)).won
