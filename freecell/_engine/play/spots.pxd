# What a table does for a player without a search: the best spot for a card, every place that it
# could be dropped on, why it has none, and the moves that finish a game.

from libc.stdint cimport uint16_t

from freecell._engine.base.bits cimport DECK, DECK_SIZE, RANKS, lowest, rank_of
from freecell._engine.base.moves cimport (
    CELL_PLACES, COLUMN_PLACES, FIRST_CELL, FOUNDATIONS, move_cards, move_code, move_source,
    move_target,
)
from freecell._engine.base.position cimport Position, copy_position
from freecell._engine.play.faults cimport DOES_NOT_FIT, fault_of
from freecell._engine.play.home cimport GREEDY, send_home
from freecell._engine.play.legal cimport (
    MAX_LEGAL, cards_in, empty_columns, free_cells, list_legal, run_length,
)

cdef enum:
    NO_MOVE = 0  # it moves no cards, so it is never legal
    # Beyond the legal moves: each card into each other empty column or free cell.
    MAX_DROPS = MAX_LEGAL + DECK_SIZE * (COLUMN_PLACES + CELL_PLACES)

cdef enum Spot:  # from the best to the worst
    HOME_SPOT
    ON_A_CARD
    EMPTY_COLUMN
    FREE_CELL
    SAME_AGAIN  # cards that fill a column go to another empty one


cdef inline int spot_order(const Position* position, uint16_t move) noexcept nogil:
    """Lower for a better spot. Of two cards, the better one's run buries higher cards, or none."""
    cdef int source = move_source(move), target = move_target(move), i, buried = RANKS
    if target >= FIRST_CELL:
        return DECK_SIZE * (HOME_SPOT if target == FOUNDATIONS else FREE_CELL)
    if not position.length[target]:
        if source < FIRST_CELL and position.length[source] == move_cards(move):
            return DECK_SIZE * SAME_AGAIN
        return DECK_SIZE * EMPTY_COLUMN
    for i in range(position.length[target] - run_length(position, target)):
        buried = min(buried, rank_of(position.column[target][i]))
    return DECK_SIZE * ON_A_CARD + RANKS - buried


cdef inline int list_ranked(const Position* position, uint16_t* moves) noexcept nogil:
    """The moves of list_legal(), with the best spot for any card or run before its others."""
    cdef uint16_t legal[MAX_LEGAL]
    cdef int size = list_legal(position, legal), i, at, order
    for i in range(size):
        at, order = i, spot_order(position, legal[i])
        while at and spot_order(position, moves[at - 1]) > order:
            moves[at] = moves[at - 1]
            at -= 1
        moves[at] = legal[i]
    return size


cdef inline uint16_t best_spot(const Position* position, int source, int cards) noexcept nogil:
    """Where a double-click sends the last so many cards of a place, or NO_MOVE."""
    cdef uint16_t ranked[MAX_LEGAL]
    cdef int i
    for i in range(list_ranked(position, ranked)):
        if move_source(ranked[i]) == source and move_cards(ranked[i]) == cards:
            return ranked[i]
    return NO_MOVE


cdef inline int list_into(unsigned places, int source, int cards, uint16_t* moves) noexcept nogil:
    """Write a move of some cards into each of a set of places, and return how many."""
    cdef int size = 0
    while places:
        moves[size] = move_code(source, lowest(places), cards)
        places &= places - 1
        size += 1
    return size


cdef inline int list_drops(const Position* position, uint16_t* moves) noexcept nogil:
    """The ranked moves with every free cell and empty column as a target, and not only the first.

    Moves from cell to cell come last. Writes up to MAX_DROPS moves, and returns how many.
    """
    cdef uint16_t ranked[MAX_LEGAL]
    cdef unsigned cells = free_cells(position), columns = empty_columns(position), targets
    cdef int i, place, size = 0
    for i in range(list_ranked(position, ranked)):
        targets = 1u << move_target(ranked[i])
        targets = cells if targets & cells else columns if targets & columns else targets
        size += list_into(targets, move_source(ranked[i]), move_cards(ranked[i]), moves + size)
    for place in range(FIRST_CELL, FOUNDATIONS):
        if cards_in(position, place):
            size += list_into(cells, place, 1, moves + size)
    return size


cdef inline uint16_t nearest_miss(const Position* position, int source, int cards) noexcept nogil:
    """For cards that cannot move: the move whose fault says why, or NO_MOVE if they fit nowhere."""
    cdef int target
    for target in range(position.rules.columns):
        if target != source:
            if fault_of(position, move_code(source, target, cards)) != DOES_NOT_FIT:
                return move_code(source, target, cards)
    return NO_MOVE


cdef inline int list_finishing(const Position* position, uint16_t* moves) noexcept nogil:
    """The foundation moves that win, or none if others are needed.

    Sending a card home never keeps another from going, so trying one order is exact.
    """
    cdef Position end
    copy_position(&end, position)
    cdef int size = send_home(&end, GREEDY, moves)
    return size if end.home == DECK else 0
