# The outline game: the real game, but loose cards may be rearranged at will. It prunes the prover.
#
# A loose card is held or in a top run, and is not an anchor (tableau.pxd). An outline is just the
# anchors and the foundations. The game has the real game's two moves that cannot be undone: sending
# a card home, and moving an anchor. Such a move is allowed if some legal arrangement of the loose
# cards allows it. Every real win is a win here, so a position whose outline is lost is lost. That
# holds under all rules.

from libc.stdint cimport uint64_t

from freecell._engine.base.bits cimport (
    ACES, DECK, NO_CARD, RANKS, Cards, count, first, lowest, next_home, one_child, only, with_twins,
)
from freecell._engine.base.budget cimport Budget, spend
from freecell._engine.base.rules cimport (
    ALTERNATE, BY_SUIT, FILL_ANY, AnyRules, build_of, fill_of, fillers, has_unlimited_runs,
    parents_of,
)
from freecell._engine.prove.records cimport Records, write_outline
from freecell._engine.prove.finding cimport CARRY_ON, LOST, STOPPED, WON, Finding
from freecell._engine.prove.seen cimport Frame, Seen, add_frame, frame_slot
from freecell._engine.prove.tableau cimport Burial, Run, both_twins, down_tracks, flow_down

cdef struct Outline:
    Cards anchors
    Cards loose
    Cards home

cdef struct Outliner:
    const Burial* burial
    Seen* seen
    Budget* budget
    Records* records  # NULL for none
    uint64_t pause_at  # a count of positions in the budget

# The loose cards that find no parent when all that can be are stacked, from the anchors down. Only
# their ranks matter. They are laid out on four tracks, along which each can lie on the one before.
cdef struct Leftovers:
    Cards cards  # can have the next card of the track on them
    Cards ends  # cannot, since this is the card that must stay uncovered


cdef inline Cards needless(const AnyRules* rules, Cards home) noexcept nogil:
    """Horne's rule: the next foundation cards that no card in play but an ace could lie on."""
    return next_home(home) & (~parents_of(rules, DECK & ~home) | 3 * ACES)


cdef inline Leftovers alternate_leftovers(
    const AnyRules* rules, Cards anchors, Cards loose, Cards bare
) noexcept nogil:
    """Sets here hold both twins or neither. `bare` is stacked after its twin."""
    cdef Cards one = with_twins(loose), two = both_twins(loose), kind = with_twins(bare)
    cdef Cards anchored = with_twins(anchors)
    cdef Cards one_placed = flow_down(rules, one_child(anchored), one)
    cdef Cards two_given = both_twins(anchors) | (anchored & one_placed)
    cdef Cards two_placed = flow_down(rules, one_child(two_given), two)
    cdef Cards has_parent = one_child(anchored | one_placed)
    cdef Cards has_two = one_child(two_given | two_placed)
    # Twins with at least one card left over, and with two; then the same for `bare` alone.
    cdef Cards left = (one & ~one_placed) | (two & ~two_placed), left_twice = two & ~one_placed
    cdef Cards bare_left = kind & ~left & ((one & ~has_two) | ~has_parent)
    # Twins are on different tracks. The first card left over takes one, and the second the other.
    # These are the cards of the two tracks that start at the king of clubs and of diamonds.
    cdef Cards firsts = 0x0CCC066613331999ULL
    return Leftovers(
        (left & firsts) | (left_twice & ~firsts), (bare_left & firsts) | (kind & left & ~firsts)
    )


cdef inline Leftovers suit_leftovers(
    const AnyRules* rules, Cards anchors, Cards loose, Cards bare
) noexcept nogil:
    cdef Cards placed = flow_down(rules, anchors >> 1, loose)
    return Leftovers(loose & ~placed, bare & ~((anchors | placed) >> 1))


cdef inline Leftovers any_suit_leftovers(Cards anchors, Cards loose, Cards bare) noexcept nogil:
    """The n cards of one rank that are left over take the first n tracks."""
    cdef Leftovers left = Leftovers(0, 0)
    cdef int rank, cards, over, parents = 0
    for rank in range(RANKS - 1, -1, -1):
        cards = count(loose & ACES << rank)
        over = max(cards - parents, 0)
        if over:
            left.cards |= ACES >> 16 * (4 - over) << rank
        if bare & ACES << rank and cards >= parents:
            left.ends = only(16 * over + rank)
        parents = cards - over + count(anchors & ACES << rank)
    return left


cdef inline bint has_space(
    const AnyRules* rules, Cards anchors, Cards loose, Cards bare, int columns
) noexcept nogil:
    """Whether the loose cards and `bare` (one card or none) all have a place, with none on `bare`.

    The leftovers form chains along their tracks. A free column takes a whole chain, if the chain's
    first card may fill it. So the columns go to the longest, and the other cards need a cell each.
    """
    cdef Leftovers left
    if build_of(rules) == ALTERNATE:
        left = alternate_leftovers(rules, anchors, loose, bare)
    elif build_of(rules) == BY_SUIT:
        left = suit_leftovers(rules, anchors, loose, bare)
    else:
        left = any_suit_leftovers(anchors, loose, bare)
    cdef Cards cards = left.cards | left.ends
    cdef Cards follows = cards & down_tracks(rules, left.cards, 1), chains = cards & ~follows
    cdef int cells = rules.cells
    if not columns:
        return count(cards) <= cells
    if fill_of(rules) != FILL_ANY:
        chains &= fillers(rules)
        cells -= count(cards & ~flow_down(rules, chains, chains | follows))
    while count(chains) > columns:  # the chains' first cards, then their second...
        cells -= count(chains) - columns
        chains = down_tracks(rules, chains, 1) & follows
    return cells >= 0


cdef inline bint can_leave(
    const AnyRules* rules, const Outline* o, Cards card, bint home, int columns
) noexcept nogil:
    """Whether some arrangement lets a card go home, or else lets an anchor become loose."""
    if home:
        return has_space(rules, o.anchors & ~card, o.loose & ~card, o.loose & card, columns)
    if has_unlimited_runs(rules):  # it takes along whatever lies on it
        return has_space(rules, o.anchors ^ card, o.loose | card, 0, columns)
    return has_space(rules, o.anchors ^ card, o.loose, card, columns)


cdef inline Cards leavers(const AnyRules* rules, const Outline* o, bint home) noexcept nogil:
    """The cards that can go home, or else the anchors that can become loose."""
    cdef int columns = rules.columns - count(o.anchors)
    cdef Cards card, able = 0
    cdef Cards cards = next_home(o.home) & (o.anchors | o.loose) if home else o.anchors
    while cards:
        card = first(cards)
        cards ^= card
        able |= card * can_leave(rules, o, card, home, columns)
    return able


cdef inline Outline after(const Burial* burial, Outline o, Cards card, bint home) noexcept nogil:
    cdef const Run* run
    if card & o.anchors:
        run = &burial.under[lowest(card)]
        o.anchors ^= card | run.anchor
        o.loose |= card | run.base | run.stacked
    if home:
        o.loose &= ~card
        o.home |= card
    return o


cdef inline Finding search_outline(
    const AnyRules* rules, const Outliner* outliner, Outline o
) noexcept nogil:
    """Decide an outline. No move leads back, so it recurses at most 104 deep.

    An outline is stored as CARRY_ON until it is decided. After a pause it is searched again, which
    costs little, since the decided outlines that follow it are stored.
    """
    cdef Cards card, cards, key = only(NO_CARD)  # which no tableau's frame holds
    cdef Finding finding = LOST
    cdef int home
    while True:
        card = first(needless(rules, o.home) & (o.anchors | o.loose))
        if not card:
            break
        o = after(outliner.burial, o, card, True)  # no arrangement needs it as a parent
    if not ~(o.loose | o.home) & outliner.burial.tangled:
        return WON
    cdef Frame* frame = frame_slot(&outliner.seen.frames, o.anchors, key | o.home)
    if not frame.number:
        frame = add_frame(rules, outliner.seen, outliner.budget, frame, o.anchors, key | o.home)
        if frame == NULL or not spend(outliner.budget):
            return STOPPED
        if outliner.budget.states >= outliner.pause_at:
            return CARRY_ON
    elif frame.finding != CARRY_ON:
        return frame.finding
    for home in range(1, -1, -1):
        cards = leavers(rules, &o, home)
        while cards and finding == LOST:
            card = first(cards)
            cards ^= card
            finding = search_outline(rules, outliner, after(outliner.burial, o, card, home))
    if finding == LOST and outliner.records != NULL:
        if not write_outline(outliner.records, outliner.budget, o.loose, o.home):
            return STOPPED
    if finding == WON or finding == LOST:
        frame_slot(&outliner.seen.frames, o.anchors, key | o.home).finding = finding
    return finding
