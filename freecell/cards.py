"""Playing cards."""

from __future__ import annotations

from typing import NoReturn, final

from freecell._support.checks import quote, whole_number
from freecell.errors import BoardError

__all__ = ["Card"]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_INDEX = {suit: index for index, suit in enumerate(SUITS)}
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


@final
class Card:
    """One of the 52 cards: `Card(10, "D")` or `Card.parse("TD")`.

    There is one object for each card, so comparing and hashing cost no Python call.
    """

    __slots__ = ("_name", "is_red", "rank", "suit")

    rank: int
    """1 (ace) to 13 (king)."""
    suit: str
    """ "C", "D", "H" or "S"."""
    is_red: bool
    _name: str

    def __new__(cls, rank: int, suit: str) -> Card:
        rank = whole_number(rank, "a rank", 1, len(RANKS))
        if suit not in tuple(SUITS):
            raise BoardError(f"a suit must be C, D, H or S, not {quote(suit)}")
        return DECK[4 * (rank - 1) + SUIT_INDEX[suit]]

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card such as "TD", "10d", "D10" or "10♦"."""
        if not isinstance(text, str):
            raise TypeError(f"a card's name must be a str, not {quote(text)}")
        card = SPELLINGS.get(text.strip().upper())
        if card is None:
            raise BoardError(f"{quote(text)} is not a card: write a rank and a suit, as in TD")
        return card

    def fits_on(self, other: Card) -> bool:
        """Whether this card may lie on `other` in a column."""
        return self.rank + 1 == other.rank and self.is_red != other.is_red

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"Card({self.rank}, {self.suit!r})"

    def __reduce__(self) -> tuple[type[Card], tuple[int, str]]:
        return Card, (self.rank, self.suit)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card is immutable")


def _make(code: int) -> Card:
    card = object.__new__(Card)
    rank, suit = code // 4 + 1, SUITS[code % 4]
    fields = (RANKS[rank - 1] + suit, suit in "DH", rank, suit)
    for name, value in zip(Card.__slots__, fields, strict=True):
        object.__setattr__(card, name, value)
    return card


# AC AD AH AS 2C ... KS: a card's index here is its code in the engine, 4 * (rank - 1) + suit.
DECK = tuple(_make(code) for code in range(52))
CODES = {card: code for code, card in enumerate(DECK)}

# Upper-case spellings: rank and suit in either order, 1 for A, 10 for T, and suit symbols.
SPELLINGS = {
    name: card
    for card in DECK
    for rank in {RANKS[card.rank - 1], str(card.rank) if card.rank <= 10 else str(card)[0]}
    for suit in (card.suit, SYMBOLS[card.suit])
    for name in (rank + suit, suit + rank)
}
