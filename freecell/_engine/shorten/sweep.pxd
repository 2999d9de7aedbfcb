# The sweep, which proves lengths: it visits every state that could lead to a win under the bound.
#
# Within a layer, states are expanded in order of their detours. Every way to a state comes from an
# earlier layer, or from this one at no greater cost, so each is expanded once and at its true cost.
# These are the states that A* would expand, in an order that lets finished layers be freed.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memchr

from freecell._engine.base.bits cimport DECK_SIZE, prefetch
from freecell._engine.base.budget cimport Budget, spend
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.bans cimport set_bans
from freecell._engine.shorten.estimate cimport may_win_within
from freecell._engine.shorten.hops cimport Search, expand, store_hops, take_node
from freecell._engine.shorten.layers cimport TAKEN, Layer, Node, free_layer, mark_of, node_at
from freecell._engine.shorten.state cimport moves_runs

cdef enum:
    BATCH = 32  # nodes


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
        prefetch(node_at(layer, picked[size]))
        start[0] = picked[size] + 1
        size += 1
    return size


cdef inline void ban_hops(const AnyRules* rules, Search* search) noexcept nogil:
    """Set the bans for the node last taken."""
    if moves_runs(rules, &search.origin):
        return
    cdef bint is_tight = not may_win_within(
        rules, &search.estimator, &search.state, &search.spread,
        search.bound - 2 - search.node.detours,
    )
    set_bans(rules, &search.bans, &search.origin, &search.spread, &search.node, is_tight)


cdef inline bint sweep_cheapest(
    const AnyRules* rules, Search* search, Layer* layer, Budget* budget
) noexcept nogil:
    """Expand the waiting nodes that have layer.cheapest detours. False means stop."""
    cdef int detours = layer.cheapest, i
    cdef uint32_t picked[BATCH]
    cdef uint32_t start = 0
    cdef Node* node
    layer.cheapest += 1
    while start < layer.size:
        for i in range(pick_nodes(layer, &start, detours, picked)):
            node = node_at(layer, picked[i])
            if mark_of(node) == TAKEN or node.detours != detours:
                continue
            if not spend(budget):
                return False
            if not take_node(rules, search, node):
                continue
            ban_hops(rules, search)
            if not expand(rules, search, budget):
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
