/* Choosing each lane's move: the legal one that its policy scores highest.
 *
 * The mask that goes with each offer is what makes a playout's win a real win. Scores only rank.
 */
#ifndef FREECELL_LANES_CHOICES_H
#define FREECELL_LANES_CHOICES_H

#include "moves.h"

/* The longest run that can move, by free cells + 5 * empty columns. Counting at most two empty
 * columns understates the limit of (free cells + 1) * 2 ** empty columns, which is safe. */
static const int8_t SPACES_INDEX[16] = {0, 5, 10, 10, 10, 10, 10, 10, 10};
static const int8_t RUN_LIMIT[16] = {1, 2, 3, 4, 5, 2, 4, 6, 8, 10, 4, 8, 12, 16, 20};
static const int8_t RUN_LIMIT_TO_SPACE[16] = {0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 2, 4, 6, 8, 10};

/* What the moves from all the columns and cells are judged against. */
typedef struct {
    Bytes tops[COLUMNS];        /* the kind of each top card */
    Bytes run_wants[COLUMNS];   /* the kind that each run fits on */
    Bytes cell_wants[CELLS];    /* the kind that each cell card fits on */
    Bytes free_cells, spaces;   /* counts; a space is an empty column */
    Bytes run_limit, run_limit_to_space;
    Bytes next_black, next_red; /* the lowest rank of each colour that is not home */
    Mask settled; /* no cell card is about to leave, so it is time to use up cells and spaces */
} View;

typedef struct {
    Bytes score, choice;
} Best;

INLINE void offer(Best *best, Mask legal, Bytes score, int choice) {
    Mask better = both(legal, greater(score, best->score));
    best->score = pick(better, score, best->score);
    best->choice = pick(better, all(choice), best->choice);
}

/* `released` is the card that has just left a cell, or NO_CARD. */
INLINE void look(View *view, const Games *games, Bytes released) {
    const Bytes *next = games->next_home;
    Mask none_follows = everywhere();
    view->spaces = all(0);
    view->free_cells = all(0);
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        const Column *column = &games->column[c];
        view->tops[c] = kind_of(column->top);
        view->run_wants[c] = parent_kind(column->base);
        view->spaces = add_if(equal(column->top, all(NO_CARD)), view->spaces, all(1));
    }
    UNROLLED for (int i = 0; i < CELLS; i++) {
        Bytes held = games->cell[i];
        view->cell_wants[i] = parent_kind(held);
        view->free_cells = add_if(equal(held, all(NO_CARD)), view->free_cells, all(1));
        none_follows = both(none_follows, is_none_of(held, next, SUITS));
        none_follows = and_differ(none_follows, view->cell_wants[i], kind_of(released));
    }
    Bytes room = add(view->free_cells, look_up(SPACES_INDEX, view->spaces));
    view->run_limit = look_up(RUN_LIMIT, room);
    view->run_limit_to_space = look_up(RUN_LIMIT_TO_SPACE, room);
    view->next_black = least(rank_of(next[0]), rank_of(next[2]));
    view->next_red = least(rank_of(next[1]), rank_of(next[3]));
    view->settled = either(none_follows, equal(released, all(NO_CARD)));
}

/* What it is worth to move a column's run away. */
INLINE Bytes uncovering_score(const Games *games, const View *view, const FcPolicy *policy,
                              const Column *column) {
    const Bytes *buried = column->buried;
    Bytes lowest = rank_of(buried[0]);
    UNROLLED for (int i = 1; i < MOST_BURIED; i++) lowest = least(lowest, rank_of(buried[i]));
    Bytes next = least(view->next_black, view->next_red);

    Bytes score = look_up(policy->depth, column->depth);
    score = plus(score, look_up(policy->disorder, excess(rank_of(column->base), lowest)));
    score = plus(score, look_up(policy->lowest, subtract(lowest, next)));
    UNROLLED for (int i = 0; i < FC_SCORED_DEPTH; i++) {
        Mask no_parent = is_none_of(parent_kind(buried[i]), view->tops, COLUMNS);
        Mask no_child = is_none_of(kind_of(buried[i]), view->cell_wants, CELLS);
        score = plus(score, look_up(policy->distance[i], distance(games, buried[i])));
        score = plus_if(no_parent, score, all(policy->no_parent[i]));
        score = plus_if(no_child, score, all(policy->no_cell_child[i]));
    }
    return score;
}

INLINE void offer_column_moves(Best *best, const Games *games, const View *view,
                               const FcPolicy *policy, int c) {
    const Column *column = &games->column[c];
    Bytes top = column->top, base = column->base, wants = view->run_wants[c];
    Bytes on_base = subtract(rank_of(base), rank_of(top));
    Bytes uncovering = uncovering_score(games, view, policy, column), score;

    offer(best, equal(wants, kind_of(column->buried[0])), all(INT8_MAX), JOIN + c);

    Bytes other_colour = pick(has_bits(top, all(COLOUR)), view->next_black, view->next_red);
    score = look_up(policy->home_lead, excess(rank_of(top), other_colour));
    offer(best, equal(distance(games, top), all(0)), score, GO_HOME + c);

    Mask fits = but_not(greater(view->run_limit, on_base), is_none_of(wants, view->tops, COLUMNS));
    offer(best, fits, plus(uncovering, look_up(policy->parent_rank, base)), TO_PARENT + c);

    Mask to_space = both(greater(view->run_limit_to_space, on_base), is_card(column->buried[0]));
    score = plus(look_up(policy->space_count, view->spaces), look_up(policy->space_rank, base));
    score = plus(score, look_up(policy->space_length, on_base));
    to_space = both(to_space, but_not(view->settled, fits));
    offer(best, to_space, plus(score, uncovering), TO_SPACE + c);

    Bytes room = excess(view->free_cells, on_base);
    Bytes second = second_card(top, column->low_twins, column->high_twins);
    Mask has_second = greater(on_base, all(0)), has_cell = greater(view->free_cells, all(0));
    Mask frees_home = but_not(has_second, is_none_of(second, games->next_home, SUITS));
    Mask to_cell = either(frees_home, but_not(greater(room, all(0)), fits));
    to_cell = both(both(to_cell, is_card(top)), both(view->settled, has_cell));
    score = plus(look_up(policy->cell_room, room), look_up(policy->cell_rank, base));
    score = plus(score, look_up(policy->cell_distance, distance(games, base)));
    score = plus(score, look_up(policy->cell_length, on_base));
    score = pick(frees_home, all(policy->cell_frees_home), plus(score, uncovering));
    offer(best, to_cell, score, TO_CELL + c);
}

INLINE void offer_cell_move(Best *best, const Games *games, const View *view,
                            const FcPolicy *policy, int i) {
    Bytes held = games->cell[i];
    Mask no_cell_child = is_none_of(kind_of(held), view->cell_wants, CELLS);
    Mask no_run_child = is_none_of(kind_of(held), view->run_wants, COLUMNS);
    Bytes score = plus(look_up(policy->space_count, view->spaces),
                       look_up(policy->return_room, view->free_cells));
    score = plus(score, look_up(policy->return_rank, held));
    score = plus_if(no_cell_child, score, all(policy->return_no_cell_child));
    score = plus_if(no_run_child, score, all(policy->return_no_run_child));
    Mask legal = both(is_card(held), both(view->settled, greater(view->spaces, all(0))));
    offer(best, legal, score, TO_SPACE + COLUMNS + i);
}

INLINE Bytes choose(const Games *games, const FcPolicy *policy, Bytes released) {
    View view;
    Best best = {all(INT8_MIN), all(NO_CHOICE)};
    look(&view, games, released);
    for (int c = 0; c < COLUMNS; c++) offer_column_moves(&best, games, &view, policy, c);
    for (int i = 0; i < CELLS; i++) offer_cell_move(&best, games, &view, policy, i);
    return best.choice;
}

#endif
