# The sieve lets the beam drop unpromising hops before their states are made, stored and scored.
#
# It goes by "strain", a rough and quick score: a weighted count of a state's detours, cards in
# cells, high cards and columns in use. A hop passes if it adds little enough to the strain. The
# sieve can lose every shortest win, so the sweep never uses it.

from freecell._engine.base.bits cimport Cards, count
from freecell._engine.base.line cimport TO_EMPTY
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.shorten.cuts cimport Cut
from freecell._engine.shorten.estimate cimport Estimator, anchored_detours, doomed_detours
from freecell._engine.shorten.state cimport Origin, Spread, high_cards

cdef enum:
    # Each weight is roughly in proportion to how much one more of its kind lowers the log odds that
    # a beam with no sieve expands the state, on the tuning deals.
    LATE_DETOUR_STRAIN = 11  # one less for every CARDS_A_STRAIN anchored cards
    CARDS_A_STRAIN = 7
    CELL_STRAIN = 2
    HIGH_STRAIN = 2
    COLUMN_STRAIN = 4

cdef struct Sieve:
    bint is_on
    int detour_strain
    int most_strain
    # Of the state that is expanded:
    Cards cells
    Cards high


cdef inline int strain(const Sieve* sieve, int least, Cards cells, Cards high) noexcept nogil:
    """`least` is the fewest detours of any win through the state. Columns are left out here."""
    return sieve.detour_strain * least + CELL_STRAIN * count(cells) + HIGH_STRAIN * count(high)


cdef inline void set_sieve(
    const AnyRules* rules, Sieve* sieve, Estimator* estimator, Cards anchored, const Spread* spread,
    int detours, int allowance,
) noexcept nogil:
    """Pass only the hops from a state that add at most `allowance` to its strain."""
    cdef const Origin* origin = estimator.origin
    cdef int least = (
        detours + doomed_detours(rules, origin, anchored, spread.doomed)
        + anchored_detours(estimator, anchored, spread.frame.index)
    )
    sieve.is_on = True
    sieve.cells = spread.cells
    sieve.high = high_cards(rules, origin, spread)
    sieve.detour_strain = LATE_DETOUR_STRAIN - count(anchored) // CARDS_A_STRAIN
    sieve.most_strain = strain(sieve, least, sieve.cells, sieve.high) + allowance


cdef inline bint passes(
    const Sieve* sieve, int least, Cards moved, const Cut* source, const Cut* target
) noexcept nogil:
    cdef Cards taken = source.taken | target.taken
    cdef Cards cells = (sieve.cells | taken) & ~moved
    cdef Cards high = (sieve.high & ~taken) | (moved & target.part.higher)
    cdef int more_columns = (target.to == TO_EMPTY) - (source.taken != 0 and not source.end)
    return strain(sieve, least, cells, high) + COLUMN_STRAIN * more_columns <= sieve.most_strain
