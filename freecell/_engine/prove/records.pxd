# What a certificate is made of: a record of each lost outline and each tableau of a lost flood.
#
# A record is RECORD_SIZE bytes, four bits a card in deck order, with the first card of each byte in
# its high bits. docs/certificates.md gives the meaning of the codes.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from freecell._engine.base.bits cimport DECK_SIZE, Cards, first, lowest, to_deck_order
from freecell._engine.base.budget cimport Budget, Buffer, reserve
from freecell._engine.base.rules cimport AnyRules
from freecell._engine.prove.tableau cimport Tableau, lain_on, unmoved

cdef enum:
    RECORD_SIZE = DECK_SIZE // 2

cdef enum Spot:  # where a record says that a card is
    AT_HOME = 0
    UNMOVED = 1
    IN_CELL = 2
    ON_TABLE = 3
    ANYWHERE_LOOSE = 4
    UNMOVED_IN_SHAPE = 5
    ON_SUIT = 8  # plus the suit of the parent that it lies on, in the order C D H S
    ON_EITHER = 12

cdef struct Records:  # all zeros is empty; the owner discards the buffer
    Buffer buffer
    uint64_t size  # in bytes


cdef inline uint8_t* add_record(Records* records, Budget* budget) noexcept nogil:
    """A new record with every card unmoved. NULL means stop."""
    cdef uint64_t size = records.size + RECORD_SIZE
    if size > records.buffer.charged and not reserve(budget, &records.buffer, size + size // 8):
        return NULL
    records.size = size
    return <uint8_t*>memset(records.buffer.data + size - RECORD_SIZE, 17 * UNMOVED, RECORD_SIZE)


cdef inline void mark(uint8_t* record, Cards cards, int spot) noexcept nogil:
    """Change these cards from UNMOVED to another spot."""
    cdef int index
    while cards:
        index = to_deck_order(lowest(cards))
        record[index // 2] ^= (spot ^ UNMOVED) << (0 if index & 1 else 4)
        cards &= cards - 1


cdef inline bint write_outline(
    Records* records, Budget* budget, Cards loose, Cards home
) noexcept nogil:
    cdef uint8_t* record = add_record(records, budget)
    if record == NULL:
        return False
    mark(record, home, AT_HOME)
    mark(record, loose, ANYWHERE_LOOSE)
    return True


cdef inline bint write_tableau(
    const AnyRules* rules, Records* records, Budget* budget, const Tableau* t, bint is_shape
) noexcept nogil:
    cdef uint8_t* record = add_record(records, budget)
    cdef Cards card, linked = t.stacked & ~t.open
    if record == NULL:
        return False
    if is_shape:
        mark(record, unmoved(t), UNMOVED_IN_SHAPE)
    mark(record, t.home, AT_HOME)
    mark(record, t.held, IN_CELL)
    mark(record, t.bases, ON_TABLE)
    mark(record, t.stacked & t.open, ON_EITHER)
    while linked:
        card = first(linked)
        linked ^= card
        mark(record, card, ON_SUIT + (to_deck_order(lowest(lain_on(rules, t, card))) & 3))
    return True
