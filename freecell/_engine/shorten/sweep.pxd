# The sweep, which proves lengths: it visits every state that could lead to a win under the bound.
#
# Within a layer, states are expanded in order of their detours. Every way to a state comes from an
# earlier layer, or from this one at no greater cost, so each is expanded once and at its true cost.
# These are the states that A* would expand, in an order that lets finished layers be freed.

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.budget cimport Budget, spend
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.hops cimport Search, expand, take_node
from freecell._engine.shorten.layers cimport MAX_DETOURS, TAKEN, Layer, Node, free_layer, node_at


cdef inline bint sweep_cheapest(
    const AnyRules* rules, Search* search, Layer* layer, Budget* budget
) noexcept nogil:
    cdef int detours = layer.cheapest
    cdef uint32_t number = 0
    cdef Node* node
    layer.cheapest = MAX_DETOURS
    while number < layer.size:
        node = node_at(layer, number)
        number += 1
        if node.detours != detours:
            if node.detours > detours:
                layer.cheapest = min(layer.cheapest, <int>node.detours)
            continue
        if node.card & TAKEN:
            continue
        if not spend(budget):
            return False
        if take_node(rules, search, node) and not expand(rules, search, budget):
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
