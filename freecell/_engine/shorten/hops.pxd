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

from freecell._engine.base.bits cimport DECK, DECK_SIZE, Cards, count, first, lowest
from freecell._engine.base.budget cimport Budget
from freecell._engine.base.checked cimport invariant
from freecell._engine.base.line cimport TO_EMPTY, TO_HOME
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.rules cimport AnyRules, longest_run, parents_of, safe_cards
from freecell._engine.shorten.bans cimport Bans, set_bans
from freecell._engine.shorten.cuts cimport Cut, Reach, cut_column
from freecell._engine.shorten.estimate cimport (
    Estimator, Question, anchored_detours, doomed_detours, may_win_within, pose,
)
from freecell._engine.shorten.layers cimport (
    FROM_TIGHT, QUIET, STILL, TAKEN, UNMARKED, Layers, Node, extend_trail, read_state, write_state,
)
from freecell._engine.shorten.sieve cimport Sieve, passes
from freecell._engine.shorten.state cimport (
    Frame, Origin, Spread, State, beneath, columns_of, moves_runs, put, send_safe_home, spread_out,
    take,
)
from freecell._engine.shorten.targets cimport MAX_TARGETS, Target, list_targets

cdef enum:
    # A card can go to four parents at most, to its foundation, and to each cleared column.
    MAX_HOPS = DECK_SIZE * (4 + 1 + COLUMN_PLACES)
    MAX_WAITING = 64

cdef struct Visit:  # a node, made ready to be expanded
    Node node
    State state
    Spread spread
    Question question
    Bans bans

cdef struct Search:  # all zeros is ready for use
    Origin origin
    Estimator estimator
    Layers layers
    int bound  # only wins with fewer detours are of interest
    bint has_won
    Node winner
    # While a state is expanded:
    Sieve sieve
    Reach reach
    Cards safe  # the cards that go home if a hop uncovers them
    Node hops[MAX_WAITING + MAX_HOPS]  # listed, but not yet stored
    int hop_count


cdef inline void start_search(const AnyRules* rules, Search* search, int bound) noexcept nogil:
    """List the start as if a hop had led to it. It must not be won."""
    cdef Node* node = &search.hops[0]
    write_state(rules, node, &search.origin.start)
    node.parent = node.detours = node.card = node.to = 0
    search.hop_count = 1
    search.bound = bound
    search.has_won = False
    search.sieve.is_on = False


cdef inline void offer(
    const AnyRules* rules, Search* search, const Visit* visit, Cards card, Cards carried,
    const Cut* source, const Cut* target,
) noexcept nogil:
    """List a hop, unless the bound or the sieve rules it out. The cuts are as it leaves them."""
    cdef const Origin* origin = &search.origin
    cdef Cards taken = source.taken | target.taken, covered = target.end, follower
    cdef int detours = (
        visit.node.detours + count(source.taken & ~(card | carried)) + count(target.taken)
        + (target.to != TO_HOME)
    )
    cdef Cards doomed = (visit.spread.doomed & ~taken) | (card & target.part.blocking)
    cdef uint32_t index = visit.spread.frame.index - source.index_lost - target.index_lost
    cdef State state = visit.state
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
            put(rules, &state, follower, beneath(rules, origin, &visit.state, follower))
    cdef Cards exposed = (visit.spread.ends | visit.spread.cells | taken | source.end) & ~covered
    cdef int mark = UNMARKED
    if target.to == TO_HOME or exposed & search.safe:
        send_safe_home(rules, origin, &state, exposed)
    else:
        mark = QUIET if (source.taken != 0) & (target.end != 0) else STILL
    invariant(search.hop_count < MAX_WAITING + MAX_HOPS)
    cdef Node* node = &search.hops[search.hop_count]
    write_state(rules, node, &state)
    node.parent = search.layers.trail_size - 1
    node.detours = detours
    node.card = lowest(card) | mark
    node.to = target.to | (FROM_TIGHT if visit.bans.is_tight else 0)
    if state.home == DECK:
        search.winner = node[0]
        search.has_won = True
        search.bound = detours
    else:
        search.hop_count += 1


cdef inline void offer_comers(
    const AnyRules* rules, Search* search, const Visit* visit, const Cut* target, Cards comers
) noexcept nogil:
    cdef const Reach* reach = &search.reach
    cdef Cards card, carried, held, in_source
    cdef Cut source
    cdef int empty
    while comers:
        card = first(comers)
        comers ^= card
        # All ones, or all zeros for a card that comes from a cell and so has an empty cut.
        in_source = <Cards>((card & (target.taken | visit.spread.cells)) != 0) - 1
        source = cut_column(
            &search.origin, visit.spread.frame, reach.column[lowest(card)] & in_source,
            (reach.cover[lowest(card)] | card) & in_source,
            beneath(rules, &search.origin, &visit.state, card) & in_source, 0,
        )
        carried = 0
        if moves_runs(rules, &search.origin) and in_source and target.to != TO_HOME:
            carried = reach.carried[lowest(card)]
            held = visit.spread.cells | target.taken | (source.taken & ~(card | carried))
            empty = columns_of(rules) - count(visit.spread.ends) - (target.to == TO_EMPTY)
            if count(carried) >= longest_run(rules, rules.cells - count(held), empty):
                continue
        offer(rules, search, visit, card, carried, &source, target)


cdef inline void list_hops(
    const AnyRules* rules, Search* search, const Visit* visit
) noexcept nogil:
    cdef Target targets[MAX_TARGETS]
    cdef int i, size = list_targets(
        rules, &search.origin, &visit.state, &visit.spread, &visit.bans, &search.reach, targets
    )
    search.safe = safe_cards(rules, visit.state.home)
    for i in range(size):
        offer_comers(rules, search, visit, &targets[i].cut, targets[i].comers)


cdef inline void take_node(
    const AnyRules* rules, const Search* search, const Frame* frame, Node* node, Visit* visit
) noexcept nogil:
    visit.node = node[0]
    node.card |= TAKEN
    read_state(rules, &visit.node, &visit.state)
    spread_out(rules, frame, &visit.state, &visit.spread)
    pose(rules, &search.estimator, &visit.state, &visit.spread, &visit.question)


cdef inline bint admit(const AnyRules* rules, Search* search, Visit* visit) noexcept nogil:
    """Set a node's bans. False only if no win through it can beat the bound."""
    cdef Estimator* estimator = &search.estimator
    cdef int detours = search.bound - 1 - visit.node.detours
    if not may_win_within(estimator, &visit.question, detours):
        return False
    visit.bans = Bans(0, 0, False, 0, 0)
    if not moves_runs(rules, &search.origin):
        set_bans(
            rules, &visit.bans, &search.origin, &visit.spread, &visit.node,
            (visit.node.to & FROM_TIGHT) != 0
            or not may_win_within(estimator, &visit.question, detours - 1),
        )
    return True


cdef inline bint expand(
    const AnyRules* rules, Search* search, const Visit* visit, Budget* budget
) noexcept nogil:
    """List the states one hop from a node, after at most MAX_WAITING others. False means stop."""
    if not extend_trail(&search.layers, &visit.node, budget):
        return False
    list_hops(rules, search, visit)
    return True
