# A run's move as single cards, by the fewest steps through the free cells and empty columns.
#
# base/line.pxd counts those steps. Here a set of places has a bit for each.

from libc.stdint cimport uint16_t

from freecell._engine.base.bits cimport RANKS, count, lowest
from freecell._engine.base.line cimport fewest_steps
from freecell._engine.base.moves cimport move_cards, move_code, move_source, move_target
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport spare_columns
from freecell._engine.play.legal cimport empty_columns, free_cells

cdef enum:
    MAX_STEPS = RANKS * RANKS  # with the least room, n cards take fewer than n * n steps

cdef struct Trip:  # of a run, or of part of one
    int cards
    int source
    int target
    unsigned columns  # the empty ones, other than the target
    bint emptied  # the cards are the source's whole column
    bint bare  # the target is empty


cdef inline int cost_of(Trip trip, unsigned cells) noexcept nogil:
    return fewest_steps(trip.cards, count(cells), count(trip.columns), trip.emptied, trip.bare)


cdef inline uint16_t* spread_out(Trip trip, unsigned cells, uint16_t* steps) noexcept nogil:
    """Each card above the run's first waits in a place of its own, cells before columns."""
    if trip.cards == 1:
        steps[0] = move_code(trip.source, trip.target, 1)
        return steps + 1
    cdef int stop = lowest(cells if cells else trip.columns)
    trip.cards -= 1
    trip.columns &= ~(1u << stop)
    steps[0] = move_code(trip.source, stop, 1)
    steps = spread_out(trip, cells & ~(1u << stop), steps + 1)
    steps[0] = move_code(stop, trip.target, 1)
    return steps + 1


cdef inline uint16_t* write_trip(Trip trip, unsigned cells, uint16_t* steps) noexcept nogil:
    """Write the steps of a trip that has room, and return their end.

    A run too long to spread out is split: its upper cards wait in a column while the rest move.
    """
    if trip.cards <= count(cells) + count(trip.columns) + 1:
        return spread_out(trip, cells, steps)
    cdef int parked, spare = lowest(trip.columns), fewest = cost_of(trip, cells)
    cdef unsigned others = trip.columns & ~(1u << spare)
    cdef Trip out, rest, back
    for parked in range(1, trip.cards):
        out = Trip(parked, trip.source, spare, others | trip.bare << trip.target, False, True)
        rest = Trip(trip.cards - parked, trip.source, trip.target, others, trip.emptied, trip.bare)
        back = Trip(parked, spare, trip.target, others | trip.emptied << trip.source, True, False)
        if cost_of(out, cells) + cost_of(rest, cells) + cost_of(back, cells) == fewest:
            return write_trip(back, cells, write_trip(rest, cells, write_trip(out, cells, steps)))
    return steps


cdef inline int single_steps(
    const Position* position, uint16_t move, uint16_t* steps
) noexcept nogil:
    """Write up to MAX_STEPS moves that make a legal one. An unlimited run stays whole."""
    cdef int source = move_source(move), target = move_target(move), cards = move_cards(move)
    if cards == 1 or position.rules.unlimited:
        steps[0] = move
        return 1
    cdef unsigned empty = empty_columns(position) & ~(1u << target)
    if not spare_columns(&position.rules, count(empty)):
        empty = 0
    cdef bint emptied = position.length[source] == cards, bare = position.length[target] == 0
    cdef Trip trip = Trip(cards, source, target, empty, emptied, bare)
    return <int>(write_trip(trip, free_cells(position), steps) - steps)
