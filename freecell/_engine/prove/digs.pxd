# The prover's moves, and the dominance rule that lets it try so few.
#
# To lift a card is to move it from a column to a free place, where it is held. A free place is a
# free cell; or an empty column too, if the rules pass holds_in_columns(). Position R covers
# position P if only lifts, and moves of held cards between places, lead from R to P. R can then win
# whatever P can, so the prover never lifts a card for its own sake. It plays digs. A dig is a move
# together with just the lifts that it needs: those that uncover the card, and those that make its
# target ready.
#
# No win is lost, under any rules. Let R cover P, and let one move lead from P to P'.
#
# - If the move is a lift, moves a held card to another place, or puts a card back where it lies in
#   R, then R covers P' too.
# - Any other move is legal in P, so the lifts that it needs are among those from R to P. There is
#   room for them, so the move is a dig from R. Its result covers P'. The other lifts can still be
#   made, since none is of the card moved onto, or of a card under that one. (Where runs are
#   unlimited, the card may carry more of its run in R than in P, and that part is lifted later.)
#
# So by induction a win from P gives a win by digs from R. Holding cards in columns adds two cases:
#
# - The card moved onto may be held in a column. The dig then lifts it too, and makes it a base.
# - The lifts from R to P may empty a whole column, and so gain a place. A dig therefore may also
#   just lift a whole column. The result covers P and has one run fewer, so this case cannot recur
#   for ever.
#
# After a dig, held cards are put down on any parent that is free. The result covers the position
# before, since lifts undo it, and so this loses no win either.

from libc.stdint cimport uint8_t, uint64_t

from freecell._engine.base.bits cimport (
    DECK, DECK_SIZE, RANKS, Cards, count, first, lowest, next_home, only, twins,
)
from freecell._engine.base.line cimport TO_CELL, TO_EMPTY, TO_HOME
from freecell._engine.base.moves cimport CELL_PLACES, COLUMN_PLACES
from freecell._engine.base.rules cimport (
    BY_SUIT, FILL_ANY, AnyRules, build_of, children_of, fill_of, fillers, has_unlimited_runs,
    parents_of,
)
from freecell._engine.prove.shape cimport lookalikes, of_shapes, rename_home_card
from freecell._engine.prove.tableau cimport (
    Burial, Tableau, both_twins, flow_down, free_cells, lain_on, loose, lying_on, of_open_links,
    pick_up, runless_columns, stack_on, surely_exposed, uncovered, unmoved,
)

cdef enum:
    # For one card: four foundations, a cell, four parents, and each column or four new bases.
    MOST_TARGETS = 4 + 1 + 4 + COLUMN_PLACES
    MOST_ROOM = CELL_PLACES + COLUMN_PLACES
    # To uncover one card: list_lifts() has at most one choice at each rank from queen down to two.
    MOST_WAYS = 1 << (RANKS - 2)

cdef struct Dig:
    Cards lifted  # may include the card, which then moves on from where it is held
    uint8_t card
    uint8_t to  # a parent, TO_HOME, TO_EMPTY, or TO_CELL for a card that is to be held
    uint8_t name  # the card that arrives home; only in a shape can it differ from `card`
    bint new_base  # the parent is held or lifted, and takes a column before the card moves

cdef struct Digger:  # the work of listing one tableau's digs
    const Burial* burial
    const Tableau* tableau
    Dig* end  # of the list so far
    Cards unmoved
    int room  # the most lifts that a dig may make
    Cards near[MOST_ROOM + 1]  # near[n]: the cards that n lifts or fewer may uncover


cdef inline bint holds_in_columns(const AnyRules* rules) noexcept nogil:
    """Whether moving to an empty column is just like moving to a cell: any card, and only one."""
    return fill_of(rules) == FILL_ANY and not has_unlimited_runs(rules)


cdef inline int free_places(const AnyRules* rules, const Tableau* t) noexcept nogil:
    cdef int columns = runless_columns(rules, t) if holds_in_columns(rules) else 0
    return rules.cells + columns - count(t.held)


cdef inline bint carries_run(const AnyRules* rules, int to) noexcept nogil:
    """Whether a card that moves there takes along the run on it."""
    return has_unlimited_runs(rules) and to != TO_HOME and to != TO_CELL


cdef inline uint64_t most_digs(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """A bound on the digs that list_digs() writes, counting any that it then drops.

    One card and one target have a single dig, but for the choices in list_lifts(). Each choice is
    between two cards and lifts one. So it uses up a free place, and a pair of stacked twins with an
    open link. A dig thus has no more choices than the lesser of those counts.
    """
    cdef int pairs = count(t.open & both_twins(t.stacked)) // 2
    return <uint64_t>DECK_SIZE * MOST_TARGETS << min(pairs, free_places(rules, t))


cdef inline Dig* list_lifts(
    const AnyRules* rules, const Digger* d, Cards bare, Cards lifted, Dig* out
) noexcept nogil:
    """Write each way to add lifts until no card is on `bare` or a lifted card. Return the end.

    A lone card with an open link is not lifted while it has another parent to lie on: the position
    in which it lies there is in the tableau too, and covers the one in which it was lifted.
    """
    cdef const Tableau* t = d.tableau
    cdef Cards more, choice
    if build_of(rules) == BY_SUIT:  # there is one way, and no loop is needed to find it
        out.lifted = lifted | flow_down(rules, (bare | lifted) >> 1, t.stacked)
        return out + (count(out.lifted) <= d.room)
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
    return d.burial.above[lowest(card)] & d.unmoved & (<Cards>(not card & d.unmoved) - 1)


cdef inline Cards bottom_cards(const Digger* d) noexcept nogil:
    return d.tableau.bases | (d.burial.bottoms & d.unmoved)


cdef inline Cards liftable(const Digger* d) noexcept nogil:
    return d.near[d.room - 1] if d.room else 0


cdef inline void add_digs(
    const AnyRules* rules, Digger* d, Cards cards, int to, Cards parent, Cards lifted
) noexcept nogil:
    """List the digs that move each of these cards to a target that `lifted` has made ready.

    `parent` is the target if that is a card that stays where it is, and otherwise zero.
    """
    cdef Cards card, bare, over
    cdef Dig* dig
    cdef Dig* end
    cdef bint carrying = carries_run(rules, to), new_base = to < TO_HOME and not parent
    if not carrying and not new_base:
        # Such a card is over the target or in another column, so it shares no lifts with it.
        cards &= d.tableau.held | lifted | d.near[d.room - count(lifted)]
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
                d.end[0] = Dig(dig.lifted, lowest(card), to, lowest(card), new_base)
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


cdef inline void dig_lookalikes_home(const AnyRules* rules, Digger* d, Cards movers) noexcept nogil:
    cdef Cards name, names = next_home(d.tableau.home) & loose(d.tableau)
    cdef Dig* dig
    while names:
        name = first(names)
        names ^= name
        dig = d.end
        add_digs(rules, d, movers & lookalikes(d.tableau, name) & ~name, TO_HOME, 0, 0)
        while dig != d.end:
            dig.name = lowest(name)
            dig += 1


cdef inline void dig_to_parents(const AnyRules* rules, Digger* d, Cards movers) noexcept nogil:
    cdef const Tableau* t = d.tableau
    cdef Dig ways[MOST_WAYS]
    cdef Cards parent, cards, targets
    cdef int i
    movers &= ~(t.stacked & t.open)  # such a card is on each of its parents already
    targets = d.near[d.room] & parents_of(rules, movers)
    while targets:
        parent = first(targets)
        targets ^= parent
        cards = movers & children_of(rules, parent) & ~lying_on(rules, t, parent)
        cards &= ~(d.burial.on[lowest(parent)] & d.unmoved)  # buried on it already
        if cards:
            for i in range(list_lifts(rules, d, parent, burying(d, parent), ways) - ways):
                add_digs(rules, d, cards, lowest(parent), parent, ways[i].lifted)


cdef inline void dig_to_columns(const AnyRules* rules, Digger* d, Cards movers) noexcept nogil:
    """A column is emptied only if none is empty, since a move to that one covers the result."""
    cdef Dig ways[MOST_WAYS]
    cdef Cards bottom, bottoms = bottom_cards(d)
    cdef int i
    movers &= fillers(rules) & ~bottoms
    if not movers:
        return
    if runless_columns(rules, d.tableau):
        add_digs(rules, d, movers, TO_EMPTY, 0, 0)
        return
    bottoms &= liftable(d)
    while bottoms:
        bottom = first(bottoms)
        bottoms ^= bottom
        for i in range(list_lifts(rules, d, 0, bottom | burying(d, bottom), ways) - ways):
            add_digs(rules, d, movers, TO_EMPTY, 0, ways[i].lifted)


cdef inline void lift_columns(const AnyRules* rules, Digger* d) noexcept nogil:
    cdef Cards bottom, bottoms = bottom_cards(d) & liftable(d)
    cdef Dig* end
    while bottoms:
        bottom = first(bottoms)
        bottoms ^= bottom
        end = list_lifts(rules, d, 0, bottom | burying(d, bottom), d.end)
        while d.end != end:
            d.end[0] = Dig(d.end.lifted ^ bottom, lowest(bottom), TO_CELL, 0, False)
            d.end += 1


cdef inline void dig_to_new_bases(const AnyRules* rules, Digger* d, Cards movers) noexcept nogil:
    cdef Dig ways[MOST_WAYS]
    cdef Cards base, lifted, held = d.tableau.held
    cdef Cards bases = (held | (liftable(d) & ~bottom_cards(d))) & parents_of(rules, movers)
    cdef int i
    if not runless_columns(rules, d.tableau):
        return
    while bases:
        base = first(bases)
        bases ^= base
        lifted = (base & ~held) | burying(d, base)
        for i in range(list_lifts(rules, d, 0, lifted, ways) - ways):
            add_digs(rules, d, movers & children_of(rules, base), lowest(base), 0, ways[i].lifted)


cdef inline int list_digs(
    const AnyRules* rules, const Burial* burial, const Tableau* t, bint dominance, bint relaxed,
    Dig* out,
) noexcept nogil:
    """Write a tableau's digs, and return how many. Without dominance they are plain moves."""
    cdef Digger d
    d.burial, d.tableau, d.end, d.unmoved = burial, t, out, unmoved(t)
    d.room = free_places(rules, t) if dominance else 0
    find_near(rules, &d)
    cdef Cards movers = d.near[d.room] | t.held
    add_digs(rules, &d, movers & next_home(t.home), TO_HOME, 0, 0)
    if of_shapes(rules, relaxed):
        dig_lookalikes_home(rules, &d, movers)
    if not dominance and free_cells(rules, t):
        add_digs(rules, &d, d.near[0], TO_CELL, 0, 0)
    if has_unlimited_runs(rules):
        movers = DECK & ~t.home
    dig_to_parents(rules, &d, movers)
    if dominance and holds_in_columns(rules):
        lift_columns(rules, &d)
        dig_to_new_bases(rules, &d, movers)
    else:
        dig_to_columns(rules, &d, movers)
    return d.end - out


cdef inline bint find_safe_stacking(
    const AnyRules* rules, const Tableau* t, Dig* out
) noexcept nogil:
    """Find a move that loses no win, so that no other need be tried.

    This holds only for building by suit, where no card can be lifted or carried. A stacked card or
    a king on the table then stays put until it goes home. Its one child must go home first, and has
    nowhere else to go. So that child loses nothing by moving onto it at once.
    """
    if (
        build_of(rules) != BY_SUIT or rules.cells or fill_of(rules) == FILL_ANY
        or has_unlimited_runs(rules)
    ):
        return False
    cdef Cards free = uncovered(rules, t)
    cdef Cards cards = free & children_of(rules, free & ~t.anchors)
    if cards:
        out[0] = Dig(0, lowest(cards), lowest(parents_of(rules, first(cards))), 0, False)
    return cards != 0


cdef inline void play_dig(
    const AnyRules* rules, const Burial* burial, Tableau* t, const Dig* dig, bint relaxed
) noexcept nogil:
    cdef Cards card = only(dig.card), cards = dig.lifted | card
    pick_up(rules, burial, t, cards, dig.lifted if carries_run(rules, dig.to) else cards)
    t.held |= dig.lifted & ~card
    if dig.new_base:
        t.held ^= only(dig.to)
        t.bases |= only(dig.to)
    if dig.to == TO_HOME:
        t.home |= card
        if of_shapes(rules, relaxed) and dig.name != dig.card:
            rename_home_card(rules, t, card, only(dig.name))
    elif dig.to == TO_EMPTY:
        t.bases |= card
    elif dig.to == TO_CELL:
        t.held |= card
    elif of_open_links(rules, relaxed):
        stack_on(rules, t, card, parents_of(rules, card) & uncovered(rules, t))
    else:
        stack_on(rules, t, card, only(dig.to))


cdef inline void put_down(const AnyRules* rules, Tableau* t, bint relaxed) noexcept nogil:
    """Stack held cards while any has a free parent, and hold the cards left alone in columns.

    A card alone in a column stays a base if no place is free to swap it with one in a cell. That
    keeps every position that the tableau stands for reachable.
    """
    cdef Cards card, free, lone = 0
    while True:
        free = uncovered(rules, t)
        if holds_in_columns(rules):
            lone = t.bases & surely_exposed(rules, t)
        card = first((t.held | lone) & children_of(rules, free))
        if not card:
            break
        t.held &= ~card
        t.bases &= ~card
        free &= parents_of(rules, card)
        stack_on(rules, t, card, free if of_open_links(rules, relaxed) else first(free))
    if lone and (free_places(rules, t) or not rules.cells):
        t.bases ^= lone
        t.held |= lone
