# The outline game: FreeCell in which loose cards may be rearranged at will. It prunes the prover.
#
# A loose card is in a cell or a top run, and is not an anchor (tableau.pxd). An outline is just the
# anchors and the foundations. The game has the real game's two moves that cannot be undone: sending
# a card home, and moving an anchor. Such a move is allowed if some legal arrangement of the loose
# cards allows it. Every real win is a win here, so a position whose outline is lost is lost.

from freecell._engine.base.bits cimport (
    COLUMNS, NO_CARD, Cards, count, first, horne_home, lowest, next_home, one_child, only, rotate,
    with_twins,
)
from freecell._engine.base.budget cimport Budget, spend
from freecell._engine.prove.finding cimport LOST, STOPPED, WON, Finding
from freecell._engine.prove.seen cimport Frame, Seen, find_keys, frame_slot
from freecell._engine.prove.tableau cimport Burial, Run, both_twins

cdef struct Outline:
    Cards anchors
    Cards loose
    Cards home

cdef struct Outliner:
    const Burial* burial
    Seen* seen
    Budget* budget
    int cell_count


cdef inline Cards flow_down(Cards sources, Cards kinds) noexcept nogil:
    """Those of the kinds that an unbroken chain of them joins, child by child, to a source."""
    sources &= kinds
    sources |= kinds & rotate(sources, 47)  # one_child, then two, four and eight at a time
    kinds &= rotate(kinds, 47)
    sources |= kinds & rotate(sources, 30)
    kinds &= rotate(kinds, 30)
    sources |= kinds & rotate(sources, 60)
    kinds &= rotate(kinds, 60)
    return sources | (kinds & rotate(sources, 56))


cdef inline bint has_space(
    Cards anchors, Cards loose, Cards bare, int cells, int columns
) noexcept nogil:
    """Whether the loose cards and `bare` (one card or none) all have a place, with none on `bare`.

    Stack all that can be stacked, from the anchors down, and `bare` after its twin. The cards left
    over form chains, each card a child of the one before. A column takes a whole chain, so the
    columns go to the longest, and the rest need a cell each. Sets here hold both twins of a kind.
    """
    cdef Cards one = with_twins(loose), two = both_twins(loose), kind = with_twins(bare)
    cdef Cards anchored = with_twins(anchors)
    cdef Cards one_placed = flow_down(one_child(anchored), one)
    cdef Cards two_given = both_twins(anchors) | (anchored & one_placed)
    cdef Cards two_placed = flow_down(one_child(two_given), two)
    cdef Cards has_parent = one_child(anchored | one_placed)
    cdef Cards has_two = one_child(two_given | two_placed)
    # Kinds with at least one card left over, and with two; then the same for `bare` alone.
    cdef Cards left = (one & ~one_placed) | (two & ~two_placed), left_twice = two & ~one_placed
    cdef Cards bare_left = kind & ~left & ((one & ~has_two) | ~has_parent)
    cdef Cards bare_twice = kind & left
    # A card follows its parent in a chain, but nothing follows `bare`.
    cdef Cards follows = (left | bare_left) & one_child(left)
    cdef Cards follows_twice = (left_twice | bare_twice) & one_child(left_twice)
    left = (left | bare_left) & ~follows
    left_twice = (left_twice | bare_twice) & ~follows_twice
    cdef int chains = (count(left) + count(left_twice)) // 2
    while chains > columns:  # of those at least one card long, then two, and so on
        cells -= chains - columns
        if cells < 0:
            return False
        left = one_child(left) & follows
        left_twice = one_child(left_twice) & follows_twice
        chains = (count(left) + count(left_twice)) // 2
    return True


cdef inline Outline after(const Burial* burial, Outline o, Cards card, Cards home) noexcept nogil:
    """The outline once a card has moved; home is that card if it went home, and otherwise zero."""
    cdef const Run* run
    if card & o.anchors:
        run = &burial.under[lowest(card)]
        o.anchors ^= card | run.anchor
        o.loose |= card | run.base | run.stacked
    o.loose &= ~home
    o.home |= home
    return o


cdef inline Finding search_outline(const Outliner* outliner, Outline o) noexcept nogil:
    """Decide an outline. No move leads back, so it recurses at most 104 deep."""
    cdef Cards card, key = only(NO_CARD)  # which no frame's key holds
    cdef Finding finding
    cdef bint fresh
    # Nothing can lie on a card that Horne's rule sends home, so no arrangement needs it.
    card = first(horne_home(o.home) & (o.anchors | o.loose))
    while card:
        o = after(outliner.burial, o, card, card)
        card = first(horne_home(o.home) & (o.anchors | o.loose))
    if not o.anchors:
        return WON
    cdef Frame* frame = find_keys(outliner.seen, outliner.budget, o.anchors, key | o.home, &fresh)
    if frame == NULL:
        return STOPPED
    if not fresh:
        return WON if frame.may_win else LOST
    if not spend(outliner.budget):
        return STOPPED
    finding = try_outline_moves(outliner, o)
    if finding == WON:
        frame_slot(&outliner.seen.frames, o.anchors, key | o.home).may_win = True
    return finding


cdef inline Finding try_outline_moves(const Outliner* outliner, Outline o) noexcept nogil:
    cdef int cells = outliner.cell_count, columns = COLUMNS - count(o.anchors)
    cdef Cards card, cards = next_home(o.home) & (o.anchors | o.loose)
    cdef Finding finding
    while cards:
        card = first(cards)
        cards ^= card
        if has_space(o.anchors & ~card, o.loose & ~card, o.loose & card, cells, columns):
            finding = search_outline(outliner, after(outliner.burial, o, card, card))
            if finding != LOST:
                return finding
    cards = o.anchors
    while cards:
        card = first(cards)
        cards ^= card
        if has_space(o.anchors ^ card, o.loose, card, cells, columns):
            finding = search_outline(outliner, after(outliner.burial, o, card, 0))
            if finding != LOST:
                return finding
    return LOST
