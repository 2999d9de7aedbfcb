/* Storing positions, so that each lane can go back to one of its own.
 *
 * A node is a position and the scores of its choices. Every step stores one for each lane, in the
 * next slot of a ring. Storing turns the bytes around, so that a lane's node is a few whole parts
 * of vectors, which loading can take from any slot.
 */
#ifndef FREECELL_LANES_NODES_H
#define FREECELL_LANES_NODES_H

#include "moves.h"

enum { NODE_PARTS = 3, RING = 256 };

typedef struct {
    Bytes parts[NODE_PARTS][PART];
} Slot;

/* Where in a Slot a lane's node begins. Its parts are PART_STRIDE bytes apart. */
INLINE uint32_t place_in_slot(uint32_t lane) { return lane % PART * LANES + lane / PART * PART; }
enum { PART_STRIDE = PART * LANES };

/* In each part, byte i of row j changes places with byte j of row i. */
INLINE void transpose(Bytes *rows) {
    UNROLLED for (int pass = 0; pass < 4; pass++) {
        Bytes zipped[PART];
        UNROLLED for (int i = 0; i < PART / 2; i++) {
            zipped[2 * i] = zip_low(rows[i], rows[i + PART / 2]);
            zipped[2 * i + 1] = zip_high(rows[i], rows[i + PART / 2]);
        }
        UNROLLED for (int i = 0; i < PART; i++) rows[i] = zipped[i];
    }
}

INLINE void store_part(Bytes *rows, Bytes *part) {
    transpose(rows);
    UNROLLED for (int i = 0; i < PART; i++) part[i] = rows[i];
}

INLINE void load_part_of_each(const Slot *ring, const uint32_t *places, int part, Bytes *rows) {
    UNROLLED for (int i = 0; i < PART; i++)
        rows[i] = gather((const uint8_t *)ring + part * PART_STRIDE, places + i);
    transpose(rows);
}

STAGE void store_nodes(const Games *games, const Bytes *scores, Slot *slot) {
    static const int8_t TIMES_16[16] = {0, 16, 32, 48, 64, 80, 96, 112};
    Bytes rows[PART];
    UNROLLED for (int c = 0; c < COLUMNS; c++)
        rows[c] = games->top[c], rows[COLUMNS + c] = games->base[c];
    store_part(rows, slot->parts[0]);
    UNROLLED for (int i = 0; i < 4; i++) {
        rows[i] = add(games->height[i], look_up(TIMES_16, games->height[4 + i]));
        rows[4 + i] = games->cell[i];
        rows[8 + i] = games->next_home[i];
        rows[12 + i] = i < KIND_BYTES ? games->crossed.byte[i] : all(0);
    }
    store_part(rows, slot->parts[1]);
    UNROLLED for (int i = 0; i < CHOICES; i++) rows[i] = scores[i];
    store_part(rows, slot->parts[2]);
}

INLINE void copy_node(Slot *to, int to_lane, const Slot *from, int from_lane) {
    uint8_t *target = (uint8_t *)to + place_in_slot((uint32_t)to_lane);
    const uint8_t *source = (const uint8_t *)from + place_in_slot((uint32_t)from_lane);
    for (int i = 0; i < NODE_PARTS; i++)
        memcpy(target + i * PART_STRIDE, source + i * PART_STRIDE, PART);
}

typedef struct {
    Bytes choice;
    Bytes next_score; /* of the node's next best choice, or 0 if it has no more */
} Chosen;

/* Load each lane's node from its place in the ring, and find the choice that has a given score. */
STAGE void load_nodes(const Slot *ring, const uint32_t *places, Bytes score, Games *games,
                      Chosen *chosen) {
    Bytes rows[PART], nearest = all(0);
    load_part_of_each(ring, places, 2, rows);
    UNROLLED for (int i = 0; i < CHOICES; i++) /* the lower scores wrap around to the top */
        nearest = most(nearest, subtract(rows[i], score));
    Bytes next = add(nearest, score);
    chosen->choice = choice_with(rows, score);
    chosen->next_score = pick(is_zero(excess(score, next)), all(0), next);

    load_part_of_each(ring, places, 0, rows);
    UNROLLED for (int c = 0; c < COLUMNS; c++)
        games->top[c] = rows[c], games->base[c] = rows[COLUMNS + c];
    load_part_of_each(ring, places, 1, rows);
    UNROLLED for (int i = 0; i < 4; i++) {
        games->height[i] = bit_and(rows[i], all(15));
        games->height[4 + i] = shift_down(rows[i], 4);
        games->cell[i] = rows[4 + i];
        games->next_home[i] = rows[8 + i];
        if (i < KIND_BYTES) games->crossed.byte[i] = rows[12 + i];
    }
}

#endif
