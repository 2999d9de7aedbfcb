# What a game needs from the rules besides a search: why a move is illegal, what a move without a
# count means, the best spot for a card, and the cards that can go home. The Python package has its
# own code for these, and tests/wasm/ checks that the two agree.

from libc.stdint cimport uint16_t

from freecell._engine.base.bits cimport DECK_SIZE, RANKS, Cards, next_home, only, rank_of
from freecell._engine.base.legal cimport (
    MAX_LEGAL, apply_move, card_at, fits, has_place, is_legal, list_legal, may_fill, run_length,
)
from freecell._engine.base.moves cimport (
    FIRST_CELL, FOUNDATIONS, move_cards, move_code, move_source, move_target,
)
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport FILL_KINGS, safe_cards

cdef enum Fault:  # package/faults.js words these, in the same order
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

cdef enum Spot:  # from the best to the worst
    HOME_SPOT
    ON_A_CARD
    EMPTY_COLUMN
    FREE_CELL
    SAME_AGAIN  # cards that fill a column go to another empty one


cdef inline Fault fault_of(const Position* position, uint16_t move) noexcept nogil:
    """Which rule a move breaks. Whether it breaks any is for is_legal() alone to say."""
    cdef int source = move_source(move), target = move_target(move), size = move_cards(move)
    if is_legal(position, move):
        return NO_FAULT
    if not has_place(&position.rules, source):
        return FROM_HOME if source == FOUNDATIONS else NO_SUCH_SOURCE
    cdef int run = run_length(position, source)
    if not run:
        return EMPTY_SOURCE
    if not 1 <= size <= (position.length[source] if source < FIRST_CELL else 1):
        return TOO_FEW_CARDS
    if size > run:
        return NOT_A_RUN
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


cdef inline int bare_count(const Position* position, int source, int target) noexcept nogil:
    """How many cards a move without a count takes: as many as fit the target, else one."""
    cdef int size, card
    if not (0 <= source < position.rules.columns and 0 <= target < position.rules.columns):
        return 1
    for size in range(2, run_length(position, source) + 1):
        card = card_at(position, source, size)
        if position.length[target]:
            if fits(&position.rules, card, card_at(position, target, 1)):
                return size
        elif position.rules.fill == FILL_KINGS and may_fill(&position.rules, card):
            return size
    return 1


cdef inline int spot_order(const Position* position, uint16_t move) noexcept nogil:
    """Lower for a better spot. Of two cards, the better one's run buries higher cards."""
    cdef int source = move_source(move), target = move_target(move), i, lowest = RANKS
    if target >= FIRST_CELL:
        return DECK_SIZE * (HOME_SPOT if target == FOUNDATIONS else FREE_CELL)
    if not position.length[target]:
        if source < FIRST_CELL and position.length[source] == move_cards(move):
            return DECK_SIZE * SAME_AGAIN
        return DECK_SIZE * EMPTY_COLUMN
    for i in range(position.length[target] - run_length(position, target)):
        lowest = min(lowest, rank_of(position.column[target][i]))
    return DECK_SIZE * ON_A_CARD + RANKS - lowest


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


cdef inline int send_home(Position* position, bint safely, uint16_t* moves) noexcept nogil:
    """Send cards home until none can go, or none safely. Writes the moves and returns how many."""
    cdef int size = 0, before = -1, place
    cdef Cards going
    while size > before:
        before = size
        for place in range(FOUNDATIONS):
            going = next_home(position.home)
            if safely:
                going = safe_cards(&position.rules, position.home)
            if run_length(position, place) and going & only(card_at(position, place, 1)):
                moves[size] = move_code(place, FOUNDATIONS, 1)
                apply_move(position, moves[size])
                size += 1
    return size
