"""The one check of a result that claims a win."""

from freecell import Status
from tests import naive


def assert_wins(result):
    """The naive model wins with the moves, also card by card, and the lengths agree."""
    start = naive.from_board(result.board)
    steps = result.board.expand(result.moves)
    assert result.status is Status.SOLVED
    assert naive.is_won(naive.replay(start, result.moves))
    assert naive.is_won(naive.replay(start, steps))
    assert 52 - sum(start.homes) <= result.lower_bound <= result.length == len(steps)
