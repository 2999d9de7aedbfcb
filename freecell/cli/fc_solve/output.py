"""Positions, moves and verdicts, laid out as fc-solve 5.0 prints them."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from freecell.board import Board
from freecell.cards import RANKS, Card
from freecell.cli.fc_solve.options import POSITIONS_AN_ITERATION, Options
from freecell.moves import FIRST_CELL, HOME, Move, source_of, target_of
from freecell.solver import Result, Status

_BANNER = "-=-=-=-=-=-=-=-=-=-=-=-\n\n"
_SEPARATOR = "\n====================\n\n"
_MOVES_A_LINE = 10
_CELLS_A_LINE = 4
_VERDICTS = {
    Status.SOLVED: "This game is solveable.",
    Status.UNSOLVABLE: "I could not solve this game.",
    Status.UNKNOWN: "Iterations count exceeded.",
}


def report(result: Result, options: Options) -> Iterator[str]:
    """The moves, the verdict and the counts."""
    if result.moves is not None:
        yield from line_of_play(result.board, result.moves, options)
    elif result.status is Status.UNKNOWN and options.hint:
        yield from line_of_play(result.board, result.board.safe_moves(), options)
    yield f"{_VERDICTS[result.status]}\n"
    yield f"Total number of states checked is {iterations(result)}.\n"
    yield f"This scan generated {result.states} states.\n"


def iterations(result: Result) -> int:
    """The positions that were searched, in the unit of --max-iters."""
    return -(-result.states // POSITIONS_AN_ITERATION)


def progress(iteration: int, states: int, board: Board, options: Options) -> str:
    """One report of the search's progress."""
    text = f"Iteration: {iteration}\nDepth: 0\nStored-States: {states}\nScan: \n\n"
    if options.progress_states:
        text += f"{_position(board, options)}\n---------------\n\n\n"
    return text


def line_of_play(board: Board, moves: Sequence[Move], options: Options) -> Iterator[str]:
    """The banner, then the moves, the positions, or both."""
    yield _BANNER
    if options.notation and not options.states:
        for number, move in enumerate(moves, 1):
            yield _notation(board, move, options) + (" " if number % _MOVES_A_LINE else " \n")
            board = board.play(move)
        yield "\n\n"
        return
    if not options.states:
        yield from (f"{_sentence(move)}\n{_SEPARATOR}" for move in moves)
        return
    yield f"{_position(board, options)}\n{_SEPARATOR}"
    for move in moves:
        if options.moves:
            named = options.notation and f"Move: {_notation(board, move, options)} "
            yield f"{named or _sentence(move)}\n\n"
        board = board.play(move)
        yield f"{_position(board, options)}\n{_SEPARATOR}"


def _sentence(move: Move) -> str:
    source, target = source_of(move), target_of(move)
    cards = f"{move.count} cards" if max(source, target) < FIRST_CELL else "a card"
    return f"Move {cards} from {_place(source)} to {_place(target)}"


def _place(place: int) -> str:
    if place == HOME:
        return "the foundations"
    return f"stack {place}" if place < FIRST_CELL else f"freecell {place - FIRST_CELL}"


def _notation(board: Board, move: Move, options: Options) -> str:
    """fc-solve writes no hyphen, and counts only the runs that go into an empty column."""
    text = move.source + move.target
    if options.notation == "extended" and move.count > 1 and not board.columns[target_of(move)]:
        text += f"v{move.count:x}"
    return text


def _position(board: Board, options: Options) -> str:
    ranks = ["0", *(options.ten if rank == "T" else rank for rank in RANKS)]

    def name(card: Card | None) -> str:
        return ranks[card.rank] + card.suit if card else ""

    def row(cards: Sequence[Card | None]) -> str:
        return "".join(f"{name(card):>3} " for card in cards)

    tops = board.foundations
    homes = " ".join(f"{suit}-{ranks[tops[suit]]}" for suit in "HCDS")
    if options.parseable:
        lines = [f"Foundations: {homes} ", f"Freecells: {row(board.cells)}"[:-1]]
        lines += [": " + " ".join(map(name, column)) for column in board.columns]
    else:
        lines = []
        for start in range(0, len(board.cells), _CELLS_A_LINE):
            cells = board.cells[start : start + _CELLS_A_LINE]
            lines += [row(cells), "--- " * len(cells)]
        first, *others = lines or [""]
        lines = [f"{first:24}{homes}", *others, "", "", " -- " * len(board.columns)]
        lines += map(row, zip_longest(*board.columns))
    return "".join(f"{line}\n" for line in lines)
