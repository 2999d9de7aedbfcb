# The fast search: greedy best-first, for a win and nothing else.
#
# It skips moves and its table is lossy, so running out of positions proves nothing. Children are
# built lazily: a node waits in the queue at its score plus the estimate of its best untried move.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.bits cimport MIX_A, MIX_B, ONE, lowest
from freecell._engine.budget cimport Budget, Buffer, release, reserve, spend
from freecell._engine.choices cimport (
    NO_CHOICE, Choices, Scorer, estimate_of, list_choices, make_choice,
)
from freecell._engine.layers cimport Layers, Piles, read_layers, settle
from freecell._engine.line cimport Line, begin, play_all_home
from freecell._engine.position cimport Position

cdef enum:
    WORDS = 64
    BUCKETS = 64 * WORDS
    BUCKET_SHIFT = 2  # scores that differ only in these bits are equal
    ROOT_BUCKET = 48 * WORDS
    NO_NODE = 0xFFFF
    MAX_NODES = 1 << 15

cdef struct Node:
    Piles piles
    int score
    uint32_t made  # the choice that led here
    uint32_t untried  # the best choice not yet made
    uint16_t parent
    uint16_t next  # in its bucket
    Choices choices

cdef struct Queue:  # last in, first out within a bucket
    uint64_t used_words
    uint64_t used[WORDS]
    uint16_t head[BUCKETS]  # valid where used

cdef struct Finder:  # all zeros is ready for use
    Layers layers
    Queue queue
    Buffer memory  # nodes, then tags, then visits


cdef inline void push(Queue* queue, Node* nodes, int index) noexcept nogil:
    cdef Node* node = &nodes[index]
    cdef int score = node.score + estimate_of(node.untried) + (ROOT_BUCKET << BUCKET_SHIFT)
    cdef unsigned bucket = min(max(score, 0) >> BUCKET_SHIFT, BUCKETS - 1)
    cdef uint64_t used = queue.used[bucket // 64]
    node.next = queue.head[bucket] | ((used >> bucket % 64 & 1) - 1)
    queue.head[bucket] = index
    queue.used[bucket // 64] = used | ONE << bucket % 64
    queue.used_words |= ONE << bucket // 64


cdef inline int pop(Queue* queue, const Node* nodes) noexcept nogil:
    """The queue must not be empty."""
    cdef int word = lowest(queue.used_words), bit = lowest(queue.used[word])
    cdef int index = queue.head[64 * word + bit]
    queue.head[64 * word + bit] = nodes[index].next
    queue.used[word] ^= <uint64_t>(nodes[index].next == NO_NODE) << bit
    queue.used_words ^= <uint64_t>(queue.used[word] == 0) << word
    return index


cdef inline uint32_t best_after(const Choices* choices, uint32_t tried) noexcept nogil:
    """The lowest choice above this one, or NO_CHOICE."""
    cdef uint32_t gap = NO_CHOICE - tried - 1
    cdef int i
    for i in range(choices.size):
        gap = min(gap, choices.choice[i] - tried - 1)
    return gap + tried + 1


cdef inline void write_found_win(
    Finder* f, const Scorer* scorer, const Position* start, int last, Line* line
) noexcept nogil:
    cdef Node* nodes = <Node*>f.memory.data
    cdef Piles piles
    cdef int index = last
    nodes[index].next = NO_NODE
    while index:
        nodes[nodes[index].parent].next = index
        index = nodes[index].parent
    begin(line, start)
    read_layers(start, &scorer.w, &f.layers, &piles)
    while True:
        settle(&f.layers, &piles, line)
        index = nodes[index].next
        if index == NO_NODE:
            break
        make_choice(&f.layers, &piles, nodes[index].made, line)
    play_all_home(line)


cdef inline int search_greedily(
    Finder* f, const Scorer* scorer, const Position* start, Budget* budget, int limit, int slots,
    uint64_t salt,
) noexcept nogil:
    """Return the node of a win, or -1."""
    cdef Node* nodes = <Node*>f.memory.data
    cdef uint16_t* tags = <uint16_t*>&nodes[limit + 1]
    cdef uint8_t* visits = <uint8_t*>&tags[slots]
    cdef Node* node = nodes
    cdef Node* parent
    cdef Piles* piles
    cdef uint64_t depths, key
    cdef int size = 0, root_score = 0, slot, seen, index
    cdef uint16_t tag
    memset(tags, 0, 3 * slots)
    memset(&f.queue, 0, sizeof(uint64_t) * (1 + WORDS))
    read_layers(start, &scorer.w, &f.layers, &node.piles)
    while True:
        piles = &node.piles
        settle(&f.layers, piles, NULL)
        if piles.tangles == 0:
            return size
        depths = piles.layers * MIX_A
        key = ((piles.tops + 3 * piles.cells + 5 * piles.home) * MIX_B) ^ depths
        key = (key ^ key >> 32) * MIX_A
        slot = (key >> 32) * slots >> 32
        tag = key >> 24 | 1
        if tags[slot] != tag:
            tags[slot] = tag
            if size == limit or not spend(budget):
                return -1
            node.score = list_choices(scorer, &f.layers, piles, start.cell_count, &node.choices)
            if size == 0:
                root_score = node.score
            slot = (depths >> 32) * slots >> 32
            seen = visits[slot]
            visits[slot] += seen < 255
            node.score += scorer.w.crowded * (seen > 0) + scorer.w.crowded_visit * seen - root_score
            node.score += ((key ^ salt) * MIX_B >> 56) * (salt & 0xFF) >> 6
            node.untried = best_after(&node.choices, 0)
            if node.untried != NO_CHOICE:
                push(&f.queue, nodes, size)
            size += 1
            node += 1
        if not f.queue.used_words:
            return -1
        index = pop(&f.queue, nodes)
        parent = &nodes[index]
        node.piles = parent.piles
        node.parent = index
        node.made = parent.untried
        parent.untried = best_after(&parent.choices, parent.untried)
        if parent.untried != NO_CHOICE:
            push(&f.queue, nodes, index)
        make_choice(&f.layers, &node.piles, node.made, NULL)


cdef inline bint find_win(
    Finder* f, const Scorer* scorer, const Position* start, Budget* budget, int limit,
    uint64_t salt, Line* line,
) noexcept nogil:
    """Try at most `limit` positions, up to MAX_NODES. A win goes to line, unless it is NULL.

    The salt's low byte is how much noise to add to scores, and the rest seeds it.
    """
    cdef int slots = 8 * limit, last = -1
    if reserve(budget, &f.memory, (limit + 1) * sizeof(Node) + 3 * slots):
        last = search_greedily(f, scorer, start, budget, limit, slots, salt)
    if last >= 0 and line != NULL:
        write_found_win(f, scorer, start, last, line)
    release(budget, &f.memory)
    return last >= 0
