# A position card by card: what every search starts from, and what wins are replayed on.
#
# Each of the 52 cards is in exactly one of the columns, the cells and the foundations. unpack()
# checks that, and every search relies on it. A column may hold any cards, up to the whole deck.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    ACES, COLUMNS, DECK, DECK_SIZE, MAX_CELLS, NO_CARD, Cards, from_deck_order, only,
)

cdef enum:
    # The packed form, as Python writes it. Cards are in deck order; 255 is an empty cell.
    #   0..7 column lengths | 8..59 the columns' cards, deepest first | 60..66 cells | 67 cell count
    PACKED_CARDS = 8
    PACKED_CELLS = 60
    PACKED_CELL_COUNT = 67
    PACKED_SIZE = 68
    PACKED_EMPTY = 255

cdef struct Position:
    uint8_t column[COLUMNS][DECK_SIZE]  # deepest card first
    uint8_t length[COLUMNS]
    uint8_t cell[MAX_CELLS]  # NO_CARD where empty
    uint8_t cell_count
    Cards home


cdef inline Cards cell_cards(const Position* position) noexcept nogil:
    cdef Cards cards = 0
    cdef int i
    for i in range(position.cell_count):
        cards |= only(position.cell[i])
    return cards & DECK


cdef inline bint take_card(int index, Cards* seen, uint8_t* card) noexcept nogil:
    if index >= DECK_SIZE or seen[0] & only(from_deck_order(index)):
        return False
    card[0] = from_deck_order(index)
    seen[0] |= only(card[0])
    return True


cdef inline bint unpack(const uint8_t* packed, Position* position) noexcept nogil:
    """Read PACKED_SIZE bytes; cards left out are home. False if they are not a position."""
    cdef Cards seen = 0
    cdef int c, i, at = PACKED_CARDS
    for c in range(COLUMNS):
        position.length[c] = packed[c]
        if at + packed[c] > PACKED_CELLS:
            return False
        for i in range(packed[c]):
            if not take_card(packed[at + i], &seen, &position.column[c][i]):
                return False
        at += packed[c]
    position.cell_count = packed[PACKED_CELL_COUNT]
    if position.cell_count > MAX_CELLS:
        return False
    memset(position.cell, NO_CARD, MAX_CELLS)
    for i in range(position.cell_count):
        if packed[PACKED_CELLS + i] != PACKED_EMPTY:
            if not take_card(packed[PACKED_CELLS + i], &seen, &position.cell[i]):
                return False
    position.home = DECK & ~seen
    return (position.home & (position.home + ACES)) == 0
