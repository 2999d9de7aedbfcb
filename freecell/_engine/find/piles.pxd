# The fast search's position: six sets of cards, with no columns and no order among the cells.
#
# A card in a column lies on the table, on one of its parents, or on some other card. It is
# "straight" if it lies on one_parent(card), and "crossed" if it lies on that card's twin. A card
# that lies on any other card is an anchor. An anchor has never moved, so the cards under it are as
# they were at the start, and what the search needs to know of them is worked out only once.
#
# In some games a card may lie on its own colour. It is then "matching" too: straight if it lies on
# its own suit, and crossed if on the other.

from freecell._engine.base.bits cimport (
    ACES, NO_CARD, RANKS, Cards, count, first, highest, lowest, next_home, one_child, one_parent,
    only, rank_of, suit_of, twins, with_twins,
)
from freecell._engine.base.checked cimport invariant, scramble
from freecell._engine.base.line cimport TO_EMPTY, Line, play, play_home
from freecell._engine.base.position cimport Position, cell_cards
from freecell._engine.base.rules cimport (
    ALTERNATE, BY_SUIT, AnyRules, Standard, build_of, children_of, fillers, longest_run,
    parents_of, safe_cards, whole_ranks,
)
from freecell._engine.find.weights cimport Habits, Weights

cdef enum:
    LONGEST_RUN = 12  # an ace never stays in one
    SPARE_ROOM = 2  # free cells, and empty columns too

cdef struct Piles:
    Cards tops  # each column's last card
    Cards cells
    Cards home
    Cards straight
    Cards crossed
    Cards matching  # valid for stacked cards only, and never used under Standard rules
    Cards anchors
    int anchor_score  # from the start's, which counts as zero

cdef struct Under:  # what an anchor lies on
    Cards first
    Cards second
    Cards third
    Cards first_again  # so that one call of disjoint() can ask two things of it
    Cards all
    int score  # shed when the anchor moves
    int estimate  # the part of that move's estimate that depends on nothing else
    int padding[4]  # to 64 bytes, so that indexing is a shift

cdef struct Ground:
    Under under[64]  # by anchor; NO_CARD stands for the bare table
    Cards tangled  # anchors above a lower card: once they are gone, foundation moves alone win
    Cards blockers  # those above a lower card of their own suit; none under Standard rules

cdef struct Reach:  # the cards of the top runs, by how many lie on them
    Cards within[LONGEST_RUN + 1]  # within[n]: those that head a run of at most n; up to `longest`
    Cards shallow  # at least within[4]
    Cards cover[3]  # the bits of that number, which stops at 7
    int free  # cells
    int empty  # columns
    int longest  # run that can move onto a card


cdef inline Cards beneath(const AnyRules* rules, const Piles* piles, Cards cards) noexcept nogil:
    """The parents that these cards lie on."""
    cdef Cards straight = cards & piles.straight, crossed = cards & piles.crossed
    if build_of(rules) == ALTERNATE:
        return one_parent(straight | twins(crossed))
    if build_of(rules) == BY_SUIT:
        return straight << 1
    return (
        one_parent((straight & ~piles.matching) | twins(crossed & ~piles.matching))
        | ((straight & piles.matching) | twins(crossed & piles.matching)) << 1
    )


cdef inline Cards atop(const AnyRules* rules, const Piles* piles, Cards cards) noexcept nogil:
    """The children that lie on these cards."""
    cdef Cards other = one_child(cards), own = cards >> 1
    if build_of(rules) == BY_SUIT:
        return own & piles.straight
    other = (other & piles.straight) | (twins(other) & piles.crossed)
    if build_of(rules) == ALTERNATE:
        return other
    own = (own & piles.straight) | (twins(own) & piles.crossed)
    return (other & ~piles.matching) | (own & piles.matching)


cdef inline void check_piles(const AnyRules* rules, const Piles* piles) noexcept nogil:
    cdef Cards stacked = piles.straight | piles.crossed, covered = beneath(rules, piles, stacked)
    invariant(not piles.home & (piles.home + ACES))
    invariant(not (piles.straight & piles.crossed) | (stacked & piles.anchors))
    invariant(not (piles.home | piles.cells) & (piles.tops | stacked | covered | piles.anchors))
    invariant(not (piles.home & piles.cells) | (piles.tops & covered))
    invariant(count(covered) == count(stacked))
    invariant(count(piles.cells) <= rules.cells)
    invariant(count(piles.tops) <= rules.columns)


cdef inline const Under* under(
    const Ground* ground, const Piles* piles, Cards cards
) noexcept nogil:
    """What the anchor among these cards lies on, or the bare table if there is none."""
    return &ground.under[lowest((cards & piles.anchors) | only(NO_CARD))]


cdef inline void lift(
    const AnyRules* rules, const Ground* ground, Piles* piles, Cards cards
) noexcept nogil:
    """Take cards, at most one of them an anchor, off what they lie on."""
    cdef const Under* below = under(ground, piles, cards)
    piles.tops |= beneath(rules, piles, cards) | below.first
    piles.anchor_score -= below.score
    piles.anchors &= ~cards
    piles.straight &= ~cards
    piles.crossed &= ~cards


cdef inline void link(const AnyRules* rules, Piles* piles, Cards card, Cards parent) noexcept nogil:
    """Record how a card lies on a parent. A card of zero changes nothing."""
    cdef Cards straight = card & one_child(parent)
    if build_of(rules) != ALTERNATE:
        straight |= card & parent >> 1
        piles.matching = (piles.matching & ~card) | (card & with_twins(parent >> 1))
    piles.straight |= straight
    piles.crossed |= card ^ straight


cdef inline void land(const AnyRules* rules, Piles* piles, Cards card, Cards parent) noexcept nogil:
    piles.tops ^= parent
    link(rules, piles, card, parent)


cdef inline Cards note_depth(
    const AnyRules* rules, const Piles* piles, Reach* reach, Cards cards, int depth
) noexcept nogil:
    """Record the cards that have `depth` on them, and return the next ones down."""
    reach.shallow |= cards
    reach.within[depth + 1] = reach.shallow
    if depth & 1 or depth > 7:
        reach.cover[0] |= cards
    if depth & 2 or depth > 7:
        reach.cover[1] |= cards
    if depth > 3:
        reach.cover[2] |= cards
    return beneath(rules, piles, cards)


cdef inline Cards note_four(
    const AnyRules* rules, const Piles* piles, Reach* reach, Cards cards, int depth
) noexcept nogil:
    cards = note_depth(rules, piles, reach, cards, depth)
    cards = note_depth(rules, piles, reach, cards, depth + 1)
    cards = note_depth(rules, piles, reach, cards, depth + 2)
    return note_depth(rules, piles, reach, cards, depth + 3)


cdef inline void measure_reach(
    const AnyRules* rules, const Piles* piles, Reach* reach
) noexcept nogil:
    reach.free = rules.cells - count(piles.cells)
    reach.empty = rules.columns - count(piles.tops)
    reach.longest = min(longest_run(rules, reach.free, reach.empty), <int>LONGEST_RUN)
    reach.within[0] = reach.shallow = reach.cover[0] = reach.cover[1] = reach.cover[2] = 0
    cdef Cards deeper = note_four(rules, piles, reach, piles.tops, 0)
    if reach.longest > 4:
        deeper = note_four(rules, piles, reach, deeper, 4)
        if reach.longest > 8:
            note_four(rules, piles, reach, deeper, 8)


cdef inline int cards_on(const Reach* reach, int card) noexcept nogil:
    return (
        (reach.cover[0] >> card & 1) + 2 * (reach.cover[1] >> card & 1)
        + 4 * (reach.cover[2] >> card & 1)
    )


cdef inline Cards fit_for_empty(const AnyRules* rules, const Reach* reach) noexcept nogil:
    """The cards that can take their runs to an empty column, of which there must be one."""
    cdef int longest = min(longest_run(rules, reach.free, reach.empty - 1), <int>LONGEST_RUN)
    return reach.within[longest] & fillers(rules)


cdef inline bint settle(
    const AnyRules* rules, const Ground* ground, Habits habits, Piles* stored, Reach* reach,
    Line* line,
) noexcept nogil:
    """Make the moves that need no choice. True means won. Joining runs measures the reach."""
    cdef Piles piles = stored[0]  # a copy, which stays in registers
    cdef Cards cards, anchors, fitting, parent
    cdef Cards joining = <Cards>-1 if habits.join_runs else 0
    cdef const Under* below
    while piles.anchors & ground.tangled:
        cards = next_home(piles.home) if habits.send_all_home else safe_cards(rules, piles.home)
        cards &= piles.tops | piles.cells
        if cards:
            anchors = cards & piles.anchors
            cards ^= anchors & (anchors - 1)
            piles.home |= cards
            piles.tops &= ~cards
            piles.cells &= ~cards
            lift(rules, ground, &piles, cards)
            if line != NULL:
                play_home(line, cards)
            continue
        fitting = children_of(rules, piles.tops) & ~(piles.straight | piles.crossed)
        cards = fitting & (piles.cells | (piles.tops & joining))
        if not cards:
            if joining:
                measure_reach(rules, &piles, reach)
                cards = fitting & reach.within[reach.longest]
                if not cards and habits.fill_columns and min(reach.free, reach.empty) >= SPARE_ROOM:
                    anchors = piles.anchors & ground.tangled & fit_for_empty(rules, reach)
                    if anchors:
                        cards = first(anchors & ACES << rank_of(highest(whole_ranks(anchors))))
                        lift(rules, ground, &piles, cards)
                        if line != NULL:
                            play(line, lowest(cards), TO_EMPTY)
                        continue
            if not cards:
                check_piles(rules, &piles)
                stored[0] = piles
                return False
        cards = first(cards)
        parent = first(parents_of(rules, cards) & piles.tops)
        below = under(ground, &piles, cards)
        piles.tops |= (cards & piles.cells) | below.first
        piles.cells &= ~cards
        piles.anchors &= ~cards
        piles.anchor_score -= below.score
        land(rules, &piles, cards, parent)
        if line != NULL:
            play(line, lowest(cards), lowest(parent))
    return True


cdef inline void read_piles(
    const AnyRules* rules, const Position* start, const Weights* w, Ground* ground, Piles* piles
) noexcept nogil:
    cdef Under* below = &ground.under[NO_CARD]
    cdef Cards bit, top, second, third, seen
    cdef Cards raised = 0, tangled = 0, blockers = 0
    cdef Piles read = Piles(0, cell_cards(start), start.home, 0, 0, 0, 0, 0)
    cdef int c, i, card, least, excess, score
    scramble(ground, sizeof(Ground))
    below.first = below.first_again = below.second = below.third = below.all = below.score = 0
    below.estimate = w.empties_column
    for c in range(rules.columns):
        if start.length[c] == 0:
            continue
        top = seen = only(start.column[c][0])
        second = third = 0
        least = rank_of(start.column[c][0])
        for i in range(1, start.length[c]):
            card = start.column[c][i]
            bit = only(card)
            link(rules, &read, bit & children_of(rules, top), top)
            least = min(least, rank_of(card))
            excess = rank_of(card) - least
            tangled |= <Cards>(excess != 0) << card
            score = (
                w.anchor + w.anchor_height * i + w.anchor_excess * excess
                + w.over_both_parents * ((parents_of(rules, bit) & ~seen) == 0)
                + w.over_one_card * (i == 1)
            )
            if AnyRules is not Standard:
                if seen & (bit - only(16 * suit_of(card))):
                    blockers |= bit
                    score += w.over_own_suit
                score += w.king_anchor * (rank_of(card) == RANKS - 1)
            below = &ground.under[card]
            below.first = below.first_again = top
            below.second = second
            below.third = third
            below.all = seen
            below.score = score
            below.estimate = w.leaves_one_card * (i == 1) - score
            third = second
            second = top
            top = bit
            seen |= bit
        raised |= seen ^ only(start.column[c][0])
        read.tops |= top
    ground.tangled, ground.blockers = tangled, blockers
    read.anchors = raised & ~read.straight & ~read.crossed
    piles[0] = read
