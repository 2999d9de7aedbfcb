/* A round whose policy has no queue: each position is played straight through by its best moves.
 *
 * A step then costs about a quarter less, as no node is stored or valued. Most deals need no more.
 */
#ifndef FREECELL_LANES_PLAYOUT_H
#define FREECELL_LANES_PLAYOUT_H

#include "judge.h"

typedef struct {
    Bytes choice;   /* for the next step */
    Bytes progress; /* grows, modulo 256, whenever a card is uncovered or goes home */
    Bytes idle;     /* the steps since it last did */
} Playouts;

INLINE void start_playouts(Playouts *playouts, Mask where) {
    playouts->choice = pick(where, all(PASS), playouts->choice);
    playouts->progress = pick(where, all(0), playouts->progress);
    playouts->idle = pick(where, all(0), playouts->idle);
}

/* Choose each lane's best move. Returns the lanes that give up: for want of progress, or of a move
 * that is good enough. */
STAGE uint64_t advance_playouts(Playouts *playouts, const Games *games, const FcPolicy *policy,
                                const Judgement *judged) {
    Bytes progress = all(0);
    UNROLLED for (int s = 0; s < SUITS; s++) progress = add(progress, games->next_home[s]);
    UNROLLED for (int c = 0; c < COLUMNS; c++)
        progress = subtract(progress, most(games->height[c], all(1)));
    playouts->idle = only(equal(progress, playouts->progress), add(playouts->idle, all(1)));
    playouts->progress = progress;
    playouts->choice = choice_with(judged->score, judged->best);
    return lane_bits(either(equal(playouts->idle, all(policy->remembered)),
                            greater(all(policy->hopeless), as_unsigned(judged->best))));
}

#endif
