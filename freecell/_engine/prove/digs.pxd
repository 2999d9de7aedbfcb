# The prover's moves, and the dominance rule that lets it try so few.
#
# To lift a card is to move it from a column to a cell. Position R covers position P if lifts alone
# lead from R to P. R can then win whatever P can, so P need not be searched. The prover therefore
# never lifts a card for its own sake. It plays digs: a dig is one move home, onto a parent or into
# an empty column, after just the lifts that this move needs. Those lifts uncover the card that
# moves, and uncover the parent or empty the column that it moves to.
#
# No win is lost. Let R cover P, and let a move lead from P to P'.
#
# - If the move is a lift, or puts a card back where it lies in R, then R covers P' too.
# - Any other move is legal in P, so the lifts that it needs are among those from R to P. They fit
#   in the cells, so the move is a dig from R. Its result R' covers P': the remaining lifts are
#   still possible, because none of them is of the card moved onto or of a card under that one.
#
# So by induction a win from P gives a win by digs from R. The argument uses no rule of building or
# filling. Where runs are unlimited, a card may carry less of its run in P than in R, and lifting
# the difference afterwards again gives P'.
#
# After a dig, cell cards are put down on any parent that is free. The result covers the position
# before, since lifts undo it, and so this loses no win either.

from libc.stdint cimport uint8_t, uint32_t

from freecell._engine.base.bits cimport (
    DECK, DECK_SIZE, Cards, count, first, lowest, next_home, only, twins,
)
from freecell._engine.base.line cimport TO_CELL, TO_EMPTY, TO_HOME
from freecell._engine.base.moves cimport CELL_PLACES, COLUMN_PLACES
from freecell._engine.base.rules cimport (
    AnyRules, children_of, fillers, has_unlimited_runs, parents_of,
)
from freecell._engine.prove.tableau cimport (
    Burial, Tableau, both_twins, empty_columns, free_cells, lain_on, lying_on, pick_up, stack_on,
    uncovered, unmoved,
)

cdef enum:
    MOST_TARGETS = 2 + 4 + COLUMN_PLACES  # of one card: home, a cell, four parents, each column

cdef struct Dig:
    Cards lifted  # may include the card, which then moves on from its cell
    uint8_t card
    uint8_t to  # a parent, TO_HOME, TO_EMPTY or TO_CELL

cdef struct Digger:  # the work of listing one tableau's digs
    const Burial* burial
    const Tableau* tableau
    Dig* end  # of the list so far
    Cards unmoved
    int room  # the most lifts that a dig may make
    Cards near[CELL_PLACES + 1]  # near[n]: no other card of a column can move after n lifts


cdef inline uint32_t most_digs(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """A bound on what list_digs() writes.

    One card and one target have a single dig, but for the choices in list_lifts(). Each choice is
    between two cards and lifts one, so it uses up a free cell and a pair of stacked twins with an
    open link. So there are at most 2 ** choices digs, where choices is the lesser of those counts.
    """
    cdef int pairs = count(t.open & both_twins(t.stacked)) // 2
    return DECK_SIZE * MOST_TARGETS << min(pairs, free_cells(rules, t))


cdef inline Dig* list_lifts(
    const AnyRules* rules, const Digger* d, Cards bare, Cards lifted, Dig* out
) noexcept nogil:
    """Write each way to add lifts until no card is on `bare` or a lifted card. Return the end.

    A lone card with an open link is not lifted while it has another parent to lie on: the position
    in which it lies there is in the tableau too, and covers the one in which it was lifted.
    """
    cdef const Tableau* t = d.tableau
    cdef Cards more, choice
    while count(lifted) <= d.room:
        more = lying_on(rules, t, bare | lifted) & ~lifted
        if not more:
            choice = t.open & both_twins(t.stacked & ~lifted) & children_of(rules, bare | lifted)
            if not choice:
                out.lifted = lifted
                return out + 1
            if count(lifted) == d.room:
                break
            more = first(choice)
            out = list_lifts(rules, d, bare, lifted | twins(more), out)
        lifted |= more
    return out


cdef inline Cards burying(const Digger* d, Cards card) noexcept nogil:
    """The cards over one that is buried, up to its column's anchor. Zero if it is not buried."""
    return d.burial.above[lowest(card)] & d.unmoved if card & d.unmoved else 0


cdef inline void add_digs(
    const AnyRules* rules, Digger* d, Cards cards, int to, Cards parent, Cards lifted
) noexcept nogil:
    """List the digs that move each of these cards to a target that `lifted` has made ready."""
    cdef Cards card, bare, over
    cdef Dig* dig
    cdef Dig* end
    cdef bint carrying = has_unlimited_runs(rules) and to != TO_HOME and to != TO_CELL
    if not carrying:
        cards &= d.tableau.cells | lifted | d.near[d.room - count(lifted)]
    while cards:
        card = first(cards)
        cards ^= card
        bare, over = parent | card, burying(d, card)
        if carrying and over:
            over &= d.burial.above_run[lowest(card)]
        dig = d.end
        end = list_lifts(rules, d, parent if carrying else bare, lifted | over, dig)
        while dig != end:
            if not dig.lifted & parent:
                d.end[0] = Dig(dig.lifted, lowest(card), to)
                d.end += 1
            dig += 1


cdef inline void find_near(const AnyRules* rules, Digger* d) noexcept nogil:
    cdef const Tableau* t = d.tableau
    cdef Cards layer = uncovered(rules, t), digging
    cdef int lifts
    d.near[0] = layer
    for lifts in range(1, d.room + 1):
        digging = layer & d.unmoved
        layer = lain_on(rules, t, layer & t.stacked)
        while digging:
            layer |= d.burial.below[lowest(digging)]
            digging &= digging - 1
        d.near[lifts] = d.near[lifts - 1] | layer


cdef inline void dig_to_parents(const AnyRules* rules, Digger* d, Cards movers) noexcept nogil:
    cdef const Tableau* t = d.tableau
    cdef Dig ways[1 << CELL_PLACES]
    cdef Cards parent, cards, targets
    cdef int i
    movers &= ~(t.stacked & t.open)  # such a card is on each of its parents already
    targets = d.near[d.room] & parents_of(rules, movers)
    while targets:
        parent = first(targets)
        targets ^= parent
        cards = movers & children_of(rules, parent) & ~lying_on(rules, t, parent)
        cards &= ~(d.burial.on[lowest(parent)] & d.unmoved)
        if cards:
            for i in range(list_lifts(rules, d, parent, burying(d, parent), ways) - ways):
                add_digs(rules, d, cards, lowest(parent), parent, ways[i].lifted)


cdef inline void dig_to_columns(const AnyRules* rules, Digger* d, Cards movers) noexcept nogil:
    """An empty column covers one that would have to be emptied, so that is done only if none is."""
    cdef Dig ways[1 << CELL_PLACES]
    cdef Cards bottom, bottoms = d.tableau.bases | (d.burial.bottoms & d.unmoved)
    cdef int i
    movers &= fillers(rules) & ~bottoms
    if not movers:
        return
    if empty_columns(rules, d.tableau):
        add_digs(rules, d, movers, TO_EMPTY, 0, 0)
        return
    bottoms &= d.near[d.room - 1] if d.room else 0
    while bottoms:
        bottom = first(bottoms)
        bottoms ^= bottom
        for i in range(list_lifts(rules, d, 0, bottom | burying(d, bottom), ways) - ways):
            add_digs(rules, d, movers, TO_EMPTY, 0, ways[i].lifted)


cdef inline int list_digs(
    const AnyRules* rules, const Burial* burial, const Tableau* t, bint dominance, Dig* out
) noexcept nogil:
    """Write a tableau's digs, and return how many. Without dominance they are plain moves."""
    cdef Digger d
    d.burial, d.tableau, d.end, d.unmoved = burial, t, out, unmoved(t)
    d.room = free_cells(rules, t) if dominance else 0
    find_near(rules, &d)
    cdef Cards movers = d.near[d.room] | t.cells
    add_digs(rules, &d, movers & next_home(t.home), TO_HOME, 0, 0)
    if not dominance and free_cells(rules, t):
        add_digs(rules, &d, d.near[0], TO_CELL, 0, 0)
    if has_unlimited_runs(rules):
        movers = ~t.home & DECK
    dig_to_parents(rules, &d, movers)
    dig_to_columns(rules, &d, movers)
    return d.end - out


cdef inline void play_dig(
    const AnyRules* rules, const Burial* burial, Tableau* t, const Dig* dig, bint relaxed
) noexcept nogil:
    cdef Cards card = only(dig.card), cards = dig.lifted | card
    cdef bint carrying = has_unlimited_runs(rules) and dig.to != TO_HOME and dig.to != TO_CELL
    pick_up(rules, burial, t, cards, dig.lifted if carrying else cards)
    t.cells |= dig.lifted & ~card
    if dig.to == TO_HOME:
        t.home |= card
    elif dig.to == TO_EMPTY:
        t.bases |= card
    elif dig.to == TO_CELL:
        t.cells |= card
    elif relaxed:
        stack_on(rules, t, card, parents_of(rules, card) & uncovered(rules, t))
    else:
        stack_on(rules, t, card, only(dig.to))


cdef inline void put_down_cells(const AnyRules* rules, Tableau* t, bint relaxed) noexcept nogil:
    """Stack cell cards while any has a free parent."""
    cdef Cards card, free
    while True:
        free = uncovered(rules, t)
        card = first(t.cells & children_of(rules, free))
        if not card:
            return
        t.cells ^= card
        free &= parents_of(rules, card)
        stack_on(rules, t, card, free if relaxed else first(free))
