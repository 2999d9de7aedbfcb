/* The positions of LANES games of FreeCell, one in each lane.
 *
 * A column is a run lying on buried cards. The run goes from its base up to its top card, each card
 * on a parent. A column's height is its number of buried cards, plus 1 for the run. Cards are only
 * ever uncovered, so the buried ones are the first that the column had at the start, and a position
 * need not hold them.
 *
 * Nor does it hold the cards inside a run, as their ranks and colours are known. If a card lies on
 * a parent, its twin can lie only on the other parent. So one bit for each kind says whether such
 * cards are "crossed": whether their twin bits differ from those of the parents that they lie on.
 * No ace is in a run of several cards, as an ace that is moved or uncovered goes home.
 */
#ifndef FREECELL_LANES_GAMES_H
#define FREECELL_LANES_GAMES_H

#include "cards.h"

enum { COLUMNS = 8, CELLS = FC_MOST_CELLS, HEIGHT = FC_MOST_HEIGHT };

typedef struct {
    Bytes top[COLUMNS];  /* NO_CARD in an empty column */
    Bytes base[COLUMNS]; /* in an empty column, the cell's card that should fill it, if any */
    Bytes height[COLUMNS];
    Bytes cell[CELLS];      /* NO_CARD if it is free, and NO_CELL if the game lacks it */
    Bytes next_home[SUITS]; /* the card that each foundation takes next */
    Kinds crossed;
} Games;

/* The cards that a column can have buried, from the deepest. A summary is of one card and those
 * under it: their lowest rank, plus BLOCKER for each that lies above a lower one. */
typedef struct {
    Bytes card[HEIGHT - 1];
    Bytes summary[HEIGHT - 1];
} Pile;
enum { LOWEST_RANK = 15, BLOCKER = 16 };

/* Set found[i] to rows[height - skipped - 1 - i], or to `none` where there is no such row. */
INLINE void read_down(const Bytes *rows, Bytes height, int skipped, int count, int none,
                      Bytes *found) {
    Bytes window[HEIGHT + 5];
    UNROLLED for (int i = 0; i < HEIGHT + count; i++) {
        int row = i - count - skipped;
        window[i] = 0 <= row && row < HEIGHT - 1 ? rows[row] : all(none);
    }
    UNROLLED for (int bit = 2; bit >= 0; bit--) {
        int step = 1 << bit;
        Mask slides = has_bit(height, step);
        UNROLLED for (int i = 0; i < count + step - 1; i++)
            window[i] = pick(slides, window[i + step], window[i]);
    }
    UNROLLED for (int i = 0; i < count; i++) found[i] = window[count - 1 - i];
}

/* The parent that a card of a run lies on. */
INLINE Bytes card_under(const Games *games, Bytes card) {
    return bit_xor(parent_of(card), only(is_in(&games->crossed, card), all(TWIN)));
}

/* The kind to toggle in `crossed` where a card is put on a parent. */
INLINE Kinds recrossed(const Games *games, Mask where, Bytes card, Bytes parent) {
    return kind_of(both(where, has_bit(bit_xor(card_under(games, card), parent), TWIN)), card);
}

/* How many of some bytes are NO_CARD: free cells, or empty columns by their tops. */
INLINE Bytes count_vacant(const Bytes *places, int count) {
    Bytes vacant = all(0);
    UNROLLED for (int i = 0; i < count; i++)
        vacant = add_if(equal(places[i], all(NO_CARD)), vacant, all(1));
    return vacant;
}

/* The free cells, plus 5 for each of up to two empty columns. */
INLINE Bytes room_of(Bytes free_cells, Bytes spaces) {
    static const int8_t FOR_SPACES[16] = {0, 5, 10, 10, 10, 10, 10, 10, 10};
    return add(free_cells, look_up(FOR_SPACES, spaces));
}

/* The longest run that can move, by room: onto a card as a span, which is RANK_STEP for each card,
 * and to an empty column in cards. Counting at most two empty columns understates the limit of
 * (free cells + 1) * 2 ** empty columns, which is safe. */
static const int8_t SPAN_LIMIT[16] = {4, 8, 12, 16, 20, 8, 16, 24, 32, 40, 16, 32, 48, 64, 80};
static const int8_t RUN_LIMIT_TO_SPACE[16] = {0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 2, 4, 6, 8, 10};

INLINE Bytes span_of(Bytes on_base) {
    Bytes doubled = add(on_base, on_base);
    return add(add(doubled, doubled), all(RANK_STEP));
}

/* The longest part of a run that can move onto another column, as its span plus the two lowest bits
 * of that column's top card. All the tops are on the line, where the run's own stands for a span of
 * 0. Of two that take the same part, the one with the higher bits is chosen. */
INLINE Bytes longest_part(const Bytes *tops, Bytes top, Bytes span, Bytes room) {
    Bytes reach = bit_or(least(span, look_up(SPAN_LIMIT, room)), all(SUIT));
    Bytes furthest = add(bit_and(top, all(~SUIT)), reach), gaps[COLUMNS];
    UNROLLED for (int c = 0; c < COLUMNS; c++) gaps[c] = subtract(furthest, tops[c]);
    UNROLLED for (int c = 0; c < 4; c++) gaps[c] = least(gaps[c], gaps[4 + c]);
    return subtract(reach, least(least(gaps[0], gaps[1]), least(gaps[2], gaps[3])));
}

#endif
