"""Places, moves and their standard notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NoReturn, final

from freecell._support.checks import quote, whole_number
from freecell.errors import NotationError

__all__ = ["Move", "Place"]


class Place(StrEnum):
    """Where a move starts or ends. Each member is its name in standard notation."""

    COLUMN_1 = "1"
    COLUMN_2 = "2"
    COLUMN_3 = "3"
    COLUMN_4 = "4"
    COLUMN_5 = "5"
    COLUMN_6 = "6"
    COLUMN_7 = "7"
    COLUMN_8 = "8"
    COLUMN_9 = "9"
    COLUMN_10 = "10"
    COLUMN_11 = "11"
    COLUMN_12 = "12"
    COLUMN_13 = "13"
    COLUMN_14 = "14"
    COLUMN_15 = "15"
    COLUMN_16 = "16"
    COLUMN_17 = "17"
    COLUMN_18 = "18"
    CELL_A = "a"
    CELL_B = "b"
    CELL_C = "c"
    CELL_D = "d"
    CELL_E = "e"
    CELL_F = "f"
    CELL_G = "g"
    CELL_K = "k"
    CELL_L = "l"
    CELL_M = "m"
    FOUNDATION = "h"


COLUMNS = 8  # FreeCell's
MAX_COLUMNS = 18
MAX_CELLS = 10

# Inside the package and the engine, a place is its index in PLACES, whatever the rules: the
# columns, the cells from FIRST_CELL on, then HOME.
PLACES = tuple(Place)
FIRST_CELL = MAX_COLUMNS
HOME = FIRST_CELL + MAX_CELLS
INDEX: dict[str, int] = {place: index for index, place in enumerate(PLACES)}
MAX_COUNT = 13
_LONGEST_ITERATOR = 10**6  # so that an endless one is refused

# The parts of standard notation as regular expressions, for every reader to build on. The SHORT
# ones match the places of one character, which need no hyphen between them.
COLUMN_PATTERN = f"(?:{'|'.join(reversed(PLACES[:FIRST_CELL]))})"
CELL_PATTERN = f"[{''.join(PLACES[FIRST_CELL:HOME])}]"
PLACE_PATTERN = f"(?:{'|'.join(reversed(PLACES))})"
SHORT_PLACE_PATTERN = f"[{''.join(place for place in PLACES if len(place) == 1)}]"
SHORT_COLUMN_PATTERN = "[1-9]"
COUNT_PATTERN = "[1-9a-d]"

# One move. Its groups are the two places without a hyphen, the two with one, and the count.
NOTATION_PATTERN = (
    f"(?:({SHORT_PLACE_PATTERN})({SHORT_PLACE_PATTERN})|({PLACE_PATTERN})-({PLACE_PATTERN}))"
    f"(?:v({COUNT_PATTERN}))?"
)
_NOTATION = re.compile(NOTATION_PATTERN)


@final
class Move:
    """`count` cards from `source` to `target`: `Move("3", "a")`, `Move("2", "6", 4)`.

    Only a board can say whether a move is legal. Equal moves are one object.
    """

    __slots__ = ("_code", "_from", "_name", "_to", "count", "source", "target")

    source: Place
    target: Place
    count: int
    _code: int  # as _engine/base/moves.pxd describes it
    _from: int
    _to: int
    _name: str

    def __new__(cls, source: str, target: str, count: int = 1) -> Move:
        count = whole_number(count, "a move's count", 1, MAX_COUNT)
        return move_between(place_index(source), place_index(target), count)

    @staticmethod
    def parse(text: str) -> Move:
        """Read `str(move)` back. With no board to ask, a move without a count is one card."""
        source, target, count = split_notation(text)
        return move_between(source, target, count or 1)

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        count = f", {self.count}" if self.count > 1 else ""
        return f"Move('{self.source}', '{self.target}'{count})"

    def __reduce__(self) -> tuple[type[Move], tuple[str, str, int]]:
        return Move, (self.source.value, self.target.value, self.count)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Move is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Move is immutable")


_MOVES: dict[tuple[int, int, int], Move] = {}


def move_between(source: int, target: int, count: int = 1) -> Move:
    """The move between two indexes of PLACES. The arguments are not checked."""
    key = (source, target, count)
    move = _MOVES.get(key)
    if move is None:
        move = object.__new__(Move)
        name = join_places(source, target) + (f"v{count:x}" if count > 1 else "")
        code = source | target << 5 | count << 10
        fields = (code, source, name, target, count, PLACES[source], PLACES[target])
        for slot, value in zip(Move.__slots__, fields, strict=True):
            object.__setattr__(move, slot, value)
        # Two threads may both get here; setdefault gives both the same object.
        move = _MOVES.setdefault(key, move)
    return move


def join_places(source: int, target: int) -> str:
    """Two places in standard notation: "3a", or "10-3" when either is a column above 9."""
    first, second = PLACES[source], PLACES[target]
    return f"{first}-{second}" if len(first + second) > 2 else first + second


def listed(moves: Iterable[Move | str]) -> list[Move | str]:
    """Moves one by one. A string may hold several, between blanks or commas."""
    if isinstance(moves, Iterator):
        moves = list(islice(moves, _LONGEST_ITERATOR + 1))
        if len(moves) > _LONGEST_ITERATOR:
            raise NotationError(f"an iterator may give at most {_LONGEST_ITERATOR:,} moves")
    given: list[Move | str] = []
    for move in [moves] if isinstance(moves, str | Move) else moves:
        if isinstance(move, str) and len(move) > 2:
            given += move.replace(",", " ").split() or [move]
        else:
            given.append(move)
    return given


def source_of(move: Move) -> int:
    """The index in PLACES of a move's source."""
    return move._from


def target_of(move: Move) -> int:
    """The index in PLACES of a move's target."""
    return move._to


def place_index(place: object) -> int:
    """The index in PLACES of a place's name."""
    allowed = (
        "a place is a column '1' to '18', a cell 'a' to 'g' or 'k' to 'm', or the foundation 'h'"
    )
    if not isinstance(place, str):
        raise TypeError(f"{allowed}, not the {type(place).__name__} {quote(place)}")
    if place not in INDEX:
        raise NotationError(f"{allowed}, not {quote(place)}")
    return INDEX[place]


def place_name(index: int) -> str:
    """Return "column 3", "cell a" or "the foundation"."""
    if index == HOME:
        return "the foundation"
    return f"{'column' if index < FIRST_CELL else 'cell'} {PLACES[index]}"


def split_notation(text: str) -> tuple[int, int, int | None]:
    """The source, target and count of one move's notation. A bare move has no count."""
    if not isinstance(text, str):
        raise TypeError(f"a move must be a Move or notation such as '3a', not {quote(text)}")
    return _split(text)


@lru_cache(maxsize=2**14)
def _split(text: str) -> tuple[int, int, int | None]:
    match = _NOTATION.fullmatch(text.strip().lower())
    if match is None:
        raise NotationError(
            f"{quote(text)} is not a move: write a source and a target (a column's number, a "
            "cell's letter, or h for the foundation), as in 3a, 26v4 for four cards, or 10-3"
        )
    source, target, count = match[1] or match[3], match[2] or match[4], match[5]
    return INDEX[source], INDEX[target], int(count, 16) if count else None
