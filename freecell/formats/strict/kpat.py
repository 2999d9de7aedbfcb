"""KPatience's saved games: XML with a <state> for each turn, which lists the cards that moved."""

import re
from xml.etree import ElementTree

from freecell._support.checks import quote
from freecell.cards import Card
from freecell.errors import BoardError
from freecell.formats.lines.tokens import Token
from freecell.formats.reading import Options, Reading, homes_of
from freecell.formats.strict.documents import Document
from freecell.moves import COLUMNS

_RANKS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_PILE = re.compile(r"(store|freecell|target)([0-9]|1[01])")

Piles = dict[tuple[str, int], list[Card]]


def read_kpat(document: Document, options: Options) -> Reading:
    """The position of the state that is marked as current."""
    # A document starts at its root element, so it can declare no entities for the parser to expand.
    try:
        game = ElementTree.fromstring(document.text)
    except (ElementTree.ParseError, UnicodeError) as error:
        raise BoardError(f"it is not valid: {error}") from None
    if game.get("game-type") != "freecell":
        raise BoardError(f"it is a game of {quote(game.get('game-type'))}, not of FreeCell")
    piles: Piles = {}
    for turn, state in enumerate(game.findall("state")):
        for move in state:
            _place([_card(card.attrib) for card in move], move.attrib, piles)
        if turn == 0 and options.rules is None and any(kind == "freecell" for kind, _ in piles):
            # The file does not say which of KPatience's FreeCell games it is.
            raise BoardError("it deals cards into cells, so it is not FreeCell: give its rules")
        if state.get("current") == "true":
            break
    columns = _row(piles, "store", options.rules.columns if options.rules else COLUMNS)
    cells, targets = _row(piles, "freecell", 0), list(filter(None, _row(piles, "target", 0)))
    homes = homes_of(pile[-1] for pile in targets)
    if homes is None or sum(homes) != sum(map(len, targets)):
        raise BoardError("a foundation does not hold one suit from its ace up")
    if any(len(cell) > 1 for cell in cells):
        raise BoardError("a cell holds more than one card")
    return Reading(
        [
            [Token(str(card), card, 0, depth) for depth, card in enumerate(column, 1)]
            for column in columns
        ],
        [Token(str(cell[0]), cell[0], 0, 1) if cell else None for cell in cells],
        homes,
    )


def _card(attributes: dict[str, str]) -> Card:
    rank, suit = attributes.get("rank"), attributes.get("suit")
    if rank not in _RANKS or suit not in _SUITS:
        raise BoardError(f"{quote(rank)} of {quote(suit)} is not a card")
    return Card(_RANKS.index(rank) + 1, suit[0].upper())


def _place(cards: list[Card], move: dict[str, str], piles: Piles) -> None:
    """Take cards from wherever they lie, and put them into the pile that a <move> names."""
    name, position = _PILE.fullmatch(move.get("pile", "")), move.get("position", "")
    if name is None or not re.fullmatch("[0-9]{1,2}", position):
        raise BoardError(f"FreeCell has no pile {quote(move.get('pile'))} at {quote(position)}")
    for pile in piles.values():
        pile[:] = [card for card in pile if card not in cards]
    pile, depth = piles.setdefault((name[1], int(name[2])), []), int(position)
    if depth > len(pile):
        raise BoardError(f"a move is missing: {name[0]} has no card under position {depth}")
    pile[depth:depth] = cards


def _row(piles: Piles, kind: str, fewest: int) -> list[list[Card]]:
    count = max([fewest, *(index + 1 for name, index in piles if name == kind)])
    return [piles.get((kind, index), []) for index in range(count)]
