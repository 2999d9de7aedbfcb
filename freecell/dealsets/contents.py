"""What a pack's file holds (docs/packs.md has the formats)."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from freecell.dealsets.graded import GradedDeal
from freecell.dealsets.tiers import Tiers

FORMAT = "freecell-deal-set"
FORMAT_VERSION = 3


class Contents(NamedTuple):
    """A pack, as it passes to and from a file."""

    deals: Sequence[GradedDeal]
    tiers: Tiers
    grader_version: int
    layouts: bool
    """Whether numbered deals have their cards written out too."""
    notes: Mapping[str, Any]
    """Fields that a user added to the JSON object."""
