# How the relatives' simulated player sees a position under any rules, and how it moves cards.
# Frozen, like view.pxd.
#
# As there, a column is its buried cards, which lie as they did at the start, under one run. The run
# is empty only in an empty column, and a position with no buried card is won. A run has one card of
# each rank, so a set holds it.

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport (
    DECK_SIZE, RANKS, Cards, count, lowest, next_home, only, rank_of,
)
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.position cimport Position, cell_cards
from freecell._engine.base.rules cimport Rules, children_of, fillers, parents_of
from freecell._engine.player.chance cimport place_of, relabel, relabel_all, scramble, seed_of

# What the player dislikes; the sum is a position's "disorder". The numbers are round ones that
# describe a sensible player. They are part of the model, so no command retunes them.
cdef enum:
    IN_PLAY = 10  # a card that is not home
    COVERED = 26  # a buried card
    ON_LOWER = 4  # a rank by which a buried card, or a run, exceeds the lowest buried under it
    ON_NEXT = 10  # a card that lies on a buried card which the foundations take next
    ON_COVERED = 4  # a card of a run that lies on buried cards
    HELD = 40  # a card in a cell
    HELD_RANK = 3
    CROWDED = 240  # less by half for each cell that is free
    ROOM = -120  # an empty column that takes any card
    ROOM_FOR_KINGS = -30  # one that takes only kings
    MOVABLE = -42  # a run that fits on another

cdef struct Depth:  # a column, once only so many of its cards are left
    Cards run  # at their end
    int16_t disorder  # of them all, if they are buried
    uint8_t under  # how many lie under that run
    uint8_t least  # their lowest rank

cdef struct Ground:  # what the starting position settles once and for all
    Rules rules
    Depth depths[COLUMN_PLACES][DECK_SIZE + 1]
    uint8_t height[64]  # of each card that started in a column: the cards under it
    uint8_t column[64]

cdef struct Scene:
    Cards cells
    Cards home
    Cards tops  # the uncovered card of each run
    Cards bases  # the deepest card of each run
    Cards buried
    Cards run[COLUMN_PLACES]
    uint8_t depth[COLUMN_PLACES]  # how many of a column's cards are buried


cdef inline void set_run(
    const Ground* ground, Scene* scene, int column, Cards run
) noexcept nogil:
    """Make these cards a column's run. With none, the buried cards give up their last run."""
    cdef const Depth* left
    scene.tops &= ~scene.run[column]
    scene.bases &= ~scene.run[column]
    if not run:
        left = &ground.depths[column][scene.depth[column]]
        run, scene.depth[column] = left.run, left.under
        scene.buried &= ~run
    scene.run[column] = run
    scene.tops |= run & ~parents_of(&ground.rules, run)
    scene.bases |= run & ~children_of(&ground.rules, run)


cdef inline int column_with(const Scene* scene, Cards cards) noexcept nogil:
    """The column whose run has these cards; with none, the first empty one. One must be."""
    cdef int column = 0
    if cards:
        while not scene.run[column] & cards:
            column += 1
    else:
        while scene.run[column]:
            column += 1
    return column


cdef inline void remove(const Ground* ground, Scene* scene, Cards cards) noexcept nogil:
    """Take a card from its cell, or the last cards of a run from their column."""
    cdef int column
    if scene.cells & cards:
        scene.cells ^= cards
    else:
        column = column_with(scene, cards)
        set_run(ground, scene, column, scene.run[column] & ~cards)


cdef inline void move_onto(
    const Ground* ground, Scene* scene, Cards cards, Cards parent
) noexcept nogil:
    """Move cards onto an uncovered one, or with no parent into an empty column."""
    cdef int target = column_with(scene, parent)
    remove(ground, scene, cards)
    set_run(ground, scene, target, scene.run[target] | cards)


cdef inline int free_cells(const Ground* ground, const Scene* scene) noexcept nogil:
    return ground.rules.cells - count(scene.cells)


cdef inline int empty_columns(const Ground* ground, const Scene* scene) noexcept nogil:
    return ground.rules.columns - count(scene.tops)


cdef inline uint64_t look_of_scene(const Scene* scene) noexcept nogil:
    """A hash by which the player recognises a position. Its high bits are the best."""
    return scramble(scramble(scramble(scene.buried ^ scene.home << 1) + scene.cells) + scene.tops)


cdef inline int disorder_of_scene(const Ground* ground, const Scene* scene) noexcept nogil:
    """How bad a position looks."""
    cdef const Rules* rules = &ground.rules
    cdef const Depth* left
    cdef int column, card, room = 0
    cdef int total = IN_PLAY * (DECK_SIZE - count(scene.home))
    cdef Cards cards = scene.cells
    for column in range(rules.columns):
        if scene.depth[column]:
            left = &ground.depths[column][scene.depth[column]]
            total += left.disorder + ON_COVERED * count(scene.run[column])
            card = lowest(scene.run[column] & scene.bases)
            total += ON_LOWER * max(rank_of(card) - left.least, 0)
    while cards:
        total += HELD + HELD_RANK * rank_of(lowest(cards))
        cards &= cards - 1
    cards = next_home(scene.home) & scene.buried
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        column = ground.column[card]
        total += ON_NEXT * (scene.depth[column] - ground.height[card] - 1)
        total += ON_NEXT * count(scene.run[column])
    if fillers(rules):
        room = ROOM if fillers(rules) & 1 else ROOM_FOR_KINGS
    return (
        total + (CROWDED >> free_cells(ground, scene)) + room * empty_columns(ground, scene)
        + MOVABLE * count(scene.bases & children_of(rules, scene.tops))
    )


cdef inline void add_card(Ground* ground, Scene* scene, int column, int card) noexcept nogil:
    """Bury one more card in a column."""
    cdef int height = scene.depth[column]
    cdef Depth* left = &ground.depths[column][height + 1]
    left[0] = ground.depths[column][height]
    if not parents_of(&ground.rules, only(card)) & left.run & ~parents_of(&ground.rules, left.run):
        left.run, left.under = 0, height
    left.run |= only(card)
    left.least = min(<int>left.least, rank_of(card))
    left.disorder += COVERED + ON_LOWER * (rank_of(card) - left.least)
    ground.column[card], ground.height[card] = column, height
    scene.buried |= only(card)
    scene.depth[column] += 1


cdef inline uint64_t set_scene(const Position* start, Ground* ground, Scene* scene) noexcept nogil:
    """Fill in the ground and its first scene. Returns a seed that depends on the cards alone."""
    cdef int c, i, column, symmetry
    cdef uint64_t seed = seed_of(start, &symmetry)
    ground.rules = start.rules
    memset(scene, 0, sizeof(Scene))
    scene.cells = relabel_all(cell_cards(start), symmetry)
    scene.home = relabel_all(start.home, symmetry)
    for c in range(start.rules.columns):
        column = place_of(start, c, symmetry)
        ground.depths[column][0] = Depth(0, 0, 0, RANKS)
        for i in range(start.length[c]):
            add_card(ground, scene, column, relabel(start.column[c][i], symmetry))
        set_run(ground, scene, column, 0)
    return seed
