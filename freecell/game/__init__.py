"""A game in progress: moves, undo and redo, hints, auto finish and saving."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple, SupportsIndex

from freecell._bridge import DEFAULT_MEMORY, check_limits
from freecell._support.checks import quote, whole_number
from freecell.board import Board, board_of, table_of
from freecell.cards import DECK
from freecell.deals import as_board, check_deal_number, parse_deal
from freecell.dealsets import DealSet, GradedDeal, pick_deal
from freecell.errors import IllegalMoveError, NotationError, UndecidedError
from freecell.game import plans
from freecell.game.analysis import analyse
from freecell.game.assist import best_moves, finishing_moves, greedy_moves
from freecell.game.saves import AUTOPLAY, Save, Step, read_save, write_save
from freecell.game.searches import Searches
from freecell.grading import Level
from freecell.moves import Move, place_index
from freecell.rules import Rules
from freecell.solver import Status, solve

__all__ = ["Game", "analyse"]

# Far more moves than a short win has. Following a made-up plan costs the square of its length, so
# a longer one is left out of a loaded game, and the next hint searches again.
_LONGEST_PLAN = 2000


class _Entry(NamedTuple):
    """What one undo takes back, and the board that it led to."""

    step: Step
    board: Board


class Game:
    """A deal or a position being played. A deal of a pack brings its cells, level and par.

    With `autoplay`, cards go home after each move, and are undone with it. Methods that change
    the game return the moves concerned, an empty tuple if there was nothing to do.
    """

    _level: Level | None = None
    _par: int | None = None

    def __init__(
        self,
        board: Board | SupportsIndex,
        *,
        cells: int | None = None,
        rules: Rules | str | None = None,
        autoplay: bool | str = False,
    ) -> None:
        self._start = as_board(board, cells, rules)
        self._number = _deal_number(board)
        if isinstance(board, GradedDeal) and self._start == as_board(board):
            self._level, self._par = board.level, board.par
        self._done: list[_Entry] = []
        self._undone: list[_Entry] = []
        self._plan: plans.Plan = ()
        self.autoplay = autoplay

    @classmethod
    def new(
        cls,
        level: Level | str = "medium",
        *,
        seed: SupportsIndex | str | None = None,
        autoplay: bool | str = False,
        deals: DealSet | None = None,
        cells: int | None = None,
        rules: Rules | str | None = None,
    ) -> Game:
        """A random "easy", "medium" or "hard" deal of a pack. A `seed` fixes the choice.

        Without `deals`, a four-cell deal comes from the catalog, and one with fewer cells is drawn
        and graded now.
        """
        return cls(pick_deal(level, seed, deals, cells, rules), autoplay=autoplay)

    @property
    def board(self) -> Board:
        """The current position."""
        return self._done[-1].board if self._done else self._start

    @property
    def start(self) -> Board:
        """The position before the first move."""
        return self._start

    @property
    def number(self) -> int | None:
        """The deal's number; None for a game made from a board."""
        return self._number

    @property
    def level(self) -> Level | None:
        """The level of a graded deal; None for any other game."""
        return self._level

    @property
    def par(self) -> int | None:
        """The par of a graded deal that has one, to compare with `len(moves)`; else None."""
        return self._par

    @property
    def autoplay(self) -> bool | str:
        """Which cards go home after each move. It may be changed at any time.

        "off" or False sends none, "safe" or True those that can never lose the game, and "greedy"
        all that can go.
        """
        return self._autoplay

    @autoplay.setter
    def autoplay(self, setting: bool | str) -> None:
        if not isinstance(setting, bool | str) or setting not in AUTOPLAY:
            raise TypeError(
                f"autoplay must be True or False, 'off', 'safe' or 'greedy', not {quote(setting)}"
            )
        self._autoplay = setting

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move from `start` to `board`, automatic ones included."""
        return tuple(move for entry in self._done for move in entry.step)

    @property
    def history(self) -> tuple[Step, ...]:
        """The same moves in steps, oldest first. One `undo` takes back one step."""
        return tuple(entry.step for entry in self._done)

    @property
    def future(self) -> tuple[Step, ...]:
        """The steps that `redo` would play, next first."""
        return tuple(entry.step for entry in reversed(self._undone))

    def play(self, move: Move | str) -> Step:
        """Make one move, and return it with any that autoplay adds.

        An IllegalMoveError says which rule is broken, and leaves the game as it was.
        """
        move = self.board.parse_move(move)
        if AUTOPLAY[self._autoplay] == "off":
            return self._add((move,))
        after = self.board.play(move)
        more = greedy_moves(after) if self._autoplay == "greedy" else after.safe_moves()
        return self._add((move, *more))

    def undo(self) -> Step:
        """Take back the last step."""
        if not self._done:
            return ()
        self._undone.append(self._done.pop())
        self._plan = ()
        return self._undone[-1].step

    def redo(self) -> Step:
        """Play again the step last undone. A new move ends that chance."""
        return self._enter(self._undone.pop()) if self._undone else ()

    def restart(self) -> None:
        """Go back to the start, with nothing to undo or redo."""
        self._done, self._undone, self._plan = [], [], ()

    def auto_finish(self) -> Step:
        """As one step, play the safe moves, or all the rest if foundation moves alone win."""
        moves = finishing_moves(self.board) or self.board.safe_moves()
        return self._add(moves) if moves else ()

    def best_move(self, place: str, count: int = 1) -> Move | None:
        """Where a double-click sends a place's last `count` cards; None if they cannot move.

        That is the foundation, else a card, else an empty column, else a cell. Cards that
        already fill a column go to an empty one last.
        """
        place_index(place)
        return best_moves(self.board).get((place, whole_number(count, "count", 1, len(DECK))))

    def hint(
        self,
        *,
        max_states: int | None = None,
        max_memory: int = DEFAULT_MEMORY,
        timeout: float | None = None,
    ) -> Move | None:
        """The next move of a short win; None if the game is won or proved lost.

        Following hints wins and never meets a position twice, unless greedy autoplay takes a card
        that the win needed. A search that reaches a limit raises UndecidedError.
        """
        check_limits(max_states, max_memory, timeout)
        board = self.board
        if not self._plan and not board.is_won():
            result = solve(
                board, mode="short", max_states=max_states, max_memory=max_memory, timeout=timeout
            )
            if result.status is Status.UNKNOWN:
                raise UndecidedError(
                    f"no hint: undecided after {result.states:,} positions, "
                    f"when the limit on {result.limit} was reached"
                )
            self._plan = plans.transfer(result.moves or (), board, board)
        return self._plan[0] if self._plan else None

    def last_winnable(
        self,
        *,
        max_states: int | None = None,
        max_memory: int = DEFAULT_MEMORY,
        timeout: float | None = None,
    ) -> int | None:
        """How many undos lead back to a winnable position: 0 if this is one, None if none was.

        `timeout` is for the whole call. A search that reaches a limit raises UndecidedError.
        """
        searches = Searches(max_states, max_memory, timeout)
        if self._plan:
            return 0
        boards = [*(entry.board for entry in reversed(self._done)), self._start]
        # Every position after a lost one is lost, so bisect; but try the likeliest answer first.
        low, high, undos = 0, len(boards), 0
        while low < high:
            if searches.is_solvable(boards[undos]):
                high = undos
            else:
                low = undos + 1
            undos = (low + high) // 2
        return low if low < len(boards) else None

    def to_json(self) -> str:
        """The whole game as versioned JSON, with what can be redone and the hints' plan."""
        settings = (self._start, self._number, self._level, self._par, self._autoplay)
        return write_save(Save(*settings, self.history, self.future, self._plan))

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Load what `to_json` wrote, replaying and checking every move.

        A fault raises NotationError, BoardError or IllegalMoveError.
        """
        save = read_save(text)
        game = cls(save.start, autoplay=save.autoplay)
        game._number, game._level, game._par = save.number, save.level, save.par
        game._done = _replay(save.start, save.history, "history")
        game._undone = _replay(game.board, save.future, "future")[::-1]
        if save.plan and not _replay(game.board, [save.plan], "plan")[0].board.is_won():
            raise NotationError("the saved game's plan does not end in a win")
        game.plans = save.plan if len(save.plan) <= _LONGEST_PLAN else ()
        return game

    def __copy__(self) -> Game:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _done=self._done.copy(), _undone=self._undone.copy())
        return twin

    def __str__(self) -> str:
        return str(self.board)

    def __repr__(self) -> str:
        origin = "a custom position" if self._number is None else f"deal {self._number}"
        return f"<Game of {origin}, moves: {len(self.moves)}>"

    def _repr_svg_(self) -> str:
        return self.board.to_svg()

    def _add(self, step: Step) -> Step:
        self._undone.clear()
        return self._enter(_Entry(step, self.board.play(*step)))

    def _enter(self, entry: _Entry) -> Step:
        self._plan = plans.carry(self._plan, self.board, entry.step, entry.board)
        self._done.append(entry)
        return entry.step


def queue_solution(game: Game, **limits: Any) -> tuple[Move, ...]:
    """Put the steps that hints lead through on the redo list, and return each one's first move."""
    if game.hint(**limits) is None:
        return ()
    # Greedy autoplay could spoil the win, so these steps take only the safe cards along.
    scout = copy(game)
    scout.autoplay = AUTOPLAY[game.autoplay] != "off"
    while move := scout.hint(**limits):
        scout.play(move)
    ahead = scout._done[len(game._done) :]
    game._undone = ahead[::-1]
    return tuple(entry.step[0] for entry in ahead)


def _deal_number(board: Board | SupportsIndex | str) -> int | None:
    if isinstance(board, str):
        number, scheme = parse_deal(board)
        return number if scheme == "microsoft" else None
    return None if isinstance(board, Board) else check_deal_number(board)


def _replay(board: Board, steps: Iterable[Step], name: str) -> list[_Entry]:
    table = table_of(board)
    entries = []
    number = 0
    for step in steps:
        for move in step:
            number += 1
            try:
                table.play(move)
            except IllegalMoveError as error:
                where = f"{move}, in the saved game's {name}"
                raise IllegalMoveError(error.reason, number=number, move=where) from None
        entries.append(_Entry(step, board_of(table)))
    return entries
