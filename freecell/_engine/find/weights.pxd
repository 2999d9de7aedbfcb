# What the fast search values; lower is better. freecell/data/weights.json holds the numbers, and
# `python -m benchmarks.tuning.find` makes them.
#
# A card is useful if it can go home, fits on an exposed card, or takes a cell card or a top run.
# The weights marked * do not count under Standard rules.

cdef struct Weights:
    # For each anchor, from what lies under it.
    int anchor
    int anchor_height  # for each card under it
    int anchor_excess  # for each rank by which it exceeds the lowest card under it
    int over_both_parents  # or over all that it has, in other games
    int over_one_card
    int over_own_suit  # * a lower card of its suit, which makes the anchor a "blocker"
    int king_anchor  # *

    # For a position.
    int card_home
    int no_free_cell
    int one_free_cell
    int two_free_cells
    int three_free_cells
    int further_free_cell  # for each beyond four
    int first_empty_column
    int further_empty_column
    int free_cell_and_column  # a free cell, while a column is empty
    int stranded_cell_card  # no parent of it is within reach
    int high_cell_card  # a ten or above
    int cell_card_awaits_anchor  # it fits on an anchor
    int stacked_card  # any card that lies on a parent
    int covered_anchor  # * an anchor above a lower card, with a card stacked on it
    int covered_blocker  # * the same for a blocker
    int next_in_reach  # a next foundation card that the cells can dig out
    int crowded  # a position with the same anchors was searched before
    int crowded_visit  # for each such position
    int first_choice_tried

    # For moving a whole top run, from what lies under it.
    int exposes_next  # a next foundation card
    int exposes_mover  # a card that fits on an exposed one
    int exposes_useful
    int exposes_cell_parent  # a card that takes a cell card
    int second_useful
    int second_leaves  # it can go home, or fits on an exposed card
    int third_useful
    int next_below  # a next foundation card anywhere under it
    int empties_column
    int leaves_one_card

    # For each kind of move. Ranks count from the ace, and cards from the second of a run.
    int to_parent
    int to_cells
    int to_cells_card
    int to_cells_rank
    int to_empty
    int to_empty_card
    int to_empty_rank
    int fills_last_empty
    int split_to_empty  # part of a run
    int split_to_empty_frees_next
    int split_to_empty_frees_anchor
    int split  # part of a run moves to its other parent
    int split_card
    int split_frees_next
    int split_frees_anchor
    int dig  # a card goes home, and those on it to the cells
    int dig_card
    int cell_to_empty
    int cell_to_empty_rank
    int cell_takes_cell_card
    int cell_takes_run

cdef struct Habits:  # moves made without a choice, besides dropping cell cards onto columns
    bint send_all_home  # and not only the safe cards
    bint join_runs  # a whole top run onto a parent
    bint fill_columns  # with joins: a run that is above a lower card, while there is room to spare
