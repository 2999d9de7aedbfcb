# The sweep, which proves lengths: it visits every state that could lead to a win under the bound.
#
# It takes a layer group by group (shelves.pxd), and a group's states in order of their detours.
# Every way to a state comes from an earlier layer, or from its own group at no greater cost, so
# each is expanded once and at its true cost. These are the states that A* would expand, in an order
# that lets each group be forgotten when it is done.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.budget cimport Budget, spend
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.hops cimport (
    MAX_WAITING, Search, Visit, admit, expand, start_search, take_node,
)
from freecell._engine.shorten.layers cimport (
    Layer, Node, find_or_add, free_buffer, free_layer, grow_slots, hash_node, node_at,
    prefetch_slot,
)
from freecell._engine.shorten.shelves cimport (
    CRATE_NODES, Aisle, Shelf, Store, free_aisle, shelve, shelves_of, take_crate,
)
from freecell._engine.shorten.state cimport Frame, set_frame

cdef enum:
    BATCH = 32  # nodes

cdef struct Sweep:
    Store store
    # Of the group in hand:
    Frame frame
    Layer seen


cdef inline bint shelve_hops(Sweep* sweep, Search* search, Budget* budget) noexcept nogil:
    """False means stop."""
    cdef int i, size = search.hop_count
    search.hop_count = 0
    for i in range(size):
        if not shelve(&sweep.store, &search.hops[i], budget):
            return False
    return True


cdef inline bint unpack_batch(Sweep* sweep, Shelf* shelf, Budget* budget) noexcept nogil:
    """Move nodes from a shelf to the end of those seen, but no repeats. False means stop."""
    cdef uint32_t hashes[CRATE_NODES]
    cdef uint32_t most = sweep.seen.size + BATCH - CRATE_NODES
    cdef const Node* nodes
    cdef int i, size
    while shelf[0] and sweep.seen.size <= most:
        size = take_crate(&sweep.store, shelf, &nodes)
        for i in range(size):
            hashes[i] = hash_node(&nodes[i])
            prefetch_slot(&sweep.seen, hashes[i])
        for i in range(size):
            if find_or_add(&sweep.seen, &nodes[i], hashes[i], budget) == NULL:
                return False
    return True


cdef inline bint sweep_batch(
    const AnyRules* rules, Sweep* sweep, Search* search, Shelf* shelf, Budget* budget
) noexcept nogil:
    """Expand some nodes of a shelf, unless the estimate rules them out. False means stop.

    Each step is done for the whole batch, while the memory for the next step is fetched.
    """
    cdef Visit visits[BATCH]
    cdef uint32_t start = sweep.seen.size
    if not unpack_batch(sweep, shelf, budget):
        return False
    cdef int i, size = sweep.seen.size - start
    for i in range(size):
        take_node(rules, search, &sweep.frame, node_at(&sweep.seen, start + i), &visits[i])
    for i in range(size):
        if not spend(budget):
            return False
        if admit(rules, search, &visits[i]):
            if not expand(rules, search, &visits[i], budget):
                return False
            if search.hop_count > MAX_WAITING and not shelve_hops(sweep, search, budget):
                return False
    return shelve_hops(sweep, search, budget)


cdef inline bint sweep_group(
    const AnyRules* rules, Sweep* sweep, Search* search, const Aisle* aisle, uint32_t number,
    Budget* budget,
) noexcept nogil:
    """False means stop."""
    cdef const Node* group = node_at(&aisle.groups, number)
    cdef Shelf* shelves = shelves_of(&sweep.store, aisle, number)
    cdef int detours
    set_frame(rules, &search.origin, group.a, &sweep.frame)
    sweep.seen.size = 0
    if not grow_slots(&sweep.seen, <uint64_t>group.parent * CRATE_NODES, budget):
        return False
    for detours in range(search.bound):
        while shelves[detours]:
            if not sweep_batch(rules, sweep, search, &shelves[detours], budget):
                return False
    return True


cdef inline bint sweep(
    const AnyRules* rules, Search* search, int bound, Budget* budget
) noexcept nogil:
    """Look for a win under a bound. If True, none has fewer detours than search.bound now is."""
    cdef Sweep sweep
    cdef Aisle* aisle
    cdef uint32_t number
    cdef int anchored
    memset(&sweep, 0, sizeof(Sweep))
    sweep.store.bound = bound
    start_search(rules, search, bound)
    cdef bint going = shelve_hops(&sweep, search, budget)
    for anchored in range(DECK_SIZE, -1, -1):
        aisle = &sweep.store.aisle[anchored]
        for number in range(aisle.groups.size):
            going = going and sweep_group(rules, &sweep, search, aisle, number, budget)
        free_aisle(aisle, budget)
    free_buffer(&sweep.store.crates, budget)
    free_layer(&sweep.seen, budget)
    return going
