# The sweep, which proves lengths: it visits every state that could lead to a win under the bound.
#
# Within a layer, states are expanded in order of their detours. Every way to a state comes from an
# earlier layer, or from this one at no greater cost, so each is expanded once and at its true cost.
# These are the states that A* would expand, in an order that lets finished layers be freed.

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.budget cimport Budget, spend
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.hops cimport Search, expand, store_hops, take_node
from freecell._engine.shorten.layers cimport MAX_DETOURS, TAKEN, Layer, Node, free_layer, node_at

cdef enum:
    BATCH = 256  # nodes


cdef inline int pick_nodes(
    Layer* layer, uint32_t start, uint32_t end, int detours, uint32_t* picked
) noexcept nogil:
    """List the waiting nodes in a range that have so many detours, and note the next cheapest."""
    cdef int size = 0, cheapest = layer.cheapest
    cdef const Node* node
    cdef uint32_t number
    for number in range(start, end):  # without branches, which would be hard to predict
        node = node_at(layer, number)
        picked[size] = number
        size += (node.detours == detours) & (node.card < TAKEN)
        cheapest = min(cheapest, node.detours | MAX_DETOURS * (node.detours <= detours))
    layer.cheapest = cheapest
    return size


cdef inline bint sweep_cheapest(
    const AnyRules* rules, Search* search, Layer* layer, Budget* budget
) noexcept nogil:
    """Expand a layer's cheapest waiting nodes. False means stop."""
    cdef int detours = layer.cheapest, i
    cdef uint32_t picked[BATCH]
    cdef uint32_t start = 0, end
    layer.cheapest = MAX_DETOURS
    while start < layer.size:
        end = min(start + BATCH, layer.size)
        for i in range(pick_nodes(layer, start, end, detours, picked)):
            if not spend(budget):
                return False
            if take_node(rules, search, node_at(layer, picked[i])):
                if not expand(rules, search, budget):
                    return False
        start = end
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
