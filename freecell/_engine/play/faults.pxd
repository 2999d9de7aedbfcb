# Which rule an illegal move breaks. Whether it breaks any is for is_legal() alone to say.

from libc.stdint cimport uint16_t

from freecell._engine.base.moves cimport (
    FIRST_CELL, FOUNDATIONS, move_cards, move_source, move_target,
)
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport fits, may_fill
from freecell._engine.play.legal cimport card_at, cards_in, has_place, is_legal, run_length

cdef enum Fault:  # freecell/wording.py has a sentence for each, in this order
    NO_FAULT
    FROM_HOME
    NO_SUCH_SOURCE
    EMPTY_SOURCE
    TOO_FEW_CARDS
    NOT_A_RUN
    SAME_PLACE
    ONE_AT_A_TIME
    NOT_NEXT_HOME
    NO_SUCH_TARGET
    CELL_OCCUPIED
    DOES_NOT_FIT
    MAY_NOT_FILL
    RUN_TOO_LONG


cdef inline Fault lifting_fault(const Position* position, int source, int size) noexcept nogil:
    """Why so many cards cannot be picked up from a place, wherever they are to go."""
    if not has_place(&position.rules, source):
        return FROM_HOME if source == FOUNDATIONS else NO_SUCH_SOURCE
    if not cards_in(position, source):
        return EMPTY_SOURCE
    if not 1 <= size <= cards_in(position, source):
        return TOO_FEW_CARDS
    return NOT_A_RUN if size > run_length(position, source) else NO_FAULT


cdef inline Fault fault_of(const Position* position, uint16_t move) noexcept nogil:
    """The first rule that any 16 bits break."""
    cdef int source = move_source(move), target = move_target(move), size = move_cards(move)
    if is_legal(position, move):
        return NO_FAULT
    cdef Fault fault = lifting_fault(position, source, size)
    if fault != NO_FAULT:
        return fault
    if source == target:
        return SAME_PLACE
    if target >= FIRST_CELL and size > 1:
        return ONE_AT_A_TIME
    if not has_place(&position.rules, target):
        return NOT_NEXT_HOME if target == FOUNDATIONS else NO_SUCH_TARGET
    if target >= FIRST_CELL:
        return CELL_OCCUPIED
    cdef int card = card_at(position, source, size)
    if not position.length[target]:
        return RUN_TOO_LONG if may_fill(&position.rules, card) else MAY_NOT_FILL
    if fits(&position.rules, card, card_at(position, target, 1)):
        return RUN_TOO_LONG
    return DOES_NOT_FIT
