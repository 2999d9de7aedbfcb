/* The search in lanes, as the rest of the engine sees it (docs/lanes.md).
 *
 * A round gives each of many positions a playout or a short best-first search, under one policy. It
 * skips moves and can take one position for another, so it never shows that there is no win.
 */
#ifndef FREECELL_LANES_ROUNDS_H
#define FREECELL_LANES_ROUNDS_H

#include <stdint.h>

#include "base/cpu.h"
#include "policy.h"

enum {
    FC_MOST_HEIGHT = 7, /* of a column, counting its run as one card */
    FC_MOST_CELLS = 4,
    FC_WORKSPACE = 1 << 20, /* bytes */
};

/* A position of eight columns. Cards are those of base/bits.pxd. */
typedef struct {
    int cells;       /* how many there are, at most FC_MOST_CELLS */
    int is_numbered; /* whether it is the deal high * 2**64 + low, in place of all after those */
    uint64_t low;
    uint32_t high;
    int held; /* how many of the cells hold a card */
    uint8_t cell[FC_MOST_CELLS];
    uint8_t home[4];   /* the number of cards on each suit's foundation */
    uint8_t height[8]; /* a column's cards up to the base of its run, which has no ace on it */
    const uint8_t *length;
    const uint8_t *column[8]; /* deepest card first */
} FcStart;

/* In a log, a card is as in cards.h. It moves, with any cards on it, onto a card or to a place. */
enum { FC_TO_HOME = 1, FC_TO_CELL = 2, FC_TO_SPACE = 3 };

/* One step of a search: the moves that make node `node` from node `parent`. The start is node 0,
 * and so is every node of a playout. */
typedef struct {
    int64_t row;
    int node, parent, is_won, size;
    uint8_t moves[1 + 8 + 2 * FC_MOST_CELLS][2];
} FcStep;

typedef struct {
    const FcPolicy *policy;
    int is_pysol;    /* whether numbered deals are PySolFC's, and not Microsoft's */
    void *workspace; /* FC_WORKSPACE bytes, which may hold anything */
    void *feed;
    int64_t (*next)(void *feed, FcStart *start); /* gives a start's row, or -1 after the last */
    void *reader;
    void (*log)(void *reader, const FcStep *step); /* NULL except in tests */
    uint8_t *won;                                  /* for each row, set to 1 when it is won */
    int64_t wins, nodes;                           /* counts, to which the round adds */
} FcRound;

void fc_round_portable(FcRound *round);
void fc_round_avx2(FcRound *round);
void fc_round_avx512(FcRound *round);

static inline void fc_run_round(FcCpu cpu, FcRound *round) {
#if FC_X86_64
    if (cpu == FC_AVX512) fc_round_avx512(round);
    else if (cpu == FC_AVX2) fc_round_avx2(round);
    else
#endif
        fc_round_portable(round);
}

/* Whether the lanes beat the other searches. They do not on a processor that cannot look up a table
 * in all of them at once. */
static inline int fc_lanes_pay(FcCpu cpu) {
#if defined(__aarch64__)
    return 1;
#else
    return cpu != FC_BASELINE;
#endif
}

/* Each byte four times over. A compiler that cannot see these values loads them, which is quicker
 * than making them anew in every loop, as GCC otherwise does. */
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("hidden")))
#endif
extern const uint32_t fc_repeated[256];

#endif
