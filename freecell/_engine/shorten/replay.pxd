# Turns the hops of a search's win into moves.

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport Cards, lowest, only
from freecell._engine.base.line cimport (
    SOUND, TO_CELL, TO_EMPTY, TO_HOME, Line, play, run_size,
)
from freecell._engine.base.moves cimport FIRST_CELL
from freecell._engine.base.rules cimport safe_cards
from freecell._engine.shorten.hops cimport Search
from freecell._engine.shorten.layers cimport (
    Footprint, footprint_at, parent_of, set_parent, target_of,
)
from freecell._engine.shorten.targets cimport TO_CLEARED


cdef inline void uncover(Line* line, int card, bint keep_run) noexcept nogil:
    """Lift the cards off a card: all of them, or only until those left are a run with it."""
    cdef int c = line.place[card]
    while c < FIRST_CELL and line.flaw == SOUND and not line.exposed & only(card):
        if keep_run and run_size(line, card):
            return
        play(line, line.table.column[c][line.table.length[c] - 1], TO_CELL)


cdef inline void play_safe(Line* line) noexcept nogil:
    cdef Cards safe = line.exposed & safe_cards(&line.table.rules, line.table.home)
    while safe and line.flaw == SOUND:
        play(line, lowest(safe), TO_HOME)
        safe = line.exposed & safe_cards(&line.table.rules, line.table.home)


cdef inline void play_hop(Line* line, int card, int to, bint whole_runs) noexcept nogil:
    if to >= TO_CLEARED:
        uncover(line, to - TO_CLEARED, False)
        play(line, to - TO_CLEARED, TO_CELL)
        to = TO_EMPTY
    elif to < TO_HOME:
        uncover(line, to, False)
    uncover(line, card, whole_runs and to != TO_HOME)
    play(line, card, to)
    play_safe(line)


cdef inline void play_winner(Search* search, Line* line) noexcept nogil:
    """Add a search's win to a line that has reached its start. This uses up the trail."""
    cdef uint32_t place = search.winner.parent, following = 0, parent
    cdef Footprint* footprint
    while place:
        footprint = footprint_at(&search.layers, place)
        parent = parent_of(footprint)
        set_parent(footprint, following)
        following = place
        place = parent
    play_safe(line)
    while following:
        footprint = footprint_at(&search.layers, following)
        play_hop(line, footprint.card, footprint.to, search.origin.whole_runs)
        following = parent_of(footprint)
    play_hop(line, search.winner.card, target_of(&search.winner), search.origin.whole_runs)
