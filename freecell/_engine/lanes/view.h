/* The facts about each position that its moves are judged by, and the test for a win.
 *
 * Only that test must be exact. The rest serves to rank moves, and moves.h checks each again.
 */
#ifndef FREECELL_LANES_VIEW_H
#define FREECELL_LANES_VIEW_H

#include "moves.h"

enum { NO_SCORE = -128, JUDGED_DEPTH = 3, CLEAN = COLOUR };

typedef struct {
    Bytes buried[JUDGED_DEPTH];
    Bytes rank, on_base;           /* the base's rank, and the cards that lie on it */
    Bytes lowest, over;            /* the lowest buried rank, and the base's rank over that */
    Bytes blockers;                /* the buried cards that lie above a lower one */
} ColumnView;

/* What every column is judged against. */
typedef struct {
    ColumnView column[COLUMNS];
    Bytes tops[COLUMNS]; /* on the line, plus CLEAN where the column has no blocker */
    Kinds fitting;    /* those that fit on a top card */
    Kinds takes_cell; /* those that a cell's card fits on */
    Kinds takes_run;  /* those that a run fits on */
    Bytes free_cells, room, next_rank; /* the last is the lowest rank that is not home */
    Bytes calm;                        /* 0 where an obvious move is waiting to be made */
    Bytes filler, fill_score;          /* the best cell's card for an empty column */
} View;

/* Fill in the view of each column, and return the lanes that are surely won.
 *
 * A blocker is a card that lies above a lower one. If there is a free cell or an empty column for
 * each, they can be put aside as they come up, and all the cards go home in order of rank. */
STAGE uint64_t view_columns(const Games *games, const Pile *piles, View *view) {
    Kinds fitting = no_kinds(), takes_run = no_kinds();
    Bytes blockers = all(0);
    TWOFOLD for (int c = 0; c < COLUMNS; c++) {
        ColumnView *column = &view->column[c];
        Bytes top = games->top[c], base = pick(is_card(top), games->base[c], top), summary;
        read_down(piles[c].card, games->height[c], 1, JUDGED_DEPTH, NO_CARD, column->buried);
        read_down(piles[c].summary, games->height[c], 1, 1, LOWEST_RANK, &summary);
        column->rank = rank_of(base);
        column->on_base = subtract(column->rank, rank_of(top));
        column->lowest = bit_and(summary, all(LOWEST_RANK));
        column->over = excess(column->rank, column->lowest);
        column->blockers = shift_down(summary, 4);
        Bytes in_column = add(column->blockers, least(column->over, add(column->on_base, all(1))));
        blockers = add(blockers, in_column);
        view->tops[c] = add_if(is_zero(in_column), on_line(top), all(CLEAN));
        include(&fitting, children_of(top));
        include(&takes_run, parents_of(base));
    }
    view->fitting = fitting, view->takes_run = takes_run;
    Bytes spaces = count_vacant(games->top, COLUMNS);
    view->free_cells = count_vacant(games->cell, CELLS);
    view->room = room_of(view->free_cells, spaces);
    return lane_bits(is_zero(excess(blockers, add(view->free_cells, spaces))));
}

/* Fill in the rest of the view. */
STAGE void view_whole(const Games *games, const FcPolicy *policy, Bytes dug, View *view) {
    const Bytes *next = games->next_home;
    Bytes unasked[SUITS], calm = all(1);
    Kinds takes_cell = no_kinds();
    UNROLLED for (int i = 0; i < CELLS; i++) include(&takes_cell, parents_of(games->cell[i]));
    view->takes_cell = takes_cell;

    find_unasked(games, policy, unasked);
    Bytes dug_top = all(0);
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        calm = least(calm, mismatch(games->top[c], unasked));
        dug_top = pick(equal(dug, all(c)), games->top[c], dug_top);
    }
    Bytes filler = all(NO_CARD), fill_score = all(NO_SCORE);
    Bytes for_room = look_up(policy->fill_room, view->room);
    UNROLLED for (int i = 0; i < CELLS; i++) {
        Bytes held = games->cell[i], rank = rank_of(held);
        Mask leaves = but_not(is_in(&view->fitting, held), fits_on(held, dug_top));
        calm = pick(leaves, all(0), least(calm, mismatch(held, next)));
        Bytes takes = only(is_in(&takes_cell, held), all(1));
        takes = add_if(is_in(&view->takes_run, held), takes, all(2));
        Bytes score = plus(look_up(policy->fill_rank, rank), look_up(policy->fill_takes, takes));
        score = pick(is_card(held), plus(score, for_room), all(NO_SCORE));
        Mask is_better = greater(score, fill_score);
        filler = pick(is_better, held, filler);
        fill_score = pick(is_better, score, fill_score);
    }
    view->calm = calm, view->filler = filler, view->fill_score = fill_score;
    view->next_rank = rank_of(least(least(next[0], next[1]), least(next[2], next[3])));
}

#endif
