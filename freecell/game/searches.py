"""Several searches under one call's limits."""

import time

from freecell._bridge import check_limits
from freecell.board import Board
from freecell.solver import Result, is_solvable, solve


class Searches:
    """Each search has the limits on states and memory to itself, and all share the time."""

    def __init__(self, max_states: int | None, max_memory: int, timeout: float | None) -> None:
        self._max_states, self._max_memory, seconds = check_limits(max_states, max_memory, timeout)
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def solve(self, board: Board, most_states: int | None = None) -> Result:
        """Look for any win. `most_states` lowers the limit for this search."""
        states = min((n for n in (self._max_states, most_states) if n is not None), default=None)
        return solve(
            board, mode="fast", max_states=states, max_memory=self._max_memory, timeout=self._left()
        )

    def is_solvable(self, board: Board) -> bool:
        """Raises UndecidedError at a limit."""
        return is_solvable(
            board, max_states=self._max_states, max_memory=self._max_memory, timeout=self._left()
        )

    def _left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0)
