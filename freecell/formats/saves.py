"""A saved game: its one writer, and its one reader, which replays every move."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import Deal, as_deal, check_scheme
from freecell.errors import BoardError, IllegalMoveError, NotationError
from freecell.formats.fields import (
    SAVED_GAME,
    board_fields,
    board_from_fields,
    rules_fields,
    rules_from_fields,
)
from freecell.limits import LIMIT_OPTIONS
from freecell.moves import Move

VERSION = 3
# Far more moves than a short win has. Following a made-up plan costs the square of its length, so
# a longer one is left out of a loaded game, and the next hint searches again.
LONGEST_PLAN = 2000
# Each setting of autoplay, and its rule.
AUTOPLAY = {False: "off", True: "safe", "off": "off", "safe": "safe", "greedy": "greedy"}

# JavaScript rounds a larger number in JSON, so that is written as a string.
_LARGEST_EXACT = 2**53 - 1
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}


class Step(NamedTuple):
    """What one undo takes back, and the board that it led to."""

    moves: tuple[Move, ...]
    board: Board


class Plan(NamedTuple):
    """The win that hints follow."""

    moves: tuple[Move, ...] = ()
    limit: tuple[str, float] | None = None
    """The name and value of the limit that cut its search short, if one did."""


class Save(NamedTuple):
    """All that a game holds. It is immutable, so threads and copies of a game can share it."""

    deal: Deal
    start: Board
    level: str | None = None
    par: int | None = None
    solution: tuple[Move, ...] = ()
    """The win that set the par."""
    autoplay: bool | str = False
    history: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    """The steps that can be redone, next first."""
    plan: Plan = Plan()

    @property
    def board(self) -> Board:
        """Where the player stands."""
        return self.history[-1].board if self.history else self.start


def write_save(save: Save) -> str:
    """JSON of the present version."""
    number = save.deal.number
    fields = {
        "format": SAVED_GAME,
        "version": VERSION,
        "number": str(number) if number and number > _LARGEST_EXACT else number,
        "scheme": None if number is None else save.deal.scheme,
        "level": save.level,
        "par": save.par,
        "solution": _notation(save.solution),
        "autoplay": save.autoplay,
        "rules": rules_fields(save.start.rules),
        "start": board_fields(save.start),
        "history": [_notation(step.moves) for step in save.history],
        "future": [_notation(step.moves) for step in save.future],
        "plan": _notation(save.plan.moves),
        "plan_limit": save.plan.limit if save.plan.moves else None,
    }
    return json.dumps(fields)


def read_save(text: str | bytes) -> Save:
    """A saved game of any version. A fault raises NotationError, BoardError or IllegalMoveError."""
    fields = _document(text)
    level, par = fields.get("level"), fields.get("par")
    if level is not None and not (isinstance(level, str) and level):
        raise NotationError(f"the saved game's level {quote(level)} is not a name")
    if par is not None and (type(par) is not int or par < 1):
        raise NotationError(f"the saved game's par {quote(par)} is not a number of moves")
    autoplay = _field(fields, "autoplay", object)
    if not isinstance(autoplay, bool | str) or autoplay not in AUTOPLAY:
        raise NotationError(
            f"the saved game's 'autoplay' must be true or false, 'off', 'safe' or 'greedy', "
            f"not {quote(autoplay)}"
        )
    deal = _deal(fields)
    start = deal.board
    solution = () if fields.get("solution") is None else _win(start, fields, "solution")
    history = _replay(start, _field(fields, "history", list), "history")
    save = Save(deal, start, level, par, solution, autoplay, history)
    return save._replace(
        future=_replay(save.board, _field(fields, "future", list), "future"),
        plan=Plan(_win(save.board, fields, "plan"), _plan_limit(fields.get("plan_limit"))),
    )


def _notation(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def _document(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise TypeError(f"a saved game must be a str or bytes, not {quote(text)}")
    try:
        fields = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"a saved game must be JSON: {error}") from None
    if not isinstance(fields, dict) or fields.get("format") != SAVED_GAME:
        raise NotationError(f'this is not a saved game: it lacks "format": "{SAVED_GAME}"')
    version = fields.get("version")
    if type(version) is not int or not 1 <= version <= VERSION:
        raise NotationError(
            f"the saved game has version {quote(version)}, and this release reads 1 to {VERSION}"
        )
    return fields


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise NotationError(f"the saved game lacks {name!r}")
    if not isinstance(fields[name], kind):
        raise NotationError(
            f"the saved game's {name!r} must be {_KINDS[kind]}, not {quote(fields[name])}"
        )
    return fields[name]


def _deal(fields: dict[str, Any]) -> Deal:
    rules = _field(fields, "rules", dict) if fields["version"] > 1 else None
    start, number = _field(fields, "start", dict), fields.get("number")
    for name, kind in (("columns", list), ("cells", list), ("foundations", dict)):
        _field(start, name, kind)
    if isinstance(number, str) and re.fullmatch("[0-9]{1,30}", number):
        number = int(number)
    try:
        board = board_from_fields(start, None if rules is None else rules_from_fields(rules))
        if number is None:
            return as_deal(board)
        deal = Deal(number, check_scheme(fields.get("scheme")), board.rules)
        if deal.board != board:
            raise BoardError(f"these are not the cards of deal {number}")
    except (TypeError, ValueError) as error:
        raise BoardError(f"the saved game's start: {error}") from None
    return deal


def _win(board: Board, fields: dict[str, Any], name: str) -> tuple[Move, ...]:
    text = _field(fields, name, str)
    if not text.strip():
        return ()
    ((moves, end),) = _replay(board, [text], name)
    if not end.is_won():
        raise NotationError(f"the saved game's {name} does not end in a win")
    return moves if len(moves) <= LONGEST_PLAN else ()


def _replay(board: Board, texts: Iterable[object], name: str) -> tuple[Step, ...]:
    steps, made = [], 0
    for text in texts:
        if not isinstance(text, str) or not text.strip():
            raise NotationError(
                f"a step of the saved game's {name} must be moves such as '3a 3h', "
                f"not {quote(text)}"
            )
        moves = tuple(map(Move.parse, text.split()))
        try:
            board = board.play(*moves)
        except IllegalMoveError as error:
            number = error.number or 1
            where = f"{moves[number - 1]}, in the saved game's {name}"
            raise IllegalMoveError(error.reason, number=made + number, move=where) from None
        steps.append(Step(moves, board))
        made += len(moves)
    return tuple(steps)


def _plan_limit(given: object) -> tuple[str, float] | None:
    match given:
        case None:
            return None
        case [str(name), int(value) | float(value)] if (
            name in LIMIT_OPTIONS and 0 <= value < math.inf
        ):
            return name, value
    raise NotationError(
        f"the saved game's 'plan_limit' must be a limit's name and value, "
        f'such as ["states", 1000], not {quote(given)}'
    )
