"""Checking a written solution, in whichever dialect it is."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import NamedTuple, SupportsIndex

from freecell._support.checks import one_of
from freecell.board import Board, board_of, table_of
from freecell.deals import SCHEMES, as_board, deal, parse_deal
from freecell.errors import FreeCellError, IllegalMoveError, NotationError
from freecell.formats.decoding import Source, file_lines
from freecell.formats.solutions.replay import (
    AUTOPLAYS,
    Attempt,
    Dialect,
    autoplay_rule,
    autoplays,
    replay,
)
from freecell.formats.solutions.script import Script, Written
from freecell.formats.solutions.texts import MAX_LINE, Text, Title, entries, read_text
from freecell.moves import FIRST_CELL, HOME, INDEX, Move, Place
from freecell.rules import Rules, resolve

_FORMS = ("standard", "fc-solve", "patsolve", "words", "assignment", "positions")

# Other counts can carry a mistyped solution a little past its mistake, so "+any" is blamed for a
# failure only when it gets this much further than the fixed dialects.
_ANY_MARGIN = 5

# An entry of a file of solutions has more moves than this; "#11" before fewer numbers a line.
_LINE_OF_MOVES = 10


def _dialects(form: str, rules: Iterable[str]) -> list[Dialect]:
    """A form's dialects under these rules of autoplay, likeliest first."""
    bares = ("", "longest", "cells", "any") if form == "standard" else ("",)
    names = ("",) if form == "positions" else ("", *rules)
    return [Dialect(form, name, bare) for bare in bares for name in names]


_BY_NAME = {each.name: each for form in _FORMS for each in _dialects(form, AUTOPLAYS)}
DIALECTS = tuple(_BY_NAME)


@dataclass(frozen=True)
class Verification:
    """A solution whose every move is legal, up to a win if there is one."""

    won: bool
    board: Board
    """Where the moves end."""
    dialect: str
    moves: tuple[Move, ...]
    """Every move played, autoplayed ones included."""
    surplus: int = 0
    """How many moves are written after the win. They are not played."""

    def __getstate__(self) -> list[object]:
        return [getattr(self, field.name) for field in fields(self)]

    def __setstate__(self, state: list[object]) -> None:
        # The first release pickled the first four fields.
        vars(self).update(zip((field.name for field in fields(self)), state, strict=False))


class CheckedSolution(NamedTuple):
    """One entry of a file of solutions. It has either a `verification` or an `error`."""

    deal: int
    line: int
    """The line that the entry starts on."""
    verification: Verification | None
    error: FreeCellError | None

    @property
    def won(self) -> bool:
        return self.verification is not None and self.verification.won


def verify(
    board: Board | SupportsIndex,
    text: str | bytes | Iterable[Move | str],
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    dialect: str | None = None,
) -> Verification:
    """Replay a written solution on a board or a deal.

    Without `dialect`, each is tried and the first that wins is reported, or else the one that
    gets furthest. Unreadable text raises NotationError. An illegal move raises IllegalMoveError,
    which names the move's number, the cards and the rule. Legal moves that stop short of a win
    give `won=False`. docs/formats.md lists the forms and the dialects.
    """
    if dialect is not None:
        one_of(dialect, "dialect", DIALECTS)
    start = as_board(board, cells, rules)
    solution = read_text(text)
    if isinstance(board, Board):
        return _verify(start, solution, dialect)
    number = parse_deal(board)[0] if isinstance(board, str) else int(board)
    solution = _own_entry(solution, number, start, dialect)
    title = solution.title()
    if game := _titled_game(title, cells, rules):
        start = as_board(board, None, game)
    other = title.deal is not None and int(title.deal.replace(",", "")) != number
    return _verify(start, solution, dialect, [f"the title says deal {title.deal}"] * other)


def verify_file(
    path: Source,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str = "microsoft",
    dialect: str | None = None,
) -> Iterator[CheckedSolution]:
    """Check each solution in a file where each starts with its deal's number, as in "#617".

    `path` may also be an open file. A faulty solution gives its error, and the rest go on.
    """
    one_of(scheme, "scheme", SCHEMES)
    resolve(rules, cells)
    if dialect is not None:
        one_of(dialect, "dialect", DIALECTS)

    def check(digits: str, solution: Text) -> CheckedSolution:
        number, line = int(digits.replace(",", "")), solution.lines[0][0]
        try:
            game = _titled_game(solution.title(), cells, rules) or resolve(rules, cells)
            verification = _verify(deal(number, rules=game, scheme=scheme), solution, dialect)
        except FreeCellError as error:
            return CheckedSolution(number, line, None, error)
        except ValueError as error:
            return CheckedSolution(number, line, None, NotationError(str(error)))
        return CheckedSolution(number, line, verification, None)

    return (check(*entry) for entry in entries(file_lines(path, MAX_LINE, NotationError)))


def _own_entry(solution: Text, number: int, start: Board, dialect: str | None) -> Text:
    """A deal's entry, if the text is a file of solutions; otherwise the whole text."""
    with suppress(NotationError):
        found = list(entries(solution.lines))
        own = next((text for digits, text in found if digits.replace(",", "") == str(number)), None)
        if own and found[1:] and len(own.script(start).moves) > _LINE_OF_MOVES:
            return solution if _wins_exactly(start, solution, dialect) else own
    return solution


def _wins_exactly(start: Board, solution: Text, dialect: str | None) -> bool:
    """Whether a text is one whole win, so that "#1" and "#2" in it only number its parts."""
    try:
        verification = _verify(start, solution, dialect)
    except FreeCellError:
        return False
    return verification.won and not verification.surplus


def _titled_game(title: Title, cells: int | None, rules: Rules | str | None) -> Rules | None:
    """The game, if the title says something about it that the caller does not."""
    if rules is not None or (title.rules is None and (title.cells is None or cells is not None)):
        return None
    try:
        return resolve(title.rules or Rules(), title.cells if cells is None else cells)
    except ValueError as error:
        raise NotationError(f"in the title, {error}") from None


def _verify(
    start: Board, solution: Text, dialect: str | None, notes: Iterable[str] = ()
) -> Verification:
    script = solution.script(start)
    if not script.moves and not solution.is_blank() and not start.is_won():
        raise NotationError("no moves found")
    written = _foundation_as_f(script.moves, len(start.cells))
    best = _best(_attempts(start, written, _candidates(script, dialect, start.rules)), len(written))
    if best.fault is not None:
        if best.dialect != Dialect(script.form):
            notes = [f"read in the dialect {best.dialect.name!r}", *notes]
        context = "; ".join(notes)
        reason = f"{best.fault} ({context})" if context else best.fault
        raise IllegalMoveError(reason, number=best.done + 1, move=written[best.done].text)
    end = board_of(best.table)
    surplus = len(written) - best.done
    return Verification(end.is_won(), end, best.dialect.name, tuple(best.moves), surplus)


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
        name = dialect.autoplay
        if name and table_of(start).autoplay(autoplay_rule(name, start.rules)):
            yield replay(start, written, dialect, early=False)


def _best(attempts: Iterable[Attempt], written: int) -> Attempt:
    """The first to win with its last move; else a win with moves to spare; else the furthest."""
    wins, furthest = [], None
    for attempt in attempts:
        if attempt.table.is_won():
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
