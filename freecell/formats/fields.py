"""A board and its rules as the fields of a JSON object."""

from dataclasses import asdict
from typing import Any

from freecell._support.checks import quote
from freecell.board import Board
from freecell.errors import BoardError
from freecell.rules import Rules

# The value of a saved game's "format".
SAVED_GAME = "freecell-game"


def board_fields(board: Board) -> dict[str, Any]:
    """A board as the JSON form of its constructor's arguments."""
    return {
        "columns": [[str(card) for card in column] for column in board.columns],
        "cells": [card and str(card) for card in board.cells],
        "foundations": board.foundations,
    }


def rules_fields(rules: Rules) -> dict[str, Any]:
    """The five rules of play, and the way of dealing."""
    return asdict(rules)


def board_from_fields(fields: object, rules: Rules | None = None) -> Board:
    """The inverse of `board_fields`. Any fault raises BoardError."""
    if not isinstance(fields, dict):
        raise BoardError(f"a board must be an object, not {quote(fields)}")
    try:
        return Board(fields["columns"], fields["cells"], fields["foundations"], rules=rules)
    except KeyError as error:
        raise BoardError(f"the board lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise BoardError(str(error)) from None


def rules_from_fields(fields: object) -> Rules:
    """The inverse of `rules_fields`. Any fault raises BoardError."""
    names = list(asdict(Rules()))
    if not isinstance(fields, dict) or sorted(fields) != sorted(names):
        raise BoardError(f"the rules must have the fields {', '.join(names)}")
    try:
        return Rules(**fields)
    except (TypeError, ValueError) as error:
        raise BoardError(str(error)) from None
