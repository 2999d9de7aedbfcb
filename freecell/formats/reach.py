"""Which columns a game can come to: at most the cards that were dealt, with a run built on them."""

from collections.abc import Sequence
from dataclasses import replace

from freecell.board import Board, run_length
from freecell.cards import DECK, Card
from freecell.rules import Rules


def dealt_columns(rules: Rules) -> list[int]:
    """How many cards each column has when the whole deck is dealt across them."""
    return [len(range(column, len(DECK), rules.columns)) for column in range(rules.columns)]


def dealt_rows(rules: Rules) -> list[int]:
    """How many cards each row has when the whole deck is dealt across the columns."""
    return [len(DECK[row : row + rules.columns]) for row in range(0, len(DECK), rules.columns)]


def most_dealt(rules: Rules) -> list[int]:
    """For each column, a length that no deal of these rules exceeds."""
    lengths = dealt_columns(rules)
    return lengths if rules.dealing == "across" else [max(lengths)] * rules.columns


def can_reach(columns: Sequence[Sequence[Card]], rules: Rules) -> bool:
    return all(
        len(pile) <= dealt or len(pile) - run_length(pile, rules) < dealt
        for pile, dealt in zip(columns, most_dealt(rules), strict=True)
    )


def looks_built(board: Board, build: str) -> bool:
    """Whether play could have made these columns by this way of building, but not by its own."""
    columns, rules = board.columns, board.rules
    return not can_reach(columns, rules) and can_reach(columns, replace(rules, build=build))
