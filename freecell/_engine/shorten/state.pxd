# Positions as the searches for short wins see them.
#
# An anchor is a card that lies on a card that it does not fit on, as in the other searches. Here a
# card is "anchored" if it was an anchor or lay under one at the start, and has not moved since. So
# a column is its anchored cards and then a run. Each card of a run records which of its parents it
# lies on. A state is therefore a few sets of cards. It describes the position exactly, except for
# which cell or which empty column a card was put in.
#
# A card is "doomed" if it lies above a lower card of its own suit: it must move at least once
# before it can go home. An anchored card that is not doomed is "direct". A card is "high" if it
# lies above a card of lower rank, of any suit.
#
# This folder is compiled twice (base/rules.pxd). Its copy for Standard serves only FreeCell's eight
# columns, with lengths in single-card moves. The copy for Rules serves everything else.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    ACES, COLUMNS, DECK, DECK_SIZE, NO_CARD, RANKS, Cards, count, first, lowest, one_child,
    one_parent, only, rank_of, ranks_below, rotate, twins,
)
from freecell._engine.base.checked cimport invariant, scramble
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport (
    AnyRules, Rules, Standard, is_standard, parents_of, safe_cards,
)
from freecell._engine.shorten.abreast cimport (
    ABREAST, Abreast, everywhere, join, load, store, where_any,
)

cdef enum:
    PADDED_COLUMNS = (COLUMN_PLACES + 3) // 4 * 4  # a multiple of any ABREAST
    # The most values that Frame.index may take. Eight columns need at most 7**4 * 8**4 of them.
    INDEX_BITS = 24

cdef struct State:  # cards in none of these sets are in the cells
    Cards anchored
    Cards on_one  # lies on one_parent(card)
    Cards on_twin  # lies on that card's twin; a card in both sets is the bottom of a column
    Cards alike  # lies one suit before the card that those sets name, so on its own colour
    Cards home

cdef struct Part:  # the deepest cards of a column of the start
    Cards top
    Cards blocking  # every card that has a lower one of its suit in here
    Cards higher  # every card that outranks one in here
    uint32_t index  # this part's share of Frame.index

cdef struct Origin:  # what all states reached from one start share
    State start
    bint whole_runs  # a run moves whole and counts as one move
    Cards column[COLUMN_PLACES]  # the anchored cards
    Part part[COLUMN_PLACES][DECK_SIZE + 1]  # by number of cards
    Cards under[64]  # the card that each anchored card lies on; none for other cards
    Cards over[64]  # the anchored cards above it
    uint8_t column_of[64]
    Cards bottoms  # the anchored cards that lie on no other
    Cards doomed
    Cards high
    Cards indexed  # the direct cards, less any that the index has no room for
    Cards costly  # cards that cannot leave their place by riding on another: all, or the anchors
    uint32_t stride[COLUMN_PLACES]
    uint32_t indexes

cdef struct Frame:  # what all states with the same anchored cards share
    Cards anchored
    Cards doomed  # of those
    Cards tops  # the last anchored card of each column
    uint32_t index  # the number of indexed cards in each column, in mixed radix
    int bare_columns  # those with no anchored card
    # By column:
    const Part* part[COLUMN_PLACES]
    Cards stack[PADDED_COLUMNS]  # the anchored cards
    Cards top[PADDED_COLUMNS]
    Cards blocking[PADDED_COLUMNS]
    Cards bare[PADDED_COLUMNS]  # 1 for the first bare column, 2 for the second, 4 for the third...

cdef struct Spread:  # a state, column by column
    const Frame* frame
    Cards run[PADDED_COLUMNS]
    Cards pile[PADDED_COLUMNS]  # all of a column's cards
    Cards based  # the cards of the columns that are only a run
    Cards ends  # the last card of each column
    Cards cells
    Cards doomed


cdef inline bint has_standard_copy(const Rules* rules, bint whole_runs) noexcept nogil:
    """Whether the copy of this folder for Standard serves a search."""
    return is_standard(rules) and rules.columns == COLUMNS and not whole_runs


cdef inline int columns_of(const AnyRules* rules) noexcept nogil:
    if AnyRules is Standard:
        return COLUMNS
    else:
        return rules.columns


cdef inline bint moves_runs(const AnyRules* rules, const Origin* origin) noexcept nogil:
    if AnyRules is Standard:
        return False
    else:
        return origin.whole_runs


cdef inline Cards alike_of(const AnyRules* rules, const State* state) noexcept nogil:
    if AnyRules is Standard:
        return 0
    else:
        return state.alike


cdef inline int number_of(Cards card) noexcept nogil:
    """NO_CARD if there is none. That entry of a table is spare, which saves a branch."""
    return lowest(card | only(NO_CARD))


cdef inline Cards in_cells(const State* state) noexcept nogil:
    return DECK & ~(state.anchored | state.on_one | state.on_twin | state.home)


cdef inline Cards parents_in_use(
    const AnyRules* rules, const State* state, Cards cards
) noexcept nogil:
    """The cards that these lie on, for those of them that are in runs."""
    cdef Cards on_one = cards & state.on_one & ~state.on_twin
    cdef Cards on_twin = cards & state.on_twin & ~state.on_one
    cdef Cards alike = alike_of(rules, state)
    return one_parent(
        (on_one & ~alike) | twins(on_twin & ~alike)
        | rotate(on_one & alike, 48) | rotate(on_twin & alike, 16)
    )


cdef inline Cards beneath(
    const AnyRules* rules, const Origin* origin, const State* state, Cards card
) noexcept nogil:
    """The card that this one lies on; none in a cell or at the bottom of a column."""
    return (
        (origin.under[number_of(card)] & (<Cards>(not card & state.anchored) - 1))
        | parents_in_use(rules, state, card)
    )


cdef inline void take(const AnyRules* rules, State* state, Cards cards) noexcept nogil:
    """Take cards off the columns. They are then in the cells, until put somewhere else."""
    state.anchored &= ~cards
    state.on_one &= ~cards
    state.on_twin &= ~cards
    state.alike = alike_of(rules, state) & ~cards


cdef inline void put(const AnyRules* rules, State* state, Cards card, Cards parent) noexcept nogil:
    """Put a card that was taken on a parent or, if there is none, in an empty column."""
    if AnyRules is not Standard:
        if (parent | twins(parent)) & card << 1:
            state.alike |= card
            parent = rotate(parent, 16)
    state.on_one |= card & ~one_child(twins(parent))
    state.on_twin |= card & ~one_child(parent)


cdef inline void send_safe_home(
    const AnyRules* rules, const Origin* origin, State* state, Cards exposed
) noexcept nogil:
    """Play safe cards home. `exposed` holds the cells' cards and the columns' last cards.

    This keeps a shortest win, under all rules. Take any win, and send each card that would be built
    on the safe card, or on such a card, home in place of that move: safe_cards() makes sure that it
    can go. Nothing else needs those cards, and no move is added.
    """
    cdef Cards card = first(exposed & safe_cards(rules, state.home))
    while card:
        exposed |= beneath(rules, origin, state, card)
        take(rules, state, card)
        state.home |= card
        card = first(exposed & safe_cards(rules, state.home))


cdef inline Abreast rotate_each(Abreast sets, int by) noexcept nogil:
    return (sets << by) | (sets >> (64 - by))


cdef inline int registers_of(const AnyRules* rules) noexcept nogil:
    """How many registers hold a set for each column."""
    return (columns_of(rules) + ABREAST - 1) // ABREAST


cdef inline void set_frame(
    const AnyRules* rules, const Origin* origin, Cards anchored, Frame* frame
) noexcept nogil:
    cdef const Part* part
    cdef Cards tops = 0
    cdef uint32_t index = 0
    cdef int c, bare_columns = 0
    for c in range(columns_of(rules), registers_of(rules) * ABREAST):
        frame.stack[c] = frame.top[c] = frame.blocking[c] = frame.bare[c] = 0
    for c in range(columns_of(rules)):
        frame.stack[c] = anchored & origin.column[c]
        part = &origin.part[c][count(frame.stack[c])]
        frame.part[c] = part
        frame.top[c] = part.top
        frame.blocking[c] = part.blocking
        frame.bare[c] = <Cards>(not part.top) << bare_columns
        bare_columns += not part.top
        tops |= part.top
        index += part.index
    invariant(index < origin.indexes)
    frame.anchored = anchored
    frame.tops = tops
    frame.index = index
    frame.bare_columns = bare_columns
    frame.doomed = anchored & origin.doomed


cdef inline void spread_out(
    const AnyRules* rules, const Frame* frame, const State* state, Spread* out
) noexcept nogil:
    cdef Cards bottoms = state.on_one & state.on_twin, alike = alike_of(rules, state)
    cdef Cards on_one = state.on_one ^ bottoms, on_twin = state.on_twin ^ bottoms
    cdef Cards left = on_one | on_twin
    cdef Abreast last[PADDED_COLUMNS]
    cdef Abreast runs[PADDED_COLUMNS]
    cdef Abreast child, doomed = everywhere(0), based = doomed
    cdef int bare, i
    for i in range(registers_of(rules)):
        last[i] = load(&frame.top[i * ABREAST])
    for bare in range(frame.bare_columns):
        for i in range(registers_of(rules)):
            last[i] = last[i] | where_any(
                load(&frame.bare[i * ABREAST]) & only(bare), everywhere(first(bottoms))
            )
        bottoms &= bottoms - 1
    for i in range(registers_of(rules)):
        runs[i] = last[i] & ~frame.tops
    while left:  # all runs grow together, as a loop for each would be hard to predict
        left &= parents_in_use(rules, state, left)
        for i in range(registers_of(rules)):
            child = rotate_each(last[i], 47)
            last[i] = (
                (child & (on_one & ~alike)) | (rotate_each(child, 32) & (on_twin & ~alike))
                | (rotate_each(child, 16) & (on_one & alike))
                | (rotate_each(child, 48) & (on_twin & alike))
            )
            runs[i] = runs[i] | last[i]
    for i in range(registers_of(rules)):
        store(&out.run[i * ABREAST], runs[i])
        store(&out.pile[i * ABREAST], runs[i] | load(&frame.stack[i * ABREAST]))
        doomed = doomed | (runs[i] & load(&frame.blocking[i * ABREAST]))
        based = based | where_any(load(&frame.bare[i * ABREAST]), runs[i])
    out.frame = frame
    out.based = join(based)
    out.ends = (frame.tops | state.on_one | state.on_twin) & ~parents_in_use(rules, state, DECK)
    out.cells = in_cells(state)
    out.doomed = frame.doomed | join(doomed)
    invariant(state.anchored == frame.anchored)
    invariant(not state.home & (state.home + ACES))
    invariant(not state.home & (state.anchored | state.on_one | state.on_twin))
    invariant(not state.anchored & (state.on_one | state.on_twin))
    invariant(not bottoms)  # each has a column
    invariant(count(out.cells) <= rules.cells)


cdef inline Cards columns_with(
    const AnyRules* rules, const Spread* spread, Cards cards
) noexcept nogil:
    """All the cards of the columns that hold any of these."""
    cdef Abreast piles = load(spread.pile), found = where_any(piles & cards, piles)
    cdef int i
    for i in range(1, registers_of(rules)):
        piles = load(&spread.pile[i * ABREAST])
        found = found | where_any(piles & cards, piles)
    return join(found)


cdef inline Cards high_cards(
    const AnyRules* rules, const Origin* origin, const Spread* spread
) noexcept nogil:
    cdef Cards high = spread.frame.anchored & origin.high
    cdef int c
    for c in range(columns_of(rules)):
        high |= spread.run[c] & spread.frame.part[c].higher
    return high


cdef inline void anchor_column(
    const AnyRules* rules, Origin* origin, int c, const uint8_t* cards, int depth
) noexcept nogil:
    cdef Part* part = origin.part[c]
    cdef Cards card, suit
    cdef int i
    part[0] = Part(0, 0, 0, 0)
    origin.column[c] = 0
    origin.stride[c] = origin.indexes
    for i in range(depth):
        card = only(cards[i])
        suit = (only(RANKS) - 1) << (cards[i] - rank_of(cards[i]))
        part[i + 1].top = card
        part[i + 1].blocking = part[i].blocking | (suit & ~(2 * card - 1))
        part[i + 1].higher = part[i].higher | (DECK & ~ranks_below(cards[i] + 1))
        part[i + 1].index = part[i].index
        origin.high |= card & part[i].higher
        if card & part[i].blocking:
            origin.doomed |= card
        elif origin.indexes + origin.stride[c] <= 1u << INDEX_BITS:
            origin.indexed |= card
            origin.indexes += origin.stride[c]
            part[i + 1].index += origin.stride[c]
        if part[i].top & ~parents_of(rules, card):
            origin.costly |= card
        origin.under[cards[i]] = part[i].top
        origin.bottoms |= 0 if i else card
        origin.column_of[cards[i]] = c
        origin.column[c] |= card
    card = origin.column[c]
    for i in range(depth):
        card ^= only(cards[i])
        origin.over[cards[i]] = card


cdef inline void set_origin(
    const AnyRules* rules, Origin* origin, const Position* position, bint whole_runs
) noexcept nogil:
    """Make the tables for a start, and its state once the safe cards are home."""
    cdef State* start = &origin.start
    cdef const uint8_t* cards
    cdef Frame frame
    cdef Spread spread
    cdef Cards parent
    cdef int c, depth
    scramble(origin, sizeof(Origin))
    memset(origin.under, 0, sizeof(origin.under))
    origin.over[NO_CARD] = 0
    origin.start = State(0, 0, 0, 0, position.home)
    origin.whole_runs = whole_runs
    origin.bottoms = origin.doomed = origin.high = origin.indexed = 0
    origin.costly = 0 if whole_runs else DECK
    origin.indexes = 1
    for c in range(columns_of(rules)):
        cards = position.column[c]
        depth = position.length[c]
        while depth:
            parent = only(cards[depth - 2]) if depth > 1 else 0
            if parent & ~parents_of(rules, only(cards[depth - 1])):
                break
            depth -= 1
            put(rules, start, only(cards[depth]), parent)
        anchor_column(rules, origin, c, cards, depth)
        start.anchored |= origin.column[c]
    set_frame(rules, origin, start.anchored, &frame)
    spread_out(rules, &frame, start, &spread)
    send_safe_home(rules, origin, start, spread.ends | spread.cells)


cdef inline Cards lowest_of_suits(Cards cards) noexcept nogil:
    cards |= ACES << RANKS
    return cards & ~(cards - ACES) & DECK
