"""What one line of a board's text is: cards, a header, a ruler, a title or nothing."""

import re
from string import ascii_uppercase

from freecell.formats.boards.headers import read_headers
from freecell.formats.boards.tokens import (
    CARD_NAMES,
    WORD,
    Kind,
    TextLine,
    Token,
    holds_cards,
    tokenize,
)
from freecell.moves import COLUMNS, MAX_COLUMNS
from freecell.rules import MIN_COLUMNS

_PLAIN = re.compile(r"(: )?((?:[2-9ATJQK][CDHS] )*[2-9ATJQK][CDHS]) ?")
_NESTED = re.compile(r"[^\[]*+\[\s*+\[")
_INNER_LIST = re.compile(r"\[([^\[\]]*+)\]")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_MARKUP = re.compile(r"\*\*(?=\w)|(?<=[\w♣♦♥♠:])\*\*|</?(?:b|i|p|br|pre|code) ?/?>|```")
_COLUMN_WORD = r"(?:col(?:umn)?|pile|stack|cascade|tableau)"
_LABEL = re.compile(
    rf"""[\s"|]*+ (?:
        (?P<word>{_COLUMN_WORD}|row|line) [\s.\#_]*+ (?P<after>[0-9]{{1,2}}) \b"?\s*+ [:.)=]?
        | (?P<letter>[cr])?(?P<number>[0-9]{{1,2}}) \s*+ (?(letter):|[:.)](?![0-9]{{1,2}}\b))
        | (?P<bare>{_COLUMN_WORD}|row) \b"?\s*+ (?:[:=]|(?=\w))
        | (?P<other>[^\W\d]{{1,20}}+) (?:\ ?(?P<later>[0-9]{{1,2}}))? "?\ ?[:=]
        | (?P<colon>:)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_COLUMN_NAME = re.compile(rf"\b{_COLUMN_WORD}[ ._#]{{0,2}}(?=\d)", re.IGNORECASE)
_BARE_COUNT = re.compile(r"([0-9]{1,2}) (?:free ?)?cells?|.*\bnumfcs ?= ?([0-9]{1,2})", re.I)


def classify(number: int, text: str) -> list[TextLine]:
    """What a line is. Two headers on a line, or all the columns on one, give several."""
    if not text.strip():
        return [TextLine(number, text, Kind.BLANK)]
    if plain := _PLAIN.fullmatch(text):
        # The form that programs write, in files of many thousand boards, needs none of the rest.
        tokens = [
            Token(name := text[x : x + 2], CARD_NAMES[name], number, position, x, x + 2)
            for position, x in enumerate(range(plain.start(2), plain.end(2), 3), 1)
        ]
        name = "column" if plain[1] else ""
        return [TextLine(number, text.replace(":", " "), Kind.CARDS, tokens, name)]
    bare = _MARKUP.sub(lambda match: " " * len(match[0]), text)
    if comment := _COMMENT.search(bare):
        bare = bare[: comment.start()]
    lines = read_headers(number, bare) or [_plain_line(number, part) for part in _parts(bare)]
    if lines[0].kind in (Kind.BLANK, Kind.TITLE) and len(lines) == 1:
        if len(text) < 100 and (count := _BARE_COUNT.fullmatch(text.strip())):
            return [TextLine(number, text, Kind.CELL_COUNT, values=[int(count[1] or count[2])])]
        if text.strip(' \t,;"'):
            return [TextLine(number, text, Kind.TITLE, tokenize(bare, number))]
    return lines


def _parts(text: str) -> list[str]:
    """The columns or rows of a board that is written on one line, or else the line itself."""
    if _NESTED.match(text):
        return [":" + part for part in _INNER_LIST.findall(text)] or [text]
    is_parted = MIN_COLUMNS - 1 <= text.count("/") <= MAX_COLUMNS
    if is_parted and holds_cards(tokenize(text.replace("/", " "), 0)):
        return [part.strip() or ":" for part in text.split("/")]
    return [text]


def _plain_line(number: int, text: str) -> TextLine:
    if ruler := _ruler(number, text):
        return ruler
    name, label, end = "", None, 0
    if match := _LABEL.match(text):
        name, end = _label_name(match), len(match[0].rstrip())
        if digits := match["after"] or match["number"] or match["later"]:
            label = int(digits)
        text = " " * match.end() + text[match.end() :]
    tokens = tokenize(text, number)
    if holds_cards(tokens):
        return TextLine(number, text, Kind.CARDS, tokens, name, label, label_end=end)
    if len(tokens) <= 1 and all(token.is_gap for token in tokens):
        # A long dash is a rule across the page, and a word with no colon may be a heading.
        labelled = match and (name == "column" or (label is not None and name in ("", "row")))
        marked = not match and tokens and not re.fullmatch("[-_.*]{3,}", tokens[0].text)
        if labelled or marked:
            return TextLine(number, text, Kind.CARDS, [], name or "column", label)
    return TextLine(number, text, Kind.TITLE if tokens or match else Kind.BLANK, tokens)


def _label_name(match: re.Match[str]) -> str:
    word = (match["word"] or match["letter"] or match["bare"] or "").lower()
    if match["other"] or (match["bare"] and word == "tableau"):
        return (match["other"] or word).lower()
    if word in ("row", "r"):
        return "row"
    return "column" if match["colon"] or word not in ("", "line") else ""


def _ruler(number: int, text: str) -> TextLine | None:
    """Column numbers or letters, or the dashes that fc-solve draws over its columns."""
    if len(text) > 400:
        return None
    unnamed = _COLUMN_NAME.sub(lambda match: " " * len(match[0]), text)
    if not MIN_COLUMNS <= len(WORD.findall(unnamed)) <= MAX_COLUMNS:
        return None
    tokens = tokenize(unnamed, number)
    places = range(len(tokens))
    if all(token.text == "--" for token in tokens):
        return TextLine(number, text, Kind.RULER, tokens, "--", values=list(places))
    names = [token.text.strip(".:-").upper() for token in tokens]
    orders = [[str(place + first) for place in places] for first in (1, 0)]
    orders.append(list(ascii_uppercase[: len(tokens)]))
    if len(tokens) >= COLUMNS:
        # Fewer would more likely be clubs.
        orders.append([f"C{place + 1}" for place in places])
    for order in orders:
        if sorted(names) == sorted(order):
            return TextLine(number, text, Kind.RULER, tokens, values=[*map(order.index, names)])
    return None
