# The fast search: greedy best-first, for a win and nothing else.
#
# It skips some moves, and its table of positions may confuse two of them, so running out of
# positions proves nothing. A node is a position with its list of moves. It waits in the queue at
# its score plus the estimate of its best untried move, and only that move is made when its turn
# comes.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport MIX_A, MIX_B, count
from freecell._engine.base.buckets cimport (
    Buckets, clear_buckets, dequeue, enqueue, first_bucket,
)
from freecell._engine.base.budget cimport Budget, Buffer, release, reserve, spend
from freecell._engine.base.checked cimport invariant
from freecell._engine.base.line cimport Line, begin, play_all_home
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport AnyRules, Standard, as_standard, is_standard
from freecell._engine.find.choices cimport (
    MAX_CHOICES, NO_CHOICE, Best, Style, estimate_of, list_choices, make_choice, score_position,
)
from freecell._engine.find.piles cimport Ground, Piles, Reach, measure_reach, read_piles, settle

cdef enum:
    BUCKET_SHIFT = 3  # scores that differ only in these bits are equal
    ZERO_BUCKET = 1792
    MAX_NODES = 1 << 15
    SLOTS_A_NODE = 4
    CHOICES_A_NODE = 32  # on average; a try that lists more ends early
    SCANNED = 8  # choices at a time
    NOISE_SHIFT = 55  # noise is below 2 ** (64 - NOISE_SHIFT)

cdef struct Node:
    Piles piles
    int score
    uint32_t made  # the choice that led here
    int surcharge  # added to its score once a choice is made
    uint32_t untried  # its best choice that has not been made, or NO_CHOICE
    uint32_t parent
    uint32_t link  # in the queue; for a win, to the next node on its way
    uint32_t choices  # where its list starts
    int listed  # and how long that is

cdef struct Finder:  # all zeros is ready for use
    Ground ground
    Buckets queue
    int headway  # the most anchors that the last try moved on its way to any one position
    Buffer memory  # nodes, their choices, a hash tag for each position, visits by set of anchors


cdef inline int bucket_of(const Node* node) noexcept nogil:
    return ZERO_BUCKET + (node.score + estimate_of(node.untried) >> BUCKET_SHIFT)


cdef inline void push(Buckets* queue, Node* node, int index) noexcept nogil:
    node.link = enqueue(queue, bucket_of(node), index)


cdef inline int pop(Buckets* queue, const Node* nodes) noexcept nogil:
    """The queue must not be empty."""
    cdef unsigned bucket = first_bucket(queue), index = queue.head[bucket]
    dequeue(queue, bucket, nodes[index].link)
    return index


cdef inline uint32_t choice_after(const Node* node, const uint32_t* choices) noexcept nogil:
    """The one that is next best to the node's untried choice."""
    cdef uint32_t taken = node.untried, gap = NO_CHOICE - taken - 1
    cdef int left = node.listed, i
    choices += node.choices
    while left > 0:  # a loop of fixed length is quicker, since its end is predicted
        for i in range(SCANNED):
            # The gap wraps high for a choice already taken, and is all ones beyond the list.
            gap = min(gap, (choices[i] - taken - 1) | <uint32_t>(left - 1 - i >> 31))
        choices += SCANNED
        left -= SCANNED
    return gap + taken + 1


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
    cdef Piles piles
    cdef Reach reach
    cdef Best best = Best(NO_CHOICE, NO_CHOICE, 0)
    cdef int size = 0, seen
    cdef uint16_t tag
    cdef bint leads  # the new node is the next to be taken, so it need not queue
    memset(tags, 0, 3 * slots)
    clear_buckets(&f.queue)
    read_piles(rules, start, &style.w, &f.ground, &piles)
    cdef int first_anchors = count(piles.anchors), fewest_anchors = first_anchors
    while not settle(rules, &f.ground, style.habits, &piles, &reach, NULL):
        anchors = piles.anchors * MIX_A
        key = (piles.tops + 3 * piles.cells + 5 * piles.home) * MIX_B ^ anchors
        key = (key ^ key >> 32) * MIX_A
        slot = (key >> 32) * slots >> 32
        tag = key >> 24 | 1
        leads = False
        if tags[slot] != tag:
            tags[slot] = tag
            if size == limit or listed > most_listed or not spend(budget):
                break
            if not style.habits.join_runs:
                measure_reach(rules, &piles, &reach)
            slot = (anchors >> 32) * slots >> 32
            seen = visits[slot]
            visits[slot] += seen < 255
            node.score = (
                score_position(rules, style, &f.ground, &piles, &reach)
                + <int>(key * salt >> NOISE_SHIFT)
                + style.w.crowded * (seen > 0) + style.w.crowded_visit * seen
            )
            fewest_anchors = min(fewest_anchors, count(piles.anchors))
            node.piles = piles
            node.surcharge = style.w.first_choice_tried
            best = list_choices(rules, style, &f.ground, &piles, &reach, choices + listed)
            node.untried, node.choices, node.listed = best.choice, listed, best.size
            listed += best.size
            if best.size:
                leads = not f.queue.used_words or bucket_of(node) <= <int>first_bucket(&f.queue)
                if not leads:
                    push(&f.queue, node, size)
            size += 1
            node += 1
        if leads:
            node.parent = size - 1
        elif f.queue.used_words:
            node.parent = pop(&f.queue, nodes)
            piles = nodes[node.parent].piles
            best.second = choice_after(&nodes[node.parent], choices)
        else:
            break
        parent = &nodes[node.parent]
        node.made, parent.untried = parent.untried, best.second
        parent.score += parent.surcharge
        parent.surcharge = 0
        if best.second != NO_CHOICE:
            push(&f.queue, parent, node.parent)
        make_choice(rules, &f.ground, &piles, node.made, NULL)
    else:
        return size
    f.headway = first_anchors - fewest_anchors
    return -1


cdef inline void write_found_win(
    const AnyRules* rules, Finder* f, const Style* style, const Position* start, int index,
    Line* line,
) noexcept nogil:
    cdef Node* nodes = <Node*>f.memory.data
    cdef Piles piles
    cdef Reach reach
    while index:
        nodes[nodes[index].parent].link = index
        index = nodes[index].parent
    begin(line, start)
    read_piles(rules, start, &style.w, &f.ground, &piles)
    while not settle(rules, &f.ground, style.habits, &piles, &reach, line):
        index = nodes[index].link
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
    f.headway = 0
    if reserve(budget, &f.memory, limit * a_node + sizeof(Node) + sizeof(uint32_t) * MAX_CHOICES):
        if is_standard(&start.rules):
            won = run_try(&standard, f, style, start, budget, limit, salt, line)
        else:
            won = run_try(&start.rules, f, style, start, budget, limit, salt, line)
    release(budget, &f.memory)
    return won
