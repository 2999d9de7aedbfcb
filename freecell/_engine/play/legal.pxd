# The legal moves of a plain position, under any rules.
#
# This folder is the one home of the rules of play, which Python and WebAssembly both call. Each
# function takes a position that holds the whole deck, and leaves it so.

from libc.stdint cimport uint8_t, uint16_t

from freecell._engine.base.bits cimport (
    DECK_SIZE, NO_CARD, Cards, count, lowest, next_home, only, rank_of,
)
from freecell._engine.base.moves cimport (
    COLUMN_PLACES, FIRST_CELL, FOUNDATIONS, move_cards, move_code, move_source, move_target,
)
from freecell._engine.base.position cimport Position, add_to_column
from freecell._engine.base.rules cimport (
    FILL_KINGS, FILL_NONE, Rules, fits, longest_run, may_fill, parents_of,
)

cdef enum:
    # Each card onto four parents or into an empty column, four home, and each column to a cell.
    MAX_LEGAL = 5 * DECK_SIZE + 4 + COLUMN_PLACES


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


cdef inline int cards_in(const Position* position, int place) noexcept nogil:
    """How many cards a column or a cell holds."""
    if place >= FIRST_CELL:
        return position.cell[place - FIRST_CELL] != NO_CARD
    return position.length[place]


cdef inline int top_card(const Position* position, int place) noexcept nogil:
    """The exposed card of any place. NO_CARD if it is empty, or is no column or cell."""
    if has_place(&position.rules, place) and cards_in(position, place):
        return card_at(position, place, 1)
    return NO_CARD


cdef inline int find_card(const Position* position, int card, int* depth) noexcept nogil:
    """A card's place. `depth` gets how many cards it makes with those on it: 0 at home."""
    cdef int place, i
    for place in range(FOUNDATIONS):
        for i in range(1, cards_in(position, place) + 1):
            if card_at(position, place, i) == card:
                depth[0] = i
                return place
    depth[0] = 0
    return FOUNDATIONS


cdef inline unsigned free_cells(const Position* position) noexcept nogil:
    """A bit for the place of each."""
    cdef unsigned places = 0
    cdef int i
    for i in range(position.rules.cells):
        places |= <unsigned>(position.cell[i] == NO_CARD) << FIRST_CELL + i
    return places


cdef inline unsigned empty_columns(const Position* position) noexcept nogil:
    """A bit for the place of each."""
    cdef unsigned places = 0
    cdef int i
    for i in range(position.rules.columns):
        places |= <unsigned>(position.length[i] == 0) << i
    return places


cdef inline int most_cards(const Position* position, bint to_empty) noexcept nogil:
    """The longest run that may move onto a card, or into an empty column (0 if none takes any)."""
    cdef int empty = count(empty_columns(position))
    if to_empty and (not empty or position.rules.fill == FILL_NONE):
        return 0
    return longest_run(&position.rules, count(free_cells(position)), empty - to_empty)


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


cdef inline int bare_count(const Position* position, int source, int target) noexcept nogil:
    """How many cards a move without a count takes: as many as fit the target's card, else one.

    An empty column that only a king may fill takes the run that a king starts.
    """
    cdef int size, card
    if not (0 <= source < position.rules.columns and 0 <= target < position.rules.columns):
        return 1
    for size in range(2, run_length(position, source) + 1):
        card = card_at(position, source, size)
        if position.length[target]:
            if fits(&position.rules, card, card_at(position, target, 1)):
                return size
        elif position.rules.fill == FILL_KINGS and may_fill(&position.rules, card):
            return size
    return 1


cdef inline int list_legal(const Position* position, uint16_t* moves) noexcept nogil:
    """Write up to MAX_LEGAL moves, by source and then by kind of target, and return how many.

    Of the empty columns and the free cells, only the first is a target. No card goes from one cell
    to another.
    """
    cdef const Rules* rules = &position.rules
    cdef unsigned free = free_cells(position), empty = empty_columns(position), targets
    cdef unsigned sources = ((1u << rules.columns) - 1) | ((1u << rules.cells) - 1) << FIRST_CELL
    cdef int onto_card = most_cards(position, False), into_empty = most_cards(position, True)
    cdef int source, target, run, card, size, found = 0
    cdef uint8_t column_of[64]  # of each card in `ends`
    cdef Cards ends = 0, heads, bases
    for target in range(rules.columns):
        if position.length[target]:
            card = card_at(position, target, 1)
            ends |= only(card)
            column_of[card] = target
    sources &= ~(free | empty)
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        run, card = run_length(position, source), card_at(position, source, 1)
        if next_home(position.home) & only(card):
            moves[found] = move_code(source, FOUNDATIONS, 1)
            found += 1
        heads = targets = 0
        for size in range(1, min(run, onto_card) + 1):
            heads |= only(card_at(position, source, size))
        bases = parents_of(rules, heads) & ends
        while bases:
            targets |= 1u << column_of[lowest(bases)]
            bases &= bases - 1
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            size = rank_of(card_at(position, target, 1)) - rank_of(card)
            moves[found] = move_code(source, target, size)
            found += 1
        for size in range(1, min(run, into_empty) + 1):
            if may_fill(rules, card_at(position, source, size)):
                moves[found] = move_code(source, lowest(empty), size)
                found += 1
        if free and source < FIRST_CELL:
            moves[found] = move_code(source, lowest(free), 1)
            found += 1
    return found
