"""Deal numbers and the boards that they stand for."""

import random
import re
import unicodedata
from collections.abc import Sequence
from typing import SupportsIndex

from freecell import _core
from freecell._support.checks import one_of, quote, whole_number
from freecell.board import DEFAULT_CELLS, Board, check_cells
from freecell.cards import DECK, Card
from freecell.moves import COLUMNS, MAX_CELLS

__all__ = ["MAX_CELLS", "MAX_DEAL", "deal"]

MAX_DEAL = 2**33 - 1
SCHEMES = ("microsoft", "pysol")

# PySolFC's numbers have at most 20 digits. Those below 32,000 are Microsoft's deals.
MAX_PYSOL_DEAL = 10**20 - 1
FIRST_PYSOL_DEAL = 32_000

_TYPED = re.compile(
    r"""
    (?:(?:microsoft|windows|pysol(?:fc)?)\ )? (?:free\ ?cell\ ?)? (?:(?:game|deal)\ ?)?
    (?:(?:number|no\.?)\ ?)? (?::\ ?)? (?:\#\ ?)?
    (?P<microsoft>ms\ ?\#?)?
    (?P<digits>-?[0-9]+ | [0-9]{1,3} (?P<mark>[,_\ '’]) [0-9]{3} (?:(?P=mark)[0-9]{3})*
        | (?=.{19}) [0-9]{1,8} (?:[-\ ][0-9]{4,8}){2,})
    """,
    re.VERBOSE,
)


def deal(
    number: SupportsIndex | str, *, cells: int | None = DEFAULT_CELLS, scheme: str = "microsoft"
) -> Board:
    """The board of a numbered deal, with 0 to 7 cells.

    Microsoft's numbers run from 1 to 8,589,934,591; `scheme="pysol"` takes PySolFC's, of up to
    20 digits. The number may be text as people type it: "#617", "Game #617", "11,982" or
    "ms617", which is Microsoft's deal in either scheme.
    """
    one_of(scheme, "scheme", SCHEMES)
    count = DEFAULT_CELLS if cells is None else check_cells(cells)
    if isinstance(number, str):
        number, scheme = parse_deal(number, scheme)
    number = check_deal_number(number, scheme)
    if scheme == "pysol" and number >= FIRST_PYSOL_DEAL:
        return dealt(_pysol_cards(number), count)
    return dealt([DECK[code] for code in _core.deal_cards(number)], count)


def dealt(cards: Sequence[Card], cells: int) -> Board:
    """The board of a whole deck dealt across the columns."""
    columns = (tuple(cards[column::COLUMNS]) for column in range(COLUMNS))
    return Board._unchecked(columns, (None,) * cells, (0, 0, 0, 0))


def as_board(board: Board | SupportsIndex | str, cells: int | None = None) -> Board:
    """A board or a deal number as a board. `cells=None` keeps a board's own, or means four."""
    if isinstance(board, Board):
        return board if cells is None else board.with_cells(cells)
    if isinstance(board, str) and not is_deal_number(board):
        raise TypeError(
            f"expected a Board or a deal number, not the str {quote(board)}; "
            "Board.parse reads a board's text"
        )
    return deal(board, cells=cells)


def check_deal_number(number: object, scheme: str = "microsoft") -> int:
    """Return a deal number as an int, or raise TypeError or ValueError."""
    if scheme == "pysol":
        return whole_number(number, "a PySolFC deal number", 1, MAX_PYSOL_DEAL)
    try:
        return whole_number(number, "a deal number", 1, MAX_DEAL)
    except ValueError as error:
        if isinstance(number, int) and 10**16 <= number <= MAX_PYSOL_DEAL:
            raise ValueError(f"{error}; a PySolFC number needs the scheme 'pysol'") from None
        raise


def _match_typed(text: str) -> re.Match[str] | None:
    if len(text) > 200:
        return None
    plain = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("−", "-")
    return _TYPED.fullmatch(" ".join(plain.lower().split()))


def is_deal_number(text: str) -> bool:
    """Whether text is written like a deal number, in range or not."""
    return _match_typed(text) is not None


def parse_deal(text: str, scheme: str = "microsoft") -> tuple[int, str]:
    """A typed deal number and its scheme, which is `scheme` unless the text starts with "ms"."""
    match = _match_typed(text)
    if match is None:
        raise ValueError(
            f"{quote(text)} is not a deal number: write a whole number, as in 617, #617 or 11,982"
        )
    if match["microsoft"]:
        scheme = "microsoft"
    elif "pysol" in match[0]:
        scheme = "pysol"
    sign = -1 if match["digits"].startswith("-") else 1
    return check_deal_number(sign * int(re.sub("[^0-9]", "", match["digits"])), scheme), scheme


def parse_deal_range(text: str, scheme: str = "microsoft") -> range | None:
    """The deals of "1-32000" or "1..32,000", both ends included; None if text is no range."""
    ends = re.split(r"(?<=[0-9]) ?(?:[-–—]|\.\.\.?) ?", text.strip())
    if len(ends) != 2 or not all(map(is_deal_number, ends)):
        return None
    (first, _), (last, _) = (parse_deal(end, scheme) for end in ends)
    if first > last:
        raise ValueError(f"the range {quote(text)} runs backwards: write {last}-{first}")
    return range(first, last + 1)


def number_or_board(number: int, scheme: str, cells: int | None) -> int | Board:
    """A checked deal as its Microsoft number if it has one, and otherwise as a board."""
    if scheme == "pysol" and number >= FIRST_PYSOL_DEAL:
        return deal(number, cells=cells, scheme=scheme)
    return number


def _pysol_cards(number: int) -> list[Card]:
    # random.shuffle draws differently; random() alone is the same in every Python version.
    draw = random.Random(number).random
    cards = [card for suit in "CSHD" for card in DECK if card.suit == suit]
    for last in range(len(cards) - 1, 0, -1):
        other = int(draw() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
    return cards[::-1]
