# Shorter wins, and proofs that a win is shortest.
#
# Every card that is not home takes one move to get there, so the searches count only the other
# moves, the "detours". The best win so far is an upper bound on them, which the beam (beam.pxd)
# lowers. The sweep (sweep.pxd) raises the lower bound. Their effort is measured in states and not
# in time, so they do the same on every machine.

from libc.stdint cimport uint32_t, uint64_t

from freecell._engine.base.bits cimport DECK, DECK_SIZE, count
from freecell._engine.base.budget cimport NO_LIMIT, REFUSED, Budget, Buffer, discard
from freecell._engine.base.checked cimport invariant
from freecell._engine.base.line cimport NO_ROOM, Line, begin, discard_line, is_win
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport AnyRules, Rules, Standard, as_standard
from freecell._engine.shorten.beam cimport Beam, skim
from freecell._engine.shorten.estimate cimport (
    Question, may_win_within, pose, release_estimator, reset_estimator, widen_memos,
)
from freecell._engine.shorten.features cimport prepare_describer
from freecell._engine.shorten.hops cimport Search
from freecell._engine.shorten.layers cimport MAX_DETOURS, free_layers
from freecell._engine.shorten.network cimport network_for
from freecell._engine.shorten.polish cimport moves_in, play_opening, polish
from freecell._engine.shorten.replay cimport play_safe, play_winner
from freecell._engine.shorten.state cimport (
    Frame, Spread, has_standard_copy, set_frame, set_origin, spread_out,
)
from freecell._engine.shorten.sweep cimport sweep

cdef enum:
    WIDTH = 128  # of the first beam
    FREECELL_WIDTH = 120  # FreeCell has a network to itself, which judges better
    RETRY_GROWTH = 3  # a beam that finds no win is run again this many times as wide,
    RETRY_STATES = 600_000  # unless the beams have searched this many states
    OPENINGS = 8  # shorten_ending() keeps an eighth of the win, then two eighths, and so on
    ENDING_WIDTH = 2048
    MAX_WIDTH = 1 << 17
    WIDTH_SQUARED = 150  # of the next beam, for each state of the last sweep
    LONG_SEARCH = 30_000  # states, after which the sweeps get more memos (estimate.pxd)
    RUNG = 5  # between the bounds of successive sweeps

cdef enum Aim:
    NEAR_SHORTEST
    PROVED_SHORTEST
    SWEPT_SHORTEST  # the same, by sweeps alone
    FEW_MOVES  # as a player counts them: a run is one move, even where runs are limited

cdef struct Shortener:  # all zeros is ready for use
    Search search
    Beam beam
    Line draft
    Buffer intents  # for polish()

cdef struct Bounds:
    const Position* start
    Budget* budget
    Line* win
    bint whole_runs  # a run counts as one move
    int cards  # not home at the start
    int lower  # proved, in detours
    int opening  # the search in hand starts after so many moves of the win


cdef inline int least_detours(const AnyRules* rules, Search* search) noexcept nogil:
    cdef int detours = 0
    cdef Frame frame
    cdef Spread spread
    cdef Question question
    set_frame(rules, &search.origin, search.origin.start.anchored, &frame)
    spread_out(rules, &frame, &search.origin.start, &spread)
    pose(rules, &search.estimator, &search.origin.start, &spread, &question)
    while not may_win_within(&search.estimator, &question, detours):
        detours += 1
    return detours


cdef inline int estimate_length(
    Shortener* shortener, const Position* start, Budget* budget
) noexcept nogil:
    """A length that no win is shorter than (estimate.pxd)."""
    cdef Search* search = &shortener.search
    cdef const Rules* rules = &start.rules
    cdef int length = DECK_SIZE - count(start.home)
    set_origin(rules, &search.origin, start, rules.unlimited)
    if reset_estimator(&search.estimator, &search.origin, budget):
        length += least_detours(rules, search)
    release_estimator(&search.estimator, budget)
    return length


cdef inline int upper_bound(const Bounds* bounds) noexcept nogil:
    return moves_in(bounds.win, bounds.whole_runs) - bounds.cards


cdef inline void polish_win(Shortener* shortener, Bounds* bounds) noexcept nogil:
    polish(&shortener.intents, bounds.start, bounds.win, bounds.whole_runs, bounds.budget)


cdef inline bint end_search(Shortener* shortener, Bounds* bounds) noexcept nogil:
    """Free a search and adopt its win, if it found one. False means stop."""
    cdef Line* draft = &shortener.draft
    if shortener.search.has_won:
        play_opening(draft, bounds.start, bounds.win, bounds.opening)
        play_winner(&shortener.search, draft)
    free_layers(&shortener.search.layers, bounds.budget)
    if not shortener.search.has_won:
        return True
    if not is_win(draft):
        if draft.flaw == NO_ROOM:
            bounds.budget.limit = REFUSED
        return False
    bounds.win[0], draft[0] = draft[0], bounds.win[0]
    polish_win(shortener, bounds)
    return bounds.budget.limit == NO_LIMIT


cdef inline bint run_beam(
    const AnyRules* rules, Shortener* shortener, Bounds* bounds, uint32_t width
) noexcept nogil:
    """Look for a shorter win. False means stop."""
    cdef Search* search = &shortener.search
    cdef int bound = min(upper_bound(bounds), <int>MAX_DETOURS)
    cdef bint finished = skim(rules, &shortener.beam, search, bound, width, bounds.budget)
    return end_search(shortener, bounds) and finished


cdef inline bint run_sweep(
    const AnyRules* rules, Shortener* shortener, Bounds* bounds, int bound
) noexcept nogil:
    """Find a shortest win, or raise the lower bound to `bound`. False means stop."""
    cdef Search* search = &shortener.search
    cdef Budget* budget = bounds.budget
    if budget.states > LONG_SEARCH and not widen_memos(&search.estimator, budget):
        return False
    cdef bint finished = sweep(rules, search, bound, budget)
    if finished:
        bounds.lower = search.bound
    return end_search(shortener, bounds) and finished


cdef inline bint move_origin(
    const AnyRules* rules, Shortener* shortener, Bounds* bounds, int opening
) noexcept nogil:
    """Start the next searches after so many moves of the win. False means stop."""
    cdef Search* search = &shortener.search
    bounds.opening = opening
    play_opening(&shortener.draft, bounds.start, bounds.win, opening)
    set_origin(rules, &search.origin, &shortener.draft.table, bounds.whole_runs)
    prepare_describer(&shortener.beam.scorer.describer, &search.origin, rules.columns)
    return reset_estimator(&search.estimator, &search.origin, bounds.budget)


cdef inline bint shorten_ending(
    const AnyRules* rules, Shortener* shortener, Bounds* bounds
) noexcept nogil:
    """Keep ever more of the win's opening, until a beam wins from there. False means stop."""
    cdef Search* search = &shortener.search
    cdef const Line* kept = &shortener.draft
    cdef int part, bound
    cdef bint finished
    for part in range(1, OPENINGS):
        if not move_origin(rules, shortener, bounds, bounds.win.size * part // OPENINGS):
            return False
        if search.origin.start.home == DECK:
            break
        bound = moves_in(bounds.win, bounds.whole_runs) - moves_in(kept, bounds.whole_runs)
        bound = min(bound - count(DECK & ~kept.table.home), <int>MAX_DETOURS)
        finished = skim(rules, &shortener.beam, search, bound, ENDING_WIDTH, bounds.budget)
        if not (end_search(shortener, bounds) and finished):
            return False
        if search.has_won:
            break
    return move_origin(rules, shortener, bounds, 0)


cdef inline bint find_short(
    const AnyRules* rules, Shortener* shortener, Bounds* bounds
) noexcept nogil:
    """Run a beam, and wider ones while none wins and the given win is poor. False means stop.

    Where space is short, a narrow beam often holds only dead ends. It then ends early and cheaply.
    The way out may need wasteful hops, so from the third beam on there is no sieve.
    """
    cdef uint64_t last_state = bounds.budget.states + RETRY_STATES
    cdef uint32_t width = FREECELL_WIDTH if AnyRules is Standard else WIDTH
    cdef bint going
    while bounds.lower < upper_bound(bounds):
        shortener.beam.skips_sieve = width > RETRY_GROWTH * WIDTH
        going = run_beam(rules, shortener, bounds, width)
        shortener.beam.skips_sieve = False
        if not going:
            return False
        if shortener.search.has_won or upper_bound(bounds) <= 2 * bounds.lower:
            break
        width *= RETRY_GROWTH
        if bounds.budget.states >= last_state or width > MAX_WIDTH:
            return shorten_ending(rules, shortener, bounds)
    return True


cdef inline void report(const Bounds* bounds, int* last) noexcept nogil:
    """Tell the caller of the bounds if the gap has changed, which it does when either does."""
    if upper_bound(bounds) - bounds.lower != last[0]:
        last[0] = upper_bound(bounds) - bounds.lower
        bounds.budget.report_bounds(
            bounds.budget.owner, bounds.cards + bounds.lower, bounds.win.length
        )


cdef inline void close_bounds(
    const AnyRules* rules, Shortener* shortener, Bounds* bounds, int* gap, bint has_beams
) noexcept nogil:
    """Alternate sweeps and ever wider beams until the bounds meet.

    A sweep's cost nearly doubles with each detour allowed. So each sweep's bound is RUNG higher
    than the last, ending at the best win's length, which the beams between them try to lower.
    A beam's chance of missing a shorter win falls slowly with its width, so the width that pays
    best grows only as the square root of the sweeps' cost.
    """
    cdef uint64_t states, last_width, width = WIDTH
    cdef bint going = True
    while going and 0 < gap[0] and bounds.lower + RUNG <= MAX_DETOURS:
        states = bounds.budget.states
        going = run_sweep(rules, shortener, bounds, bounds.lower + 1 + (gap[0] - 1) % RUNG)
        report(bounds, gap)
        states = bounds.budget.states - states
        last_width = width
        while width < MAX_WIDTH and 4 * width * width <= WIDTH_SQUARED * states:
            width *= 2
        if has_beams and going and 0 < gap[0] and width > last_width:
            going = run_beam(rules, shortener, bounds, width)
            report(bounds, gap)


cdef inline void shorten_under(
    const AnyRules* rules, Shortener* shortener, Bounds* bounds, Aim aim
) noexcept nogil:
    cdef Search* search = &shortener.search
    cdef int gap = -1
    set_origin(rules, &search.origin, bounds.start, bounds.whole_runs)
    if search.origin.start.home == DECK:
        begin(bounds.win, bounds.start)
        play_safe(bounds.win)
    cdef int given = upper_bound(bounds)
    cdef bint going = given > 0 and reset_estimator(
        &search.estimator, &search.origin, bounds.budget
    )
    if going:
        bounds.lower = least_detours(rules, search)
        shortener.beam.scorer.network = network_for(&bounds.start.rules, bounds.whole_runs)
        prepare_describer(&shortener.beam.scorer.describer, &search.origin, rules.columns)
        going = aim == SWEPT_SHORTEST or find_short(rules, shortener, bounds)
    if upper_bound(bounds) == given:
        polish_win(shortener, bounds)
    if aim in (PROVED_SHORTEST, SWEPT_SHORTEST):
        report(bounds, &gap)
        if going:
            close_bounds(rules, shortener, bounds, &gap, aim == PROVED_SHORTEST)
    release_estimator(&search.estimator, bounds.budget)


cdef inline int shorten(
    Shortener* shortener, const Position* start, Budget* budget, Line* win, Aim aim
) noexcept nogil:
    """Replace a win by a shorter one; return a proved lower bound on the length.

    For PROVED_SHORTEST, go on until the two are equal or the budget says stop.
    """
    cdef bint whole_runs = aim == FEW_MOVES or start.rules.unlimited
    cdef Bounds bounds = Bounds(
        start, budget, win, whole_runs, DECK_SIZE - count(start.home), 0, 0
    )
    cdef Standard standard = as_standard(&start.rules)
    if has_standard_copy(&start.rules, whole_runs):
        shorten_under(&standard, shortener, &bounds, aim)
    else:
        shorten_under(&start.rules, shortener, &bounds, aim)
    invariant(bounds.lower <= upper_bound(&bounds))
    return bounds.cards + bounds.lower


cdef inline void discard_shortener(Shortener* shortener) noexcept nogil:
    discard(&shortener.search.estimator.table)
    discard(&shortener.search.estimator.memos)
    discard(&shortener.search.layers.trail)
    discard(&shortener.beam.tickets)
    discard(&shortener.intents)
    discard_line(&shortener.draft)
