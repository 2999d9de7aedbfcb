"""Solutions in standard notation, however the moves are numbered, separated or tabulated."""

import re
from collections.abc import Iterator
from functools import cache

from freecell._support.checks import quote
from freecell.cards import Card
from freecell.errors import NotationError
from freecell.formats.boards.tokens import CARD_NAMES, tokenize
from freecell.formats.solutions.script import PlainLines, Written
from freecell.formats.tables.delimited import split_row
from freecell.moves import (
    COLUMNS,
    COUNT_PATTERN,
    FIRST_CELL,
    HOME,
    INDEX,
    PLACE_PATTERN,
    PLACES,
    SHORT_COLUMN_PATTERN,
    SHORT_PLACE_PATTERN,
)
from freecell.rules import Rules

# How far into a text its title, or the board that it starts from, may be.
PREAMBLE = 100

# Cells a to g are places in any game, so that using one that it lacks is an illegal move.
_LETTERED_CELLS = 7
_COUNT = re.compile(rf"1[0-3]|{COUNT_PATTERN}")
_FREECELL_PRO = re.compile(rf"({SHORT_COLUMN_PATTERN}{{2}})({COUNT_PATTERN})")
_JOINED_MOVE = re.compile(rf"{SHORT_PLACE_PATTERN}{{2}}(?:v{COUNT_PATTERN})?")
_WRAPPED = re.compile("[0-9a-mv]{16} [0-9a-mv]+")
_ARROW = re.compile(rf"(?<!\w)({PLACE_PATTERN}) ?(?:->|=>|→|>) ?(?={PLACE_PATTERN}(?:v\w+)?\b)")
_WORD = re.compile(r"""[^\s,;|"'`\[\]{}]+""")
_MOVE_NUMBER = re.compile(
    rf"(?<!\S)\(?[0-9]{{1,5}}(?:[):]\s*+|\.\s*+)(?={PLACE_PATTERN}-?{PLACE_PATTERN}(?:v\w+)?\b)"
)
_LABEL = re.compile(
    r".*?(?:[^\W\d]{3}[^:]{0,40}:|#[0-9]++:?|^[0-9]++-[0-9]++:)(?=\s|$)|#?[0-9]++ ?:(?= ?\w{4})"
)
_COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9])|//)|\([^()]{0,200}[^\W\d]{3}[^()]{0,200}\)$")
_TIME = re.compile(r"\b[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?\b(?=$| [ap]m)")
_BOARD_LINE = re.compile(
    r":|(?:found\w*|free ?cells|fc|cells|rules):|1 2 3 4\b[ 0-9]*$|-- --|(?:\w\w\w? )*h-\w+ c-"
)


class Notation:
    """The notation of one game. Names of places that it lacks are left to be ordinary words."""

    def __init__(self, rules: Rules) -> None:
        columns = PLACES[: max(rules.columns, COLUMNS)]
        cells = PLACES[FIRST_CELL : FIRST_CELL + max(rules.cells, _LETTERED_CELLS)]
        self._places = {str(name): INDEX[name] for name in (*columns, *cells, PLACES[HOME])}
        self._has_wide_names = len(columns[-1]) > 1
        self.move = cache(self._move)

    def _move(self, word: str) -> Written | None:
        """A word as a move: "3a", "26v4", "10-3", or fc-solve's "103"."""
        body, counted, count = word.partition("v")
        if counted and not _COUNT.fullmatch(count):
            return None
        if not self._has_wide_names and (match := _FREECELL_PRO.fullmatch(word)):
            body, count = match.groups()
        splits = [body.partition("-")[::2], (body[:1], body[1:]), (body[:2], body[2:])]
        places = self._places
        pairs = [(places[a], places[b]) for a, b in splits if a in places and b in places]
        if not pairs:
            return None
        size = int(count, 16 if len(count) == 1 else 10) if count else None
        return Written(word, *pairs[0], size, other=pairs[1] if pairs[1:] else None)

    def read(self, lines: PlainLines) -> Iterator[Written]:
        """The moves of a text. Titles, remarks and a board above the moves are passed over."""
        lines = _without_boards(lines)
        table = self._table_moves(lines)
        started = False
        for number, line in _unwrapped(lines):
            if number in table:
                moves = [table[number]]
            else:
                words = self._move_words(_words(line), number, started=started)
                moves = [self._required(word, number) for word in words]
            started = started or bool(moves)
            yield from moves

    def _required(self, word: str, number: int) -> Written:
        move = self.move(word)
        if move is None:
            raise NotationError(
                f"line {number}: {quote(word)} is not a move: write a source and a target (a "
                "column's number, a cell's letter, or h), as in 3a, or 26v4 for four cards"
            )
        return move

    def _run_together(self, word: str) -> list[str]:
        """The moves of a word such as "3a327b"; none if it is anything else."""
        moves = _JOINED_MOVE.findall(word)
        whole = len(moves) > 1 and "".join(moves) == word and not self.move(word)
        return moves if whole and all(map(self.move, moves)) else []

    def _move_words(self, words: list[str], number: int, *, started: bool) -> list[str]:
        """The words of a line if it is meant as moves, and none if it is a title or a remark."""
        parts = [self._run_together(word) or [word] for word in words]
        is_joined = started or any(len(word) > 5 and _is_mixed(word) for word in words)
        if is_joined and all(self.move(part[0]) for part in parts):
            return [move for part in parts for move in part]
        # Three digits may be a move with its count, but are too common to show what a line is.
        plain = (word for word in words if self._has_wide_names or len(word) != 3 or "-" in word)
        moves = list(filter(self.move, plain))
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

    def _table_moves(self, lines: PlainLines) -> dict[int, Written]:
        """By line, the moves of a table whose first column counts its rows.

        The move is in the first column that holds only moves, or in the two after the count. A
        column of cards right after it names the cards that move.
        """
        rows = {
            number: fields[1:]
            for number, fields in ((number, _fields(line)) for number, line in lines)
            if fields[1:] and re.fullmatch(r"[0-9]{1,5}\.?", fields[0]) and any(fields[1:])
        }
        counts = [int(_fields(line)[0].strip(".")) for number, line in lines if number in rows]
        if len(counts) < 2 or counts[0] > 1 or counts != [*range(counts[0], counts[0] + len(rows))]:
            return {}
        columns = list(zip(*rows.values(), strict=False))
        if len(columns) > 1:
            columns.append(tuple(map("-".join, zip(*columns[:2], strict=True))))
        for index, column in enumerate(columns):
            moves = list(map(self.move, column))
            if 2 * sum(move is not None for move in moves) <= len(moves):
                continue
            if all(len(row) > 1 and all(map(self.move, row)) for row in rows.values()):
                # Several moves a row: the count is only a label.
                return {}
            named = [_named_cards(row[index + 1 : index + 2]) for row in rows.values()]
            return {
                number: self._required(word, number)._replace(cards=cards if all(named) else ())
                for number, word, cards in zip(rows, column, named, strict=True)
            }
        return {}


def _unwrapped(lines: PlainLines) -> PlainLines:
    """Put together moves without blanks that run on from one line to the next."""
    joined: PlainLines = []
    for number, line in lines:
        if joined and _WRAPPED.fullmatch(f"{joined[-1][1][-16:]} {line}"):
            number, start = joined.pop()
            line = start + line
        joined.append((number, line))
    return joined


def _fields(line: str) -> list[str]:
    line = line[:200].strip("| ")
    return split_row(line, next((mark for mark in "|,;" if mark in line[:9]), " "))


def _named_cards(fields: list[str]) -> tuple[Card, ...]:
    """The cards of a field such as "9H" or "9H-7H"; none if it holds anything else."""
    names = re.findall(r"[^\s,;-]+", " ".join(fields).upper())
    return tuple(CARD_NAMES[name] for name in names) if set(names) <= CARD_NAMES.keys() else ()


def _words(line: str) -> list[str]:
    """A line's words, without its label, its comment and the numbers of its moves."""
    line = _TIME.sub(" ", line)
    if comment := _COMMENT.search(line):
        line = line[: comment.start()]
    if label := _LABEL.match(line[:200]):
        line = line[label.end() :]
        # "Moves: 85" is a total, though 85 is also a move.
        if line.strip().isdigit() and not re.match(r"(?:move|step)\b", label[0]):
            return []
    words = _WORD.findall(_MOVE_NUMBER.sub(" ", _ARROW.sub(r"\1-", line)))
    return [word for word in (word.strip("().*") for word in words) if word]


def _is_mixed(word: str) -> bool:
    word = word.replace("-", "")
    return not word.isdigit() and not word.isalpha()


def _without_boards(lines: PlainLines) -> PlainLines:
    """Leave out a board that is printed with its solution: "2C 3D" there is not two moves."""
    kept, in_board = [], False
    for number, line in lines[:PREAMBLE]:
        is_row = (
            in_board and bool(line) and all(t.card or t.is_gap for t in tokenize(line[:200], 0))
        )
        in_board = is_row or _BOARD_LINE.match(line[:200]) is not None
        kept += [] if in_board else [(number, line)]
    return kept + lines[PREAMBLE:]
