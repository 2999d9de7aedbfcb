/* Each lane's queue of choices to try: a short list, best first, that forgets its worst.
 *
 * An entry is a priority in its high 16 bits, then a node's number, then the score of that node's
 * best untried choice. 0 is no entry. Nodes are numbered from each search's start, modulo RING, so
 * the course of a search does not depend on its lane or on other deals. An entry that outlives its
 * node finds a later node of the same search, from which only legal moves can be made too.
 *
 * The loops over lanes are plain C, which compilers turn into vector instructions.
 */
#ifndef FREECELL_LANES_QUEUE_H
#define FREECELL_LANES_QUEUE_H

#include "judge.h"
#include "nodes.h"
#include "seen.h"

enum { LEAST_PRIORITY = 1 << 14 /* no node's tries can use all this up */ };

typedef struct {
    Bytes score;            /* that of the current entry */
    uint32_t place[LANES];  /* of its node, in bytes from the start of the ring */
    uint32_t current[LANES];
    uint32_t nodes[LANES];      /* how many the search has stored */
    uint32_t first_slot[LANES]; /* that of its node 0 */
    uint32_t waiting[FC_MOST_QUEUED + 1][LANES];
} Queues;

INLINE uint32_t higher(uint32_t a, uint32_t b) { return a > b ? a : b; }
INLINE uint32_t lower(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* Begin a search whose node 0 is in a given slot. Its first step passes. */
INLINE void start_queue(Queues *queues, int lane, uint32_t slot, int queued) {
    LANE(queues->score, lane) = 1;
    queues->current[lane] = queues->nodes[lane] = 1;
    queues->first_slot[lane] = slot;
    queues->place[lane] = slot * (uint32_t)sizeof(Slot) + place_in_slot((uint32_t)lane);
    for (int i = 0; i < queued; i++) queues->waiting[i][lane] = 0;
}

/* Queue the current node's next choice and the new node's best, and make the best of all current.
 * Returns the lanes whose searches are over: out of entries, or of nodes. */
STAGE uint64_t advance_queues(Queues *queues, const FcPolicy *policy, uint32_t slots,
                              const Chosen *chosen, const Judgement *judged, Bytes novelty) {
    const uint32_t most_nodes = policy->nodes, tried = (uint32_t)policy->tried;
    const Bytes next_score = chosen->next_score;
    const Bytes best = only(greater(novelty, all(0)), judged->best);
    const Bytes value[3] = {judged->value[0], judged->value[1], judged->value[2]};
    uint32_t high[LANES], low[LANES], sinking[LANES];
    Bytes score;

    for (int lane = 0; lane < LANES; lane++) {
        uint32_t current = queues->current[lane], next = LANE(next_score, lane);
        uint32_t drop = (current & 255) - next;
        uint32_t parent = current - drop - ((drop + tried) << 16);
        uint16_t sum = LANE(value[0], lane) + LANE(value[1], lane) + LANE(value[2], lane);
        uint32_t first = LANE(best, lane), priority = LEAST_PRIORITY + 4 * sum + first;
        uint32_t child = priority << 16 | queues->nodes[lane] % RING << 8 | first;
        parent = next ? parent : 0, child = first ? child : 0;
        high[lane] = higher(parent, child), low[lane] = lower(parent, child);
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t head = queues->waiting[0][lane], taken = higher(head, high[lane]);
        taken = queues->nodes[lane]++ < most_nodes ? taken : 0;
        uint32_t slot = (queues->first_slot[lane] + (taken >> 8)) & (slots - 1);
        queues->current[lane] = taken;
        queues->place[lane] = slot * (uint32_t)sizeof(Slot) + place_in_slot(lane);
        LANE(score, lane) = (uint8_t)taken;
        sinking[lane] = low[lane];
    }
    queues->score = score;
    /* Merge the two entries into the sorted list, less the one that was taken. */
    for (int i = 0, queued = policy->queued; i < queued; i++)
        for (int lane = 0; lane < LANES; lane++) {
            uint32_t here = queues->waiting[i][lane], after = queues->waiting[i + 1][lane];
            uint32_t entering = higher(lower(here, high[lane]), sinking[lane]);
            queues->waiting[i][lane] = higher(after, entering);
            sinking[lane] = lower(here, low[lane]);
        }
    return lane_bits(is_zero(score));
}

#endif
