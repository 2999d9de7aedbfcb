# The search that finds short wins: it expands only the best few states of each layer.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from freecell._engine.bits cimport DECK_SIZE, LOW_HALF
from freecell._engine.budget cimport Budget, Buffer, poll, release, reserve, spend
from freecell._engine.short_estimate cimport may_win_within
from freecell._engine.short_layers cimport Layer, Node, free_layer, node_at, read_state
from freecell._engine.short_score cimport DETOUR, Scorer, outlook
from freecell._engine.short_state cimport State, spread_out
from freecell._engine.short_steps cimport Search, expand

cdef struct Beam:  # all zeros is ready for use, once the scorer is set
    Scorer scorer
    Buffer heap  # a layer's waiting nodes, least first: score * 2**32 + the node's number
    uint32_t heap_size


cdef inline void push_node(Beam* beam, int64_t entry) noexcept nogil:
    cdef int64_t* heap = <int64_t*>beam.heap.data
    cdef uint32_t at = beam.heap_size
    beam.heap_size += 1
    while at and entry < heap[(at - 1) // 2]:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = entry


cdef inline uint32_t pop_node(Beam* beam) noexcept nogil:
    cdef int64_t* heap = <int64_t*>beam.heap.data
    cdef uint32_t best = <uint32_t>heap[0], at = 0, child = 1
    beam.heap_size -= 1
    cdef int64_t entry = heap[beam.heap_size]
    while child < beam.heap_size:
        child += heap[child + 1] < heap[child]
        if entry <= heap[child]:
            break
        heap[at] = heap[child]
        at = child
        child = 2 * at + 1
    heap[at] = entry
    return best


cdef inline bint queue_nodes(
    Beam* beam, Search* search, const Layer* layer, uint32_t start, Budget* budget
) noexcept nogil:
    """Score a layer's nodes from `start` on. False means stop."""
    cdef const Node* node
    cdef uint32_t number
    cdef int64_t score
    cdef State state
    if not reserve(budget, &beam.heap, (<uint64_t>layer.mask + 1) // 2 * sizeof(int64_t)):
        return False
    for number in range(start, layer.size):
        if (number & 0xFFFF) == 0xFFFF and not poll(budget):
            return False
        node = node_at(layer, number)
        read_state(node, &state)
        score = DETOUR * node.detours + outlook(&beam.scorer, &search.estimator, &state)
        push_node(beam, score * (<int64_t>LOW_HALF + 1) + number)
    return True


cdef inline bint skim_layer(
    Beam* beam, Search* search, Layer* layer, uint32_t width, Budget* budget
) noexcept nogil:
    cdef uint32_t queued = 0
    cdef Node node
    beam.heap_size = 0
    while width:
        # A step that moves no fixed card adds to this same layer.
        if not queue_nodes(beam, search, layer, queued, budget):
            return False
        queued = layer.size
        if not beam.heap_size:
            break
        if not spend(budget):
            return False
        node = node_at(layer, pop_node(beam))[0]
        read_state(&node, &search.state)
        spread_out(&search.origin, &search.state, &search.spread)
        if may_win_within(
            &search.estimator, &search.state, &search.spread, search.bound - 1 - node.detours
        ):
            if not expand(search, &node, budget):
                return False
            width -= 1
    return True


cdef inline bint skim(Beam* beam, Search* search, uint32_t width, Budget* budget) noexcept nogil:
    """Run a started search, expanding at most `width` states a layer. False means stop."""
    cdef bint going = True
    cdef int fixed
    for fixed in range(DECK_SIZE, -1, -1):
        going = going and skim_layer(beam, search, &search.layers.layer[fixed], width, budget)
        free_layer(&search.layers.layer[fixed], budget)
    release(budget, &beam.heap)
    return going
