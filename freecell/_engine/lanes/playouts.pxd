# Winning most of a batch's deals by playouts, so that only the rest need a search (docs/lanes.md).
#
# A playout is a game played straight through by a policy. It can show that a deal is winnable, but
# never that it is not. In each round, the next policy plays every deal that is still pending.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from freecell._engine.base.bits cimport COLUMNS, DECK_SIZE, to_deck_order
from freecell._engine.base.budget cimport Budget, Buffer, poll, release, reserve
from freecell._engine.base.dealing cimport Scheme, shuffle
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport BY_SUIT, FILL_ANY, Rules

cdef extern from "base/cpu.h" nogil:
    ctypedef enum Cpu "FcCpu":
        BASELINE "FC_BASELINE"
        AVX2 "FC_AVX2"
        AVX512 "FC_AVX512"
    Cpu CPU "fc_cpu"

cdef extern from "lanes/playout.h" nogil:
    ctypedef struct Policy "FcPolicy":
        pass
    ctypedef struct MoveLog "FcLog":
        uint16_t size
        uint8_t moves[1][2]
    ctypedef struct Deals "FcDeals":
        const uint8_t* layouts
        int32_t* pending
        int32_t count
        uint8_t* won
        MoveLog* logs
    void play_round "fc_play"(Cpu cpu, Deals* deals, const Policy* policy)
    int rounds "fc_rounds"(Cpu cpu)
    const Policy POLICIES "fc_policies"[]
    const int POLICY_COUNT "fc_policy_count"

cdef enum:
    # With fewer cells, nearly all the time goes to deals that no playout could win.
    PLAYED_CELLS = 4
    # A round takes as long for one deal as for a full set of lanes, so the last few are searched.
    FEWEST_PENDING = 12
    # Playouts count no positions and read no clock, so they are left out under limits that a
    # deal's playouts might exceed.
    FEWEST_STATES = 2000
    FEWEST_MILLISECONDS = 1

cdef struct Playouts:  # all zeros is ready for use
    Buffer memory  # the pending indices, then the layouts
    Deals deals


cdef inline bint playouts_play(const Rules* rules) noexcept nogil:
    """Whether playouts pay on this processor and with these cells, and their moves are legal."""
    return (
        rounds(CPU) > 0 and rules.columns == COLUMNS and rules.cells >= PLAYED_CELLS
        and rules.build != BY_SUIT and rules.fill == FILL_ANY
    )


cdef inline bint limits_allow_playouts(uint64_t max_states, double timeout) noexcept nogil:
    return max_states >= FEWEST_STATES and not 0 <= 1000 * timeout < FEWEST_MILLISECONDS


cdef inline bint open_playouts(
    Playouts* playouts, Budget* budget, int32_t size, uint8_t* won
) noexcept nogil:
    """Make room for deals with indices below size. False if the budget has too little memory."""
    if not reserve(budget, &playouts.memory, size * (sizeof(int32_t) + DECK_SIZE)):
        return False
    cdef int32_t* pending = <int32_t*>playouts.memory.data
    playouts.deals = Deals(<uint8_t*>(pending + size), pending, 0, won, NULL)
    return True


cdef inline uint8_t* add_layout(Playouts* playouts, int32_t index) noexcept nogil:
    """Make a deal pending. The caller writes its cards, in dealing order, to the result."""
    playouts.deals.pending[playouts.deals.count] = index
    playouts.deals.count += 1
    return <uint8_t*>playouts.deals.layouts + <size_t>index * DECK_SIZE


cdef inline void add_number(
    Playouts* playouts, int32_t index, uint64_t number, Scheme scheme
) noexcept nogil:
    """Make a numbered deal pending. Its rules must deal across all eight columns."""
    shuffle(number, scheme, add_layout(playouts, index))


cdef inline void add_position(
    Playouts* playouts, int32_t index, const Position* position
) noexcept nogil:
    """Make a position pending, if it has the shape of a fresh deal and its rules allow."""
    cdef int i
    if not playouts_play(&position.rules):
        return
    for i in range(COLUMNS):
        if position.length[i] != (DECK_SIZE + COLUMNS - 1 - i) // COLUMNS:
            return
    cdef uint8_t* layout = add_layout(playouts, index)
    for i in range(DECK_SIZE):
        layout[i] = to_deck_order(position.column[i % COLUMNS][i // COLUMNS])


cdef inline void play_rounds(Playouts* playouts, Budget* budget) noexcept nogil:
    """Set `won` to 1 for each pending deal that a policy wins, and give the memory back."""
    cdef int i
    for i in range(rounds(CPU)):
        if playouts.deals.count < FEWEST_PENDING or not poll(budget):
            break
        play_round(CPU, &playouts.deals, &POLICIES[i])
    release(budget, &playouts.memory)
