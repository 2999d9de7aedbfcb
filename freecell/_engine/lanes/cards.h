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

/* Zero where a card is one of four. This is quicker than four comparisons with AVX-512. */
INLINE Bytes mismatch(Bytes card, const Bytes *four) {
    return least(least(bit_xor(card, four[0]), bit_xor(card, four[1])),
                 least(bit_xor(card, four[2]), bit_xor(card, four[3])));
}
INLINE Mask is_among(Bytes card, const Bytes *four) { return is_zero(mismatch(card, four)); }

/* A set of kinds. A card's bits 4 and 5 choose one of these bytes, and bits 1 to 3 a bit of it. */
typedef struct {
    Bytes byte[4];
} Kinds;

INLINE Bytes bit_of(Bytes card) {
    static const int8_t BITS[16] = {1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128};
    return look_up(BITS, card);
}

INLINE Kinds no_kinds(void) {
    Kinds none = {{all(0), all(0), all(0), all(0)}};
    return none;
}

INLINE Mask is_in(const Kinds *set, Bytes card) {
    Mask odd = has_bit(card, 16), high = has_bit(card, 32);
    const Bytes *byte = set->byte;
    return overlap(pick(high, pick(odd, byte[3], byte[2]), pick(odd, byte[1], byte[0])),
                   bit_of(card));
}

/* The set that holds a card's kind alone. */
INLINE Kinds kind_of(Bytes card) {
    Mask odd = has_bit(card, 16), high = has_bit(card, 32);
    Bytes bit = bit_of(card), in_odd = only(odd, bit), in_even = bit_xor(bit, in_odd);
    Bytes in_2 = only(high, in_even), in_3 = only(high, in_odd);
    Kinds kind = {{bit_xor(in_even, in_2), bit_xor(in_odd, in_3), in_2, in_3}};
    return kind;
}

INLINE void include(Kinds *set, Bytes card) {
    Kinds kind = kind_of(card);
    UNROLLED for (int i = 0; i < 4; i++) set->byte[i] = bit_or(set->byte[i], kind.byte[i]);
}

INLINE void toggle(Kinds *set, Bytes card) {
    Kinds kind = kind_of(card);
    UNROLLED for (int i = 0; i < 4; i++) set->byte[i] = bit_xor(set->byte[i], kind.byte[i]);
}

#endif
