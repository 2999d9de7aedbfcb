# The sweep, which proves lengths: it visits every state that could lead to a win under the bound.
#
# Within a layer, states are expanded in order of their detours. Every way to a state comes from an
# earlier layer, or from this one at no greater cost, so each is expanded once and at its true cost.
# These are the states that A* would expand, in an order that lets finished layers be freed.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.budget cimport Budget, spend
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.hops cimport (
    Search, Visit, ban_hops, expand, may_spare, store_hops, take_node,
)
from freecell._engine.shorten.layers cimport (
    TAKEN, Layer, Node, free_layer, mark_of, node_at, prefetch_at,
)

cdef enum:
    BATCH = 16  # nodes


cdef inline int pick_nodes(
    const Layer* layer, uint32_t* start, int detours, uint32_t* picked
) noexcept nogil:
    """List up to BATCH nodes whose tags match, and move `start` on past them. Return how many."""
    cdef const uint8_t* found
    cdef int size = 0
    while size < BATCH and start[0] < layer.size:
        found = <uint8_t*>memchr(layer.tags.data + start[0], detours, layer.size - start[0])
        if found == NULL:
            start[0] = layer.size
            break
        picked[size] = found - layer.tags.data
        prefetch_at(layer, picked[size])
        start[0] = picked[size] + 1
        size += 1
    return size


cdef inline bint pay_visit(
    const AnyRules* rules, Search* search, Visit* visit, Budget* budget
) noexcept nogil:
    """Expand a node, unless the estimate rules it out. False means stop."""
    if not spend(budget):
        return False
    if not may_spare(search, visit, 0):
        return True
    ban_hops(rules, search, visit)
    return expand(rules, search, visit, budget)


cdef inline bint sweep_cheapest(
    const AnyRules* rules, Search* search, Layer* layer, Budget* budget
) noexcept nogil:
    """Expand the waiting nodes that have layer.cheapest detours. False means stop.

    Each step is done for a batch of nodes, while the memory for the next step is fetched.
    """
    cdef int detours = layer.cheapest, i, size
    cdef uint32_t picked[BATCH]
    cdef Visit visits[BATCH]
    cdef uint32_t start = 0
    cdef Node* node
    layer.cheapest += 1
    while start < layer.size:
        size = 0
        for i in range(pick_nodes(layer, &start, detours, picked)):
            node = node_at(layer, picked[i])
            if mark_of(node) != TAKEN and node.detours == detours:
                take_node(rules, search, node, &visits[size])
                size += 1
        for i in range(size):
            if not pay_visit(rules, search, &visits[i], budget):
                return False
        if start == layer.size and not store_hops(search, budget):
            return False
    return True


cdef inline bint sweep(const AnyRules* rules, Search* search, Budget* budget) noexcept nogil:
    """Run a started search out. If True, no win has fewer detours than search.bound now is."""
    cdef Layer* layer
    cdef int anchored
    for anchored in range(DECK_SIZE, -1, -1):
        layer = &search.layers.layer[anchored]
        while layer.cheapest < search.bound:
            if not sweep_cheapest(rules, search, layer, budget):
                return False
        free_layer(layer, budget)
    return True
