"""Moves as text."""

from collections.abc import Iterable, Iterator

from freecell._support.checks import one_of
from freecell.board import (
    Board,
    autoplay,
    empty_columns,
    free_cells,
    moving_cards,
    read_move,
    run_length,
    top,
)
from freecell.deals import AnyDeal, as_board
from freecell.moves import FIRST_CELL, Move, listed, move_between, place_name, source_of, target_of
from freecell.plans import carry
from freecell.rules import Rules

STYLES = ("standard", "words")
# The rules by which programs send cards home, the commonest first. The last suits every game.
AUTOPLAYS = ("horne", "raymond", "raymond-clause", "safe")

_MOVES_A_LINE = 10


def format_moves(
    board: AnyDeal,
    moves: Iterable[Move | str],
    *,
    style: str = "standard",
    cells: int | None = None,
    rules: Rules | str | None = None,
    scheme: str | None = None,
) -> str:
    """Legal moves from a board or a deal, as text that `verify` reads back.

    The style "standard" is notation, ten moves a line; "words" is a numbered sentence for each
    move. `cells`, `rules` and `scheme` are as for `deal`.
    """
    one_of(style, "style", STYLES)
    start, given = as_board(board, cells, rules, scheme), listed(moves)
    start.play(*given)  # for an error that numbers the illegal move
    if style == "standard" and set(map(type, given)) == {Move}:
        return join_moves(list(map(str, given)), style)
    return join_moves([text for text, _ in follow(start, given, style)], style)


def move_words(board: Board, move: Move) -> str:
    """One legal move as a sentence, with no number before it."""
    source, target = source_of(move), target_of(move)
    cards = " ".join(map(str, moving_cards(board, source, move.count)))
    where = place_name(target)
    if target < FIRST_CELL:
        base = top(board, target)
        where = f"{base} in {where}" if base else f"empty {where}"
    return f"Move {cards} from {place_name(source)} to {where}"


def join_moves(texts: list[str], style: str) -> str:
    """Moves that are already written in a style, as the lines of a solution."""
    if style == "words":
        width = len(str(len(texts)))
        return "\n".join(f"{number:{width}}. {text}" for number, text in enumerate(texts, 1))
    starts = range(0, len(texts), _MOVES_A_LINE)
    return "\n".join(" ".join(texts[start : start + _MOVES_A_LINE]) for start in starts)


def follow(board: Board, moves: Iterable[Move | str], style: str) -> Iterator[tuple[str, Board]]:
    """Each move as text, with the board after it."""
    for given in moves:
        move = read_move(board, given)
        yield _text(board, move, style), (board := board.play(move))


def follow_with_autoplay(
    board: Board, win: Iterable[Move], style: str, rule: str
) -> Iterator[tuple[str, Board]]:
    """Like `follow`, for a player whose game sends cards home by a rule after each move.

    "horne" is the rule of classic Windows, so a run that Windows cannot move goes in parts.
    """
    plan = tuple(win)
    while plan:
        if rule == "horne" and not _windows_moves(board, plan[0]):
            plan = _in_parts(board, plan[0]) + plan[1:]
        automatic, after = autoplay(board.play(plan[0]), rule)
        yield _text(board, plan[0], style), after
        plan, board = carry(plan, board, (plan[0], *automatic)), after


def autoplays(rules: Rules) -> tuple[str, ...]:
    """The rules by which other programs send cards home in a game."""
    return AUTOPLAYS[:-1] if rules.build == "alternate" else AUTOPLAYS[-1:]


def _windows_moves(board: Board, move: Move) -> bool:
    """Windows adds for an empty column where others double, and fills one by its longest run."""
    if move.count == 1:
        return True
    most = len(free_cells(board)) + 1
    if top(board, target_of(move)):
        return move.count <= most * (len(empty_columns(board)) + 1)
    return move.count == min(most, run_length(board.columns[source_of(move)], board.rules))


def _in_parts(board: Board, move: Move) -> tuple[Move, ...]:
    """A run's move with as much as the cells allow parked in an empty column; else card by card."""
    source, target, parked = source_of(move), target_of(move), len(free_cells(board)) + 1
    for spare in empty_columns(board):
        if spare != target and move.count > parked:
            there, back = move_between(source, spare, parked), move_between(spare, target, parked)
            rest = move_between(source, target, move.count - parked)
            if board.is_legal(there) and board.play(there).is_legal(rest):
                return there, rest, back
    return board.expand([move])


def _text(board: Board, move: Move, style: str) -> str:
    return move_words(board, move) if style == "words" else str(move)
