"""The routes that change a game without a search: a request's fields in, the answer's out.

The server keeps no games. Each request brings a saved game, and each answer has the next.
"""

from freecell._support.checks import whole_number
from freecell.board import moving_cards
from freecell.cards import DECK
from freecell.game.spots import why_stuck
from freecell.moves import Move, place_index
from freecell.web.answers import answer
from freecell.web.fields import Json, game_of, required

_MOST_STEPS = 10**9


def load(fields: Json) -> Json:
    return answer(game_of(fields))


def play(fields: Json) -> Json:
    game, move = game_of(fields), required(fields, "move")
    if isinstance(move, dict):
        source, target = required(move, "source"), required(move, "target")
        count = whole_number(move.get("count", 1), "'count'", 1, len(DECK))
        # A player can pick up more cards than a Move can hold. This names the rule that it breaks.
        moving_cards(game.board, place_index(source), count)
        move = Move(source, target, count)
    return answer(game, game.board, game.play(move))


def best(fields: Json) -> Json:
    game, source, count = game_of(fields), required(fields, "source"), fields.get("count", 1)
    move = game.best_move(source, count)
    if move is None:
        raise why_stuck(game.board, source, count)
    return answer(game, game.board, game.play(move))


def undo(fields: Json) -> Json:
    game = game_of(fields)
    for _ in range(min(_steps(fields), len(game.history))):
        game.undo()
    return answer(game)


def redo(fields: Json) -> Json:
    game = game_of(fields)
    steps = range(min(_steps(fields), len(game.future)))
    return answer(game, game.board, [move for _ in steps for move in game.redo()])


def restart(fields: Json) -> Json:
    game = game_of(fields)
    game.restart()
    return answer(game)


def auto_finish(fields: Json) -> Json:
    game = game_of(fields)
    return answer(game, game.board, game.auto_finish())


def autoplay(fields: Json) -> Json:
    game = game_of(fields)
    game.autoplay = required(fields, "enabled")
    return answer(game)


def _steps(fields: Json) -> int:
    return whole_number(fields.get("steps", 1), "'steps'", 1, _MOST_STEPS)
