"""The number of a layout, found by running Microsoft's generator backward.

The generator's state is a 32-bit number, and each card is picked by the state's bits from the
16th up, modulo the number of cards left. The low bits of a state never depend on the high ones. So
while an even number of cards is left, a pick's parity tests the seed's low 17 bits by themselves.
Those few that pass are tried with each value of the high bits.
"""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell.board import Board, shuffled
from freecell.cards import CODES, DECK, Card
from freecell.deals.dealing import as_board, deal

_MULTIPLIER, _INCREMENT = 214013, 2531011
_LOW_BITS = 17

# FreeCell Pro's three ranges of numbers: the first number, how many there are, and the mask and
# the offset that make a pick from a state's high bits.
_RANGES = ((0, 2**31, 0x7FFF, 0), (2**31, 2**31, 0x7FFF, 0x8000), (2**32, 2**32, 0xFFFF, 1))

# These ways of dealing move cards about by their ranks, so a layout does not show the shuffle.
_REARRANGED = ("beleaguered_castle", "citadel", "bakers_dozen", "none")


def find_deal(board: Board | SupportsIndex, *, scheme: str | None = None) -> int | None:
    """The lowest Microsoft number that deals this fresh layout, or None if no number does.

    Games whose dealing rearranges the cards, such as Citadel, raise ValueError.
    """
    board = as_board(board, scheme=scheme)
    if board.rules.dealing in _REARRANGED:
        raise ValueError(f"a layout of {board.rules} does not show the order of its shuffle")
    picks = _picks(board)
    if picks is None:
        return None
    for first, size, mask, offset in _RANGES:
        lows = np.arange(2**_LOW_BITS, dtype=np.uint32)
        lows = _passing(lows, picks, mask, offset, parity_only=True)
        highs = np.arange(0, size, 2**_LOW_BITS, dtype=np.uint32)
        seeds = _passing((highs[:, None] + lows).ravel(), picks, mask, offset, parity_only=False)
        for seed in seeds.tolist():
            if first + seed and deal(first + seed, rules=board.rules) == board:
                return int(first + seed)
    return None


def _places(board: Board) -> dict[tuple[int, int], Card]:
    piles = [*board.columns, *((card,) if card else () for card in board.cells)]
    return {(at, depth): card for at, pile in enumerate(piles) for depth, card in enumerate(pile)}


def _picks(board: Board) -> list[int] | None:
    """Which of the cards left the shuffle took at each turn; None if the board is not fresh."""
    # Any deal shows which turn fills which place.
    model, cards = _places(deal(1, rules=board.rules)), _places(board)
    if model.keys() != cards.keys():
        return None
    turns = shuffled(1)
    deck, picks = list(DECK), []
    for place in sorted(model, key=lambda place: turns.index(CODES[model[place]])):
        picks.append(deck.index(cards[place]))
        deck[picks[-1]] = deck[-1]
        deck.pop()
    return picks


def _passing(
    seeds: NDArray[np.uint32], picks: list[int], mask: int, offset: int, *, parity_only: bool
) -> NDArray[np.uint32]:
    """The seeds that make these picks, or picks of the same parity."""
    states = seeds
    for left, pick in zip(range(len(DECK), 0, -1), picks, strict=True):
        states = states * np.uint32(_MULTIPLIER) + np.uint32(_INCREMENT)
        modulus = (2 - left % 2) if parity_only else left
        kept = ((states >> 16 & mask) + offset) % modulus == pick % modulus
        seeds, states = seeds[kept], states[kept]
    return seeds
