/* Making moves. Every lane makes its own move, or none, in the same instructions. */
#ifndef FREECELL_LANES_MOVES_H
#define FREECELL_LANES_MOVES_H

#include "games.h"

/* A choice is an action plus its source: a column's index, or COLUMNS plus a cell's. */
enum {
    SOURCE = 0x0F,
    ACTION = 0xF0,
    GO_HOME = 0x00,   /* the top card */
    TO_CELL = 0x10,   /* the top card */
    TO_PARENT = 0x20, /* the whole run */
    TO_SPACE = 0x30,  /* the whole run, or a cell's card, to an empty column */
    JOIN = 0x40,      /* no card moves: the run lies on a parent, which becomes its base */
    NO_CHOICE = 0xFF,
};

typedef struct {
    Bytes top, base, low_twins, high_twins;
} Run;

/* What half of a step did. */
typedef struct {
    Bytes card; /* the card that moved, with any others on it; NO_CARD if none did */
    Mask acted, progressed;
} Played;

INLINE Run run_of_one(Bytes card) {
    Run run = {card, card, twin_bit(LOW_BIT, card), twin_bit(HIGH_BIT, card)};
    return run;
}

INLINE void put_home(Games *games, Mask where, Bytes card) {
    UNROLLED for (int i = 0; i < SUITS; i++) {
        Mask takes = both(where, equal(card, games->next_home[i]));
        games->next_home[i] = add_if(takes, games->next_home[i], all(1));
    }
}

INLINE void put_in_cell(Games *games, Mask where, Bytes card) {
    UNROLLED for (int i = 0; i < CELLS; i++) {
        Mask takes = both(where, equal(games->cell[i], all(NO_CARD)));
        games->cell[i] = pick(takes, card, games->cell[i]);
        where = but_not(where, takes);
    }
}

/* Put a run on the first column that takes it: a parent, or where `to_space` an empty column. */
INLINE void put_on_column(Games *games, Mask where, Mask to_space, Run run) {
    Bytes wanted = pick(to_space, all(NO_CARD), parent_kind(run.base));
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        Column *column = &games->column[c];
        Mask takes = both(where, equal(kind_of(column->top), wanted));
        column->top = pick(takes, run.top, column->top);
        column->base = pick(both(takes, to_space), run.base, column->base);
        column->low_twins = add_if(takes, column->low_twins, run.low_twins);
        column->high_twins = add_if(takes, column->high_twins, run.high_twins);
        where = but_not(where, takes);
    }
}

/* The first half of a step: the first cell card that can go home or onto a parent does so. A lane
 * that is digging sends cards only home, as it would otherwise undo its last move. */
INLINE Played release_cell_card(Games *games) {
    Bytes tops[COLUMNS], card = all(NO_CARD);
    Mask waiting = everywhere(), digging = equal(games->digging, all(1));
    UNROLLED for (int c = 0; c < COLUMNS; c++) tops[c] = kind_of(games->column[c].top);
    UNROLLED for (int i = 0; i < CELLS; i++) {
        Bytes held = games->cell[i];
        Mask stays = both(is_none_of(held, games->next_home, SUITS),
                          either(digging, is_none_of(parent_kind(held), tops, COLUMNS)));
        Mask leaves = but_not(waiting, stays);
        card = pick(leaves, held, card);
        games->cell[i] = pick(leaves, all(NO_CARD), held);
        waiting = both(waiting, stays);
    }
    Mask not_home = is_none_of(card, games->next_home, SUITS);
    Played played = {card, is_card(card), but_not(everywhere(), not_home)};
    put_home(games, played.progressed, card);
    put_on_column(games, both(played.acted, not_home), waiting, run_of_one(card));
    return played;
}

/* Where `changes`, give a column a new run. Where `uncovers`, it holds the first buried card. */
INLINE void replace_run(Column *column, Mask changes, Mask uncovers, Run run) {
    column->top = pick(changes, run.top, column->top);
    column->base = pick(changes, run.base, column->base);
    column->low_twins = pick(changes, run.low_twins, column->low_twins);
    column->high_twins = pick(changes, run.high_twins, column->high_twins);
    UNROLLED for (int i = 0; i < MOST_BURIED; i++) {
        Bytes below = i + 1 < MOST_BURIED ? column->buried[i + 1] : all(NO_CARD);
        column->buried[i] = pick(uncovers, below, column->buried[i]);
    }
    Bytes uncovered = add_if(uncovers, all(0), all(1));
    column->depth = excess(column->depth, uncovered);
    column->unsorted = excess(column->unsorted, uncovered);
}

/* The second half of a step: make each lane's chosen move, which must be legal. */
INLINE Played play_choice(Games *games, Bytes choice) {
    Bytes source = bit_and(choice, all(SOURCE)), action = bit_and(choice, all(ACTION));
    Bytes held = all(NO_CARD), under = all(NO_CARD);
    UNROLLED for (int i = 0; i < CELLS; i++) {
        Mask chosen = equal(source, all(COLUMNS + i));
        held = pick(chosen, games->cell[i], held);
        games->cell[i] = pick(chosen, all(NO_CARD), games->cell[i]);
    }
    Run run = run_of_one(held);
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        const Column *column = &games->column[c];
        Mask chosen = equal(source, all(c));
        run.top = pick(chosen, column->top, run.top);
        run.base = pick(chosen, column->base, run.base);
        run.low_twins = add_if(chosen, run.low_twins, column->low_twins);
        run.high_twins = add_if(chosen, run.high_twins, column->high_twins);
        under = pick(chosen, column->buried[0], under);
    }
    Mask home = equal(action, all(GO_HOME)), to_cell = equal(action, all(TO_CELL));
    Mask to_space = equal(action, all(TO_SPACE)), joins = equal(action, all(JOIN));
    Mask whole = either(to_space, equal(action, all(TO_PARENT))), single = either(home, to_cell);
    Mask shrinks = and_differ(single, run.top, run.base);

    /* The source is left with the card under the run, with that card and the run joined, or with
     * the run less its top card. */
    Run left = run_of_one(under), top = run_of_one(run.top);
    left.top = pick(joins, run.top, left.top);
    left.low_twins = add_if(joins, left.low_twins, run.low_twins);
    left.high_twins = add_if(joins, left.high_twins, run.high_twins);
    left.top = pick(shrinks, second_card(run.top, run.low_twins, run.high_twins), left.top);
    left.base = pick(shrinks, run.base, left.base);
    left.low_twins = pick(shrinks, subtract(run.low_twins, top.low_twins), left.low_twins);
    left.high_twins = pick(shrinks, subtract(run.high_twins, top.high_twins), left.high_twins);

    /* The run is put down first, so that its target is one that the move was chosen for. */
    put_on_column(games, whole, to_space, run);
    put_home(games, home, run.top);
    put_in_cell(games, to_cell, run.top);
    UNROLLED for (int c = 0; c < COLUMNS; c++) {
        Mask chosen = equal(source, all(c));
        replace_run(&games->column[c], chosen, but_not(chosen, shrinks), left);
    }
    games->digging = add_if(both(to_cell, shrinks), all(0), all(1));

    Played played = {
        pick(whole, run.base, pick(single, run.top, all(NO_CARD))),
        either(joins, either(whole, single)),
        either(home, but_not(is_card(under), shrinks)),
    };
    return played;
}

#endif
