# The states that a search for a short win has reached, and how it came to them.
#
# A "layer" holds the states with one number of anchored cards. No move adds an anchored card, so a
# search takes the layers from the highest number down and frees each when done: none of its states
# can come up again. Only the "trail" stays, which has a footprint for each state expanded: the hop
# that led to it, and from where. States are compared whole, never by their hashes alone.
#
# A beam keeps each layer in one Layer. A sweep keeps it on shelves (shelves.pxd), and fills a Layer
# with one group of it at a time.

from libc.stdint cimport UINT32_MAX, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    DECK_SIZE, MIX_A, MIX_B, Cards, count, highest, prefetch, rotate,
)
from freecell._engine.base.budget cimport MEMORY, Budget, Buffer, discard, poll, release, reserve
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.state cimport State, alike_of

cdef enum:
    FIRST_SLOTS = 1024
    LEAST_GROWTH = 1 << 14  # in bytes
    MAX_DETOURS = 0xFFFF
    FROM_TIGHT = 0x80  # added to a node's target if its hop left a tight state (bans.pxd)

cdef enum Mark:  # what is known of a node, in the bits above its card
    UNMARKED = 0
    STILL = 0x40  # its hop sent no card home
    QUIET = 0x80  # the same, and moved its card from one column onto a card of another
    TAKEN = 0xC0  # it has had its turn to be expanded

cdef struct Node:
    # A state in three bits a card, abc:
    #   000 in a cell   100 anchored   010 on_one    101 on_one and alike
    #   110 home        011 a bottom   001 on_twin   111 on_twin and alike
    Cards a
    Cards b
    Cards c
    # The cheapest known way here: a place in the trail, and the hop from there.
    uint32_t parent
    uint16_t detours
    uint8_t card  # and the Mark
    uint8_t to  # and FROM_TIGHT

cdef struct Footprint:
    uint16_t parent_low  # in halves, so that the struct needs no padding
    uint16_t parent_high
    uint8_t card
    uint8_t to

cdef struct Layer:  # a set of states; all zeros is empty
    Buffer nodes
    Buffer slots  # 32 bits each: a node's number plus one within `mask`, hash bits above it
    uint32_t mask
    uint32_t size

cdef struct Layers:  # all zeros is empty
    Layer layer[DECK_SIZE + 1]
    Buffer trail  # Footprints; the first is the start's
    uint32_t trail_size


cdef inline void write_state(const AnyRules* rules, Node* node, const State* state) noexcept nogil:
    cdef Cards alike = alike_of(rules, state)
    node.a = state.anchored | state.home | alike
    node.b = (state.on_one ^ alike) | state.home
    node.c = state.on_twin | alike


cdef inline void read_state(const AnyRules* rules, const Node* node, State* state) noexcept nogil:
    state.alike = node.a & node.c
    cdef Cards alike = alike_of(rules, state)
    state.home = node.a & node.b & ~alike
    state.anchored = node.a ^ state.home ^ alike
    state.on_one = node.b ^ state.home ^ alike
    state.on_twin = node.c ^ (state.on_one & alike)


cdef inline int card_of(const Node* node) noexcept nogil:
    return node.card & ~TAKEN


cdef inline int target_of(const Node* node) noexcept nogil:
    return node.to & ~FROM_TIGHT


cdef inline int mark_of(const Node* node) noexcept nogil:
    return node.card & TAKEN


cdef inline Cards anchored_in(const Node* node) noexcept nogil:
    return node.a & ~(node.b | node.c)


cdef inline uint64_t hash_node(const Node* node) noexcept nogil:
    cdef uint64_t mixed = rotate(node.a * MIX_A, 29) ^ node.b
    mixed = rotate(mixed * MIX_B, 29) ^ node.c
    mixed *= MIX_A
    return (mixed ^ (mixed >> 32)) * MIX_B >> 32


cdef inline Node* node_at(const Layer* layer, uint32_t number) noexcept nogil:
    """Valid until the layer next grows."""
    return <Node*>layer.nodes.data + number


cdef inline Layer* layer_of(Layers* layers, const Node* node) noexcept nogil:
    return &layers.layer[count(anchored_in(node))]


cdef inline void prefetch_slot(const Layer* layer, uint32_t hashed) noexcept nogil:
    if layer.mask:
        prefetch(<uint32_t*>layer.slots.data + (hashed & layer.mask))


cdef inline bint fit_one_more(
    Buffer* buffer, uint64_t items, uint64_t item_size, Budget* budget
) noexcept nogil:
    """Grow by a quarter at a time, since spare room counts against the limit too."""
    return (items + 1) * item_size <= buffer.charged or reserve(
        budget, buffer, (items + 1 + items // 4) * item_size + LEAST_GROWTH
    )


cdef inline bint grow_slots(Layer* layer, uint64_t nodes, Budget* budget) noexcept nogil:
    """Remake the slots, with more than two for each of so many nodes. False means stop."""
    cdef uint64_t slot_count = max(<uint64_t>4 << highest(nodes | 1), <uint64_t>FIRST_SLOTS)
    cdef uint32_t number, hashed, at
    if slot_count > UINT32_MAX:
        budget.limit = MEMORY
        return False
    if not reserve(budget, &layer.slots, slot_count * sizeof(uint32_t)):
        return False
    cdef uint32_t* slots = <uint32_t*>layer.slots.data
    memset(slots, 0, slot_count * sizeof(uint32_t))
    layer.mask = slot_count - 1
    for number in range(layer.size):
        if (number & 0xFFFF) == 0xFFFF and not poll(budget):
            return False
        hashed = hash_node(node_at(layer, number))
        at = hashed & layer.mask
        while slots[at]:
            at = (at + 1) & layer.mask
        slots[at] = (hashed & ~layer.mask) | (number + 1)
    return True


cdef inline Node* find_or_add(
    Layer* layer, const Node* node, uint32_t hashed, Budget* budget
) noexcept nogil:
    """The layer's node with the same state; a copy is added if it has none. NULL means stop."""
    if 2 * layer.size >= layer.mask and not grow_slots(layer, layer.size, budget):
        return NULL
    cdef uint32_t* slots = <uint32_t*>layer.slots.data
    cdef uint32_t mask = layer.mask, at = hashed & mask
    cdef Node* known
    while slots[at]:
        if (slots[at] ^ hashed) <= mask:
            known = node_at(layer, (slots[at] & mask) - 1)
            if not (known.a ^ node.a) | (known.b ^ node.b) | (known.c ^ node.c):
                return known
        at = (at + 1) & mask
    if not fit_one_more(&layer.nodes, layer.size, sizeof(Node), budget):
        return NULL
    known = node_at(layer, layer.size)
    known[0] = node[0]
    layer.size += 1
    slots[at] = (hashed & ~mask) | layer.size
    return known


cdef inline Footprint* footprint_at(const Layers* layers, uint32_t place) noexcept nogil:
    return <Footprint*>layers.trail.data + place


cdef inline uint32_t parent_of(const Footprint* footprint) noexcept nogil:
    return footprint.parent_low | <uint32_t>footprint.parent_high << 16


cdef inline void set_parent(Footprint* footprint, uint32_t parent) noexcept nogil:
    footprint.parent_low = parent & 0xFFFF
    footprint.parent_high = parent >> 16


cdef inline bint extend_trail(Layers* layers, const Node* node, Budget* budget) noexcept nogil:
    """Record the way to a node, at the trail's end. False means stop."""
    if layers.trail_size == UINT32_MAX:
        budget.limit = MEMORY
        return False
    if not fit_one_more(&layers.trail, layers.trail_size, sizeof(Footprint), budget):
        return False
    cdef Footprint* footprint = footprint_at(layers, layers.trail_size)
    set_parent(footprint, node.parent)
    footprint.card = card_of(node)
    footprint.to = target_of(node)
    layers.trail_size += 1
    return True


cdef inline void free_buffer(Buffer* buffer, Budget* budget) noexcept nogil:
    """Discard it as well as releasing it: 53 layers that each kept their buffers would add up."""
    release(budget, buffer)
    discard(buffer)


cdef inline void free_layer(Layer* layer, Budget* budget) noexcept nogil:
    free_buffer(&layer.nodes, budget)
    free_buffer(&layer.slots, budget)
    layer.mask = layer.size = 0


cdef inline void free_layers(Layers* layers, Budget* budget) noexcept nogil:
    cdef int anchored
    for anchored in range(DECK_SIZE + 1):
        free_layer(&layers.layer[anchored], budget)
    release(budget, &layers.trail)
    layers.trail_size = 0
