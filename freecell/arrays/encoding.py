"""Boards to rows of an array, and back."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.batch.positions import Positions, check_positions, knowing, one_game
from freecell.board import Board, unpack_position
from freecell.cards import DECK
from freecell.rules import Rules


def encode(
    boards_or_deals: Deals,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
) -> Positions:
    """Positions as an array of shape (n, 52): for each card, the card or place that it lies on.

    The cards are numbered 0 to 51 in the order AC AD AH AS 2C ... KS. The value 52 + i is the
    bottom of column i, 70 + i is cell i, counting both from 0, and 80 is home. The array knows its
    rules, so all the positions must be of one game. The inputs and options are `solve_many`'s.
    """
    return knowing(*rows_of(read_inputs(boards_or_deals, cells, rules, scheme)))


def decode(
    array: ArrayLike, *, cells: int | None = None, rules: Rules | str | None = None
) -> list[Board]:
    """The board of each row of an array from `encode`. A bad row raises BoardError.

    `cells` and `rules` overrule the array's own rules. An array that does not know its rules, such
    as one from `np.load`, needs one of them.
    """
    rows, game = check_positions(array, cells, rules)
    return [unpack_position(row.tobytes(), game) for row in rows]


def rows_of(inputs: Inputs) -> tuple[NDArray[np.uint8], Rules]:
    """The packed positions of some inputs, and the one game that they are of."""
    game = one_game(inputs.game_codes()[1]) or inputs.rules
    if inputs.positions is not None:
        return inputs.positions, game
    rows = np.empty((len(inputs), len(DECK)), np.uint8)
    inputs.starts().encode(rows)
    return rows, game
