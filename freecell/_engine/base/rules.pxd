# The rules of play that are not operations on sets of cards; bits.pxd has those.


cdef inline int run_limit(int free_cells, int empty_columns) noexcept nogil:
    """The longest run that may move. The target of the move does not count as an empty column."""
    return (free_cells + 1) << empty_columns
