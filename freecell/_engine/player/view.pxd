# How FreeCell's simulated player sees a position, and what it thinks of it.
#
# Frozen: any change in behaviour here changes grades, and needs a new GRADER_VERSION. So it shares
# no state, move or weight with the searches, and uses only integers of fixed width.
#
# A column is its buried cards, which lie as they did at the start, under one run. The run is empty
# only in an empty column. A position with no buried card is won.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    ACES, BYTES, COLUMNS, DECK, DECK_SIZE, MIX_A, MIX_B, NO_CARD, RANKS, Cards, children,
    count, lowest, next_home, only, parents, rank_of, ranks_below, twins,
)
from freecell._engine.base.position cimport Position, cell_cards
from freecell._engine.player.chance cimport place_of, relabel, relabel_all, seed_of

cdef enum:
    PLAYER_CELLS = 7  # the most that this player can use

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
    Cards top  # the run's uncovered card; none in an empty column
    Cards base  # its deepest card
    Cards cards  # all that are left
    uint64_t depth  # how many lie under the run, in this column's byte of View.depths
    uint64_t top_card  # likewise for View.top_cards
    uint64_t other_bytes
    int32_t change  # in the columns' disorder, when this run is uncovered
    int32_t per_card  # the disorder of each card that lies on it

cdef struct Layout:  # what the starting position settles once and for all
    Stretch stretch[COLUMNS][DECK_SIZE + 1]
    uint8_t column[64]  # of each card
    uint8_t height[64]  # cards under it; DECK_SIZE if it did not start in a column
    int cell_count
    int32_t crowding[PLAYER_CELLS + 1][COLUMNS + 1]  # disorder, by the cells and the columns in use

cdef struct View:
    Cards run[COLUMNS]
    Cards cells
    Cards home
    Cards tops  # the uncovered card of each run
    Cards bases  # the deepest card of each run
    uint64_t depths  # a byte a column: its buried cards
    uint64_t top_cards  # a byte a column: its uncovered card, or NO_CARD
    int32_t running  # all of the disorder but the terms in disorder(); moves keep it up to date


cdef inline int byte_at(uint64_t word, int column) noexcept nogil:
    return (word >> 8 * column) & 255


cdef inline uint64_t with_byte(uint64_t word, int column, uint64_t value) noexcept nogil:
    return word & ~(<uint64_t>255 << 8 * column) | value << 8 * column


cdef inline int buried_cards(const View* view) noexcept nogil:
    return view.depths * BYTES >> 56


cdef inline int column_showing(const View* view, int card) noexcept nogil:
    """The first column whose uncovered card this is; NO_CARD finds an empty one. One must be."""
    return lowest(((view.top_cards ^ card * BYTES) - BYTES) & BYTES << 7) >> 3


cdef inline uint64_t look_of(const View* view) noexcept nogil:
    """A hash by which the player recognises a position. Its high bits are the best."""
    cdef uint64_t look = (view.depths * MIX_A ^ view.cells) * MIX_B
    look = ((look ^ look >> 32) + view.home) * MIX_A
    return ((look ^ look >> 32) + view.tops) * MIX_B


cdef inline const Stretch* buried_part(
    const Layout* layout, const View* view, int column
) noexcept nogil:
    return &layout.stretch[column][byte_at(view.depths, column)]


cdef inline int burden(const Stretch* buried, const View* view) noexcept nogil:
    """The disorder of each card of the run that lies on these buried cards."""
    return buried.per_card + OVER_NEXT * count(buried.cards & (view.home + ACES))


cdef inline void uncover(const Layout* layout, View* view, int column) noexcept nogil:
    """Take a column's whole run away, which uncovers the next."""
    cdef const Stretch* stretch = buried_part(layout, view, column)
    cdef Cards run = view.run[column], freed = (stretch.run ^ stretch.top) & (view.home + ACES)
    view.running += stretch.change - burden(stretch, view) * count(run)
    while freed:  # next cards for the foundations that are covered, but no longer buried
        view.running -= OVER_NEXT * count(stretch.run & ranks_below(lowest(freed)))
        freed &= freed - 1
    view.tops = view.tops & ~run | stretch.top
    view.bases = view.bases & ~run | stretch.base
    view.run[column] = stretch.run
    view.depths = view.depths & stretch.other_bytes | stretch.depth
    view.top_cards = view.top_cards & stretch.other_bytes | stretch.top_card


cdef inline void take(const Layout* layout, View* view, int column, Cards cards) noexcept nogil:
    """Take the last cards of a column's run, one or more."""
    cdef Cards rest = view.run[column] & ~cards
    if not rest:
        uncover(layout, view, column)
        return
    cdef int size = count(cards)
    cdef int top = lowest(rest & ACES << rank_of(byte_at(view.top_cards, column)) + size)
    view.running -= burden(buried_part(layout, view, column), view) * size
    view.tops = view.tops & ~cards | only(top)
    view.run[column] = rest
    view.top_cards = with_byte(view.top_cards, column, top)


cdef inline void lay(
    const Layout* layout, View* view, int column, Cards cards, int top
) noexcept nogil:
    """Lay a run that ends in `top` on a column. For an empty one the caller adds the base."""
    view.running += burden(buried_part(layout, view, column), view) * count(cards)
    view.tops = view.tops & ~view.run[column] | only(top)
    view.run[column] |= cards
    view.top_cards = with_byte(view.top_cards, column, top)


cdef inline int cards_over(const Layout* layout, const View* view, int card) noexcept nogil:
    """How many cards lie on a card that is buried; none for any other."""
    cdef int column = layout.column[card]
    cdef int above = byte_at(view.depths, column) - layout.height[card] - 1
    return (above + count(view.run[column])) & -<int>(above >= 0)


cdef inline void send_home(const Layout* layout, View* view, int card) noexcept nogil:
    """Put a card on its foundation. The caller takes it from its place."""
    view.home |= only(card)
    view.running += OVER_NEXT * cards_over(layout, view, card + 1) - NOT_HOME


cdef inline int in_cell(int rank) noexcept nogil:
    return RANK_IN_CELL * rank + KING_IN_CELL * (rank == RANKS - 1)


cdef inline void fill_cells(View* view, Cards cards, int lowest_rank) noexcept nogil:
    """Put a run, or no card, into the cells."""
    cdef int size = count(cards)
    view.cells |= cards
    view.running += RANK_IN_CELL * (size * lowest_rank + (size * (size - 1) >> 1))
    view.running += KING_IN_CELL * count(cards & ACES << RANKS - 1)


cdef inline void free_cell(View* view, int card) noexcept nogil:
    view.cells ^= only(card)
    view.running -= in_cell(rank_of(card))


cdef inline void set_cells(Layout* layout, int cell_count) noexcept nogil:
    """Give the player so many cells."""
    cdef int held, used, free, empty
    layout.cell_count = cell_count
    for held in range(cell_count + 1):
        for used in range(COLUMNS + 1):
            free, empty = cell_count - held, COLUMNS - used
            layout.crowding[held][used] = (
                TWO_CELLS_FREE * (free == 2) + ONE_CELL_FREE * (free == 1)
                + NO_CELL_FREE * (free == 0) + NEXT_EMPTY_COLUMN * empty
                + (FIRST_EMPTY_COLUMN - NEXT_EMPTY_COLUMN) * (empty != 0)
            )


cdef inline int disorder(const Layout* layout, const View* view) noexcept nogil:
    """How bad a position looks. It is never below NO_DISORDER."""
    return (
        view.running
        + layout.crowding[count(view.cells)][count(view.tops)]
        + TWIN_SHOWING * count(view.tops & twins(view.tops))
        + RUN_CAN_MOVE * count(view.bases & children(view.tops))
    )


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
    cdef int depth = 0, shift = 8 * column
    memset(stretches, 0, sizeof(Stretch))
    stretches[0].top_card = <uint64_t>NO_CARD << shift
    stretches[0].other_bytes = ~(<uint64_t>255 << shift)
    for i in range(length):
        stretch = &stretches[i + 1]
        stretch[0] = stretches[i]
        if not parents(only(cards[i])) & stretch.top:
            stretch.run, stretch.base, depth = 0, only(cards[i]), i
        stretch.run |= only(cards[i])
        stretch.cards |= only(cards[i])
        stretch.top = only(cards[i])
        stretch.depth = <uint64_t>depth << shift
        stretch.top_card = <uint64_t>cards[i] << shift
        stretch.per_card = OVER_BURIED
        stretch.change = cost[depth] - cost[i + 1] + OVER_BURIED * (depth != 0) * count(stretch.run)
    view.running += cost[length]
    view.depths = with_byte(view.depths, column, length)
    uncover(layout, view, column)


cdef inline uint64_t sit_down(const Position* start, Layout* layout, View* view) noexcept nogil:
    """Fill in a layout and its first view. Returns a seed that depends on the cards alone."""
    cdef uint8_t cards[DECK_SIZE]
    cdef int c, i, symmetry
    cdef uint64_t seed = seed_of(start, &symmetry)
    memset(view, 0, sizeof(View))
    memset(layout.column, 0, sizeof(layout.column))
    memset(layout.height, DECK_SIZE, sizeof(layout.height))
    set_cells(layout, start.rules.cells)
    view.cells = relabel_all(cell_cards(start), symmetry)
    view.home = DECK  # no card is next while the columns are laid out
    for c in range(COLUMNS):
        for i in range(start.length[c]):
            cards[i] = relabel(start.column[c][i], symmetry)
        add_column(layout, view, place_of(start, c, symmetry), cards, start.length[c])
    view.home = relabel_all(start.home, symmetry)
    view.running += NOT_HOME * (DECK_SIZE - count(view.home))
    for i in range(64):
        if next_home(view.home) & only(i):
            view.running += OVER_NEXT * cards_over(layout, view, i)
        if view.cells & only(i):
            view.running += in_cell(rank_of(i))
    return seed
