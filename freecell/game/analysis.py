"""A verdict for every legal move of a position."""

from collections.abc import Hashable
from dataclasses import replace

from freecell import plans
from freecell.board import Board
from freecell.cards import DECK
from freecell.deals import AnyDeal, as_board
from freecell.limits import DEFAULT_MEMORY, Limits
from freecell.moves import Move
from freecell.rules import Rules
from freecell.solver import Result, Status, check_mode, search

# A search this short costs less than looking among the other results for the answer.
_QUICK_STATES = 1000


def analyse(
    board: AnyDeal,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    mode: str = "short",
    max_states: int | None = None,
    max_memory: int = DEFAULT_MEMORY,
    timeout: float | None = None,
) -> dict[Move, Result]:
    """For each legal move, the `Result` of the position after it, with a win if there is one.

    The options are those of `solve`. Where only the verdicts matter, `mode="fast"` is far quicker.
    `max_states` is for each search and `timeout` for the whole call. All the verdicts come first,
    and then the wins are shortened. A move that is not decided in time has `Status.UNKNOWN`.
    """
    start = as_board(board, cells, rules, scheme)
    check_mode(mode)
    limits = Limits(max_states, max_memory, timeout).started()
    findings = _Findings(limits)
    after = _successors(start)
    if not after:
        return {}
    # If the position is lost, this one proof answers for every move.
    first = findings.decide(start)
    results = {move: findings.decide(position) for move, position in after.items()}
    if mode != "fast":
        results = {move: _shortened(result, mode, limits) for move, result in results.items()}
    move, result = next(iter(results.items()))
    return results | {move: replace(result, states=result.states + first.states)}


def _shortened(known: Result, mode: str, limits: Limits) -> Result:
    """A won position's result in a mode. The known win stands if a limit leaves no other."""
    if known.status is not Status.SOLVED:
        return known
    result = search(known.board, mode, limits)
    best = result if result.status is Status.SOLVED else known
    return replace(best, states=known.states + result.states, limit=result.limit)


def _successors(board: Board) -> dict[Move, Board]:
    return {move: board.play(move) for move in board.legal_moves()}


class _Findings:
    """Decides positions, and uses what it has found to spare later searches."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._won: dict[Hashable, Result] = {}
        self._lost: set[Hashable] = set()

    def decide(self, board: Board) -> Result:
        if board.key() in self._lost:
            result = Result(status=Status.UNSOLVABLE, board=board, states=0)
        else:
            result = self._search(board)
        if result.status is Status.SOLVED:
            self._won[board.key()] = result
        elif result.status is Status.UNSOLVABLE:
            self._lost.update(each.key() for each in (board, *_successors(board).values()))
        return result

    def _search(self, board: Board) -> Result:
        if not self._won:
            return search(board, "fast", self._limits)
        quick = search(board, "fast", self._limits.within(_QUICK_STATES))
        if quick.status is not Status.UNKNOWN:
            return quick
        result = self._join_a_win(board)
        if result is None:
            result = search(board, "fast", self._limits)
        return replace(result, states=result.states + quick.states)

    def _join_a_win(self, board: Board) -> Result | None:
        """A win that reaches a won position in at most one move, such as taking the last back."""
        ways = {(): board} | {(move,): each for move, each in _successors(board).items()}
        for way, position in ways.items():
            known = self._won.get(position.key())
            if known is not None and known.moves is not None:
                moves = (*way, *plans.transfer(known.moves, known.board, position))
                return Result(
                    status=Status.SOLVED,
                    board=board,
                    states=0,
                    moves=moves,
                    length=len(board.expand(moves)),
                    lower_bound=len(DECK) - sum(board.foundations.values()),
                )
        return None
