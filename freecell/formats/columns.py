"""What a table's columns mean: which holds the deals, and which name their game."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from freecell._support.checks import quote
from freecell.formats.decoding import plain
from freecell.formats.games import Options, mentions, named_game, named_scheme
from freecell.formats.numbers import is_deal, read_whole
from freecell.rules import FREECELL

# The columns that say what game a row is of.
GAME_COLUMNS = ("rules", "cells", "columns", "scheme")
MAX_FIELDS = 1000

_ALIASES = {
    "rules": "rules?|rule_?set|rules_name|variant|variation|preset|game_?(?:type|name|variant)",
    "cells": "(?:(?:n|no|num|number)_?(?:of_)?)?(?:available_)?(?:(?:free_?)?cells|free_cell"
    "|fcs?|reserves)(?:_count|_available|_allowed)?|(?:free)?cell_count",
    "columns": "(?:(?:n|no|num|number)_?(?:of_)?)?(?:columns|cascades|stacks)",
    "scheme": "(?:deal_)?scheme|numbering",
}
# A game's name may come first, as in "PySol deal".
_DEALS = re.compile(r"(?:(\w+?)_?)??(deal|game|number)s?(?:_?(?:number|no|nr|num|id)s?)?")
_MEASURES = re.compile(
    r"|index|row|cells|columns|unnamed_\w+|\w*?(?:moves|length|states|score|time|sec|wins?|won"
    r"|lost|par|tries|try|attempt|played|plays|result|solved|status|level|rank|date|version)\w*"
)


def column_names(header: Iterable[str]) -> list[str]:
    """A header's fields in one spelling: "Deal #" is "deal_number", and "Free cells" "cells"."""
    names = []
    for field in header:
        # "#" alone heads a column that counts the rows.
        words = "" if field == "#" else plain(field[:200]).lower().replace("#", " number ")
        name = "_".join(re.findall(r"[^\W_]+", words.replace("'", "")))
        names.append(next((k for k, v in _ALIASES.items() if re.fullmatch(v, name)), name))
    return names


def deal_columns(names: Sequence[str]) -> list[int]:
    """The columns whose names could mean the deal. "deal" wins over "game" and "number"."""
    found = {
        index: match[2]
        for index, match in enumerate(map(_DEALS.fullmatch, names))
        if match and (not match[1] or (match[2] != "number" and mentions(match[1])[1]))
    }
    return [index for index, word in found.items() if word == "deal"] or list(found)


def settle_names(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """The columns' names, where the first rows show which are "deal", "rules" and "scheme".

    Raises ValueError if two columns could hold the deals.
    """
    names = column_names(header)
    values = [[row[index] for row in rows if row[index]] for index in range(len(names))]
    candidates = deal_columns(names)
    holders = [index for index in candidates if any(map(is_deal, values[index]))]
    holders = holders or [index for index in candidates if names[index] != "game" or not rows][:1]
    for index in holders[:1]:
        for other in holders[1:] or _rivals(index, names, values):
            raise ValueError(
                f"both {quote(header[index])} and {quote(header[other])} could hold the deals: "
                "name that column 'deal', and leave out the other"
            )
        names[index] = "deal"
    for index, name in enumerate(names):
        if name in (*GAME_COLUMNS, "deal", "level", "player") or not values[index]:
            continue
        if "rules" in names:
            # A second such column matters only if it contradicts the first.
            first = [row[names.index("rules")] for row in rows]
            pairs = zip(first, (row[index] for row in rows), strict=True)
            is_game = name == "game" and any(_disagree(*pair) for pair in pairs)
        elif name == "game":
            is_game = not all(map(is_deal, values[index]))
        else:
            is_game = 2 * sum(map(_names_a_game, values[index])) > len(values[index])
        if is_game:
            names[index] = "rules"
        elif "scheme" not in names and all(map(_names_a_scheme, values[index])):
            names[index] = "scheme"
    return names


def _rivals(index: int, names: Sequence[str], values: Sequence[Sequence[str]]) -> list[int]:
    """The other columns that could hold the deals, if this one only counts the rows."""
    numbers = list(map(read_whole, values[index]))
    counts = numbers in ([*range(len(numbers))], [*range(1, len(numbers) + 1)])
    is_vague = "deal" not in names[index]
    return [
        other
        for other, (name, fields) in enumerate(zip(names, values, strict=True))
        if other != index and fields and len(set(fields)) == len(fields)
        if all(map(is_deal, fields))
        if ((counts or is_vague) if "seed" in name else counts and is_vague)
        if not _MEASURES.fullmatch(name)
    ]


def _names_a_game(text: str) -> bool:
    said, is_clear = mentions(text)
    is_freecell = re.fullmatch("free ?cell", text, re.IGNORECASE) is not None
    return is_freecell or (is_clear and said.rules is not None)


def _disagree(rules: str, game: str) -> bool:
    return _names_a_game(game) and mentions(rules)[0].rules != mentions(game)[0].rules


def _names_a_scheme(text: str) -> bool:
    with suppress(ValueError):
        return named_scheme(text) != "random"
    return False


def row_game(field: Callable[[str], str], options: Options) -> Options:
    """What a row's GAME_COLUMNS say, apart from what `options` overrule. May raise ValueError."""
    said = Options()
    if options.rules is None:
        said = named_game(field("rules")) if field("rules") else said
        if field("columns"):
            said = said._replace(
                rules=replace(said.rules or FREECELL, columns=_count(field, "columns"))
            )
        if field("cells") and options.cells is None:
            said = said._replace(cells=_count(field, "cells"))
    if field("scheme") and options.scheme is None:
        said = said._replace(scheme=named_scheme(field("scheme")))
    return said


def _count(field: Callable[[str], str], name: str) -> int:
    count = read_whole(field(name), {"."})
    if count is None:
        raise ValueError(f"the number of {name} is {quote(field(name))}, not a whole number")
    return count
