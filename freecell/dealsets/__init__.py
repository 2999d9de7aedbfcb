"""Packs: sets of winnable, graded deals (docs/packs.md).

The names here need no NumPy, so that a game starts quickly. `generate` is in making.py.
"""

from freecell.dealsets.drawing import DEFAULT_POOL
from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.picking import catalog, pick_deal
from freecell.dealsets.sets import DealSet
from freecell.dealsets.tiers import Tier

__all__ = ["DEFAULT_POOL", "DealSet", "GradedDeal", "Tier", "catalog", "pick_deal"]
