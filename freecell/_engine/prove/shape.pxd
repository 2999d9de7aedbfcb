# Shapes: the relaxed level for building on any suit.
#
# There a loose card's suit matters only when it goes home. A tableau's shape is the tableau with
# those suits forgotten. It stands for every position that differs only in which of the loose cards
# of one rank is where. All of them allow the same moves, apart from moves home. So no move of
# theirs is missed if any loose card may go home in the name of another of its rank, its lookalike.
#
# A shape is stored as one of its positions, chosen so that equal shapes are equal tableaus.

from freecell._engine.base.bits cimport ACES, DECK, RANKS, Cards, first, lowest, rank_of
from freecell._engine.base.moves cimport COLUMN_PLACES
from freecell._engine.base.rules cimport ANY_SUIT, AnyRules, build_of, parents_of, whole_ranks
from freecell._engine.prove.tableau cimport Tableau, loose, lying_on, stack_on


cdef inline bint of_shapes(const AnyRules* rules, bint relaxed) noexcept nogil:
    """Whether a level's tableaus are shapes."""
    return relaxed and build_of(rules) == ANY_SUIT


cdef inline int run_end(const AnyRules* rules, const Tableau* t, Cards card) noexcept nogil:
    """The rank of the last card in the run on this one."""
    cdef int rank = rank_of(lowest(card))
    while True:
        card = lying_on(rules, t, card)
        if not card:
            return rank
        rank -= 1


cdef inline Cards take_rank(Tableau* t, int rank) noexcept nogil:
    """Take the first held card of a rank."""
    cdef Cards card = first(t.held & ACES << rank)
    t.held ^= card
    return card


cdef inline void build_run(const AnyRules* rules, Tableau* t, Cards root, int end) noexcept nogil:
    cdef Cards card
    cdef int rank
    for rank in range(rank_of(lowest(root)) - 1, end - 1, -1):
        card = take_rank(t, rank)
        stack_on(rules, t, card, root)
        root = card


cdef inline void lay_out_shape(const AnyRules* rules, Tableau* t, Cards cards) noexcept nogil:
    """Put these cards, which have the ranks of the loose ones, in their places in a fixed order."""
    cdef Tableau old = t[0]
    cdef int runs[COLUMN_PLACES]  # those on bases, sorted, each as RANKS * first rank + last rank
    cdef int i, run, size = 0
    cdef Cards root, roots = old.anchors | old.bases
    t[0] = Tableau(old.anchors, 0, 0, cards, old.home, 0, 0, 0)
    while roots:
        root = first(roots)
        roots ^= root
        if root & old.anchors:
            build_run(rules, t, root, run_end(rules, &old, root))
            continue
        run, i = RANKS * rank_of(lowest(root)) + run_end(rules, &old, root), size
        while i and runs[i - 1] > run:
            runs[i] = runs[i - 1]
            i -= 1
        runs[i] = run
        size += 1
    for i in range(size):
        root = take_rank(t, runs[i] // RANKS)
        t.bases |= root
        build_run(rules, t, root, runs[i] % RANKS)


cdef inline Cards lookalikes(const Tableau* t, Cards cards) noexcept nogil:
    """The loose cards that have the rank of a loose one of these."""
    return loose(t) & whole_ranks(cards & loose(t))


cdef inline Cards waiting(const AnyRules* rules, const Tableau* t) noexcept nogil:
    """The cards that may not go home as a safe move, since a shape does not say where they are.

    A loose card waits until the rank below is all home. It then goes with all its lookalikes.
    """
    return loose(t) & parents_of(rules, DECK & ~t.home)


cdef inline void rename_home_card(
    const AnyRules* rules, Tableau* t, Cards moved, Cards name
) noexcept nogil:
    """Make it the loose card `name` that has just gone home, and not its lookalike `moved`."""
    t.home ^= moved | name
    lay_out_shape(rules, t, loose(t) ^ (moved | name))
