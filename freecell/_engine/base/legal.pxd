# The legal moves of a plain position, under any rules.
#
# Wins are checked with these functions, so they compare ranks and suits card by card. They do not
# use the searches' building and filling rules, and so they would catch a mistake in those.

from libc.stdint cimport uint8_t, uint16_t

from freecell._engine.base.bits cimport DECK_SIZE, NO_CARD, RANKS, next_home, only, rank_of, suit_of
from freecell._engine.base.moves cimport (
    CELL_PLACES, COLUMN_PLACES, FIRST_CELL, FOUNDATIONS, move_cards, move_code, move_source,
    move_target,
)
from freecell._engine.base.position cimport Position, add_to_column
from freecell._engine.base.rules cimport (
    ALTERNATE, ANY_SUIT, FILL_ANY, FILL_KINGS, Rules, longest_run,
)

cdef enum:
    # Each card onto four parents or into an empty column, four home, and each column to a cell.
    MAX_LEGAL = 5 * DECK_SIZE + 4 + COLUMN_PLACES


cdef inline bint fits(const Rules* rules, int card, int parent) noexcept nogil:
    if rank_of(card) + 1 != rank_of(parent):
        return False
    if rules.build == ALTERNATE:
        return (suit_of(card) ^ suit_of(parent)) & 1
    return rules.build == ANY_SUIT or suit_of(card) == suit_of(parent)


cdef inline bint may_fill(const Rules* rules, int card) noexcept nogil:
    return rules.fill == FILL_ANY or (rules.fill == FILL_KINGS and rank_of(card) == RANKS - 1)


cdef inline bint has_place(const Rules* rules, int place) noexcept nogil:
    """Whether the rules have this column or cell."""
    return place < rules.columns or FIRST_CELL <= place < FIRST_CELL + rules.cells


cdef inline int card_at(const Position* position, int place, int depth) noexcept nogil:
    """A column's card, where the last has depth 1; or a cell's card. It must be there."""
    if place >= FIRST_CELL:
        return position.cell[place - FIRST_CELL]
    return position.column[place][position.length[place] - depth]


cdef inline int run_length(const Position* position, int place) noexcept nogil:
    """How many cards of a column or a cell could move together, given room."""
    if place >= FIRST_CELL:
        return position.cell[place - FIRST_CELL] != NO_CARD
    cdef const uint8_t* cards = position.column[place]
    cdef int length = position.length[place], head = max(length - 1, 0)
    while head and fits(&position.rules, cards[head], cards[head - 1]):
        head -= 1
    return length - head


cdef inline int most_cards(const Position* position, bint to_empty) noexcept nogil:
    """The longest run that may move onto a card, or into an empty column if there is one."""
    cdef int i, free = 0, empty = 0
    for i in range(position.rules.cells):
        free += position.cell[i] == NO_CARD
    for i in range(position.rules.columns):
        empty += position.length[i] == 0
    return longest_run(&position.rules, free, empty - to_empty) if empty >= to_empty else 0


cdef inline bint is_legal(const Position* position, uint16_t move) noexcept nogil:
    """Whether any 16 bits are a legal move."""
    cdef const Rules* rules = &position.rules
    cdef int source = move_source(move), target = move_target(move), size = move_cards(move)
    if source == target or not has_place(rules, source):
        return False
    if not 1 <= size <= run_length(position, source):
        return False
    cdef int card = card_at(position, source, size)
    if target == FOUNDATIONS:
        return size == 1 and next_home(position.home) & only(card) != 0
    if not has_place(rules, target):
        return False
    if target >= FIRST_CELL:
        return size == 1 and position.cell[target - FIRST_CELL] == NO_CARD
    if size > 1 and size > most_cards(position, position.length[target] == 0):
        return False
    if position.length[target]:
        return fits(rules, card, card_at(position, target, 1))
    return may_fill(rules, card)


cdef inline void apply_move(Position* position, uint16_t move) noexcept nogil:
    """Make a legal move."""
    cdef int source = move_source(move), target = move_target(move), size = move_cards(move), depth
    if target == FOUNDATIONS:
        position.home |= only(card_at(position, source, 1))
    elif target >= FIRST_CELL:
        position.cell[target - FIRST_CELL] = card_at(position, source, 1)
    else:
        for depth in range(size, 0, -1):
            add_to_column(position, target, card_at(position, source, depth))
    if source >= FIRST_CELL:
        position.cell[source - FIRST_CELL] = NO_CARD
    else:
        position.length[source] -= size


cdef inline int list_legal(const Position* position, uint16_t* moves) noexcept nogil:
    """Write up to MAX_LEGAL moves, in the order of Board.legal_moves, and return how many.

    Of the empty columns and the free cells, only the first is a target. No card goes from one cell
    to another.
    """
    cdef const Rules* rules = &position.rules
    cdef int onto_card = most_cards(position, False), into_empty = most_cards(position, True)
    cdef int source, target, run, card, size, parent, found = 0, empty = 0, free = 0
    while empty < rules.columns and position.length[empty]:
        empty += 1
    while free < rules.cells and position.cell[free] != NO_CARD:
        free += 1
    for source in range(FIRST_CELL + CELL_PLACES):
        run = run_length(position, source)
        if not run:
            continue
        card = card_at(position, source, 1)
        if next_home(position.home) & only(card):
            moves[found] = move_code(source, FOUNDATIONS, 1)
            found += 1
        for target in range(rules.columns):
            if position.length[target]:
                parent = card_at(position, target, 1)
                size = rank_of(parent) - rank_of(card)
                if 0 < size <= min(run, onto_card):
                    if fits(rules, card_at(position, source, size), parent):
                        moves[found] = move_code(source, target, size)
                        found += 1
        for size in range(1, min(run, into_empty) + 1):
            if may_fill(rules, card_at(position, source, size)):
                moves[found] = move_code(source, empty, size)
                found += 1
        if free < rules.cells and source < FIRST_CELL:
            moves[found] = move_code(source, FIRST_CELL + free, 1)
            found += 1
    return found
