"""The words of a line, and the record of what a line is."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from freecell.cards import DECK, SPELLINGS, Card
from freecell.rules import Rules

# The longest column that play can build in FreeCell. A longer line holds more than one column.
LONGEST_COLUMN = 19

RANK = r"(?:1[0-3]|[1-9ATJQK])"
SUIT = r"[CDHS♣♦♥♠]"
DELIMITER = re.compile(r"[,;|\t]")
WORD = re.compile(r"\[ {0,3}\]|\( {1,3}\)|[^\s,;|\"'`\[\](){}]+")

_GAP = re.compile(r"[-_.*·•]{1,4}|\[ *\]|\( +\)|empty|none|null|n/a", re.IGNORECASE)
_JOINED = re.compile(rf"{RANK}{SUIT}|[\U0001F0A1-\U0001F0DE]", re.IGNORECASE)
_HALVES = re.compile(rf"{RANK} {SUIT}|{SUIT} {RANK}", re.IGNORECASE)
_NEAR_CARD = re.compile(rf"{RANK}[^\d\s]|[^\s-]{{1,2}}{SUIT}|{SUIT}0|[?X\ufffd]{{1,3}}", re.I)


class Token(NamedTuple):
    """A word of a line: a card, a mark for a gap, or something unreadable."""

    text: str
    card: Card | None
    line: int = 0
    """Its line's number, or 0 in a form whose lines mean nothing, such as JSON."""
    position: int = 0
    """Which word of its line or its list it is, from 1."""
    start: int = 0
    end: int = 0
    field: int = 0
    """How many commas, semicolons, bars or tabs come before it."""

    @property
    def is_gap(self) -> bool:
        return self.card is None and _GAP.fullmatch(self.text) is not None

    @property
    def where(self) -> str:
        return f"line {self.line}, card {self.position}" if self.line else f"card {self.position}"


class Kind(Enum):
    BLANK = auto()
    TITLE = auto()
    RULER = auto()
    CARDS = auto()
    CELLS = "the cells"
    CELL_COUNT = "the number of cells"
    FOUNDATIONS = "the foundations"
    RULES = "the rules"


HEADERS = (Kind.CELLS, Kind.CELL_COUNT, Kind.FOUNDATIONS, Kind.RULES)


@dataclass(slots=True, eq=False)
class TextLine:
    number: int
    text: str
    kind: Kind
    tokens: list[Token] = field(default_factory=list)
    name: str = ""
    """A header's or a label's word in lower case. Labels of a known sense are "column" or "row"."""
    label: int | None = None
    """The number in front of a line of cards."""
    label_end: int = 0
    values: list[int] = field(default_factory=list)
    """Foundations: each suit's rank. Cells or a ruler: each token's place. A count: itself."""
    rules: Rules | None = None
    cards: list[Card] = field(init=False)
    """Every card that the line accounts for."""

    def __post_init__(self) -> None:
        if self.kind is Kind.FOUNDATIONS:
            self.cards = [
                card for suit, top in enumerate(self.values) for card in DECK[suit : 4 * top : 4]
            ]
        else:
            holds = self.kind in (Kind.CARDS, Kind.CELLS)
            self.cards = [token.card for token in self.tokens if token.card and holds]

    @property
    def card_tokens(self) -> list[Token]:
        return [token for token in self.tokens if token.card]

    @property
    def has_marks(self) -> bool:
        return any(token.is_gap for token in self.tokens)

    @property
    def is_all_marks(self) -> bool:
        return bool(self.tokens) and all(token.is_gap for token in self.tokens)


def card_lines(block: list[TextLine]) -> list[TextLine]:
    """The lines of the table that have cards."""
    return [line for line in block if line.kind is Kind.CARDS and line.cards]


CARD_NAMES = dict(SPELLINGS)
for _each in DECK:
    # Solvitaire numbers the court cards, and Unicode's playing cards have a knight after the jack.
    _symbol = chr(0x1F0A0 + 16 * "SHDC".index(_each.suit) + _each.rank + (_each.rank > 11))
    for _name in (f"{_each.rank}{_each.suit}", f"{_each.suit}{_each.rank}", _symbol):
        CARD_NAMES[_name] = _each

# University assignments number the ranks from 0 (ace) to 12 (king).
NAMES_FROM_ZERO = {
    name: card
    for card in DECK
    for name in (f"{card.suit}{card.rank - 1}", f"{card.rank - 1}{card.suit}")
}


def tokenize(text: str, number: int) -> list[Token]:
    """The words of a line, with "10 ♥" put together and "JDKD" taken apart."""
    tokens: list[Token] = []
    fields = previous = 0
    for match in WORD.finditer(text):
        word, spans = match[0], [match.span()]
        fields += len(DELIMITER.findall(text, previous, match.start()))
        previous = match.end()
        if _card(word) is None:
            if tokens and _HALVES.fullmatch(text, tokens[-1].start, match.end()):
                spans = [(tokens.pop().start, match.end())]
            elif not _JOINED.sub("", word) and not (word.isalpha() and len(word) < 6):
                spans = [part.span() for part in _JOINED.finditer(text, *match.span())]
        for start, end in spans:
            word = text[start:end]
            tokens.append(Token(word, _card(word), number, len(tokens) + 1, start, end, fields))
    return tokens


def _card(word: str) -> Card | None:
    return CARD_NAMES.get(word.upper().replace(" ", "").removesuffix("."))


def holds_cards(tokens: list[Token]) -> bool:
    """Whether words are meant as cards, though some may be mistyped, rather than as a title."""
    cards = sum(token.card is not None for token in tokens)
    others = [token.text for token in tokens if not token.card and not token.is_gap]
    if not cards:
        return bool(others) and all(
            _NEAR_CARD.fullmatch(word) and not (len(word) > 2 and word.isalpha()) for word in others
        )
    if cards == len(others):
        return cards > 2 or all(len(word) <= 3 for word in others)
    return cards > len(others) or all(word.upper() in NAMES_FROM_ZERO for word in others)


def narrow_starts(tokens: list[Token]) -> list[int]:
    """Where the tokens would start if every 10 were a T."""
    starts, extra = [], 0
    for token in tokens:
        starts.append(token.start - extra)
        extra += max(0, len(token.text) - 2) if token.card else 0
    return starts
