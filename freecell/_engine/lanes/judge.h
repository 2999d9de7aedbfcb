/* Judging positions: whether each is won, what it is worth, and a score for each of its choices.
 *
 * Only the test for a win must be exact. The rest ranks moves, and moves.h checks each again.
 */
#ifndef FREECELL_LANES_JUDGE_H
#define FREECELL_LANES_JUDGE_H

#include "moves.h"

enum { NO_SCORE = -128, JUDGED_DEPTH = 3 };

typedef struct {
    Bytes score[CHOICES]; /* unsigned, with 0 for a choice that is not worth trying */
    Bytes best;           /* the highest of those and of the score for passing */
    Bytes value[3];       /* unsigned parts of the position's value */
    uint64_t won;         /* a bit for each lane */
} Judgement;

typedef struct {
    Bytes buried[JUDGED_DEPTH];
    Bytes rank, on_base;           /* the base's rank, and the cards that lie on it */
    Bytes lowest, over;            /* the lowest buried rank, and the base's rank over that */
    Bytes blockers;                /* the buried cards that lie above a lower one */
} ColumnView;

/* What every column is judged against. */
typedef struct {
    ColumnView column[COLUMNS];
    Kinds fitting;    /* those that fit on a top card */
    Kinds good;       /* those that fit on a column with no blocker */
    Kinds takes_cell; /* those that a cell's card fits on */
    Kinds takes_run;  /* those that a run fits on */
    Bytes free_cells, room, next_rank; /* the last is the lowest rank that is not home */
    Bytes calm;                        /* 0 where an obvious move is waiting to be made */
    Bytes filler, fill_score;          /* the best cell's card for an empty column */
} View;

INLINE Bytes as_unsigned(Bytes score) { return bit_xor(score, all(NO_SCORE)); }

/* Fill in the view of each column, and return the lanes that are surely won.
 *
 * A blocker is a card that lies above a lower one. If there is a free cell or an empty column for
 * each, they can be put aside as they come up, and all the cards go home in order of rank. */
STAGE uint64_t view_columns(const Games *games, const Pile *piles, View *view) {
    Kinds fitting = no_kinds(), good = no_kinds(), takes_run = no_kinds();
    Bytes blockers = all(0);
    ROLLED for (int c = 0; c < COLUMNS; c++) {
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
        Kinds children = kind_of(child_of(top));
        UNROLLED for (int i = 0; i < 4; i++) {
            fitting.byte[i] = bit_or(fitting.byte[i], children.byte[i]);
            good.byte[i] = bit_or(good.byte[i], only(is_zero(in_column), children.byte[i]));
        }
        include(&takes_run, parent_of(base));
    }
    view->fitting = fitting, view->good = good, view->takes_run = takes_run;
    Bytes spaces = count_vacant(games->top, COLUMNS);
    view->free_cells = count_vacant(games->cell, CELLS);
    view->room = room_of(view->free_cells, spaces);
    return lane_bits(is_zero(excess(blockers, add(view->free_cells, spaces))));
}

/* Fill in the rest of the view, and return the part of the value that is for the whole position. */
STAGE Bytes view_whole(const Games *games, const FcPolicy *policy, Bytes dug, View *view) {
    const Bytes *next = games->next_home;
    Bytes unasked[SUITS], calm = all(1), highest = all(0), sent = all(0);
    Kinds takes_cell = no_kinds();
    UNROLLED for (int i = 0; i < CELLS; i++) include(&takes_cell, parent_of(games->cell[i]));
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
        highest = most(highest, rank);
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

    UNROLLED for (int s = 0; s < SUITS; s++) sent = add(sent, next[s]);
    Bytes value = look_up(policy->value_home, shift_down(subtract(sent, all(4 + 5 + 6 + 7)), 4));
    value = plus(value, look_up(policy->value_cell, highest));
    return plus(value, look_up(policy->value_room, view->room));
}

INLINE Bytes weigh_column(const FcColumnWeights *weights, const ColumnView *column, Bytes height,
                          Bytes lowest, Bytes near) {
    Bytes shape = add(look_up(weights->height, height), look_up(weights->blockers, column->blockers));
    Bytes ranks = add(look_up(weights->over, column->over), look_up(weights->lowest, lowest));
    return plus(plus(shape, ranks), look_up(weights->near, near));
}

/* Score a column's two choices, and return its part of the position's value. */
INLINE Bytes judge_column(Games *games, const View *view, const FcPolicy *policy, int c,
                          Judgement *judged) {
    const ColumnView *column = &view->column[c];
    const Bytes *buried = column->buried, *next = games->next_home;
    Bytes top = games->top[c], base = games->base[c], height = games->height[c];
    Bytes rank = column->rank, on_base = column->on_base, free_cells = view->free_cells;

    /* What lies under the run, and so what it is worth to move it away. */
    Bytes leaves[JUDGED_DEPTH], homeward = all(0);
    UNROLLED for (int i = 0; i < JUDGED_DEPTH; i++) {
        int bit = i == 1 ? 4 : 1;
        Mask can_go_home = is_among(buried[i], next);
        homeward = add_if(can_go_home, homeward, all(1 << i));
        leaves[i] = pick(can_go_home, all(bit), only(is_in(&view->fitting, buried[i]), all(bit)));
        leaves[i] = add_if(is_in(&view->takes_cell, buried[i]), leaves[i], all(2 * bit));
    }
    Bytes near = add(leaves[0], leaves[1]);
    Bytes far = add_if(is_in(&view->takes_run, buried[0]), leaves[2], all(4));
    Bytes lowest = subtract(column->lowest, view->next_rank);
    Bytes uncover = add(look_up(policy->uncover_far, far), look_up(policy->uncover_home, homeward));
    uncover = plus(uncover, weigh_column(&policy->uncover, column, height, lowest, near));

    /* The whole run, or for an empty column the card that fills it. */
    Mask fits = both(is_in(&view->fitting, base), greater(look_up(RUN_LIMIT, view->room), on_base));
    Mask is_empty = is_zero(height);
    Bytes run = add(look_up(policy->space_rank, rank), look_up(policy->space_length, on_base));
    run = plus(plus(run, look_up(policy->space_room, view->room)), uncover);
    Bytes limit = only(greater(height, all(1)), look_up(RUN_LIMIT_TO_SPACE, view->room));
    run = pick(greater(limit, on_base), run, all(NO_SCORE));
    Mask is_calm = greater(view->calm, all(0));
    run = pick(is_calm, pick(is_empty, view->fill_score, run), all(NO_SCORE));
    fits = but_not(fits, is_empty);
    Bytes onto = add_if(is_in(&view->good, base), look_up(policy->parent_rank, rank), all(policy->good));
    run = pick(fits, plus(uncover, onto), run);
    judged->score[c] = as_unsigned(run);
    games->base[c] = pick(is_empty, view->filler, base);

    /* The top card alone. */
    Bytes doubled = add(on_base, on_base), spare_cells = subtract(free_cells, on_base);
    Bytes cells = add(add(doubled, doubled), add(free_cells, all(-1)));
    Bytes lift = add(look_up(policy->lift_cells, cells), look_up(policy->lift_rank, rank));
    Mask can_lift = but_not(greater(spare_cells, all(0)), either(fits, is_empty));
    lift = only(can_lift, as_unsigned(plus(lift, uncover)));

    Bytes second = second_card(games, top);
    Bytes top_fits = only(is_in(&view->fitting, top), all(1));
    Bytes purpose = add_if(greater(view->room, all(1)), top_fits, all(8));
    purpose = add_if(is_in(&view->takes_run, second), purpose, all(2));
    purpose = add_if(is_among(second, next), purpose, all(4));
    Mask can_dig = greater(least(on_base, bit_or(view->room, top_fits)), all(0));
    lift = most(lift, only(can_dig, as_unsigned(look_up(policy->dig, purpose))));
    lift = pick(is_among(top, next), all(policy->home ^ NO_SCORE), lift);
    judged->score[TOP_ALONE + c] = only(is_calm, lift);

    return as_unsigned(weigh_column(&policy->value, column, height, lowest, near));
}

STAGE void judge_columns(Games *games, const View *view, const FcPolicy *policy,
                         Judgement *judged) {
    Bytes value[COLUMNS];
    ROLLED for (int c = 0; c < COLUMNS; c++)
        value[c] = judge_column(games, view, policy, c, judged);
    judged->value[0] = mean(mean(value[0], value[1]), mean(value[2], value[3]));
    judged->value[1] = mean(mean(value[4], value[5]), mean(value[6], value[7]));
    Bytes best = only(is_zero(view->calm), all(policy->pass ^ NO_SCORE));
    UNROLLED for (int i = 0; i < CHOICES; i++) best = most(best, judged->score[i]);
    judged->best = best;
}

/* `crowd` is how many positions with the same buried cards each lane has seen, up to 15. */
INLINE void judge(Games *games, const Pile *piles, const FcPolicy *policy, Bytes dug,
                  const Bytes *crowd, Judgement *judged) {
    View view;
    judged->won = view_columns(games, piles, &view);
    Bytes whole = view_whole(games, policy, dug, &view);
    judge_columns(games, &view, policy, judged);
    judged->value[2] = as_unsigned(plus(whole, look_up(policy->value_crowded, *crowd)));
}

#endif
