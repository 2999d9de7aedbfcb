/* Judging positions under a policy: a score for each choice, and for a search a value. */
#ifndef FREECELL_LANES_JUDGE_H
#define FREECELL_LANES_JUDGE_H

#include "view.h"

typedef struct {
    Bytes score[CHOICES]; /* unsigned, with 0 for a choice that is not worth trying */
    Bytes best;           /* the highest of those and of the score for passing */
    Bytes value[3];       /* unsigned parts of the position's value */
} Judgement;

/* What lies under a run, as indices into the tables of policy.h. */
typedef struct {
    Bytes near, far, homeward, lowest;
} Buried;

INLINE Bytes as_unsigned(Bytes score) { return bit_xor(score, all(NO_SCORE)); }

INLINE Bytes weigh_column(const FcColumnWeights *weights, const ColumnView *column, Bytes height,
                          const Buried *buried) {
    Bytes shape = look_up(weights->height, height);
    shape = add(shape, look_up(weights->blockers, column->blockers));
    Bytes ranks = look_up(weights->over, column->over);
    ranks = add(ranks, look_up(weights->lowest, buried->lowest));
    return plus(plus(shape, ranks), look_up(weights->near, buried->near));
}

INLINE Buried study_buried(const Games *games, const View *view, const ColumnView *column) {
    const Bytes *cards = column->buried;
    Bytes facts[JUDGED_DEPTH], homeward = all(0);
    UNROLLED for (int i = 0; i < JUDGED_DEPTH; i++) {
        int bit = i == 1 ? 4 : 1;
        Mask can_go_home = is_among(cards[i], games->next_home);
        homeward = add_if(can_go_home, homeward, all(1 << i));
        facts[i] = pick(can_go_home, all(bit), only(is_in(&view->fitting, cards[i]), all(bit)));
        facts[i] = add_if(is_in(&view->takes_cell, cards[i]), facts[i], all(2 * bit));
    }
    Buried buried = {
        add(facts[0], facts[1]),
        add_if(is_in(&view->takes_run, cards[0]), facts[2], all(4)),
        homeward,
        subtract(column->lowest, view->next_rank),
    };
    return buried;
}

/* The unsigned score for moving a column's run to an empty column, or for filling this one. */
INLINE Bytes score_space(const View *view, const FcPolicy *policy, const ColumnView *column,
                         Bytes height, Bytes uncover) {
    Bytes score = look_up(policy->space_rank, column->rank);
    score = add(score, look_up(policy->space_length, column->on_base));
    score = plus(plus(score, look_up(policy->space_room, view->room)), uncover);
    Bytes limit = only(greater(height, all(1)), look_up(RUN_LIMIT_TO_SPACE, view->room));
    score = pick(greater(limit, column->on_base), score, all(NO_SCORE));
    return as_unsigned(pick(is_zero(height), view->fill_score, score));
}

/* The unsigned score for putting a top card in a cell, with the rest of its run to follow. */
INLINE Bytes score_lift(const View *view, const FcPolicy *policy, const ColumnView *column,
                        Mask is_empty, Bytes uncover) {
    Bytes cells = add(span_of(column->on_base), add(view->free_cells, all(-1 - RANK_STEP)));
    Bytes score = add(look_up(policy->lift_cells, cells), look_up(policy->lift_rank, column->rank));
    Mask can_lift = but_not(greater(view->free_cells, column->on_base), is_empty);
    return only(can_lift, as_unsigned(plus(score, uncover)));
}

/* The unsigned score for moving part or all of a run onto a parent. */
INLINE Bytes score_part(const FcPolicy *policy, const ColumnView *column, Bytes span, Bytes part,
                        Bytes uncover) {
    Bytes left = subtract(span, bit_and(part, all(~SUIT)));
    Bytes facts = bit_or(least(left, all(3 * RANK_STEP)), bit_and(part, all(CLEAN)));
    facts = add(facts, least(add(column->over, column->blockers), all(1)));
    Bytes score = look_up(policy->parent_rank, column->rank);
    return as_unsigned(plus(plus(score, look_up(policy->parent_part, facts)), uncover));
}

/* Score a column's two choices. While an obvious move waits, only a run onto a parent is tried.
 * A search may also send a top card home, and gets the column's part of the position's value. */
INLINE Bytes judge_column(Games *games, const View *view, const FcPolicy *policy, int c,
                          const int searching, Judgement *judged) {
    const ColumnView *column = &view->column[c];
    Bytes top = games->top[c], base = games->base[c], height = games->height[c];
    Buried buried = study_buried(games, view, column);
    Bytes uncover = look_up(policy->uncover_far, buried.far);
    uncover = add(uncover, look_up(policy->uncover_home, buried.homeward));
    uncover = plus(uncover, weigh_column(&policy->uncover, column, height, &buried));

    Mask is_empty = is_zero(height), is_calm = greater(view->calm, all(0));
    Bytes span = span_of(column->on_base);
    Bytes part = longest_part(view->tops, view->tops[c], span, view->room);
    Bytes onto = score_part(policy, column, span, part, uncover);
    Mask is_short = greater(span, part);
    Bytes space = only(is_calm, score_space(view, policy, column, height, uncover));
    judged->score[c] = pick(is_short, space, onto);
    games->base[c] = pick(is_empty, view->filler, base);

    Bytes alone = score_lift(view, policy, column, is_empty, uncover);
    alone = pick(greater(part, all(SUIT)), only(is_short, onto), alone);
    if (searching)
        alone = pick(is_among(top, games->next_home), all(policy->home ^ NO_SCORE), alone);
    judged->score[END_ALONE + c] = only(is_calm, alone);
    return searching ? as_unsigned(weigh_column(&policy->value, column, height, &buried)) : all(0);
}

INLINE void find_best(const View *view, const FcPolicy *policy, Judgement *judged) {
    Bytes best = only(is_zero(view->calm), all(policy->pass ^ NO_SCORE));
    UNROLLED for (int i = 0; i < CHOICES; i++) best = most(best, judged->score[i]);
    judged->best = best;
}

STAGE void judge_for_playout(Games *games, const View *view, const FcPolicy *policy,
                             Judgement *judged) {
    TWOFOLD for (int c = 0; c < COLUMNS; c++) judge_column(games, view, policy, c, 0, judged);
    find_best(view, policy, judged);
}

/* `crowd` is how many positions with the same buried cards each lane has seen, up to 15. */
STAGE void judge_for_search(Games *games, const View *view, const FcPolicy *policy, Bytes crowd,
                            Judgement *judged) {
    Bytes value[COLUMNS], highest = all(0), sent = all(-(4 + 5 + 6 + 7));
    TWOFOLD for (int c = 0; c < COLUMNS; c++)
        value[c] = judge_column(games, view, policy, c, 1, judged);
    find_best(view, policy, judged);
    judged->value[0] = mean(mean(value[0], value[1]), mean(value[2], value[3]));
    judged->value[1] = mean(mean(value[4], value[5]), mean(value[6], value[7]));

    UNROLLED for (int s = 0; s < SUITS; s++) sent = add(sent, games->next_home[s]);
    UNROLLED for (int i = 0; i < CELLS; i++) highest = most(highest, rank_of(games->cell[i]));
    Bytes whole = plus(look_up(policy->value_home, shift_down(sent, 4)),
                       look_up(policy->value_cell, highest));
    whole = plus(whole, look_up(policy->value_room, view->room));
    judged->value[2] = as_unsigned(plus(whole, look_up(policy->value_crowded, crowd)));
}

#endif
