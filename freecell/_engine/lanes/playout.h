/* Playouts: many deals played at once, each straight through with no search (docs/lanes.md). */
#ifndef FREECELL_LANES_PLAYOUT_H
#define FREECELL_LANES_PLAYOUT_H

#include <stdint.h>

#include "base/cpu.h"

enum { FC_SCORED_DEPTH = 3 }; /* how many of a column's buried cards are judged one by one */

/* A policy is the weights by which a playout scores its moves. No weights can make a move illegal.
 *
 * A table of 16 weights is indexed by the measure beside it. A single weight is added when the
 * fact beside it is true. "Distance" is how many cards of its suit must go home before a card can.
 * benchmarks/tuning/policies.py lists the same fields in the same order.
 */
typedef struct {
    /* What it is worth to move a column's run away. Buried card 0 is the one under the run. */
    int8_t depth[16];       /* the number of buried cards */
    int8_t disorder[16];    /* the base's rank over the lowest buried rank */
    int8_t lowest[16];      /* the lowest buried rank over the lowest rank that is not home */
    int8_t distance[FC_SCORED_DEPTH][16];  /* each buried card's distance */
    int8_t no_parent[FC_SCORED_DEPTH];     /* no column's top card takes it */
    int8_t no_cell_child[FC_SCORED_DEPTH]; /* it takes no card from a cell */

    /* A top card goes home. */
    int8_t home_lead[16];   /* its rank over the lowest rank of the other colour that is not home */

    /* A run goes onto a parent. */
    int8_t parent_rank[16]; /* the base's rank */

    /* A run goes to an empty column. */
    int8_t space_count[16]; /* the empty columns; this counts for a card from a cell too */
    int8_t space_rank[16];  /* the base's rank */
    int8_t space_length[16]; /* the cards on the base */

    /* A top card goes to a cell, as the first move of putting its whole run there. */
    int8_t cell_room[16];   /* the free cells, less the cards on the base */
    int8_t cell_rank[16];   /* the base's rank */
    int8_t cell_distance[16]; /* the base's distance */
    int8_t cell_length[16]; /* the cards on the base */
    int8_t cell_frees_home; /* the whole score instead, if the card under it can go home */

    /* A card goes from a cell to an empty column. */
    int8_t return_room[16]; /* the free cells */
    int8_t return_rank[16]; /* its rank */
    int8_t return_no_cell_child;  /* it takes no card from another cell */
    int8_t return_no_run_child;   /* it takes no column's run */
} FcPolicy;

enum {
    FC_LAYOUT_SIZE = 52,
    /* A playout makes progress at most 96 times (52 cards go home and 44 are uncovered), in at
     * most 7 steps each and 7 more at the end, and a step makes at most two moves. */
    FC_MOST_MOVES = 2 * 7 * 97,
    FC_TO_CELL = 8,
    FC_TO_HOME = 9,
};

/* The moves of one playout. Each is a card, as 4 * rank + suit, which moves with any cards on it,
 * and where it goes: a column's index, FC_TO_CELL or FC_TO_HOME. */
typedef struct {
    uint16_t size;
    uint8_t moves[FC_MOST_MOVES][2];
} FcLog;

typedef struct {
    const uint8_t *layouts; /* for each deal, its cards in dealing order, as 4 * rank + suit */
    int32_t *pending;       /* the indices of the deals to play */
    int32_t count;          /* how many are pending */
    uint8_t *won;           /* for each deal, set to 1 when it is won */
    FcLog *logs;            /* for each deal, its playout's moves; NULL except in tests */
} FcDeals;

void fc_play_portable(FcDeals *deals, const FcPolicy *policy);
void fc_play_avx2(FcDeals *deals, const FcPolicy *policy);
void fc_play_avx512(FcDeals *deals, const FcPolicy *policy);

/* Play each pending deal once, and leave pending those that were not won. */
static inline void fc_play(FcCpu cpu, FcDeals *deals, const FcPolicy *policy) {
#if FC_X86_64
    if (cpu == FC_AVX512) fc_play_avx512(deals, policy);
    else if (cpu == FC_AVX2) fc_play_avx2(deals, policy);
    else
#endif
        fc_play_portable(deals, policy);
}

/* The trained policies, in the order in which to try them. */
extern const FcPolicy fc_policies[];
extern const int fc_policy_count;

/* How many of the policies to try. Each wins less than the one before, and a narrower path reaches
 * sooner the point where searching is quicker. A processor that cannot look up a table in all its
 * lanes at once starts there. */
static inline int fc_rounds(FcCpu cpu) {
#if defined(__aarch64__)
    const int portable_rounds = 4;
#else
    const int portable_rounds = 0;
#endif
    int rounds = cpu == FC_BASELINE ? portable_rounds : cpu == FC_AVX2 ? 24 : fc_policy_count;
    return rounds < fc_policy_count ? rounds : fc_policy_count;
}

#endif
