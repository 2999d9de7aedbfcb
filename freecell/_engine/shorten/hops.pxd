# The hops that the searches for short wins make, and their translation into moves.
#
# A "lift" moves a column's last card to a cell. A "hop" moves one card home or to a column, after
# lifting whatever covers that card and its target. Then the safe cards go home. No other move to
# a cell is ever made.
#
# Some shortest win consists of hops. Take any shortest win, and its first move that is not a lift.
# Lifts from other columns than that move's source and target can as well come after it. The card
# moved was not itself lifted from such a column, or moving it directly would be shorter. So the
# win can start with a hop, and the same holds for the rest of it.

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport (
    COLUMNS, DECK, MAX_CELLS, Cards, children, count, first, lowest, next_home, only,
    safe_home,
)
from freecell._engine.base.budget cimport Budget
from freecell._engine.base.line cimport SOUND, TO_CELL, TO_EMPTY, TO_HOME, Line, begin, play
from freecell._engine.base.position cimport Position
from freecell._engine.shorten.estimate cimport Estimator, anchored_detours
from freecell._engine.shorten.layers cimport (
    Footprint, Layers, Node, add_node, extend_trail, footprint_at, hash_node, layer_of, parent_of,
    prefetch_slot, set_parent, write_state,
)
from freecell._engine.shorten.state cimport (
    Origin, Spread, State, beneath, put, send_safe_home, take,
)

cdef enum:
    # A hop's target is a card, TO_HOME, TO_EMPTY, or this plus the bottom card of a column that
    # is first lifted whole.
    TO_CLEARED = 128
    # A card has at most two parents, its foundation and eight cleared columns to go to.
    MAX_HOPS = 52 * 11

cdef struct Cut:  # a column with some cards lifted off its end
    Cards lifted
    Cards end  # none if that empties it
    Cards blocking  # the cards that would be doomed here
    uint32_t index_lost
    int to  # its name as a hop's target

cdef struct Search:  # all zeros is ready for use
    Origin origin
    Estimator estimator
    Layers layers
    int bound  # only wins with fewer detours are of interest
    bint has_won
    Node winner
    # While a state is expanded:
    State state
    Spread spread
    int detours
    Node hops[MAX_HOPS]
    int hop_count


cdef inline bint start_search(Search* search, int bound, Budget* budget) noexcept nogil:
    """Put the start in its layer. The layers must be empty, and the start not won."""
    cdef Node node
    write_state(&node, &search.origin.start)
    node.parent = node.detours = node.card = node.to = 0
    search.bound = bound
    search.has_won = False
    return add_node(layer_of(&search.layers, &node), &node, hash_node(&node), budget)


cdef inline void offer(
    Search* search, Cards card, const Cut* source, const Cut* target
) noexcept nogil:
    """List a hop, unless it cannot beat the bound. The cuts are as the hop leaves them."""
    cdef Cards taken = source.lifted | target.lifted
    cdef int detours = (
        search.detours + count(source.lifted & ~card) + count(target.lifted)
        + (target.to != TO_HOME)
    )
    cdef int doomed = count((search.spread.doomed & ~taken) | (card & target.blocking))
    cdef uint32_t index = search.spread.index - source.index_lost - target.index_lost
    cdef State state = search.state
    take(&state, taken)
    cdef int digging = anchored_detours(&search.estimator, state.anchored, index)
    if detours + doomed + digging >= search.bound:
        return
    if target.to == TO_HOME:
        state.home |= card
    else:
        put(&state, card, target.end)
    send_safe_home(
        &search.origin,
        &state,
        (search.spread.ends | search.spread.cells | taken | source.end) & ~target.end,
    )
    cdef Node* node = &search.hops[search.hop_count]
    write_state(node, &state)
    node.parent = search.layers.trail_size - 1
    node.detours = detours
    node.card = lowest(card)
    node.to = target.to
    if state.home == DECK:
        search.winner = node[0]
        search.has_won = True
        search.bound = detours
    else:
        search.hop_count += 1


cdef inline int cut_column(
    const Search* search, int c, int most, Cut* cuts
) noexcept nogil:
    """Describe a column with 0..most cards lifted. Return the most that it can lose of those."""
    cdef const Origin* origin = &search.origin
    cdef int depth = search.spread.depth[c], lifts = 0
    cdef uint32_t index = origin.part[c][depth].index
    cdef Cards end = (search.spread.run[c] | origin.part[c][depth].top) & search.spread.ends
    cdef Cards lifted = 0
    cdef int to = TO_EMPTY
    while True:
        cuts[lifts].lifted = lifted
        cuts[lifts].end = end
        cuts[lifts].blocking = origin.part[c][depth].blocking
        cuts[lifts].index_lost = index - origin.part[c][depth].index
        if not end:
            cuts[lifts].to = to
            return lifts
        cuts[lifts].to = lowest(end)
        if lifts == most:
            return lifts
        to = TO_CLEARED + lowest(end)
        lifted |= end
        depth -= (end & search.state.anchored) != 0
        end = beneath(origin, &search.state, end)
        lifts += 1


cdef inline void list_hops(Search* search) noexcept nogil:
    cdef int room = search.origin.cell_count - count(search.spread.cells)
    cdef Cards playable = next_home(search.state.home), cards, card, sources
    cdef Cut cuts[COLUMNS][MAX_CELLS + 2]
    cdef Cards within[MAX_CELLS + 1]  # the cards that so many lifts or fewer uncover
    cdef const Cut* without[64]  # a card's column once the card has left
    cdef int most[COLUMNS]
    cdef const Cut* target
    cdef Cut outside  # a cell as a source, the foundations as a target
    cdef int c, lifts, empty = -1
    outside.lifted = outside.end = outside.blocking = outside.index_lost = 0
    outside.to = TO_HOME
    search.hop_count = 0

    for lifts in range(room + 1):
        within[lifts] = search.spread.cells
    cards = search.spread.cells
    while cards:
        without[lowest(cards)] = &outside
        cards &= cards - 1
    for c in range(COLUMNS):
        most[c] = cut_column(search, c, room + 1, cuts[c])
        if most[c] == 0:
            empty = c
        for lifts in range(most[c]):
            within[lifts] |= cuts[c][lifts].end
            without[cuts[c][lifts].to] = &cuts[c][lifts + 1]
    for lifts in range(room):
        within[lifts + 1] |= within[lifts]

    cards = within[room] & playable
    while cards:
        offer(search, first(cards), without[lowest(cards)], &outside)
        cards &= cards - 1
    for c in range(COLUMNS):
        for lifts in range(min(most[c], room) + 1):
            target = &cuts[c][lifts]
            if not target.end and empty >= 0 and c != empty:
                break  # one empty column stands for all, and clearing another can wait
            # From its own column a card comes by way of a cell, but not straight back.
            cards = cuts[c][lifts - 1].lifted if lifts else 0
            sources = within[room - lifts] & ~cuts[c][most[c]].lifted
            cards = (cards | sources) & (children(target.end) if target.end else DECK)
            while cards:
                card = first(cards)
                cards ^= card
                if card & (target.lifted | search.spread.cells):
                    offer(search, card, &outside, target)
                elif target.end or without[lowest(card)].end:  # else it only changes columns
                    offer(search, card, without[lowest(card)], target)


cdef inline bint expand(Search* search, const Node* node, Budget* budget) noexcept nogil:
    """Add the states one hop from a node, given as search.state and .spread. False means stop."""
    cdef uint32_t hashes[MAX_HOPS]
    cdef const Node* hop
    cdef int i
    if not extend_trail(&search.layers, node, budget):
        return False
    search.detours = node.detours
    list_hops(search)
    for i in range(search.hop_count):
        hashes[i] = hash_node(&search.hops[i])
        prefetch_slot(layer_of(&search.layers, &search.hops[i]), hashes[i])
    for i in range(search.hop_count):
        hop = &search.hops[i]
        if not add_node(layer_of(&search.layers, hop), hop, hashes[i], budget):
            return False
    return True


cdef inline void uncover(Line* line, int card) noexcept nogil:
    cdef int c = line.place[card]
    if c >= COLUMNS:
        return
    while line.fault == SOUND and not line.exposed & only(card):
        play(line, line.table.column[c][line.table.length[c] - 1], TO_CELL)


cdef inline void play_safe(Line* line) noexcept nogil:
    while line.fault == SOUND and line.exposed & safe_home(line.table.home):
        play(line, lowest(line.exposed & safe_home(line.table.home)), TO_HOME)


cdef inline void play_hop(Line* line, int card, int to) noexcept nogil:
    if to >= TO_CLEARED:
        uncover(line, to - TO_CLEARED)
        play(line, to - TO_CLEARED, TO_CELL)
        to = TO_EMPTY
    elif to < TO_HOME:
        uncover(line, to)
    uncover(line, card)
    play(line, card, to)
    play_safe(line)


cdef inline void play_winner(Search* search, const Position* start, Line* line) noexcept nogil:
    """Write out the win that a search found. This uses up the trail, by turning its links round."""
    cdef uint32_t place = search.winner.parent, following = 0, parent
    cdef Footprint* footprint
    while place:
        footprint = footprint_at(&search.layers, place)
        parent = parent_of(footprint)
        set_parent(footprint, following)
        following = place
        place = parent
    begin(line, start)
    play_safe(line)
    while following:
        footprint = footprint_at(&search.layers, following)
        play_hop(line, footprint.card, footprint.to)
        following = parent_of(footprint)
    play_hop(line, search.winner.card, search.winner.to)
