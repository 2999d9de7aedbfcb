# Hops that the sweep need not make. They hold only where moves are of single cards. The beam leaves
# them out too; it proves nothing, so the argument need not cover it.
#
# Call a hop "best" if a shortest win from the start can go through it. The first two bans leave out
# no best hop while such a win is under the bound. The third leaves out some, but never all the ways
# to a shortest win. A state keeps one of its cheapest ways in, and any one will do for the bans.
#
# Pinned. After a STILL hop, its card is not lifted, sent home, or moved to a place that is already
# uncovered. It could have gone there at once, for one detour less.
#
# Settled. The estimate (estimate.pxd) counts no detour of a card that is in a cell or in a column
# that is only a run, and no card's second detour. So a win that makes one is longer than the
# estimate. If the bound leaves no detour to spare, the state is "tight", and none is made. Nor
# does a card go where it would be doomed. A state whose way in leaves a tight one is tight too,
# since any card newly settled has had its detour.
#
# Asleep. Let a QUIET hop Q lead from state P to S, and let hop H from S touch neither of Q's
# columns, nor an empty one. H is not best if it moves a card that Q lifted, which could have gone
# there at once. Otherwise H can be made from P, and then Q, at the same cost: Q frees no cell. H is
# "asleep", and left out, if its card goes home or comes before Q's. The cards in cells come first,
# and the others in order of number.
#
# Suppose that the sweep reaches S at its true cost, and H is best.
# 1. If H sends nothing home, the sweep reaches its result at its true cost. For if H is asleep,
#    then H from P is best too, and leads to a cheaper state, which is reached by induction on the
#    cost. From there Q is a best hop to the same result, and its card comes later than H's. That
#    can happen only so many times before the hop is awake.
# 2. If H sends a card home and is asleep, it is best from P too, and sends one home there. Going
#    back so ends at a state where it is awake.
# So from any state of a shortest win, the sweep gets to one with more cards home.

from freecell._engine.base.bits cimport Cards, only
from freecell._engine.base.rules cimport AnyRules, parents_of
from freecell._engine.shorten.layers cimport QUIET, STILL, Node, card_of, mark_of
from freecell._engine.shorten.state cimport Origin, Spread, columns_with

cdef struct Bans:  # all zeros bans nothing
    Cards pinned
    Cards settled
    bint is_tight
    Cards aside  # the cards that are in neither column of the QUIET hop that led here
    Cards asleep  # those of them that come before its card


cdef inline void set_bans(
    const AnyRules* rules, Bans* bans, const Origin* origin, const Spread* spread, const Node* node,
    bint is_tight,
) noexcept nogil:
    cdef Cards card = only(card_of(node))
    # The hop's source is not recorded, but it ends in one of the cards that this could lie on.
    cdef Cards ends = spread.ends & (card | origin.under[card_of(node)] | parents_of(rules, card))
    cdef Cards touched = columns_with(rules, spread, ends)
    bans.pinned = card if mark_of(node) in (STILL, QUIET) else 0
    bans.settled = spread.cells | spread.based if is_tight else 0
    bans.is_tight = is_tight
    bans.aside = ~touched if mark_of(node) == QUIET else 0
    bans.asleep = bans.aside & (spread.cells | (card - 1))
