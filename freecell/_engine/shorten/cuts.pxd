# A "cut" is a column with some cards taken off its end. It is what a hop (hops.pxd) leaves of its
# source, and what it puts its card on. A state's "reach" is the cards that lifts can uncover.

from libc.stdint cimport uint8_t, uint32_t

from freecell._engine.base.bits cimport Cards, count, lowest
from freecell._engine.base.moves cimport CELL_PLACES
from freecell._engine.base.rules cimport AnyRules, parents_of
from freecell._engine.shorten.state cimport (
    Frame, Origin, Part, Spread, State, beneath, columns_of, number_of,
)

cdef struct Cut:
    Cards taken
    Cards end  # none if that empties it
    const Part* part  # the anchored cards that are left
    uint32_t index_lost
    int to  # its name as a hop's target

cdef struct Reach:
    # By number of lifts:
    Cards ends[CELL_PLACES + 1]  # the cards that exactly so many uncover
    Cards singles[CELL_PLACES + 1]  # those that so many or fewer uncover, and the cells' cards
    Cards heads[CELL_PLACES + 1]  # where runs move whole: those left with only their run on them
    # By card, for the cards of those sets that are in columns:
    Cards cover[64]  # the cards on it
    Cards carried[64]  # where runs move whole: the run on it
    uint8_t column[64]


cdef inline void find_reach(
    const AnyRules* rules, const Origin* origin, const State* state, const Spread* spread,
    Cards unlifted, int room, Reach* reach,
) noexcept nogil:
    """Go up to `room` lifts deep in each column, but lift no card of `unlifted`."""
    cdef Cards cards, card, below
    cdef int c, lifts
    for c in range(columns_of(rules)):
        card = spread.pile[c] & spread.ends
        reach.cover[number_of(card)] = 0
        reach.column[number_of(card)] = c
    reach.ends[0] = spread.ends
    reach.singles[0] = spread.ends | spread.cells
    for lifts in range(1, room + 1):
        cards = 0
        for c in range(columns_of(rules)):
            card = reach.ends[lifts - 1] & spread.pile[c] & ~unlifted
            below = beneath(rules, origin, state, card)
            reach.cover[number_of(below)] = reach.cover[number_of(card)] | card
            reach.column[number_of(below)] = c
            cards |= below
        reach.ends[lifts] = cards
        reach.singles[lifts] = reach.singles[lifts - 1] | cards


cdef inline void find_heads(
    const AnyRules* rules, const Origin* origin, const State* state, const Spread* spread, int room,
    Reach* reach,
) noexcept nogil:
    """Add to a reach the cards that can carry their runs away after up to `room` lifts."""
    cdef Cards card, below, cover, carried
    cdef int c, lifts
    for lifts in range(room + 1):
        reach.heads[lifts] = spread.cells
    for c in range(columns_of(rules)):
        card = spread.pile[c] & spread.ends
        cover = carried = 0
        while card and count(cover ^ carried) <= room:
            reach.heads[count(cover ^ carried)] |= card
            reach.cover[lowest(card)] = cover
            reach.carried[lowest(card)] = carried
            reach.column[lowest(card)] = c
            below = beneath(rules, origin, state, card)
            cover |= card
            carried = carried | card if parents_of(rules, card) & below else 0
            card = below
    for lifts in range(room):
        reach.heads[lifts + 1] |= reach.heads[lifts]


cdef inline Cut cut_column(
    const Origin* origin, const Frame* frame, int c, Cards taken, Cards end, int to
) noexcept nogil:
    cdef const Part* part = &origin.part[c][count(frame.stack[c] & ~taken)]
    return Cut(taken, end, part, frame.part[c].index - part.index, to)
