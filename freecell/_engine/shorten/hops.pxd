# The hops that the searches for short wins make.
#
# A "lift" moves a column's last card to a cell. A "hop" moves one card home or to a column, after
# lifting whatever covers that card and its target. Then the safe cards go home. No other move to
# a cell is ever made.
#
# Some shortest win consists of hops. Take any shortest win, and its first move that is not a lift.
# Lifts from other columns than that move's source and target can as well come after it. The card
# moved was not itself lifted from such a column, or moving it directly would be shorter. So the
# win can start with a hop, and the same holds for the rest of it.
#
# Where a run counts as one move, a card that hops to a column carries the run on it, and only the
# cards beyond that run are lifted: a card of the run can as well be lifted afterwards. If runs are
# unlimited, this keeps a shortest win too. The search for par has limited runs, and proves nothing.

from libc.stdint cimport uint32_t

from freecell._engine.base.bits cimport DECK, DECK_SIZE, Cards, count, first, lowest, next_home
from freecell._engine.base.budget cimport Budget
from freecell._engine.base.line cimport TO_EMPTY, TO_HOME
from freecell._engine.base.moves cimport CELL_PLACES, COLUMN_PLACES
from freecell._engine.base.rules cimport AnyRules, children_of, fillers, longest_run, parents_of
from freecell._engine.shorten.cuts cimport MAX_CUTS, Cut, cut_column
from freecell._engine.shorten.estimate cimport (
    Estimator, anchored_detours, doomed_detours, may_win_within,
)
from freecell._engine.shorten.layers cimport (
    TAKEN, Layers, Node, add_node, extend_trail, hash_node, layer_of, prefetch_node, prefetch_slot,
    read_state, write_state,
)
from freecell._engine.shorten.sieve cimport Sieve, passes
from freecell._engine.shorten.state cimport (
    Origin, Spread, State, beneath, columns_of, moves_runs, put, send_safe_home, spread_out, take,
)

cdef enum:
    # A card can go to four parents at most, to its foundation, and to each cleared column.
    MAX_HOPS = DECK_SIZE * (4 + 1 + COLUMN_PLACES)
    MAX_WAITING = 64

cdef struct Sources:  # the cards that can hop; the first two arrays are by number of lifts
    Cards singles[CELL_PLACES + 1]  # those that so many lifts or fewer uncover
    Cards heads[CELL_PLACES + 1]  # where runs move whole: those left with only their run on them
    const Cut* without[64]  # a card's column once the card has left
    Cards carried[64]  # where runs move whole: the run on a card

cdef struct Search:  # all zeros is ready for use
    Origin origin
    Estimator estimator
    Layers layers
    int bound  # only wins with fewer detours are of interest
    bint has_won
    Node winner
    # While a state is expanded:
    Sieve sieve
    Node node
    State state
    Spread spread
    Node hops[MAX_WAITING + MAX_HOPS]  # listed, but not yet stored in their layers
    int hop_count


cdef inline bint start_search(
    const AnyRules* rules, Search* search, int bound, Budget* budget
) noexcept nogil:
    """Put the start in its layer. The layers must be empty, and the start not won."""
    cdef Node node
    write_state(rules, &node, &search.origin.start)
    node.parent = node.detours = node.card = node.to = 0
    search.bound = bound
    search.has_won = False
    search.hop_count = 0
    search.sieve.is_on = False
    return add_node(layer_of(&search.layers, &node), &node, hash_node(&node), budget)


cdef inline void offer(
    const AnyRules* rules, Search* search, Cards card, Cards carried, const Cut* source,
    const Cut* target,
) noexcept nogil:
    """List a hop, unless the bound or the sieve rules it out. The cuts are as it leaves them."""
    cdef const Origin* origin = &search.origin
    cdef Cards taken = source.taken | target.taken, covered = target.end, follower
    cdef int detours = (
        search.node.detours + count(source.taken & ~(card | carried)) + count(target.taken)
        + (target.to != TO_HOME)
    )
    cdef Cards doomed = (search.spread.doomed & ~taken) | (card & target.blocking)
    cdef uint32_t index = search.spread.index - source.index_lost - target.index_lost
    cdef State state = search.state
    take(rules, &state, taken)
    cdef int least = (
        detours + doomed_detours(rules, origin, state.anchored, doomed)
        + anchored_detours(&search.estimator, state.anchored, index)
    )
    if least >= search.bound:
        return
    if search.sieve.is_on and not passes(&search.sieve, least, card | carried, source, target):
        return
    if target.to == TO_HOME:
        state.home |= card
    else:
        put(rules, &state, card, target.end)
    if moves_runs(rules, origin):
        covered |= parents_of(rules, carried) & (card | carried)
        while carried:
            follower = first(carried)
            carried ^= follower
            put(rules, &state, follower, beneath(rules, origin, &search.state, follower))
    send_safe_home(
        rules, origin, &state,
        (search.spread.ends | search.spread.cells | taken | source.end) & ~covered,
    )
    cdef Node* node = &search.hops[search.hop_count]
    write_state(rules, node, &state)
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


cdef inline void note_runs(
    const AnyRules* rules, Sources* sources, const Cut* cuts, int size
) noexcept nogil:
    """Note the run that each card of a cut column would carry."""
    cdef Cards carried = 0
    cdef int i
    for i in range(size):
        if i and not parents_of(rules, cuts[i - 1].end) & cuts[i].end:
            carried = 0
        sources.carried[cuts[i].to] = carried
        sources.without[cuts[i].to] = &cuts[i + 1]
        sources.heads[i - count(carried)] |= cuts[i].end
        carried |= cuts[i].end


cdef inline void offer_from_column(
    const AnyRules* rules, Search* search, const Sources* sources, Cards card, const Cut* target
) noexcept nogil:
    """Offer the hop of a card that is in another column than its target, if it is allowed."""
    cdef const Cut* source = sources.without[lowest(card)]
    cdef Cards carried = 0, held
    cdef int empty
    if not target.end and not source.end:
        return  # it would only change columns
    if moves_runs(rules, &search.origin):
        carried = sources.carried[lowest(card)]
        held = search.spread.cells | target.taken | (source.taken & ~(card | carried))
        empty = columns_of(rules) - count(search.spread.ends) - (target.to == TO_EMPTY)
        if count(carried) >= longest_run(rules, rules.cells - count(held), empty):
            return
    offer(rules, search, card, carried, source, target)


cdef inline void list_hops(const AnyRules* rules, Search* search) noexcept nogil:
    cdef int room = rules.cells - count(search.spread.cells)
    cdef Cut cuts[COLUMN_PLACES][MAX_CUTS]
    cdef int size[COLUMN_PLACES]
    cdef Sources sources
    cdef const Cards* movable = &sources.singles[0]
    cdef const Cut* target
    cdef Cut outside = Cut(0, 0, 0, 0, 0, TO_HOME)  # a cell as a source, or home as a target
    cdef Cards cards, card
    cdef int c, lifts, empty = -1

    for lifts in range(room + 1):
        sources.singles[lifts] = sources.heads[lifts] = search.spread.cells
    cards = search.spread.cells
    while cards:
        sources.without[lowest(cards)] = &outside
        cards &= cards - 1
    for c in range(columns_of(rules)):
        size[c] = cut_column(
            rules, &search.origin, &search.state, &search.spread, c, room + 1, cuts[c]
        )
        if size[c] == 0:
            empty = c
        for lifts in range(min(size[c], room + 1)):
            sources.singles[lifts] |= cuts[c][lifts].end
            sources.without[cuts[c][lifts].to] = &cuts[c][lifts + 1]
        if moves_runs(rules, &search.origin):
            note_runs(rules, &sources, cuts[c], size[c])
            movable = &sources.heads[0]
    for lifts in range(room):
        sources.singles[lifts + 1] |= sources.singles[lifts]
        sources.heads[lifts + 1] |= sources.heads[lifts]

    cards = sources.singles[room] & next_home(search.state.home)
    while cards:
        offer(rules, search, first(cards), 0, sources.without[lowest(cards)], &outside)
        cards &= cards - 1
    for c in range(columns_of(rules)):
        for lifts in range(min(size[c], room) + 1):
            target = &cuts[c][lifts]
            if not target.end and empty >= 0 and c != empty:
                break  # one empty column stands for all, and clearing another can wait
            # From its own column a card comes by way of a cell, but not straight back.
            cards = cuts[c][lifts - 1].taken if lifts else 0
            cards |= movable[room - lifts] & ~cuts[c][size[c]].taken
            cards &= children_of(rules, target.end) if target.end else fillers(rules)
            while cards:
                card = first(cards)
                cards ^= card
                if card & (target.taken | search.spread.cells):
                    offer(rules, search, card, 0, &outside, target)
                else:
                    offer_from_column(rules, search, &sources, card, target)


cdef inline bint take_node(const AnyRules* rules, Search* search, Node* node) noexcept nogil:
    """Make a node the one to expand. False if no win through it can beat the bound."""
    search.node = node[0]
    node.card |= TAKEN
    read_state(rules, node, &search.state)
    spread_out(rules, &search.origin, &search.state, &search.spread)
    return may_win_within(
        rules, &search.estimator, &search.state, &search.spread, search.bound - 1 - node.detours
    )


cdef inline bint store_hops(Search* search, Budget* budget) noexcept nogil:
    """Add the listed states to their layers. False means stop.

    A large layer is not in the cache, so it is quicker to fetch the memory for many states at once.
    """
    cdef uint32_t hashes[MAX_WAITING + MAX_HOPS]
    cdef Layers* layers = &search.layers
    cdef const Node* hops = search.hops
    cdef int i, size = search.hop_count
    search.hop_count = 0
    for i in range(size):
        hashes[i] = hash_node(&hops[i])
        prefetch_slot(layer_of(layers, &hops[i]), hashes[i])
    for i in range(size if size > MAX_WAITING else 0):
        prefetch_node(layer_of(layers, &hops[i]), hashes[i])
    for i in range(size):
        if not add_node(layer_of(layers, &hops[i]), &hops[i], hashes[i], budget):
            return False
    return True


cdef inline bint expand(const AnyRules* rules, Search* search, Budget* budget) noexcept nogil:
    """List the states one hop from the node last taken, for store_hops(). False means stop."""
    if search.hop_count > MAX_WAITING and not store_hops(search, budget):
        return False
    if not extend_trail(&search.layers, &search.node, budget):
        return False
    list_hops(rules, search)
    return True
