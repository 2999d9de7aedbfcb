# The boundary between JavaScript and the engine. It converts, and calls no Python.
#
# package/engine.js is the other side. It writes a board to fc_board() and calls fc_open(), and each
# later call is about that position. A call that lists moves returns how many it wrote to
# fc_moves(). A board is the bytes of base/position.pxd followed by those of base/rules.pxd.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.dealing cimport MICROSOFT, RANDOM, can_deal, deal
from freecell._engine.base.legal cimport MAX_LEGAL, apply_move, list_legal, most_cards
from freecell._engine.base.position cimport Position, pack, unpack
from freecell._engine.base.rules cimport RULES_SIZE, Rules, spare_columns, unpack_rules
from freecell._engine.find.schedules cimport Strategy
from freecell._engine.tasks cimport FAST, SHORT, SHORTEST, Engine, Order, Outcome, work
from wasm.assist cimport NO_FAULT, Fault, bare_count, fault_of, list_ranked, send_home

cdef extern from "strategy.h":
    const uint8_t STRATEGY[]  # the bytes of the library's own Strategy, which build.py writes

cdef struct Facts:  # about the last search, as numbers that JavaScript holds exactly
    double verdict
    double limit
    double states
    double length
    double lower_bound
    double broken

cdef uint8_t board[DECK_SIZE + RULES_SIZE]
cdef uint16_t listed[MAX_LEGAL]
cdef const uint16_t* moves
cdef Position position
cdef Engine engine
cdef Facts facts


cdef public uint8_t* fc_board() noexcept nogil:
    return board


cdef public const uint16_t* fc_moves() noexcept nogil:
    return moves


cdef public void* fc_facts() noexcept nogil:
    return &facts


cdef public int fc_strategy_size() noexcept nogil:
    return sizeof(Strategy)


cdef public bint fc_open() noexcept nogil:
    """Read the board. False if it is no position, and then nothing else may be called."""
    cdef Rules rules
    return unpack_rules(&board[DECK_SIZE], &rules) and unpack(board, &rules, &position)


cdef public bint fc_deal(uint64_t number, bint is_random) noexcept nogil:
    """Write a deal to the board, under the rules that are there. False if they have no deals."""
    cdef Rules rules
    if not (unpack_rules(&board[DECK_SIZE], &rules) and can_deal(&rules)):
        return False
    deal(number, RANDOM if is_random else MICROSOFT, &rules, &position)
    pack(&position, board)
    return True


cdef public int fc_make_move(int move) noexcept nogil:
    """Make a move and write the new board, or else return its Fault."""
    cdef Fault fault = fault_of(&position, move)
    if fault == NO_FAULT:
        apply_move(&position, move)
        pack(&position, board)
    return fault


cdef public int fc_bare_count(int source, int target) noexcept nogil:
    return bare_count(&position, source, target)


cdef public int fc_most_cards(bint to_empty) noexcept nogil:
    return most_cards(&position, to_empty)


cdef public int fc_spare_columns(int empty_columns) noexcept nogil:
    return spare_columns(&position.rules, empty_columns)


cdef public int fc_legal_moves(bint ranked) noexcept nogil:
    global moves
    moves = listed
    return list_ranked(&position, listed) if ranked else list_legal(&position, listed)


cdef public int fc_home_moves(bint safely) noexcept nogil:
    global moves
    moves = listed
    return send_home(&position, safely, listed)


cdef bint is_never_interrupted(void* owner) noexcept nogil:
    return False


cdef void ignore_bounds(void* owner, int lower, int upper) noexcept nogil:
    pass


cdef public int fc_solve(
    int mode, double max_states, double max_memory, double timeout
) noexcept nogil:
    """Search, and fill in the facts. Modes 0 to 2 are fast, short and shortest."""
    global moves, facts
    cdef Order order = Order(
        task=FAST if mode == 0 else SHORT if mode == 1 else SHORTEST,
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
