"""Lines that give the cells, the foundations or the rules."""

import re
from dataclasses import replace
from itertools import pairwise

from freecell._support.checks import quote
from freecell.cards import SUITS, SYMBOLS
from freecell.errors import BoardError
from freecell.formats.boards.tokens import (
    CARD_NAMES,
    DELIMITER,
    LONGEST_COLUMN,
    RANK,
    SUIT,
    WORD,
    Kind,
    TextLine,
    Token,
    holds_cards,
    narrow_starts,
    tokenize,
)
from freecell.moves import CELL_PATTERN, FIRST_CELL, INDEX, MAX_CELLS
from freecell.rules import DEFAULT_CELLS, Rules

_HEADER = re.compile(
    r"""(?<![\w-]) (?: (?P<cells>free[ _-]?cells?|fcs?|cells?|reserves?|free)
                     | foundations?|founds?|decks?|home(?:[ ]?cells?|s)? )
        (?![\w-]) "?[ ]{0,20}+ (?P<colon>[:=])?""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(r"\s*+[-=]{2,}+ ?(?:(cells|free ?cells)|foundations) ?[-=]{2,}+\s*+", re.I)
_RULES = re.compile(r'[\s"|]*+rules"? ?[:,;\t](.*)', re.IGNORECASE)
# After "Rules:", these words name no game, and the line is only a title.
_USUAL = re.compile(r"(?:\W*+(?:standard|classic|normal|usual|microsoft|windows))++\W*+", re.I)
_CELL_NAME = re.compile(rf"(?<![^\s,;|\[(])({CELL_PATTERN}) ?[:=)]", re.IGNORECASE)
_PROSE = re.compile(r"[^\W\d]{3}|[0-9]{3}|#[0-9]")
_BARE_FOUNDATIONS = re.compile(rf"(?:(?<!\S){SUIT}-(?:0|{RANK})(?:\s++|$)){{1,4}}$", re.I)
_SUIT_WORD = re.compile(r"\b(?:(c)lubs?|(d)iamonds?|(h)earts?|(s)pades?)\b", re.IGNORECASE)
_FOUNDATION_ITEM = re.compile(
    rf"""(?: (?P<suit>{SUIT}) (?: \s*+[-:=]?\s*+ (?P<rank>0|{RANK}|none|empty)
                                | \s*+[:=]?\s*+-{{1,2}} | [:=]? )
           | (?P<rank2>0|{RANK}) [ -]? (?P<suit2>{SUIT})
           | [-_.*]{{1,4}} | 0 | none | (?:all\ )?empty
         ) (?:\s++|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_SUIT_LETTER = {symbol: suit for suit, symbol in SYMBOLS.items()}

# fc-solve gives each cell four characters, and its display starts the foundations here.
_CELL_WIDTH = 4
_DISPLAY_FOUNDATIONS = 24


def read_headers(number: int, text: str) -> list[TextLine]:
    """The headers of a line that starts with one; none if it is another kind of line."""
    if (match := _RULES.match(text)) and not _USUAL.fullmatch(match[1]):
        try:
            rules = Rules.named(match[1].strip(' \t,;"|'))
        except ValueError as error:
            raise BoardError(f"line {number}: {error}") from None
        return [TextLine(number, text, Kind.RULES, rules=rules)]
    if match := _HEADING.fullmatch(text):
        kind, values = (Kind.CELLS, []) if match[1] else (Kind.FOUNDATIONS, [0] * len(SUITS))
        return [TextLine(number, text, kind, name="heading", values=values)]
    found = list(_HEADER.finditer(text))
    if not found or text[: found[0].start()].strip(' \t"|-*'):
        return _display_header(number, text)
    lines = []
    for match, end in zip(found, [*(match.start() for match in found[1:]), len(text)], strict=True):
        name = match[0].rstrip(':=" ').lower()
        rest = text[match.end() if match["colon"] else match.start() + len(name) : end]
        read = _cell_header if match["cells"] else _foundation_header
        title = TextLine(number, text, Kind.TITLE, tokenize(rest, number), name)
        line = read(title, rest, bool(match["colon"]))
        if line is None:
            return []
        lines.append(line)
    return lines


def _is_remark(tokens: list[Token]) -> bool:
    """Whether what follows a word such as "FreeCell:" makes the line a title."""
    return not holds_cards(tokens) and any(
        _PROSE.search(token.text) for token in tokens if not token.is_gap
    )


def _cell_header(line: TextLine, rest: str, colon: bool) -> TextLine | None:
    before, *parts = _CELL_NAME.split(rest)
    contents = [tokenize(part, line.number) or [Token("-", None)] for part in parts[1::2]]
    if parts and not WORD.search(before) and all(len(content) == 1 for content in contents):
        # Each cell has its letter, as in "a:8H b:--".
        slots = [INDEX[name.casefold()] - FIRST_CELL for name in parts[::2]]
        named = [content[0] for content in contents]
        return replace(line, kind=Kind.CELLS, tokens=named, name="named", values=slots)
    tokens, is_plural = line.tokens, line.name.endswith("s")
    if tokens and re.fullmatch("[0-9]{1,2}", tokens[0].text) and not holds_cards(tokens[1:]):
        count = int(tokens[0].text)
        if is_plural and line.name != "cells" and count != DEFAULT_CELLS:
            raise BoardError(
                f"line {line.number}: {quote(line.text.strip())} could count cells or cards: "
                f"list the cards, and write 'Cells: {count}' if the game has {count} cells"
            )
        return replace(line, kind=Kind.CELL_COUNT, values=[count]) if is_plural else None
    is_header = colon and (is_plural or not _is_remark(tokens))
    if is_header or holds_cards(tokens) or line.is_all_marks:
        return replace(line, kind=Kind.CELLS, values=_cell_slots(line, rest))
    return None


def _cell_slots(line: TextLine, rest: str) -> list[int]:
    """Which cell each token stands for. An empty cell may be only a field or four blanks."""
    tokens = line.tokens
    fields = [token.field for token in tokens]
    if len(set(fields)) == len(fields) and re.search("[,;]|\t\t", rest):
        return [index - bool(DELIMITER.match(rest.lstrip(' "'))) for index in fields]
    if line.name == "freecells" and not line.has_marks:
        for ends in ([token.end for token in tokens], [x + 2 for x in narrow_starts(tokens)]):
            if slots := _padded_slots(ends):
                return slots
    marks = [token.text for token in tokens if token.is_gap]
    for mark in {"--", "**", "....", "----"}.intersection(marks):
        if len(tokens) == DEFAULT_CELLS - 1 and marks.count(mark) == 1 and line.card_tokens:
            raise BoardError(
                f"line {line.number}: {quote(mark)} could be one empty cell or two: "
                "write each empty cell as '-'"
            )
    return list(range(len(tokens)))


def _padded_slots(ends: list[int]) -> list[int]:
    """The cells of cards that end at these places in fc-solve's padding; none if they do not fit.

    The padding may have lost a blank.
    """
    slots = [(end - 1) // _CELL_WIDTH for end in ends]
    fits = all(end > 0 and -end % _CELL_WIDTH <= 1 for end in ends)
    return slots if fits and all(a < b for a, b in pairwise(slots)) else []


def _display_header(number: int, text: str) -> list[TextLine]:
    """fc-solve's display has no header words: the cells, then "H-0 C-0 D-0 S-0"."""
    match = _BARE_FOUNDATIONS.search(text) if "-" in text and len(text) < 200 else None
    if match is None:
        return []
    tokens = tokenize(text[: match.start()], number)
    if not all(token.card or token.is_gap for token in tokens) or len(tokens) > MAX_CELLS:
        return []
    ranks = foundation_ranks(number, match[0])
    tops = tokenize(match[0], number)
    lines = [TextLine(number, text, Kind.FOUNDATIONS, tops, "display", values=ranks)]
    if tokens:
        # The line may have lost its leading blanks, so it is measured from the foundations first.
        shift = _DISPLAY_FOUNDATIONS - match.start()
        ends = [token.end + 1 for token in tokens]
        slots = _padded_slots([end + shift for end in ends]) or _padded_slots(ends)
        if not slots or slots[-1] >= DEFAULT_CELLS:
            slots = list(range(len(tokens)))
        lines.append(TextLine(number, text, Kind.CELLS, tokens, "display", values=slots))
    return lines


def _foundation_header(line: TextLine, rest: str, colon: bool) -> TextLine | None:
    cards, is_deck = len(line.card_tokens), line.name.startswith("deck")
    if is_deck and cards > LONGEST_COLUMN:
        return TextLine(line.number, rest, Kind.CARDS, line.tokens)
    if not (colon or line.tokens):
        return None
    try:
        values = foundation_ranks(line.number, rest)
    except BoardError:
        # "Decks: 1" and "Home: my laptop" are titles.
        is_title = not cards and (is_deck or _is_remark(line.tokens))
        if colon and (line.name.startswith("found") or not is_title):
            raise
        return None
    return replace(line, kind=Kind.FOUNDATIONS, values=values)


def foundation_ranks(number: int, text: str) -> list[int]:
    """Each suit's top rank, from items such as "H-5", "5H" or "Hearts: 5"."""
    text = _SUIT_WORD.sub(lambda match: match[0][0], " ".join(WORD.findall(text)))
    text = re.sub(r"\[ *\]|\( +\)", "-", text)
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
