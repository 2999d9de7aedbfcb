"""Checking a written solution, in whichever dialect it is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from freecell._support.checks import one_of
from freecell.board import Board
from freecell.deals import AnyDeal, Deal, as_deal
from freecell.errors import FreeCellError, IllegalMoveError, NotationError
from freecell.formats.decoding import Line, Source, Text, check_source, given_text, open_text
from freecell.formats.games import Options, check_options
from freecell.formats.solutions.dialects import DIALECTS, Dialect, best_attempt
from freecell.formats.solutions.script import MAX_MOVES
from freecell.formats.solutions.texts import MAX_LINE, MAX_SOLUTION_TEXT, Solution, entries, joined
from freecell.formats.tables import Row, Table
from freecell.formats.tables.delimited import csv_table, find_header, first_lines
from freecell.formats.tables.objects import is_json_table, json_table
from freecell.moves import Move
from freecell.rules import Rules

# An entry of a file of solutions has more moves than this; "#11" before fewer numbers a line.
_LINE_OF_MOVES = 10

_parse_move = lru_cache(maxsize=4096)(Move.parse)

# An entry's deal and line, and a call that reads the rest, which may fail for this entry alone.
_Entry = tuple[int | None, int, Callable[[], tuple[Deal, Solution]]]


@dataclass(frozen=True)
class Verification:
    """A solution whose every move is legal, up to a win if there is one. It is true if it wins."""

    won: bool
    """Whether the moves win."""
    board: Board
    """Where the moves end."""
    dialect: str
    """The form of the text, and what its writer left unsaid."""
    moves: tuple[Move, ...]
    """Every move played, autoplayed ones included."""
    surplus: int = 0
    """How many moves are written after the win. They are not played."""

    def __bool__(self) -> bool:
        return self.won


class CheckedSolution(NamedTuple):
    """One entry of a file of solutions. It has either a `verification` or an `error`."""

    deal: int | None
    """None for a table's row that has a layout and no number."""
    line: int
    """The line that the entry starts on, or its place in a JSON list."""
    verification: Verification | None
    error: FreeCellError | None

    @property
    def won(self) -> bool:
        return bool(self.verification)

    def __bool__(self) -> bool:
        return self.won


def verify(
    board: AnyDeal,
    text: str | bytes | Iterable[Move | str],
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    dialect: str | None = None,
) -> Verification:
    """Replay a written solution on a board or a deal.

    The text may also be a file of solutions or a table of results, of which the deal's own entry
    is read. For a plain number, it may name the game, unless `cells`, `rules` or `scheme` does.

    Without `dialect`, each is tried and the first that wins is reported, or else the one that
    gets furthest. Unreadable text raises NotationError. An illegal move raises IllegalMoveError,
    which names the move's number, the cards and the rule. Legal moves that stop short of a win
    give `won=False`. docs/formats.md lists the forms and the dialects.
    """
    _check_dialect(dialect)
    options = check_options(cells, rules, scheme)
    if isinstance(board, Board | Deal):
        board = as_deal(board, cells, rules, scheme)
        options = Options(None, board.rules, board.scheme)
    if isinstance(text, Iterable) and not isinstance(text, str | bytes | bytearray):
        text = joined(text)
    if isinstance(text, str) and len(text) < MAX_LINE and dialect is None:
        with suppress(ValueError):
            if won := _plain_win(as_deal(board, *options[:3]).board, text):
                return won
    found = _table_or_lines(given_text(text, MAX_SOLUTION_TEXT, "a solution", NotationError))
    if isinstance(found, Table):
        deal, solution = _in_row(*_own_row(found, board, options))
        return _verify(deal.board, solution, dialect)
    solution = Solution(found)
    deal = as_deal(board, *options.over(solution.titled_game(options))[:3])
    with suppress(NotationError):
        listed = list(entries(solution.lines))
        for digits, own, heading in listed if listed[1:] else ():
            if digits == str(deal.number) and len(own.script(deal.board).moves) > _LINE_OF_MOVES:
                with suppress(FreeCellError):
                    # In one whole win, "#1" and "#2" only number its parts.
                    if (whole := _verify(deal.board, solution, dialect)) and not whole.surplus:
                        return whole
                deal, solution = _titled(board, own, heading, options)
                break
    title = solution.titled_deal()
    is_other = deal.number is not None and title is not None and int(title) != deal.number
    return _verify(deal.board, solution, dialect, [f"the title says deal {title}"] * is_other)


def verify_file(
    path: Source,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
    dialect: str | None = None,
) -> Iterator[CheckedSolution]:
    """Check each solution in a file where each starts with its deal's number, as in "#617".

    The file may instead be a table of results or a pack, of which each row that claims a win is
    checked. `path` may also be an open file, and the options are as for `verify`. A faulty
    solution gives its error, and the rest go on.
    """
    check_source(path)
    _check_dialect(dialect)
    return _check_file(path, check_options(cells, rules, scheme), dialect)


def _check_file(path: Source, options: Options, dialect: str | None) -> Iterator[CheckedSolution]:
    with open_text(path, NotationError) as text:
        for number, line, read in _entries(_table_or_lines(text), options):
            verification = error = None
            try:
                deal, solution = read()
                moves = " ".join(line for _, line in solution.lines)
                won = None if dialect else _plain_win(deal.board, moves)
                verification = won or _verify(deal.board, solution, dialect)
            except ValueError as fault:
                error = fault if isinstance(fault, FreeCellError) else NotationError(str(fault))
            yield CheckedSolution(number, line, verification, error)


def _entries(found: Table | Iterable[Line], options: Options) -> Iterator[_Entry]:
    if not isinstance(found, Table):
        for digits, own, heading in entries(found):
            yield int(digits), own.lines[0][0], partial(_titled, int(digits), own, heading, options)
        return
    deal = None
    for row in found:
        if row["status"].lower() not in ("unsolvable", "unknown"):
            deal = found.deal(row, *options[:3])
            yield deal.number, row.number, partial(_in_row, deal, row)
    if deal is None:
        raise NotationError("the table has no solution to check")


def _check_dialect(dialect: str | None) -> None:
    if dialect is not None:
        one_of(dialect, "dialect", DIALECTS)


def _titled(
    given: AnyDeal, own: Solution, heading: Solution, options: Options
) -> tuple[Deal, Solution]:
    said = heading.titled_game(options).updated(own.titled_game(options))
    return as_deal(given, *options.over(said)[:3]), own


def _table_or_lines(text: Text) -> Table | Iterable[Line]:
    """The table, if a text is one of results, and otherwise its lines."""
    if is_json_table(text.head):
        return json_table(text)
    lines = text.lines(MAX_LINE)
    head = list(first_lines(lines))
    header = find_header([line for line in head if "deal" in line[1].lower()], ["deal"])
    if header and {"moves", "solution"}.intersection(header.names):
        return csv_table(header, chain(head, lines), NotationError)
    return chain(head, lines)


def _own_row(table: Table, given: AnyDeal, options: Options) -> tuple[Deal, Row]:
    """The first row of a deal or a board, with the deal in that row's game."""
    faults = []
    for row in table:
        try:
            listed = table.deal(row, *options[:3])
        except NotationError as fault:  # perhaps only because it is of another game
            faults.append(f" ({fault})")
            continue
        with suppress(ValueError):
            own = as_deal(given, None, listed.rules, listed.scheme)
            if own.board == listed.board:
                return own, row
    raise NotationError("the table has no row for this deal" + "".join(faults[:1]))


def _in_row(deal: Deal, row: Row) -> tuple[Deal, Solution]:
    moves = row["moves"] or row["solution"]
    if not moves and row["length"] != "0":
        raise NotationError(f"{row.place} has no moves")
    return deal, Solution([(row.number, moves)])


def _plain_win(board: Board, text: str) -> Verification | None:
    """A short cut for a text that is only a win in notation, as the library itself writes it."""
    words = text.split(maxsplit=MAX_MOVES)
    with suppress(FreeCellError):
        moves = tuple(map(_parse_move, words))
        if len(moves) <= MAX_MOVES and (end := board.play(*moves)).is_won():
            return Verification(True, end, "standard", moves)
    return None


def _verify(
    start: Board, solution: Solution, dialect: str | None, notes: Iterable[str] = ()
) -> Verification:
    script = solution.script(start)
    if not script.moves and not solution.is_blank() and not start.is_won():
        raise NotationError("no moves found")
    written, best = script.moves, best_attempt(start, script, dialect)
    if best.fault is not None:
        if best.dialect != Dialect(script.form):
            notes = [f"read in the dialect {best.dialect.name!r}", *notes]
        context = "; ".join(notes)
        reason = f"{best.fault} ({context})" if context else best.fault
        raise IllegalMoveError(reason, number=best.done + 1, move=written[best.done].text)
    end, surplus = best.board, len(written) - best.done
    return Verification(end.is_won(), end, best.dialect.name, tuple(best.moves), surplus)
