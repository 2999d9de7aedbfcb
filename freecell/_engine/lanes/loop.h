/* One round, of playouts or of searches.
 * Each path's .c file sets VECTOR_BITS and includes this one.
 *
 * A lane with no start left goes on stepping from what it last held, but nothing reads its results.
 */
#ifndef FREECELL_LANES_LOOP_H
#define FREECELL_LANES_LOOP_H

#include "playout.h"
#include "queue.h"
#include "starts.h"

typedef struct {
    Bytes number; /* each lane's own */
    Pile piles[COLUMNS];
    Games games;
    Played played;
    View view;
    Judgement judged;
    Playouts playouts;
    Queues queues;
    Chosen chosen;
    Seen seen;
    int64_t row[LANES];
    uint64_t busy; /* a bit for each lane that is at work */
} Lanes;

typedef struct {
    Lanes lanes;
    Starts starts;
    Slot ring[RING];
} Workspace;
enum { ALIGNMENT = 64 };
typedef char the_workspace_fits[sizeof(Workspace) + ALIGNMENT <= FC_WORKSPACE ? 1 : -1];

static void log_move(FcStep *step, int card, int target) {
    step->moves[step->size][0] = (uint8_t)card;
    step->moves[step->size++][1] = (uint8_t)target;
}

/* Log each busy lane's step. `was_next` is what its foundations took after the chosen move. */
static void log_steps(const FcRound *round, const Lanes *lanes, const Bytes *was_next,
                      uint64_t won) {
    const Played *played = &lanes->played;
    for (uint64_t busy = lanes->busy; busy; busy &= busy - 1) {
        int lane = first_lane(busy);
        FcStep step = {lanes->row[lane], 0, 0, won >> lane & 1};
        if (round->policy->queued) {
            step.node = lanes->queues.nodes[lane] % RING;
            step.parent = (lanes->queues.current[lane] >> 8) % RING;
        }
        if (LANE(played->target, lane))
            log_move(&step, LANE(played->card, lane), LANE(played->target, lane));
        for (int s = 0; s < SUITS; s++)
            for (int card = LANE(was_next[s], lane); card < LANE(lanes->games.next_home[s], lane);
                 card += RANK_STEP)
                log_move(&step, card, FC_TO_HOME);
        for (int i = 0; i < CELLS; i++) {
            int parent = LANE(played->released_to[i], lane);
            if (parent != NO_CARD) log_move(&step, LANE(played->released[i], lane), parent);
        }
        round->log(round->reader, &step);
    }
}

/* Give up to 16 of the idle lanes a start each. A search's node 0 goes in the given slot. */
STAGE void take_starts(const FcPolicy *policy, Workspace *space, uint64_t idle, uint32_t slot) {
    Lanes *lanes = &space->lanes;
    Starts *starts = &space->starts;
    const int first = starts->taken;
    Bytes index = all(-1);
    for (; idle && starts->taken < starts->size && starts->taken < first + 16; idle &= idle - 1) {
        int lane = first_lane(idle), taken = starts->taken++;
        index = pick(equal(lanes->number, all(lane)), all(taken - first), index);
        lanes->row[lane] = starts->row[taken];
        lanes->busy |= UINT64_C(1) << lane;
        if (policy->queued) {
            copy_node(&space->ring[slot], lane, &starts->nodes, taken);
            start_queue(&lanes->queues, lane, slot, policy->queued);
        }
    }
    Mask where = greater(index, all(-1));
    copy_lanes(lanes->piles, starts->piles, sizeof starts->piles, where, first, index);
    if (policy->queued) {
        forget(&lanes->seen, where, policy->remembered);
    } else {
        copy_lanes(&lanes->games, &starts->games, sizeof starts->games, where, first, index);
        start_playouts(&lanes->playouts, where);
    }
}

/* Fill the idle lanes while there are starts. That costs as much for one as for many, so it waits
 * until there are a few. */
INLINE void refill(FcRound *round, Workspace *space, uint32_t slot) {
    enum { WORTH_FILLING = 1 + LANES / 32 };
    Starts *starts = &space->starts;
    for (;;) {
        uint64_t idle = ~space->lanes.busy & UINT64_MAX >> (64 - LANES);
        if (count_bits(idle) < WORTH_FILLING) return;
        if (starts->taken == LANES) fetch_starts(round, starts);
        if (starts->taken == starts->size) return;
        take_starts(round->policy, space, idle, slot);
    }
}

/* Make each lane's choice and the obvious moves, and view the result. Winners become idle. */
INLINE void step(FcRound *round, Lanes *lanes, Bytes choice) {
    Games *games = &lanes->games;
    Bytes was_next[SUITS];
    make_move(games, choice, &lanes->played);
    if (round->log) memcpy(was_next, games->next_home, sizeof was_next);
    settle_columns(games, lanes->piles, round->policy);
    settle_cells(games, &lanes->played);
    uint64_t won = view_columns(games, lanes->piles, &lanes->view) & lanes->busy;
    view_whole(games, round->policy, lanes->played.dug, &lanes->view);
    if (round->log) log_steps(round, lanes, was_next, won);
    round->nodes += count_bits(lanes->busy);
    round->wins += count_bits(won);
    lanes->busy &= ~won;
    for (; won; won &= won - 1) round->won[lanes->row[first_lane(won)]] = 1;
}

static void play_out(FcRound *round, Workspace *space) {
    const FcPolicy *policy = round->policy;
    Lanes *lanes = &space->lanes;
    while (refill(round, space, 0), lanes->busy) {
        step(round, lanes, lanes->playouts.choice);
        judge_for_playout(&lanes->games, &lanes->view, policy, &lanes->judged);
        lanes->busy &= ~advance_playouts(&lanes->playouts, &lanes->games, policy, &lanes->judged);
    }
}

static void search(FcRound *round, Workspace *space) {
    const FcPolicy *policy = round->policy;
    Lanes *lanes = &space->lanes;
    Games *games = &lanes->games;
    /* Short searches use half of the ring, which then stays in a nearer cache. */
    const uint32_t slots = policy->nodes < RING / 2 ? RING / 2 : RING;
    memset(space->ring, 0, sizeof *space->ring);
    for (uint32_t slot = 0; refill(round, space, slot), lanes->busy;) {
        slot = (slot + 1) & (slots - 1);
        load_nodes(space->ring, lanes->queues.place, lanes->queues.score, games, &lanes->chosen);
        step(round, lanes, lanes->chosen.choice);
        remember(&lanes->seen, games, policy->remembered);
        judge_for_search(games, &lanes->view, policy, lanes->seen.crowd, &lanes->judged);
        store_nodes(games, lanes->judged.score, &space->ring[slot]);
        lanes->busy &= ~advance_queues(&lanes->queues, policy, slots, &lanes->chosen,
                                       &lanes->judged, lanes->seen.novelty);
    }
}

static void run_round(FcRound *round) {
    Workspace *space = (Workspace *)(((uintptr_t)round->workspace | (ALIGNMENT - 1)) + 1);
    memset(&space->lanes, 0, sizeof space->lanes);
    for (int lane = 0; lane < LANES; lane++) LANE(space->lanes.number, lane) = (uint8_t)lane;
    space->starts.size = space->starts.taken = LANES;
    if (round->policy->queued) search(round, space);
    else play_out(round, space);
}

#endif
