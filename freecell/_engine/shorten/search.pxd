# Shorter wins, and proofs that a win is shortest.
#
# Every card that is not home takes one move to get there, so the searches count only the other
# moves, the "detours". A beam search lowers the upper bound, and an exhaustive sweep under a bound
# raises the lower one. Their effort is measured in states, so their course is the same everywhere.

from libc.stdint cimport uint32_t, uint64_t

from freecell._engine.base.bits cimport DECK, DECK_SIZE, count
from freecell._engine.base.budget cimport MEMORY, NO_LIMIT, Budget, Buffer, discard
from freecell._engine.base.line cimport NO_ROOM, Line, begin, discard_line, is_win
from freecell._engine.shorten.polish cimport polish
from freecell._engine.base.position cimport Position
from freecell._engine.shorten.beam cimport Beam, skim
from freecell._engine.shorten.estimate cimport may_win_within, release_estimator, reset_estimator
from freecell._engine.shorten.layers cimport MAX_DETOURS, free_layers
from freecell._engine.shorten.sweep cimport sweep
from freecell._engine.shorten.state cimport set_origin, spread_out
from freecell._engine.shorten.steps cimport Search, play_safe, play_winner, start_search
from freecell._engine.shorten.weights cimport set_default_weights

cdef enum:
    WIDTH = 64  # of the first beam
    MAX_RETRY_WIDTH = 4096  # a beam that finds no win is tried four times as wide, up to this
    MAX_WIDTH = 1 << 17
    STATES_A_WIDTH = 40  # a sweep of this many states pays for one more of the next beam's width
    RUNG = 4  # between the bounds of successive sweeps

cdef struct Shortener:  # all zeros is ready for use
    Search search
    Beam beam
    Line draft
    Buffer script

cdef struct Task:
    const Position* start
    Budget* budget
    Line* win
    int cards  # not home at the start
    int lower  # proved, in detours


cdef inline int least_detours(Search* search) noexcept nogil:
    cdef int detours = 0
    spread_out(&search.origin, &search.origin.start, &search.spread)
    while not may_win_within(&search.estimator, &search.origin.start, &search.spread, detours):
        detours += 1
    return detours


cdef inline int estimate_length(
    Shortener* shortener, const Position* start, Budget* budget
) noexcept nogil:
    """A length that no win is shorter than (estimate.pxd)."""
    cdef Search* search = &shortener.search
    cdef int length = DECK_SIZE - count(start.home)
    set_origin(&search.origin, start)
    if reset_estimator(&search.estimator, &search.origin, budget):
        length += least_detours(search)
    release_estimator(&search.estimator, budget)
    return length


cdef inline int upper_bound(const Task* task) noexcept nogil:
    return task.win.length - task.cards


cdef inline bint end_search(Shortener* shortener, Task* task) noexcept nogil:
    """Free a search and adopt its win, if it found one. False means stop."""
    cdef Line* draft = &shortener.draft
    if shortener.search.has_won:
        play_winner(&shortener.search, task.start, draft)
    free_layers(&shortener.search.layers, task.budget)
    if not shortener.search.has_won:
        return True
    if not is_win(draft):
        if draft.fault == NO_ROOM:
            task.budget.limit = MEMORY
        return False
    task.win[0], draft[0] = draft[0], task.win[0]
    polish(&shortener.script, task.start, task.win, task.budget)
    return task.budget.limit == NO_LIMIT


cdef inline bint run_beam(Shortener* shortener, Task* task, uint32_t width) noexcept nogil:
    """Look for a shorter win. False means stop."""
    cdef Search* search = &shortener.search
    cdef bint finished = (
        start_search(search, min(upper_bound(task), <int>MAX_DETOURS), task.budget)
        and skim(&shortener.beam, search, width, task.budget)
    )
    return end_search(shortener, task) and finished


cdef inline bint run_sweep(Shortener* shortener, Task* task, int bound) noexcept nogil:
    """Find a shortest win, or raise the lower bound to `bound`. False means stop."""
    cdef Search* search = &shortener.search
    cdef bint finished = start_search(search, bound, task.budget) and sweep(search, task.budget)
    if finished:
        task.lower = search.bound
    return end_search(shortener, task) and finished


cdef inline bint find_short(Shortener* shortener, Task* task) noexcept nogil:
    """Run a beam, and wider ones while none wins and the given win is poor. False means stop."""
    cdef uint32_t width = WIDTH
    while task.lower < upper_bound(task) and width <= MAX_RETRY_WIDTH:
        if not run_beam(shortener, task, width):
            return False
        if shortener.search.has_won or upper_bound(task) <= 2 * task.lower:
            break
        width *= 4
    return True


cdef inline void report(const Task* task, int* last) noexcept nogil:
    """Tell the caller of the bounds if the gap has changed, which it does when either does."""
    if upper_bound(task) - task.lower != last[0]:
        last[0] = upper_bound(task) - task.lower
        task.budget.report_bounds(task.budget.owner, task.cards + task.lower, task.win.length)


cdef inline void close_bounds(Shortener* shortener, Task* task, int* gap) noexcept nogil:
    """Alternate sweeps and ever wider beams until the bounds meet.

    A sweep's cost about doubles with each detour allowed. So the sweeps climb to the best win's
    length by rungs, and the beams try to keep the last rung from being higher than it must be.
    """
    cdef uint64_t states, width, last_width = WIDTH
    cdef bint going = True
    while going and 0 < gap[0] and task.lower + RUNG <= MAX_DETOURS:
        states = task.budget.states
        going = run_sweep(shortener, task, task.lower + 1 + (gap[0] - 1) % RUNG)
        report(task, gap)
        width = min((task.budget.states - states) // STATES_A_WIDTH, <uint64_t>MAX_WIDTH)
        if going and 0 < gap[0] and width >= 2 * last_width:
            going = run_beam(shortener, task, width)
            last_width = width
            report(task, gap)


cdef inline int shorten(
    Shortener* shortener, const Position* start, Budget* budget, Line* win, bint prove
) noexcept nogil:
    """Replace a win by a shorter one; return a proved lower bound on the length.

    With `prove`, go on until the two are equal or the budget says stop.
    """
    cdef Search* search = &shortener.search
    cdef Task task = Task(start, budget, win, DECK_SIZE - count(start.home), 0)
    cdef int gap = -1
    cdef bint going
    set_origin(&search.origin, start)
    if search.origin.start.home == DECK:
        begin(win, start)
        play_safe(win)
    cdef int given = win.length
    going = upper_bound(&task) > 0 and reset_estimator(&search.estimator, &search.origin, budget)
    if going:
        task.lower = least_detours(search)
        set_default_weights(&shortener.beam.early, &shortener.beam.late)
        going = find_short(shortener, &task)
    if win.length == given:
        polish(&shortener.script, start, win, budget)
    if prove:
        report(&task, &gap)
        if going:
            close_bounds(shortener, &task, &gap)
    release_estimator(&search.estimator, budget)
    return task.cards + task.lower


cdef inline void discard_shortener(Shortener* shortener) noexcept nogil:
    discard(&shortener.search.estimator.table)
    discard(&shortener.search.estimator.memos)
    discard(&shortener.search.layers.trail)
    discard(&shortener.beam.heap)
    discard(&shortener.script)
    discard_line(&shortener.draft)
