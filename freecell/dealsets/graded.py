"""One deal of a set."""

from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any

from freecell._support.checks import quote, whole_number
from freecell.deals import check_deal_number
from freecell.grading.levels import Level, check_graded, check_level
from freecell.rules import DEFAULT_CELLS, resolve

_HIGHEST_PAR = 10_000


@dataclass(frozen=True)
class GradedDeal:
    """A deal of a set. It can be given wherever a deal number is taken, and brings its cells.

    Two deals are equal whether or not their par has been worked out.
    """

    number: int
    level: Level
    score: float
    _: KW_ONLY
    cells: int = DEFAULT_CELLS
    """The cells that it was won and graded with."""
    par: int | None = field(default=None, compare=False)
    """The moves of `solution` as a player counts them, where a run is one move."""
    solution: str | None = field(default=None, compare=False)
    """A win in par moves, in standard notation. `Board.play` takes it as it is."""

    def __post_init__(self) -> None:
        if not 0 <= self.score <= 100:
            raise ValueError(f"a score is from 0 to 100, not {quote(self.score)}")
        vars(self).update(
            number=check_deal_number(self.number),
            level=check_level(self.level),
            score=float(self.score),
            cells=check_graded(resolve(cells=self.cells)),
        )
        if self.par is not None:
            vars(self)["par"] = whole_number(self.par, "a par", 1, _HIGHEST_PAR)
        if self.solution is not None:
            if not isinstance(self.solution, str):
                raise TypeError(f"a solution must be a str of moves, not {quote(self.solution)}")
            if (moves := len(self.solution.split())) != self.par:
                raise ValueError(f"the par is {self.par}, but the solution has {moves} moves")

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        if isinstance(state, list):  # pickled by a release that had only the first three fields
            state = dict(zip((each.name for each in fields(self)), state, strict=False))
        vars(self).update(state)

    def __index__(self) -> int:
        return self.number

    def __repr__(self) -> str:
        facts = f"number={self.number}, level={self.level.value!r}, score={self.score}"
        if self.cells != DEFAULT_CELLS:
            facts += f", cells={self.cells}"
        return f"GradedDeal({facts}{'' if self.par is None else f', par={self.par}'})"
