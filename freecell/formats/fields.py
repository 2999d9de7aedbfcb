"""A board as the fields of a JSON object."""

from typing import Any

from freecell.board import Board


def board_fields(board: Board) -> dict[str, Any]:
    """A board as the JSON form of its constructor's arguments."""
    return {
        "columns": [[str(card) for card in column] for column in board.columns],
        "cells": [card and str(card) for card in board.cells],
        "foundations": board.foundations,
    }
