"""Finding the dialect of a written solution, by replaying it in each."""

from collections.abc import Iterable, Iterator

from freecell.board import Board, autoplay
from freecell.errors import NotationError
from freecell.formats.solutions.replay import Attempt, Dialect, replay
from freecell.formats.solutions.script import Script, Written
from freecell.formats.writing import AUTOPLAYS, autoplays
from freecell.moves import FIRST_CELL, HOME, INDEX, Place
from freecell.rules import Rules

_FORMS = ("standard", "fc-solve", "patsolve", "words", "assignment", "positions")

# Other counts can carry a mistyped solution a little past its mistake, so "+any" is blamed for a
# failure only when it gets this much further than the fixed dialects.
_ANY_MARGIN = 5


def _dialects(form: str, rules: Iterable[str]) -> list[Dialect]:
    """A form's dialects under these rules of autoplay, likeliest first."""
    bares = ("", "longest", "cells", "any") if form == "standard" else ("",)
    names = ("",) if form == "positions" else ("", *rules)
    return [Dialect(form, name, bare) for bare in bares for name in names]


_BY_NAME = {each.name: each for form in _FORMS for each in _dialects(form, AUTOPLAYS)}
DIALECTS = tuple(_BY_NAME)


def best_attempt(start: Board, script: Script, dialect: str | None) -> Attempt:
    """The replay to report, in the dialect of this name or else in the one that fits best."""
    written = _foundation_as_f(script.moves, len(start.cells))
    return _best(_attempts(start, written, _candidates(script, dialect, start.rules)), len(written))


def _candidates(script: Script, dialect: str | None, rules: Rules) -> list[Dialect]:
    """The dialects to try, likeliest first."""
    if dialect is not None:
        if _BY_NAME[dialect].form != script.form and script.moves:
            form = "notation" if script.form == "standard" else f"the dialect {script.form!r}"
            raise NotationError(f"the text is in {form}, not in the dialect {dialect!r}")
        return [_BY_NAME[dialect]]
    possible = _dialects(script.form, autoplays(rules))
    if not script.moves:
        return possible[:1]
    if any(move.size for move in script.moves):
        # A writer that counts some runs means one card where it gives no count.
        bares = ("", "any") if any(move.other for move in script.moves) else ("",)
        return [each for each in possible if each.bare in bares]
    return possible


def _attempts(start: Board, written: list[Written], dialects: list[Dialect]) -> Iterator[Attempt]:
    for dialect in dialects:
        yield replay(start, written, dialect, early=True)
        # Programs differ on whether cards go home before the first move.
        if dialect.autoplay and autoplay(start, dialect.autoplay)[0]:
            yield replay(start, written, dialect, early=False)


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
