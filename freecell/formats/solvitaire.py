"""Solvitaire's JSON: an object with "tableau piles", and perhaps "cells" and "foundations"."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from freecell._support.checks import counted, quote
from freecell.errors import BoardError
from freecell.formats.decoding import NumberedLines
from freecell.formats.tokens import CARD_NAMES, Kind, TextLine, Token, classify
from freecell.moves import COLUMNS

_OPENING = re.compile(r"\s*+(?:```(?:json)?\s*+)?[\[,]?\s*+\{")
_STRUCTURE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_KEYS = {
    "tableau piles": "columns",
    "tableau": "columns",
    "columns": "columns",
    "cells": "cells",
    "freecells": "cells",
    "foundations": "foundations",
}


class Document(NamedTuple):
    """One JSON object, and the number of the line that it starts on."""

    number: int
    text: str


def opens_document(text: str) -> bool:
    return _OPENING.match(text) is not None


def read_documents(number: int, text: str, lines: NumberedLines, limit: int) -> Iterator[Document]:
    """The objects that start on a line, taking more of `lines` until the last one closes."""
    parts: list[str] = []
    depth = size = 0
    first = number
    while True:
        start = 0
        text = "" if text.lstrip().startswith("//") else text
        for match in _STRUCTURE.finditer(text):
            if match[0] == "{":
                if depth == 0:
                    first, start, parts, size = number, match.start(), [], 0
                depth += 1
            elif match[0] == "}" and depth:
                depth -= 1
                if depth == 0:
                    yield Document(first, "\n".join([*parts, text[start : match.end()]]))
        if depth == 0:
            return
        parts.append(text[start:])
        size += len(parts[-1]) + 1
        if size > limit:
            raise BoardError(
                f"the JSON from line {first} is too long for a board: "
                f"the limit is {limit:,} characters"
            )
        number, text = next(lines, (0, ""))
        if not number:
            raise BoardError(f"the JSON from line {first} is cut short: a '}}' is missing")


def document_lines(document: Document) -> list[TextLine]:
    """A JSON board as the lines that the same board has in fc-solve's form."""
    fields = _fields(document)
    piles = fields.get("columns")
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise BoardError(
            f'line {document.number}: a JSON board needs "tableau piles", '
            f"a list of {COLUMNS} lists of cards"
        )
    if len(piles) != COLUMNS:
        raise BoardError(
            f"line {document.number}: {counted(len(piles), 'column')} where {COLUMNS} are expected"
        )
    lines = [_line(document, Kind.CARDS, pile) for pile in piles]
    if "cells" in fields:
        lines.append(_cells(document, fields["cells"]))
    if "foundations" in fields:
        lines.append(_foundations(document, fields["foundations"]))
    return lines


def _fields(document: Document) -> dict[str, Any]:
    def known(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = {}
        for key, value in pairs:
            name = _KEYS.get(key.strip().lower().replace("_", " "), key)
            if name in fields:
                raise BoardError(f"line {document.number}: the JSON has {quote(key)} twice")
            fields[name] = value
        return fields

    try:
        text = _TRAILING_COMMA.sub(" ", document.text)
        fields: dict[str, Any] = json.loads(text, object_pairs_hook=known)
    except BoardError:
        raise
    except json.JSONDecodeError as error:
        line = document.number + error.lineno - 1
        raise BoardError(f"line {line}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise BoardError(f"line {document.number}: this JSON is not a board") from None
    for key, value in fields.items():
        if key not in _KEYS.values() and isinstance(value, list) and value and "columns" in fields:
            raise BoardError(f"line {document.number}: FreeCell has no {quote(key)}")
    return fields


def _line(document: Document, kind: Kind, items: list[Any]) -> TextLine:
    tokens = []
    for item in items:
        if isinstance(item, list | dict):
            raise BoardError(f"line {document.number}: a list or an object where a card belongs")
        name = "-" if item in (None, "") else str(item).strip()
        tokens.append(Token(name, 0, 0, 0, CARD_NAMES.get(name.upper())))
    # JSON keeps no positions, so the line is the one where the first card's name is.
    position = document.text.find(f'"{tokens[0].text}"') if tokens else 0
    number = document.number + document.text.count("\n", 0, max(position, 0))
    return TextLine(number, "", kind, tokens, ":", cells=[token.card for token in tokens])


def _cells(document: Document, cells: Any) -> TextLine:
    if isinstance(cells, list):
        return _line(document, Kind.CELLS, cells)
    if type(cells) is int:
        return TextLine(document.number, "", Kind.CELL_COUNT, values=[cells])
    raise BoardError(f'line {document.number}: "cells" must be a list of cards')


def _foundations(document: Document, foundations: Any) -> TextLine:
    if isinstance(foundations, dict):
        items = [(suit, rank or 0) for suit, rank in foundations.items()]
        if any(isinstance(rank, list | dict) for _, rank in items):
            raise BoardError(f"line {document.number}: a foundation's rank must be a number")
        names = [f"{suit}-{rank}" for suit, rank in items]
    elif isinstance(foundations, list):
        flat = [card for item in foundations for card in (item if type(item) is list else [item])]
        names = [token.text for token in _line(document, Kind.CARDS, flat).tokens]
    else:
        raise BoardError(f'line {document.number}: "foundations" must be a list of cards')
    lines = classify(document.number, " ".join(["Foundations:", *names]))
    if [line.kind for line in lines] != [Kind.FOUNDATIONS]:
        raise BoardError(f'line {document.number}: "foundations" must be a list of cards')
    return lines[0]
