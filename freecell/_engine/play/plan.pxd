# The win that hints follow, carried from one position to the next.
#
# Solving each position afresh could go in circles: the best move from A may lead to B, and the best
# from B back to A. So a game keeps one win, its plan, and solves again only after the player
# strays. Each hint that is followed makes the plan shorter, and no plan meets a position twice.
#
# While it is carried, a plan names cards and not places, so it holds if the player picks another
# free cell or empty column. It also holds if safe cards go home early: a move onto such a card can
# go home instead, with all that lies on it, which is what makes the card safe.

from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport free, malloc

from freecell._engine.base.bits cimport DECK, DECK_SIZE, NO_CARD, Cards, lowest, only
from freecell._engine.base.moves cimport (
    FIRST_CELL, FOUNDATIONS, move_cards, move_code, move_source, move_target,
)
from freecell._engine.base.position cimport Position, copy_position
from freecell._engine.play.home cimport Autoplay, send_home
from freecell._engine.play.legal cimport (
    apply_move, card_at, empty_columns, find_card, free_cells, is_legal,
)

cdef enum:  # what a card lies on, if that is no card
    ON_HOME = NO_CARD + 1
    IN_CELL
    IN_COLUMN

cdef enum:
    NOWHERE = -1
    LONGEST_STEP = 1 + DECK_SIZE  # a player's move, and the cards that go home after it

cdef struct Aim:  # a move without places
    uint8_t card  # the deepest that moves; NO_CARD once the player has made the move
    uint8_t base  # what it goes onto

cdef struct Plan:
    int size
    uint16_t* moves  # may be any 16 bits before carry(), and are a win or none after it
    Aim* aims  # carry()'s working space


cdef inline bint open_plan(Plan* plan, int size) noexcept nogil:
    """Make room for so many moves, which the caller then writes. False if there is no memory."""
    # Carrying adds no moves but those to the foundations.
    cdef size_t room = size + DECK_SIZE
    plan.moves = <uint16_t*>malloc(room * (sizeof(uint16_t) + sizeof(Aim)))
    if plan.moves == NULL:
        return False
    plan.aims = <Aim*>(plan.moves + room)
    plan.size = size
    return True


cdef inline void close_plan(Plan* plan) noexcept nogil:
    free(plan.moves)
    plan[0] = Plan(0, NULL, NULL)


cdef inline int base_under(const Position* position, int place, int cards) noexcept nogil:
    """What lies under the last so many cards of a place."""
    if place >= FIRST_CELL:
        return ON_HOME if place == FOUNDATIONS else IN_CELL
    return card_at(position, place, cards + 1) if position.length[place] > cards else IN_COLUMN


cdef inline Aim play_for_aim(Position* position, uint16_t move) noexcept nogil:
    """Make a legal move, and return its aim."""
    cdef Aim aim = Aim(
        card_at(position, move_source(move), move_cards(move)),
        base_under(position, move_target(move), 0),
    )
    apply_move(position, move)
    return aim


cdef inline int place_for(const Position* position, int base) noexcept nogil:
    """Where a move onto a base goes: of several free cells or empty columns, to the first."""
    cdef int depth
    if base < NO_CARD:
        return find_card(position, base, &depth)
    if base == ON_HOME:
        return FOUNDATIONS
    cdef unsigned spaces = free_cells(position) if base == IN_CELL else empty_columns(position)
    return lowest(spaces) if spaces else NOWHERE


cdef inline void cut_loop(Plan* plan, Position* position) noexcept nogil:
    """If the plan's last moves came back to an earlier position, take them back.

    A position is known by what each card lies on, and a move changes that for one card only.
    """
    cdef uint8_t base_now[NO_CARD]
    cdef Cards moved = 0, elsewhere = 0
    cdef Position earlier
    cdef uint16_t move
    cdef int size, target, cards
    cdef Aim back
    copy_position(&earlier, position)
    for size in range(plan.size - 1, -1, -1):
        move = plan.moves[size]
        target, cards = move_target(move), move_cards(move)
        if target == FOUNDATIONS:
            return
        if not moved & only(card_at(&earlier, target, cards)):
            base_now[card_at(&earlier, target, cards)] = base_under(&earlier, target, cards)
        back = play_for_aim(&earlier, move_code(target, move_source(move), cards))
        moved |= only(back.card)
        elsewhere |= only(back.card)
        if back.base == base_now[back.card]:
            elsewhere ^= only(back.card)
        if not elsewhere:
            copy_position(position, &earlier)
            plan.size = size
            return


cdef inline bint pursue(Plan* plan, Position* position, Aim aim) noexcept nogil:
    """Play an aim and add its moves to the plan. False if it cannot be played."""
    if aim.card == NO_CARD or position.home & only(aim.card):
        return True
    cdef int cards, source = find_card(position, aim.card, &cards)
    cdef int target = place_for(position, aim.base)
    if target == NOWHERE:
        return False
    cdef int at_once = 1 if target == FOUNDATIONS else cards
    cdef uint16_t move = move_code(source, target, at_once)
    for _ in range(cards // at_once):
        if not is_legal(position, move):
            return False
        apply_move(position, move)
        plan.moves[plan.size] = move
        plan.size += 1
    cut_loop(plan, position)
    return True


cdef inline bint strike(Aim* aims, int size, Aim made) noexcept nogil:
    """Strike out the next aim of a card that the player has moved. False if it is another."""
    cdef int i
    for i in range(size):
        if aims[i].card == made.card:
            aims[i].card = NO_CARD
            return aims[i].base == made.base
    return False


cdef inline void carry(
    Plan* plan, const Position* before, const uint16_t* step, int step_size, const Position* after
) noexcept nogil:
    """Turn a plan for `before` into one for `after`, the position that the moves of `step` led to.

    The player may make the plan's moves in another order, and send any card home. No plan is left
    after any other move, or if the rest no longer wins. With no step, `after` may be any position.
    The step is read before any move is written, so it may lie in the plan's spare room.
    """
    cdef int i, size = plan.size
    cdef Position position
    cdef Aim made
    plan.size = 0
    copy_position(&position, before)
    for i in range(size):
        if not is_legal(&position, plan.moves[i]):
            return
        plan.aims[i] = play_for_aim(&position, plan.moves[i])
    copy_position(&position, before)
    for i in range(step_size):
        if not is_legal(&position, step[i]):
            return
        made = play_for_aim(&position, step[i])
        if made.base != ON_HOME and not strike(plan.aims, size, made):
            return
    copy_position(&position, after)
    for i in range(size):
        if not pursue(plan, &position, plan.aims[i]):
            break
    if position.home != DECK:
        plan.size = 0


cdef inline int take_hint(
    Plan* plan, Position* position, Autoplay rule, uint16_t* step
) noexcept nogil:
    """Play a carried plan's first move and what autoplay adds, and carry the plan on.

    Writes those moves, at most LONGEST_STEP, and returns how many.
    """
    cdef Position before
    copy_position(&before, position)
    step[0] = plan.moves[0]
    apply_move(position, step[0])
    cdef int size = 1 + send_home(position, rule, step + 1)
    carry(plan, &before, step, size, position)
    return size
