"""What one line of a board's text is: cards, a header, a ruler, a title or nothing."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from freecell._support.checks import quote
from freecell.board import DEFAULT_CELLS
from freecell.cards import DECK, SPELLINGS, SUITS, SYMBOLS, Card
from freecell.errors import BoardError
from freecell.moves import COLUMNS


class Kind(Enum):
    BLANK = auto()
    TITLE = auto()
    RULER = auto()
    CARDS = auto()
    CELLS = auto()
    CELL_COUNT = auto()
    FOUNDATIONS = auto()


class Token(NamedTuple):
    """A word of a line: a card, a mark for a gap, or something unreadable."""

    text: str
    start: int
    end: int
    field: int
    """How many commas, semicolons, bars or tabs come before it."""
    card: Card | None

    @property
    def is_gap(self) -> bool:
        return self.card is None and _GAP.fullmatch(self.text) is not None


@dataclass(slots=True)
class TextLine:
    number: int
    text: str
    kind: Kind
    tokens: list[Token] = field(default_factory=list)
    header: str = ""
    """A header's word in lower case; for cards, ":" or "row" if the line says which it is."""
    label: int | None = None
    """The number in front of a line of cards."""
    values: list[int] = field(default_factory=list)
    """Foundations: each suit's rank. A ruler: the column under each token. A count: itself."""
    cells: list[Card | None] = field(default_factory=list)
    cards: list[Card] = field(init=False)
    """Every card that the line accounts for."""

    def __post_init__(self) -> None:
        if self.kind is Kind.FOUNDATIONS:
            self.cards = [
                card for suit, top in enumerate(self.values) for card in DECK[suit : 4 * top : 4]
            ]
        elif self.kind in (Kind.CARDS, Kind.CELLS):
            self.cards = [token.card for token in self.tokens if token.card]
        else:
            self.cards = []


def _card_names() -> dict[str, Card]:
    names = dict(SPELLINGS)
    for card in DECK:
        # Solvitaire numbers the court cards.
        names[f"{card.rank}{card.suit}"] = names[f"{card.suit}{card.rank}"] = card
        # Unicode's playing cards have a knight between the jack and the queen.
        row = 0x1F0A0 + 16 * "SHDC".index(card.suit)
        names[chr(row + card.rank + (card.rank > 11))] = card
    return names


CARD_NAMES = _card_names()

# The longest column that play can build. A longer line holds several columns or a whole deck.
LONGEST_COLUMN = 19

_RANK = r"(?:1[0-3]|[1-9ATJQK])"
_SUIT = r"[CDHS♣♦♥♠]"
_PLAIN = re.compile(r"(: )?((?:[2-9ATJQK][CDHS] )*[2-9ATJQK][CDHS]) ?")
_DELIMITER = re.compile(r"[,;|\t]")
_WORD = re.compile(r"\[ ?\]|[^\s,;|\"'`\[\](){}]+")
_GAP = re.compile(r"[-_.*·•]{1,4}|\[ ?\]|empty|none|null", re.IGNORECASE)
_JOINED = re.compile(rf"{_RANK}{_SUIT}|[\U0001F0A1-\U0001F0DE]", re.IGNORECASE)
_HALVES = re.compile(rf"{_RANK} {_SUIT}|{_SUIT} {_RANK}", re.IGNORECASE)
_NEAR_CARD = re.compile(rf"{_RANK}[^\d\s]|[^\s-]{{1,2}}{_SUIT}|[?X\ufffd]{{1,3}}", re.IGNORECASE)
_NESTED = re.compile(r"[^\[]*+\[\s*+\[")
_INNER_LIST = re.compile(r"\[([^\[\]]*+)\]")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_MARKUP = re.compile(r"\*\*(?=\w)|(?<=[\w♣♦♥♠:])\*\*|</?(?:b|i|p|br|pre|code) ?/?>|```")
_LABEL = re.compile(
    r"""[\s"|]*+ (?:
        (?P<word>col(?:umn)?|pile|stack|cascade|tableau|row|line) [\s.\#_]*+
            (?P<after>[0-9]{1,2}) \b"?\s*+ [:.)=]?
        | (?P<letter>[cr])?(?P<number>[0-9]{1,2}) \s*+ (?(letter):|[:.)](?![0-9]{1,2}\b))
        | (?P<colon>:)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_COLUMN_NAME = re.compile(r"\b(?:col(?:umn)?|pile|stack|cascade|tableau)[ ._#]{0,2}(?=\d)", re.I)
_HEADER = re.compile(
    r"""(?<![\w-]) (?: (?P<cells>free[ _-]?cells?|fcs?|cells?|reserves?|free)
                     | foundations?|founds?|decks?|home(?:[ ]?cells?|s)? )
        (?![\w-]) "?[ ]{0,20}+ (?P<colon>[:=])?""",
    re.IGNORECASE | re.VERBOSE,
)
_BARE_COUNT = re.compile(r"([0-9]{1,2}) (?:free ?)?cells?|.*\bnumfcs ?= ?([0-9]{1,2})", re.I)
_BARE_FOUNDATIONS = re.compile(rf"(?:(?<!\S){_SUIT}-(?:0|{_RANK})(?:\s++|$)){{1,4}}$", re.I)
_SUIT_WORD = re.compile(r"\b(?:(c)lubs?|(d)iamonds?|(h)earts?|(s)pades?)\b", re.IGNORECASE)
_FOUNDATION_ITEM = re.compile(
    rf"""(?: (?P<suit>{_SUIT}) (?: \s*+[-:=]?\s*+ (?P<rank>0|{_RANK}|none|empty)
                                 | \s*+[:=]?\s*+-{{1,2}} | [:=]? )
           | (?P<rank2>0|{_RANK}) [ -]? (?P<suit2>{_SUIT})
           | [-_.*]{{1,4}} | 0 | none | (?:all\ )?empty
         ) (?:\s++|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_SUIT_LETTER = {symbol: suit for suit, symbol in SYMBOLS.items()}

# Where fc-solve's display starts its foundations, after four cells of four characters.
_DISPLAY_FOUNDATIONS = 24


def classify(number: int, text: str) -> list[TextLine]:
    """What a line is. Two headers on a line, or all the columns on one, give several."""
    if not text.strip():
        return [TextLine(number, text, Kind.BLANK)]
    if plain := _PLAIN.fullmatch(text):
        # The form that programs write, in files of many thousand boards, needs none of the rest.
        starts = range(plain.start(2), plain.end(2), 3)
        tokens = [Token(name := text[x : x + 2], x, x + 2, 0, CARD_NAMES[name]) for x in starts]
        header = ":" if plain[1] else ""
        return [TextLine(number, text.replace(":", " "), Kind.CARDS, tokens, header)]
    bare = _MARKUP.sub(lambda match: " " * len(match[0]), text)
    if comment := _COMMENT.search(bare):
        bare = bare[: comment.start()]
    lines = _headers(number, bare) or [_plain_line(number, part) for part in _groups(bare)]
    if lines[0].kind in (Kind.BLANK, Kind.TITLE) and len(lines) == 1:
        if len(text) < 100 and (count := _BARE_COUNT.fullmatch(text.strip())):
            return [TextLine(number, text, Kind.CELL_COUNT, values=[int(count[1] or count[2])])]
        if text.strip(' \t,;"'):
            return [TextLine(number, text, Kind.TITLE, tokenize(text))]
    return lines


def tokenize(text: str) -> list[Token]:
    """The words of a line, with "10 ♥" put together and "JDKD" taken apart."""
    tokens: list[Token] = []
    fields = position = 0
    for match in _WORD.finditer(text):
        word, (start, end) = match[0], match.span()
        fields += len(_DELIMITER.findall(text, position, start))
        position = end
        name = word.upper()
        if card := CARD_NAMES.get(name) or CARD_NAMES.get(name.removesuffix(".")):
            tokens.append(Token(word, start, end, fields, card))
        elif tokens and _HALVES.fullmatch(text, tokens[-1].start, end):
            first = tokens.pop()
            card = CARD_NAMES.get((first.text + word).upper())
            tokens.append(Token(text[first.start : end], first.start, end, fields, card))
        elif not _JOINED.sub("", word) and not (word.isalpha() and len(word) < 6):
            for part in _JOINED.finditer(text, start, end):
                card = CARD_NAMES.get(part[0].upper())
                tokens.append(Token(part[0], *part.span(), fields, card))
        else:
            tokens.append(Token(word, start, end, fields, None))
    return tokens


def _groups(text: str) -> list[str]:
    """The columns of a board that is written on one line, or else the line itself."""
    if _NESTED.match(text):
        parts = _INNER_LIST.findall(text)
        if len(parts) in (COLUMNS - 1, COLUMNS):
            return [":" + part for part in parts]
    for mark in ("/", "|", ";", ":", ",", "\t", "  "):
        if mark in text and (mark == "/" or len(text) > 2 * LONGEST_COLUMN):
            parts = text.strip().split(mark)
            parts = parts[1:] if mark == ":" and not parts[0] else parts
            if len(parts) in (COLUMNS - 1, COLUMNS, COLUMNS + 1):
                parts = parts if parts[-1] or len(parts) <= COLUMNS else parts[:-1]
                sizes = [sum(bool(token.card) for token in tokenize(part)) for part in parts]
                if max(sizes) > 1 and (sum(sizes) > LONGEST_COLUMN or mark == "/"):
                    return [part.strip() or ":" for part in parts]
    return [text]


def _plain_line(number: int, text: str) -> TextLine:
    if ruler := _ruler(number, text):
        return ruler
    header, label = "", None
    if match := _LABEL.match(text):
        word = (match["word"] or match["letter"] or "").lower()
        header = "row" if word in ("row", "r") else ":" if match["colon"] else ""
        if word not in ("", "row", "r", "line"):
            header = ":"
        if digits := match["after"] or match["number"]:
            label = int(digits)
        text = " " * match.end() + text[match.end() :]
    tokens = tokenize(text)
    if _holds_cards(tokens):
        return TextLine(number, text, Kind.CARDS, tokens, header, label)
    gaps = all(token.is_gap for token in tokens)
    if match and gaps and len(tokens) <= 1:
        return TextLine(number, text, Kind.CARDS, [], header or ":", label)
    if gaps and len(tokens) == 1 and (len(tokens[0].text) < 3 or tokens[0].text[0] not in "-_.*"):
        return TextLine(number, text, Kind.CARDS, [], ":")
    return TextLine(number, text, Kind.TITLE if tokens else Kind.BLANK, tokens)


def _holds_cards(tokens: list[Token]) -> bool:
    """Whether a line is meant as cards, though some may be mistyped, rather than as a title."""
    cards = sum(token.card is not None for token in tokens)
    others = [token.text for token in tokens if not token.card and not token.is_gap]
    if not cards:
        return bool(others) and all(
            _NEAR_CARD.fullmatch(word) and not (len(word) > 2 and word.isalpha()) for word in others
        )
    if cards == len(others):
        return cards > 2 or all(len(word) <= 3 for word in others)
    return cards > len(others)


def _ruler(number: int, text: str) -> TextLine | None:
    """Column numbers or letters, or the dashes that fc-solve draws over its columns."""
    if len(text) > 400:
        return None
    unnamed = _COLUMN_NAME.sub(lambda match: " " * len(match[0]), text)
    if len(_WORD.findall(unnamed)) != COLUMNS:
        return None
    tokens = tokenize(unnamed)
    names = [token.text.strip(".:-").upper() for token in tokens]
    if [token.text for token in tokens] == ["--"] * COLUMNS:
        return TextLine(number, text, Kind.RULER, tokens, "--", values=list(range(COLUMNS)))
    for order in ("12345678", "01234567", "ABCDEFGH", [f"C{index}" for index in range(1, 9)]):
        if sorted(names) == list(order):
            return TextLine(
                number, text, Kind.RULER, tokens, values=[*map(list(order).index, names)]
            )
    return None


def _headers(number: int, text: str) -> list[TextLine]:
    """The cell and foundation headers of a line that starts with one."""
    found = list(_HEADER.finditer(text))
    if not found or text[: found[0].start()].strip(' \t"|-*'):
        return _display_header(number, text)
    lines = []
    for match, end in zip(found, [*(match.start() for match in found[1:]), len(text)], strict=True):
        word = match[0].rstrip(':=" ').lower()
        rest = text[match.end() if match["colon"] else match.start() + len(word) : end]
        read = _cell_header if match["cells"] else _foundation_header
        line = read(
            TextLine(number, text, Kind.TITLE, tokenize(rest), word), rest, bool(match["colon"])
        )
        if line is None:
            return []
        lines.append(line)
    return lines


def _cell_header(line: TextLine, rest: str, colon: bool) -> TextLine | None:
    tokens = line.tokens
    words = [token for token in tokens if not token.card and not token.is_gap]
    if len(tokens) == 1 and re.fullmatch("[0-9]{1,2}", tokens[0].text):
        count = int(tokens[0].text)
        if not line.header.endswith("s"):
            return None
        if line.header != "cells" and count != DEFAULT_CELLS:
            raise BoardError(
                f"line {line.number}: {quote(line.text.strip())} could count cells or cards: "
                f"list the cards, and write 'Cells: {count}' if the game has {count} cells"
            )
        return TextLine(line.number, line.text, Kind.CELL_COUNT, values=[count])
    if (words and not _holds_cards(tokens)) or not (colon or tokens):
        return None
    slots = _cell_slots(tokens, rest, padded=line.header == "freecells")
    return TextLine(
        line.number, line.text, Kind.CELLS, tokens, line.header, cells=_fill(slots, tokens)
    )


def _cell_slots(tokens: list[Token], rest: str, *, padded: bool) -> list[int]:
    """Which cell each token stands for. An empty cell may be only a field or four blanks."""
    fields = [token.field for token in tokens]
    if len(set(fields)) == len(fields) and re.search("[,;]|\t\t", rest) and fields:
        lead = bool(_DELIMITER.match(rest.lstrip(' "')))
        return [index - lead for index in fields]
    if padded and not any(token.is_gap for token in tokens):
        for ends in ([token.end for token in tokens], [x + 2 for x in narrow_starts(tokens)]):
            if all(end % 4 == 0 for end in ends) and len(set(ends)) == len(ends):
                return [end // 4 - 1 for end in ends]
    return list(range(len(tokens)))


def narrow_starts(tokens: list[Token]) -> list[int]:
    """Where the tokens would start if every 10 were a T."""
    starts, extra = [], 0
    for token in tokens:
        starts.append(token.start - extra)
        extra += max(0, len(token.text) - 2) if token.card else 0
    return starts


def _fill(slots: list[int], tokens: list[Token]) -> list[Card | None]:
    cells: list[Card | None] = [None] * (max(slots, default=-1) + 1)
    for slot, token in zip(slots, tokens, strict=True):
        cells[slot] = token.card
    return cells


def _foundation_header(line: TextLine, rest: str, colon: bool) -> TextLine | None:
    cards = sum(token.card is not None for token in line.tokens)
    if line.header.startswith("deck") and cards > LONGEST_COLUMN:
        return TextLine(line.number, rest, Kind.CARDS, line.tokens)
    if not (colon or line.tokens):
        return None
    try:
        values = _foundation_ranks(line.number, rest)
    except BoardError:
        if colon and line.header.startswith("found"):
            raise
        return None
    return TextLine(
        line.number, line.text, Kind.FOUNDATIONS, line.tokens, line.header, values=values
    )


def _foundation_ranks(number: int, text: str) -> list[int]:
    text = _SUIT_WORD.sub(lambda match: match[0][0], " ".join(_WORD.findall(text)))
    text = re.sub(r"\[ ?\]", "-", text)
    ranks: dict[str, list[int]] = {suit: [] for suit in SUITS}
    position = 0
    while position < len(text):
        item = _FOUNDATION_ITEM.match(text, position)
        if item is None:
            raise BoardError(
                f"line {number}: {quote(text[position:].split()[0])} is not a foundation: "
                "write a suit and its top rank, as in H-5, or its top card, as in 5H"
            )
        position = item.end()
        if suit := (item["suit"] or item["suit2"] or "").upper():
            top = CARD_NAMES.get((item["rank"] or item["rank2"] or "").upper() + "C")
            ranks[_SUIT_LETTER.get(suit, suit)].append(top.rank if top else 0)
    for suit, given in ranks.items():
        if len(given) > 1 and sorted(given) != list(range(1, len(given) + 1)):
            raise BoardError(f"line {number}: foundation {suit} is given {len(given)} times")
    return [max(given, default=0) for given in ranks.values()]


def _display_header(number: int, text: str) -> list[TextLine]:
    """fc-solve's display has no header words: the cells, then "H-0 C-0 D-0 S-0"."""
    match = _BARE_FOUNDATIONS.search(text) if "-" in text and len(text) < 200 else None
    if match is None:
        return []
    tokens = tokenize(text[: match.start()])
    if not all(token.card or token.is_gap for token in tokens) or len(tokens) > 7:
        return []
    ranks = _foundation_ranks(number, match[0])
    lines = [TextLine(number, text, Kind.FOUNDATIONS, tokenize(match[0]), "display", values=ranks)]
    if tokens:
        # Measured from the foundations, since the line may have lost its leading blanks.
        ends = [token.end + 1 + _DISPLAY_FOUNDATIONS - match.start() for token in tokens]
        aligned = all(end % 4 == 0 and 0 < end <= 16 for end in ends) and len({*ends}) == len(ends)
        slots = [end // 4 - 1 for end in ends] if aligned else list(range(len(tokens)))
        lines.append(
            TextLine(number, text, Kind.CELLS, tokens, "display", cells=_fill(slots, tokens))
        )
    return lines
