"""KPatience's saved games: XML with a <state> for each turn, which lists the cards that moved."""

import re
from xml.etree import ElementTree

from freecell._support.checks import quote
from freecell.board import run_length
from freecell.cards import Card
from freecell.errors import BoardError
from freecell.formats.boards.reading import Reading, homes_of
from freecell.formats.boards.tokens import Token
from freecell.formats.games import Options
from freecell.rules import FREECELL

_RANKS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_SUITS = ("clubs", "diamonds", "hearts", "spades")
_PILE = re.compile(r"(store|freecell|target)([0-9]|1[0-2])")

Piles = dict[tuple[str, int], list[Card]]


def read_kpat(text: str, options: Options) -> Reading:
    """The position of the state that is marked as current."""
    try:
        game = ElementTree.fromstring(text)
    except (ElementTree.ParseError, UnicodeError) as error:
        raise BoardError(f"it is not valid: {error}") from None
    kind = game.get("game-type", "")
    if not re.fullmatch("freecell|castle|baker.*dozen", kind):
        raise BoardError(f"it is a game of {quote(kind)}, not of FreeCell")
    # The file does not say which of KPatience's variants it is, but any state may show it.
    signs = [f"is a game of {quote(kind)}"] * (kind != "freecell")
    table: Piles = {}
    piles, width = None, 0
    for turn, state in enumerate(game.findall("state")):
        landed = [_place([_card(card.attrib) for card in m], m.attrib, table) for m in state]
        runs = [(name, run) for name, run in landed if name.startswith("store")]
        # A player's turn puts cards on one column, unlike the deal.
        for _, run in runs if len({name for name, _ in runs}) == 1 else ():
            if turn and run_length(run, FREECELL) < len(run):
                signs.append(f"has {' '.join(map(str, run))} built up, which FreeCell forbids")
        if not turn:
            width = len(_row(table, "store", 0))
            signs += [f"has {width} columns"] * (width != FREECELL.columns)
            signs += ["deals cards into cells"] * any(_row(table, "freecell", 0))
        if state.get("current") == "true":
            piles = {name: pile.copy() for name, pile in table.items()}
    if options.cells is None and len(_row(table, "freecell", 0)) > FREECELL.cells:
        signs.append(f"uses more than {FREECELL.cells} cells")
    if signs and options.rules is None:
        raise BoardError(f"it {signs[0]}: give the rules of its game")
    piles = piles or table
    columns = _row(piles, "store", width)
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


def _place(cards: list[Card], move: dict[str, str], piles: Piles) -> tuple[str, list[Card]]:
    """Take cards from wherever they lie, and put them into the pile that a <move> names.

    Returns the pile's name, and the cards with the one that they now lie on.
    """
    name, position = _PILE.fullmatch(move.get("pile", "")), move.get("position", "")
    if name is None or not re.fullmatch("[0-9]{1,2}", position):
        raise BoardError(f"FreeCell has no pile {quote(move.get('pile'))} at {quote(position)}")
    for pile in piles.values():
        pile[:] = [card for card in pile if card not in cards]
    pile, depth = piles.setdefault((name[1], int(name[2])), []), int(position)
    if depth > len(pile):
        raise BoardError(f"a move is missing: {name[0]} has no card under position {depth}")
    pile[depth:depth] = cards
    return name[0], pile[max(depth - 1, 0) : depth + len(cards)]


def _row(piles: Piles, kind: str, fewest: int) -> list[list[Card]]:
    count = max([fewest, *(index + 1 for name, index in piles if name == kind)])
    return [piles.get((kind, index), []) for index in range(count)]
