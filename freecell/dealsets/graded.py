"""One deal of a pack."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from freecell._support.checks import quote, whole_number
from freecell.board import Board
from freecell.deals import AnyDeal, Deal, as_deal
from freecell.dealsets.tiers import LEVELS, Tiers, tier_named
from freecell.rules import DEFAULT_CELLS, FREECELL, Rules, resolve

_HIGHEST_PAR = 10_000


@dataclass(frozen=True, init=False, repr=False, kw_only=True)
class GradedDeal(Deal):
    """A deal of a pack. Like any `Deal`, it brings its game wherever a deal number is taken.

    To make one, give a deal number, a `Deal` or a `Board`, then its level and score. Two are equal
    if those three are.
    """

    level: str
    """Its tier's name, which is a `Level` if it is "easy", "medium" or "hard"."""
    score: float
    """From 0 to 100, and higher is harder."""
    par: int | None = field(compare=False)
    """The moves of `solution` as a player counts them, where a run is one move."""
    solution: str | None = field(compare=False)
    """A win in standard notation, which `Board.play` takes as it is."""
    date: datetime.date | None = field(compare=False)
    """Its day in a calendar."""
    tiers: Tiers = field(compare=False)
    """The tiers that its level is one of, so that any of a pack's deals make a pack again."""
    notes: Mapping[str, Any] = field(compare=False)
    """Fields that you added to its row of a file. They are saved again."""

    def __init__(
        self,
        number: AnyDeal | None,
        level: str,
        score: float,
        *,
        cells: int | None = None,
        rules: Rules | str | None = None,
        scheme: str | None = None,
        layout: Board | None = None,
        par: int | None = None,
        solution: str | None = None,
        date: datetime.date | None = None,
        tiers: Tiers = LEVELS,
        notes: Mapping[str, Any] | None = None,
    ) -> None:
        given = layout if number is None else number
        if given is None:
            raise TypeError("a graded deal needs a number or a layout")
        deal = as_deal(given, cells, rules, scheme)
        if not 0 <= score <= 100:
            raise ValueError(f"a score is from 0 to 100, not {quote(score)}")
        if par is not None:
            par = whole_number(par, "a par", 0, _HIGHEST_PAR)
        if solution is not None and not isinstance(solution, str):
            raise TypeError(f"a solution must be a str of moves, not {quote(solution)}")
        if solution is not None and par not in (None, moves := len(solution.split())):
            raise ValueError(f"the par is {par}, but the solution has {moves} moves")
        vars(self).update(
            number=deal.number,
            scheme=deal.scheme if deal.layout is None else Deal.scheme,
            rules=deal.rules,
            layout=deal.layout,
            level=tier_named(level, tiers).name,
            score=float(score),
            par=par,
            solution=solution,
            date=None if date is None else check_date(date, "date"),
            tiers=tuple(tiers),
            notes=dict(notes or ()),
        )

    def _with(self, **changes: object) -> Self:
        """A copy with other values, which the caller has checked."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy

    def __repr__(self) -> str:
        facts = [f"number={self.number}", f"level={str(self.level)!r}", f"score={self.score}"]
        if resolve(self.rules, DEFAULT_CELLS) != FREECELL:
            facts.append(f"rules={str(self.rules)!r}")
        elif self.rules != FREECELL:
            facts.append(f"cells={self.cells}")
        facts += [f"scheme={self.scheme!r}"] * (self.scheme != Deal.scheme)
        facts += [f"par={self.par}"] * (self.par is not None)
        facts += [f"date={self.date!r}"] * (self.date is not None)
        return f"GradedDeal({', '.join(facts)})"


def check_date(date: object, name: str) -> datetime.date:
    """Return a date, without the time of day if it has one."""
    if not isinstance(date, datetime.date):
        raise TypeError(f"{name} must be a datetime.date, not {quote(date)}")
    return datetime.date(date.year, date.month, date.day)


def name_of(deal: Deal) -> str:
    """How a message names a deal."""
    if deal.number is not None:
        return f"deal {deal.number}"
    first = next((column for column in deal.board.columns if column), ())
    return f"the layout that begins {' '.join(map(str, first[:4]))}"
