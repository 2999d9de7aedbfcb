"""Solutions with a sentence for each move. Lines between them, such as positions, are skipped."""

import re
from collections.abc import Mapping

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

_NUMBERED = "(?:stack|freecell) [0-9]{1,2}"
_NAMED = f"(?:column {COLUMN_PATTERN}|(?:free ?)?cell {CELL_PATTERN})"
_CARD, _ASSIGNED = r"\S{2,3}", "[cdhs](?:[0-9]{1,2}|[atjqk])"
# A sentence that names no target, `cell`, `empty` column or `base` goes to the foundation.
_FORMS = {
    "fc-solve": re.compile(
        f"move (?:a card|(?P<count>[0-9]{{1,2}}) cards?) from (?P<source>{_NUMBERED}) "
        f"to (?:(?P<target>{_NUMBERED})|the foundations?)"
    ),
    "words": re.compile(
        f"move (?P<cards>(?:{_CARD} ){{1,13}})from (?P<source>{_NAMED}) "
        f"to (?:the foundation|(?:(?P<base>{_CARD}) in |empty )?(?P<target>{_NAMED}))"
    ),
    "patsolve": re.compile(
        f"(?:move )?(?P<cards>{'|'.join(CARD_NAMES).lower()}) "
        f"(?:out|home|(?:to|on|onto|->|→) (?:an? |the )?(?:foundations?|home|(?P<target>{_NAMED})"
        "|(?P<cell>temp|(?:free ?)?cell)|(?P<empty>(?:empty|new) (?:pile|column|stack|cascade))"
        f"|(?P<base>{_CARD})))"
    ),
    "assignment": re.compile(
        "(?:source|foundation|(?P<cell>freecell)|(?P<empty>newstack)|(?P<onto>stack)) "
        f"(?P<cards>{_ASSIGNED})(?(onto) (?P<base>{_ASSIGNED}))"
    ),
}
_SENTENCE_START = re.compile(r"move (?:a card|\S{1,3} cards? |.* from )|(\S{2,3}) (?:to|out)\b")
_LIKE_ASSIGNMENT = re.compile(
    rf"(?:source|freecell|newstack|stack)(?: \S{{1,3}}){{1,2}}|\w+(?: {_ASSIGNED}){{1,2}}"
)
_NUMBERING = re.compile(r"^(?:(?:move|step) )?[0-9]{1,5}(?:[.):,;] ?| (?!cards? ))")


def read_sentences(lines: PlainLines, rules: Rules) -> Script | None:
    """The moves of a text of one sentence a move; None if it has no such sentence."""
    found, form = [], ""
    for number, line in (line for line in lines if len(line[1]) <= 200):
        sentence = _NUMBERING.sub("", line).strip('"-* .,;')
        for name, pattern in _FORMS.items():
            if match := pattern.fullmatch(sentence):
                found.append((number, form := name, match))
                break
        else:
            start = _SENTENCE_START.match(sentence)
            is_meant = start and (not start[1] or form or start[1].upper() in CARD_NAMES)
            if is_meant or (form == "assignment" and _LIKE_ASSIGNMENT.fullmatch(sentence)):
                raise NotationError(f"line {number}: cannot read the move {quote(sentence, 60)}")
    # Assignments count ranks from 0, unless a rank such as 13 or K shows otherwise.
    words = {w for _, name, m in found if name == "assignment" for w in m[0].upper().split()[1:]}
    from_one = words <= CARD_NAMES.keys() and not words <= NAMES_FROM_ZERO.keys()
    moves = (
        _move(
            number,
            match,
            CARD_NAMES if from_one or name != "assignment" else NAMES_FROM_ZERO,
            rules,
        )
        for number, name, match in found
    )
    return Script(collect(moves), form) if found else None


def _move(number: int, match: re.Match[str], names: Mapping[str, Card], rules: Rules) -> Written:
    def card(name: str) -> Card:
        if name.upper() not in names:
            raise NotationError(f"line {number}: {quote(name.upper())} is not a card")
        return names[name.upper()]

    def place(text: str) -> int:
        kind, name = text.rsplit(" ", 1)
        if not re.fullmatch(_NUMBERED, text):
            return INDEX[name]
        first, end = (0, rules.columns) if kind == "stack" else (FIRST_CELL, HOME)
        if first + int(name) >= end:
            last = end - first - 1
            raise NotationError(
                f"line {number}: there is no {text}: fc-solve counts from 0 to {last}"
            )
        return first + int(name)

    said = {name: text for name, text in match.groupdict().items() if text}
    cards = tuple(map(card, said.get("cards", "").split()))
    source = place(said["source"]) if "source" in said else None
    left_open = {"cell": ANY_CELL, "empty": ANY_EMPTY_COLUMN, "base": ON_BASE}
    target = next((code for name, code in left_open.items() if name in said), HOME)
    target = place(said["target"]) if "target" in said else target
    count = int(said.get("count", len(cards) or 1))
    if not 1 <= count <= MAX_COUNT:
        raise NotationError(f"line {number}: a move takes 1 to {MAX_COUNT} cards, not {count}")
    text = " ".join(word.upper() if word.upper() in names else word for word in match[0].split())
    base = card(said["base"]) if "base" in said else None
    return Written(text, source, target, None if source is None else count, cards, base)
