/* The positions of LANES games of standard FreeCell, one in each byte lane.
 *
 *   a card's bits   7     6     5       4     3..0
 *                   zero  twin  colour  zero  rank, from 1 for an ace to 13
 *
 * The twin bit tells the two suits of a colour apart. With that bit set, a card stands for its
 * "kind": itself or its twin. The rank is in the low bits so that a card can index a table.
 *
 * A column is a run lying on buried cards. The run goes from its base up to its top card, each card
 * on a parent. The buried cards are always the first cards that were dealt to the column, and while
 * there are any, the base is the card that was dealt next.
 */
#ifndef FREECELL_LANES_GAMES_H
#define FREECELL_LANES_GAMES_H

#include "playout.h"
#include "vector.h"

enum { COLUMNS = 8, CELLS = 4, SUITS = 4, MOST_BURIED = 6 };
enum { RANK = 0x0F, COLOUR = 0x20, TWIN = 0x40, NO_CARD = 0xFF };

typedef struct {
    Bytes top, base; /* NO_CARD in an empty column */
    /* The twin bit of each card of the run: ranks 1 to 7 in one byte, and 8 to 13 in the other. */
    Bytes low_twins, high_twins;
    Bytes buried[MOST_BURIED]; /* from the one under the base downwards, then NO_CARD */
    Bytes depth;               /* the number of buried cards */
    Bytes unsorted; /* how many of them must be uncovered until no card lies above a lower one */
} Column;

typedef struct {
    Column column[COLUMNS];
    Bytes cell[CELLS];
    Bytes next_home[SUITS]; /* the card that each foundation takes next, by its top two bits */
    Bytes idle;             /* steps since a card went home or was uncovered */
    Bytes digging;          /* 1 if the last move put a card in a cell to get at its run's next */
} Games;

static const int8_t LOW_BIT[16] = {0, 1, 2, 4, 8, 16, 32, 64};
static const int8_t HIGH_BIT[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32};

INLINE Bytes rank_of(Bytes card) { return bit_and(card, all(RANK)); }
INLINE Bytes kind_of(Bytes card) { return bit_or(card, all(TWIN)); }
INLINE Mask is_card(Bytes card) { return greater(card, all(NO_CARD)); }
INLINE Mask has_bits(Bytes bytes, Bytes bits) { return greater(bit_and(bytes, bits), all(0)); }

/* The kind that a card fits on. For a king or NO_CARD it is a kind that no card has. */
INLINE Bytes parent_kind(Bytes card) { return kind_of(bit_xor(add(card, all(1)), all(COLOUR))); }

/* A card's part of low_twins or high_twins, for LOW_BIT or HIGH_BIT. */
INLINE Bytes twin_bit(const int8_t *bits, Bytes card) {
    return look_up(bits, bit_or(card, pick(has_bits(card, all(TWIN)), all(0), all(NO_CARD))));
}

/* The card under a run's top card. The run must have at least two cards. */
INLINE Bytes second_card(Bytes top, Bytes low_twins, Bytes high_twins) {
    Bytes kind = parent_kind(top);
    Bytes twin = bit_or(bit_and(low_twins, look_up(LOW_BIT, kind)),
                        bit_and(high_twins, look_up(HIGH_BIT, kind)));
    return add_if(equal(twin, all(0)), kind, all(-TWIN));
}

/* How many cards of its suit must go home before this one can; 128 or more for NO_CARD. Suits lie
 * 32 apart, so the difference from the card's own foundation is the least of the four. */
INLINE Bytes distance(const Games *games, Bytes card) {
    const Bytes *next = games->next_home;
    return least(least(subtract(card, next[0]), subtract(card, next[1])),
                 least(subtract(card, next[2]), subtract(card, next[3])));
}

/* Where a value is none of the first `count` of some others. */
INLINE Mask is_none_of(Bytes value, const Bytes *others, int count) {
    Mask none = everywhere();
    UNROLLED for (int i = 0; i < count; i++) none = and_differ(none, value, others[i]);
    return none;
}

/* Where no card lies above a lower one. The lowest card that is left is then always free to go
 * home, or lies under cards of its own rank that are, so the game is won. */
INLINE Mask is_won(const Games *games) {
    Bytes unsorted = all(0);
    UNROLLED for (int c = 0; c < COLUMNS; c++)
        unsorted = bit_or(unsorted, games->column[c].unsorted);
    return equal(unsorted, all(0));
}

/* The cards by 4 * rank + suit, with the suits in the order clubs, diamonds, hearts, spades. */
#define OF_RANK(rank) rank, rank | COLOUR, rank | COLOUR | TWIN, rank | TWIN
static const uint8_t DECK[FC_LAYOUT_SIZE] = {
    OF_RANK(1), OF_RANK(2), OF_RANK(3),  OF_RANK(4),  OF_RANK(5),  OF_RANK(6),  OF_RANK(7),
    OF_RANK(8), OF_RANK(9), OF_RANK(10), OF_RANK(11), OF_RANK(12), OF_RANK(13),
};

/* Lay out a new deal in one lane. */
static void start_game(Games *games, int lane, const uint8_t *layout) {
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        Column *column = &games->column[c];
        const uint8_t *dealt = layout + c;
        int depth = (FC_LAYOUT_SIZE - 1 - c) / COLUMNS, unsorted = depth, in_order = 1;
        uint8_t top = DECK[dealt[depth * COLUMNS]], twin = (uint8_t)-(top / TWIN);
        LANE(column->buried[MOST_BURIED - 1], lane) = NO_CARD;
        UNROLLED for (int row = 0; row < depth; row++) {
            LANE(column->buried[depth - 1 - row], lane) = DECK[dealt[row * COLUMNS]];
            in_order &= dealt[(row + 1) * COLUMNS] <= (dealt[row * COLUMNS] | 3);
            unsorted -= in_order;
        }
        LANE(column->top, lane) = LANE(column->base, lane) = top;
        LANE(column->low_twins, lane) = twin & LOW_BIT[top & RANK];
        LANE(column->high_twins, lane) = twin & HIGH_BIT[top & RANK];
        LANE(column->depth, lane) = (uint8_t)depth;
        LANE(column->unsorted, lane) = (uint8_t)unsorted;
    }
    UNROLLED for (int i = 0; i < CELLS; i++) LANE(games->cell[i], lane) = NO_CARD;
    UNROLLED for (int i = 0; i < SUITS; i++)
        LANE(games->next_home[i], lane) = (uint8_t)(i * COLOUR + 1);
    LANE(games->idle, lane) = LANE(games->digging, lane) = 0;
}

#endif
