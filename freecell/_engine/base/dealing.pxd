# Numbered deals. A scheme turns a number into a shuffled deck, and the rules say how that deck is
# laid out. Users store deal numbers, so nothing here may ever give another result.
#
# A shuffled deck is 52 bytes in dealing order, each card as 4 * rank + suit.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from freecell._engine.base.bits cimport (
    ACES, COLUMNS, DECK_SIZE, MIX_A, NO_CARD, RANKS, from_deck_order, next_home, only,
)
from freecell._engine.base.position cimport Position, add_to_column, clear_position
from freecell._engine.base.rules cimport (
    ACES_HOME, ACROSS, BAKERS_DOZEN, CITADEL, EIGHT_OFF, FAN, FORECELL, NOT_DEALT, SEAHAVEN,
    Dealing, Rules,
)
from freecell._engine.base.twister cimport Twister, fraction, seed_twister

cdef enum Scheme:
    MICROSOFT = 0  # Windows' numbers, with FreeCell Pro's extension of them to 33 bits
    RANDOM = 1  # a uniform shuffle, drawn from SplitMix64 with the number as its seed
    PYSOL = 2  # PySolFC's numbers, of up to 20 digits
    KPAT = 3  # KPatience's: Microsoft's shuffle, with some games laid out in another order
    LAST_SCHEME = KPAT

cdef enum:
    FIRST_PYSOL_SHUFFLE = 32000  # PySolFC's lower numbers are Microsoft's deals


cdef inline uint64_t split_mix(uint64_t* state) noexcept nogil:
    """The next output of SplitMix64 (Steele, Lea and Flood, 2014)."""
    state[0] += MIX_A
    cdef uint64_t bits = (state[0] ^ state[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline uint32_t draw_below(uint64_t* state, uint32_t bound) noexcept nogil:
    """Lemire's method on the high 32 bits. It rejects the few draws that would bias the result."""
    cdef uint64_t product
    while True:
        product = (split_mix(state) >> 32) * bound
        if <uint32_t>product >= bound or <uint32_t>product >= <uint32_t>(0 - bound) % bound:
            return product >> 32


cdef inline void shuffle_as_pysol(uint64_t low, uint32_t high, uint8_t* dealt) noexcept nogil:
    """The deck starts suit by suit, in the order C S H D, and is dealt from its end."""
    cdef Twister twister
    cdef uint8_t deck[DECK_SIZE]
    cdef int i, pick
    seed_twister(&twister, low, high)
    for i in range(DECK_SIZE):
        deck[i] = 4 * (i % RANKS) + (-(i // RANKS) & 3)
    for i in range(DECK_SIZE):
        pick = <int>(fraction(&twister, i) * (DECK_SIZE - i))
        dealt[i] = deck[pick]
        deck[pick] = deck[DECK_SIZE - 1 - i]


cdef inline void shuffle(uint64_t number, Scheme scheme, uint8_t* dealt) noexcept nogil:
    """Each card is picked from those left, and the last of them takes its place."""
    if scheme == PYSOL and number >= FIRST_PYSOL_SHUFFLE:
        shuffle_as_pysol(number, 0, dealt)
        return
    cdef uint8_t deck[DECK_SIZE]
    cdef uint32_t seed = <uint32_t>number
    cdef uint32_t mask = 0xFFFF if number >> 32 else 0x7FFF
    cdef uint32_t offset = 1 if number >> 32 else 0x8000 if number >> 31 else 0
    cdef uint32_t pick
    cdef int i
    for i in range(DECK_SIZE):
        deck[i] = i
    if scheme == RANDOM:
        for i in range(DECK_SIZE):
            pick = draw_below(&number, DECK_SIZE - i)
            dealt[i] = deck[pick]
            deck[pick] = deck[DECK_SIZE - 1 - i]
        return
    for i in range(DECK_SIZE):
        seed = seed * 214013u + 2531011u
        pick = (((seed >> 16) & mask) + offset) % <uint32_t>(DECK_SIZE - i)
        dealt[i] = deck[pick]
        deck[pick] = deck[DECK_SIZE - 1 - i]


cdef inline int cards_for_cells(Dealing dealing) noexcept nogil:
    if dealing == FORECELL or dealing == EIGHT_OFF:
        return 4
    return 2 if dealing == SEAHAVEN else 0


cdef inline bint can_deal(const Rules* rules) noexcept nogil:
    return rules.dealing != NOT_DEALT and rules.cells >= cards_for_cells(rules.dealing)


cdef inline void deal_across(
    const uint8_t* dealt, unsigned size, unsigned columns, Position* position
) noexcept nogil:
    """Deal so many cards in rows, across the first so many columns."""
    cdef unsigned c, row, rows = size // columns, rest = size % columns
    for c in range(columns):
        for row in range(rows):
            position.column[c][row] = from_deck_order(dealt[row * columns + c])
        position.length[c] = rows
    for c in range(rest):
        add_to_column(position, c, from_deck_order(dealt[rows * columns + c]))


cdef inline void deal_to_cells(const uint8_t* dealt, int size, Position* position) noexcept nogil:
    """Eight Off uses every other cell, and Seahaven starts at the second.

    A card whose cell the rules lack takes the first free one. Such cards come last.
    """
    cdef Dealing dealing = position.rules.dealing
    cdef int i, cell
    for i in range(size):
        cell = 2 * i if dealing == EIGHT_OFF else i + (dealing == SEAHAVEN)
        if cell >= position.rules.cells:
            cell = 0
            while position.cell[cell] != NO_CARD:
                cell += 1
        position.cell[cell] = from_deck_order(dealt[i])


cdef inline void deal_around_aces(const uint8_t* dealt, Position* position) noexcept nogil:
    """The aces start at home. In Citadel, a card that can go home at its turn does so."""
    cdef int i, card, turn = 0
    position.home = ACES
    for i in range(DECK_SIZE):
        card = from_deck_order(dealt[i])
        if only(card) & ACES:
            continue
        if position.rules.dealing == CITADEL and only(card) & next_home(position.home):
            position.home |= only(card)
        else:
            add_to_column(position, turn % position.rules.columns, card)
        turn += 1


cdef inline void deal_kings_down(const uint8_t* dealt, Position* position) noexcept nogil:
    """Deal from the deck's end. Each king swaps with the deepest card under it that is no king."""
    cdef uint8_t deck[DECK_SIZE]
    cdef int i, under, columns = position.rules.columns
    for i in range(DECK_SIZE):
        deck[i] = dealt[DECK_SIZE - 1 - i]
        if deck[i] // 4 == RANKS - 1:
            under = i % columns
            while under < i and deck[under] // 4 == RANKS - 1:
                under += columns
            deck[i], deck[under] = deck[under], deck[i]
    deal_across(deck, DECK_SIZE, columns, position)


cdef inline void lay_out(
    const Rules* rules, const uint8_t* dealt, Position* position
) noexcept nogil:
    """Lay out a shuffled deck, under rules that pass can_deal()."""
    cdef int in_columns = DECK_SIZE - cards_for_cells(rules.dealing)
    clear_position(rules, position)
    if rules.dealing == ACROSS and rules.columns == COLUMNS:
        deal_across(dealt, DECK_SIZE, COLUMNS, position)  # with constants, it compiles tighter
    elif rules.dealing == ACES_HOME or rules.dealing == CITADEL:
        deal_around_aces(dealt, position)
    elif rules.dealing == BAKERS_DOZEN:
        deal_kings_down(dealt, position)
    elif rules.dealing == FAN:  # the last card is alone in the last column
        deal_across(dealt, DECK_SIZE - 1, rules.columns - 1, position)
        add_to_column(position, rules.columns - 1, from_deck_order(dealt[DECK_SIZE - 1]))
    else:
        deal_across(dealt, in_columns, rules.columns, position)
        deal_to_cells(dealt + in_columns, DECK_SIZE - in_columns, position)


cdef inline void lay_out_as_kpat(
    const Rules* rules, const uint8_t* dealt, Position* position
) noexcept nogil:
    """KPatience fills the first cells before the columns, and always deals from the deck's top."""
    cdef uint8_t backward[DECK_SIZE]
    cdef int i, held = cards_for_cells(rules.dealing)
    if held:
        clear_position(rules, position)
        for i in range(held):
            position.cell[i] = from_deck_order(dealt[i])
        deal_across(dealt + held, DECK_SIZE - held, rules.columns, position)
    elif rules.dealing == BAKERS_DOZEN:
        for i in range(DECK_SIZE):
            backward[i] = dealt[DECK_SIZE - 1 - i]
        lay_out(rules, backward, position)
    else:
        lay_out(rules, dealt, position)


cdef inline void deal(
    uint64_t number, Scheme scheme, const Rules* rules, Position* position
) noexcept nogil:
    """Lay out a numbered deal, under rules that pass can_deal()."""
    cdef uint8_t dealt[DECK_SIZE]
    shuffle(number, scheme, dealt)
    if scheme == KPAT:
        lay_out_as_kpat(rules, dealt, position)
    else:
        lay_out(rules, dealt, position)


cdef inline void deal_wide(
    uint64_t low, uint32_t high, Scheme scheme, const Rules* rules, Position* position
) noexcept nogil:
    """deal() for the number high * 2**64 + low. Only PySolFC's numbers have a high part."""
    cdef uint8_t dealt[DECK_SIZE]
    if high:
        shuffle_as_pysol(low, high, dealt)
        lay_out(rules, dealt, position)
    else:
        deal(low, scheme, rules, position)
