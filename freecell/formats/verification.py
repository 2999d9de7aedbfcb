"""Checking a written solution, in whichever dialect it is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, SupportsIndex

from freecell._support.checks import counted, one_of
from freecell.board import Board, board_of, table_of
from freecell.cards import Card
from freecell.deals import as_board
from freecell.errors import IllegalMoveError, NotationError
from freecell.formats.notation import (
    ANY_CELL,
    ANY_EMPTY_COLUMN,
    ON_BASE,
    Script,
    Written,
    read_script,
)
from freecell.moves import (
    COLUMNS,
    FIRST_CELL,
    HOME,
    INDEX,
    MAX_CELLS,
    Move,
    move_between,
    place_name,
)
from freecell.rules.table import AutoplayRule, Table, horne, raymond, raymond_clause, run_length

# A notation's dialect is who plays the foundation moves, and then what a bare move into an empty
# column takes: one card, the longest run that can move, or whatever count makes the rest legal.
_AUTOPLAY: dict[str, AutoplayRule | None] = {
    "standard": None,
    "horne": horne,
    "raymond": raymond,
    "raymond-clause": raymond_clause,
}
_NOTATIONS = (*_AUTOPLAY, *(f"{name}+longest" for name in _AUTOPLAY), "standard+any")
_SENTENCES = ("fc-solve", "patsolve", "words")
DIALECTS = _NOTATIONS + _SENTENCES

# "+any" gives up after trying this many moves beyond those written.
_MAX_RETRIED_MOVES = 200_000

# Other counts can carry a mistyped solution a little past its mistake, so "+any" is blamed for a
# failure only when it gets this much further than the fixed dialects.
_ANY_MARGIN = 5


@dataclass(frozen=True, slots=True)
class Verification:
    """A solution whose every move is legal."""

    won: bool
    board: Board
    """Where the moves end."""
    dialect: str
    moves: tuple[Move, ...]
    """Every move played, autoplayed ones included."""


class _Attempt(NamedTuple):
    dialect: str
    done: int
    """How many of the written moves were legal."""
    table: Table
    moves: list[Move]
    fault: str | None


def verify(
    board: Board | SupportsIndex,
    text: str | bytes | Iterable[Move | str],
    *,
    cells: int | None = None,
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
    start = as_board(board, cells)
    if isinstance(text, Iterable) and not isinstance(text, str | bytes | bytearray):
        text = "\n".join(str(item).rstrip() for item in text)
    script = read_script(text)
    if cells is None and script.cells is not None and not isinstance(board, Board):
        if script.cells > MAX_CELLS:
            raise NotationError(f"the title gives {script.cells} cells; the most is {MAX_CELLS}")
        start = start.with_cells(script.cells)
    if not script.moves and not script.is_blank and not start.is_won():
        raise NotationError("no moves found")
    written = _foundation_as_f(script.moves, len(start.cells))
    best: _Attempt | None = None
    for attempt in _attempts(start, written, _candidates(script, dialect)):
        if attempt.fault is None and attempt.table.is_won():
            best = attempt
            break
        margin = _ANY_MARGIN if attempt.dialect.endswith("+any") else 0
        if best is None or attempt.done > best.done + margin:
            best = attempt
    assert best is not None
    if best.fault is not None:
        reason = best.fault + _context(best.dialect, script, board)
        raise IllegalMoveError(reason, number=best.done + 1, move=written[best.done].text)
    return Verification(best.table.is_won(), board_of(best.table), best.dialect, tuple(best.moves))


def _candidates(script: Script, dialect: str | None) -> tuple[str, ...]:
    """The dialects to try, likeliest first."""
    possible = _NOTATIONS if script.form == "standard" else (script.form,)
    if dialect is not None:
        if dialect not in possible and script.moves:
            form = "notation" if script.form == "standard" else f"the dialect {script.form!r}"
            raise NotationError(f"the text is in {form}, not in the dialect {dialect!r}")
        return (dialect,)
    if not script.moves:
        return possible[:1]
    if any(move.size for move in script.moves):
        # A writer that counts some runs means one card where it gives no count.
        return tuple(name for name in possible if "+" not in name)
    return possible


def _foundation_as_f(moves: list[Written], cells: int) -> list[Written]:
    """Read F as the foundation, as some writers mean it, where it cannot be the sixth cell."""
    letter = INDEX["f"]
    if cells > letter - FIRST_CELL or any(m.target == HOME or m.source == letter for m in moves):
        return moves
    return [
        move._replace(target=HOME) if move.target == letter and len(move.text) == 2 else move
        for move in moves
    ]


def _context(dialect: str, script: Script, board: object) -> str:
    """What else may explain a failure."""
    notes = [f"read in the dialect {dialect!r}"] if dialect in _NOTATIONS[1:] else []
    number = not isinstance(board, Board | str)
    if script.deal and number and script.deal.replace(",", "").lstrip("0") != str(board):
        notes.append(f"the title says deal {script.deal}")
    return f" ({'; '.join(notes)})" if notes else ""


def _attempts(start: Board, written: list[Written], dialects: Iterable[str]) -> Iterator[_Attempt]:
    for dialect in dialects:
        name, _, bare = dialect.partition("+")
        if bare == "any":
            yield _search_counts(start, written, dialect)
            continue
        rule = _AUTOPLAY.get(name)
        yield _replay(start, written, dialect, rule, early=True)
        # Programs differ on whether cards go home before the first move.
        if rule and table_of(start).autoplay(rule):
            yield _replay(start, written, dialect, rule, early=False)


def _replay(
    start: Board, written: list[Written], dialect: str, rule: AutoplayRule | None, *, early: bool
) -> _Attempt:
    table = table_of(start)
    moves = table.autoplay(rule) if rule and early else []
    longest = dialect.endswith("+longest")
    for done, given in enumerate(written):
        try:
            options = _meanings(table, given)
            move = options[-1] if longest else options[0]
            table.play(move)
        except IllegalMoveError as error:
            return _Attempt(dialect, done, table, moves, error.reason)
        moves.append(move)
        if rule:
            moves += table.autoplay(rule)
    return _Attempt(dialect, len(written), table, moves, None)


def _search_counts(start: Board, written: list[Written], dialect: str) -> _Attempt:
    """Find the counts that fc-solve's -sn leaves out, by depth-first search."""
    best: _Attempt | None = None
    moves: list[Move] = []
    seen: set[tuple[int, Board]] = set()
    # Where to go on from: the number of moves done, the position, and the next move if chosen.
    stack: list[tuple[int, Table, Move | None]] = [(0, table_of(start), None)]
    budget = len(written) + _MAX_RETRIED_MOVES
    while stack and budget > 0:
        done, table, chosen = stack.pop()
        table = table.copy()
        del moves[done:]
        fault = None
        try:
            for given in written[done:]:
                budget -= 1
                options = [chosen] if chosen else _meanings(table, given)
                chosen = None
                if len(options) > 1:
                    if (key := (len(moves), board_of(table))) not in seen:
                        seen.add(key)
                        stack += [(len(moves), table, option) for option in options]
                    break
                table.play(options[0])
                moves.append(options[0])
            else:
                if table.is_won():
                    return _Attempt(dialect, len(moves), table, moves, None)
        except IllegalMoveError as error:
            fault = error.reason
        ended = fault is not None or len(moves) == len(written)
        if ended and (best is None or len(moves) > best.done):
            best = _Attempt(dialect, len(moves), table, moves.copy(), fault)
    assert best is not None
    return best


def _meanings(table: Table, given: Written) -> list[Move]:
    """What a written move may mean here, fewest cards first. The moves need not be legal."""
    if table.is_won():
        raise IllegalMoveError("the game is already won")
    source, target, count = given.source, given.target, given.size
    if source is None:
        source, count = _find(table, given.cards[0])
        target = _find_target(table, given)
    elif given.cards:
        _check_named(table, given, source)
    if count is not None:
        return [move_between(source, target, count)]
    if source < FIRST_CELL and target < FIRST_CELL and not table.columns[target]:
        most = min(run_length(table.columns[source]), table.max_run(True))
        return [move_between(source, target, count) for count in range(1, max(most, 1) + 1)]
    return [move_between(source, target, table.bare_count(source, target))]


def _find(table: Table, card: Card) -> tuple[int, int]:
    """A named card's place, and how many cards move when it does."""
    place, count = table.find(card)
    if place == HOME:
        raise IllegalMoveError(
            f"{card} is on the foundation, and a card on a foundation stays there"
        )
    if place < FIRST_CELL and count > run_length(table.columns[place]):
        raise IllegalMoveError(f"{card} is covered by {table.top(place)} in {place_name(place)}")
    return place, count


def _find_target(table: Table, given: Written) -> int:
    card = given.cards[0]
    if given.target == ANY_CELL:
        if not table.free_cells():
            cells = counted(len(table.cells), "cell")
            raise IllegalMoveError(f"{card} cannot go to a cell: of {cells}, none is free")
        return table.free_cells()[0]
    if given.target == ANY_EMPTY_COLUMN:
        if not table.empty_columns():
            raise IllegalMoveError(f"{card} cannot go to an empty column: there is none")
        return table.empty_columns()[0]
    if given.target == ON_BASE:
        for place in range(COLUMNS):
            if table.top(place) is given.base:
                return place
        raise IllegalMoveError(f"{card} cannot go on {given.base}, which is not at a column's end")
    return given.target


def _check_named(table: Table, given: Written, source: int) -> None:
    """The cards that a sentence names must be where it says."""
    found = (
        table.columns[source][-len(given.cards) :] if source < FIRST_CELL else (table.top(source),)
    )
    if found != given.cards:
        has = " ".join(str(card) for card in found if card) or "no card"
        raise IllegalMoveError(
            f"{place_name(source)} has {has} to move, not {' '.join(map(str, given.cards))}"
        )
    if given.base and table.top(given.target) is not given.base:
        raise IllegalMoveError(f"{given.base} is not at the end of {place_name(given.target)}")
