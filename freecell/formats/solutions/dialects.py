"""Finding the dialect of a written solution, by replaying it in each.

A dialect says who plays the foundation moves, and what a bare move into an empty column takes.
"""

from collections.abc import Iterable
from typing import NamedTuple

from freecell._support.checks import counted
from freecell.board import (
    Board,
    autoplay,
    bare_count,
    empty_columns,
    find,
    free_cells,
    may_fill,
    run_length,
    top,
)
from freecell.cards import Card
from freecell.errors import IllegalMoveError, NotationError
from freecell.formats.solutions.script import ANY_CELL, ANY_EMPTY_COLUMN, ON_BASE, Script, Written
from freecell.formats.writing import AUTOPLAYS, autoplays
from freecell.moves import FIRST_CELL, HOME, INDEX, Move, Place, move_between, place_name

_FORMS = ("standard", "fc-solve", "patsolve", "words", "assignment", "positions")

# Other counts can carry a mistyped solution a little past its mistake, so "+any" is blamed for a
# failure only when it gets this much further than the fixed dialects.
_ANY_MARGIN = 5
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
    board: Board
    moves: list[Move]
    fault: str | None
    """The rule that the next written move breaks."""


def _dialects(form: str, rules: Iterable[str]) -> list[Dialect]:
    """A form's dialects under these rules of autoplay, likeliest first."""
    bares = ("", "longest", "cells", "any") if form == "standard" else ("",)
    names = ("",) if form == "positions" else ("", *rules)
    return [Dialect(form, name, bare) for bare in bares for name in names]


_BY_NAME = {each.name: each for form in _FORMS for each in _dialects(form, AUTOPLAYS)}
DIALECTS = tuple(_BY_NAME)


def best_attempt(start: Board, script: Script, name: str | None) -> Attempt:
    """The replay to report, in the dialect of this name or else in the one that fits best."""
    dialects = _dialects(script.form, autoplays(start.rules))
    if name is not None:
        dialects = [_BY_NAME[name]]
        if dialects[0].form != script.form and script.moves:
            form = "notation" if script.form == "standard" else f"the dialect {script.form!r}"
            raise NotationError(f"the text is in {form}, not in the dialect {name!r}")
    elif any(move.size for move in script.moves):
        # A writer that counts some runs means one card where it gives no count.
        bares = ("", "any") if any(move.other for move in script.moves) else ("",)
        dialects = [each for each in dialects if each.bare in bares]
    written = _foundation_as_f(script.moves, len(start.cells))
    attempts = (
        _replay(start, written, dialect, early=early)
        for dialect in (dialects if written else dialects[:1])
        # Programs differ on whether cards go home before the first move.
        for early in (True, False)
        if early or autoplay(start, dialect.autoplay or "off")[0]
    )
    return _best(attempts, len(written))


def _best(attempts: Iterable[Attempt], written: int) -> Attempt:
    """The first to win with its last move; else a win with moves to spare; else the furthest."""
    wins, furthest = [], None
    for attempt in attempts:
        if attempt.board.is_won():
            if attempt.done == written:
                return attempt
            wins.append(attempt)
        elif furthest is None or attempt.done > furthest.done + _margin(attempt):
            furthest = attempt
    # Moves that are all legal as they stand are not reread so as to make some of them surplus.
    if furthest and (not wins or (furthest.fault is None and not furthest.dialect.autoplay)):
        return furthest
    return max(wins, key=lambda attempt: attempt.done - _margin(attempt))


def _margin(attempt: Attempt) -> int:
    return _ANY_MARGIN if attempt.dialect.bare == "any" else 0


def _foundation_as_f(moves: list[Written], cells: int) -> list[Written]:
    """Read F as the foundation, as some writers mean it, where it cannot be the sixth cell."""
    letter = INDEX[Place.CELL_F]
    if cells > letter - FIRST_CELL or any(m.target == HOME or m.source == letter for m in moves):
        return moves
    return [
        move._replace(target=HOME) if move.target == letter and " " not in move.text else move
        for move in moves
    ]


def _replay(start: Board, written: list[Written], dialect: Dialect, *, early: bool) -> Attempt:
    """The attempt that gets furthest, by depth-first search where a move has several meanings.

    With `early`, autoplay has a turn before the first move. A win ends the play at once.
    """
    rule = dialect.autoplay or "off"
    opening, board = autoplay(start, rule if early else "off")
    moves = list(opening)
    best: Attempt | None = None
    seen: set[tuple[int, Board]] = set()
    # Where to go on from: the moves done and played, the position, and the next move if chosen.
    stack: list[tuple[int, int, Board, Move | None]] = [(0, len(moves), board, None)]
    budget = len(written) + _MAX_RETRIED_MOVES // (4 if dialect.autoplay else 1)
    while stack and budget > 0:
        done, played, board, move = stack.pop()
        del moves[played:]
        fault = None
        while done < len(written) and not board.is_won():
            budget -= 1
            try:
                if move is None:
                    *others, move = _choices(board, written[done], dialect.bare)
                    if others and (key := (done, board)) in seen:
                        break
                    if others:
                        seen.add(key)
                        stack += [(done, len(moves), board, other) for other in others]
                board = board.play(move)
            except IllegalMoveError as error:
                fault = error.reason
                break
            automatic, board = autoplay(board, rule)
            moves += [move, *automatic]
            done, move = done + 1, None
        ended = fault or done == len(written) or board.is_won()
        if ended and (not best or (board.is_won(), done) > (best.board.is_won(), best.done)):
            best = Attempt(dialect, done, board, moves.copy(), fault)
            if board.is_won() and done == len(written):
                break
    assert best is not None
    return best


def _choices(board: Board, given: Written, bare: str) -> list[Move]:
    """The meanings of a written move that a dialect tries, the last one first."""
    meanings = _meanings(board, given)
    if given.other:
        source, target = given.other
        meanings += _meanings(board, given._replace(source=source, target=target))
        meanings = [move for move in meanings if board.is_legal(move)] or meanings
    if bare == "cells":
        most = len(free_cells(board)) + 1
        return [move for move in meanings if move.count <= most][-1:] or meanings[:1]
    return meanings if bare == "any" else meanings[-1:] if bare == "longest" else meanings[:1]


def _meanings(board: Board, given: Written) -> list[Move]:
    """What a written move may mean here, fewest cards first. The moves need not be legal."""
    source, target = given.source, given.target
    if source is None:
        source, count = _find(board, given.cards[0])
        return [move_between(source, _find_target(board, given), count)]
    counts = [given.size or bare_count(board, source, target)]
    if not given.size and source < len(board.columns) and target in empty_columns(board):
        pile = board.columns[source]
        most = min(run_length(pile, board.rules), board.max_run(to_empty=True))
        counts = [n for n in range(1, most + 1) if may_fill(board.rules, pile[-n])] or counts
    if given.cards:
        counts = _counts_with_cards(board, given, source, counts)
    return [move_between(source, target, count) for count in counts]


def _find(board: Board, card: Card) -> tuple[int, int]:
    """A named card's place, and how many cards move when it does."""
    place, count = find(board, card)
    if place == HOME:
        raise IllegalMoveError(
            f"{card} is on the foundation, and a card on a foundation stays there"
        )
    if place < FIRST_CELL and count > run_length(board.columns[place], board.rules):
        raise IllegalMoveError(f"{card} is covered by {top(board, place)} in {place_name(place)}")
    return place, count


def _find_target(board: Board, given: Written) -> int:
    card = given.cards[0]
    if given.target == ON_BASE:
        for place in range(len(board.columns)):
            if top(board, place) is given.base:
                return place
        raise IllegalMoveError(f"{card} cannot go on {given.base}, which is not at a column's end")
    if given.target == ANY_CELL:
        cells = counted(len(board.cells), "cell")
        free, fault = free_cells(board), f"a cell: of {cells}, none is free"
    elif given.target == ANY_EMPTY_COLUMN:
        free, fault = empty_columns(board), "an empty column: there is none"
    else:
        return given.target
    if not free:
        raise IllegalMoveError(f"{card} cannot go to {fault}")
    return given.wish if given.wish is not None and given.wish in free else free[0]


def _counts_with_cards(board: Board, given: Written, source: int, counts: list[int]) -> list[int]:
    """The counts that move the cards that the text names, which must be where it says."""
    pile = board.columns[source] if source < len(board.columns) else (top(board, source),)
    if given.size:
        fitting = counts if pile[-given.size :] == given.cards else []
    else:
        fitting = [count for count in counts if set(given.cards) <= set(pile[-count:])]
    if not fitting:
        has = " ".join(str(card) for card in pile[-counts[-1] :] if card) or "no card"
        raise IllegalMoveError(
            f"{place_name(source)} has {has} to move, not {' '.join(map(str, given.cards))}"
        )
    if given.base and top(board, given.target) is not given.base:
        raise IllegalMoveError(f"{given.base} is not at the end of {place_name(given.target)}")
    return fitting
