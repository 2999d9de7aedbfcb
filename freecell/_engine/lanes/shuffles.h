/* Microsoft's and PySolFC's shuffles, for all the lanes at once. They must give the decks of
 * base/dealing.pxd and base/twister.pxd, which say more about each.
 *
 * The loops over lanes are plain C, which compilers turn into vector instructions.
 */
#ifndef FREECELL_LANES_SHUFFLES_H
#define FREECELL_LANES_SHUFFLES_H

#include "cards.h"

#define EACH_LANE for (int lane = 0; lane < LANES; lane++)

enum { TWISTER_WORDS = 624, TWISTER_LAG = 397, OUTPUTS = 2 * DECK_SIZE };

typedef struct {
    uint32_t number[3][LANES]; /* in words of 32 bits, the lowest first */
    Bytes picks[DECK_SIZE];    /* each card's index among those that are left by then */
    /* The words of a Mersenne Twister's state that its first outputs depend on. */
    uint32_t first[OUTPUTS + 1][LANES], lagged[OUTPUTS][LANES];
} Shuffles;

STAGE void pick_as_microsoft(Shuffles *shuffles) {
    uint32_t seed[LANES], mask[LANES], offset[LANES];
    EACH_LANE {
        seed[lane] = shuffles->number[0][lane];
        mask[lane] = shuffles->number[1][lane] ? 0xFFFF : 0x7FFF;
        offset[lane] = shuffles->number[1][lane] ? 1 : seed[lane] >> 16 & 0x8000;
    }
    for (int i = 0; i < DECK_SIZE; i++) {
        const float inverse = 1 / (float)(DECK_SIZE - i);
        Bytes picked;
        EACH_LANE {
            seed[lane] = seed[lane] * 214013 + 2531011;
            int32_t drawn = (int32_t)((seed[lane] >> 16 & mask[lane]) + offset[lane]);
            /* The half keeps the quotient further from a whole number than rounding moves it. */
            int32_t quotient = (int32_t)(((float)drawn + 0.5f) * inverse);
            LANE(picked, lane) = (uint8_t)(drawn - quotient * (DECK_SIZE - i));
        }
        shuffles->picks[i] = picked;
    }
}

INLINE uint32_t spread(uint32_t word, uint32_t factor) { return (word ^ word >> 30) * factor; }

/* The second of the seeding's two passes reads the first, which is run again rather than stored. */
STAGE void seed_twisters(Shuffles *shuffles) {
    enum { KEY_CYCLE = 6 }; /* keys of one, two and three words all repeat after so many */
    uint32_t key[KEY_CYCLE][LANES], word_1[LANES], mixed[LANES], last[LANES];
    EACH_LANE {
        uint32_t size = shuffles->number[2][lane] ? 3 : shuffles->number[1][lane] ? 2 : 1;
        for (uint32_t i = 0, at = 0; i < KEY_CYCLE; i++, at = at + 1 < size ? at + 1 : 0)
            key[i][lane] = shuffles->number[at][lane] + at;
    }
    const uint32_t fixed_0 = 19650218, fixed_1 = spread(fixed_0, 1812433253) + 1;
    EACH_LANE mixed[lane] = word_1[lane] = (fixed_1 ^ spread(fixed_0, 1664525)) + key[0][lane];
    EACH_LANE last[lane] = mixed[lane];
    for (uint32_t i = 2, fixed = fixed_1; i < TWISTER_WORDS; i++) {
        fixed = spread(fixed, 1812433253) + i;
        const uint32_t *added = key[(i - 1) % KEY_CYCLE];
        EACH_LANE last[lane] = (fixed ^ spread(last[lane], 1664525)) + added[lane];
    }
    EACH_LANE {
        word_1[lane] ^= spread(last[lane], 1664525);
        last[lane] = word_1[lane] += key[(TWISTER_WORDS - 1) % KEY_CYCLE][lane];
    }
    for (uint32_t i = 2, fixed = fixed_1; i < TWISTER_WORDS; i++) {
        fixed = spread(fixed, 1812433253) + i;
        EACH_LANE {
            mixed[lane] = (fixed ^ spread(mixed[lane], 1664525)) + key[(i - 1) % KEY_CYCLE][lane];
            last[lane] = (mixed[lane] ^ spread(last[lane], 1566083941)) - i;
        }
        if (i <= OUTPUTS) EACH_LANE shuffles->first[i][lane] = last[lane];
        if (i - TWISTER_LAG < OUTPUTS)
            EACH_LANE shuffles->lagged[i - TWISTER_LAG][lane] = last[lane];
    }
    EACH_LANE {
        shuffles->first[0][lane] = 0x80000000u;
        shuffles->first[1][lane] = (word_1[lane] ^ spread(last[lane], 1566083941)) - 1;
    }
}

INLINE uint32_t twister_output(const Shuffles *shuffles, int i, int lane) {
    uint32_t bits = (shuffles->first[i][lane] & 0x80000000u) |
                    (shuffles->first[i + 1][lane] & 0x7FFFFFFFu);
    bits = shuffles->lagged[i][lane] ^ bits >> 1 ^ ((0 - (bits & 1)) & 0x9908B0DFu);
    bits ^= bits >> 11;
    bits ^= bits << 7 & 0x9D2C5680u;
    bits ^= bits << 15 & 0xEFC60000u;
    return bits ^ bits >> 18;
}

STAGE void pick_as_pysol(Shuffles *shuffles) {
    seed_twisters(shuffles);
    for (int i = 0; i < DECK_SIZE; i++) {
        Bytes picked;
        EACH_LANE {
            int32_t high = (int32_t)(twister_output(shuffles, 2 * i, lane) >> 5);
            int32_t low = (int32_t)(twister_output(shuffles, 2 * i + 1, lane) >> 6);
            double fraction = (high * 67108864.0 + low) / 9007199254740992.0;
            LANE(picked, lane) = (uint8_t)(int32_t)(fraction * (DECK_SIZE - i));
        }
        shuffles->picks[i] = picked;
    }
}

/* Microsoft's fresh deck goes by rank, and then clubs, diamonds, hearts, spades. PySolFC's goes by
 * suit, in the order clubs, spades, hearts, diamonds. */
INLINE Bytes fresh_card(Bytes index, int is_pysol) {
    static const int8_t TO_CARD[16] = {4, 5, 5, 2, 4, 5, 5, 2, 4, 5, 5, 2, 4, 5, 5, 2};
    if (!is_pysol) return add(index, look_up(TO_CARD, index));
    Bytes doubled = add(index, index), card = add(add(doubled, doubled), all(RANK_STEP));
    card = add_if(greater(index, all(12)), card, all(1 - DECK_SIZE));
    card = add_if(greater(index, all(25)), card, all(2 - DECK_SIZE));
    return add_if(greater(index, all(38)), card, all(-1 - DECK_SIZE));
}

/* Each card is picked from those left, and the last of them takes its place. Lanes cannot each move
 * a card of their own, so each pick is followed back through the earlier ones to the fresh deck. */
STAGE void shuffle_lanes(Shuffles *shuffles, int is_pysol, Bytes *dealt) {
    enum { TOGETHER = 4 }; /* cards, which stay in registers meanwhile */
    const Bytes *picks = shuffles->picks;
    if (is_pysol) pick_as_pysol(shuffles);
    else pick_as_microsoft(shuffles);
    for (int first = 0; first < DECK_SIZE; first += TOGETHER) {
        Bytes index[TOGETHER];
        UNROLLED for (int i = TOGETHER - 1; i >= 0; i--) {
            index[i] = picks[first + i];
            UNROLLED for (int later = i + 1; later < TOGETHER; later++) {
                Mask was_moved = equal(index[later], index[i]);
                index[later] = pick(was_moved, all(DECK_SIZE - 1 - first - i), index[later]);
            }
        }
        for (int earlier = first - 1; earlier >= 0; earlier--) {
            UNROLLED for (int i = 0; i < TOGETHER; i++) {
                Mask was_moved = equal(index[i], picks[earlier]);
                index[i] = pick(was_moved, all(DECK_SIZE - 1 - earlier), index[i]);
            }
        }
        UNROLLED for (int i = 0; i < TOGETHER; i++)
            dealt[first + i] = fresh_card(index[i], is_pysol);
    }
}

#endif
