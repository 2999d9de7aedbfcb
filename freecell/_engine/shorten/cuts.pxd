# A "cut" is a column with some cards taken off its end. It is what a hop (hops.pxd) leaves of its
# source, and what it puts its card on.

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport RANKS, Cards, lowest
from freecell._engine.base.line cimport TO_EMPTY
from freecell._engine.base.moves cimport CELL_PLACES
from freecell._engine.base.rules cimport AnyRules, parents_of
from freecell._engine.shorten.state cimport Origin, Spread, State, beneath, moves_runs

cdef enum:
    # A hop's target is a card, TO_HOME, TO_EMPTY, or this plus the bottom card of a column that
    # is first lifted whole.
    TO_CLEARED = 128
    # A column can lose from no cards up to a card for each cell and then a run.
    MAX_CUTS = 1 + CELL_PLACES + RANKS

cdef struct Cut:  # a column with some cards taken off its end
    Cards taken
    Cards end  # none if that empties it
    Cards blocking  # the cards that would be doomed here
    Cards higher  # and those that would be high
    uint32_t index_lost
    int to  # its name as a hop's target


cdef inline int cut_column(
    const AnyRules* rules, const Origin* origin, const State* state, const Spread* spread, int c,
    int most, Cut* cuts,
) noexcept nogil:
    """Describe a column with 0 to `most` cards taken, or as many as it has. Return that number.

    Where runs move whole, go on to the deepest card of the run that the last of those is in.
    """
    cdef int depth = spread.depth[c], size = 0
    cdef uint32_t index = origin.part[c][depth].index
    cdef Cards end = (spread.run[c] | origin.part[c][depth].top) & spread.ends
    cdef Cards taken = 0, last = 0
    cdef int to = TO_EMPTY
    while True:
        cuts[size].taken = taken
        cuts[size].end = end
        cuts[size].blocking = origin.part[c][depth].blocking
        cuts[size].higher = origin.part[c][depth].higher
        cuts[size].index_lost = index - origin.part[c][depth].index
        if not end:
            cuts[size].to = to
            return size
        cuts[size].to = lowest(end)
        if size >= most and not (moves_runs(rules, origin) and parents_of(rules, last) & end):
            return size
        to = TO_CLEARED + lowest(end)
        taken |= end
        last = end
        depth -= (end & state.anchored) != 0
        end = beneath(rules, origin, state, end)
        size += 1
