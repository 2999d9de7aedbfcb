/* A policy: the weights by which a round ranks moves and positions, and how far it searches.
 *
 * No weights can make a move illegal. A table is indexed by the measure beside it, or by a list of
 * facts, of which the first counts 1, the next 2, then 4 and 8. A card "can leave" if it fits on a
 * top card or can go home. "Room" is the free cells, plus 5 for each of up to two empty columns.
 * A "blocker" is a card that lies above a lower one.
 * benchmarks/tuning/policies.py lists the same fields in the same order.
 */
#ifndef FREECELL_LANES_POLICY_H
#define FREECELL_LANES_POLICY_H

#include <stdint.h>

enum { FC_MOST_QUEUED = 32, FC_MOST_REMEMBERED = 255 };

typedef int8_t FcTable[16];

typedef struct {
    FcTable height;   /* the buried cards, plus 1 for the run */
    FcTable blockers; /* the buried cards that lie above a lower one */
    FcTable over;     /* the base's rank over the lowest buried rank */
    FcTable lowest;   /* the lowest buried rank over the lowest rank that is not home */
    FcTable near;     /* buried card 0 can leave; it takes a cell's card; the same for card 1 */
} FcColumnWeights;

typedef struct {
    /* What it is worth to move a column's run away. Buried card 0 is the one under the run. */
    FcColumnWeights uncover;
    FcTable uncover_far;  /* buried card 2 can leave; it takes a cell's card; 0 takes a run */
    FcTable uncover_home; /* buried card 0 can go home; 1 can; 2 can */

    /* A run or the end of it goes onto a parent, or a run goes to an empty column. */
    FcTable parent_rank;  /* the base's rank */
    FcTable parent_part;  /* its column has a blocker; the parent's has none; 4 a card left, to 3 */
    FcTable space_room;   /* the room */
    FcTable space_rank;   /* the base's rank */
    FcTable space_length; /* the cards on the base */

    /* A top card goes to a cell, as the first move of putting its whole run there. */
    FcTable lift_cells; /* the free cells, plus 4 for each card on the base, less 1 */
    FcTable lift_rank;  /* the base's rank */

    /* A card goes from a cell to an empty column. */
    FcTable fill_room;  /* the room */
    FcTable fill_rank;  /* its rank */
    FcTable fill_takes; /* it takes a cell's card; it takes a run */

    /* A position's value has a part for each column, and one for the whole. */
    FcColumnWeights value;
    FcTable value_room;    /* the room */
    FcTable value_home;    /* a quarter of the cards at home */
    FcTable value_cell;    /* the highest rank in a cell */
    FcTable value_crowded; /* the positions seen with the same buried cards, up to 15 */

    int8_t home;  /* the score for sending a top card home that would not go unasked */
    int8_t pass;  /* the score for letting the obvious moves go on by themselves */
    int8_t tried; /* what a position's priority loses with each move that is tried from it */
    int8_t hopeless; /* a playout is given up when its best score is lower */

    uint8_t lead;   /* a card goes home unasked within 1 to 13 ranks of the other colour's piles */
    uint8_t queued; /* how many positions wait their turn, or 0 for a playout */
    /* How many of the latest positions a search knows again, or how many steps a playout may take
     * without progress; at least 1. */
    uint8_t remembered;
    uint16_t nodes; /* after so many positions a search is given up; a playout counts as so many */
} FcPolicy;

/* For each number of cells, the trained policies in the order in which to try them. */
typedef struct {
    const FcPolicy *policies;
    int size;
} FcCascade;
extern const FcCascade fc_cascades[];

#endif
