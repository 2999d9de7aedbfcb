"""The catalog that ships, and choosing a deal of a level for a new game."""

from functools import cache
from pathlib import Path

from freecell._support.checks import quote
from freecell.dealsets.drawing import DEFAULT_POOL, Seed, check_seed, pick_index
from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.sets import DealSet
from freecell.dealsets.tiers import LEVELS, Tier, tier_named
from freecell.limits import DEFAULT_LIMITS, Limits
from freecell.rules import FREECELL, Rules

# A pack's CSV with no quoted field. The tests check that `DealSet.load` reads the same deals.
_CATALOG = Path(__file__).parents[1] / "data" / "catalog.csv"


@cache
def catalog() -> DealSet:
    """The 10,000 deals that ship, each with its par: 3,000 easy, 4,000 medium and 3,000 hard."""
    return DealSet(_catalog_deal(row) for tier in LEVELS for row in _catalog_rows(tier.name))


@cache
def _catalog_rows(level: str) -> list[bytes]:
    mark = f",{level},".encode()
    return [row for row in _CATALOG.read_bytes().split(b"\n") if mark in row[:20]]


def _catalog_deal(row: bytes) -> GradedDeal:
    number, level, score, _, par, solution, *_ = row.decode().split(",")
    return GradedDeal(int(number), level, float(score), par=int(par), solution=solution)


def pick_deal(
    level: str,
    seed: Seed | None,
    deals: DealSet | None,
    rules: Rules | None,
    limits: Limits = DEFAULT_LIMITS,
) -> GradedDeal:
    """A deal of a level from a pack. With no pack, it is the catalog's, or is drawn and graded.

    `rules` is None unless the caller was given some. A draw keeps to `limits`.
    """
    if deals is not None:
        if not isinstance(deals, DealSet):
            raise TypeError(
                f"deals must be a DealSet, not {quote(deals)}: DealSet.load reads a file"
            )
        if rules not in (None, deals.rules):
            raise ValueError(f"the set is graded for {deals.rules}, not for {rules}")
        return deals.pick(level, seed=seed)
    level = tier_named(level, LEVELS).name
    if rules is None or rules == FREECELL:
        rows = _catalog_rows(level)
        return _catalog_deal(rows[pick_index(len(rows), seed, level)])

    from freecell.dealsets.making import make_pack  # here, since it loads NumPy
    from freecell.dealsets.pools import Pool

    tiers = tuple(Tier(tier.name, int(tier.name == level)) for tier in LEVELS)
    pool = Pool(DEFAULT_POOL, (), rules=rules)
    return make_pack(tiers, pool, check_seed(seed), limits.started(), par=True)[0]
