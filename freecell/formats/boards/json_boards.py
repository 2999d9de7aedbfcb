"""JSON: Solvitaire's object, this library's saved games, and plain lists of cards."""

import json
from typing import Any

from freecell._support.checks import quote
from freecell.errors import BoardError, FreeCellError
from freecell.formats.boards.documents import Document
from freecell.formats.boards.headers import foundation_ranks
from freecell.formats.boards.reading import Reading
from freecell.formats.boards.tokens import CARD_NAMES, Kind, TextLine, Token
from freecell.formats.fields import SAVED_GAME, board_fields, rules_from_fields
from freecell.formats.games import named_game
from freecell.moves import MAX_CELLS

_KEYS = {
    **dict.fromkeys(("tableau piles", "tableau", "cascades", "columns"), "columns"),
    **dict.fromkeys(("cells", "freecells", "free cells"), "cells"),
    **dict.fromkeys(("foundation", "foundations"), "foundations"),
    **dict.fromkeys(("rules", "variant", "preset", "game type"), "rules"),
}


def list_lines(document: Document) -> list[TextLine]:
    """A list of columns as labelled lines, or a list of cards as one line.

    They are lines so that headers beside the list can give the cells and the foundations.
    """
    number, value = document.number, document.value
    if any(isinstance(item, str) and len(item.split()) > 2 for item in value):
        value = [item.split() if isinstance(item, str) else item for item in value]
    nested = any(isinstance(item, list) for item in value)
    if nested and not all(isinstance(item, list) for item in value):
        raise BoardError(f"line {number}: the list mixes cards and lists of cards")
    return [
        TextLine(number, "", Kind.CARDS, _tokens(items, number), "column" * nested)
        for items in (value if nested else [value])
    ]


def read_object(document: Document) -> Reading:
    """A JSON object that holds a board or a saved game."""
    if document.value.get("format") != SAVED_GAME:
        return _reading(document.value, document.number)
    from freecell.formats.saves import read_save

    try:
        board = read_save(json.dumps(document.value, default=str)).board
    except (FreeCellError, TypeError) as error:
        raise BoardError(str(error)) from None
    return _reading(board_fields(board), document.number)._replace(rules=board.rules)


def _reading(given: dict[Any, Any], number: int) -> Reading:
    fields: dict[str, Any] = {}
    keys = [str(key).strip().lower().replace("_", " ") for key in given]
    for key, value in zip(keys, given.values(), strict=True):
        names_game = key == "game" and isinstance(value, str) and not value.strip("#").isdigit()
        if name := "rules" if names_game else _KEYS.get(key):
            if name in fields:
                raise BoardError(f"it gives the {name} twice")
            fields[name] = value
        elif "columns" in map(_KEYS.get, keys) and _may_hold_cards(value):
            raise BoardError(f"FreeCell has no {quote(key)}")
    piles = fields.get("columns")
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise BoardError('a JSON board needs "tableau piles", a list of lists of cards')
    reading = Reading(list(map(_column, piles)), form="Solvitaire" * ("tableau piles" in keys))
    if "cells" in fields:
        reading = _with_cells(reading, fields["cells"])
    if "foundations" in fields:
        reading = reading._replace(homes=_homes(fields["foundations"], number))
    rules = fields.get("rules")
    if isinstance(rules, str):
        try:
            said = named_game(rules)
        except ValueError as error:
            raise BoardError(str(error)) from None
        count = reading.cell_count if said.cells is None else said.cells
        return reading._replace(rules=said.rules, cell_count=count)
    return reading if rules is None else reading._replace(rules=rules_from_fields(rules))


def _may_hold_cards(value: object) -> bool:
    if isinstance(value, dict):
        return any(isinstance(item, str) and item.upper() in CARD_NAMES for item in value.values())
    return bool(value) if isinstance(value, list) else str(value).upper() in CARD_NAMES


def _tokens(items: list[Any], line: int = 0) -> list[Token]:
    """A list's cards and gaps. With a `line`, other words are left for the caller to judge."""
    if any(isinstance(item, list | dict) for item in items):
        raise BoardError("the JSON has a list or an object where a card belongs")
    names = ["-" if item in (None, "") else str(item).strip() for item in items]
    cards = (CARD_NAMES.get(name.upper().replace(" ", "")) for name in names)
    tokens = [Token(names[i], card, line, i + 1, field=i) for i, card in enumerate(cards)]
    for token in tokens:
        if not token.card and not token.is_gap and not line:
            raise BoardError(f"{quote(token.text)} is not a card")
    return tokens


def _column(items: list[Any]) -> list[Token]:
    tokens = _tokens(items)
    cards = [token for token in tokens if token.card]
    if cards != tokens[: len(cards)]:
        raise BoardError(f"a gap before {cards[-1].card} in a column")
    return cards


def _with_cells(reading: Reading, cells: object) -> Reading:
    if type(cells) is int:
        return reading._replace(cell_count=cells)
    if not isinstance(cells, list):
        raise BoardError('"cells" must be a list of cards')
    # Solvitaire writes each cell as a pile.
    tokens = _tokens([(c or [""])[0] if type(c) is list and not c[1:] else c for c in cells])
    if len(tokens) > MAX_CELLS:
        raise BoardError(f"{len(tokens)} cells where at most {MAX_CELLS} are allowed")
    return reading._replace(cells=tokens, shows_every_cell=any(token.is_gap for token in tokens))


def _homes(foundations: object, number: int) -> list[int]:
    if isinstance(foundations, dict):
        if any(isinstance(rank, list | dict) for rank in foundations.values()):
            raise BoardError("a foundation's rank must be a number")
        names = [f"{suit}-{rank or 0}" for suit, rank in foundations.items()]
    elif isinstance(foundations, list):
        flat = [card for item in foundations for card in (item if type(item) is list else [item])]
        names = [token.text for token in _tokens(flat, number)]
    else:
        raise BoardError('"foundations" must be a list of cards')
    return foundation_ranks(number, " ".join(names))
