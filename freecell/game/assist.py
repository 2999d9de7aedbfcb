"""What a table does for a player without a search: the best spot for a card, and finishing."""

from freecell._support.checks import whole_number
from freecell.board import Board, table_of
from freecell.cards import DECK, Card
from freecell.errors import IllegalMoveError
from freecell.moves import (
    FIRST_CELL,
    HOME,
    Move,
    move_between,
    place_index,
    place_name,
    source_of,
    target_of,
)
from freecell.rules.table import run_length


def lifted(board: Board, place: str, count: int) -> tuple[Card, ...]:
    """A place's last `count` cards, or an IllegalMoveError if they cannot be picked up."""
    source = place_index(place)
    return table_of(board).moving_cards(source, whole_number(count, "count", 1, len(DECK)))


def ranked_moves(board: Board) -> list[Move]:
    """The legal moves, with the best spot for any card or run before its other targets.

    The best is the foundation, else a card, else an empty column, else a cell. Cards that already
    fill a column go to an empty one last.
    """
    columns = board.columns

    def order(move: Move) -> tuple[int, ...]:
        source, target = source_of(move), target_of(move)
        if target >= FIRST_CELL:
            return (0,) if target == HOME else (3,)
        if not columns[target]:
            return (4,) if source < FIRST_CELL and len(columns[source]) == move.count else (2,)
        # Of two cards, take the one whose run buries nothing, or the highest cards.
        buried = columns[target][: -run_length(columns[target], board.rules)]
        return 1, -min((card.rank for card in buried), default=len(DECK))

    return sorted(board.legal_moves(), key=order)


def best_moves(board: Board) -> dict[tuple[str, int], Move]:
    """Where a double-click sends each card or run that can move, by its place and its size."""
    return {(move.source, move.count): move for move in reversed(ranked_moves(board))}


def all_moves(board: Board) -> list[Move]:
    """`ranked_moves` with every free cell and empty column as a target, and not only the first.

    Moves from cell to cell come last.
    """
    table = table_of(board)
    cells, columns = table.free_cells(), table.empty_columns()
    equals = {places[0]: places for places in (cells, columns) if places}
    moves = [
        move_between(source_of(move), target, move.count)
        for move in ranked_moves(board)
        for target in equals.get(target_of(move), [target_of(move)])
    ]
    held = (place for place, _ in table.exposed() if place >= FIRST_CELL)
    return moves + [move_between(source, target) for source in held for target in cells]


def why_stuck(board: Board, place: str, count: int) -> IllegalMoveError:
    """The rule that keeps cards where they are, for cards that have no legal move."""
    table, source = table_of(board), place_index(place)
    try:
        card = lifted(board, place, count)[0]
        for target in range(len(board.columns)):
            base = table.top(target)
            if target != source and (base is None or table.fits(card, base)):
                table.play(move_between(source, target, count))
    except IllegalMoveError as error:
        return error
    return IllegalMoveError(f"{card} in {place_name(source)} has nowhere to go")


def greedy_moves(board: Board) -> tuple[Move, ...]:
    """Every foundation move, safe or not, until no more can be made."""
    return tuple(table_of(board).autoplay(lambda *_: True))


def finishing_moves(board: Board) -> tuple[Move, ...]:
    """The foundation moves that win, or none if others are needed.

    Sending a card home never keeps another from going, so trying one order is exact.
    """
    moves = greedy_moves(board)
    return moves if len(moves) + sum(board.foundations.values()) == len(DECK) else ()
