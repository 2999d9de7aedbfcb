# Moves as numbers from a fixed range, made directly on the packed form of position.pxd.
#
#   action = WAYS * card + way
#
# The card, in deck order, moves together with the run that lies on it. Ways 0 to 3 put it on the
# card of the next rank in clubs, diamonds, hearts or spades; the others are named below. So each
# move of list_legal() in legal.pxd is exactly one action, and an action changes exactly one byte.
#
# The functions expect a position. With any other bytes they still stay within their arrays.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    DECK, DECK_SIZE, NO_CARD, RANKS, Cards, count, from_deck_order, lowest, next_home, only,
    rank_of, to_deck_order,
)
from freecell._engine.base.moves cimport FIRST_CELL, FOUNDATIONS
from freecell._engine.base.position cimport PACKED_HOME
from freecell._engine.base.rules cimport Rules, children_of, fillers, longest_run

cdef enum:
    INTO_EMPTY_COLUMN = 4
    INTO_CELL = 5
    GOING_HOME = 6
    WAYS = 7
    ACTIONS = WAYS * DECK_SIZE
    NO_ACTION = -1

cdef struct Supports:  # what each value of a byte stands for, so that reading needs no branch
    Cards card[256]  # the card, or nothing if the value is a place
    Cards children[256]  # the cards that fit on it
    Cards if_home[256]  # all ones if the value is the foundations
    Cards if_cell[256]  # all ones if it is a cell


cdef inline int action_for(int card, int source, int target, int base) noexcept nogil:
    """The action that takes a card from one place to another, whose top card is `base`."""
    cdef int first = WAYS * to_deck_order(card)
    if target == FOUNDATIONS:
        return first + GOING_HOME
    if target >= FIRST_CELL:
        return first + INTO_CELL if base == NO_CARD and source < FIRST_CELL else NO_ACTION
    if base == NO_CARD:
        return first + INTO_EMPTY_COLUMN
    return first + to_deck_order(base) % 4 if rank_of(base) == rank_of(card) + 1 else NO_ACTION


cdef inline void prepare_supports(const Rules* rules, Supports* supports) noexcept nogil:
    cdef int value
    memset(supports, 0, sizeof(Supports))
    for value in range(DECK_SIZE):
        supports.card[value] = only(from_deck_order(value))
        supports.children[value] = children_of(rules, supports.card[value])
    for value in range(DECK_SIZE + FIRST_CELL, PACKED_HOME):
        supports.if_cell[value] = ~(<Cards>0)
    supports.if_home[PACKED_HOME] = ~(<Cards>0)


cdef inline void mark(uint8_t* mask, Cards cards, int way) noexcept nogil:
    while cards:
        mask[WAYS * to_deck_order(lowest(cards)) + way] = True
        cards &= cards - 1


cdef inline Cards parents_in_runs(
    const Supports* supports, const uint8_t* packed, Cards built
) noexcept nogil:
    """The cards that these lie on."""
    cdef Cards found = 0
    while built:
        found |= supports.card[packed[to_deck_order(lowest(built))]]
        built &= built - 1
    return found


cdef inline void mark_actions(
    const Rules* rules, const Supports* supports, const uint8_t* packed, uint8_t* mask
) noexcept nogil:
    """Set each of ACTIONS bytes to whether that action is legal."""
    cdef Cards card, covered = 0, built = 0, home = 0, in_cells = 0
    cdef int i
    for i in range(DECK_SIZE):
        card = supports.card[i]
        covered |= supports.card[packed[i]]
        built |= card & supports.children[packed[i]]
        home |= card & supports.if_home[packed[i]]
        in_cells |= card & supports.if_cell[packed[i]]
    cdef Cards exposed = DECK & ~covered & ~home, column_ends = exposed & ~in_cells
    cdef int free = max(rules.cells - count(in_cells), 0)
    cdef int empty = max(rules.columns - count(column_ends), 0)
    cdef int onto_card = longest_run(rules, free, empty)
    cdef int into_empty = longest_run(rules, free, empty - 1) if empty else 0

    # `heads` holds the first cards of all the runs of one size.
    cdef Cards heads = exposed, for_cards = 0, for_empty = 0
    cdef int size = 1
    while heads and size <= onto_card:
        for_cards |= heads
        if size <= into_empty:
            for_empty |= heads
        heads = parents_in_runs(supports, packed, heads & built)
        size += 1

    cdef Cards suit
    memset(mask, False, ACTIONS)
    for i in range(4):
        suit = (only(RANKS) - 1) << from_deck_order(i)
        mark(mask, for_cards & children_of(rules, column_ends & suit), i)
    mark(mask, for_empty & fillers(rules), INTO_EMPTY_COLUMN)
    mark(mask, column_ends if free else 0, INTO_CELL)
    mark(mask, exposed & next_home(home), GOING_HOME)


cdef inline int first_vacant(const uint8_t* packed, int place) noexcept nogil:
    """The byte for the first place, from this one on, that no card lies in."""
    cdef uint64_t taken = 0
    cdef int i
    for i in range(DECK_SIZE):
        taken |= <uint64_t>(packed[i] >= DECK_SIZE) << ((packed[i] - DECK_SIZE) & 31)
    return DECK_SIZE + place + lowest(~taken >> place)


cdef inline void take_action(uint8_t* packed, int action) noexcept nogil:
    """Make a legal move. The action is from 0 to ACTIONS - 1."""
    cdef int card = action // WAYS, way = action % WAYS
    if way < INTO_EMPTY_COLUMN:
        packed[card] = 4 * (card // 4 + 1) + way
    elif way == GOING_HOME:
        packed[card] = PACKED_HOME
    else:
        packed[card] = first_vacant(packed, FIRST_CELL if way == INTO_CELL else 0)
