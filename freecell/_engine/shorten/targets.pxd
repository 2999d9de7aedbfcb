# The places that a state's hops (hops.pxd) can go to, each with the cards that can go there.

from freecell._engine.base.bits cimport DECK_SIZE, Cards, count, first, lowest, next_home
from freecell._engine.base.line cimport TO_EMPTY, TO_HOME
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.rules cimport AnyRules, children_of, fillers, parents_of
from freecell._engine.shorten.bans cimport Bans
from freecell._engine.shorten.cuts cimport Cut, Reach, cut_column, find_heads, find_reach
from freecell._engine.shorten.state cimport Origin, Part, Spread, State, columns_of, moves_runs

cdef enum:
    # A target's name is a card, TO_HOME, TO_EMPTY, or this plus the bottom card of a column that
    # is first lifted whole. All are under FROM_TIGHT (layers.pxd).
    TO_CLEARED = TO_EMPTY + 1
    MAX_TARGETS = 1 + DECK_SIZE + COLUMN_PLACES  # home, each card, and each column when bare

cdef struct Target:
    Cut cut
    Cards comers


cdef inline int add_target(Target* targets, int size, Cut cut, Cards comers) noexcept nogil:
    """Return the new size. A target that no card can go to is not kept."""
    targets[size].cut = cut
    targets[size].comers = comers
    return size + (comers != 0)


cdef inline int list_targets(
    const AnyRules* rules, const Origin* origin, const State* state, const Spread* spread,
    const Bans* bans, Reach* reach, Target* targets,
) noexcept nogil:
    """Return how many. This also finds the reach, which describes the comers' columns."""
    cdef int room = rules.cells - count(spread.cells), size = 0, lifts, c
    cdef Cards unlifted = bans.pinned | bans.settled, cards, ends, end, cover, movers, own
    cdef const Cards* movable = &reach.singles[0]
    cdef const Part* bare = &origin.part[0][0]
    cdef Cut cut
    find_reach(rules, origin, state, spread, unlifted, room, reach)
    if moves_runs(rules, origin):
        find_heads(rules, origin, state, spread, room, reach)
        movable = &reach.heads[0]

    cards = reach.singles[room] & next_home(state.home) & ~(bans.pinned | bans.aside)
    size = add_target(targets, size, Cut(0, 0, bare, 0, TO_HOME), cards)

    for lifts in range(room + 1):
        movers = movable[room - lifts] & ~(bans.settled if lifts else unlifted)
        # From its own column a card comes by way of a cell, but not straight back.
        own = reach.singles[lifts - 2] if lifts > 1 and not bans.is_tight else 0
        ends = reach.ends[lifts] & (
            parents_of(rules, (movers | own) & ~bans.asleep)
            | (parents_of(rules, movers | own) & ~bans.aside)
        )
        while ends:
            end = first(ends)
            ends ^= end
            c = reach.column[lowest(end)]
            cover = reach.cover[lowest(end)]
            cards = ((movers & ~spread.pile[c]) | (own & cover)) & children_of(rules, end)
            cards &= ~(bans.asleep if end & bans.aside else 0)
            cut = cut_column(origin, spread.frame, c, cover, end, lowest(end))
            cards &= ~(cut.part.blocking if bans.is_tight else 0)
            size = add_target(targets, size, cut, cards)

    # A column's bottom card gains nothing by starting another.
    cdef Cards bottoms = (state.on_one & state.on_twin) | (state.anchored & origin.bottoms)
    cdef Cards starters = fillers(rules) & ~(bottoms | bans.settled)
    if count(spread.ends) < columns_of(rules):
        # One empty column stands for all, and clearing another can wait.
        cards = movable[room] & starters & ~bans.pinned
        return add_target(targets, size, Cut(0, 0, bare, 0, TO_EMPTY), cards)
    ends = reach.singles[room] & ~reach.ends[room] & bottoms & ~unlifted
    while ends:
        end = first(ends)
        ends ^= end
        c = reach.column[lowest(end)]
        cover = spread.pile[c]
        cards = (movable[room - count(cover)] & ~cover) | (0 if bans.is_tight else cover)
        cut = cut_column(origin, spread.frame, c, cover, 0, TO_CLEARED + lowest(end))
        size = add_target(targets, size, cut, cards & starters)
    return size
