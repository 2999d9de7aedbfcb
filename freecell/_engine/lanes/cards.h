/* Cards and sets of cards, one for each lane.
 *
 * A card is 4 * rank + 2 * colour + twin, with ranks from 1 for an ace. The twin bit tells the two
 * suits of a colour apart, and a card and its twin are one "kind". A card's parents are the two
 * that it fits on, and its children are the two that fit on it.
 */
#ifndef FREECELL_LANES_CARDS_H
#define FREECELL_LANES_CARDS_H

#include "vector.h"

enum { TWIN = 1, COLOUR = 2, SUIT = 3, RANK_STEP = 4, SUITS = 4, DECK_SIZE = 52 };
/* Neither of these is in any set or next to a card, and rank_of() takes them for rank 0. */
enum { NO_CARD = 0xC0, NO_CELL = 0x80 };

INLINE Bytes rank_of(Bytes card) { return bit_and(shift_down(card, 2), all(15)); }
INLINE Mask is_card(Bytes card) { return greater(card, all(0)); }
INLINE Mask is_zero(Bytes bytes) { return equal(bytes, all(0)); }

/* One of a card's parents or children: the one with the same twin bit. */
INLINE Bytes parent_of(Bytes card) { return bit_xor(add(card, all(RANK_STEP)), all(COLOUR)); }
INLINE Bytes child_of(Bytes card) { return bit_xor(add(card, all(-RANK_STEP)), all(COLOUR)); }
INLINE Mask fits_on(Bytes card, Bytes other) {
    return equal(bit_or(parent_of(card), all(TWIN)), bit_or(other, all(TWIN)));
}

/* A card's place on a line where its parents come RANK_STEP after it, so that a run is a stretch of
 * the line. The twin bit stays, and the bit for the colour is left free. */
INLINE Bytes on_line(Bytes card) {
    static const int8_t SHIFT[16] = {0, 0, 62, 62, 64, 64, -2, -2, 0, 0, 62, 62, 64, 64, -2, -2};
    return add(card, look_up(SHIFT, card));
}

/* The card that is so far along the line from another, with the twin bit that the distance has. */
INLINE Bytes along_line(Bytes card, Bytes distance) {
    static const int8_t RECOLOUR[16] = {0, 0, 2, 2, 2, 2, 0, 0, 0, 0, 2, 2, 2, 2, 0, 0};
    Bytes moved = add(bit_and(card, all(~SUIT)), distance);
    return bit_xor(moved, bit_xor(bit_and(card, all(COLOUR)), look_up(RECOLOUR, distance)));
}

/* Zero where a card is one of four. This is quicker than four comparisons with AVX-512. */
INLINE Bytes mismatch(Bytes card, const Bytes *four) {
    return least(least(bit_xor(card, four[0]), bit_xor(card, four[1])),
                 least(bit_xor(card, four[2]), bit_xor(card, four[3])));
}
INLINE Mask is_among(Bytes card, const Bytes *four) { return is_zero(mismatch(card, four)); }

/* A set of the kinds from twos to kings. Each byte is for four ranks, within which a card's bits 1
 * to 3 choose a bit. An ace would be taken for a five, so none may be put in. */
enum { KIND_BYTES = 3, LAST_ACE = 7, LAST_FIVE = 23, LAST_NINE = 39, LAST_QUEEN = 51 };
typedef struct {
    Bytes byte[KIND_BYTES];
} Kinds;

INLINE Bytes bit_of(Bytes card) {
    static const int8_t BITS[16] = {1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128};
    return look_up(BITS, card);
}

INLINE Kinds no_kinds(void) {
    Kinds none = {{all(0), all(0), all(0)}};
    return none;
}

INLINE Mask is_in(const Kinds *set, Bytes card) {
    Bytes byte = pick(greater(card, all(LAST_FIVE)), set->byte[1], set->byte[0]);
    return overlap(pick(greater(card, all(LAST_NINE)), set->byte[2], byte), bit_of(card));
}

/* The set of a card's kind alone where a mask holds, and an empty set elsewhere. */
INLINE Kinds kind_of(Mask where, Bytes card) {
    Bytes bit = only(where, bit_of(card));
    Bytes over_five = only(greater(card, all(LAST_FIVE)), bit);
    Bytes over_nine = only(greater(card, all(LAST_NINE)), bit);
    Kinds kind = {{bit_xor(bit, over_five), bit_xor(over_five, over_nine), over_nine}};
    return kind;
}

INLINE Kinds parents_of(Bytes card) {
    return kind_of(greater(all(LAST_QUEEN + 1), card), parent_of(card));
}

INLINE Kinds children_of(Bytes card) {
    return kind_of(greater(card, all(LAST_ACE + RANK_STEP)), child_of(card));
}

INLINE void include(Kinds *set, Kinds more) {
    UNROLLED for (int i = 0; i < KIND_BYTES; i++) set->byte[i] = bit_or(set->byte[i], more.byte[i]);
}

INLINE void toggle(Kinds *set, Kinds some) {
    UNROLLED for (int i = 0; i < KIND_BYTES; i++)
        set->byte[i] = bit_xor(set->byte[i], some.byte[i]);
}

#endif
