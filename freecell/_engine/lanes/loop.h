/* One round of the search. Each path's .c file sets VECTOR_BITS and includes this one.
 *
 * A lane with no start left goes on stepping from what it last held, but nothing reads its results.
 */
#ifndef FREECELL_LANES_LOOP_H
#define FREECELL_LANES_LOOP_H

#include "queue.h"
#include "starts.h"

typedef struct {
    Pile piles[COLUMNS];
    Games games;
    Chosen chosen;
    Played played;
    Seen seen;
    Judgement judged;
    Queues queues;
    int64_t row[LANES];
    uint64_t busy; /* a bit for each lane that is searching */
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
static void log_steps(const FcRound *round, const Lanes *lanes, const Bytes *was_next) {
    const Played *played = &lanes->played;
    for (uint64_t busy = lanes->busy; busy; busy &= busy - 1) {
        int lane = first_lane(busy);
        FcStep step = {lanes->row[lane], lanes->queues.nodes[lane] % RING,
                       (lanes->queues.current[lane] >> 8) % RING, lanes->judged.won >> lane & 1};
        if (LANE(played->target, lane))
            log_move(&step, LANE(played->card, lane), LANE(played->target, lane));
        for (int s = 0; s < SUITS; s++)
            for (int card = LANE(was_next[s], lane); card < LANE(lanes->games.next_home[s], lane);
                 card += RANK_STEP)
                log_move(&step, card, FC_TO_HOME);
        for (int i = 0; i < CELLS; i++)
            if (LANE(played->released_to[i], lane) != NO_CARD)
                log_move(&step, LANE(played->released[i], lane), LANE(played->released_to[i], lane));
        round->log(round->reader, &step);
    }
}

/* Give each idle lane a start, while there are any. Its node 0 goes in the given slot. */
INLINE void refill(FcRound *round, Workspace *space, uint32_t slot) {
    Lanes *lanes = &space->lanes;
    Starts *starts = &space->starts;
    for (uint64_t idle = ~lanes->busy & UINT64_MAX >> (64 - LANES); idle; idle &= idle - 1) {
        if (starts->taken == LANES) fetch_starts(round, starts);
        if (starts->taken == starts->size) return;
        int lane = first_lane(idle);
        lanes->row[lane] = take_start(starts, lane, lanes->piles, &space->ring[slot]);
        start_queue(&lanes->queues, lane, slot, round->policy->queued);
        forget(&lanes->seen, lane, round->policy->remembered);
        lanes->busy |= UINT64_C(1) << lane;
    }
}

static void run_round(FcRound *round) {
    const FcPolicy *policy = round->policy;
    Workspace *space = (Workspace *)(((uintptr_t)round->workspace | (ALIGNMENT - 1)) + 1);
    Lanes *lanes = &space->lanes;
    /* Short searches use half of the ring, which then stays in a nearer cache. */
    const uint32_t slots = policy->nodes < RING / 2 ? RING / 2 : RING;
    memset(lanes, 0, sizeof *lanes);
    memset(space->ring, 0, sizeof *space->ring);
    space->starts.size = space->starts.taken = LANES;

    for (uint32_t slot = 0; refill(round, space, slot), lanes->busy;) {
        Games *games = &lanes->games;
        Bytes was_next[SUITS];
        slot = (slot + 1) & (slots - 1);
        load_nodes(space->ring, lanes->queues.place, lanes->queues.score, games, &lanes->chosen);
        make_move(games, lanes->chosen.choice, &lanes->played);
        if (round->log) memcpy(was_next, games->next_home, sizeof was_next);
        settle_columns(games, lanes->piles, policy);
        settle_cells(games, &lanes->played);
        remember(&lanes->seen, games, policy->remembered);
        judge(games, lanes->piles, policy, lanes->played.dug, &lanes->seen.crowd,
              &lanes->judged);
        if (round->log) log_steps(round, lanes, was_next);
        store_nodes(games, lanes->judged.score, &space->ring[slot]);
        uint64_t over = advance_queues(&lanes->queues, policy, slots, &lanes->chosen,
                                       &lanes->judged, lanes->seen.novelty);

        uint64_t won = lanes->judged.won & lanes->busy;
        round->nodes += count_bits(lanes->busy);
        round->wins += count_bits(won);
        lanes->busy &= ~(won | over);
        for (; won; won &= won - 1) round->won[lanes->row[first_lane(won)]] = 1;
    }
}

#endif
