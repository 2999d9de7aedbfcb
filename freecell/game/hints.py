"""Choosing the win that hints follow."""

import math
from collections.abc import Sequence
from itertools import accumulate

from freecell import plans
from freecell.board import Board
from freecell.errors import FreeCellError
from freecell.formats.saves import Plan, Save
from freecell.limits import LIMIT_NAMES, LIMIT_OPTIONS, Limits, undecided
from freecell.moves import Move
from freecell.solver import Status, search


def read_solution(board: Board, solution: str) -> tuple[Move, ...]:
    """A pack's solution as a plan's moves. If it does not win there are none, and hints search."""
    moves, position = [], board
    try:
        for notation in solution.split():
            moves.append(position.parse_move(notation))
            position = position.play(moves[-1])
    except FreeCellError:
        return ()
    return plans.transfer(moves, board, board)


def best_plan(game: Save, limits: Limits) -> Plan:
    """A game's plan, made or improved if need be. It is empty if the game is won or proved lost."""
    board = game.board
    plan = game.plan if game.plan.moves else Plan(_rest_of_solution(game))
    if board.is_won() or (plan.moves and not _has_more_room(limits, plan)):
        return plan
    result = search(board, "par", limits)
    if not plan.moves and result.status is Status.UNKNOWN:
        raise undecided(LIMIT_NAMES.index(result.limit), result.states)
    moves = plans.transfer(result.moves or (), board, board)
    if plan.moves and not 0 < len(moves) < len(plan.moves):
        moves = plan.moves
    elif plan.moves and _goes_back(moves, game):
        return plan  # That would be a circle. The next hint, a move further on, tries again.
    if result.limit is None or result.limit not in LIMIT_OPTIONS:
        return Plan(moves)
    return Plan(moves, (result.limit, _room(limits, result.limit)))


def _rest_of_solution(game: Save) -> tuple[Move, ...]:
    """What is left of the win that set the par, if the player has kept to it."""
    moves, board = game.solution, game.start
    for step in game.history:
        moves, board = plans.carry(moves, board, step.moves), step.board
    return moves


def _has_more_room(limits: Limits, plan: Plan) -> bool:
    return plan.limit is not None and _room(limits, plan.limit[0]) > plan.limit[1]


def _room(limits: Limits, name: str) -> float:
    values = {"states": limits.max_states, "memory": limits.max_memory, "time": limits.timeout}
    value = values[name]
    return math.inf if value is None else value


def _goes_back(moves: Sequence[Move], game: Save) -> bool:
    """Whether some moves from here meet a position that the game has been in."""
    met = {game.start.key(), *(step.board.key() for step in game.history)}
    _, *ahead = accumulate(moves, Board.play, initial=game.board)
    return any(board.key() in met for board in ahead)
