"""A search of your own on Board: best-first, with a score that fits in a few lines."""

import heapq
import itertools

import freecell
from freecell import Board, Move


def trouble(board: Board) -> int:
    """Lower is better: few cards out, few of them on a lower card, and free cells."""
    cards_out = 52 - sum(board.foundations.values())
    blocking = sum(
        upper.rank > lower.rank
        for column in board.columns
        for lower, upper in itertools.pairwise(column)
    )
    return 2 * cards_out + 3 * blocking - 2 * board.cells.count(None)


def search(start: Board) -> tuple[Move, ...] | None:
    """A win, or None if there is none."""
    order = itertools.count()  # breaks ties, since boards cannot be compared
    queue = [(0, next(order), start, ())]
    seen = {start.key()}
    while queue:
        *_, board, moves = heapq.heappop(queue)
        if board.is_won():
            return moves
        for move in board.legal_moves():
            after = board.play(move)
            safe = after.safe_moves()
            after = after.play(*safe)
            if after.key() not in seen:
                seen.add(after.key())
                heapq.heappush(queue, (trouble(after), next(order), after, (*moves, move, *safe)))
    return None


if __name__ == "__main__":
    for number in range(1, 6):
        board = freecell.deal(number)
        moves = search(board)
        assert moves and board.play(*moves).is_won()
        par = freecell.solve(board, mode="par").par
        print(f"Deal {number}: won in {len(moves)} moves; the library needs {par}")
