"""The checks of a result that claims a win, or a shortest one."""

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


def has_win_within(position, moves):
    """Depth-first search of every single-card move. It knows no safe moves and no lazy lifts."""
    tried = {}

    def search(position, moves):
        buried = sum(
            any(low[1] == card[1] and naive.rank(low) < naive.rank(card) for low in column[:i])
            for column in position.columns
            for i, card in enumerate(column)
        )
        if 52 - sum(position.homes) + buried > moves or tried.get(naive.key(position), -1) >= moves:
            return False
        tried[naive.key(position)] = moves
        children = naive.neighbours(position)
        return naive.is_won(position) or any(search(child, moves - 1) for child in children)

    return search(position, moves)
