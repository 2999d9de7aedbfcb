# A position card by card: what every search starts from, and what wins are replayed on.
#
# Each of the 52 cards is in exactly one of the columns, the cells and the foundations. unpack()
# checks that, and every search relies on it. A column may hold any cards, up to the whole deck.
#
# The packed form has a byte for each card, in deck order (4 * rank + suit, suits C D H S). The byte
# is the card that this one lies on, or DECK_SIZE + its place (moves.pxd) if it lies on no card: at
# the bottom of a column, in a cell, or anywhere on the foundations.

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from freecell._engine.base.bits cimport (
    ACES, DECK, DECK_SIZE, NO_CARD, Cards, from_deck_order, only, to_deck_order,
)
from freecell._engine.base.moves cimport CELL_PLACES, COLUMN_PLACES, FIRST_CELL, FOUNDATIONS
from freecell._engine.base.rules cimport Rules

cdef enum:
    PACKED_HOME = DECK_SIZE + FOUNDATIONS
    KEY_SIZE = 64

cdef struct Position:
    Rules rules
    Cards home
    uint8_t cell[CELL_PLACES]  # NO_CARD where empty, and beyond the rules' cells
    uint8_t length[COLUMN_PLACES]  # zero beyond the rules' columns
    uint8_t column[COLUMN_PLACES][DECK_SIZE]  # deepest card first


cdef inline Cards cell_cards(const Position* position) noexcept nogil:
    cdef Cards cards = 0
    cdef int i
    for i in range(position.rules.cells):
        cards |= only(position.cell[i])
    return cards & DECK


cdef inline void clear_position(const Rules* rules, Position* position) noexcept nogil:
    """Leave no card anywhere. The caller must then place all 52."""
    position.rules = rules[0]
    position.home = 0
    memset(position.cell, NO_CARD, CELL_PLACES)
    memset(position.length, 0, COLUMN_PLACES)


cdef inline void copy_position(Position* copy, const Position* position) noexcept nogil:
    """Copy all but the columns that the rules do not have."""
    memcpy(copy, position, sizeof(Position) - (COLUMN_PLACES - position.rules.columns) * DECK_SIZE)


cdef inline void add_to_column(Position* position, int column, int card) noexcept nogil:
    position.column[column][position.length[column]] = card
    position.length[column] += 1


cdef inline bint unpack(
    const uint8_t* packed, const Rules* rules, Position* position
) noexcept nogil:
    """Read DECK_SIZE bytes. False if they are not a position under these rules."""
    cdef uint8_t above[PACKED_HOME]  # the card that lies on each card or place
    cdef int i, index, below, placed = 0
    clear_position(rules, position)
    memset(above, NO_CARD, PACKED_HOME)
    for index in range(DECK_SIZE):
        below = packed[index]
        if below == PACKED_HOME:
            position.home |= only(from_deck_order(index))
            placed += 1
        elif below < PACKED_HOME:
            above[below] = index
    # Each card has one thing below it, so these walks meet no card twice. They miss a card that is
    # in a loop, on a card in a cell or at home, in a place that the rules lack, or sharing a spot.
    for i in range(rules.columns):
        index = above[DECK_SIZE + i]
        while index != NO_CARD:
            add_to_column(position, i, from_deck_order(index))
            index = above[index]
        placed += position.length[i]
    for i in range(rules.cells):
        index = above[DECK_SIZE + FIRST_CELL + i]
        if index != NO_CARD:
            position.cell[i] = from_deck_order(index)
            placed += 1
    return placed == DECK_SIZE and position.home & (position.home + ACES) == 0


cdef inline void pack(const Position* position, uint8_t* packed) noexcept nogil:
    """Write DECK_SIZE bytes."""
    cdef int c, i, index, below
    memset(packed, PACKED_HOME, DECK_SIZE)
    for c in range(position.rules.columns):
        below = DECK_SIZE + c
        for i in range(position.length[c]):
            index = to_deck_order(position.column[c][i])
            packed[index] = below
            below = index
    for i in range(position.rules.cells):
        if position.cell[i] != NO_CARD:
            packed[to_deck_order(position.cell[i])] = DECK_SIZE + FIRST_CELL + i


cdef inline void write_key(const Position* position, uint8_t* key) noexcept nogil:
    """Write KEY_SIZE bytes, shared by positions that differ at most in the order of their places.

    Each card's byte is the card under it, or else its kind of place. The rules of play take bytes
    that no card has.
    """
    cdef const Rules* rules = &position.rules
    cdef int c, i, below
    memset(key, PACKED_HOME, KEY_SIZE)
    for c in range(rules.columns):
        below = NO_CARD
        for i in range(position.length[c]):
            key[position.column[c][i]] = below
            below = position.column[c][i]
    for i in range(rules.cells):
        key[position.cell[i]] = DECK_SIZE + FIRST_CELL
    key[13], key[14], key[15] = rules.columns, rules.cells, rules.build
    key[62], key[NO_CARD] = rules.fill, rules.unlimited


cdef inline bint same_position(const Position* one, const Position* other) noexcept nogil:
    """Whether the cards lie in the same places under the same rules, however they were dealt."""
    cdef const Rules* a = &one.rules
    cdef const Rules* b = &other.rules
    cdef int c
    if a.columns != b.columns or a.cells != b.cells:
        return False
    if a.build != b.build or a.fill != b.fill or a.unlimited != b.unlimited:
        return False
    if memcmp(one.cell, other.cell, CELL_PLACES) or memcmp(one.length, other.length, COLUMN_PLACES):
        return False
    for c in range(a.columns):
        if memcmp(one.column[c], other.column[c], one.length[c]):
            return False
    return True
