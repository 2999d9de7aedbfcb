"""Boards to rows of an array, and back."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from freecell.batch.inputs import Deals, read_inputs
from freecell.batch.positions import check_positions
from freecell.board import Board, board_of
from freecell.cards import DECK
from freecell.errors import BoardError
from freecell.rules import Rules, resolve, same_play
from freecell.rules.packing import unpack


def encode(
    boards_or_deals: Deals,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
) -> NDArray[np.uint8]:
    """Positions as an array of shape (n, 52): for each card, the card or place that it lies on.

    The cards are numbered 0 to 51 in the order AC AD AH AS 2C ... KS. The value 52 + i is the
    bottom of column i, 70 + i is cell i, counting both from 0, and 80 is home. The array does not
    record the rules, so all the positions must be of one game.
    """
    return encode_with_rules(boards_or_deals, cells, rules, scheme)[0]


def decode(
    array: ArrayLike, *, cells: int | None = None, rules: Rules | str | None = None
) -> list[Board]:
    """The board of each row of an array from `encode`. A bad row raises BoardError."""
    game = resolve(rules, cells)
    return [board_of(unpack(row.tobytes(), game)) for row in check_positions(array, game)]


def encode_with_rules(
    items: Deals, cells: int | None, rules: Rules | str | None, scheme: str
) -> tuple[NDArray[np.uint8], Rules]:
    """`encode`, and the one game that the positions are of."""
    inputs = read_inputs(items, cells, rules, scheme)
    if inputs.positions is not None:
        return inputs.positions, inputs.rules
    game = inputs.rules_of(slice(1))[0] if inputs.boards else inputs.rules
    for other in inputs.games():
        if not same_play(game, other):
            raise BoardError(
                f"one array cannot hold positions of both {game} and {other}: "
                "keep them apart, or give rules= to play them all by the same rules"
            )
    rows = np.empty((len(inputs.deals), len(DECK)), np.uint8)
    inputs.starts().encode(rows)
    return rows, game
