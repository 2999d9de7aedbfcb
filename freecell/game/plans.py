"""The win that a game's hints follow, carried from one position to the next.

Solving each position afresh could go in circles: the best move from A may lead to B, and the best
from B back to A. So a game keeps one win, its plan, and solves again only after the player strays.
Following a hint either sends a card home or leaves fewer other moves in the plan, so it ends.

A plan survives two changes. The player may use another free cell or empty column than the one
named, as the plan is carried by cards and not by places. And safe cards may go home early: the
position is then the planned one without those cards, so it has as much room, and a move onto such
a card can go home instead, with all that lies on it. That is what makes a card safe.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from freecell.board import Board, table_of
from freecell.cards import Card
from freecell.errors import IllegalMoveError
from freecell.moves import FIRST_CELL, HOME, Move, move_between, source_of, target_of
from freecell.rules.table import Table

Plan = tuple[Move, ...]

# A move without places: its deepest card, and what that goes onto.
_Aim = tuple[Card, Card | Literal["home", "cell", "column"]]


def transfer(win: Iterable[Move], board: Board, alike: Board) -> Plan:
    """A board's win, for a position that differs at most in the order of its columns and cells.

    Its moves are those that `legal_moves` lists, and it meets no position twice.
    """
    return _follow(alike, _aims(board, win))


def carry(plan: Plan, before: Board, step: Sequence[Move], after: Board) -> Plan:
    """What is left of a plan after a step, or nothing if the step strayed from it."""
    if not plan or plan[: len(step)] == tuple(step):
        return plan[len(step) :]
    aims = list(_aims(before, plan))
    for aim in _aims(before, step):
        if aims and aim == aims[0]:
            del aims[0]
        elif aim[1] != "home":
            return ()
    try:
        return _follow(after, aims)
    except IllegalMoveError:
        return ()  # A card went home that was not safe, and the plan needed it.


def _aims(board: Board, moves: Iterable[Move]) -> Iterator[_Aim]:
    table = table_of(board)
    for move in moves:
        card = table.moving_cards(source_of(move), move.count)[0]
        if target_of(move) < FIRST_CELL:
            yield card, table.top(target_of(move)) or "column"
        else:
            yield card, "home" if target_of(move) == HOME else "cell"
        table.play(move)


def _follow(board: Board, aims: Iterable[_Aim]) -> Plan:
    """Play the aims. They leave no card out, so the result wins unless a move raises."""
    table = table_of(board)
    moves: list[Move] = []
    seen = {_key(table): (0, table.copy())}
    for aim in aims:
        for move in _moves_for(table, aim):
            table.play(move)
            moves.append(move)
        key = _key(table)
        if key in seen:
            length, earlier = seen[key]
            while next(reversed(seen)) != key:
                seen.popitem()
            del moves[length:]
            table = earlier.copy()
        else:
            seen[key] = (len(moves), table.copy())
    return tuple(moves)


def _key(table: Table) -> object:
    return frozenset(table.columns), frozenset(table.cells)


def _moves_for(table: Table, aim: _Aim) -> list[Move]:
    card, onto = aim
    source, count = table.find(card)
    if source == HOME:
        return []
    if isinstance(onto, Card):
        targets = [table.find(onto)[0]]
    elif onto == "cell":
        targets = table.free_cells()
    else:
        targets = table.empty_columns() if onto == "column" else [HOME]
    if targets[0] == HOME:
        return [move_between(source, HOME)] * count
    return [move_between(source, targets[0], count)]
