# The rules of FreeCell's family of games, as the searches use them: on whole sets of cards.
#
# A search that is written over `const AnyRules* rules` is compiled for each type that it is called
# with. In the copies for Standard and Suited, each test of the rules below is a constant, so
# FreeCell and Baker's Game pay nothing for their relatives.

from libc.stdint cimport uint8_t

from freecell._engine.base.bits cimport (
    ACES, DECK, RANKS, Cards, children, next_home, parents, rank_of, rotate, safe_home, suit_of,
    twins,
)
from freecell._engine.base.moves cimport CELL_PLACES, COLUMN_PLACES

cdef enum:
    MIN_COLUMNS = 4
    RULES_SIZE = 6  # bytes in the packed form: one for each field of Rules

cdef enum Build:  # which cards of the next rank a card fits on
    ALTERNATE = 0
    BY_SUIT = 1
    ANY_SUIT = 2

cdef enum Fill:  # what may enter an empty column
    FILL_ANY = 0
    FILL_KINGS = 1
    FILL_NONE = 2

cdef enum Dealing:  # dealing.pxd describes each
    ACROSS = 0
    FORECELL = 1
    EIGHT_OFF = 2
    SEAHAVEN = 3
    ACES_HOME = 4
    CITADEL = 5
    BAKERS_DOZEN = 6
    FAN = 7
    NOT_DEALT = 8

cdef struct Rules:
    int columns
    int cells
    Build build
    Fill fill
    bint unlimited  # a run of any length may move, whatever the free space
    Dealing dealing

cdef struct Standard:  # FreeCell's building, filling and runs, with any columns and cells
    int columns
    int cells

cdef struct Suited:  # the same, but building by suit, as in Baker's Game
    int columns
    int cells

ctypedef fused AnyRules:
    Standard
    Suited
    Rules


cdef inline bint unpack_rules(const uint8_t* packed, Rules* rules) noexcept nogil:
    """Read RULES_SIZE bytes. False if they are not rules."""
    if not (
        MIN_COLUMNS <= packed[0] <= COLUMN_PLACES and packed[1] <= CELL_PLACES
        and packed[2] <= ANY_SUIT and packed[3] <= FILL_NONE and packed[4] <= 1
        and packed[5] <= NOT_DEALT
    ):
        return False
    rules[0] = Rules(
        packed[0], packed[1], <Build>packed[2], <Fill>packed[3], packed[4], <Dealing>packed[5]
    )
    return True


cdef inline bint is_standard(const Rules* rules) noexcept nogil:
    return rules.build == ALTERNATE and rules.fill == FILL_ANY and not rules.unlimited


cdef inline bint is_suited(const Rules* rules) noexcept nogil:
    return rules.build == BY_SUIT and rules.fill == FILL_ANY and not rules.unlimited


cdef inline Standard as_standard(const Rules* rules) noexcept nogil:
    return Standard(rules.columns, rules.cells)


cdef inline Build build_of(const AnyRules* rules) noexcept nogil:
    if AnyRules is Standard:
        return ALTERNATE
    elif AnyRules is Suited:
        return BY_SUIT
    else:
        return rules.build


cdef inline Fill fill_of(const AnyRules* rules) noexcept nogil:
    if AnyRules is not Rules:
        return FILL_ANY
    else:
        return rules.fill


cdef inline bint has_unlimited_runs(const AnyRules* rules) noexcept nogil:
    if AnyRules is not Rules:
        return False
    else:
        return rules.unlimited


# Wins are checked with these two, so they compare ranks and suits card by card. They do not use the
# searches' rules for whole sets, and so they would catch a mistake in those.
cdef inline bint fits(const Rules* rules, int card, int parent) noexcept nogil:
    if rank_of(card) + 1 != rank_of(parent):
        return False
    if rules.build == ALTERNATE:
        return (suit_of(card) ^ suit_of(parent)) & 1
    return rules.build == ANY_SUIT or suit_of(card) == suit_of(parent)


cdef inline bint may_fill(const Rules* rules, int card) noexcept nogil:
    return rules.fill == FILL_ANY or (rules.fill == FILL_KINGS and rank_of(card) == RANKS - 1)


cdef inline Cards whole_ranks(Cards cards) noexcept nogil:
    """Every card that has the rank of one of these."""
    cards |= twins(cards)
    return cards | rotate(cards, 16)


cdef inline Cards parents_of(const AnyRules* rules, Cards cards) noexcept nogil:
    """The cards that these fit on. Kings give bits outside the deck."""
    if build_of(rules) == ALTERNATE:
        return parents(cards)
    return (cards if build_of(rules) == BY_SUIT else whole_ranks(cards)) << 1


cdef inline Cards children_of(const AnyRules* rules, Cards cards) noexcept nogil:
    """The cards that fit on these. Aces give bits outside the deck."""
    if build_of(rules) == ALTERNATE:
        return children(cards)
    return (cards if build_of(rules) == BY_SUIT else whole_ranks(cards)) >> 1


cdef inline Cards fillers(const AnyRules* rules) noexcept nogil:
    """The cards that may enter an empty column, alone or at the head of a run."""
    if fill_of(rules) == FILL_ANY:
        return DECK
    return ACES << RANKS - 1 if fill_of(rules) == FILL_KINGS else 0


cdef inline Cards safe_cards(const AnyRules* rules, Cards home) noexcept nogil:
    """The next foundation cards that can go up without losing a win, whatever the fill and runs.

    A card in play is of use only as a parent. By suit, its one child is home already. On any suit,
    once every foundation is within two ranks of it, a child can go home instead of onto it.
    """
    cdef Cards in_both = home & twins(home)
    if build_of(rules) == ALTERNATE:
        return safe_home(home)
    if build_of(rules) == BY_SUIT:
        return next_home(home)
    return next_home(home) & ((in_both & rotate(in_both, 16)) << 2 | 3 * ACES)


cdef inline int run_limit(int free_cells, int empty_columns) noexcept nogil:
    """The longest run that free space can carry, through columns that take any card.

    The target of the move does not count as an empty column.
    """
    return (free_cells + 1) << empty_columns


cdef inline int spare_columns(const AnyRules* rules, int empty_columns) noexcept nogil:
    """How many of these can hold part of a run while the rest of it moves."""
    return empty_columns if fill_of(rules) == FILL_ANY else 0


cdef inline int longest_run(
    const AnyRules* rules, int free_cells, int empty_columns
) noexcept nogil:
    """The longest run that may move, at most RANKS. The target is not one of the empty columns."""
    if has_unlimited_runs(rules):
        return RANKS
    return min(run_limit(free_cells, spare_columns(rules, empty_columns)), <int>RANKS)
