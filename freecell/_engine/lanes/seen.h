/* Remembering positions, so that a search does not go round in circles.
 *
 * Each lane remembers its last few positions by two bytes each: a hash of the columns' heights, and
 * a hash of the top cards and the cells. A position that matches one in both counts as seen, which
 * is now and then wrong and may cost a win. Many matches in heights alone mean that the search is
 * stuck, as it uncovers no card.
 */
#ifndef FREECELL_LANES_SEEN_H
#define FREECELL_LANES_SEEN_H

#include "games.h"

enum { FORGOTTEN = 255 };

typedef struct {
    Bytes crowd;   /* the positions remembered with the same heights as the latest, up to 15 */
    Bytes novelty; /* 0 if the latest was seen before */
    int oldest;
    Bytes heights[FC_MOST_REMEMBERED], cards[FC_MOST_REMEMBERED];
} Seen;

/* Arbitrary numbers: two tables for a top card, two for a cell's, then 8 numbers for each column's
 * heights. A column with no buried card has the same number whether it is empty or not. */
static const int8_t SALT[4 * 16 + 8 * COLUMNS + 8 /* which look_up() reads past */] = {
    -32, -81, 22, 114, -20, 117, -66, -23, -95, -63, 122, 29, -15, 79, -8, -125,
    -47, -25, -2, -36, 72, 59, -128, 55, 121, -51, -15, 54, -118, 51, 18, -108,
    -85, 4, 83, -106, 116, 61, 94, -84, 84, -117, -7, -11, -83, -10, 67, 16,
    -19, 57, 33, -48, 49, 29, -122, 37, 47, 59, -13, -105, -46, 2, 91, -59,
    0, 0, -122, -59, 38, 34, 123, 89, 0, 0, 82, 3, -6, -24, -62, 115,
    0, 0, 77, 10, -37, 87, -55, 67, 0, 0, 62, 108, 110, -44, -98, 81,
    0, 0, -42, -88, 123, 31, 55, -107, 0, 0, 45, 44, 37, 106, 2, 48,
    0, 0, 107, 41, 11, 37, 118, 0, 0, 0, 109, 22, -47, 105, 62, 47,
};

INLINE Bytes hash_card(const int8_t *salt, Bytes card) {
    return bit_xor(look_up(salt, card), look_up(salt + 16, shift_down(card, 2)));
}

INLINE void forget(Seen *seen, Mask where, int remembered) {
    FOURFOLD for (int i = 0; i < remembered; i++)
        seen->heights[i] = pick(where, all(FORGOTTEN), seen->heights[i]);
}

/* Compare each lane's position with those that it remembers, and let it replace the oldest. */
STAGE void remember(Seen *seen, const Games *games, int remembered) {
    Bytes heights = all(0), cards = all(0), others = all(0), novelty = all(1);
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        heights = add(heights, look_up(SALT + 64 + 8 * c, games->height[c]));
        cards = add(cards, hash_card(SALT, games->top[c]));
    }
    UNROLLED for (int i = 0; i < CELLS; i++)
        cards = add(cards, hash_card(SALT + 32, games->cell[i]));
    heights = least(heights, all(FORGOTTEN - 1));
    FOURFOLD for (int i = 0; i < remembered; i++) {
        Bytes difference = bit_xor(heights, seen->heights[i]);
        others = add(others, least(difference, all(1)));
        novelty = least(novelty, bit_or(difference, bit_xor(cards, seen->cards[i])));
    }
    seen->crowd = least(subtract(all(remembered), others), all(15));
    seen->novelty = novelty;
    seen->heights[seen->oldest] = heights, seen->cards[seen->oldest] = cards;
    seen->oldest = seen->oldest + 1 < remembered ? seen->oldest + 1 : 0;
}

#endif
