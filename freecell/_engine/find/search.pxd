# The fast search: greedy best-first, for a win and nothing else.
#
# It skips some moves, and its table of positions may confuse two of them, so running out of
# positions proves nothing. A node is a position with its list of moves. It waits in the queue at
# its score plus the estimate of its best untried move, and only that move is made when its turn
# comes.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport MIX_A, MIX_B, ONE, lowest
from freecell._engine.base.budget cimport Budget, Buffer, release, reserve, spend
from freecell._engine.base.checked cimport invariant
from freecell._engine.base.line cimport Line, begin, play_all_home
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport AnyRules, Standard, as_standard, is_standard
from freecell._engine.find.choices cimport (
    MAX_CHOICES, NO_CHOICE, Best, Style, estimate_of, list_choices, make_choice, score_position,
)
from freecell._engine.find.piles cimport Ground, Piles, Reach, read_piles, settle

cdef enum:
    WORDS = 64
    BUCKETS = 64 * WORDS
    BUCKET_SHIFT = 3  # scores that differ only in these bits are equal
    ZERO_BUCKET = 28 * WORDS
    NO_NODE = 0xFFFF
    MAX_NODES = 1 << 15
    SLOTS_A_NODE = 4
    CHOICES_A_NODE = 32  # on average; a try that lists more ends early
    NOISE_SHIFT = 55  # noise is below 2 ** (64 - NOISE_SHIFT)

cdef struct Node:
    Piles piles
    int score
    uint32_t made  # the choice that led here
    Best untried  # its runner_up is zero once a choice is made
    uint16_t parent
    uint16_t next  # in its bucket
    uint32_t choices  # where its list starts

cdef struct Queue:  # last in, first out within a bucket
    uint64_t used_words
    uint64_t used[WORDS]
    uint16_t head[BUCKETS]  # valid where used

cdef struct Finder:  # all zeros is ready for use
    Ground ground
    Queue queue
    Buffer memory  # nodes, their choices, a hash tag for each position, visits by set of anchors


cdef inline void push(Queue* queue, Node* node, int index) noexcept nogil:
    cdef int score = node.score + estimate_of(node.untried.choice) + (ZERO_BUCKET << BUCKET_SHIFT)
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


cdef inline uint32_t take_choice(
    Node* node, const uint32_t* choices, const Style* style
) noexcept nogil:
    """Return the best untried choice, and find the one after it."""
    cdef uint32_t taken = node.untried.choice, gap = NO_CHOICE - taken - 1
    cdef int i
    if node.untried.runner_up:
        node.untried.choice = node.untried.runner_up
        node.untried.runner_up = 0
        node.score += style.w.first_choice_tried
    else:
        for i in range(node.untried.size):
            gap = min(gap, choices[node.choices + i] - taken - 1)  # wraps high if already taken
        node.untried.choice = gap + taken + 1
    return taken


cdef inline int search_greedily(
    const AnyRules* rules, Finder* f, const Style* style, const Position* start, Budget* budget,
    int limit, uint64_t salt,
) noexcept nogil:
    """Return the node of a win, or -1."""
    cdef uint64_t slots = SLOTS_A_NODE * limit, anchors, key, slot
    cdef Node* nodes = <Node*>f.memory.data
    cdef uint32_t* choices = <uint32_t*>&nodes[limit + 1]
    cdef uint32_t listed = 0, most_listed = CHOICES_A_NODE * limit
    cdef uint16_t* tags = <uint16_t*>&choices[most_listed + MAX_CHOICES]
    cdef uint8_t* visits = <uint8_t*>&tags[slots]
    cdef Node* node = nodes
    cdef Node* parent
    cdef Reach reach
    cdef int size = 0, seen
    cdef uint16_t tag
    memset(tags, 0, 3 * slots)
    memset(&f.queue, 0, sizeof(uint64_t) * (1 + WORDS))
    read_piles(rules, start, &style.w, &f.ground, &node.piles)
    while not settle(rules, &f.ground, style.habits, &node.piles, &reach, NULL):
        anchors = node.piles.anchors * MIX_A
        key = (node.piles.tops + 3 * node.piles.cells + 5 * node.piles.home) * MIX_B ^ anchors
        key = (key ^ key >> 32) * MIX_A
        slot = (key >> 32) * slots >> 32
        tag = key >> 24 | 1
        if tags[slot] != tag:
            tags[slot] = tag
            if size == limit or listed > most_listed or not spend(budget):
                return -1
            slot = (anchors >> 32) * slots >> 32
            seen = visits[slot]
            visits[slot] += seen < 255
            node.score = (
                score_position(rules, style, &f.ground, &node.piles, &reach)
                + <int>(key * salt >> NOISE_SHIFT)
                + style.w.crowded * (seen > 0) + style.w.crowded_visit * seen
            )
            node.untried = list_choices(
                rules, style, &f.ground, &node.piles, &reach, choices + listed
            )
            invariant(node.untried.size <= MAX_CHOICES)
            node.choices = listed
            listed += node.untried.size
            if node.untried.size:
                push(&f.queue, node, size)
            size += 1
            node += 1
        if not f.queue.used_words:
            return -1
        node.parent = pop(&f.queue, nodes)
        parent = &nodes[node.parent]
        node.made = take_choice(parent, choices, style)
        if parent.untried.choice != NO_CHOICE:
            push(&f.queue, parent, node.parent)
        node.piles = parent.piles
        make_choice(rules, &f.ground, &node.piles, node.made, NULL)
    return size


cdef inline void write_found_win(
    const AnyRules* rules, Finder* f, const Style* style, const Position* start, int index,
    Line* line,
) noexcept nogil:
    cdef Node* nodes = <Node*>f.memory.data
    cdef Piles piles
    cdef Reach reach
    while index:
        nodes[nodes[index].parent].next = index
        index = nodes[index].parent
    begin(line, start)
    read_piles(rules, start, &style.w, &f.ground, &piles)
    while not settle(rules, &f.ground, style.habits, &piles, &reach, line):
        index = nodes[index].next
        make_choice(rules, &f.ground, &piles, nodes[index].made, line)
    play_all_home(line)


cdef inline bint run_try(
    const AnyRules* rules, Finder* f, const Style* style, const Position* start, Budget* budget,
    int limit, uint64_t salt, Line* line,
) noexcept nogil:
    cdef int last = search_greedily(rules, f, style, start, budget, limit, salt)
    if last >= 0 and line != NULL:
        write_found_win(rules, f, style, start, last, line)
    return last >= 0


cdef inline bint find_win(
    Finder* f, const Style* style, const Position* start, Budget* budget, int limit, uint64_t salt,
    Line* line,
) noexcept nogil:
    """Try at most `limit` positions, up to MAX_NODES. A win goes to line, unless it is NULL.

    A salt other than zero adds noise to the scores.
    """
    cdef Standard standard = as_standard(&start.rules)
    cdef uint64_t a_node = sizeof(Node) + sizeof(uint32_t) * CHOICES_A_NODE + 3 * SLOTS_A_NODE
    cdef bint won = False
    if reserve(budget, &f.memory, limit * a_node + sizeof(Node) + sizeof(uint32_t) * MAX_CHOICES):
        if is_standard(&start.rules):
            won = run_try(&standard, f, style, start, budget, limit, salt, line)
        else:
            won = run_try(&start.rules, f, style, start, budget, limit, salt, line)
    release(budget, &f.memory)
    return won
