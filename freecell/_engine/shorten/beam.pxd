# The beam, which finds short wins: it expands only the few states of each layer that score best.
# The most that it expands in a layer is its "width".
#
# States with the same anchored cards, or the same cards in the cells, tend to be all good or all
# bad. So a state's score is made worse, or "charged", each time the number of such states already
# expanded doubles. That keeps the beam from spending its whole width on variations of one idea.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport DECK_SIZE, MIX_A, ONE, count, highest
from freecell._engine.base.budget cimport Budget, Buffer, poll, release, reserve, spend
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.hops cimport (
    Search, Visit, ban_hops, expand, may_spare, store_hops, take_node,
)
from freecell._engine.shorten.layers cimport (
    Layer, Node, anchored_in, free_layer, node_at, read_state,
)
from freecell._engine.shorten.network cimport Scorer, enter_layer, score_state
from freecell._engine.shorten.sieve cimport set_sieve
from freecell._engine.shorten.state cimport State

cdef enum:
    # An entry in the heap:  63....40 score | 39....32 charges so far | 31....0 node's number
    SCORE_SHIFT = 40
    CHARGES_SHIFT = 32
    MAX_VISITS = 255
    MAX_SCORE = 1 << 22
    VISIT_BITS = 12
    # These were chosen by trial on the tuning deals.
    CHARGE = 64  # in the units of a score; the same anchored cards are charged twice
    MOST_ALLOWANCE = 22
    WIDE_EIGHTHS = 5  # the beam narrows once so many eighths of the anchored cards are left

cdef struct Beam:  # all zeros is ready for use, once the scorer is prepared
    Scorer scorer
    Buffer heap  # a layer's waiting nodes, least first
    uint32_t heap_size
    bint skips_sieve
    bint obeys_bans  # bans.pxd
    uint8_t visits[2][1 << VISIT_BITS]  # in this layer, by a hash of the anchored cards or cells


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
    const AnyRules* rules, Beam* beam, Search* search, const Layer* layer, uint32_t start,
    Budget* budget,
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
        read_state(rules, node, &state)
        score = score_state(rules, &beam.scorer, &search.estimator, &state, node.detours)
        push_node(beam, min(score, <int64_t>MAX_SCORE) * <int64_t>(ONE << SCORE_SHIFT) + number)
    return True


cdef inline uint8_t* anchored_visits(Beam* beam, const Node* node) noexcept nogil:
    return &beam.visits[0][anchored_in(node) * MIX_A >> (64 - VISIT_BITS)]


cdef inline uint8_t* cell_visits(Beam* beam, const Node* node) noexcept nogil:
    return &beam.visits[1][(node.a | node.b | node.c) * MIX_A >> (64 - VISIT_BITS)]


cdef inline void add_visit(uint8_t* visits) noexcept nogil:
    visits[0] += visits[0] < MAX_VISITS


cdef inline Node* pop_best(Beam* beam, const Layer* layer) noexcept nogil:
    """The best waiting node, once charged for the visits so far."""
    cdef int64_t entry, unpaid
    cdef Node* node
    while True:
        entry = pop_node(beam)
        node = node_at(layer, <uint32_t>entry)
        unpaid = (
            2 * highest(2 * anchored_visits(beam, node)[0] + 1)
            + highest(2 * cell_visits(beam, node)[0] + 1)
            - <uint8_t>(<uint64_t>entry >> CHARGES_SHIFT)
        )
        if not unpaid:
            return node
        push_node(beam, entry + (unpaid * CHARGE << SCORE_SHIFT) + (unpaid << CHARGES_SHIFT))


cdef inline int allowance(uint64_t rank, uint64_t rivals, uint64_t width) noexcept nogil:
    """The strain that a node's hops may add: less the worse its rank and the fuller its layer."""
    return MOST_ALLOWANCE - 2 * highest(64 * rank * rivals // (width * width) + 1)


cdef inline bint skim_layer(
    const AnyRules* rules, Beam* beam, Search* search, int anchored, uint32_t width, Budget* budget
) noexcept nogil:
    cdef Layer* layer = &search.layers.layer[anchored]
    cdef uint32_t queued = 0, expanded = 0
    cdef Node* node
    cdef Visit visit
    if not layer.size:
        return True
    # The score judges better near the end, so the beam narrows there.
    cdef int wide = count(search.origin.start.anchored) * WIDE_EIGHTHS // 8
    if anchored < wide:
        width = max(width * anchored // wide, width // 8 + 1)
    enter_layer(&beam.scorer, anchored)
    beam.heap_size = 0
    memset(beam.visits, 0, sizeof(beam.visits))
    while expanded < width:
        # A hop that moves no anchored card adds to this same layer.
        if not queue_nodes(rules, beam, search, layer, queued, budget):
            return False
        queued = layer.size
        if not beam.heap_size:
            break
        if not spend(budget):
            return False
        node = pop_best(beam, layer)
        take_node(rules, search, node, &visit)
        if may_spare(search, &visit, 0):
            if beam.obeys_bans:
                ban_hops(rules, search, &visit)
            expanded += 1
            add_visit(anchored_visits(beam, node))
            add_visit(cell_visits(beam, node))
            search.sieve.is_on = False
            if layer.size > width and not beam.skips_sieve:
                set_sieve(
                    rules, &search.sieve, &search.estimator, visit.state.anchored, &visit.spread,
                    node.detours, allowance(expanded, layer.size, width),
                )
            if not (expand(rules, search, &visit, budget) and store_hops(search, budget)):
                return False
    return True


cdef inline bint skim(
    const AnyRules* rules, Beam* beam, Search* search, uint32_t width, Budget* budget
) noexcept nogil:
    """Run a started search, expanding at most `width` states a layer. False means stop."""
    cdef bint going = True
    cdef int anchored
    for anchored in range(DECK_SIZE, -1, -1):
        going = going and skim_layer(rules, beam, search, anchored, width, budget)
        free_layer(&search.layers.layer[anchored], budget)
    release(budget, &beam.heap)
    return going
