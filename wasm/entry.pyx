# The boundary between JavaScript and the engine. It converts, and calls no Python.
#
# package/engine.js is the other side. It sets up a position with fc_begin(), then fc_deal() or
# fc_put(), and each later call is about that position. A call that lists moves returns how many it
# wrote to fc_moves(). A card is its index in the deck, and a place is as in base/moves.pxd.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from freecell._engine.base.bits cimport (
    ACES, DECK, Cards, count, from_deck_order, only, to_deck_order,
)
from freecell._engine.base.dealing cimport Scheme, can_deal, deal_wide
from freecell._engine.base.moves cimport FIRST_CELL
from freecell._engine.base.position cimport Position, add_to_column, clear_position
from freecell._engine.base.rules cimport RULES_SIZE, Rules, spare_columns, unpack_rules
from freecell._engine.find.schedules cimport Strategy
from freecell._engine.play.faults cimport NO_FAULT, Fault, fault_of
from freecell._engine.play.home cimport Autoplay, send_home
from freecell._engine.play.legal cimport (
    apply_move, bare_count, card_at, cards_in, empty_columns, has_place, list_legal, most_cards,
)
from freecell._engine.play.plan cimport Plan, carry, close_plan, open_plan
from freecell._engine.play.reasons cimport Reason, reason_for
from freecell._engine.play.spots cimport (
    MAX_DROPS, best_spot, list_drops, list_finishing, nearest_miss,
)
from freecell._engine.tasks cimport FAST, PAR, SHORT, SHORTEST, Engine, Order, Outcome, work

cdef extern from "strategy.h":
    const uint8_t STRATEGY[]  # the bytes of the library's own Strategy, which build.py writes

cdef struct Facts:  # about the last search, as numbers that JavaScript holds exactly
    double verdict
    double limit
    double states
    double length
    double lower_bound
    double broken

cdef uint16_t listed[MAX_DROPS]
cdef const uint16_t* moves
cdef Position position
cdef Plan plan
cdef Position planned  # where the plan starts
cdef Reason reason
cdef Engine engine
cdef Facts facts


cdef public const uint16_t* fc_moves() noexcept nogil:
    return moves


cdef public void* fc_facts() noexcept nogil:
    return &facts


cdef public int fc_strategy_size() noexcept nogil:
    return sizeof(Strategy)


cdef public bint fc_begin(
    int columns, int cells, int build, int fill, int runs, int dealing
) noexcept nogil:
    """Take some rules, with every card at home. False if they are no rules."""
    cdef uint8_t[RULES_SIZE] packed = [columns, cells, build, fill, runs, dealing]
    cdef Rules rules
    if not unpack_rules(packed, &rules):
        return False
    clear_position(&rules, &position)
    position.home = DECK
    return True


cdef public void fc_put(int place, int index) noexcept nogil:
    """Take a card from home to the end of a column or to a free cell, if there is such a place."""
    cdef int card = from_deck_order(index)
    if not (position.home & only(card) and has_place(&position.rules, place)):
        return
    if place < FIRST_CELL:
        add_to_column(&position, place, card)
    elif cards_in(&position, place):
        return
    else:
        position.cell[place - FIRST_CELL] = card
    position.home ^= only(card)


cdef public bint fc_is_whole() noexcept nogil:
    """Whether the cards that are left at home make foundations. If not, this is no position."""
    return position.home & (position.home + ACES) == 0


cdef public bint fc_deal(uint64_t low, uint64_t high, int scheme) noexcept nogil:
    """Deal a number, given as its low and high 64 bits. False if the rules have no deals."""
    cdef Rules rules = position.rules
    if not can_deal(&rules):
        return False
    deal_wide(low, high, <Scheme>scheme, &rules, &position)
    return True


cdef public int fc_cards_in(int place) noexcept nogil:
    return cards_in(&position, place)


cdef public int fc_card_at(int place, int depth) noexcept nogil:
    return to_deck_order(card_at(&position, place, depth))


cdef public int fc_foundation(int suit) noexcept nogil:
    """The top rank of the suit whose ace has this index."""
    cdef Cards clubs = 0xFFFF
    return count(position.home & clubs << from_deck_order(suit))


cdef public int fc_make_move(int move) noexcept nogil:
    """Make a move, or else return its Fault."""
    cdef Fault fault = fault_of(&position, move)
    if fault == NO_FAULT:
        apply_move(&position, move)
    return fault


cdef public int fc_bare_count(int source, int target) noexcept nogil:
    return bare_count(&position, source, target)


cdef public int fc_most_cards(int target) noexcept nogil:
    return most_cards(&position, empty_columns(&position) >> target & 1)


cdef public int fc_spare_columns(int target) noexcept nogil:
    return spare_columns(&position.rules, count(empty_columns(&position) & ~(1u << target)))


cdef public int fc_best_spot(int source, int cards) noexcept nogil:
    return best_spot(&position, source, cards)


cdef public int fc_nearest_miss(int source, int cards) noexcept nogil:
    return nearest_miss(&position, source, cards)


cdef uint16_t* new_list() noexcept nogil:
    global moves
    moves = listed
    return listed


cdef public int fc_legal_moves() noexcept nogil:
    return list_legal(&position, new_list())


cdef public int fc_all_moves() noexcept nogil:
    return list_drops(&position, new_list())


cdef public int fc_home_moves(int rule) noexcept nogil:
    return send_home(&position, <Autoplay>rule, new_list())


cdef public int fc_finishing_moves() noexcept nogil:
    return list_finishing(&position, new_list())


cdef public uint16_t* fc_open_plan(int size, int step_size) noexcept nogil:
    """Where to write a win from this position, and after it a step. NULL if there is no memory."""
    global planned
    planned = position
    close_plan(&plan)
    if open_plan(&plan, size + step_size):
        plan.size = size
    return plan.moves


cdef public int fc_carry(int step_size) noexcept nogil:
    """Carry that win through the step, which led to this position."""
    global moves
    carry(&plan, &planned, plan.moves + plan.size, step_size, &position)
    moves = plan.moves
    return plan.size


cdef public void* fc_reason(int rule) noexcept nogil:
    """The Reason for the plan just carried, which must not be empty. No card is 255."""
    global reason
    reason = reason_for(&plan, &position, <Autoplay>rule)
    reason.card = to_deck_order(reason.card)
    reason.base = to_deck_order(reason.base) if only(reason.base) & DECK else 255
    return &reason


cdef bint is_never_interrupted(void* owner) noexcept nogil:
    return False


cdef void ignore_bounds(void* owner, int lower, int upper) noexcept nogil:
    pass


cdef public int fc_solve(
    int mode, double max_states, double max_memory, double timeout
) noexcept nogil:
    """Search, and fill in the facts. Modes 0 to 3 are fast, short, shortest and par."""
    global moves, facts
    cdef Order order = Order(
        task=FAST if mode == 0 else SHORT if mode == 1 else SHORTEST if mode == 2 else PAR,
        keep_moves=True,
        shortcuts=0,
        pause_seed=0,
        max_states=<uint64_t>max_states,
        max_memory=<uint64_t>max_memory,
        timeout=timeout,
    )
    engine.strategy = <const Strategy*>STRATEGY
    engine.budget.interrupted = is_never_interrupted
    engine.budget.report_bounds = ignore_bounds
    cdef Outcome outcome = work(&engine, &order, &position)
    facts = Facts(
        outcome.answer, <int>engine.budget.limit, engine.budget.states, outcome.length,
        outcome.lower_bound, outcome.broken,
    )
    moves = engine.line.moves
    return engine.line.size if outcome.has_moves else 0
