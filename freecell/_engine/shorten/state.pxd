# Positions as the searches for short wins see them.
#
# An anchor is a card that lies on a card that it does not fit on, as in the other searches. Here a
# card is "anchored" if it is an anchor or lies anywhere under one. So a column is its anchored
# cards, which lie as they did at the start, and then a run. Each card of a run records which of
# its two parents it lies on. A state is therefore a few sets of cards. It describes the position
# exactly, except for which cell or which empty column a card was put in.
#
# A card is "doomed" if it lies above a lower card of its own suit: it must move at least once
# before it can go home. An anchored card that is not doomed is "direct".

from libc.stdint cimport uint8_t, uint32_t

from freecell._engine.base.bits cimport (
    ACES, COLUMNS, DECK, DECK_SIZE, RANKS, Cards, count, first, lowest, one_child, one_parent, only,
    parents, rank_of, safe_home, twins,
)
from freecell._engine.base.position cimport Position

cdef struct State:  # cards in none of these sets are in the cells
    Cards anchored
    Cards on_one  # lies on one_parent(card)
    Cards on_twin  # lies on that card's twin; a card in both sets is the bottom of a column
    Cards home

cdef struct Anchored:  # the deepest cards of a column of the start
    Cards top
    Cards blocking  # every card that has a lower one of its suit in here
    uint32_t index  # this part's share of Spread.index

cdef struct Origin:  # what all states reached from one start share
    State start
    int cell_count
    Cards column[COLUMNS]  # the anchored cards
    Anchored part[COLUMNS][DECK_SIZE + 1]  # by number of cards
    Cards under[64]  # the card that a anchored card lies on, if any
    Cards over[64]  # the anchored cards above it
    uint8_t column_of[64]
    Cards direct  # anchored cards with no lower card of their suit below them
    uint32_t stride[COLUMNS]
    uint32_t indexes  # at most 7**4 * 8**4, which is less than 2**24

cdef struct Spread:  # a state, column by column
    int depth[COLUMNS]  # anchored cards
    Cards run[COLUMNS]
    Cards ends  # the last card of each column
    Cards cells
    Cards doomed  # above a lower card of their suit, so they cannot go straight home
    uint32_t index  # the number of direct cards in each column, in mixed radix


cdef inline Cards in_cells(const State* state) noexcept nogil:
    return DECK & ~(state.anchored | state.on_one | state.on_twin | state.home)


cdef inline Cards beneath(const Origin* origin, const State* state, Cards card) noexcept nogil:
    """The card that this one lies on; none in a cell or at the bottom of a column."""
    return (
        (origin.under[lowest(card)] & (<Cards>(not card & state.anchored) - 1))
        | one_parent(card & state.on_one & ~state.on_twin)
        | twins(one_parent(card & state.on_twin & ~state.on_one))
    )


cdef inline void take(State* state, Cards cards) noexcept nogil:
    """Take cards off the columns. They are then in the cells, until put somewhere else."""
    state.anchored &= ~cards
    state.on_one &= ~cards
    state.on_twin &= ~cards


cdef inline void put(State* state, Cards card, Cards parent) noexcept nogil:
    """Put a card that was taken on a parent or, if there is none, in an empty column."""
    state.on_one |= card & ~one_child(twins(parent))
    state.on_twin |= card & ~one_child(parent)


cdef inline void send_safe_home(const Origin* origin, State* state, Cards exposed) noexcept nogil:
    """Play safe cards home. `exposed` holds the cells' cards and the columns' last cards.

    This keeps a shortest win. Take any win, and send each card that could be built on the safe
    card, or on such a card, home in place of its next move: safe_home() makes sure that it can
    go. Nothing else needs those cards, and no move is added.
    """
    cdef Cards card = first(exposed & safe_home(state.home))
    while card:
        exposed |= beneath(origin, state, card)
        take(state, card)
        state.home |= card
        card = first(exposed & safe_home(state.home))


cdef inline void spread_out(const Origin* origin, const State* state, Spread* out) noexcept nogil:
    cdef Cards bottoms = state.on_one & state.on_twin
    cdef Cards on_one = state.on_one ^ bottoms, on_twin = state.on_twin ^ bottoms
    cdef Cards ends = state.on_one | state.on_twin, doomed = state.anchored & ~origin.direct
    cdef Cards left = ends ^ bottoms, card
    cdef Cards last[COLUMNS]
    cdef const Anchored* part
    cdef uint32_t index = 0
    cdef int c
    for c in range(COLUMNS):
        out.depth[c] = count(state.anchored & origin.column[c])
        part = &origin.part[c][out.depth[c]]
        out.run[c] = first(bottoms) & (<Cards>(part.top != 0) - 1)
        bottoms ^= out.run[c]
        last[c] = part.top | out.run[c]
        ends |= part.top
        index += part.index
    while left:  # all runs grow together, as a loop for each would be hard to predict
        for c in range(COLUMNS):
            card = one_child(last[c])
            last[c] = (card & on_one) | (twins(card) & on_twin)
            out.run[c] |= last[c]
            left ^= last[c]
    for c in range(COLUMNS):
        doomed |= out.run[c] & origin.part[c][out.depth[c]].blocking
    out.ends = ends & ~(one_parent(on_one) | twins(one_parent(on_twin)))
    out.cells = in_cells(state)
    out.doomed = doomed
    out.index = index


cdef inline void anchor_column(
    Origin* origin, int c, const uint8_t* cards, int depth
) noexcept nogil:
    cdef Anchored* part = origin.part[c]
    cdef Cards card, suit
    cdef int i
    part[0].top = part[0].blocking = part[0].index = 0
    origin.column[c] = 0
    origin.stride[c] = origin.indexes
    for i in range(depth):
        card = only(cards[i])
        suit = (only(RANKS) - 1) << (cards[i] - rank_of(cards[i]))
        part[i + 1].top = card
        part[i + 1].blocking = part[i].blocking | (suit & ~(2 * card - 1))
        part[i + 1].index = part[i].index
        if not card & part[i].blocking:
            origin.direct |= card
            part[i + 1].index += origin.stride[c]
        origin.under[cards[i]] = part[i].top
        origin.column_of[cards[i]] = c
        origin.column[c] |= card
    card = origin.column[c]
    for i in range(depth):
        card ^= only(cards[i])
        origin.over[cards[i]] = card
    origin.indexes += part[depth].index


cdef inline void set_origin(Origin* origin, const Position* position) noexcept nogil:
    """Make the tables for a start, and its state once the safe cards are home."""
    cdef State* start = &origin.start
    cdef const uint8_t* cards
    cdef Spread spread
    cdef Cards parent
    cdef int c, depth
    start.anchored = start.on_one = start.on_twin = origin.direct = 0
    start.home = position.home
    origin.cell_count = position.rules.cells
    origin.indexes = 1
    for c in range(COLUMNS):
        cards = position.column[c]
        depth = position.length[c]
        while depth:
            parent = only(cards[depth - 2]) if depth > 1 else 0
            if parent & ~parents(only(cards[depth - 1])):
                break
            depth -= 1
            put(start, only(cards[depth]), parent)
        anchor_column(origin, c, cards, depth)
        start.anchored |= origin.column[c]
    spread_out(origin, start, &spread)
    send_safe_home(origin, start, spread.ends | spread.cells)


cdef inline Cards lowest_of_suits(Cards cards) noexcept nogil:
    cards |= ACES << RANKS
    return cards & ~(cards - ACES) & DECK
