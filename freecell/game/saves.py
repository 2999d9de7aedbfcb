"""The shape of a saved game. Whether its moves are legal is the game's business."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import deal
from freecell.errors import BoardError, NotationError
from freecell.formats.fields import (
    SAVED_GAME,
    board_fields,
    board_from_fields,
    rules_fields,
    rules_from_fields,
)
from freecell.grading import Level
from freecell.moves import MAX_CELLS, Move
from freecell.rules import resolve

_VERSION = 2
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}

# Each setting of autoplay, and its name.
AUTOPLAY = {False: "off", True: "safe", "off": "off", "safe": "safe", "greedy": "greedy"}

Step = tuple[Move, ...]


class Save(NamedTuple):
    start: Board
    number: int | None
    level: Level | None
    par: int | None
    autoplay: bool | str
    history: tuple[Step, ...]
    future: tuple[Step, ...]
    plan: tuple[Move, ...]


def write_save(save: Save) -> str:
    """JSON of version 1 where that can hold the game, so that older releases read it too."""
    fields = {
        "format": SAVED_GAME,
        "version": 1,
        "number": save.number,
        "level": save.level,
        "autoplay": save.autoplay,
        "start": board_fields(save.start),
        "history": [_notation(step) for step in save.history],
        "future": [_notation(step) for step in save.future],
        "plan": _notation(save.plan),
    }
    rules = save.start.rules
    standard = rules.cells <= MAX_CELLS and rules == resolve(cells=rules.cells)
    if not standard or save.par is not None or isinstance(save.autoplay, str):
        fields |= {"version": _VERSION, "rules": rules_fields(rules), "par": save.par}
    return json.dumps(fields)


def read_save(text: str | bytes) -> Save:
    if not isinstance(text, str | bytes):
        raise TypeError(f"a saved game must be a str or bytes, not {quote(text)}")
    try:
        fields = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"a saved game must be JSON: {error}") from None
    if not isinstance(fields, dict) or fields.get("format") != SAVED_GAME:
        raise NotationError(f'this is not a saved game: it lacks "format": "{SAVED_GAME}"')
    version = fields.get("version")
    if type(version) is not int or not 1 <= version <= _VERSION:
        raise NotationError(
            f"the saved game has version {quote(version)}, and this release reads 1 to {_VERSION}"
        )
    number, level = fields.get("number"), fields.get("level")
    if level not in (None, *Level):
        raise NotationError(f"the saved game's level {quote(level)} is not easy, medium or hard")
    par, autoplay = fields.get("par"), _field(fields, "autoplay", object)
    if par is not None and (type(par) is not int or par < 1):
        raise NotationError(f"the saved game's par {quote(par)} is not a number of moves")
    if not isinstance(autoplay, bool | str) or autoplay not in AUTOPLAY:
        raise NotationError(
            f"the saved game's 'autoplay' must be true or false, 'off', 'safe' or 'greedy', "
            f"not {quote(autoplay)}"
        )
    rules = _field(fields, "rules", dict) if version > 1 else None
    return Save(
        _start(_field(fields, "start", dict), rules, number),
        number,
        None if level is None else Level(level),
        par,
        autoplay,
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


def _start(fields: dict[str, Any], rules: dict[str, Any] | None, number: object) -> Board:
    for name, kind in (("columns", list), ("cells", list), ("foundations", dict)):
        _field(fields, name, kind)
    try:
        board = board_from_fields(fields, None if rules is None else rules_from_fields(rules))
        if number is not None and (
            not isinstance(number, int) or board != deal(number, rules=board.rules)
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
