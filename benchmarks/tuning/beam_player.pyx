"""The beam search with weights of the caller's choice. beam.py builds and runs this."""

import numpy as np

from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.budget cimport Budget
from freecell._engine.base.dealing cimport MICROSOFT, deal
from freecell._engine.base.position cimport Position
from freecell._engine.base.rules cimport Rules, freecell_rules
from freecell._engine.shorten.beam cimport skim_layer
from freecell._engine.shorten.estimate cimport reset_estimator
from freecell._engine.shorten.hops cimport Search, start_search
from freecell._engine.shorten.layers cimport (
    Footprint, Layer, Node, footprint_at, free_layers, node_at, parent_of, read_state,
)
from freecell._engine.shorten.score cimport score_anchored, score_state
from freecell._engine.shorten.search cimport Shortener, discard_shortener
from freecell._engine.shorten.state cimport State, set_origin
from freecell._engine.shorten.weights cimport BeamWeights, set_default_weights

cdef enum:
    UNIT = 16  # a weight that the score's divisions leave whole


cdef bint never(void* owner) noexcept nogil:
    return False


def default_weights():
    cdef BeamWeights early, late
    set_default_weights(&early, &late)
    return early, late


cdef class Player:
    cdef Shortener shortener
    cdef Budget budget

    def __cinit__(self):
        self.budget.max_states = self.budget.max_memory = UINT64_MAX
        self.budget.interrupted = never

    def __dealloc__(self):
        free_layers(&self.shortener.search.layers, &self.budget)
        discard_shortener(&self.shortener)

    def play(self, uint64_t number, weights, int width, int worst):
        """The length of the beam's win, or `worst` if it finds none shorter. Its layers stay."""
        cdef Search* search = &self.shortener.search
        cdef Position start
        cdef Rules rules = freecell_rules(4)
        cdef int anchored
        free_layers(&search.layers, &self.budget)
        deal(number, MICROSOFT, &rules, &start)
        set_origin(&search.origin, &start)
        self.shortener.beam.early, self.shortener.beam.late = weights
        if not reset_estimator(&search.estimator, &search.origin, &self.budget):
            raise MemoryError
        if not start_search(search, worst - DECK_SIZE, &self.budget):
            raise MemoryError
        for anchored in range(DECK_SIZE, -1, -1):
            if not skim_layer(&self.shortener.beam, search, anchored, width, &self.budget):
                raise MemoryError
        return DECK_SIZE + search.bound

    cdef list path(self):
        """The last win's states, each as (layer, node), unless reached again more cheaply."""
        cdef Search* search = &self.shortener.search
        cdef uint32_t place = search.winner.parent if search.has_won else 0, number
        cdef Footprint* footprint
        cdef Node* node
        cdef int anchored
        hops, found = {}, []
        while place:
            footprint = footprint_at(&search.layers, place)
            place = parent_of(footprint)
            hops[place] = (footprint.card, footprint.to)
        for anchored in range(DECK_SIZE + 1):
            for number in range(search.layers.layer[anchored].size):
                node = node_at(&search.layers.layer[anchored], number)
                if node.parent in hops and hops[node.parent] == (node.card, node.to):
                    found.append((anchored, number))
        return found

    def contests(self, uint32_t rivals, rng):
        """For each state on the last win, its features and those of rivals from its layer.

        The axes are state, contestant (the winner first) and feature (early ones, then late).
        """
        cdef Search* search = &self.shortener.search
        cdef int features = sizeof(BeamWeights) // sizeof(int), feature, i, j
        cdef int* weights = <int*>&self.shortener.beam.scorer.weights
        cdef Layer* layer
        cdef Node* node
        cdef State state
        path = [hop for hop in self.path() if search.layers.layer[hop[0]].size > rivals]
        result = np.zeros((len(path), rivals + 1, features), dtype=np.float32)
        cdef float[:, :, :] values = result
        cdef long long[:, :] numbers = np.zeros((len(path), rivals + 1), dtype=np.longlong)
        for i, (anchored, number) in enumerate(path):
            picks = rng.choice(search.layers.layer[anchored].size, rivals, replace=False)
            np.asarray(numbers)[i] = [number, *picks]
        for feature in range(features):
            for j in range(features):
                weights[j] = UNIT if j == feature else 0
            score_anchored(&self.shortener.beam.scorer, &search.origin)
            for i in range(len(path)):
                layer = &search.layers.layer[path[i][0]]
                for j in range(numbers.shape[1]):
                    node = node_at(layer, numbers[i, j])
                    read_state(node, &state)
                    values[i, j, feature] = score_state(
                        &self.shortener.beam.scorer, &search.estimator, &state, node.detours
                    )
        early = np.float32([hop[0] for hop in path]).reshape(-1, 1, 1) / <int>DECK_SIZE
        return np.concatenate([result * early, result * (1 - early)], axis=2) / UNIT
