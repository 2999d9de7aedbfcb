# The weights of the beam's score (score.pxd), in whole numbers.
#
# Each has an early value, for 52 anchored cards, and a late one, for none. It moves evenly from one
# to the other. The features overlap, so a single weight's sign says little.

from freecell._engine.base.bits cimport DECK_SIZE

cdef struct BeamWeights:  # only ints: blend() and the tuner read it as an array
    int detour  # each one already made
    int estimate  # each one that anchored_detours() foresees
    # Anchored cards:
    int doomed_anchored
    int doomed_rank  # each rank of those
    int doomed_depth  # each anchored card on one of those
    int disorder  # a card above one of lower rank
    int excess  # each rank by which it exceeds the lowest of those
    int above_parent  # a card above one that it fits on
    int on_parent  # directly so
    int no_parent  # a card above one of lower rank, and above all that it fits on
    int anchored_rank
    int buried  # each 16th of: the cards on a card, times the ranks above its own
    int anchored_column  # a column that has anchored cards
    int depth_squared  # each 4th of the square of their number
    # Columns:
    int in_run  # a card in a run on anchored cards
    int doomed_in_run
    int disorder_in_run
    int run_wait  # for each of those, a anchored card below it in its suit
    int bottom_rank  # each rank of a card that is the bottom of a run and of its column
    int end_fits  # a column's last card that fits on another
    int disordered_end_fits  # the same, if it is above a lower rank
    int second_fits  # the same, for the anchored card under a last one
    int open_end  # a column's last card that a anchored card fits on
    int awaited_end  # the same, if that card is doomed
    int twin_ends
    int shortest_column  # a card in the shortest column that has anchored cards
    # Free space:
    int in_cell
    int cell_rank
    int cell_wait  # for each cell's card, a anchored card below it in its suit
    int cell_stranded  # for each cell's card, a card on the less covered of its parents
    int cell_on_cell  # a cell's card that fits on another
    int cell_fits  # a cell's card that fits on a column
    int no_room  # no free cell or empty column
    int little_room  # just one
    int empty_column
    # Foundations:
    int not_home
    int not_ready  # a moved card that waits for a anchored card of its suit
    int cover  # a card on a suit's lowest anchored card
    int least_cover  # the same, for the one of those that is least covered
    int in_reach  # one of those with no more cards on it than there is room for
    int second_cover  # a card on a suit's second lowest anchored card
    int lagging_rank  # the rank of the lowest anchored card


cdef inline void blend(
    BeamWeights* weights, const BeamWeights* early, const BeamWeights* late, int anchored
) noexcept nogil:
    cdef unsigned i
    for i in range(sizeof(BeamWeights) // sizeof(int)):
        (<int*>weights)[i] = (
            (<const int*>early)[i] * anchored + (<const int*>late)[i] * (DECK_SIZE - anchored)
        ) // DECK_SIZE


cdef inline void set_default_weights(BeamWeights* early, BeamWeights* late) noexcept nogil:
    # From `python benchmarks/tuning/beam.py`.
    early.detour, late.detour = 240, 784
    early.estimate, late.estimate = -2, 567
    early.doomed_anchored, late.doomed_anchored = 13, 934
    early.doomed_rank, late.doomed_rank = -4, -37
    early.doomed_depth, late.doomed_depth = 27, -22
    early.disorder, late.disorder = -113, 13
    early.excess, late.excess = 19, 62
    early.above_parent, late.above_parent = 8, 48
    early.on_parent, late.on_parent = 62, -87
    early.no_parent, late.no_parent = 159, 80
    early.anchored_rank, late.anchored_rank = 33, 2
    early.buried, late.buried = -16, -19
    early.anchored_column, late.anchored_column = -573, -600
    early.depth_squared, late.depth_squared = -109, -43
    early.in_run, late.in_run = -1, 76
    early.doomed_in_run, late.doomed_in_run = 72, 516
    early.disorder_in_run, late.disorder_in_run = 120, 157
    early.run_wait, late.run_wait = 25, 67
    early.bottom_rank, late.bottom_rank = -26, -18
    early.end_fits, late.end_fits = -82, 1
    early.disordered_end_fits, late.disordered_end_fits = -83, -43
    early.second_fits, late.second_fits = -67, -25
    early.open_end, late.open_end = -107, 13
    early.awaited_end, late.awaited_end = -22, -76
    early.twin_ends, late.twin_ends = -12, 3
    early.shortest_column, late.shortest_column = 92, -29
    early.in_cell, late.in_cell = 177, -247
    early.cell_rank, late.cell_rank = 33, 28
    early.cell_wait, late.cell_wait = 8, 60
    early.cell_stranded, late.cell_stranded = 29, -10
    early.cell_on_cell, late.cell_on_cell = -78, -3
    early.cell_fits, late.cell_fits = -21, -73
    early.no_room, late.no_room = 471, 244
    early.little_room, late.little_room = 160, 17
    early.empty_column, late.empty_column = -1355, -234
    early.not_home, late.not_home = -5, 78
    early.not_ready, late.not_ready = 17, -25
    early.cover, late.cover = 133, 22
    early.least_cover, late.least_cover = 49, 81
    early.in_reach, late.in_reach = -22, 16
    early.second_cover, late.second_cover = 47, -9
    early.lagging_rank, late.lagging_rank = -51, 77
