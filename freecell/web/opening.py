"""What a site tells its page before the first game: the games, the levels and the pack."""

from contextlib import suppress

from freecell import wording
from freecell.deals import AnyDeal, as_deal, check_dealable
from freecell.dealsets import DealSet, catalog
from freecell.formats.fields import board_fields
from freecell.grading.levels import Level
from freecell.grading.scales import has_stored_scale
from freecell.moves import MAX_CELLS, MAX_COLUMNS
from freecell.rules import FREECELL, MIN_COLUMNS, PRESETS, Rules, resolve, with_cell_count
from freecell.web.answers import describe_rules
from freecell.web.fields import Json

# JavaScript rounds a larger number, so that is sent as text.
_LARGEST_NUMBER = 2**53 - 1


def choices(deals: DealSet | None) -> Json:
    """What the page may offer for a new game, on a site with this pack or with none."""
    pack = deals or catalog()
    games = [game for name, rules in PRESETS.items() if (game := _offer(name, rules))]
    described = describe_rules(pack.rules)
    name = described["game"] or str(pack.rules)
    if name not in [game["name"] for game in games]:
        games.append(_game(name, pack.rules, [pack.rules.columns], [pack.cells]))
    own = [str(level) for level, count in pack.counts.items() if count]
    named = {cells: with_cell_count(FREECELL, cells) for cells in range(MAX_CELLS + 1)} | {
        name: rules for name, rules in PRESETS.items() if rules != FREECELL
    }
    levels = {
        key: own if rules == pack.rules else list(Level)
        for key, rules in named.items()
        if rules == pack.rules or (deals is None and has_stored_scale(rules))
    }
    return {
        "games": games,
        "levels": levels,
        "pack": {
            "title": described["title"],
            "rules": {"rules": name, "columns": pack.rules.columns, "cells": pack.cells},
            "levels": own,
            "dates": [str(min(pack.dates)), str(max(pack.dates))] if pack.dates else None,
        },
        "pack_cells": pack.cells,
    }


def first_game(
    start: AnyDeal | None, cells: int | None, rules: Rules | str | None, scheme: str | None
) -> Json:
    """How the page sets up a site's first game: the fields for `new` or for `draw`, or neither."""
    if start is None:
        if scheme is not None:
            raise ValueError("a scheme needs a deal number to go with")
        if rules is not None:
            return {"new": None, "draw": {"rules": str(check_dealable(resolve(rules, cells)))}}
        if cells is not None:
            raise ValueError("a number of cells needs a deal, a board or rules to go with")
        return {"new": None, "draw": None}
    deal = as_deal(start, cells, rules, scheme)
    fields: Json = {"rules": str(deal.rules)}
    if deal.number is None:
        fields["position"] = board_fields(deal.board)
    else:
        number = deal.number if deal.number <= _LARGEST_NUMBER else str(deal.number)
        fields |= {"deal": number, "scheme": deal.scheme}
    return {"new": fields, "draw": None}


def _offer(name: str, rules: Rules) -> Json | None:
    """A preset with the columns and cells that it can be dealt with, or None if it has no deals."""
    cells = []
    for count in range(MAX_CELLS + 1):
        with suppress(ValueError):
            cells.append(check_dealable(with_cell_count(rules, count)).cells)
    columns = [MIN_COLUMNS, MAX_COLUMNS] if rules.dealing == FREECELL.dealing else [rules.columns]
    return _game(name, rules, columns, cells) if cells else None


def _game(name: str, rules: Rules, columns: list[int], cells: list[int]) -> Json:
    return {
        "name": name,
        "title": wording.title(rules),
        "columns": rules.columns,
        "cells": rules.cells,
        "column_range": [columns[0], columns[-1]],
        "cell_range": [cells[0], cells[-1]],
    }
