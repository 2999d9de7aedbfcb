# How the simulated player sees a position, and what it thinks of it.
#
# Frozen: any change in behaviour here changes grades, and needs a new GRADER_VERSION. So it shares
# no state, move or weight with the searches, and uses only integers of fixed width.
#
# A column is its buried cards, which lie as they did at the start, under one run. The run is empty
# only in an empty column. A position with no buried card is won.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    ACES, BYTES, COLUMNS, DECK, DECK_SIZE, MIX_A, MIX_B, NO_CARD, RANKS, Cards, children, count,
    lowest, next_home, only, parents, rank_of, twins,
)
from freecell._engine.base.position cimport Position, cell_cards

# What the player dislikes; the sum is a position's "disorder". The numbers describe a sensible
# player, not the strongest one. They are part of the model, so no command retunes them.
cdef enum:
    NOT_HOME = 10  # a card
    BURIED = 26  # a card
    FIRST_BURIED = 24  # more for a column's first buried card, and its second: it is nearly empty
    SECOND_BURIED = 10
    OVER_LOWER = 4  # a rank by which a card exceeds the lowest buried under it
    OVER_SMALL = 1  # a rank by which each card buried under a card is lower than a four
    OVER_NEXT = 10  # a card that lies on a buried card which the foundations take next
    OVER_BURIED = 4  # a card of a run that lies on buried cards
    RANK_IN_CELL = 3
    KING_IN_CELL = 24
    TWO_CELLS_FREE = 55
    ONE_CELL_FREE = 155
    NO_CELL_FREE = 305
    FIRST_EMPTY_COLUMN = -150
    NEXT_EMPTY_COLUMN = -110
    RUN_CAN_MOVE = -42
    TWIN_SHOWING = 4  # an uncovered card whose twin is uncovered too: they take the same cards
    NO_DISORDER = FIRST_EMPTY_COLUMN + 7 * NEXT_EMPTY_COLUMN  # every card is home

cdef struct Stretch:  # the run at the end of a column, once only so many of its cards are left
    Cards run
    int32_t change  # in the columns' disorder, when this run is uncovered
    uint8_t top
    uint8_t base
    uint8_t depth  # cards under it

cdef struct Layout:  # what the starting position settles once and for all
    Stretch stretch[COLUMNS][DECK_SIZE + 1]
    uint8_t column[64]  # of each card
    uint8_t height[64]  # cards under it; DECK_SIZE if it did not start in a column
    int cell_count

cdef struct View:
    Cards run[COLUMNS]
    Cards cells
    Cards home
    Cards tops  # the uncovered card of each run
    Cards bases  # the deepest card of each run
    uint64_t depths  # a byte a column: its buried cards
    uint64_t top_cards  # a byte a column: its uncovered card, or NO_CARD
    int32_t in_columns  # the part of the disorder that moves keep up to date


cdef inline int byte_at(uint64_t word, int column) noexcept nogil:
    return (word >> 8 * column) & 255


cdef inline uint64_t with_byte(uint64_t word, int column, uint64_t value) noexcept nogil:
    return word & ~(<uint64_t>255 << 8 * column) | value << 8 * column


cdef inline int buried_cards(const View* view) noexcept nogil:
    return view.depths * BYTES >> 56


cdef inline int column_showing(const View* view, int card) noexcept nogil:
    """The first column whose uncovered card this is; NO_CARD finds an empty one. One must be."""
    return lowest(((view.top_cards ^ card * BYTES) - BYTES) & BYTES << 7) >> 3


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    word *= MIX_A
    word = (word ^ word >> 32) * MIX_B
    return word ^ word >> 32


cdef inline uint64_t look_of(const View* view) noexcept nogil:
    """A hash by which the player recognises a position. Its high bits are the best."""
    cdef uint64_t look = (view.depths * MIX_A ^ view.cells) * MIX_B
    look = ((look ^ look >> 32) + view.home) * MIX_A
    return ((look ^ look >> 32) + view.tops) * MIX_B


cdef inline void uncover(const Layout* layout, View* view, int column) noexcept nogil:
    """Take a column's whole run away, which uncovers the next."""
    cdef int depth = byte_at(view.depths, column)
    cdef const Stretch* stretch = &layout.stretch[column][depth]
    cdef Cards run = view.run[column]
    view.in_columns += stretch.change - OVER_BURIED * (depth != 0) * count(run)
    view.tops = (view.tops & ~run | only(stretch.top)) & DECK
    view.bases = (view.bases & ~run | only(stretch.base)) & DECK
    view.run[column] = stretch.run
    view.depths = with_byte(view.depths, column, stretch.depth)
    view.top_cards = with_byte(view.top_cards, column, stretch.top)


cdef inline void take(const Layout* layout, View* view, int column, Cards cards) noexcept nogil:
    """Take the last cards of a column's run, one or more."""
    cdef Cards rest = view.run[column] & ~cards
    if not rest:
        uncover(layout, view, column)
        return
    cdef int size = count(cards)
    cdef int top = lowest(rest & ACES << rank_of(byte_at(view.top_cards, column)) + size)
    view.in_columns -= OVER_BURIED * (byte_at(view.depths, column) != 0) * size
    view.tops = view.tops & ~cards | only(top)
    view.run[column] = rest
    view.top_cards = with_byte(view.top_cards, column, top)


cdef inline void lay(View* view, int column, Cards cards, int top) noexcept nogil:
    """Lay a run that ends in `top` on a column. For an empty one the caller adds the base."""
    view.in_columns += OVER_BURIED * (byte_at(view.depths, column) != 0) * count(cards)
    view.tops = view.tops & ~view.run[column] | only(top)
    view.run[column] |= cards
    view.top_cards = with_byte(view.top_cards, column, top)


cdef inline int disorder(const Layout* layout, const View* view) noexcept nogil:
    """How bad a position looks. It is never below NO_DISORDER."""
    cdef int free = layout.cell_count - count(view.cells), empty = COLUMNS - count(view.tops)
    cdef int card, column, above
    cdef int total = (
        view.in_columns
        + NOT_HOME * (DECK_SIZE - count(view.home))
        + KING_IN_CELL * count(view.cells & ACES << RANKS - 1)
        + TWIN_SHOWING * count(view.tops & twins(view.tops))
        + RUN_CAN_MOVE * count(view.bases & children(view.tops))
        + TWO_CELLS_FREE * (free == 2) + ONE_CELL_FREE * (free == 1) + NO_CELL_FREE * (free == 0)
        + NEXT_EMPTY_COLUMN * empty + (FIRST_EMPTY_COLUMN - NEXT_EMPTY_COLUMN) * (empty != 0)
    )
    cdef Cards wanted = next_home(view.home), held = view.cells
    while wanted:
        card = lowest(wanted)
        wanted &= wanted - 1
        column = layout.column[card]
        above = byte_at(view.depths, column) - layout.height[card] - 1
        total += OVER_NEXT * (above >= 0) * (above + count(view.run[column]))
    while held:
        total += RANK_IN_CELL * rank_of(lowest(held))
        held &= held - 1
    return total


# A position is as hard with its columns in another order, or with suits swapped so that the colours
# still pair up. The player sees all of these as one, so they get one grade.
cdef inline int relabel(int card, int symmetry) noexcept nogil:
    """The card under one of the eight ways to swap suits."""
    cdef int suit = card >> 4
    return 16 * (((4 - suit if symmetry & 4 else suit) + symmetry) & 3) + rank_of(card)


cdef inline Cards relabel_all(Cards cards, int symmetry) noexcept nogil:
    cdef Cards result = 0
    while cards:
        result |= only(relabel(lowest(cards), symmetry))
        cards &= cards - 1
    return result


cdef inline uint64_t fingerprint(const Position* start, int symmetry) noexcept nogil:
    """A hash of the relabelled cards that ignores the order of the columns and of the cells."""
    cdef uint64_t one, total = scramble(~relabel_all(cell_cards(start), symmetry))
    cdef int c, i
    for c in range(COLUMNS):
        one = 0
        for i in range(start.length[c]):
            one = scramble(one + 1 + relabel(start.column[c][i], symmetry))
        total += one
    return total


cdef inline void add_column(
    Layout* layout, View* view, int column, const uint8_t* cards, int length
) noexcept nogil:
    cdef int32_t cost[DECK_SIZE + 1]  # of so many buried cards and the card that lies on them
    cdef int i, rank, least = RANKS, small = 0
    cdef Stretch* stretches = layout.stretch[column]
    cdef Stretch* stretch
    cost[0] = 0
    for i in range(length):
        layout.column[cards[i]] = column
        layout.height[cards[i]] = i
        rank = rank_of(cards[i])
        least = min(least, rank)
        if i:
            cost[i] = cost[i - 1] + BURIED + OVER_LOWER * (rank - least) + OVER_SMALL * small
            cost[i] += FIRST_BURIED * (i == 1) + SECOND_BURIED * (i == 2)
        small += max(3 - rank, 0)
        cost[i + 1] = cost[i]
    stretches[0] = Stretch(run=0, change=0, top=NO_CARD, base=NO_CARD, depth=0)
    for i in range(length):
        stretch = &stretches[i + 1]
        if i and parents(only(cards[i])) & only(cards[i - 1]):
            stretch[0] = stretches[i]
        else:
            stretch[0] = Stretch(run=0, change=0, top=NO_CARD, base=cards[i], depth=i)
        stretch.run |= only(cards[i])
        stretch.top = cards[i]
        stretch.change = cost[stretch.depth] - cost[i + 1]
        stretch.change += OVER_BURIED * (stretch.depth != 0) * count(stretch.run)
    view.in_columns += cost[length]
    view.depths = with_byte(view.depths, column, length)
    uncover(layout, view, column)


cdef inline uint64_t sit_down(const Position* start, Layout* layout, View* view) noexcept nogil:
    """Fill in a layout and its first view. Returns a seed that depends on the cards alone."""
    cdef uint8_t cards[DECK_SIZE]
    cdef int deepest[COLUMNS]
    cdef int c, i, place, symmetry = 0
    cdef uint64_t other, seed = fingerprint(start, 0)
    for i in range(1, 8):
        other = fingerprint(start, i)
        if other < seed:
            seed, symmetry = other, i
    memset(view, 0, sizeof(View))
    memset(layout.column, 0, sizeof(layout.column))
    memset(layout.height, DECK_SIZE, sizeof(layout.height))
    layout.cell_count = start.rules.cells
    view.cells = relabel_all(cell_cards(start), symmetry)
    view.home = relabel_all(start.home, symmetry)
    for c in range(COLUMNS):
        deepest[c] = relabel(start.column[c][0], symmetry) if start.length[c] else 64 + c
    for c in range(COLUMNS):
        place = 0
        for i in range(COLUMNS):
            place += deepest[i] < deepest[c]
        for i in range(start.length[c]):
            cards[i] = relabel(start.column[c][i], symmetry)
        add_column(layout, view, place, cards, start.length[c])
    return seed
