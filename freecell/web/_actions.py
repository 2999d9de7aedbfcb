"""What each route of the JSON API does: a request's fields in, the answer's out.

The server keeps no games. Each request brings a saved game, and each answer has the next.
"""

import io
import json
import time
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from freecell._support.checks import counted, one_of, quote, whole_number
from freecell.board import Board
from freecell.cards import DECK
from freecell.deals import SCHEMES, number_or_board, parse_deal
from freecell.errors import BoardError, BoardWarning, UndecidedError
from freecell.formats import format_moves
from freecell.formats.boards import check_options
from freecell.formats.fields import board_fields
from freecell.formats.files import read_items
from freecell.game import Game, queue_solution
from freecell.game.assist import finishing_moves, lifted, why_stuck
from freecell.moves import FIRST_CELL, PLACES, Move, Place

Json = dict[str, Any]

_MOST_STEPS = 10**9


class Limits(NamedTuple):
    """What one request may spend on searching."""

    max_states: int | None
    max_memory: int
    timeout: float


def new(fields: Json) -> Json:
    given = [name for name in ("level", "deal", "board") if fields.get(name) is not None]
    if len(given) != 1:
        raise ValueError("give exactly one of 'level', 'deal' and 'board'")
    cells, autoplay = fields.get("cells"), fields.get("autoplay", False)
    notes: list[BoardWarning] = []
    if given == ["level"]:
        if cells is not None:
            raise ValueError("the levels are for four cells: 'cells' goes with 'deal' or 'board'")
        game = Game.new(fields["level"], seed=fields.get("seed"), autoplay=autoplay)
    else:
        scheme = one_of(fields.get("scheme", SCHEMES[0]), "'scheme'", SCHEMES)
        start = fields[given[0]]
        if given == ["board"]:
            start = _pasted(start, cells, fields.get("layout", "auto"), scheme, notes.append)
        elif isinstance(start, str) or type(start) is int:
            start = number_or_board(*parse_deal(str(start), scheme), cells)
        game = Game(start, cells=cells, autoplay=autoplay)
    return _answer(game) | {"warnings": [str(note) for note in notes]}


def load(fields: Json) -> Json:
    return _answer(_game(fields))


def play(fields: Json) -> Json:
    game, move = _game(fields), _required(fields, "move")
    if isinstance(move, dict):
        source, target = _required(move, "source"), _required(move, "target")
        count = whole_number(move.get("count", 1), "'count'", 1, len(DECK))
        # A player can pick up more cards than a Move can hold. This names the rule that it breaks.
        lifted(game.board, source, count)
        move = Move(source, target, count)
    return _answer(game, game.board, game.play(move))


def best(fields: Json) -> Json:
    game, source, count = _game(fields), _required(fields, "source"), fields.get("count", 1)
    move = game.best_move(source, count)
    if move is None:
        raise why_stuck(game.board, source, count)
    return _answer(game, game.board, game.play(move))


def undo(fields: Json) -> Json:
    game = _game(fields)
    for _ in range(min(_steps(fields), len(game.history))):
        game.undo()
    return _answer(game)


def redo(fields: Json) -> Json:
    game = _game(fields)
    steps = range(min(_steps(fields), len(game.future)))
    return _answer(game, game.board, [move for _ in steps for move in game.redo()])


def restart(fields: Json) -> Json:
    game = _game(fields)
    game.restart()
    return _answer(game)


def auto_finish(fields: Json) -> Json:
    game = _game(fields)
    return _answer(game, game.board, game.auto_finish())


def autoplay(fields: Json) -> Json:
    game = _game(fields)
    game.autoplay = _required(fields, "enabled")
    return _answer(game)


def hint(fields: Json, limits: Limits) -> Json:
    game = _game(fields)
    advice = _advise(game, limits)
    return _answer(game) | {"hint": advice}


def solution(fields: Json, limits: Limits) -> Json:
    """Put the steps that hints lead through on the redo list, and describe them."""
    game = _game(fields)
    advice = _advise(game, limits)
    steps = []
    if advice["status"] == "move":
        board = game.board
        for move, step in zip(queue_solution(game, **limits._asdict()), game.future, strict=True):
            steps += _describe(board, [move])
            board = board.play(*step)
    return _answer(game) | {"hint": advice, "solution": steps}


def _advise(game: Game, limits: Limits) -> Json:
    def advice(status: str, message: str, **more: object) -> Json:
        unset = {"move": None, "undo": None, "lost_from_start": False}
        return {"status": status, "message": message} | unset | more

    board = game.board
    if board.is_won():
        return advice("won", "The game is won.")
    deadline = time.monotonic() + limits.timeout
    try:
        move = game.hint(**limits._asdict())
    except UndecidedError:
        return advice("unknown", "Could not decide whether this position can be won.")
    if move:
        (described,) = _describe(board, [move])
        return advice("move", f"{described['words']}.", move=described)
    if board.legal_moves():
        status, verdict = "lost", "There are moves left, but none leads to a win."
    else:
        status, verdict = "stuck", "No legal move is left."
    left = max(deadline - time.monotonic(), limits.timeout / 100)
    try:
        undos = game.last_winnable(**limits._replace(timeout=left)._asdict())
    except UndecidedError:
        return advice(status, f"{verdict} Could not decide how far to undo.")
    if undos is None:
        return advice(status, f"{verdict} The game was lost from the start.", lost_from_start=True)
    return advice(status, f"{verdict} It could be won {counted(undos, 'move')} ago.", undo=undos)


def _answer(game: Game, before: Board | None = None, played: Iterable[Move] = ()) -> Json:
    board = game.board
    position = board_fields(board) | {
        "places": {
            "columns": PLACES[: len(board.columns)],
            "cells": PLACES[FIRST_CELL : FIRST_CELL + len(board.cells)],
            "foundation": Place.FOUNDATION,
        },
        "text": board.to_text(),
        "legal": [_move_fields(move) for move in board.legal_moves()],
        "won": board.is_won(),
        "can_finish": bool(finishing_moves(board)),
        "moves": len(game.moves),
        "undo": len(game.history),
        "redo": len(game.future),
        "number": game.number,
        "level": game.level,
        "autoplay": game.autoplay,
    }
    described = _describe(before or board, played)
    return {"game": json.loads(game.to_json()), "position": position, "played": described}


def _move_fields(move: Move) -> Json:
    return {
        "notation": str(move),
        "source": move.source,
        "target": move.target,
        "count": move.count,
    }


def _describe(board: Board, moves: Iterable[Move]) -> list[Json]:
    described = []
    for move in moves:
        words = format_moves(board, [move], style="words").removeprefix("1. ")
        cards = [str(card) for card in lifted(board, move.source, move.count)]
        described.append(_move_fields(move) | {"cards": cards, "words": words})
        board = board.play(move)
    return described


def _pasted(
    text: object, cells: int | None, layout: str, scheme: str, warn: Callable[[BoardWarning], None]
) -> int | Board:
    if not isinstance(text, str):
        raise TypeError(f"'board' must be a position's text, not {quote(text)}")
    source = io.BytesIO(text.encode(errors="replace"))
    cells = check_options(cells, layout)
    items = list(
        islice(read_items(source, cells=cells, layout=layout, scheme=scheme, warn=warn), 2)
    )
    if len(items) != 1:
        raise BoardError(f"the text has {'several boards' if items else 'no board'}; give one")
    return items[0]


def _required(fields: Json, name: str) -> Any:
    if name not in fields:
        raise ValueError(f"the request lacks {name!r}")
    return fields[name]


def _game(fields: Json) -> Game:
    saved = _required(fields, "game")
    return Game.from_json(saved if isinstance(saved, str) else json.dumps(saved))


def _steps(fields: Json) -> int:
    return whole_number(fields.get("steps", 1), "'steps'", 1, _MOST_STEPS)
