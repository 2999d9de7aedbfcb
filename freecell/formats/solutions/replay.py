"""Playing written moves on a board, in one dialect.

A dialect says who plays the foundation moves, and what a bare move into an empty column takes.
"""

from typing import NamedTuple

from freecell._support.checks import counted
from freecell.board import Board, board_of, table_of
from freecell.cards import Card
from freecell.errors import IllegalMoveError
from freecell.formats.solutions.script import ANY_CELL, ANY_EMPTY_COLUMN, ON_BASE, Written
from freecell.moves import FIRST_CELL, HOME, Move, move_between, place_name
from freecell.rules import Rules
from freecell.rules.table import AutoplayRule, Table, horne, raymond, raymond_clause, safe_rule

_ALTERNATE_RULES = {"horne": horne, "raymond": raymond, "raymond-clause": raymond_clause}
AUTOPLAYS = (*_ALTERNATE_RULES, "safe")

# "+any" gives up after trying this many moves beyond those written, or a quarter with autoplay.
_MAX_RETRIED_MOVES = 200_000


class Dialect(NamedTuple):
    form: str
    autoplay: str = ""
    """One of AUTOPLAYS, if the text leaves those moves out."""
    bare: str = ""
    """A bare move into an empty column takes one card, or else the "longest" run that can move, as
    many as the free "cells" allow, or "any" count that makes the rest legal."""

    @property
    def name(self) -> str:
        form = "" if self.form == "standard" and self.autoplay else self.form
        return "+".join(filter(None, (form, self.autoplay, self.bare)))


class Attempt(NamedTuple):
    dialect: Dialect
    done: int
    """How many of the written moves were played."""
    table: Table
    moves: list[Move]
    fault: str | None
    """The rule that the next written move breaks."""


def autoplays(rules: Rules) -> tuple[str, ...]:
    """The rules by which programs send cards home in a game, the commonest first."""
    return tuple(_ALTERNATE_RULES) if rules.build == "alternate" else ("safe",)


def autoplay_rule(name: str, rules: Rules) -> AutoplayRule:
    return _ALTERNATE_RULES.get(name) or safe_rule(rules)


def replay(start: Board, written: list[Written], dialect: Dialect, *, early: bool) -> Attempt:
    """The attempt that gets furthest, by depth-first search where a move has several meanings.

    With `early`, autoplay has a turn before the first move. A win ends the play at once.
    """
    rule = autoplay_rule(dialect.autoplay, start.rules) if dialect.autoplay else None
    table = table_of(start)
    moves = table.autoplay(rule) if rule and early else []
    best: Attempt | None = None
    seen: set[tuple[int, Board]] = set()
    # Where to go on from: the moves done and played, the position, and the next move if chosen.
    stack: list[tuple[int, int, Table, Move | None]] = [(0, len(moves), table, None)]
    budget = len(written) + _MAX_RETRIED_MOVES // (4 if rule else 1)
    while stack and budget > 0:
        done, played, table, move = stack.pop()
        del moves[played:]
        fault = None
        while done < len(written) and not table.is_won():
            budget -= 1
            try:
                if move is None:
                    *others, move = _choices(table, written[done], dialect.bare)
                    if others and (key := (done, board_of(table))) in seen:
                        break
                    if others:
                        seen.add(key)
                        stack += [(done, len(moves), table.copy(), other) for other in others]
                table.play(move)
            except IllegalMoveError as error:
                fault = error.reason
                break
            moves += [move, *table.autoplay(rule)] if rule else [move]
            done, move = done + 1, None
        ended = fault or done == len(written) or table.is_won()
        if ended and (not best or (table.is_won(), done) > (best.table.is_won(), best.done)):
            best = Attempt(dialect, done, table, moves.copy(), fault)
            if table.is_won() and done == len(written):
                break
    assert best is not None
    return best


def _choices(table: Table, given: Written, bare: str) -> list[Move]:
    """The meanings of a written move that a dialect tries, the last one first."""
    meanings = _meanings(table, given)
    if given.other:
        source, target = given.other
        meanings += _meanings(table, given._replace(source=source, target=target))
        meanings = [move for move in meanings if _is_legal(table, move)] or meanings
    if bare == "cells":
        most = len(table.free_cells()) + 1
        return [move for move in meanings if move.count <= most][-1:] or meanings[:1]
    return meanings if bare == "any" else meanings[-1:] if bare == "longest" else meanings[:1]


def _is_legal(table: Table, move: Move) -> bool:
    try:
        table.copy().play(move)
    except IllegalMoveError:
        return False
    return True


def _meanings(table: Table, given: Written) -> list[Move]:
    """What a written move may mean here, fewest cards first. The moves need not be legal."""
    source, target = given.source, given.target
    if source is None:
        source, count = _find(table, given.cards[0])
        return [move_between(source, _find_target(table, given), count)]
    counts = [given.size or table.bare_count(source, target)]
    if not given.size and source < len(table.columns) and target in table.empty_columns():
        pile = table.columns[source]
        most = min(table.run_length(pile), table.max_run(True))
        counts = [n for n in range(1, most + 1) if table.may_fill(pile[-n])] or counts
    if given.cards:
        counts = _counts_with_cards(table, given, source, counts)
    return [move_between(source, target, count) for count in counts]


def _find(table: Table, card: Card) -> tuple[int, int]:
    """A named card's place, and how many cards move when it does."""
    place, count = table.find(card)
    if place == HOME:
        raise IllegalMoveError(
            f"{card} is on the foundation, and a card on a foundation stays there"
        )
    if place < FIRST_CELL and count > table.run_length(table.columns[place]):
        raise IllegalMoveError(f"{card} is covered by {table.top(place)} in {place_name(place)}")
    return place, count


def _find_target(table: Table, given: Written) -> int:
    card = given.cards[0]
    if given.target == ON_BASE:
        for place in range(len(table.columns)):
            if table.top(place) is given.base:
                return place
        raise IllegalMoveError(f"{card} cannot go on {given.base}, which is not at a column's end")
    if given.target == ANY_CELL:
        free, fault = (
            table.free_cells(),
            f"a cell: of {counted(len(table.cells), 'cell')}, none is free",
        )
    elif given.target == ANY_EMPTY_COLUMN:
        free, fault = table.empty_columns(), "an empty column: there is none"
    else:
        return given.target
    if not free:
        raise IllegalMoveError(f"{card} cannot go to {fault}")
    return given.wish if given.wish is not None and given.wish in free else free[0]


def _counts_with_cards(table: Table, given: Written, source: int, counts: list[int]) -> list[int]:
    """The counts that move the cards that the text names, which must be where it says."""
    pile = table.columns[source] if source < len(table.columns) else (table.top(source),)
    if given.size:
        fitting = counts if pile[-given.size :] == given.cards else []
    else:
        fitting = [count for count in counts if set(given.cards) <= set(pile[-count:])]
    if not fitting:
        has = " ".join(str(card) for card in pile[-counts[-1] :] if card) or "no card"
        raise IllegalMoveError(
            f"{place_name(source)} has {has} to move, not {' '.join(map(str, given.cards))}"
        )
    if given.base and table.top(given.target) is not given.base:
        raise IllegalMoveError(f"{given.base} is not at the end of {place_name(given.target)}")
    return fitting
