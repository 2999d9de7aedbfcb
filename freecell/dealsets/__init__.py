"""Sets of winnable, graded deals: making them, and the one that ships."""

from functools import cache
from importlib import resources

from freecell._support.checks import counted, quote
from freecell.dealsets import files
from freecell.dealsets.drawing import Seed
from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.making import DEFAULT_POOL as DEFAULT_POOL
from freecell.dealsets.making import generate
from freecell.dealsets.sets import DealSet
from freecell.dealsets.sets import daily_order as daily_order
from freecell.dealsets.sets import write_set as write_set
from freecell.grading.levels import Level, check_graded, check_level
from freecell.rules import DEFAULT_CELLS, Rules, resolve

__all__ = ["DealSet", "GradedDeal", "catalog", "generate"]


@cache
def catalog() -> DealSet:
    """The 10,000 deals that ship, each with its par: 3,000 easy, 4,000 medium and 3,000 hard."""
    with resources.as_file(resources.files("freecell") / "data" / "catalog.csv") as path:
        deals, version = files.read(path, replay=False)  # the tests replay its solutions
    return DealSet(deals, grader_version=version)


def pick_deal(
    level: str, seed: Seed | None, deals: DealSet | None, rules: Rules | None
) -> GradedDeal:
    """A deal of a level from a set. With no set, it is the catalog's, or is drawn and graded."""
    level, count = check_level(level), check_graded(resolve(rules))
    if deals is None:
        if count == DEFAULT_CELLS:
            return catalog().pick(level, seed=seed)
        easy, medium, hard = (int(level is each) for each in Level)
        return generate(easy=easy, medium=medium, hard=hard, cells=count, par=True, seed=seed)[0]
    if not isinstance(deals, DealSet):
        raise TypeError(f"deals must be a DealSet, not {quote(deals)}: DealSet.load reads a file")
    if rules is not None and count != deals.cells:
        raise ValueError(f"the set is graded for {counted(deals.cells, 'cell')}, not for {count}")
    return deals.pick(level, seed=seed)
