"""The routes that search a game: a hint, a solution, and the review of a lost game."""

import copy
from dataclasses import replace

from freecell._support.checks import counted
from freecell.errors import UndecidedError
from freecell.game import Game, analyse
from freecell.limits import Limits
from freecell.moves import Move
from freecell.solver import Result, Status, search
from freecell.web.answers import answer, describe
from freecell.web.fields import Json, game_of

_LOST_FROM_START = "The game was lost from the start."


def hint(fields: Json, limits: Limits) -> Json:
    game = game_of(fields)
    advice = _advise(game, limits.started())
    return answer(game) | {"hint": advice}


def solution(fields: Json, limits: Limits) -> Json:
    """Put the steps that hints lead through on the redo list, and describe them."""
    game, limits = game_of(fields), limits.started()
    advice = _advise(game, limits)
    steps = []
    if advice["status"] == "move":
        board = game.board
        for move, step in zip(game.queue_solution(**_left(limits)), game.future, strict=True):
            steps.append(describe(board, move))
            board = board.play(*step)
    return answer(game) | {"hint": advice, "solution": steps}


def review(fields: Json, limits: Limits) -> Json:
    """Undo a lost game to just before the move that lost it, and say which moves would not have."""
    game, limits = game_of(fields), limits.started()

    def found(status: str, message: str, **more: object) -> Json:
        verdict: Json = {"status": status, "message": message, "move": None, "better": []}
        return answer(game) | {"review": verdict | more}

    try:
        undos = game.last_winnable(**_left(limits))
    except UndecidedError:
        return found("unknown", "Could not decide whether a move has lost this game.")
    if undos is None:
        return found("lost_from_start", _LOST_FROM_START)
    if undos == 0:
        return found("winnable", "No move has lost this game: it can still be won.")
    for _ in range(undos):
        game.undo()
    board, (mistake, *automatic) = game.board, game.future[0]
    results = analyse(board, mode="fast", **_left(limits))
    verdicts = {
        move: _with_autoplay(game, move, result, limits) for move, result in results.items()
    }
    better = [describe(board, move) for move in verdicts if verdicts[move] is Status.SOLVED]
    move = describe(board, mistake)
    also = (
        ", with the cards that went home after it"
        if automatic and game.autoplay == "greedy"
        else ""
    )
    message = (
        f"Move {len(game.moves) + 1} lost the game{also}: {move['words'].removeprefix('Move ')}."
    )
    if undecided := list(verdicts.values()).count(Status.UNKNOWN):
        message += f" Could not decide {counted(undecided, 'other move')}."
    if better:
        message += " These would not have:"
    return found("found", message, move=move, better=better)


def _with_autoplay(game: Game, move: Move, result: Result, limits: Limits) -> Status:
    """A move's verdict once autoplay has followed it. Only greedy autoplay can change that."""
    if game.autoplay != "greedy" or result.status is not Status.SOLVED:
        return result.status
    twin = copy.copy(game)
    _, *automatic = twin.play(move)
    return search(twin.board, "fast", limits).status if automatic else result.status


def _advise(game: Game, limits: Limits) -> Json:
    def advice(status: str, message: str, **more: object) -> Json:
        unset = dict.fromkeys(("move", "reason", "kind", "cards", "within", "undo"))
        return {"status": status, "message": message} | unset | {"lost_from_start": False} | more

    board = game.board
    if board.is_won():
        return advice("won", "The game is won.")
    try:
        # A plan that time cut short is redone for a longer timeout, so every hint has the same.
        found = game.advise(**_left(replace(limits, deadline=None)))
    except UndecidedError:
        return advice("unknown", "Could not decide whether this position can be won.")
    if found is not None:
        move, cards = describe(board, found.move), [str(card) for card in found.cards]
        why = {"reason": found.reason, "kind": found.kind, "cards": cards, "within": found.within}
        return advice("move", f"{move['words']}.", move=move, **why)
    if board.legal_moves():
        status, verdict = "lost", "There are moves left, but none leads to a win."
    else:
        status, verdict = "stuck", "No legal move is left."
    try:
        undos = game.last_winnable(**_left(limits))
    except UndecidedError:
        return advice(status, f"{verdict} Could not decide how far to undo.")
    if undos is None:
        return advice(status, f"{verdict} {_LOST_FROM_START}", lost_from_start=True)
    return advice(status, f"{verdict} It could be won {counted(undos, 'move')} ago.", undo=undos)


def _left(limits: Limits) -> Json:
    """What is left of a request's limits, as the keywords that a game's methods take."""
    states, memory = limits.max_states, limits.max_memory
    return {"max_states": states, "max_memory": memory, "timeout": limits.seconds_left()}
