# Where a sweep's states wait for their turn.
#
# A "group" is the states of a layer that have the same anchored cards. Each group has a "shelf" for
# each number of detours, and a shelf is a stack of small "crates" of nodes. A node is shelved
# without asking whether its state is known, since the answer would have to come from far memory.
# The sweep weeds out the repeats when it comes to the group, which then fits in the cache.

from libc.stdint cimport UINT32_MAX, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport DECK_SIZE, count, prefetch
from freecell._engine.base.budget cimport MEMORY, Budget, Buffer
from freecell._engine.shorten.layers cimport (
    Layer, Node, anchored_in, find_or_add, fit_one_more, free_buffer, free_layer, hash_node,
    node_at,
)

cdef enum:
    CRATE_NODES = 8

cdef struct Crate:
    Node nodes[CRATE_NODES]
    uint64_t below  # the shelf without this crate; in a spare crate, the next spare one

# A shelf is 0 if empty, or else CRATE_NODES times its top crate's place, plus the nodes in that.
ctypedef uint32_t Shelf

cdef struct Aisle:  # one layer's groups
    Layer groups  # a node for each, with only the anchored cards; `parent` counts its crates
    Buffer shelves  # by group, then by detours

cdef struct Store:  # all zeros is empty
    Aisle aisle[DECK_SIZE + 1]
    Buffer crates
    uint32_t crate_count
    Shelf spare  # the crates that are not in use, as a shelf
    int bound  # the number of shelves in a group


cdef inline Shelf* shelves_of(
    const Store* store, const Aisle* aisle, uint64_t group
) noexcept nogil:
    """Valid until a group is added to the aisle."""
    return <Shelf*>aisle.shelves.data + group * store.bound


cdef inline Crate* top_crate(const Store* store, Shelf shelf) noexcept nogil:
    """Valid until a node is shelved."""
    return <Crate*>store.crates.data + (shelf - 1) // CRATE_NODES


cdef inline void prefetch_crate(const Store* store, Shelf shelf) noexcept nogil:
    cdef const char* crate = <char*>top_crate(store, shelf + (not shelf))
    cdef size_t line
    for line in range(sizeof(Crate) // 64 + 1):
        prefetch(crate + 64 * line)


cdef inline bint add_crate(Store* store, Shelf* shelf, Budget* budget) noexcept nogil:
    """Put an empty crate on a shelf, which must get a node next. False means stop."""
    cdef Shelf top = store.spare
    if top:
        store.spare = top_crate(store, top).below
    elif store.crate_count == UINT32_MAX // CRATE_NODES:
        budget.limit = MEMORY
        return False
    elif fit_one_more(&store.crates, store.crate_count, sizeof(Crate), budget):
        store.crate_count += 1
        top = store.crate_count * CRATE_NODES
    else:
        return False
    prefetch_crate(store, store.spare if store.spare else top)
    top_crate(store, top).below = shelf[0]
    shelf[0] = top - CRATE_NODES
    return True


cdef inline bint shelve(Store* store, const Node* node, Budget* budget) noexcept nogil:
    """False means stop."""
    cdef Node key = Node(anchored_in(node), 0, 0, 0, 0, 0, 0)
    cdef Aisle* aisle = &store.aisle[count(key.a)]
    cdef Node* group = find_or_add(&aisle.groups, &key, hash_node(&key), budget)
    if group == NULL:
        return False
    cdef uint64_t number = group - node_at(&aisle.groups, 0), size = store.bound * sizeof(Shelf)
    if not group.parent:
        if not fit_one_more(&aisle.shelves, number, size, budget):
            return False
        memset(shelves_of(store, aisle, number), 0, size)
    cdef Shelf* shelf = shelves_of(store, aisle, number) + node.detours
    if shelf[0] % CRATE_NODES == 0:
        group.parent += 1
        if not add_crate(store, shelf, budget):
            return False
    shelf[0] += 1
    top_crate(store, shelf[0]).nodes[(shelf[0] - 1) % CRATE_NODES] = node[0]
    return True


cdef inline int take_crate(Store* store, Shelf* shelf, const Node** nodes) noexcept nogil:
    """Take the top nodes off a shelf, and return how many. They last until a node is shelved."""
    cdef Crate* crate = top_crate(store, shelf[0])
    cdef int size = (shelf[0] - 1) % CRATE_NODES + 1
    cdef Shelf below = crate.below
    prefetch_crate(store, below)
    crate.below = store.spare
    store.spare = shelf[0] - size + CRATE_NODES
    shelf[0] = below
    nodes[0] = crate.nodes
    return size


cdef inline void free_aisle(Aisle* aisle, Budget* budget) noexcept nogil:
    free_layer(&aisle.groups, budget)
    free_buffer(&aisle.shelves, budget)
