"""A deal as one value, and the board that it stands for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import SupportsIndex

from freecell._support.checks import counted, one_of, quote
from freecell.board import Board, deal_board, dealt_to_cells, with_rules
from freecell.deals.numbers import MAX_DEAL, SCHEMES, check_deal_number
from freecell.deals.typed import is_deal_number, parse_deal
from freecell.rules import FREECELL, Rules, resolve


@dataclass(frozen=True)
class Deal:
    """A deal of one game. Give it wherever a deal number is taken, and it brings all of this."""

    number: int | None
    """None for a layout that has no number."""
    scheme: str = "microsoft"
    """Whose number it is: see `deal`."""
    rules: Rules = FREECELL
    """The game."""
    layout: Board | None = None
    """The cards, if no number deals them."""

    def __post_init__(self) -> None:
        one_of(self.scheme, "scheme", SCHEMES)
        if not isinstance(self.rules, Rules):
            object.__setattr__(self, "rules", resolve(self.rules))
        if self.layout is None:
            object.__setattr__(self, "number", check_deal_number(self.number, self.scheme))
            check_dealable(self.rules)
        elif self.number is not None or self.layout.rules != self.rules:
            raise ValueError("a deal that is a layout has that layout's rules, and no number")

    @property
    def board(self) -> Board:
        """The position before the first move."""
        if self.layout is not None:
            return self.layout
        return deal_board(self.__index__(), SCHEMES.index(self.scheme), self.rules)

    @property
    def cells(self) -> int:
        """The number of cells in its rules."""
        return self.rules.cells

    def __index__(self) -> int:
        if self.number is None:
            raise TypeError("this deal is a layout, which has no number")
        return self.number


AnyDeal = Board | Deal | SupportsIndex | str


def deal(
    number: SupportsIndex | str,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
) -> Board:
    """The board of a numbered deal: FreeCell with four cells, unless `cells` or `rules` is given.

    `scheme` says whose numbers these are. "microsoft", the default, runs from 1 to 8,589,934,591.
    "pysol" takes PySolFC's, of up to 20 digits, "kpat" takes KPatience's, and "random" gives a
    uniform shuffle for each number from 0 to 2**63 - 1. The number may be text as people type it:
    "#617", "Game #617", "11,982" or "ms617", which is Microsoft's deal in any scheme. A `Deal`
    brings its own scheme and rules, and an option overrules them.
    """
    if isinstance(number, Board):
        raise TypeError("expected a deal number, not a Board")
    if isinstance(number, str):
        number, scheme = parse_deal(number, check_scheme(scheme))
    return as_board(number, cells, rules, scheme)


def as_deal(
    given: AnyDeal,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
) -> Deal:
    """What a caller gave, as a Deal. A Deal or a Board keeps what the options do not replace."""
    named = check_scheme(scheme)
    if isinstance(given, Board):
        board = _refitted(given, cells, rules)
        return Deal(None, named, board.rules, board)
    if isinstance(given, Deal):
        game = resolve(given.rules if rules is None else rules, cells)
        if game == given.rules and (scheme in (None, given.scheme) or given.number is None):
            return given
        if given.layout is not None:
            return Deal(None, given.scheme, game, with_rules(given.layout, game))
        return Deal(given.number, scheme or given.scheme, game)
    if isinstance(given, str):
        if not is_deal_number(given):
            raise TypeError(
                f"expected a Board or a deal number, not the str {quote(given)}; "
                "Board.parse reads a board's text"
            )
        given, named = parse_deal(given, named)
    return Deal(check_deal_number(given, named), named, resolve(rules, cells))


def as_board(
    given: AnyDeal,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
) -> Board:
    """The board of `as_deal`. A deal takes microseconds to decide, so the usual ones skip that."""
    if scheme is None:
        if type(given) is int and 1 <= given <= MAX_DEAL:
            return deal_board(given, 0, check_dealable(resolve(rules, cells)))
        if type(given) is Board:
            return _refitted(given, cells, rules)
    return as_deal(given, cells, rules, scheme).board


def check_scheme(scheme: object) -> str:
    """The scheme that the option `scheme=` asks for. None means Microsoft's."""
    return SCHEMES[0] if scheme is None else one_of(scheme, "scheme", SCHEMES)


def check_dealable(rules: Rules) -> Rules:
    """Return the rules, or raise ValueError if a numbered deal cannot be laid out under them."""
    if rules.dealing == "across":
        return rules
    if rules.dealing == "none":
        raise ValueError(f"{rules} has no numbered deals: give a board instead")
    if (held := dealt_to_cells(rules)) > rules.cells:
        raise ValueError(
            f"{rules.dealing} deals {held} cards into cells, "
            f"so it cannot be dealt with {counted(rules.cells, 'cell')}"
        )
    return rules


def _refitted(board: Board, cells: int | None, rules: Rules | str | None) -> Board:
    if cells is None and rules is None:
        return board
    return with_rules(board, resolve(board.rules if rules is None else rules, cells))
