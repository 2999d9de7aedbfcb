"""What a table does for a player without a search (_engine/play/spots.pxd)."""

from libc.stdint cimport uint16_t

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.moves cimport move_target
from freecell._engine.play.spots cimport (
    MAX_DROPS, NO_MOVE, best_spot, list_drops, list_finishing, nearest_miss,
)
from freecell.board cimport Board, move_object, move_tuple

from freecell._support.checks import whole_number
from freecell.board import moving_cards
from freecell.errors import IllegalMoveError
from freecell.moves import move_between, place_index, place_name


cdef int read_count(count) except -1:
    return whole_number(count, "count", 1, DECK_SIZE)


def all_moves(Board board not None):
    """Every legal move, with each free cell and empty column as a target, best spots first."""
    cdef uint16_t moves[MAX_DROPS]
    return move_tuple(moves, list_drops(&board.position, moves))


def best_move(Board board not None, place, count):
    """Where a double-click sends a place's last `count` cards; None if they cannot move."""
    cdef uint16_t move = best_spot(&board.position, place_index(place), read_count(count))
    return None if move == NO_MOVE else move_object(move)


def why_stuck(Board board not None, place, count):
    """The rule that keeps cards where they are, for cards that have no legal move."""
    cdef int source = place_index(place), size = read_count(count)
    cdef uint16_t move = nearest_miss(&board.position, source, size)
    try:
        card = moving_cards(board, source, size)[0]
        if move != NO_MOVE:
            board.play(move_between(source, move_target(move), size))
    except IllegalMoveError as error:
        return error
    return IllegalMoveError(f"{card} in {place_name(source)} has nowhere to go")


def finishing_moves(Board board not None):
    """The foundation moves that win, or none if others are needed."""
    cdef uint16_t moves[DECK_SIZE]
    return move_tuple(moves, list_finishing(&board.position, moves))
