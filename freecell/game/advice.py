"""A hint with its reason, as data and in words."""

from dataclasses import dataclass

from freecell import plans
from freecell.board import Board
from freecell.cards import SYMBOLS, Card
from freecell.moves import Move, place_name, source_of

# A sentence for each Kind of _engine/play/reasons.pxd, in its order.
REASONS = {
    "home": "This sends {card} home.",
    "uncover": "This frees {card}{when}.",
    "empty_column": "This clears {card} away and empties {place}{when}.",
    "free_cell": "This frees the cell that holds {card}.",
    "build": "This builds a run, with {card} on {base}.",
}
# The words for each value of `within`, up to the engine's HORIZON.
WITHIN = (
    "",
    " in one more move",
    *(f" in {count} more moves" for count in ("two", "three", "four", "five", "six")),
)


@dataclass(frozen=True, slots=True)
class Advice:
    """A hint, and what following the hints gains by it."""

    move: Move
    """The move that `Game.hint` gives."""
    reason: str
    """A sentence, such as "This frees A♣ in two more moves." """
    kind: str
    """What is gained: "home" (the card goes home), "uncover" (no card lies on it any longer),
    "empty_column" (the move's source, whose deepest card it is), "free_cell" (the move's source,
    which holds it) or "build" (the first card goes onto the second)."""
    cards: tuple[Card, ...]
    """The cards that the sentence names."""
    within: int
    """How many more hints it takes after this one: 0 if this move does it."""


def advice_for(plan: tuple[Move, ...], board: Board, autoplay: str) -> Advice:
    """The first move of a plan, explained for a game with this rule of autoplay."""
    code, cards, within = plans.reason_of(plan, board, autoplay)
    kind = list(REASONS)[code]
    reason = REASONS[kind].format(
        card=card_words(cards[0]),
        base=card_words(cards[-1]),
        place=place_name(source_of(plan[0])),
        when=WITHIN[within],
    )
    return Advice(plan[0], reason, kind, cards, within)


def card_words(card: Card) -> str:
    """A card as its face shows it: "A♣" or "10♦"."""
    return str(card)[0].replace("T", "10") + SYMBOLS[card.suit]
