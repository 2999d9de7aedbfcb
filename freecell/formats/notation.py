"""A solution's text as a list of written moves, before any board gives them meaning."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from freecell._support.checks import quote
from freecell.cards import Card
from freecell.errors import BoardError, NotationError
from freecell.formats.decoding import text_lines
from freecell.formats.tokens import CARD_NAMES, Kind, classify
from freecell.moves import (
    CELL_PATTERN,
    COLUMN_PATTERN,
    COLUMNS,
    COUNT_PATTERN,
    FIRST_CELL,
    HOME,
    INDEX,
    MAX_CELLS,
    MAX_COUNT,
    SHORT_COLUMN_PATTERN,
    SHORT_PLACE_PATTERN,
)

# fc-solve prints about 300 characters a move with -sam, and its longest wins have some thousands.
MAX_SOLUTION_TEXT = 10_000_000
MAX_MOVES = 20_000
_MAX_LINE = 10 * MAX_MOVES
_MAX_LINES = 10 * MAX_MOVES

# How far into a text its title, or the board that it starts from, may be.
_PREAMBLE = 100

# Targets that a sentence leaves to the board.
ANY_CELL, ANY_EMPTY_COLUMN, ON_BASE = -1, -2, -3


class Written(NamedTuple):
    """One move as its text gives it."""

    text: str
    source: int | None
    """An index of PLACES, or None where only the card is named."""
    target: int
    size: int | None = None
    """The number of cards, if written."""
    cards: tuple[Card, ...] = ()
    base: Card | None = None


@dataclass(slots=True)
class Script:
    moves: list[Written] = field(default_factory=list)
    form: str = "standard"
    """ "standard" for notation; otherwise whose sentences these are."""
    cells: int | None = None
    deal: str | None = None
    """The deal number in the title."""
    is_blank: bool = False


_PLACE = r"(stack|freecell) ([0-9]{1,2})"
_FC_SOLVE = re.compile(
    rf"move (?:a card|([0-9]{{1,2}}) cards?) from {_PLACE} to (?:{_PLACE}|the foundations?)"
)
_WORDS = re.compile(
    rf"move ((?:\S{{2,3}} ){{1,13}})from (?:column ({COLUMN_PATTERN})|cell ({CELL_PATTERN})) to "
    rf"(?:the foundation|cell ({CELL_PATTERN})"
    rf"|(?:(\S{{2,3}}) in |(empty) )?column ({COLUMN_PATTERN}))"
)
_PATSOLVE = re.compile(
    r"(?:move )?(\S{2,3}) (?:(out|home|to (?:the )?(?:foundations?|home))"
    r"|to (?:an? |the )?(?:(temp|(?:free ?)?cell)|(empty (?:pile|column))|(\S{2,3})))"
)
_SENTENCE_START = re.compile(r"move (?:a card|\S{1,3} cards? |.* from )|(\S{2,3}) (?:to|out)\b")
_NUMBERING = re.compile(r"(?:(?:move|step) )?[0-9]{1,5}(?:[.):,;] ?| (?!cards? ))")

_MOVE = re.compile(
    rf"({SHORT_PLACE_PATTERN})({SHORT_PLACE_PATTERN})(?:v(1[0-3]|{COUNT_PATTERN}))?"
    rf"|({SHORT_COLUMN_PATTERN})({SHORT_COLUMN_PATTERN})({COUNT_PATTERN})"
)
_PAIRS = re.compile(rf"(?:(?:{SHORT_COLUMN_PATTERN}|{CELL_PATTERN}){SHORT_PLACE_PATTERN}){{3,}}+")
_ARROW = re.compile(
    rf"(?<!\w)({SHORT_PLACE_PATTERN})(?: ?(?:->|=>|→|>) ?|-)({SHORT_PLACE_PATTERN})(?!\w)"
)
_WORD = re.compile(r"""[^\s,;|"'`\[\]{}]+""")
_MOVE_NUMBER = re.compile(
    rf"(?<!\S)\(?[0-9]{{1,5}}(?:[):]\s*+|\.\s*+)(?={SHORT_PLACE_PATTERN}{{2}}(?:v\w+)?\b)"
)
_INDEXED = re.compile(r'"?([0-9]{1,5})"?[,; ]++(\S++)')
_LABEL = re.compile(r".*?(?:[^\W\d]{3}[^:]{0,40}:|#[0-9]++:?|^[0-9]++-[0-9]++:)(?=\s|$)")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9])|//)|\([^()]{0,200}[^\W\d]{3}[^()]{0,200}\)$")
_TIME = re.compile(r"\b[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?\b(?=$| [ap]m)")
_CELLS = re.compile(r"\bnumfcs ?= ?([0-9]{1,2})\b|^cells: ?([0-9]{1,2})$")
_TITLE = re.compile(r"(?:# ?|\b(?:game|deal) )([0-9][0-9,]{0,13}+)")


def read_script(text: str | bytes) -> Script:
    """The moves that a text writes, with whatever its title says about the game."""
    script = Script()
    lines: list[tuple[int, str]] = []
    for number, line in text_lines(text, MAX_SOLUTION_TEXT, "a solution", NotationError):
        if len(line) > _MAX_LINE:
            raise NotationError(f"line {number} is too long: the limit is {_MAX_LINE:,} characters")
        if number > _MAX_LINES:
            raise NotationError(
                f"the text is too long for a solution: the limit is {_MAX_LINES:,} lines"
            )
        line = " ".join(line.lower().split())
        if line or (lines and lines[-1][1]):
            lines.append((number, line))
    for _, line in lines[:_PREAMBLE]:
        if script.cells is None and (match := _CELLS.search(line)):
            script.cells = int(match[1] or match[2])
        if script.deal is None and (match := _TITLE.search(line)):
            script.deal = match[1].strip(",")
    if not _read_sentences(lines, script):
        _read_notation(lines, script)
    script.is_blank = not any(line.strip("`") for _, line in lines)
    return script


def _add(script: Script, move: Written, number: int) -> None:
    if len(script.moves) == MAX_MOVES:
        raise NotationError(f"line {number}: a solution may have at most {MAX_MOVES:,} moves")
    script.moves.append(move)


# Sentences


def _read_sentences(lines: list[tuple[int, str]], script: Script) -> bool:
    """Read a text of one sentence a move. Lines between them, such as positions, are skipped."""
    for number, line in lines:
        if len(line) > 200:
            continue
        numbering = _NUMBERING.match(line)
        sentence = line[numbering.end() if numbering else 0 :].strip('"-* .,;')
        for form, read in (("fc-solve", _fc_solve), ("words", _words), ("patsolve", _patsolve)):
            if move := read(sentence, number):
                script.form = form
                _add(script, move, number)
                break
        else:
            start = _SENTENCE_START.match(sentence)
            if start and (not start[1] or script.moves or start[1].upper() in CARD_NAMES):
                raise NotationError(f"line {number}: cannot read the move {quote(sentence, 60)}")
    return bool(script.moves)


def _fc_solve(sentence: str, number: int) -> Written | None:
    match = _FC_SOLVE.fullmatch(sentence)
    if match is None:
        return None

    def place(kind: str, digits: str) -> int:
        size, first = (COLUMNS, 0) if kind == "stack" else (MAX_CELLS, FIRST_CELL)
        if int(digits) >= size:
            raise NotationError(
                f"line {number}: there is no {kind} {digits}: fc-solve counts from 0 to {size - 1}"
            )
        return first + int(digits)

    count = int(match[1] or 1)
    if not 1 <= count <= MAX_COUNT:
        raise NotationError(f"line {number}: a move takes 1 to {MAX_COUNT} cards, not {count}")
    target = place(match[4], match[5]) if match[4] else HOME
    return Written(sentence, place(match[2], match[3]), target, count)


def _words(sentence: str, number: int) -> Written | None:
    match = _WORDS.fullmatch(sentence)
    if match is None:
        return None
    cards = tuple(_card(name, number) for name in match[1].split())
    base = _card(match[5], number) if match[5] else None
    source, target = INDEX[match[2] or match[3]], INDEX[match[4] or match[7] or "h"]
    return Written(_shown(sentence), source, target, len(cards), cards, base)


def _patsolve(sentence: str, number: int) -> Written | None:
    match = _PATSOLVE.fullmatch(sentence)
    if match is None or match[1].upper() not in CARD_NAMES:
        return None
    name, home, cell, empty, base = match.groups()
    target = HOME if home else ANY_CELL if cell else ANY_EMPTY_COLUMN if empty else ON_BASE
    cards = (_card(name, number),)
    onto = _card(base, number) if base else None
    return Written(_shown(sentence), None, target, None, cards, onto)


def _card(name: str, number: int) -> Card:
    card = CARD_NAMES.get(name.upper())
    if card is None:
        raise NotationError(f"line {number}: {quote(name.upper())} is not a card")
    return card


def _shown(sentence: str) -> str:
    """A sentence with its cards in capitals again."""
    return " ".join(str(CARD_NAMES.get(word.upper(), word)) for word in sentence.split())


# Notation


def _read_notation(lines: list[tuple[int, str]], script: Script) -> None:
    if all(any(line.startswith(mark) for _, line in lines) for mark in ("move: ", "=====")):
        # fc-solve's -sam: every other line belongs to a position, whose cards look like moves.
        lines = [(number, line[6:]) for number, line in lines if line.startswith("move: ")]
    for number, line in _without_index(_without_boards(lines)):
        line = _TIME.sub(" ", line)
        if comment := _COMMENT.search(line):
            line = line[: comment.start()]
        if label := _LABEL.match(line[:200]):
            line = line[label.end() :]
            # "Moves: 85" is a total, though 85 is also a move.
            if line.strip().isdigit() and not re.match(r"(?:move|step)\b", label[0]):
                continue
        words = _WORD.findall(_MOVE_NUMBER.sub(" ", _ARROW.sub(r"\1\2", line)))
        words = [word for word in (word.strip("().*") for word in words) if word]
        for word in _move_words(words, number, started=bool(script.moves)):
            _add(script, _notation(word, number), number)


def _without_boards(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Leave out a board that is printed with its solution: "2C 3D" there is not two moves."""
    kept = []
    in_board = False
    for number, line in lines[:_PREAMBLE]:
        kind = Kind.TITLE
        if in_board or (len(line) < 200 and line.startswith((":", "f", "1 2 3", "h-", "-- --"))):
            try:
                found = classify(number, line[:200])[0]
            except BoardError:
                kept.append((number, line))
                continue
            kind = found.kind
            if kind is Kind.CARDS and not line.startswith(":"):
                readable = all(token.card or token.is_gap for token in found.tokens)
                kind = kind if in_board and readable else Kind.TITLE
        if kind in (Kind.TITLE, Kind.BLANK):
            kept.append((number, line))
        in_board = kind not in (Kind.TITLE, Kind.BLANK)
    return kept + lines[_PREAMBLE:]


def _without_index(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Take off a first column that counts the lines, as in a spreadsheet of moves."""
    rows = {number: row for number, line in lines if (row := _INDEXED.fullmatch(line))}
    counts = [int(row[1]) for row in rows.values()]
    if len(counts) < 2 or counts[0] > 1 or counts != list(range(counts[0], counts[-1] + 1)):
        return lines
    return [(number, rows[number][2] if number in rows else line) for number, line in lines]


def _move_words(words: list[str], number: int, *, started: bool) -> list[str]:
    """The words of a line if it is meant as moves, and none if it is a title or a remark."""
    if len(words) == 1 and _PAIRS.fullmatch(words[0]) and _is_mixed(words[0]):
        return re.findall("..", words[0])
    moves = [word for word in words if (match := _MOVE.fullmatch(word)) and match[1]]
    prose = [word for word in words if re.search(r"[^\W\d]{3}|[^\W\x00-\x7f]", word)]
    if len(moves) > len(prose):
        return [word for word in words if any(map(str.isalnum, word)) or "?" in word]
    if prose:
        # A number or a short word in a remark is no move, but "6a" can be nothing else.
        if started and any(map(_is_mixed, moves)):
            raise NotationError(f"line {number}: {quote(prose[0])} is not a move")
        return []
    marks = [word for word in words if any(map(str.isalnum, word))]
    mistyped = any(re.fullmatch(r"..(?:v.*)?", word) and not word.isdigit() for word in marks)
    return marks if started or mistyped else []


def _is_mixed(word: str) -> bool:
    return not word.isdigit() and not word.isalpha()


def _notation(word: str, number: int) -> Written:
    match = _MOVE.fullmatch(word)
    if match is None:
        raise NotationError(
            f"line {number}: {quote(word)} is not a move: write a source and a target "
            "(columns 1-8, cells a-g, foundation h), as in 3a, or 26v4 for four cards"
        )
    source, target, digits = match.group(1, 2, 3) if match[1] else match.group(4, 5, 6)
    count = int(digits, 16 if len(digits) == 1 else 10) if digits else None
    return Written(word, INDEX[source], INDEX[target], count)
