# The limits on one deal's search, and the memory that counts against them.
#
# A search never reads its limits. It calls spend() or reserve(), which tell it when to stop. A
# buffer is charged for the bytes that this deal asked for, not for those that an earlier deal left
# allocated. So the course of a search depends on the position alone, and a limit can only cut it
# short.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from freecell._engine.base.checked cimport invariant, scramble

cdef extern from "base/shim.h" nogil:
    double seconds "fc_seconds"()
    void raise_flag "fc_raise_flag"(int* flag)
    bint flag_is_up "fc_flag_is_up"(int* flag)
    const bint MAPS_PAGES "FC_MAPS_PAGES"
    void* map_pages "fc_map_pages"(void* old, size_t old_size, size_t size)  # NULL if refused
    void unmap_pages "fc_unmap_pages"(void* data, size_t size)

cdef enum Verdict:
    UNKNOWN = 0
    SOLVED = 1
    UNSOLVABLE = 2

cdef enum Limit:  # callers store these numbers; freecell/limits.py names them
    NO_LIMIT = 0
    STATES = 1
    MEMORY = 2
    TIME = 3
    REFUSED = 4  # the system gave no more memory, though the limit allowed it
    INTERRUPTED = 5

cdef enum:
    POLL_STATES = 2048  # positions between looks at the clock and the stop flag
    KEPT_BYTES = 1 << 20  # a buffer up to this size stays allocated for the next deal
    # Memory that malloc keeps for reuse is faster than fresh pages, but no budget counts it. So a
    # buffer gets pages of its own once it takes more than 1 / MAPPED_SHARE of the limit.
    MAPPED_SHARE = 32
    LEAST_MAPPED_BYTES = 1 << 16

cdef struct Budget:
    uint64_t states  # positions searched so far
    uint64_t max_states
    uint64_t next_poll
    uint64_t memory  # bytes charged so far
    uint64_t max_memory
    double deadline  # in seconds(); 0 for none
    Limit limit  # what stopped the search
    void* owner
    bint (*interrupted)(void* owner) noexcept nogil
    void (*report_bounds)(void* owner, int lower, int upper) noexcept nogil

cdef struct Buffer:  # all zeros is an empty buffer
    uint8_t* data
    uint64_t allocated
    uint64_t charged
    bint mapped  # data is from map_pages(), and not from malloc


cdef inline void open_budget(
    Budget* budget, uint64_t max_states, uint64_t max_memory, double timeout
) noexcept nogil:
    """Start on a new deal. A negative timeout means none."""
    budget.states = budget.memory = 0
    budget.max_states = max_states
    budget.max_memory = max_memory
    budget.deadline = seconds() + timeout if timeout >= 0 else 0
    budget.next_poll = 0 if timeout >= 0 else min(max_states, <uint64_t>POLL_STATES)
    budget.limit = NO_LIMIT


cdef inline bint poll(Budget* budget) noexcept nogil:
    """Look at the clock and for Ctrl-C. False means stop. Call it at least every 50 ms."""
    if budget.interrupted(budget.owner):
        budget.limit = INTERRUPTED
    elif budget.deadline != 0 and budget.limit == NO_LIMIT and seconds() >= budget.deadline:
        budget.limit = TIME
    return budget.limit == NO_LIMIT


cdef inline bint spend(Budget* budget) noexcept nogil:
    """Count one position. False means stop, and budget.limit says why."""
    if budget.states >= budget.next_poll:
        if budget.states >= budget.max_states and budget.limit == NO_LIMIT:
            budget.limit = STATES
        if not poll(budget):
            return False
        budget.next_poll = min(budget.states + POLL_STATES, budget.max_states)
    budget.states += 1
    return True


cdef inline bint enlarge(Buffer* buffer, uint64_t size, bint mapped) noexcept nogil:
    """Allocate size bytes for a buffer, keeping its contents. False if the system refuses."""
    cdef void* data
    if buffer.mapped:
        data = map_pages(buffer.data, buffer.allocated, size)
    elif mapped:
        data = map_pages(NULL, 0, size)
        if data != NULL and buffer.data != NULL:
            memcpy(data, buffer.data, buffer.allocated)
            free(buffer.data)
    else:
        data = realloc(buffer.data, size)
    if data != NULL:
        buffer.data = <uint8_t*>data
        buffer.allocated = size
        buffer.mapped |= mapped
    return data != NULL


cdef inline bint reserve(Budget* budget, Buffer* buffer, uint64_t size) noexcept nogil:
    """Grow a buffer to at least size bytes, keeping its contents; new bytes are not cleared.

    False means stop: the memory limit is reached, or the system refused.
    """
    cdef bint large
    if size <= buffer.charged:
        return True
    if size - buffer.charged > budget.max_memory - budget.memory:
        budget.limit = MEMORY
        return False
    if size > buffer.allocated:
        large = size >= LEAST_MAPPED_BYTES and size > budget.max_memory // MAPPED_SHARE
        if size != <size_t>size or not enlarge(buffer, size, MAPS_PAGES and large):
            budget.limit = REFUSED
            return False
    scramble(buffer.data + buffer.charged, min(size - buffer.charged, <uint64_t>KEPT_BYTES))
    budget.memory += size - buffer.charged
    buffer.charged = size
    return True


cdef inline void discard(Buffer* buffer) noexcept nogil:
    if buffer.mapped:
        unmap_pages(buffer.data, buffer.allocated)
    else:
        free(buffer.data)
    buffer.data = NULL
    buffer.mapped = False
    buffer.allocated = buffer.charged = 0


cdef inline void refund(Budget* budget, Buffer* buffer) noexcept nogil:
    """Give a buffer's bytes back to the budget, but keep its contents, which are a result."""
    invariant(buffer.charged <= budget.memory)
    budget.memory -= buffer.charged
    buffer.charged = 0


cdef inline void release(Budget* budget, Buffer* buffer) noexcept nogil:
    """Give a buffer's bytes back to the budget. A search does so before it returns."""
    refund(budget, buffer)
    if buffer.allocated > KEPT_BYTES:
        discard(buffer)
