"""A pack's tiers: named bands of scores."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from numbers import Real

from freecell._support.checks import quote, whole_number
from freecell.grading.levels import HARD_FROM, MEDIUM_FROM, Level

_LEVEL_BANDS: dict[str, tuple[float, float]] = {
    Level.EASY: (0, MEDIUM_FROM),
    Level.MEDIUM: (MEDIUM_FROM, HARD_FROM),
    Level.HARD: (HARD_FROM, 100),
}
_LONGEST_NAME = 100
_MOST_TIERS = 100
_LARGEST_COUNT = 10**12
# What stands between the tiers in `tiers_text`.
_BETWEEN = re.compile(r" \| (?=[0-9.,]+-[0-9.,]+ )")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


@dataclass(frozen=True, init=False)
class Tier:
    """A level of your own, such as `Tier("expert", 20, scores=(90, 100))`.

    "easy", "medium" and "hard" need no `scores`.
    """

    name: str
    """Any text on one line. Names that differ only in letter case or spaces are the same."""
    count: int
    """How many deals `generate` is to draw, or a pack has."""
    scores: tuple[float, float]
    """The band, which holds its low end and not its high end, unless that is 100."""

    def __init__(
        self, name: str, count: int = 0, scores: tuple[float, float] | None = None
    ) -> None:
        name = _check_name(name)
        if scores is None and name_key(name) not in _LEVEL_BANDS:
            raise TypeError(f"the tier {quote(name)} needs a band, such as scores=(90, 100)")
        vars(self).update(
            name=Level(name) if name in _LEVEL_BANDS else name,
            count=whole_number(count, f"the count of {quote(name)}", 0, _LARGEST_COUNT),
            scores=_check_band(name, _LEVEL_BANDS[name_key(name)] if scores is None else scores),
        )

    def holds(self, score: float) -> bool:
        """Whether a score is in the band."""
        low, high = self.scores
        return low <= score < high or score == high == 100

    def __repr__(self) -> str:
        low, high = self.scores
        return f"Tier({str(self.name)!r}, {self.count}, scores=({low:g}, {high:g}))"


Tiers = tuple[Tier, ...]


def name_key(name: str) -> str:
    """What two spellings of a tier's name have in common."""
    return " ".join(name.split()).casefold()


def _check_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a tier's name must be a str, not {quote(name)}")
    text = name.strip()
    if not 1 <= len(text) <= _LONGEST_NAME or _CONTROL.search(text):
        raise ValueError(
            f"a tier's name is 1 to {_LONGEST_NAME} characters on one line, not {quote(name)}"
        )
    if _BETWEEN.search(f" {text} "):
        raise ValueError(f"the name {quote(name)} would be read from a file as two tiers")
    return text


def _check_band(name: str, scores: object) -> tuple[float, float]:
    ends = list(scores) if isinstance(scores, tuple | list) else []
    if len(ends) != 2 or not all(isinstance(e, Real) and not isinstance(e, bool) for e in ends):
        raise TypeError(f"the scores of {quote(name)} must be (low, high), not {quote(scores)}")
    if not 0 <= ends[0] < ends[1] <= 100:
        raise ValueError(
            f"the scores of {quote(name)} must rise within 0 to 100, and {quote(scores)} do not"
        )
    return round(float(ends[0]), 4), round(float(ends[1]), 4)


LEVELS: Tiers = tuple(Tier(level) for level in Level)


def clash(first: Tier, second: Tier) -> str | None:
    """Why two tiers cannot be in one pack, if they cannot."""
    if name_key(first.name) == name_key(second.name):
        return f"two tiers are named {quote(str(second.name))}"
    if first.scores[0] < second.scores[1] and second.scores[0] < first.scores[1]:
        return f"the bands of two tiers overlap: {tiers_text([first])} and {tiers_text([second])}"
    return None


def check_tiers(tiers: object) -> Tiers:
    """Return tiers that can be in one pack, or raise TypeError or ValueError."""
    given = tuple(tiers) if isinstance(tiers, Iterable) else (None,)
    if not all(isinstance(tier, Tier) for tier in given):
        raise TypeError(f"tiers must be a list of Tier objects, not {quote(tiers)}")
    if not 1 <= len(given) <= _MOST_TIERS:
        raise ValueError(f"a pack has 1 to {_MOST_TIERS} tiers, not {len(given):,}")
    for pair in combinations(given, 2):
        if cause := clash(*pair):
            raise ValueError(cause)
    return given


def tier_named(level: object, tiers: Tiers) -> Tier:
    """The tier of this name, in any letter case, or TypeError or ValueError."""
    if isinstance(level, Tier):
        level = level.name
    if isinstance(level, str):
        for tier in tiers:
            if tier.name == level:
                return tier
        for tier in tiers:
            if name_key(tier.name) == name_key(level):
                return tier
    names = ", ".join(repr(str(tier.name)) for tier in tiers)
    error = ValueError if isinstance(level, str) else TypeError
    raise error(f"level must be one of {names}, not {quote(level)}")


def nearest_tier(score: float, tiers: Tiers) -> Tier:
    """The tier whose band holds a score, or else the one whose band is nearest."""
    for tier in tiers:
        if tier.holds(score):
            return tier
    return min(tiers, key=lambda tier: max(tier.scores[0] - score, score - tier.scores[1]))


def tiers_text(tiers: Iterable[Tier]) -> str:
    """Tiers as one field of a table: "0-50 calm | 90-100 expert"."""
    return " | ".join(f"{tier.scores[0]:g}-{tier.scores[1]:g} {tier.name}" for tier in tiers)


def parse_tiers(text: str) -> Tiers:
    """The inverse of `tiers_text`."""
    tiers = []
    for part in _BETWEEN.split(text):
        match = re.fullmatch(r"([0-9]+(?:[.,][0-9]+)?)-([0-9]+(?:[.,][0-9]+)?) (.+)", part)
        if match is None:
            raise ValueError(f"the tiers have {quote(part)}, not a band and a name: 90-100 expert")
        low, high = (float(end.replace(",", ".")) for end in match.group(1, 2))
        tiers.append(Tier(match[3], scores=(low, high)))
    return check_tiers(tiers)
