"""The beam search with weights of the caller's choice. shortest_tune.py builds and runs this."""

from libc.stdint cimport UINT64_MAX, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from freecell._engine.budget cimport Budget
from freecell._engine.dealing cimport deal
from freecell._engine.position cimport Position
from freecell._engine.short_beam cimport skim
from freecell._engine.short_estimate cimport release_estimator, reset_estimator
from freecell._engine.short_layers cimport free_layers
from freecell._engine.short_score cimport Weights, set_default_weights, set_scorer
from freecell._engine.short_state cimport set_origin
from freecell._engine.short_steps cimport Search, start_search
from freecell._engine.shorten cimport Shortener, discard_shortener


cdef bint never(void* owner) noexcept nogil:
    return False


def default_weights():
    cdef Weights weights
    set_default_weights(&weights)
    return weights


def mean_length(Weights weights, deals, int width, int worst):
    """The mean length of the beam's wins, each counted as at most `worst`."""
    cdef Shortener* shortener = <Shortener*>calloc(1, sizeof(Shortener))
    if shortener == NULL:
        raise MemoryError
    cdef Search* search = &shortener.search
    cdef Position start
    cdef Budget budget
    cdef uint64_t number, total = 0
    memset(&budget, 0, sizeof(Budget))
    budget.max_states = budget.max_memory = UINT64_MAX
    budget.interrupted = never
    shortener.beam.scorer.weights = weights
    try:
        for number in deals:
            deal(number, 4, &start)
            set_origin(&search.origin, &start)
            set_scorer(&shortener.beam.scorer, &search.origin)
            if not (
                reset_estimator(&search.estimator, &search.origin, &budget)
                and start_search(search, worst - 52, &budget)
                and skim(&shortener.beam, search, width, &budget)
            ):
                raise MemoryError
            free_layers(&search.layers, &budget)
            total += 52 + search.bound
    finally:
        free_layers(&search.layers, &budget)
        release_estimator(&search.estimator, &budget)
        discard_shortener(shortener)
        free(shortener)
    return <double>total / len(deals)
