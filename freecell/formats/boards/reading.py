"""What every reader of a board hands over, and the checks that make a Board of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from freecell._support.checks import counted, quote
from freecell.board import Board, with_rules
from freecell.cards import DECK, RANKS, SUIT_INDEX, SUITS, Card
from freecell.errors import BoardError, BoardWarning
from freecell.formats.boards.tokens import Token
from freecell.formats.games import Options
from freecell.formats.reach import can_reach, most_dealt
from freecell.layouts import card_faults
from freecell.moves import FIRST_CELL, MAX_CELLS, place_name
from freecell.rules import DEFAULT_CELLS, FREECELL, Rules, is_freecell, with_cell_count

Warn = Callable[[BoardWarning], None]

# These games start with their aces at home, so a text may well leave them out.
_ACES_HOME = ("beleaguered_castle", "citadel")


class Reading(NamedTuple):
    """Where a reader takes the cards to lie. None stands for what the text does not say."""

    columns: Sequence[Sequence[Token]] = ()
    cells: Sequence[Token | None] | None = None
    homes: Sequence[int] | None = None
    """Each suit's top rank."""
    cell_count: int | None = None
    rules: Rules | None = None
    is_inferred: bool = False
    """Whether `homes` comes from the cards that are absent."""
    shows_every_cell: bool = False
    form: str = ""
    """The program whose form the text has, where that tells something about the game."""

    def piles(self) -> list[tuple[Card, ...]]:
        return [tuple(token.card for token in column if token.card) for column in self.columns]

    def held(self) -> list[Card | None]:
        return [token and token.card for token in self.cells or ()]

    def placed(self) -> Iterator[tuple[int, Token]]:
        """Each card that is not at home, with its place."""
        for place, column in enumerate(self.columns):
            yield from ((place, token) for token in column)
        for place, held in enumerate(self.cells or (), FIRST_CELL):
            if held and held.card:
                yield place, held

    def faults(self) -> list[str]:
        """What keeps the cards from making one whole deck."""
        homes = self.homes or [0] * len(SUITS)
        cards = [token.card for column in self.columns for token in column]
        cards += filter(None, self.held())
        cards += [card for suit, top in enumerate(homes) for card in DECK[suit : 4 * top : 4]]
        if len(cards) == len(set(cards)) == len(DECK):
            return []
        wheres = ((t.card, f"{t.where}, {place_name(place)}") for place, t in self.placed())
        return card_faults(((card, where) for card, where in wheres if card), homes)


class Guess(NamedTuple):
    """One way to read a pasted text."""

    name: str
    reading: Reading
    is_reachable: bool
    """Whether a game could have come to it, or to what it was before its text was damaged."""
    doubt: str = ""
    """Why it cannot be trusted even if no other reading is left."""
    top: Sequence[tuple[int, int]] = ()
    """The column that each token of a top line stands over, and by how much it misses that."""


def game_of(reading: Reading, options: Options) -> Rules:
    """The rules, with the caller's number of cells, the text's, or as many as it shows."""
    rules = options.rules or reading.rules
    count = options.over(Options(reading.cell_count)).cells
    if count is None:
        fewest = 0 if reading.shows_every_cell else DEFAULT_CELLS
        count = rules.cells if rules else max(len(reading.cells or ()), fewest)
    if not 0 <= count <= MAX_CELLS:
        raise BoardError(f"{quote(count)} cells where 0 to {MAX_CELLS} are allowed")
    return with_cell_count(rules or FREECELL, count)


def wrong_columns(count: int, rules: Rules) -> str:
    game = "" if is_freecell(rules) else f" for {rules}"
    return f"{counted(count, 'column')} where {rules.columns} are expected{game}"


def homes_of(tops: Iterable[Card]) -> list[int] | None:
    """The foundations that have these cards on top; None if two are of one suit."""
    homes = [0] * len(SUITS)
    for card in tops:
        if homes[SUIT_INDEX[card.suit]]:
            return None
        homes[SUIT_INDEX[card.suit]] = card.rank
    return homes


def below_lowest(cards: Sequence[Card]) -> list[int]:
    """For each suit, how many ranks lie below its lowest card."""
    return [
        min((card.rank - 1 for card in cards if card.suit == suit), default=len(RANKS))
        for suit in SUITS
    ]


def with_foundations(reading: Reading, rules: Rules) -> Reading:
    """The reading with foundations that its text left out, if the position is plainly mid-game."""
    if reading.homes is not None or sum(map(len, reading.columns)) == len(DECK):
        return reading
    homes = below_lowest([token.card for _, token in reading.placed() if token.card])
    if not any(homes):
        return reading
    if rules.dealing in _ACES_HOME and homes == [1] * len(SUITS):
        return reading._replace(homes=homes)
    lengths = zip(map(len, reading.columns), most_dealt(rules), strict=True)
    built = any(not 0 < length <= dealt for length, dealt in lengths)
    built = built and can_reach(reading.piles(), rules)
    if any(reading.held()) or sum(homes) > len(SUITS) or built:
        return reading._replace(homes=homes, is_inferred=True)
    return reading


def to_board(reading: Reading, rules: Rules, number: int, warn: Warn) -> Board:
    """The board of a reading whose text starts at line `number`."""
    if len(reading.columns) != rules.columns:
        raise BoardError(wrong_columns(len(reading.columns), rules))
    reading = with_foundations(reading, rules)
    if faults := reading.faults():
        raise BoardError("; ".join(faults))
    held = [token for place, token in reading.placed() if place >= FIRST_CELL]
    if len(held) > rules.cells:
        line = f"line {held[0].line}: " if held[0].line else ""
        cards, cells = counted(len(held), "card"), counted(rules.cells, "cell")
        raise BoardError(f"{line}{cards} in cells, but the board has {cells}")
    homes = reading.homes or [0] * len(SUITS)
    if reading.is_inferred:
        tops = " ".join(f"{s}-{('0' + RANKS)[r]}" for s, r in zip(SUITS, homes, strict=True))
        warn(
            BoardWarning(
                f"the board at line {number} leaves out its foundations; "
                f"they are inferred from the absent cards as {tops}"
            )
        )
    shown = with_cell_count(rules, len(reading.held()))
    foundations = dict(zip(SUITS, homes, strict=True))
    return with_rules(Board(reading.piles(), reading.held(), foundations, rules=shown), rules)
