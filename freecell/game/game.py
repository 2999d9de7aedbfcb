"""A game in progress: moves, undo and redo, hints, auto finish and saving."""

from __future__ import annotations

import threading
from typing import Self, SupportsIndex

from freecell import plans
from freecell._support.checks import quote
from freecell.board import Board
from freecell.board import autoplay as send_home
from freecell.deals import AnyDeal, Deal, as_deal
from freecell.dealsets import DealSet, GradedDeal, pick_deal
from freecell.formats.saves import AUTOPLAY, Plan, Save, Step, read_save, write_save
from freecell.game import spots
from freecell.game.advice import Advice, advice_for
from freecell.game.hints import best_plan, read_solution
from freecell.grading.levels import Level
from freecell.limits import DEFAULT_MEMORY, Limits
from freecell.moves import Move
from freecell.rules import FREECELL, Rules, resolve
from freecell.solver import decide

# A game's state is one immutable Save, which a reader takes whole. A change reads it and replaces
# it under this lock. That takes microseconds and never includes a search, so one lock serves all
# games, and they stay plain objects to copy and pickle.
_CHANGING = threading.Lock()


class Game:
    """A deal or a position being played, from a `Board`, a deal number or a deal of a pack.

    `cells`, `rules` and `scheme` are as for `deal`. A deal of a pack brings its own, with its level
    and par. With `autoplay`, cards go home after each move, and are undone with it.

    Methods that change the game return the moves concerned, an empty tuple if there was nothing to
    do. Any thread may call any method. `copy.copy` gives an independent game.
    """

    def __init__(
        self,
        board: AnyDeal,
        *,
        cells: int | None = None,
        rules: Rules | str | None = None,
        scheme: str | None = None,
        autoplay: bool | str = False,
    ) -> None:
        deal = as_deal(board, cells, rules, scheme)
        start = deal.board
        self._state = Save(Deal(deal.number, deal.scheme, deal.rules, deal.layout), start)
        if isinstance(board, GradedDeal) and board.board == start:
            solution = read_solution(start, board.solution) if board.par and board.solution else ()
            self._state = self._state._replace(level=board.level, par=board.par, solution=solution)
        self.autoplay = autoplay

    @classmethod
    def new(
        cls,
        level: str = "medium",
        *,
        seed: SupportsIndex | str | None = None,
        autoplay: bool | str = False,
        deals: DealSet | None = None,
        cells: int | None = None,
        rules: Rules | str | None = None,
    ) -> Self:
        """A random deal of a level, such as "easy", "medium" or "hard". A `seed` fixes the choice.

        It comes from the pack `deals`. Without one, four-cell FreeCell comes from the catalog, and
        a deal for other `cells` or `rules` is drawn and graded now.
        """
        usual = deals.rules if isinstance(deals, DealSet) else FREECELL
        game = resolve(usual if rules is None else rules, cells)
        return cls(pick_deal(level, seed, deals, game), autoplay=autoplay)

    @property
    def board(self) -> Board:
        """The current position."""
        return self._state.board

    @property
    def start(self) -> Board:
        """The position before the first move."""
        return self._state.start

    @property
    def deal(self) -> Deal:
        """The deal being played, with its number, scheme and rules."""
        return self._state.deal

    @property
    def number(self) -> int | None:
        """The deal's number; None for a game made from a board."""
        return self.deal.number

    @property
    def scheme(self) -> str | None:
        """Whose number that is; None if there is no number."""
        return None if self.number is None else self.deal.scheme

    @property
    def level(self) -> str | None:
        """The level of a graded deal: a `Level`, or a name of the pack's own. Else None."""
        name = self._state.level
        return next((level for level in Level if level == name), name)

    @property
    def par(self) -> int | None:
        """The par of a graded deal that has one, to compare with `len(moves)`; else None."""
        return self._state.par

    @property
    def autoplay(self) -> bool | str:
        """Which cards go home after each move. It may be changed at any time.

        "off" or False sends none, "safe" or True those that can never lose the game, and "greedy"
        all that can go, which can lose it.
        """
        return self._state.autoplay

    @autoplay.setter
    def autoplay(self, setting: bool | str) -> None:
        if not isinstance(setting, bool | str) or setting not in AUTOPLAY:
            raise TypeError(
                f"autoplay must be True or False, 'off', 'safe' or 'greedy', not {quote(setting)}"
            )
        with _CHANGING:
            self._state = self._state._replace(autoplay=setting)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move from `start` to `board`, automatic ones included."""
        return tuple(move for step in self.history for move in step)

    @property
    def history(self) -> tuple[tuple[Move, ...], ...]:
        """The same moves in steps, oldest first. One `undo` takes back one step."""
        return tuple(step.moves for step in self._state.history)

    @property
    def future(self) -> tuple[tuple[Move, ...], ...]:
        """The steps that `redo` would play, next first."""
        return tuple(step.moves for step in self._state.future)

    def play(self, move: Move | str) -> tuple[Move, ...]:
        """Make one move, a `Move` or notation, and return it with any that autoplay adds.

        An IllegalMoveError says which rule is broken, and leaves the game as it was.
        """
        with _CHANGING:
            move = self.board.parse_move(move)
            more, after = send_home(self.board.play(move), AUTOPLAY[self.autoplay])
            return self._enter(Step((move, *more), after), ())

    def undo(self) -> tuple[Move, ...]:
        """Take back the last step."""
        with _CHANGING:
            state = self._state
            if not state.history:
                return ()
            future = (state.history[-1], *state.future)
            self._state = state._replace(history=state.history[:-1], future=future, plan=Plan())
            return future[0].moves

    def redo(self) -> tuple[Move, ...]:
        """Play again the step last undone. A new move ends that chance."""
        with _CHANGING:
            future = self._state.future
            return self._enter(future[0], future[1:]) if future else ()

    def restart(self) -> None:
        """Go back to the start, with nothing to undo or redo."""
        with _CHANGING:
            self._state = self._state._replace(history=(), future=(), plan=Plan())

    def auto_finish(self) -> tuple[Move, ...]:
        """As one step, play the safe moves, or all the rest if foundation moves alone win."""
        with _CHANGING:
            moves = spots.finishing_moves(self.board) or self.board.safe_moves()
            return self._enter(Step(moves, self.board.play(*moves)), ()) if moves else ()

    def best_move(self, place: str, count: int = 1) -> Move | None:
        """Where a double-click sends a place's last `count` cards; None if they cannot move.

        That is the foundation, else a card, else an empty column, else a cell. Of two cards it is
        the one that buries less. Cards that already fill a column go to an empty one last.
        """
        return spots.best_move(self.board, place, count)

    def hint(
        self,
        *,
        max_states: int | None = None,
        max_memory: int = DEFAULT_MEMORY,
        timeout: float | None = None,
    ) -> Move | None:
        """The next move of a win in few moves; None if the game is won or proved lost.

        Following hints wins and never meets a position twice, unless greedy autoplay takes a card
        that the win needed. The limits are those of `solve`, and reaching one before any win is
        found raises UndecidedError. If the game moves on meanwhile, the hint is for the position
        in which it was asked.
        """
        plan = self._planned(Limits(max_states, max_memory, timeout)).plan.moves
        return plan[0] if plan else None

    def advise(
        self,
        *,
        max_states: int | None = None,
        max_memory: int = DEFAULT_MEMORY,
        timeout: float | None = None,
    ) -> Advice | None:
        """The move that `hint` gives, with its reason; None where `hint` gives None."""
        state = self._planned(Limits(max_states, max_memory, timeout))
        plan = state.plan.moves
        return advice_for(plan, state.board, AUTOPLAY[state.autoplay]) if plan else None

    def queue_solution(
        self,
        *,
        max_states: int | None = None,
        max_memory: int = DEFAULT_MEMORY,
        timeout: float | None = None,
    ) -> tuple[Move, ...]:
        """Make `redo` play through the hints to the win, and return each step's first move.

        It takes the limits of `hint`, and changes nothing where that gives None.
        """
        state = self._planned(Limits(max_states, max_memory, timeout))
        # Greedy autoplay could spoil the win, so these steps take only the safe cards along.
        rule = "off" if AUTOPLAY[state.autoplay] == "off" else "safe"
        board, future = state.board, []
        for moves in plans.steps_of(state.plan.moves, board, rule):
            board = board.play(*moves)
            future.append(Step(moves, board))
        with _CHANGING:
            if future and self.board is state.board:
                self._state = self._state._replace(future=tuple(future))
        return tuple(step.moves[0] for step in future)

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
        limits, state = Limits(max_states, max_memory, timeout).started(), self._state
        if state.plan.moves:
            return 0
        boards = [*(step.board for step in reversed(state.history)), state.start]
        # Every position after a lost one is lost, so bisect; but try the likeliest answer first.
        low, high, undos = 0, len(boards), 0
        while low < high:
            if decide(boards[undos], limits):
                high = undos
            else:
                low = undos + 1
            undos = (low + high) // 2
        return low if low < len(boards) else None

    def to_json(self) -> str:
        """The whole game as versioned JSON, with what can be redone and the hints' plan."""
        return write_save(self._state)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Load a game that this or an earlier release saved, in Python or in JavaScript.

        Every move is replayed. A fault raises NotationError, BoardError or IllegalMoveError.
        """
        state = read_save(text)
        game = cls(state.deal)
        game._state = state
        return game

    def __str__(self) -> str:
        return str(self.board)

    def __repr__(self) -> str:
        origin = "a custom position" if self.number is None else f"deal {self.number}"
        return f"<Game of {origin}, moves: {len(self.moves)}>"

    def _repr_svg_(self) -> str:
        return self.board.to_svg()

    def _enter(self, step: Step, future: tuple[Step, ...]) -> tuple[Move, ...]:
        """Add a step to the history. The caller holds the lock."""
        state = self._state
        plan = Plan(plans.carry(state.plan.moves, state.board, step.moves), state.plan.limit)
        self._state = state._replace(history=(*state.history, step), future=future, plan=plan)
        return step.moves

    def _planned(self, limits: Limits) -> Save:
        """The game as it is now, with its best plan, which is kept unless the game has moved on."""
        state = self._state
        plan = best_plan(state, limits)
        with _CHANGING:
            if self.board is state.board:
                self._state = self._state._replace(plan=plan)
        return state._replace(plan=plan)
