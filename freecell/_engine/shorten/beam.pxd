# The beam, which finds short wins: it expands only the few states of each layer that score best.
#
# States with the same anchored cards tend to be all good or all bad. So a state's score is made
# worse, or "charged", each time the number of such states already expanded doubles. That keeps
# the beam from spending its whole width on variations of one idea.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport DECK_SIZE, MIX_A, ONE, highest
from freecell._engine.base.budget cimport Budget, Buffer, poll, release, reserve, spend
from freecell._engine.shorten.estimate cimport may_win_within
from freecell._engine.shorten.layers cimport Layer, Node, free_layer, node_at, read_state
from freecell._engine.shorten.score cimport Scorer, score_anchored, score_state
from freecell._engine.shorten.state cimport State, spread_out
from freecell._engine.shorten.hops cimport Search, expand
from freecell._engine.shorten.weights cimport BeamWeights, blend

cdef enum:
    # An entry in the heap:  63....40 score | 39....32 charges so far | 31....0 node's number
    SCORE_SHIFT = 40
    CHARGES_SHIFT = 32
    CHARGES_A_DETOUR = 4
    MAX_VISITS = 255
    MAX_SCORE = 1 << 22
    VISIT_BITS = 14

cdef struct Beam:  # all zeros is ready for use, once the weights are set
    BeamWeights early
    BeamWeights late
    Scorer scorer
    Buffer heap  # a layer's waiting nodes, least first
    uint32_t heap_size
    uint8_t visits[1 << VISIT_BITS]  # in this layer, by a hash of the anchored cards


cdef inline void push_node(Beam* beam, int64_t entry) noexcept nogil:
    cdef int64_t* heap = <int64_t*>beam.heap.data
    cdef uint32_t at = beam.heap_size
    beam.heap_size += 1
    while at and entry < heap[(at - 1) // 2]:
        heap[at] = heap[(at - 1) // 2]
        at = (at - 1) // 2
    heap[at] = entry


cdef inline int64_t pop_node(Beam* beam) noexcept nogil:
    cdef int64_t* heap = <int64_t*>beam.heap.data
    cdef int64_t best = heap[0]
    cdef uint32_t at = 0, child = 1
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
        score = score_state(&beam.scorer, &search.estimator, &state, node.detours)
        push_node(beam, min(score, <int64_t>MAX_SCORE) * <int64_t>(ONE << SCORE_SHIFT) + number)
    return True


cdef inline uint8_t* visits_to(Beam* beam, const Node* node) noexcept nogil:
    return &beam.visits[(node.anchored_or_home & ~node.on_one_or_home) * MIX_A >> (64 - VISIT_BITS)]


cdef inline Node* pop_best(Beam* beam, const Layer* layer) noexcept nogil:
    """The best waiting node, once charged for the visits so far."""
    cdef int64_t entry, unpaid, charge = beam.scorer.weights.detour // CHARGES_A_DETOUR
    cdef Node* node
    while True:
        entry = pop_node(beam)
        node = node_at(layer, <uint32_t>entry)
        unpaid = highest(2 * visits_to(beam, node)[0] + 1)
        unpaid -= <uint8_t>(<uint64_t>entry >> CHARGES_SHIFT)
        if not unpaid:
            return node
        push_node(beam, entry + (unpaid * charge << SCORE_SHIFT) + (unpaid << CHARGES_SHIFT))


cdef inline bint skim_layer(
    Beam* beam, Search* search, int anchored, uint32_t width, Budget* budget
) noexcept nogil:
    cdef Layer* layer = &search.layers.layer[anchored]
    cdef uint32_t queued = 0
    cdef Node node
    if not layer.size:
        return True
    blend(&beam.scorer.weights, &beam.early, &beam.late, anchored)
    score_anchored(&beam.scorer, &search.origin)
    beam.heap_size = 0
    memset(beam.visits, 0, sizeof(beam.visits))
    while width:
        # A hop that moves no anchored card adds to this same layer.
        if not queue_nodes(beam, search, layer, queued, budget):
            return False
        queued = layer.size
        if not beam.heap_size:
            break
        if not spend(budget):
            return False
        node = pop_best(beam, layer)[0]
        read_state(&node, &search.state)
        spread_out(&search.origin, &search.state, &search.spread)
        if may_win_within(
            &search.estimator, &search.state, &search.spread, search.bound - 1 - node.detours
        ):
            if not expand(search, &node, budget):
                return False
            width -= 1
            visits_to(beam, &node)[0] += visits_to(beam, &node)[0] < MAX_VISITS
    return True


cdef inline bint skim(Beam* beam, Search* search, uint32_t width, Budget* budget) noexcept nogil:
    """Run a started search, expanding at most `width` states a layer. False means stop."""
    cdef bint going = True
    cdef int anchored
    for anchored in range(DECK_SIZE, -1, -1):
        going = going and skim_layer(beam, search, anchored, width, budget)
        free_layer(&search.layers.layer[anchored], budget)
    release(budget, &beam.heap)
    return going
