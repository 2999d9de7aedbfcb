"""The rules of FreeCell and its relatives, and the games that have a name."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from freecell._support.checks import one_of, quote, whole_number
from freecell.moves import COLUMNS, MAX_CELLS, MAX_COLUMNS

__all__ = ["Rules"]

DEFAULT_CELLS = 4
MIN_COLUMNS = 4

# The engine knows each of these values by its index.
BUILDS = ("alternate", "suit", "any")
FILLS = ("any", "kings", "none")
RUNS = ("limited", "unlimited")

# Each way of dealing, with the columns that it needs (None for any number).
_LAYOUTS = {
    "across": None,
    "forecell": 8,
    "eight_off": 8,
    "seahaven": 10,
    "beleaguered_castle": 8,
    "citadel": 8,
    "bakers_dozen": 13,
    "fan": 18,
    "none": None,
}
DEALINGS = tuple(_LAYOUTS)

_OF_PLAY = ("columns", "cells", "build", "fill", "runs")
_MAX_TEXT = 200
_SETTING = re.compile(r"(\w+) ?= ?([^\s,;]*)[,;]?")


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A game of the FreeCell family. `Rules()` is FreeCell, and `Rules.named` gives the others.

    `str(rules)` is a short text that `Rules.named` reads back.
    """

    columns: int = COLUMNS
    """4 to 18."""
    cells: int = DEFAULT_CELLS
    """0 to 10."""
    build: str = "alternate"
    """Columns build down in "alternate" colours, in one "suit", or in "any" suits."""
    fill: str = "any"
    """An empty column takes "any" card, only "kings", or "none"."""
    runs: str = "limited"
    """A run is "limited" to what could move card by card, or is "unlimited"."""
    dealing: str = "across"
    """How a numbered deal is laid out: "across" the columns, or as the preset of this name."""

    def __post_init__(self) -> None:
        columns = whole_number(self.columns, "the number of columns", MIN_COLUMNS, MAX_COLUMNS)
        object.__setattr__(self, "columns", columns)
        object.__setattr__(self, "cells", check_cells(self.cells))
        one_of(self.build, "build", BUILDS)
        one_of(self.fill, "fill", FILLS)
        one_of(self.runs, "runs", RUNS)
        needed = _LAYOUTS[one_of(self.dealing, "dealing", DEALINGS)]
        if needed not in (None, columns):
            raise ValueError(f"{self.dealing} is dealt into {needed} columns, not {columns}")

    @staticmethod
    def named(name: str) -> Rules:
        """The rules of a preset such as "seahaven", or of "6x4": six columns and four cells.

        Settings may follow the name, as in "bakers_game cells=2", or stand alone.
        """
        if not isinstance(name, str):
            raise TypeError(
                f"rules must be a Rules or a name such as 'seahaven', not {quote(name)}"
            )
        if len(name) > _MAX_TEXT:
            raise _unknown(name)
        return _read_name(name)

    @property
    def name(self) -> str | None:
        """The preset that these rules are, or a name such as "6x4"; None if they have neither."""
        if self in _NAMES:
            return _NAMES[self]
        if self == Rules(columns=self.columns, cells=self.cells):
            return f"{self.columns}x{self.cells}"
        return None

    @cached_property
    def _code(self) -> bytes:
        play = BUILDS.index(self.build), FILLS.index(self.fill), RUNS.index(self.runs)
        return bytes([self.columns, self.cells, *play, DEALINGS.index(self.dealing)])

    def __getstate__(self) -> dict[str, Any]:
        return asdict(self)  # without the engine's code, which another release may number otherwise

    def __str__(self) -> str:
        if name := self.name:
            return name
        texts = [
            [name, *_differences(self, preset)]
            for name, preset in PRESETS.items()
            if preset.dealing == self.dealing
        ]
        closest = min(texts, key=len)
        return " ".join(closest)

    def __repr__(self) -> str:
        if self.dealing != "across":
            return f"Rules.named({str(self)!r})"
        return f"Rules({', '.join(f'{rule}={getattr(self, rule)!r}' for rule in _OF_PLAY)})"


def check_cells(cells: object) -> int:
    """Return a number of cells as an int, or raise TypeError or ValueError."""
    return whole_number(cells, "the number of cells", 0, MAX_CELLS)


FREECELL = Rules()
_SEAHAVEN = Rules(columns=10, build="suit", fill="kings", dealing="seahaven")

PRESETS = {
    "freecell": FREECELL,
    "relaxed_freecell": Rules(runs="unlimited"),
    "forecell": Rules(fill="kings", dealing="forecell"),
    "bakers_game": Rules(build="suit"),
    "kings_only_bakers_game": Rules(build="suit", fill="kings"),
    "eight_off": Rules(cells=8, build="suit", fill="kings", dealing="eight_off"),
    "seahaven": _SEAHAVEN,
    "relaxed_seahaven": replace(_SEAHAVEN, runs="unlimited"),
    "streets_and_alleys": Rules(cells=0, build="any"),
    "beleaguered_castle": Rules(cells=0, build="any", dealing="beleaguered_castle"),
    "citadel": Rules(cells=0, build="any", dealing="citadel"),
    "bakers_dozen": Rules(columns=13, cells=0, build="any", fill="none", dealing="bakers_dozen"),
    "good_measure": Rules(columns=10, cells=0, build="any", fill="none", dealing="none"),
    "fan": Rules(columns=18, cells=0, build="suit", fill="kings", dealing="fan"),
}
_NAMES = {rules: name for name, rules in PRESETS.items()}

# fc-solve's names, where they differ.
ALIASES = {
    "seahaven_towers": "seahaven",
    "relaxed_seahaven_towers": "relaxed_seahaven",
    "ko_bakers_game": "kings_only_bakers_game",
}


def resolve(rules: Rules | str | None = None, cells: int | None = None) -> Rules:
    """The rules that the options `rules=` and `cells=` ask for. None means FreeCell's."""
    if not isinstance(rules, Rules):
        rules = FREECELL if rules is None else Rules.named(rules)
    return rules if cells is None else with_cell_count(rules, check_cells(cells))


@cache
def with_cell_count(rules: Rules, cells: int) -> Rules:
    """The same rules with another number of cells."""
    return replace(rules, cells=cells)


def is_freecell(rules: Rules) -> bool:
    """Whether the rules of play are FreeCell's, with any number of cells."""
    play = rules.columns, rules.build, rules.fill, rules.runs
    return play == (COLUMNS, "alternate", "any", "limited")


def same_play(first: Rules, second: Rules) -> bool:
    """Whether two games differ at most in how they are dealt."""
    return first is second or engine_code(first)[:-1] == engine_code(second)[:-1]


def engine_code(rules: Rules) -> bytes:
    """The rules as the engine takes them: columns, cells, build, fill, runs and dealing."""
    return rules._code


@lru_cache(maxsize=256)
def _read_name(name: str) -> Rules:
    text = " ".join(name.lower().split())
    settings = _SETTING.findall(text)
    title = _SETTING.sub("", text).strip(" ,;")
    return replace(FREECELL if settings and not title else _preset(title), **_changes(settings))


def _preset(title: str) -> Rules:
    if size := re.fullmatch(r"([0-9]+) ?[x×] ?([0-9]+)", title):
        return Rules(columns=int(size[1]), cells=int(size[2]))
    name = re.sub("[ -]", "_", re.sub("['’]", "", title))
    preset = PRESETS.get(ALIASES.get(name, name))
    if preset is None:
        raise _unknown(title)
    return preset


def _changes(settings: list[tuple[str, str]]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for rule, value in settings:
        if one_of(rule, "a rule", _OF_PLAY) in changes:
            raise ValueError(f"the rule {rule} is given twice")
        if rule not in ("columns", "cells"):
            changes[rule] = value
        elif re.fullmatch("-?[0-9]+", value):
            changes[rule] = int(value)
        else:
            raise ValueError(f"the number of {rule} must be a whole number, not {quote(value)}")
    return changes


def _differences(rules: Rules, base: Rules) -> list[str]:
    changed = (rule for rule in _OF_PLAY if getattr(rules, rule) != getattr(base, rule))
    return [f"{rule}={getattr(rules, rule)}" for rule in changed]


def _unknown(name: str) -> ValueError:
    return ValueError(
        f"there are no rules named {quote(name)}: choose from {', '.join(PRESETS)}, "
        "or give columns and cells as in 6x4"
    )
