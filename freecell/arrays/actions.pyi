from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell.board import Board
from freecell.cards import Card
from freecell.moves import Move

ACTION_COUNT: int

def move_of(board: Board, action: SupportsIndex) -> Move: ...
def action_of(board: Board, move: Move | str) -> int: ...
def pick_actions(
    masks: NDArray[np.uint8], draws: NDArray[np.float64], picked: NDArray[np.int64]
) -> None: ...
def first_illegal(masks: NDArray[np.uint8], actions: NDArray[np.int64]) -> int | None: ...

DECK: tuple[Card, ...]
