/* The playouts' loop. Each path's .c file sets VECTOR_BITS and includes this one. */
#ifndef FREECELL_LANES_LOOP_H
#define FREECELL_LANES_LOOP_H

#include "choices.h"

enum { PATIENCE = 7 }; /* a playout ends after this many steps without progress */

/* Where a card that has just moved now lies. It is found in the position, not in the choice. */
static int place_of(const Games *games, int lane, int card) {
    for (int i = 0; i < CELLS; i++)
        if (LANE(games->cell[i], lane) == card) return FC_TO_CELL;
    for (int c = 0; c < COLUMNS; c++) {
        const Column *column = &games->column[c];
        int top = LANE(column->top, lane), base = LANE(column->base, lane), rank = card & RANK;
        int twins = (LANE(column->low_twins, lane) & LOW_BIT[rank]) |
                    (LANE(column->high_twins, lane) & HIGH_BIT[rank]);
        int colour = (top ^ (rank - (top & RANK)) * COLOUR) & COLOUR;
        int in_run = (top & RANK) <= rank && rank <= (base & RANK);
        if (in_run && card == (rank | colour | (twins ? TWIN : 0))) return c;
    }
    return FC_TO_HOME;
}

static void log_moves(FcLog *logs, const int32_t *dealt, uint64_t busy, const Games *games,
                      Bytes cards) {
    for (; busy; busy &= busy - 1) {
        int lane = first_lane(busy), card = LANE(cards, lane);
        if (card == NO_CARD) continue;
        FcLog *log = &logs[dealt[lane]];
        uint8_t *move = log->moves[log->size++];
        move[0] = (uint8_t)((const uint8_t *)memchr(DECK, card, sizeof DECK) - DECK);
        move[1] = (uint8_t)place_of(games, lane, card);
    }
}

static void play(FcDeals *deals, const FcPolicy *shared_policy) {
    const FcPolicy policy = *shared_policy; /* a copy, which the compiler knows to be constant */
    Games games;
    int32_t dealt[LANES]; /* the index of each busy lane's deal */
    int32_t started = 0, lost = 0;
    uint64_t busy = 0; /* the other lanes play on, but nothing reads them */
    memset(&games, 0, sizeof games);

    while (busy || started < deals->count) {
        uint64_t vacant = ~busy & (UINT64_MAX >> (64 - LANES));
        for (; vacant && started < deals->count; vacant &= vacant - 1) {
            int lane = first_lane(vacant);
            dealt[lane] = deals->pending[started++];
            start_game(&games, lane, deals->layouts + (size_t)dealt[lane] * FC_LAYOUT_SIZE);
            if (deals->logs) deals->logs[dealt[lane]].size = 0;
            busy |= UINT64_C(1) << lane;
        }

        Mask was_digging = equal(games.digging, all(1));
        Played first = release_cell_card(&games);
        if (deals->logs) log_moves(deals->logs, dealt, busy, &games, first.card);
        Played second = play_choice(&games, choose(&games, &policy, first.card));
        if (deals->logs) log_moves(deals->logs, dealt, busy, &games, second.card);

        Mask progressed = either(first.progressed, second.progressed);
        Mask can_move = either(was_digging, either(first.acted, second.acted));
        games.idle = pick(progressed, all(0), add(games.idle, all(1)));
        uint64_t won = lane_bits(is_won(&games));
        uint64_t going = lane_bits(both(can_move, greater(all(PATIENCE), games.idle))) & ~won;
        for (uint64_t ended = busy & ~going; ended; ended &= ended - 1) {
            int lane = first_lane(ended), is_win = (int)(won >> lane & 1);
            deals->won[dealt[lane]] = (uint8_t)is_win;
            deals->pending[lost] = dealt[lane]; /* lost < started, so that entry is spent */
            lost += !is_win;
        }
        busy &= going;
    }
    deals->count = lost;
}

#endif
