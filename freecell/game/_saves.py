"""The shape of a saved game. Whether its moves are legal is the game's business."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import deal
from freecell.errors import BoardError, NotationError
from freecell.formats.fields import board_fields
from freecell.grading import Level
from freecell.moves import Move

_FORMAT = "freecell-game"
_VERSION = 1
_KINDS = {dict: "an object", list: "a list", str: "a string", bool: "true or false"}

Step = tuple[Move, ...]


class Save(NamedTuple):
    start: Board
    number: int | None
    level: Level | None
    autoplay: bool
    history: tuple[Step, ...]
    future: tuple[Step, ...]
    plan: tuple[Move, ...]


def write_save(save: Save) -> str:
    return json.dumps(
        {
            "format": _FORMAT,
            "version": _VERSION,
            "number": save.number,
            "level": save.level,
            "autoplay": save.autoplay,
            "start": board_fields(save.start),
            "history": [_notation(step) for step in save.history],
            "future": [_notation(step) for step in save.future],
            "plan": _notation(save.plan),
        }
    )


def read_save(text: str | bytes) -> Save:
    if not isinstance(text, str | bytes):
        raise TypeError(f"a saved game must be a str or bytes, not {quote(text)}")
    try:
        fields = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"a saved game must be JSON: {error}") from None
    if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
        raise NotationError(f'this is not a saved game: it lacks "format": "{_FORMAT}"')
    version = fields.get("version")
    if type(version) is not int or version != _VERSION:
        raise NotationError(
            f"the saved game has version {quote(version)}, and this release reads {_VERSION}"
        )
    number, level = fields.get("number"), fields.get("level")
    if level not in (None, *Level):
        raise NotationError(f"the saved game's level {quote(level)} is not easy, medium or hard")
    return Save(
        _start(_field(fields, "start", dict), number),
        number,
        None if level is None else Level(level),
        _field(fields, "autoplay", bool),
        _steps(fields, "history"),
        _steps(fields, "future"),
        tuple(map(Move.parse, _field(fields, "plan", str).split())),
    )


def _notation(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise NotationError(f"the saved game lacks {name!r}")
    if not isinstance(fields[name], kind):
        raise NotationError(
            f"the saved game's {name!r} must be {_KINDS[kind]}, not {quote(fields[name])}"
        )
    return fields[name]


def _start(fields: dict[str, Any], number: object) -> Board:
    columns, cells = _field(fields, "columns", list), _field(fields, "cells", list)
    foundations = _field(fields, "foundations", dict)
    try:
        board = Board(columns, cells, foundations)
        if number is not None and (
            not isinstance(number, int) or board != deal(number, cells=len(cells))
        ):
            raise BoardError(f"these are not the cards of deal {quote(number)}")
    except (TypeError, ValueError) as error:
        raise BoardError(f"the saved game's start: {error}") from None
    return board


def _steps(fields: dict[str, Any], name: str) -> tuple[Step, ...]:
    steps = _field(fields, name, list)
    for step in steps:
        if not isinstance(step, str) or not step.split():
            raise NotationError(
                f"a step of the saved game's {name} must be moves such as '3a 3h', "
                f"not {quote(step)}"
            )
    return tuple(tuple(map(Move.parse, step.split())) for step in steps)
