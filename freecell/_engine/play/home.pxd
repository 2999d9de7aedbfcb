# Autoplay: the rules by which a game sends cards to the foundations unasked.

from libc.stdint cimport uint16_t

from freecell._engine.base.bits cimport Cards, horne_home, next_home, only, raymond_home
from freecell._engine.base.moves cimport FOUNDATIONS, move_code
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport safe_cards
from freecell._engine.play.legal cimport apply_move, top_card

cdef enum Autoplay:
    NONE
    HORNE  # Windows' rule; it and the next are for columns that build in alternating colours
    RAYMOND_CLAUSE  # Aisleriot's rule, and fc-solve's
    SAFE  # the widest rule that loses no win; in alternating colours, those two together
    GREEDY  # every card that can go


cdef inline Cards going_home(const Position* position, Autoplay rule) noexcept nogil:
    """The cards that a rule sends home once they are exposed."""
    cdef Cards home = position.home
    if rule == HORNE:
        return horne_home(home)
    if rule == RAYMOND_CLAUSE:
        return raymond_home(home)
    if rule == SAFE:
        return safe_cards(&position.rules, home)
    return next_home(home) if rule == GREEDY else 0


cdef inline int send_home(Position* position, Autoplay rule, uint16_t* moves) noexcept nogil:
    """Send cards home until the rule sends none. Writes up to 52 moves, and returns how many."""
    cdef int size = 0, before = -1, place
    cdef Cards going = going_home(position, rule)
    while size > before:
        before = size
        for place in range(FOUNDATIONS):
            if going & only(top_card(position, place)):
                moves[size] = move_code(place, FOUNDATIONS, 1)
                apply_move(position, moves[size])
                going = going_home(position, rule)
                size += 1
    return size
