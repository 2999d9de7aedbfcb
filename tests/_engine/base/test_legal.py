"""The engine's own list of legal moves, held to the naive model and to the Board."""

from hypothesis import given

from freecell import _core
from freecell._bridge import unpack_moves
from freecell.rules import engine_code, packing
from tests import naive, strategies


@given(strategies.family_positions())
def test_the_engine_lists_the_legal_moves(board):
    listed = unpack_moves(_core.legal_moves(packing.pack(board), engine_code(board.rules)))
    assert list(listed) == list(board.legal_moves())
    allowed = set(naive.moves(naive.from_board(board)))
    assert {(move.source, move.target, move.count) for move in listed} <= allowed
