"""Solutions with a sentence for each move. Lines between them, such as positions, are skipped."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from freecell._support.checks import quote
from freecell.cards import Card
from freecell.errors import NotationError
from freecell.formats.boards.tokens import CARD_NAMES, NAMES_FROM_ZERO
from freecell.formats.solutions.script import (
    ANY_CELL,
    ANY_EMPTY_COLUMN,
    ON_BASE,
    PlainLines,
    Script,
    Written,
    collect,
)
from freecell.moves import CELL_PATTERN, COLUMN_PATTERN, FIRST_CELL, HOME, INDEX, MAX_COUNT
from freecell.rules import Rules

_PLACE = r"(stack|freecell) ([0-9]{1,2})"
_FC_SOLVE = re.compile(
    rf"move (?:a card|([0-9]{{1,2}}) cards?) from {_PLACE} to (?:{_PLACE}|the foundations?)"
)
_WORDS = re.compile(
    rf"move ((?:\S{{2,3}} ){{1,13}})from (?:column ({COLUMN_PATTERN})|cell ({CELL_PATTERN})) to "
    rf"(?:the foundation|cell ({CELL_PATTERN})"
    rf"|(?:(\S{{2,3}}) in |(empty) )?column ({COLUMN_PATTERN}))"
)
_BY_NAME = re.compile(
    rf"""(?:move\ )? (?P<card>\S{{2,3}}) \ (?: out | home |
        (?:to|on|onto|->|→)\ (?:an?\ |the\ )?
        (?: foundations? | home
          | (?P<cell>temp|(?:free\ ?)?cell) (?:\ (?P<letter>{CELL_PATTERN}))?
          | (?P<empty>(?:empty|new)\ (?:pile|column|stack|cascade))
          | column\ (?P<column>{COLUMN_PATTERN})
          | (?P<base>\S{{2,3}}) ))""",
    re.VERBOSE,
)
_ASSIGNED = r"[cdhs](?:[0-9]{1,2}|[atjqk])"
_ASSIGNMENT = re.compile(
    rf"(source|foundation|freecell|newstack|stack) ({_ASSIGNED})(?: ({_ASSIGNED}))?"
)
_ASSIGNMENT_TARGETS = {"freecell": ANY_CELL, "newstack": ANY_EMPTY_COLUMN, "stack": ON_BASE}
_SENTENCE_START = re.compile(r"move (?:a card|\S{1,3} cards? |.* from )|(\S{2,3}) (?:to|out)\b")
_ASSIGNMENT_START = re.compile(r"(?:source|freecell|newstack|stack) \S{1,3}(?: \S{1,3})?$")
_NUMBERING = re.compile(r"(?:(?:move|step) )?[0-9]{1,5}(?:[.):,;] ?| (?!cards? ))")


def read_sentences(lines: PlainLines, rules: Rules) -> Script | None:
    """The moves of a text of one sentence a move; None if it has no such sentence."""
    sentences = [(number, _sentence(line)) for number, line in lines if len(line) <= 200]
    readers: dict[str, Callable[[str], Written | None]] = {
        "fc-solve": partial(_fc_solve, rules),
        "words": _words,
        "patsolve": _by_name,
        "assignment": partial(_assignment, _assignment_names(sentences)),
    }
    forms: list[str] = []

    def moves() -> Iterator[Written]:
        for number, sentence in sentences:
            try:
                form, move = _read(sentence, readers, forms[-1] if forms else None)
            except NotationError as error:
                raise NotationError(f"line {number}: {error}") from None
            if move:
                forms.append(form)
                yield move

    found = collect(moves())
    return Script(found, forms[-1]) if found else None


def _sentence(line: str) -> str:
    numbering = _NUMBERING.match(line)
    return line[numbering.end() if numbering else 0 :].strip('"-* .,;')


def _read(
    sentence: str, readers: Mapping[str, Callable[[str], Written | None]], last: str | None
) -> tuple[str, Written | None]:
    """A sentence's form and its move. `last` is the form of the move before it, if any."""
    for form, read in readers.items():
        if move := read(sentence):
            return form, move
    start = _SENTENCE_START.match(sentence)
    if (start and (not start[1] or last or start[1].upper() in CARD_NAMES)) or (
        last == "assignment" and (_ASSIGNMENT_START.match(sentence) or _names_a_card(sentence))
    ):
        raise NotationError(f"cannot read the move {quote(sentence, 60)}")
    return "", None


def _names_a_card(sentence: str) -> bool:
    return re.fullmatch(rf"\w+(?: {_ASSIGNED}){{1,2}}", sentence) is not None


def _fc_solve(rules: Rules, sentence: str) -> Written | None:
    match = _FC_SOLVE.fullmatch(sentence)
    if match is None:
        return None

    def place(kind: str, digits: str) -> int:
        first, end = (0, rules.columns) if kind == "stack" else (FIRST_CELL, HOME)
        if first + int(digits) >= end:
            raise NotationError(
                f"there is no {kind} {digits}: fc-solve counts from 0 to {end - first - 1}"
            )
        return first + int(digits)

    count = int(match[1] or 1)
    if not 1 <= count <= MAX_COUNT:
        raise NotationError(f"a move takes 1 to {MAX_COUNT} cards, not {count}")
    target = place(match[4], match[5]) if match[4] else HOME
    return Written(sentence, place(match[2], match[3]), target, count)


def _words(sentence: str) -> Written | None:
    match = _WORDS.fullmatch(sentence)
    if match is None:
        return None
    cards = tuple(map(_card, match[1].split()))
    base = _card(match[5]) if match[5] else None
    source = INDEX[match[2] or match[3]]
    target = INDEX[match[4] or match[7]] if match[4] or match[7] else HOME
    return Written(_shown(sentence), source, target, len(cards), cards, base)


def _by_name(sentence: str) -> Written | None:
    """patsolve's sentences, and others that name the card and leave its place to be found."""
    match = _BY_NAME.fullmatch(sentence)
    if match is None or match["card"].upper() not in CARD_NAMES:
        return None
    if place := match["letter"] or match["column"]:
        target = INDEX[place]
    elif match["base"]:
        target = ON_BASE
    else:
        target = ANY_CELL if match["cell"] else ANY_EMPTY_COLUMN if match["empty"] else HOME
    base = _card(match["base"]) if match["base"] else None
    return Written(_shown(sentence), None, target, None, (_card(match["card"]),), base)


def _assignment_names(sentences: PlainLines) -> Mapping[str, Card]:
    """Assignments count ranks from 0, unless a rank such as 13 or K shows otherwise."""
    matches = filter(None, (_ASSIGNMENT.fullmatch(sentence) for _, sentence in sentences))
    names = {name.upper() for match in matches for name in match.groups()[1:] if name}
    from_one = names <= CARD_NAMES.keys() and not names <= NAMES_FROM_ZERO.keys()
    return CARD_NAMES if from_one else NAMES_FROM_ZERO


def _assignment(names: Mapping[str, Card], sentence: str) -> Written | None:
    match = _ASSIGNMENT.fullmatch(sentence)
    if match is None or (match[1] == "stack") != bool(match[3]):
        return None
    base = _card(match[3], names) if match[3] else None
    target = _ASSIGNMENT_TARGETS.get(match[1], HOME)
    text = match[1] + sentence[match.end(1) :].upper()
    return Written(text, None, target, None, (_card(match[2], names),), base)


def _card(name: str, names: Mapping[str, Card] = CARD_NAMES) -> Card:
    card = names.get(name.upper())
    if card is None:
        raise NotationError(f"{quote(name.upper())} is not a card")
    return card


def _shown(sentence: str) -> str:
    """A sentence with its cards in capitals again."""
    return " ".join(str(CARD_NAMES.get(word.upper(), word)) for word in sentence.split())
