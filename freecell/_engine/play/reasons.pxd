# Why a hint is given. The reason comes from playing the plan as the player would, autoplay and all,
# so it is what following the hints does. It looks only at the place that the hinted cards leave:
# whatever the plan wants from beneath them, it cannot have until they have moved.

from libc.stdint cimport uint16_t

from freecell._engine.base.bits cimport NO_CARD
from freecell._engine.base.moves cimport (
    FIRST_CELL, FOUNDATIONS, move_cards, move_source, move_target,
)
from freecell._engine.base.position cimport Position, copy_position
from freecell._engine.base.rules cimport FILL_NONE
from freecell._engine.play.home cimport Autoplay
from freecell._engine.play.legal cimport apply_move, card_at
from freecell._engine.play.plan cimport IN_COLUMN, LONGEST_STEP, Plan, base_under, take_hint

cdef enum:
    HORIZON = 6  # moves after the hint; a goal further off than this explains nothing to a player

cdef enum Kind:  # game/advice.py names and words these, in the same order
    SENDS_HOME  # the card
    UNCOVERS  # the card, which lies beneath those that move
    EMPTIES_COLUMN  # whose deepest card this is
    FREES_CELL  # that holds the card
    BUILDS_RUN  # with the card on the base

cdef struct Reason:
    Kind kind
    int card
    int base  # NO_CARD, except for BUILDS_RUN
    int within  # how many more moves of the player it takes; 0 if the hint itself does it


cdef inline Reason dig(Plan* plan, const Position* start, Autoplay rule) noexcept nogil:
    """The reason for a move out of a column, other than to the foundations.

    The best is a card beneath that the plan sends home or builds on, or the column's being emptied.
    Failing that, it is the run that the move builds, or else the card directly beneath.
    """
    cdef int column = move_source(plan.moves[0]), cards = move_cards(plan.moves[0])
    cdef int onto = base_under(start, move_target(plan.moves[0]), 0)
    cdef int turn, i, uncovered_at = 0
    cdef Reason plain = Reason(UNCOVERS, base_under(start, column, cards), NO_CARD, 0)
    cdef Reason emptied = Reason(EMPTIES_COLUMN, start.column[column][0], NO_CARD, 0)
    cdef uint16_t step[LONGEST_STEP]
    cdef int source, target
    # `ahead` is played a step at a time, and `position` catches up with it move by move.
    cdef Position ahead, position
    if onto < NO_CARD:
        plain = Reason(BUILDS_RUN, card_at(start, column, cards), onto, 0)
    elif plain.card == IN_COLUMN:
        return emptied
    copy_position(&ahead, start)
    copy_position(&position, start)
    for turn in range(HORIZON + 1):
        if not plan.size:
            break
        for i in range(take_hint(plan, &ahead, rule, step)):
            source, target = move_source(step[i]), move_target(step[i])
            if target == column or (source == column and target == FOUNDATIONS):
                return Reason(UNCOVERS, card_at(&position, column, 1), NO_CARD, uncovered_at)
            apply_move(&position, step[i])
            if source == column:
                uncovered_at = emptied.within = turn
                if not position.length[column]:
                    return plain if start.rules.fill == FILL_NONE else emptied
    return plain


cdef inline Reason reason_for(Plan* plan, const Position* start, Autoplay rule) noexcept nogil:
    """Why a carried plan, which must not be empty, starts as it does. This uses the plan up."""
    cdef int source = move_source(plan.moves[0])
    if move_target(plan.moves[0]) == FOUNDATIONS:
        return Reason(SENDS_HOME, card_at(start, source, 1), NO_CARD, 0)
    if source >= FIRST_CELL:
        return Reason(FREES_CELL, card_at(start, source, 1), NO_CARD, 0)
    return dig(plan, start, rule)
