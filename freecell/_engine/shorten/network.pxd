# The beam's score of a state. Lower is better, and only states of one layer are ever compared.
#
# A small neural network reads the state's features (features.pxd). Each of its units is a weighted
# sum of them, taken as zero if negative. The score is a weighted sum of the units and of the fewest
# detours that a win through the state can have. These last weights move evenly from their early
# values, for 52 anchored cards, to their late ones, for none.
#
# The networks are trained (benchmarks/tuning/beam.py) so that a score lower by SCORE_SCALE makes a
# state e times as likely to lie on the win that a wide beam finds.

from libc.stdint cimport int16_t, int32_t

from freecell._engine.base.bits cimport DECK_SIZE
from freecell._engine.base.rules cimport AnyRules, Rules
from freecell._engine.shorten.estimate cimport Estimator
from freecell._engine.shorten.features cimport Describer, describe
from freecell._engine.shorten.state cimport State, has_standard_copy

cdef extern from "shorten/network.h" nogil:
    enum:
        FEATURES "FC_FEATURES"
        UNITS "FC_UNITS"

    ctypedef struct Network "fc_network":
        int16_t inputs[FEATURES][UNITS]
        int16_t early[UNITS + 1]  # the last is for each detour
        int16_t late[UNITS + 1]

    const Network FREECELL_NETWORK "fc_freecell_network"
    const Network RELATIVES_NETWORK "fc_relatives_network"
    const Network RUNS_NETWORK "fc_runs_network"
    int32_t run_network "fc_run_network"(
        const Network* network, const int16_t* outputs, const int16_t* features
    )

cdef enum:
    UNIT_SCALE = 1024  # a unit's value of one
    SCORE_SCALE = 256

cdef struct Scorer:
    const Network* network
    int16_t outputs[UNITS + 1]  # for the layer in hand
    Describer describer


cdef inline const Network* network_for(const Rules* rules, bint whole_runs) noexcept nogil:
    if whole_runs:
        return &RUNS_NETWORK
    return &FREECELL_NETWORK if has_standard_copy(rules, False) else &RELATIVES_NETWORK


cdef inline void enter_layer(Scorer* scorer, int anchored) noexcept nogil:
    cdef const Network* network = scorer.network
    cdef int i
    for i in range(UNITS + 1):
        scorer.outputs[i] = (
            network.early[i] * anchored + network.late[i] * (DECK_SIZE - anchored)
        ) // DECK_SIZE


cdef inline int score_state(
    const AnyRules* rules, const Scorer* scorer, Estimator* estimator, const State* state,
    int detours,
) noexcept nogil:
    cdef int16_t features[FEATURES]
    detours += describe(rules, &scorer.describer, estimator, state, features)
    return (
        scorer.outputs[UNITS] * detours
        + run_network(scorer.network, scorer.outputs, features) // UNIT_SCALE
    )
