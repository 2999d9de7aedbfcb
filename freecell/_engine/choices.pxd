# The fast search's moves: listing them with an estimate of each, and making one.
#
# The list is not complete, and need not be: the fast search never says "unsolvable".
# A choice is 32 bits, so that the lowest is the most promising:
#
#   31....12 estimate + ESTIMATE_BIAS | 11..9 kind | 8..6 column | 5..0 card

from libc.stdint cimport uint32_t

from freecell._engine.bits cimport (
    ACES, COLUMNS, NO_CARD, Cards, children, count, first, lowest, next_home, only, parents,
    rank_of, ranks_below, rotate, twins,
)
from freecell._engine.layers cimport Layer, Layers, Piles, byte_of, column_topped_by, put, take
from freecell._engine.line cimport TO_CELL, TO_EMPTY, TO_HOME, Line, play
from freecell._engine.weights cimport Weights

cdef enum Kind:
    ONTO_PARENT = 0  # a card of a top run, with those on it
    INTO_EMPTY = 1
    INTO_CELLS = 2
    DIG_HOME = 3  # the cards on it go to the cells, and it goes home
    CELL_HOME = 4
    CELL_INTO_EMPTY = 5

cdef enum:
    ESTIMATE_BIAS = 1 << 17
    NO_CHOICE = 0x7FFFFFFF
    MAX_CHOICES = 2 * COLUMNS + COLUMNS * 2 + 4 + 7 + 1

cdef struct Choices:
    int size
    uint32_t choice[MAX_CHOICES]

cdef struct Scorer:
    Weights w
    int cells_cost[64]  # by 32 + free cells; a move that needs too many reads a negative count
    int columns_cost[COLUMNS + 1]  # by empty columns


cdef inline void prepare_scorer(Scorer* scorer, const Weights* w) noexcept nogil:
    cdef int i
    scorer.w = w[0]
    for i in range(64):
        scorer.cells_cost[i] = 0
    scorer.cells_cost[32] = w.no_free_cell
    scorer.cells_cost[33] = w.one_free_cell
    scorer.cells_cost[34] = w.two_free_cells
    scorer.cells_cost[35] = w.three_free_cells
    for i in range(37, 64):
        scorer.cells_cost[i] = (36 - i) * w.three_free_cells
    scorer.columns_cost[0] = 0
    scorer.columns_cost[1] = w.one_empty_column
    for i in range(2, COLUMNS + 1):
        scorer.columns_cost[i] = w.two_empty_columns + (i - 2) * w.more_empty_columns


cdef inline uint32_t choice(int estimate, int kind, int column, int card) noexcept nogil:
    return <uint32_t>(estimate + ESTIMATE_BIAS) << 12 | kind << 9 | column << 6 | card


cdef inline int estimate_of(uint32_t chosen) noexcept nogil:
    return <int>(chosen >> 12) - ESTIMATE_BIAS


cdef inline int column_holding(const Piles* piles, Cards card) noexcept nogil:
    cdef int c, column = 0
    for c in range(1, COLUMNS):
        column += c * ((piles.run[c] & card) != 0)
    return column


cdef inline int list_choices(
    const Scorer* scorer, const Layers* layers, const Piles* piles, int cell_count, Choices* out
) noexcept nogil:
    """List a position's moves, and return its score."""
    cdef const Weights* w = &scorer.w
    cdef const Layer* layer
    cdef int free = cell_count - count(piles.cells), empty = COLUMNS - count(piles.tops)
    cdef int longest = (free + 1) << empty
    cdef const int* cells_cost = &scorer.cells_cost[32 + free]
    cdef Cards wanted = next_home(piles.home), second = wanted << 1
    cdef Cards fitting = children(piles.tops)
    cdef Cards cell_parents = parents(piles.cells), run_parents = parents(piles.feet)
    cdef Cards high = (ACES << 13) - (ACES << 9), kings = ACES << 12
    cdef Cards run, foot, card, rest, in_runs = 0, on_buried = 0
    cdef Cards even = (rotate(piles.home & twins(piles.home), 16) << 2) | 3 * ACES
    cdef int exposing[COLUMNS]
    cdef int c, size, estimate, below, depth = 0, covering = 0, n = 0
    cdef bint fits

    for c in range(COLUMNS):
        in_runs |= piles.run[c]
    cdef Cards with_parent = children(in_runs)
    for c in range(COLUMNS):
        run = piles.run[c]
        foot = run & piles.feet
        size = count(run)
        layer = &layers.layer[byte_of(piles.layers, c)]
        below = count(layer.buried & wanted)
        depth += below * layer.height
        covering += below * size
        on_buried |= run if layer.height else 0
        exposing[c] = estimate = (
            layer.estimate + w.moved_card * size + w.next_below * below
            + w.exposes_next * count(layer.run & wanted)
            + w.next_two_below * count(layers.layer[layer.under].run & wanted)
            + w.second_next_below * count(layer.buried & second)
            + w.second_next_exposed * count(layer.run & second)
            + w.exposes_cell_parent * count(layer.top & cell_parents)
            + w.exposes_run_parent * count(layer.top & run_parents)
            + w.exposes_mover * count(layer.foot & fitting)
        )
        fits = (foot & fitting) != 0
        estimate += w.to_parent if fits else (
            w.to_cells + cells_cost[-size] - cells_cost[0] + w.to_cells_high * count(run & high)
            + w.to_cells_parent_in_run * count(foot & with_parent)
            + w.to_cells_wanted * count(run & run_parents)
        )
        out.choice[n] = choice(
            estimate, ONTO_PARENT if fits else INTO_CELLS, c, lowest(foot | only(NO_CARD))
        )
        n += <unsigned>(size - 1) < <unsigned>(longest if fits else free)

    if empty:
        estimate = w.last_empty * (empty == 1)
        for c in range(COLUMNS):
            run = piles.run[c]
            size = count(run)
            card = lowest((run & piles.feet) | only(NO_CARD))
            out.choice[n] = choice(
                exposing[c] + estimate + w.to_empty + w.to_empty_rank * rank_of(card)
                + w.to_empty_card * size,
                INTO_EMPTY, c, card,
            )
            n += ((run & on_buried) != 0) & (2 * size <= longest)
        rest = piles.cells
        while rest:
            card = first(rest)
            rest ^= card
            out.choice[n] = choice(
                estimate + w.cell_to_empty + w.cell_to_empty_rank * rank_of(lowest(card))
                + cells_cost[1] - cells_cost[0]
                + w.cell_to_empty_child * count(children(card) & (piles.cells | piles.feet)),
                CELL_INTO_EMPTY, 0, lowest(card),
            )
            n += 1

    rest = wanted & (in_runs | piles.cells)
    while rest:
        card = first(rest)
        rest ^= card
        c = column_holding(piles, card)
        size = count(piles.run[c] & ranks_below(lowest(card)))
        estimate = (
            w.dig_uneven * count(card & ~even)
            + w.dig_follows * count(card << 1 & (in_runs | piles.cells))
        )
        if card & piles.cells:
            out.choice[n] = choice(
                estimate + w.cell_home + cells_cost[1] - cells_cost[0], CELL_HOME, 0, lowest(card)
            )
            n += 1
        else:
            out.choice[n] = choice(
                estimate + w.dig + w.dig_card * size + count(card & piles.feet) * (
                    exposing[c] + w.dig_foot
                ),
                DIG_HOME, c, lowest(card),
            )
            n += size <= free

    rest = in_runs & ~piles.feet & fitting
    while rest:
        card = first(rest)
        rest ^= card
        c = column_holding(piles, card)
        out.choice[n] = choice(
            w.split + w.split_frees_next * count(parents(card) & piles.run[c] & wanted),
            ONTO_PARENT, c, lowest(card),
        )
        n += count(piles.run[c] & ranks_below(lowest(card))) < longest
    out.size = n

    cdef Cards bases = piles.feet & ~on_buried
    return (
        piles.buried_score + w.not_home * (52 - count(piles.home))
        + cells_cost[0] + scorer.columns_cost[empty]
        + w.cell_with_empty_column * (free if empty else 0)
        + w.run_on_buried * count(on_buried) + w.run_on_next * covering + w.next_depth * depth
        + w.next_buried * count(wanted & ~in_runs & ~piles.cells)
        + w.stranded_cell_card * count(piles.cells & ~with_parent)
        + w.high_cell_card * count(piles.cells & high) + w.cell_king * count(piles.cells & kings)
        + w.high_base * count(bases & high) + w.king_base * count(bases & kings)
        + w.runs_that_fit * count(piles.feet & fitting)
        + w.uneven_home * count(piles.home & ~even)
    )


cdef inline void write_lifts(Line* line, Cards cards) noexcept nogil:
    """Move the end of a run to the cells, card by card."""
    cdef Cards card
    while cards & line.exposed:
        card = cards & line.exposed
        play(line, lowest(card), TO_CELL)
        cards ^= card


cdef inline void make_choice(
    const Layers* layers, Piles* piles, uint32_t chosen, Line* line
) noexcept nogil:
    """Make a listed move, and write it down unless line is NULL."""
    cdef int kind = chosen >> 9 & 7, column = chosen >> 6 & 7, card = chosen & 63, to = TO_HOME
    cdef Cards bit = only(card), lifted = 0, moving = bit, top = bit, onto = 0
    if kind >= CELL_HOME:
        piles.cells ^= bit
    else:
        moving = piles.run[column] & (bit | ranks_below(card))
        top = moving & piles.tops
        onto = parents(bit) & piles.tops
        take(layers, piles, column, bit)
    if kind == ONTO_PARENT:
        to = lowest(onto)
        put(piles, column_topped_by(piles, to), moving, top)
    elif kind == INTO_CELLS:
        to = TO_CELL
        lifted = moving ^ bit
        piles.cells |= moving
    elif kind == DIG_HOME or kind == CELL_HOME:
        lifted = moving ^ bit
        piles.cells |= lifted
        piles.home |= bit
    else:
        to = TO_EMPTY
        put(piles, column_topped_by(piles, NO_CARD), moving, top)
        piles.feet |= bit
    if line != NULL:
        write_lifts(line, lifted)
        play(line, card, to)
