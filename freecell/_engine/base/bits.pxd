# Sets of cards as 64-bit words, and the rules that apply to all cards at once.
#
#   bit   63..61 60....48  47..45 44....32  31..29 28....16  15..13 12.....0
#          zero  KH ... AH  zero  KS ... AS  zero  KD ... AD  zero  KC ... AC
#
# A card is its bit's number: 16 * suit + rank, with aces as rank 0. The suits alternate in colour,
# so rotating a set by 32 gives each card's twin (same rank and colour), and rotating it by 16 or
# 48 gives the other colour. A card and its twin are one "kind". A card's parents are the two cards
# that it fits on, and its children are the two that fit on it.

from libc.stdint cimport uint8_t, uint64_t

ctypedef uint64_t Cards

cdef extern from "base/shim.h" nogil:
    const uint64_t ONE "FC_ONE"
    const Cards ACES "FC_ACES"
    const Cards DECK "FC_DECK"
    const uint64_t BYTES "FC_BYTES"
    const uint64_t LOW_HALF "FC_LOW_HALF"
    const uint64_t MIX_A "FC_MIX_A"
    const uint64_t MIX_B "FC_MIX_B"
    const uint8_t* DECK_ORDER "fc_deck_order"
    int count "fc_count"(uint64_t bits)
    int lowest "fc_lowest"(uint64_t bits)  # bits must not be zero
    int highest "fc_highest"(uint64_t bits)  # bits must not be zero
    # Bit i is set if sets[i] has no card of the i-th of the other four.
    int disjoint "fc_disjoint"(const Cards* sets, Cards a, Cards b, Cards c, Cards d)
    void prefetch "fc_prefetch"(const void* address)

cdef enum:
    COLUMNS = 8  # FreeCell's; moves.pxd has the most columns and cells of any rules
    RANKS = 13
    DECK_SIZE = 52
    NO_CARD = 63  # a bit that no card has


cdef inline Cards only(int card) noexcept nogil:
    return ONE << card


cdef inline int rank_of(int card) noexcept nogil:
    return card & 15


cdef inline int suit_of(int card) noexcept nogil:
    return card >> 4


cdef inline Cards first(Cards cards) noexcept nogil:
    """The lowest bit of a set, as a set."""
    return cards & (0 - cards)


cdef inline Cards rotate(Cards cards, int by) noexcept nogil:
    return (cards << by) | (cards >> (64 - by))


cdef inline Cards twins(Cards cards) noexcept nogil:
    return rotate(cards, 32)


cdef inline Cards with_twins(Cards cards) noexcept nogil:
    return cards | twins(cards)


# FreeCell's building rule is these two rotations: one suit on, and one rank up or down.
cdef inline Cards one_parent(Cards cards) noexcept nogil:
    """One of the two cards that each of these fits on. Kings give bits outside the deck."""
    return rotate(cards, 17)


cdef inline Cards one_child(Cards cards) noexcept nogil:
    """The inverse of one_parent. Aces give bits outside the deck."""
    return rotate(cards, 47)


cdef inline Cards parents(Cards cards) noexcept nogil:
    return one_parent(with_twins(cards))


cdef inline Cards children(Cards cards) noexcept nogil:
    return one_child(with_twins(cards))


cdef inline Cards ranks_below(int card) noexcept nogil:
    """Every card of a lower rank. Within a run, these are the cards that lie on this one."""
    return (ACES << rank_of(card)) - ACES


cdef inline Cards next_home(Cards home) noexcept nogil:
    """The card that each foundation takes next."""
    return (home + ACES) & DECK


cdef inline Cards horne_home(Cards home) noexcept nogil:
    """The next foundation cards that nothing needs: aces, twos, and any whose children are home."""
    return next_home(home) & (one_parent(home & twins(home)) | (3 * ACES))


cdef inline Cards raymond_home(Cards home) noexcept nogil:
    """The next foundation cards whose children can go home instead, as can their children."""
    cdef Cards children_can = (one_parent(home & twins(home)) << 1) | (3 * ACES)
    return next_home(home) & children_can & ((twins(home) << 3) | (7 * ACES))


cdef inline Cards safe_home(Cards home) noexcept nogil:
    """The next foundation cards that can go up without losing a win (docs/prover.md)."""
    return horne_home(home) | raymond_home(home)


cdef inline int from_deck_order(int index) noexcept nogil:
    """The card for 4 * rank + suit, suits in the order C D H S: the form that Python uses."""
    return DECK_ORDER[index]


cdef inline int to_deck_order(int card) noexcept nogil:
    cdef int suit = suit_of(card)
    return 4 * rank_of(card) + (suit ^ (suit >> 1))
