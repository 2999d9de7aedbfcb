"""The routes that start a game, and what a site offers to start one from."""

import datetime
import io
import secrets
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import SupportsIndex

from freecell import wording
from freecell._support.checks import one_of, quote
from freecell.board import Board
from freecell.deals import SCHEMES, AnyDeal, as_board, as_deal, check_dealable, parse_deal
from freecell.dealsets import DEFAULT_POOL, DealSet, GradedDeal, catalog
from freecell.errors import BoardError, BoardWarning, UndecidedError, UnsolvableError
from freecell.formats.fields import board_fields, board_from_fields
from freecell.formats.files import read_items
from freecell.game import Game
from freecell.grading import Level, grade
from freecell.grading.levels import GRADED_CELLS
from freecell.limits import Limits
from freecell.moves import MAX_CELLS, MAX_COLUMNS
from freecell.rules import (
    FREECELL,
    MIN_COLUMNS,
    PRESETS,
    Rules,
    resolve,
    with_cell_count,
)
from freecell.solver import Status, search
from freecell.web.answers import answer
from freecell.web.fields import Json

_Notes = list[BoardWarning | str]

_STARTS = ("level", "daily", "deal", "position", "board")
_LEVELS = tuple(level.value for level in Level)
# A random deal that is not won within so many positions is passed over for the next.
_STATES_FOR_A_DRAW = 100_000


class Dealer:
    """Starts games, with levels from a site's own pack or else from the library."""

    def __init__(self, deals: DealSet | None, limits: Limits) -> None:
        if deals is not None and not isinstance(deals, DealSet):
            raise TypeError(f"deals must be a DealSet, as DealSet.load gives, not {quote(deals)}")
        if deals is not None and not deals:
            raise ValueError("deals is an empty pack, so there would be nothing to play")
        self._deals = deals
        self._pack = deals or catalog()
        self._limits = limits

    def choices(self) -> Json:
        """What the page may offer for a new game."""
        levels = {} if self._deals else {cells: list(Level) for cells in GRADED_CELLS}
        levels[self._pack.cells] = [level for level, count in self._pack.counts.items() if count]
        return {
            "games": [game for name, rules in PRESETS.items() if (game := _offer(name, rules))],
            "levels": levels,
            "pack_cells": self._pack.cells,
            "reads_text": True,
        }

    def must_grade(self, fields: Json) -> bool:
        """Whether `new` may have to grade a deal for these fields, which takes a search."""
        other_cells = fields.get("cells") not in (None, self._pack.cells) or "rules" in fields
        return isinstance(fields.get("graded"), str) or ("level" in fields and other_cells)

    def new(self, fields: Json) -> Json:
        given = [name for name in _STARTS if fields.get(name) is not None]
        if len(given) != 1:
            raise ValueError("give exactly one of 'level', 'daily', 'deal', 'position' and 'board'")
        (kind,), value = given, fields[given[0]]
        table, autoplay = _table(fields), fields.get("autoplay", False)
        notes: _Notes = []
        if kind == "level":
            seed = fields.get("seed")
            game = Game.new(value, seed=seed, autoplay=autoplay, deals=self._deals, **table)
            return answer(game) | {"warnings": []}
        scheme = one_of(fields.get("scheme", SCHEMES[0]), "'scheme'", SCHEMES)
        start: Board | SupportsIndex
        if kind == "daily":
            start = self._daily(value, table)
        elif kind == "position":
            start = board_from_fields(value, table["rules"])
        elif kind == "board":
            start = _pasted(value, table, fields.get("layout", "auto"), scheme, notes)
        elif isinstance(value, str) or type(value) is int:
            number, scheme = parse_deal(str(value), scheme)
            start = number if scheme == SCHEMES[0] else as_board(number, scheme=scheme, **table)
        else:
            start = value
        if type(start) is int and (graded := fields.get("graded")) not in (None, False):
            start = self._graded(start, graded, resolve(**table), notes)
        game = Game(start, autoplay=autoplay, **table)
        return answer(game) | {"warnings": [str(note) for note in notes]}

    def draw(self, fields: Json) -> Json:
        """Start a random deal that is proved winnable, or else warn that it is not."""
        rules = resolve(**_table(fields))
        number = self._winnable(rules)
        warning = "no winnable deal was found in time, so this one may be impossible"
        autoplay = fields.get("autoplay", False)
        game = Game(number or secrets.choice(DEFAULT_POOL), rules=rules, autoplay=autoplay)
        return answer(game) | {"warnings": [] if number else [warning]}

    def _winnable(self, rules: Rules) -> int | None:
        limits = self._limits.within(_STATES_FOR_A_DRAW).started()
        while limits.seconds_left():
            number = secrets.choice(DEFAULT_POOL)
            if search(as_board(number, rules=rules), "fast", limits).status is Status.SOLVED:
                return number
        return None

    def _daily(self, date: object, table: Json) -> GradedDeal:
        try:
            deal = self._pack.daily(datetime.date.fromisoformat(str(date)))
        except ValueError:
            raise ValueError(
                f"'daily' must be a date such as 2027-01-31, not {quote(date)}"
            ) from None
        if as_board(deal, **table) != as_board(deal):
            raise ValueError("the daily challenge has its own rules and cells: leave those out")
        return deal

    def _graded(self, number: int, wanted: object, rules: Rules, notes: _Notes) -> int | GradedDeal:
        """The pack's entry for a deal. One that it lacks is graded if a level is `wanted`."""
        deal = self._pack.get(number)
        if rules != with_cell_count(FREECELL, self._pack.cells):
            deal = None
        if wanted is True:
            return deal or number
        level = one_of(wanted.lower() if isinstance(wanted, str) else wanted, "level", _LEVELS)
        try:
            if deal is None:
                found = grade(
                    number,
                    rules=rules,
                    timeout=self._limits.timeout,
                    max_states=self._limits.max_states,
                    max_memory=self._limits.max_memory,
                )
                deal = GradedDeal(number, found.level, found.score, cells=rules.cells)
        except (ValueError, UndecidedError, UnsolvableError) as error:
            notes.append(f"deal {number} is not known to be {level}: {error}")
            return number
        if deal.level != level:
            notes.append(f"deal {number} is {deal.level}, not {level}")
        return deal


def start_fields(
    start: AnyDeal | None, cells: int | None, rules: Rules | str | None, scheme: str | None
) -> Json:
    """How the page sets up a site's first game: the fields for `new` or for `draw`, or neither."""
    if start is None:
        if rules is not None:
            check_dealable(rules := resolve(rules, cells))
            return {"new": None, "draw": {"rules": str(rules)}}
        if cells is not None:
            raise ValueError("a number of cells needs a deal, a board or rules to go with")
        return {"new": None, "draw": None}
    deal = as_deal(start, cells, rules, scheme)
    fields: Json = {"rules": str(deal.rules)}
    if deal.number is None:
        fields["position"] = board_fields(deal.board)
    else:
        fields |= {
            "deal": deal.number if deal.number < 2**53 else str(deal.number),
            "scheme": deal.scheme,
        }
    return {"new": fields, "draw": None}


def _offer(name: str, rules: Rules) -> Json | None:
    """A preset with the columns and cells that it can be dealt with, or None if it has no deals."""
    cells = []
    for count in range(MAX_CELLS + 1):
        with suppress(ValueError):
            check_dealable(with_cell_count(rules, count))
            cells.append(count)
    if not cells:
        return None
    any_columns = rules.dealing == FREECELL.dealing
    return {
        "name": name,
        "title": wording.title(rules),
        "columns": rules.columns,
        "cells": rules.cells,
        "column_range": [MIN_COLUMNS, MAX_COLUMNS] if any_columns else [rules.columns] * 2,
        "cell_range": [cells[0], cells[-1]],
    }


def _table(fields: Json) -> Json:
    """A request's rules, as the keywords `rules` and `cells`. Each is None if it is left open."""
    rules, cells, columns = (fields.get(name) for name in ("rules", "cells", "columns"))
    if rules is None and columns is None:
        return {"rules": None, "cells": cells}
    rules = resolve(rules, cells)
    return {"rules": rules if columns is None else replace(rules, columns=columns), "cells": None}


def _pasted(text: object, table: Json, layout: str, scheme: str, notes: _Notes) -> int | Board:
    if not isinstance(text, str):
        raise TypeError(f"'board' must be a position's text, not {quote(text)}")
    source = io.BytesIO(text.encode(errors="replace"))
    reading = read_items(source, layout=layout, scheme=scheme, warn=notes.append, **table)
    items = list(islice(reading, 2))
    if len(items) != 1:
        raise BoardError(f"the text has {'several boards' if items else 'no board'}; give one")
    return items[0]
