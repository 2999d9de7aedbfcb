"""JSON: Solvitaire's object, this library's saved games, and plain lists of cards."""

import json
import re
from typing import Any

from freecell._support.checks import quote
from freecell.board import Board
from freecell.errors import BoardError, FreeCellError
from freecell.formats.fields import SAVED_GAME, board_fields, board_from_fields, rules_from_fields
from freecell.formats.lines.headers import foundation_ranks
from freecell.formats.lines.tokens import CARD_NAMES, Kind, TextLine, Token
from freecell.formats.reading import Reading
from freecell.formats.strict.documents import Document
from freecell.moves import MOST_CELLS
from freecell.rules import Rules

_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_COMMENT = re.compile(r"(?<=\s)(?:#|//)[^\"'\n]*+$", re.MULTILINE)
_KEYS = {
    "tableau piles": "columns",
    "tableau": "columns",
    "cascades": "columns",
    "columns": "columns",
    "cells": "cells",
    "freecells": "cells",
    "free cells": "cells",
    "foundation": "foundations",
    "foundations": "foundations",
    "rules": "rules",
}


def list_lines(document: Document) -> list[TextLine]:
    """A list of columns as labelled lines, or a list of cards as one line.

    They are lines so that headers beside the list can give the cells and the foundations.
    """
    value = _load(document)
    if any(isinstance(item, str) and len(item.split()) > 2 for item in value):
        value = [item.split() if isinstance(item, str) else item for item in value]
    nested = any(isinstance(item, list) for item in value)
    if nested and not all(isinstance(item, list) for item in value):
        raise BoardError(f"line {document.number}: the list mixes cards and lists of cards")
    lines, before = [], 0
    for items in value if nested else [value]:
        tokens = [
            token._replace(line=document.number, position=before + token.position)
            for token in _tokens(items)
        ]
        lines.append(TextLine(document.number, "", Kind.CARDS, tokens, "column" * nested))
        before += len(tokens)
    return lines


def read_object(document: Document) -> Reading:
    """A JSON object that holds a board or a saved game."""
    given = _load(document)
    if given.get("format") != SAVED_GAME:
        return _reading(given, document)
    board = _saved_position(given)
    return _reading(board_fields(board), document)._replace(rules=board.rules)


def _load(document: Document) -> Any:
    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = {}
        for key, value in pairs:
            if key in fields:
                raise BoardError(f"line {document.number}: the JSON has {quote(key)} twice")
            fields[key] = value
        return fields

    text = _TRAILING_COMMA.sub(" ", _COMMENT.sub("", document.text))
    if '"' not in text:
        # Python prints the same lists with other quotes, and Java with none.
        text = text.replace("'", '"').replace("None", "null")
        text = text if '"' in text else re.sub(r"[^\s,\[\]{}:]+", r'"\g<0>"', text)
    try:
        return json.loads(text, object_pairs_hook=once)
    except BoardError:
        raise
    except json.JSONDecodeError as error:
        line = document.number + error.lineno - 1
        raise BoardError(f"line {line}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise BoardError(f"line {document.number}: this JSON is not a board") from None


def _saved_position(fields: dict[str, Any]) -> Board:
    """Where the player stands: the start, after the moves that are not undone."""
    if fields.get("version") not in (1, 2):
        raise BoardError(f"the saved game's version {quote(fields.get('version'))} is not known")
    history = fields.get("history")
    if not isinstance(history, list) or not all(isinstance(step, str) for step in history):
        raise BoardError('the saved game needs "history", a list of moves')
    rules = rules_from_fields(fields["rules"]) if "rules" in fields else None
    start = board_from_fields(fields.get("start"), rules)
    try:
        return start.play(*history)
    except FreeCellError as error:
        raise BoardError(f"the saved game's history: {error}") from None


def _reading(given: dict[str, Any], document: Document) -> Reading:
    fields: dict[str, Any] = {}
    keys = [key.strip().lower().replace("_", " ") for key in given]
    for key, value in zip(keys, given.values(), strict=True):
        if key in _KEYS:
            if _KEYS[key] in fields:
                raise BoardError(f"it gives the {_KEYS[key]} twice")
            fields[_KEYS[key]] = value
        elif "columns" in map(_KEYS.get, keys) and _may_hold_cards(value):
            raise BoardError(f"FreeCell has no {quote(key)}")
    piles = fields.get("columns")
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise BoardError('a JSON board needs "tableau piles", a list of lists of cards')
    reading = Reading([_column(pile) for pile in piles])
    if "cells" in fields:
        reading = _with_cells(reading, fields["cells"], is_solvitaire="tableau piles" in keys)
    if "foundations" in fields:
        reading = reading._replace(homes=_homes(fields["foundations"], document.number))
    if fields.get("rules") is not None:
        reading = reading._replace(rules=_rules(fields["rules"]))
    return reading


def _may_hold_cards(value: object) -> bool:
    if isinstance(value, dict):
        return any(isinstance(item, str) and item.upper() in CARD_NAMES for item in value.values())
    return bool(value) if isinstance(value, list) else str(value).upper() in CARD_NAMES


def _tokens(items: list[Any]) -> list[Token]:
    tokens = []
    for position, item in enumerate(items, 1):
        if isinstance(item, list | dict):
            raise BoardError("the JSON has a list or an object where a card belongs")
        name = "-" if item in (None, "") else str(item).strip()
        tokens.append(
            Token(
                name, CARD_NAMES.get(name.upper().replace(" ", "")), 0, position, field=position - 1
            )
        )
    return tokens


def _cards_or_gaps(items: list[Any]) -> list[Token]:
    tokens = _tokens(items)
    for token in tokens:
        if not token.card and not token.is_gap:
            raise BoardError(f"{quote(token.text)} is not a card")
    return tokens


def _column(items: list[Any]) -> list[Token]:
    tokens = _cards_or_gaps(items)
    cards = [token for token in tokens if token.card]
    if cards != tokens[: len(cards)]:
        raise BoardError(f"a gap before {cards[-1].card} in a column")
    return cards


def _with_cells(reading: Reading, cells: object, *, is_solvitaire: bool) -> Reading:
    if type(cells) is int:
        return reading._replace(cell_count=cells)
    if not isinstance(cells, list):
        raise BoardError('"cells" must be a list of cards')
    tokens = _cards_or_gaps(cells)
    if len(tokens) > MOST_CELLS:
        raise BoardError(f"{len(tokens)} cells where at most {MOST_CELLS} are allowed")
    # Solvitaire lists every cell or none. Other programs may list only those that hold a card.
    lists_all = any(is_solvitaire or token.is_gap for token in tokens)
    return reading._replace(cells=tokens, cell_count=len(tokens) if lists_all else None)


def _homes(foundations: object, number: int) -> list[int]:
    if isinstance(foundations, dict):
        if any(isinstance(rank, list | dict) for rank in foundations.values()):
            raise BoardError("a foundation's rank must be a number")
        names = [f"{suit}-{rank or 0}" for suit, rank in foundations.items()]
    elif isinstance(foundations, list):
        flat = [card for item in foundations for card in (item if type(item) is list else [item])]
        names = [token.text for token in _tokens(flat)]
    else:
        raise BoardError('"foundations" must be a list of cards')
    return foundation_ranks(number, " ".join(names))


def _rules(rules: object) -> Rules:
    try:
        return Rules.named(rules) if isinstance(rules, str) else rules_from_fields(rules)
    except ValueError as error:
        raise BoardError(str(error)) from None
