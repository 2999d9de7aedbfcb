# The beam, which finds short wins: it expands only the few states of each layer that score best.
# The most that it expands in a layer is its "width".
#
# States with the same anchored cards, or the same cards in the cells, tend to be all good or all
# bad. So a state's score is made worse, or "charged", each time the number of such states already
# expanded doubles. That keeps the beam from spending its whole width on variations of one idea.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport DECK_SIZE, MIX_A, count, highest
from freecell._engine.base.buckets cimport (
    BUCKETS, Buckets, clear_buckets, dequeue, enqueue, first_bucket,
)
from freecell._engine.base.budget cimport Budget, Buffer, poll, release, reserve, spend
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.hops cimport (
    MAX_HOPS, Search, Visit, admit, expand, start_search, take_node,
)
from freecell._engine.shorten.layers cimport (
    Layer, Node, anchored_in, find_or_add, free_layer, hash_node, layer_of, node_at, prefetch_slot,
    read_state,
)
from freecell._engine.shorten.network cimport Scorer, enter_layer, score_state
from freecell._engine.shorten.sieve cimport set_sieve
from freecell._engine.shorten.state cimport Frame, State, set_frame

cdef enum:
    BUCKET_SHIFT = 4  # scores that differ only in these bits are equal
    MAX_VISITS = 255
    VISIT_BITS = 12
    # These were chosen by trial on the tuning deals.
    ANCHORED_CHARGE = 8  # in buckets
    CELLS_CHARGE = 4
    MOST_ALLOWANCE = 22
    WIDE_EIGHTHS = 5  # the beam narrows once so many eighths of the anchored cards are left

cdef struct Ticket:  # a node's place in the queue
    uint32_t link
    int charges  # so far

cdef struct Beam:  # all zeros is ready for use, once the scorer is prepared
    Scorer scorer
    Buckets queue  # a layer's waiting nodes
    Buffer tickets  # by node
    int offset  # from a score to its bucket; the layer's first node gets the middle one
    bint skips_sieve
    uint8_t visits[2][1 << VISIT_BITS]  # in this layer, by a hash of the anchored cards or cells


cdef inline bint store_hops(Search* search, Budget* budget) noexcept nogil:
    """Add the listed states to their layers, or note cheaper ways to them. False means stop."""
    cdef uint32_t hashes[MAX_HOPS]
    cdef const Node* hops = search.hops
    cdef Node* known
    cdef int i, size = search.hop_count
    search.hop_count = 0
    for i in range(size):
        hashes[i] = hash_node(&hops[i])
        prefetch_slot(layer_of(&search.layers, &hops[i]), hashes[i])
    for i in range(size):
        known = find_or_add(layer_of(&search.layers, &hops[i]), &hops[i], hashes[i], budget)
        if known == NULL:
            return False
        if hops[i].detours < known.detours:
            known[0] = hops[i]
    return True


cdef inline bint queue_nodes(
    const AnyRules* rules, Beam* beam, Search* search, const Layer* layer, uint32_t start,
    Budget* budget,
) noexcept nogil:
    """Score a layer's nodes from `start` on. False means stop."""
    cdef const Node* node
    cdef uint32_t number
    cdef int score
    cdef State state
    if not reserve(budget, &beam.tickets, (<uint64_t>layer.mask + 1) // 2 * sizeof(Ticket)):
        return False
    cdef Ticket* tickets = <Ticket*>beam.tickets.data
    for number in range(start, layer.size):
        if (number & 0xFFFF) == 0xFFFF and not poll(budget):
            return False
        node = node_at(layer, number)
        read_state(rules, node, &state)
        score = score_state(rules, &beam.scorer, &search.estimator, &state, node.detours)
        if number == 0:
            beam.offset = BUCKETS // 2 - (score >> BUCKET_SHIFT)
        tickets[number] = Ticket(
            enqueue(&beam.queue, beam.offset + (score >> BUCKET_SHIFT), number), 0
        )
    return True


cdef inline uint8_t* anchored_visits(Beam* beam, const Node* node) noexcept nogil:
    return &beam.visits[0][anchored_in(node) * MIX_A >> (64 - VISIT_BITS)]


cdef inline uint8_t* cell_visits(Beam* beam, const Node* node) noexcept nogil:
    return &beam.visits[1][(node.a | node.b | node.c) * MIX_A >> (64 - VISIT_BITS)]


cdef inline void add_visit(uint8_t* visits) noexcept nogil:
    visits[0] += visits[0] < MAX_VISITS


cdef inline Node* pop_best(Beam* beam, const Layer* layer) noexcept nogil:
    """The best waiting node, once charged for the visits so far."""
    cdef unsigned bucket
    cdef uint32_t number
    cdef Ticket* ticket
    cdef Node* node
    cdef int charges
    while True:
        bucket = first_bucket(&beam.queue)
        number = beam.queue.head[bucket]
        node, ticket = node_at(layer, number), <Ticket*>beam.tickets.data + number
        dequeue(&beam.queue, bucket, ticket.link)
        charges = (
            ANCHORED_CHARGE * highest(2 * anchored_visits(beam, node)[0] + 1)
            + CELLS_CHARGE * highest(2 * cell_visits(beam, node)[0] + 1)
        )
        if charges == ticket.charges:
            return node
        ticket[0] = Ticket(enqueue(&beam.queue, bucket + charges - ticket.charges, number), charges)


cdef inline int allowance(uint64_t rank, uint64_t rivals, uint64_t width) noexcept nogil:
    """The strain that a node's hops may add: less the worse its rank and the fuller its layer."""
    return MOST_ALLOWANCE - 2 * highest(64 * rank * rivals // (width * width) + 1)


cdef inline bint skim_layer(
    const AnyRules* rules, Beam* beam, Search* search, int anchored, uint32_t width, Budget* budget
) noexcept nogil:
    cdef Layer* layer = &search.layers.layer[anchored]
    cdef uint32_t queued = 0, expanded = 0
    cdef Node* node
    cdef Frame frame
    cdef Visit visit
    if not layer.size:
        return True
    # The score judges better near the end, so the beam narrows there.
    cdef int wide = count(search.origin.start.anchored) * WIDE_EIGHTHS // 8
    if anchored < wide:
        width = max(width * anchored // wide, width // 8 + 1)
    enter_layer(&beam.scorer, anchored)
    clear_buckets(&beam.queue)
    memset(beam.visits, 0, sizeof(beam.visits))
    while expanded < width:
        # A hop that moves no anchored card adds to this same layer.
        if not queue_nodes(rules, beam, search, layer, queued, budget):
            return False
        queued = layer.size
        if not beam.queue.used_words:
            break
        if not spend(budget):
            return False
        node = pop_best(beam, layer)
        set_frame(rules, &search.origin, anchored_in(node), &frame)
        take_node(rules, search, &frame, node, &visit)
        if admit(rules, search, &visit):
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


cdef inline bint start_beam(
    const AnyRules* rules, Search* search, int bound, Budget* budget
) noexcept nogil:
    """Put the start in its layer. The layers must be empty. False means stop."""
    start_search(rules, search, bound)
    return store_hops(search, budget)


cdef inline bint skim(
    const AnyRules* rules, Beam* beam, Search* search, int bound, uint32_t width, Budget* budget
) noexcept nogil:
    """Look for a win under a bound, expanding at most `width` states a layer. False means stop."""
    cdef bint going = start_beam(rules, search, bound, budget)
    cdef int anchored
    for anchored in range(DECK_SIZE, -1, -1):
        going = going and skim_layer(rules, beam, search, anchored, width, budget)
        free_layer(&search.layers.layer[anchored], budget)
    release(budget, &beam.tickets)
    return going
