"""The games that have grades, and the scales that ship.

A game's scale is the difficulty of its winnable deals at each of PERCENTILES. The stored ones are
frozen. `python benchmarks/grading.py scale --rules NAME` prints a line of data/scales.json.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from freecell.deals import check_dealable
from freecell.rules import FREECELL, Rules, resolve, same_play

Scale = Sequence[int]

# Scores times 100, closer together at the ends.
PERCENTILES = (0, 1, 10, 50, *range(100, 10_000, 100), 9950, 9990, 9999, 10_000)

_FILE = Path(__file__).parents[1] / "data" / "scales.json"


def check_graded(rules: Rules) -> Rules:
    """The game whose deals a position under these rules is ranked among, or ValueError.

    FreeCell with one to four cells has its scale however it was dealt.
    """
    if 1 <= rules.cells <= FREECELL.cells and same_play(rules, resolve(None, rules.cells)):
        return resolve(None, rules.cells)
    try:
        return check_dealable(rules)
    except ValueError:
        raise ValueError(
            f"{rules} has no grades: a score ranks a position among its game's deals, "
            "and this game cannot be dealt"
        ) from None


def stored_scale(rules: Rules) -> Scale | None:
    """The scale that ships for a game, if any."""
    return _stored().get(str(rules))


def has_stored_scale(rules: Rules) -> bool:
    """Whether a game is graded at once. Any other needs a sample of its deals first."""
    return stored_scale(rules) is not None


@cache
def _stored() -> dict[str, Scale]:
    scales: dict[str, Scale] = json.loads(_FILE.read_bytes())
    return scales
