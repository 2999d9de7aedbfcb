"""The beam search with a network of the caller's choice. beam.py builds and runs this."""

import numpy as np

from libc.stdint cimport UINT64_MAX, int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from freecell._engine.base.bits cimport DECK_SIZE, count
from freecell._engine.base.budget cimport Budget
from freecell._engine.base.dealing cimport MICROSOFT, deal
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport AnyRules, Rules, Standard, as_standard, unpack_rules
from freecell._engine.shorten.beam cimport skim_layer, start_beam
from freecell._engine.shorten.estimate cimport reset_estimator
from freecell._engine.shorten.features cimport describe, prepare_describer
from freecell._engine.shorten.hops cimport Search
from freecell._engine.shorten.layers cimport (
    MAX_DETOURS, TAKEN, Footprint, Layer, Node, card_of, footprint_at, free_layers, mark_of,
    node_at, parent_of, read_state, target_of,
)
from freecell._engine.shorten.network cimport (
    FEATURES, SCORE_SCALE, UNIT_SCALE, UNITS, Network, Scorer, enter_layer, score_state,
)
from freecell._engine.shorten.search cimport Shortener, discard_shortener
from freecell._engine.shorten.state cimport State, has_standard_copy, set_origin

SHAPE = FEATURES, UNITS
SCALES = UNIT_SCALE, SCORE_SCALE


cdef bint never(void* owner) noexcept nogil:
    return False


cdef bint play_under(
    const AnyRules* rules, Shortener* shortener, const Position* start, bint whole_runs, int width,
    Budget* budget,
) noexcept:
    """Run a beam as skim() does, but keep its layers. False if memory ran out."""
    cdef Search* search = &shortener.search
    cdef int anchored
    set_origin(rules, &search.origin, start, whole_runs)
    prepare_describer(&shortener.beam.scorer.describer, &search.origin, rules.columns)
    cdef bint going = reset_estimator(&search.estimator, &search.origin, budget)
    going = going and start_beam(rules, search, MAX_DETOURS, budget)
    for anchored in range(DECK_SIZE, -1, -1):
        going = going and skim_layer(rules, &shortener.beam, search, anchored, width, budget)
    return going


cdef class Player:
    cdef Shortener shortener
    cdef Budget budget
    cdef Network network
    cdef Position start

    def __cinit__(self, const int16_t[::1] weights):
        """The weights are the fields of a Network, in order."""
        if weights.nbytes != sizeof(Network):
            raise ValueError("the weights do not fit the network")
        memcpy(&self.network, &weights[0], sizeof(Network))
        self.shortener.beam.scorer.network = &self.network
        self.budget.max_states = self.budget.max_memory = UINT64_MAX
        self.budget.interrupted = never

    def __dealloc__(self):
        free_layers(&self.shortener.search.layers, &self.budget)
        discard_shortener(&self.shortener)

    def play(self, uint64_t number, const uint8_t[::1] rules_code, bint whole_runs, int width):
        """The length of the beam's win, or None if it finds none."""
        cdef Shortener* shortener = &self.shortener
        cdef Rules rules
        cdef bint played
        unpack_rules(&rules_code[0], &rules)
        cdef Standard standard = as_standard(&rules)
        free_layers(&shortener.search.layers, &self.budget)
        deal(number, MICROSOFT, &rules, &self.start)
        if has_standard_copy(&rules, whole_runs):
            played = play_under(&standard, shortener, &self.start, False, width, &self.budget)
        else:
            played = play_under(&rules, shortener, &self.start, whole_runs, width, &self.budget)
        if not played:
            raise MemoryError
        if not shortener.search.has_won:
            return None
        return DECK_SIZE - count(self.start.home) + shortener.search.bound

    def winners(self):
        """The numbers of the nodes on the last win, by layer, unless reached again more cheaply."""
        cdef Search* search = &self.shortener.search
        cdef uint32_t place = search.winner.parent, number
        cdef Footprint* footprint
        cdef Node* node
        cdef int anchored
        hops, found = {}, {}
        while place:
            footprint = footprint_at(&search.layers, place)
            place = parent_of(footprint)
            hops[place] = (footprint.card, footprint.to)
        for anchored in range(DECK_SIZE + 1):
            for number in range(search.layers.layer[anchored].size):
                node = node_at(&search.layers.layer[anchored], number)
                if mark_of(node) == TAKEN and hops.get(node.parent) == (
                    card_of(node), target_of(node)
                ):
                    found.setdefault(anchored, []).append(number)
        return found

    def scores(self, int anchored):
        """The network's score of each node of a layer, divided by SCORE_SCALE."""
        cdef Search* search = &self.shortener.search
        cdef Scorer* scorer = &self.shortener.beam.scorer
        cdef const Layer* layer = &search.layers.layer[anchored]
        cdef const Rules* rules = &self.start.rules
        cdef double[::1] scores = np.empty(layer.size)
        cdef Node* node
        cdef State state
        cdef uint32_t i
        enter_layer(scorer, anchored)
        for i in range(layer.size):
            node = node_at(layer, i)
            read_state(rules, node, &state)
            scores[i] = score_state(rules, scorer, &search.estimator, &state, node.detours)
        return np.asarray(scores) / <int>SCORE_SCALE

    def rows(self, int anchored, numbers):
        """For some nodes of a layer: the features, then the fewest detours of a win through it."""
        cdef Search* search = &self.shortener.search
        cdef const Rules* rules = &self.start.rules
        cdef int16_t[:, ::1] rows = np.empty((len(numbers), FEATURES + 1), dtype=np.int16)
        cdef Node* node
        cdef State state
        cdef int i
        for i, number in enumerate(numbers):
            node = node_at(&search.layers.layer[anchored], number)
            read_state(rules, node, &state)
            rows[i, FEATURES] = node.detours + describe(
                rules, &self.shortener.beam.scorer.describer, &search.estimator, &state, &rows[i, 0]
            )
        return np.asarray(rows)
