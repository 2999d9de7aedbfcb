# What the fast search values. Lower is better. The numbers are in freecell/data/weights.json, which
# `python benchmarks/tune.py` writes.

cdef struct Weights:
    # For each card that is buried or an anchor, from what lies under it in the start.
    int buried
    int misplaced  # it lies above a lower card
    int excess_rank  # a rank by which it exceeds the lowest card under it
    int over_own_suit  # a lower card of its suit under it
    int over_parent  # a card that it fits on under it
    int over_both_parents
    int buried_rank  # a rank by which it is below a king
    int anchor  # it does not fit on the card under it
    int last_anchor  # moving it leaves its column a single run

    # For a position.
    int not_home
    int no_free_cell
    int one_free_cell
    int two_free_cells
    int three_free_cells
    int one_empty_column
    int two_empty_columns
    int more_empty_columns
    int cell_with_empty_column  # a free cell, while a column is empty
    int run_on_buried  # a card of a top run that covers buried cards
    int run_on_next  # such a card, for each next foundation card under it
    int next_buried  # a buried next foundation card
    int next_depth  # a buried card in its column
    int stranded_cell_card  # no parent of it is in a top run
    int high_cell_card  # a ten or above
    int cell_king
    int high_base  # a column that is one run from a jack or above
    int king_base
    int runs_that_fit  # a top run that fits on an exposed card
    int uneven_home  # a card home whose rank is not home in both suits of the other colour
    int crowded  # a position with the same buried cards was searched before
    int crowded_visit  # for each such position

    # For moving a whole top run, from what that exposes.
    int exposes_next
    int next_below  # a next foundation card anywhere under it
    int next_two_below  # one in the second run down
    int second_next_below
    int second_next_exposed
    int exposes_cell_parent
    int exposes_run_parent
    int exposes_mover  # the exposed run fits on an exposed card
    int exposed_run_card
    int empties_column
    int moved_card

    # For each kind of move.
    int to_parent
    int to_cells
    int to_cells_high  # a ten or above
    int to_cells_parent_in_run
    int to_cells_wanted  # another run fits on it
    int to_empty
    int to_empty_rank
    int to_empty_card
    int to_empty_cell_child  # a cell card fits on the run
    int last_empty  # it fills the only empty column
    int split
    int split_frees_next
    int dig
    int dig_card  # a card lifted off the foundation card
    int dig_uneven
    int dig_foot  # the foundation card is its run's deepest
    int dig_follows  # the next card of its suit is in a top run or a cell
    int cell_home
    int cell_to_empty
    int cell_to_empty_rank
    int cell_to_empty_child  # another cell card or a top run fits on it
