/* Making moves. Every lane makes its own move, or none, in the same instructions.
 *
 * This file alone decides what is legal: a choice that is not legal moves nothing. A step is one
 * chosen move and then the obvious ones, which are made in all columns at once.
 */
#ifndef FREECELL_LANES_MOVES_H
#define FREECELL_LANES_MOVES_H

#include "games.h"

/* A choice is a column's index, for its whole run or the cell's card that should fill it; or that
 * plus END_ALONE, for the end of its run; or PASS, which leaves the step to the obvious moves. */
enum { END_ALONE = COLUMNS, CHOICES = 2 * COLUMNS, PASS = 0x40, NO_COLUMN = PASS };
/* The top of a column whose run has just left, until settle_columns() uncovers the next card. */
enum { BARED = NO_CELL };
enum { TALL = 4 }; /* of two parents, one in a column of less than this height is preferred */

/* The choice that has a given score, or PASS. Of two with one score, only one is ever chosen. */
INLINE Bytes choice_with(const Bytes *scores, Bytes score) {
    Bytes choice = all(PASS);
    UNROLLED for (int i = 0; i < CHOICES; i++)
        choice = pick(equal(scores[i], score), all(i), choice);
    return choice;
}

/* What a step did. */
typedef struct {
    Bytes card, target; /* of the chosen move, as in a log; the target is 0 if there was none */
    Bytes dug;          /* the column whose run it shortened, or NO_COLUMN */
    Bytes released[CELLS], released_to[CELLS]; /* the latter is NO_CARD if the card stayed */
} Played;

/* A top card that a card fits on, or NO_CARD. */
INLINE Bytes find_parent(const Bytes *tops, Bytes card) {
    Bytes parent = parent_of(card);
    Bytes difference = least(mismatch(parent, tops), mismatch(parent, tops + 4));
    Mask found = is_zero(bit_and(difference, all(~TWIN)));
    return pick(found, bit_xor(parent, difference), all(NO_CARD));
}

/* A single card goes home if it can. Otherwise a whole run goes onto a parent if it can, or else to
 * an empty column. The end of a run is the longest part that can go onto a parent, and if there is
 * none, the top card goes to a free cell or else to an empty column. */
STAGE void make_move(Games *games, Bytes choice, Played *played) {
    Bytes source = bit_and(choice, all(~END_ALONE)), tops[COLUMNS];
    Bytes top = all(NO_CARD), base = all(NO_CARD), space = all(NO_COLUMN);
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        Mask chosen = equal(source, all(c));
        top = pick(chosen, games->top[c], top);
        base = pick(chosen, games->base[c], base);
        space = pick(equal(games->top[c], all(NO_CARD)), all(c), space);
        Mask is_preferred = greater(all(TALL), games->height[c]);
        tops[c] = add_if(is_preferred, on_line(games->top[c]), all(COLOUR));
    }
    Bytes free_cells = count_vacant(games->cell, CELLS);
    Bytes room = room_of(free_cells, count_vacant(games->top, COLUMNS));

    Mask alone = has_bit(choice, END_ALONE), from_column = is_card(top);
    Bytes card = pick(alone, top, base), last = pick(from_column, top, card);
    Bytes on_base = subtract(rank_of(base), rank_of(last)), span = span_of(on_base);
    Bytes part = longest_part(tops, on_line(top), span, room), parent = along_line(top, part);
    Mask to_home = both(equal(card, last), is_among(card, games->next_home));
    Mask stays_out = but_not(is_card(card), to_home);
    Mask is_short = greater(span, part), has_part = both(from_column, greater(part, all(SUIT)));
    Mask to_parent = but_not(both(stays_out, has_part), but_not(is_short, alone));
    Mask has_no_parent = but_not(stays_out, to_parent);
    Mask to_cell = both(has_no_parent, both(alone, greater(free_cells, all(0))));
    Mask to_space = but_not(has_no_parent, to_cell);
    Bytes on_card = pick(alone, all(0), on_base);
    to_space = both(to_space, greater(look_up(RUN_LIMIT_TO_SPACE, room), on_card));
    /* Part of a run leaves the twin of its new parent. */
    Bytes head = child_of(parent);
    head = pick(is_in(&games->crossed, head), head, bit_xor(head, all(TWIN)));
    card = pick(to_parent, pick(is_short, head, base), card);

    Bytes target = bit_or(only(to_home, all(FC_TO_HOME)), only(to_cell, all(FC_TO_CELL)));
    target = bit_or(target, bit_or(only(to_space, all(FC_TO_SPACE)), only(to_parent, parent)));
    source = pick(both(from_column, greater(target, all(0))), source, all(NO_COLUMN));
    Mask whole = equal(card, base);
    Bytes left = pick(whole, all(BARED), card_under(games, card));
    played->card = card, played->target = target;
    played->dug = pick(whole, all(NO_COLUMN), source);

    Bytes covered = only(to_parent, parent), filled = pick(to_space, space, all(NO_COLUMN));
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        Mask fills = equal(filled, all(c));
        Bytes new_top = pick(equal(games->top[c], covered), last, games->top[c]);
        games->top[c] = pick(fills, last, pick(equal(source, all(c)), left, new_top));
        games->base[c] = pick(fills, card, games->base[c]);
        games->height[c] = add_if(fills, games->height[c], all(1));
    }
    toggle(&games->crossed, recrossed(games, to_parent, card, parent));
    Bytes sent_home = only(to_home, card), moved = only(greater(target, all(0)), card);
    UNROLLED for (int s = 0; s < SUITS; s++) {
        Bytes next = games->next_home[s];
        games->next_home[s] = add_if(equal(next, sent_home), next, all(RANK_STEP));
    }
    UNROLLED for (int i = 0; i < CELLS; i++) {
        Bytes held = games->cell[i];
        Mask takes = both(to_cell, equal(held, all(NO_CARD)));
        games->cell[i] = pick(takes, card, pick(equal(held, moved), all(NO_CARD), held));
        to_cell = but_not(to_cell, takes);
    }
}

/* For each suit, the card that would go home unasked, or 0. */
INLINE void find_unasked(const Games *games, const FcPolicy *policy, Bytes *unasked) {
    const Bytes *next = games->next_home;
    Bytes lead = all(RANK_STEP * policy->lead);
    UNROLLED for (int s = 0; s < SUITS; s++) {
        Bytes other_colour = bit_and(least(next[s ^ COLOUR], next[s ^ SUIT]), all(~SUIT));
        unasked[s] = only(greater(add(other_colour, lead), next[s]), next[s]);
    }
}

/* Uncover the card that the chosen move left bare. Then each top card goes home if it would go
 * unasked, and each run that lies on a parent takes it in as its base. */
STAGE void settle_columns(Games *games, const Pile *piles, const FcPolicy *policy) {
    Bytes unasked[SUITS], missed[SUITS]; /* the latter is 0 once a column has sent that card */
    find_unasked(games, policy, unasked);
    UNROLLED for (int s = 0; s < SUITS; s++) missed[s] = all(1);
    TWOFOLD for (int c = 0; c < COLUMNS; c++) {
        Mask bared = equal(games->top[c], all(BARED));
        Bytes height = add_if(bared, games->height[c], all(-1)), dealt[2];
        read_down(piles[c].card, height, 0, 2, NO_CARD, dealt);
        Bytes top = pick(bared, dealt[0], games->top[c]), under = dealt[1];
        Bytes base = pick(bared, dealt[0], games->base[c]);

        UNROLLED for (int s = 0; s < SUITS; s++)
            missed[s] = least(missed[s], bit_xor(top, unasked[s]));
        Mask goes = is_among(top, unasked), is_alone = equal(top, base);
        Mask uncovers = either(both(goes, is_alone), fits_on(base, under));
        games->top[c] = pick(goes, pick(is_alone, under, card_under(games, top)), top);
        games->base[c] = pick(uncovers, under, base);
        games->height[c] = add_if(uncovers, height, all(-1));
    }
    UNROLLED for (int s = 0; s < SUITS; s++)
        games->next_home[s] = add_if(is_zero(missed[s]), games->next_home[s], all(RANK_STEP));
}

/* Each cell's card goes home if it can, or else onto a parent, except in the column being dug. */
STAGE void settle_cells(Games *games, Played *played) {
    Bytes tops[COLUMNS], held[CELLS], parent[CELLS];
    UNROLLED for (int i = 0; i < CELLS; i++)
        held[i] = pick(is_among(games->cell[i], games->next_home), all(NO_CARD), games->cell[i]);
    UNROLLED for (int s = 0; s < SUITS; s++) {
        Bytes next = games->next_home[s];
        games->next_home[s] = add_if(is_among(next, games->cell), next, all(RANK_STEP));
    }
    UNROLLED for (int c = 0; c < COLUMNS; c++)
        tops[c] = pick(equal(played->dug, all(c)), all(NO_CARD), games->top[c]);
    UNROLLED for (int i = 0; i < CELLS; i++) parent[i] = find_parent(tops, held[i]);
    UNROLLED for (int i = CELLS - 1; i > 0; i--) { /* of two twins, the second must wait */
        UNROLLED for (int j = 0; j < i; j++) {
            Mask is_twin = equal(bit_xor(held[i], all(TWIN)), held[j]);
            parent[i] = pick(is_twin, all(NO_CARD), parent[i]);
        }
    }

    Kinds crossed = games->crossed;
    UNROLLED for (int c = 0; c < COLUMNS; c++) tops[c] = games->top[c];
    UNROLLED for (int i = 0; i < CELLS; i++) {
        Mask leaves = is_card(parent[i]);
        Bytes covered = only(leaves, parent[i]);
        UNROLLED for (int c = 0; c < COLUMNS; c++)
            tops[c] = pick(equal(games->top[c], covered), held[i], tops[c]);
        toggle(&crossed, recrossed(games, leaves, held[i], parent[i]));
        games->cell[i] = pick(leaves, all(NO_CARD), held[i]);
        played->released[i] = held[i], played->released_to[i] = parent[i];
    }
    games->crossed = crossed;
    UNROLLED for (int c = 0; c < COLUMNS; c++) games->top[c] = tops[c];
}

#endif
