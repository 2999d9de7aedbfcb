"""A printed solution must be playable move for move in the player's own program."""

import pytest

from freecell import solve
from freecell.formats.writing import follow_with_autoplay
from freecell.moves import Move
from tests import naive
from tests.formats.test_verification import goes_home


def windows_allows(board, move):
    if move.count == 1:
        return True
    free, pile = board.cells.count(None), board.columns[int(move.source) - 1]
    if board.columns[int(move.target) - 1]:
        return move.count <= (free + 1) * (board.columns.count(()) + 1)
    goes_on = len(pile) > move.count and pile[-move.count].fits_on(pile[-move.count - 1])
    return move.count == free + 1 or (move.count <= free and not goes_on)


def settled(position, rule):
    for place, card in naive.exposed(position).items():
        if goes_home(position, card, rule):
            return settled(naive.after(position, (place, "h")), rule)
    return position


@pytest.mark.parametrize("rule", ["horne", "raymond-clause"])
def test_autoplay_has_no_opening_turn_and_windows_can_move_each_run(rule):
    for number in range(101, 141):
        result = solve(number, mode="fast")
        board, position = result.board, naive.microsoft_deal(number)
        for text, after in follow_with_autoplay(board, result.moves, "standard", rule):
            move = Move.parse(text)
            assert rule != "horne" or windows_allows(board, move)
            board, position = after, settled(naive.replay(position, [move]), rule)
            assert naive.from_board(board) == position
        assert board.is_won()
