/* Making ready the next LANES starts, from which the lanes are refilled as their searches end. */
#ifndef FREECELL_LANES_STARTS_H
#define FREECELL_LANES_STARTS_H

#include "nodes.h"

typedef struct {
    Pile piles[COLUMNS];
    Slot nodes;
    int64_t row[LANES];
    int size, taken;
} Starts;

/* Microsoft's shuffle, as in base/dealing.pxd, for all the lanes at once.
 *
 * Each card is picked from those left, and the last of them takes its place. Lanes cannot each move
 * a card of their own, so each pick is followed back through the earlier ones to the fresh deck. */
STAGE void shuffle_lanes(const int64_t *numbers, Bytes *dealt) {
    uint32_t seed[LANES], mask[LANES], offset[LANES];
    Bytes picks[DECK_SIZE];
    for (int lane = 0; lane < LANES; lane++) {
        int64_t number = numbers[lane];
        seed[lane] = (uint32_t)number;
        mask[lane] = number >> 32 ? 0xFFFF : 0x7FFF;
        offset[lane] = number >> 32 ? 1 : number >> 31 ? 0x8000 : 0;
    }
    for (int i = 0; i < DECK_SIZE; i++) {
        /* The half keeps the quotient further from a whole number than rounding can move it. */
        const float left = (float)(DECK_SIZE - i), inverse = 1 / left;
        Bytes picked;
        for (int lane = 0; lane < LANES; lane++) {
            seed[lane] = seed[lane] * 214013 + 2531011;
            int32_t drawn = (int32_t)((seed[lane] >> 16 & mask[lane]) + offset[lane]);
            int32_t quotient = (int32_t)(((float)drawn + 0.5f) * inverse);
            LANE(picked, lane) = (uint8_t)(drawn - quotient * (DECK_SIZE - i));
        }
        picks[i] = picked;
    }
    memcpy(dealt, picks, sizeof picks);
    for (int earlier = DECK_SIZE - 2; earlier >= 0; earlier--)
        for (int i = earlier + 1; i < DECK_SIZE; i++)
            dealt[i] = pick(equal(dealt[i], picks[earlier]), all(DECK_SIZE - 1 - earlier), dealt[i]);
    /* The fresh deck goes by rank, and then clubs, diamonds, hearts, spades. */
    static const int8_t TO_CARD[16] = {4, 5, 5, 2, 4, 5, 5, 2, 4, 5, 5, 2, 4, 5, 5, 2};
    for (int i = 0; i < DECK_SIZE; i++) dealt[i] = add(dealt[i], look_up(TO_CARD, dealt[i]));
}

/* Lay out a Microsoft deal in each lane that has no card yet. */
static void deal_lanes(const int64_t *numbers, Bytes is_numbered, Pile *piles, Games *games) {
    Bytes dealt[DECK_SIZE];
    Mask where = greater(is_numbered, all(0));
    shuffle_lanes(numbers, dealt);
    for (int i = 0; i < DECK_SIZE; i++) {
        int c = i % COLUMNS, row = i / COLUMNS;
        piles[c].card[row] = pick(where, dealt[i], piles[c].card[row]);
        if (i < DECK_SIZE - COLUMNS) continue;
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
        for (int i = 0; i < height; i++) LANE(piles[c].card[i], lane) = FROM_ENGINE[cards[i]];
        LANE(games->height[c], lane) = (uint8_t)height;
        LANE(games->base[c], lane) = FROM_ENGINE[cards[height - 1]];
        LANE(games->top[c], lane) = FROM_ENGINE[cards[length - 1]];
        for (int i = height; i < length; i++) {
            int card = FROM_ENGINE[cards[i]], crossed = (card ^ FROM_ENGINE[cards[i - 1]]) & TWIN;
            LANE(games->crossed.byte[card / 16], lane) |= (uint8_t)(crossed << card % 16 / 2);
        }
    }
    for (int i = 0; i < start->held; i++) LANE(games->cell[i], lane) = FROM_ENGINE[start->cell[i]];
    for (int s = 0; s < SUITS; s++) {
        int ace = FROM_ENGINE[16 * s];
        LANE(games->next_home[ace & SUIT], lane) = (uint8_t)(ace + RANK_STEP * start->home[s]);
    }
}

/* Write a pile's summaries, and note how its cards lie on their parents. */
static void study_pile(Pile *pile, Games *games) {
    Bytes lowest = all(LOWEST_RANK), blockers = all(0);
    for (int i = 0; i < HEIGHT - 1; i++) {
        Bytes card = pile->card[i], rank = rank_of(card), above = pile->card[i + 1];
        blockers = add_if(greater(rank, lowest), blockers, all(BLOCKER));
        lowest = least(lowest, rank);
        pile->summary[i] = add(blockers, lowest);
        Mask is_crossed = equal(bit_xor(parent_of(above), card), all(TWIN));
        include(&games->crossed, pick(is_crossed, above, all(NO_CARD)));
    }
}

/* Ask for the next starts. Fewer than LANES means that there are no more. */
STAGE void fetch_starts(FcRound *round, Starts *starts) {
    Games games;
    Bytes is_numbered = all(0), cells = all(0), no_scores[CHOICES];
    int64_t numbers[LANES] = {0};
    for (int c = 0; c < COLUMNS; c++) {
        for (int i = 0; i < HEIGHT; i++) starts->piles[c].card[i] = all(NO_CARD);
        games.top[c] = games.base[c] = all(NO_CARD);
        games.height[c] = no_scores[c] = no_scores[TOP_ALONE + c] = all(0);
    }
    for (int i = 0; i < CELLS; i++) games.cell[i] = all(NO_CARD);
    for (int s = 0; s < SUITS; s++) games.next_home[s] = all(RANK_STEP + s);
    games.crossed = no_kinds();

    int lane = 0;
    for (FcStart start; lane < LANES; lane++) {
        if ((starts->row[lane] = round->next(round->feed, &start)) < 0) break;
        LANE(cells, lane) = (uint8_t)start.cells;
        if (start.number >= 0) numbers[lane] = start.number, LANE(is_numbered, lane) = 1;
        else copy_position(&start, lane, starts->piles, &games);
    }
    starts->size = lane, starts->taken = 0;

    if (lane_bits(greater(is_numbered, all(0))))
        deal_lanes(numbers, is_numbered, starts->piles, &games);
    for (int i = 0; i < CELLS; i++)
        games.cell[i] = pick(greater(cells, all(i)), games.cell[i], all(NO_CELL));
    for (int c = 0; c < COLUMNS; c++) study_pile(&starts->piles[c], &games);
    store_nodes(&games, no_scores, &starts->nodes);
}

/* Move the next start to a lane: its piles, and its node to a slot. Returns its row. */
STAGE int64_t take_start(Starts *starts, int lane, Pile *piles, Slot *slot) {
    int taken = starts->taken++;
    const uint8_t *from = (const uint8_t *)starts->piles + taken;
    uint8_t *to = (uint8_t *)piles + lane;
    for (int c = 0; c < COLUMNS; c++, from += sizeof(Pile), to += sizeof(Pile))
        UNROLLED for (size_t i = 0; i < sizeof(Pile); i += LANES) to[i] = from[i];
    from = (const uint8_t *)&starts->nodes + place_in_slot((uint32_t)taken);
    to = (uint8_t *)slot + place_in_slot((uint32_t)lane);
    for (int i = 0; i < NODE_PARTS; i++) memcpy(to + i * PART_STRIDE, from + i * PART_STRIDE, PART);
    return starts->row[taken];
}

#endif
