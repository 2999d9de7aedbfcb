"""The boundary between Python and the engine."""

from libc.stdint cimport uint8_t, uint64_t

from freecell._engine.bits cimport DECK_SIZE
from freecell._engine.dealing cimport shuffle
from freecell._engine.line cimport play
from freecell._engine.budget cimport spend


def deal_cards(uint64_t number):
    """The 52 cards of a Microsoft deal in dealing order, each as 4 * rank + suit."""
    cdef uint8_t dealt[DECK_SIZE]
    shuffle(number, dealt)
    return dealt[:DECK_SIZE]
