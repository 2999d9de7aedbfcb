/* Making ready the next LANES starts, from which the lanes are refilled as their searches end. */
#ifndef FREECELL_LANES_STARTS_H
#define FREECELL_LANES_STARTS_H

#include "nodes.h"
#include "shuffles.h"

typedef struct {
    Pile piles[COLUMNS];
    Games games;
    Slot nodes; /* the same games, unless the round is one of playouts */
    Shuffles shuffles;
    int64_t row[LANES];
    int size, taken;
} Starts;

/* Lay out decks in rows across the columns, in the lanes where a mask holds. */
INLINE void deal_lanes(const Bytes *dealt, Mask where, Pile *piles, Games *games) {
    for (int i = 0; i < DECK_SIZE; i++) {
        int c = i % COLUMNS, row = i / COLUMNS;
        if (i < DECK_SIZE - COLUMNS) {
            piles[c].card[row] = pick(where, dealt[i], piles[c].card[row]);
            continue;
        }
        games->top[c] = pick(where, dealt[i], games->top[c]);
        games->base[c] = pick(where, dealt[i], games->base[c]);
        games->height[c] = pick(where, all(row + 1), games->height[c]);
    }
}

/* A card of base/bits.pxd is 16 * suit + rank, with ranks from 0 and suits of alternate colours. */
#define OF_SUIT(s) 4 + s, 8 + s, 12 + s, 16 + s, 20 + s, 24 + s, 28 + s, 32 + s, 36 + s, 40 + s, \
                   44 + s, 48 + s, 52 + s, 0, 0, 0
static const uint8_t FROM_ENGINE[64] = {OF_SUIT(0), OF_SUIT(COLOUR), OF_SUIT(TWIN), OF_SUIT(SUIT)};

static void copy_position(const FcStart *start, int lane, Pile *piles, Games *games) {
    for (int c = 0; c < COLUMNS; c++) {
        const uint8_t *cards = start->column[c];
        int height = start->height[c], length = start->length[c];
        if (length == 0) continue;
        for (int i = 0; i < height - 1; i++) LANE(piles[c].card[i], lane) = FROM_ENGINE[cards[i]];
        LANE(games->height[c], lane) = (uint8_t)height;
        LANE(games->base[c], lane) = FROM_ENGINE[cards[height - 1]];
        LANE(games->top[c], lane) = FROM_ENGINE[cards[length - 1]];
        for (int i = height; i < length; i++) {
            int card = FROM_ENGINE[cards[i]], crossed = (card ^ FROM_ENGINE[cards[i - 1]]) & TWIN;
            int byte = (card > LAST_FIVE) + (card > LAST_NINE);
            LANE(games->crossed.byte[byte], lane) |= (uint8_t)(crossed << card % 16 / 2);
        }
    }
    for (int i = 0; i < start->held; i++) LANE(games->cell[i], lane) = FROM_ENGINE[start->cell[i]];
    for (int s = 0; s < SUITS; s++) {
        int ace = FROM_ENGINE[16 * s];
        LANE(games->next_home[ace & SUIT], lane) = (uint8_t)(ace + RANK_STEP * start->home[s]);
    }
}

/* Write a pile's summaries, and note how its cards lie on their parents. */
static void study_pile(Pile *pile, Games *games, int c) {
    Bytes lowest = all(LOWEST_RANK), blockers = all(0);
    for (int i = 0; i < HEIGHT - 1; i++) {
        Bytes card = pile->card[i], rank = rank_of(card);
        Bytes above = i + 1 < HEIGHT - 1 ? pile->card[i + 1] : all(NO_CARD);
        above = pick(equal(games->height[c], all(i + 2)), games->base[c], above);
        blockers = add_if(greater(rank, lowest), blockers, all(BLOCKER));
        lowest = least(lowest, rank);
        pile->summary[i] = add(blockers, lowest);
        Mask is_crossed = equal(bit_xor(parent_of(above), card), all(TWIN));
        include(&games->crossed, kind_of(both(is_crossed, greater(above, all(LAST_ACE))), above));
    }
}

/* Ask for the next starts. Fewer than LANES means that there are no more. */
STAGE void fetch_starts(FcRound *round, Starts *starts) {
    Games games;
    Bytes is_numbered = all(0), cells = all(0), no_scores[CHOICES];
    uint32_t(*number)[LANES] = starts->shuffles.number;
    memset(number, 0, sizeof starts->shuffles.number);
    for (int c = 0; c < COLUMNS; c++) {
        for (int i = 0; i < HEIGHT - 1; i++) starts->piles[c].card[i] = all(NO_CARD);
        games.top[c] = games.base[c] = all(NO_CARD);
        games.height[c] = no_scores[c] = no_scores[END_ALONE + c] = all(0);
    }
    for (int i = 0; i < CELLS; i++) games.cell[i] = all(NO_CARD);
    for (int s = 0; s < SUITS; s++) games.next_home[s] = all(RANK_STEP + s);
    games.crossed = no_kinds();

    int lane = 0;
    for (FcStart start; lane < LANES; lane++) {
        if ((starts->row[lane] = round->next(round->feed, &start)) < 0) break;
        LANE(cells, lane) = (uint8_t)start.cells;
        LANE(is_numbered, lane) = (uint8_t)start.is_numbered;
        if (start.is_numbered) {
            number[0][lane] = (uint32_t)start.low, number[1][lane] = (uint32_t)(start.low >> 32);
            number[2][lane] = start.high;
        } else {
            copy_position(&start, lane, starts->piles, &games);
        }
    }
    starts->size = lane, starts->taken = 0;

    if (lane_bits(greater(is_numbered, all(0)))) {
        Bytes dealt[DECK_SIZE];
        shuffle_lanes(&starts->shuffles, round->is_pysol, dealt);
        deal_lanes(dealt, greater(is_numbered, all(0)), starts->piles, &games);
    }
    for (int i = 0; i < CELLS; i++)
        games.cell[i] = pick(greater(cells, all(i)), games.cell[i], all(NO_CELL));
    for (int c = 0; c < COLUMNS; c++) study_pile(&starts->piles[c], &games, c);
    if (round->policy->queued) store_nodes(&games, no_scores, &starts->nodes);
    else starts->games = games;
}

/* Copy lanes of a structure that holds nothing but Bytes. Where a mask holds, a lane is given the
 * source's lane `first + index`, for an index below 16. Up to 15 bytes after the source are read. */
INLINE void copy_lanes(void *to, const void *from, size_t size, Mask where, int first,
                       Bytes index) {
    const int8_t *source = (const int8_t *)from + first;
    Bytes *target = (Bytes *)to;
    FOURFOLD for (size_t i = 0; i < size / LANES; i++)
        target[i] = pick(where, look_up(source + i * LANES, index), target[i]);
}

#endif
