"""A position of FreeCell or one of its relatives."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Protocol, TypeVar, final

from freecell._support.checks import counted, quote, whole_number
from freecell.cards import CODES, DECK, RANKS, SUITS, Card
from freecell.errors import BoardError, IllegalMoveError, NotationError
from freecell.moves import FIRST_CELL, MAX_CELLS, MOST_CELLS, Move, place_name
from freecell.rules import DEFAULT_CELLS as DEFAULT_CELLS
from freecell.rules import (
    FREECELL,
    Rules,
    engine_code,
    is_freecell,
    resolve,
    same_play,
    with_cell_count,
)
from freecell.rules import check_cells as check_cells
from freecell.rules.table import Table, safe_rule

__all__ = ["Board"]

_LONGEST_ITERATOR = 10**6  # so that an endless one is refused

_T = TypeVar("_T")


@final
class Board:
    """An immutable position: columns, cells and four foundations, under some rules.

    `columns` lists each column's cards, deepest first, as `Card`s or names. `cells` has a card
    or None for each cell, and is all empty if left out. `foundations` maps a suit to its top rank;
    a suit left out is empty. Every card must be there exactly once. Without `rules` the game is
    FreeCell, with eight columns and zero to seven cells.
    """

    __slots__ = ("_cells", "_columns", "_homes", "_rules")

    _columns: tuple[tuple[Card, ...], ...]
    _cells: tuple[Card | None, ...]
    _homes: tuple[int, ...]
    _rules: Rules

    def __new__(
        cls,
        columns: Iterable[Iterable[Card | str]],
        cells: Iterable[Card | str | None] | None = None,
        foundations: Mapping[str, int] | None = None,
        *,
        rules: Rules | str | None = None,
    ) -> Board:
        game = resolve(rules)
        piles = [tuple(map(_card, _items(pile, "a column"))) for pile in _items(columns, "columns")]
        given = [None] * game.cells if cells is None else _items(cells, "cells")
        held = [None if card is None else _card(card) for card in given]
        homes = _homes({} if foundations is None else foundations)
        _check_columns(len(piles), game)
        if rules is None and len(held) > MAX_CELLS:
            raise BoardError(f"{len(held)} cells where at most {MAX_CELLS} are allowed")
        if rules is not None and len(held) != game.cells:
            raise BoardError(f"{counted(len(held), 'cell')} where {game} has {game.cells}")
        placed = [entry for index, pile in enumerate(piles) for entry in _with_places(pile, index)]
        placed += [(card, place_name(index)) for index, card in enumerate(held, FIRST_CELL) if card]
        if faults := card_faults(placed, homes):
            raise BoardError("; ".join(faults))
        return unchecked_board(piles, held, homes, game)

    @staticmethod
    def parse(
        text: str | bytes,
        *,
        cells: int | None = None,
        rules: Rules | str | None = None,
        layout: str = "auto",
    ) -> Board:
        """Read one board, in any form that docs/formats.md shows.

        The game is FreeCell with four cells unless `cells`, `rules` or the text says otherwise.
        `layout` is "columns" (a column a line), "rows" (as on screen) or "auto", which refuses a
        text that could be either. Any fault in the text raises BoardError.
        """
        return _formats().parse_board(text, cells=cells, rules=rules, layout=layout)

    @property
    def rules(self) -> Rules:
        """The rules that this position is played by."""
        return self._rules

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The columns, each with its deepest card first."""
        return self._columns

    @property
    def cells(self) -> tuple[Card | None, ...]:
        """A card or None for each cell."""
        return self._cells

    @property
    def foundations(self) -> dict[str, int]:
        """Each suit's top rank, 0 when empty. The dict is a copy."""
        return dict(zip(SUITS, self._homes, strict=True))

    def is_won(self) -> bool:
        """Whether every card is on its foundation."""
        return sum(self._homes) == len(DECK)

    def max_run(self, *, to_empty: bool = False) -> int:
        """The longest run that the free space can move onto a card, or into an empty column.

        The latter is 0 when no column is empty or none may be filled. Unlimited runs give 13.
        """
        return table_of(self).max_run(bool(to_empty))

    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move, runs included.

        Of several empty cells or empty columns, only the first is listed as a target. Moves from
        cell to cell are left out.
        """
        return tuple(table_of(self).legal_moves())

    def safe_moves(self) -> tuple[Move, ...]:
        """The foundation moves, in playing order, that can never lose the game."""
        return tuple(table_of(self).autoplay(safe_rule(self._rules)))

    def parse_move(self, move: Move | str) -> Move:
        """The legal move that notation means here, with its count.

        A bare "26" takes as many cards as fit the target's card, or one into an empty column.
        Where only kings fill columns, it takes the king's whole run there.
        """
        table = table_of(self)
        move = table.read(move)
        table.play(move)
        return move

    def play(self, *moves: Move | str) -> Board:
        """The board after these moves, each a `Move` or notation. None is added."""
        table = table_of(self)
        replay(table, moves, table.play)
        return board_of(table)

    def expand(self, moves: Iterable[Move | str]) -> tuple[Move, ...]:
        """The same play as single-card moves, each run by the fewest steps through free space.

        Where runs are unlimited, a run needs no free space and is one move, so it stays whole.
        """
        table = table_of(self)
        return tuple(step for steps in replay(table, moves, table.single_steps) for step in steps)

    def with_cells(self, cells: int) -> Board:
        """The same position with another number of cells.

        Cards keep their cells; one whose cell is taken away goes to the first free one.
        """
        plain = is_freecell(self._rules) and len(self._cells) <= MAX_CELLS
        count = check_cells(cells, MAX_CELLS if plain else MOST_CELLS)
        return with_rules(self, with_cell_count(self._rules, count))

    def key(self) -> bytes:
        """A hashable value that boards share when only the order of columns or cells differs."""
        columns = sorted(bytes(map(CODES.__getitem__, column)) for column in self._columns)
        held = bytes(sorted(CODES[card] for card in self._cells if card))
        return b"\xff".join([engine_code(self._rules)[:-1], held, *columns])

    def to_text(self) -> str:
        """The board in fc-solve's form, a column a line. `Board.parse` reads it back."""
        return _formats().column_text(self)

    def to_svg(self, *, move: Move | str | None = None) -> str:
        """A picture of the board as an SVG document, with an arrow for `move` if given."""
        return _formats().board_svg(self, None if move is None else self.parse_move(move))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return _formats().draw(self)

    def __repr__(self) -> str:
        return f"Board.parse({self.to_text()!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        # The foundations hold whatever the columns and cells do not.
        same_places = self._columns == other._columns and self._cells == other._cells
        return same_places and same_play(self._rules, other._rules)

    def __hash__(self) -> int:
        return hash((self._columns, self._cells))

    def __reduce__(self) -> tuple[Callable[..., Board], tuple[object, ...]]:
        return partial(Board, rules=self._rules), (self._columns, self._cells, self.foundations)


class _Formats(Protocol):
    def parse_board(
        self, text: str | bytes, /, *, cells: int | None, rules: Rules | str | None, layout: str
    ) -> Board: ...
    def column_text(self, board: Board, /) -> str: ...
    def draw(self, board: Board, /) -> str: ...
    def board_svg(self, board: Board, move: Move | None, /) -> str: ...


def _formats() -> _Formats:
    """The readers and writers behind Board's text and picture methods.

    They are built on Board, so this is the one import in the package that points upward.
    """
    from freecell.formats import board_methods

    return board_methods


def unchecked_board(
    columns: Iterable[tuple[Card, ...]],
    cells: Iterable[Card | None],
    homes: Iterable[int],
    rules: Rules = FREECELL,
) -> Board:
    """A board from parts that are known to make one whole deck, in the rules' columns.

    The number of cells is that of `cells`, whatever the rules say.
    """
    board = object.__new__(Board)
    board._columns, board._cells, board._homes = tuple(columns), tuple(cells), tuple(homes)
    count = len(board._cells)
    board._rules = rules if rules.cells == count else with_cell_count(rules, count)
    return board


def board_of(table: Table) -> Board:
    """The position that a table holds now."""
    return unchecked_board(table.columns, table.cells, table.homes, table.rules)


def table_of(board: Board) -> Table:
    """A working copy of a board, on which moves can be made in place."""
    return Table(board._columns, board._cells, board._homes, board._rules)


def with_rules(board: Board, rules: Rules) -> Board:
    """The same position under other rules. Raises BoardError if it does not fit them."""
    _check_columns(len(board.columns), rules)
    held = [card for card in board.cells if card]
    if len(held) > rules.cells:
        raise BoardError(
            f"{counted(len(held), 'card')} in cells ({' '.join(map(str, held))}), "
            f"but {counted(rules.cells, 'cell')}"
        )
    kept = [*board.cells, *[None] * rules.cells][: rules.cells]
    for card in filter(None, board.cells[rules.cells :]):
        kept[kept.index(None)] = card
    return unchecked_board(board.columns, kept, board._homes, rules)


def replay(table: Table, moves: Iterable[Move | str], act: Callable[[Move], _T]) -> list[_T]:
    """Call `act`, which must play it, on each move. One string may hold several moves."""
    if isinstance(moves, Iterator):
        moves = list(islice(moves, _LONGEST_ITERATOR + 1))
        if len(moves) > _LONGEST_ITERATOR:
            raise NotationError(f"an iterator may give at most {_LONGEST_ITERATOR:,} moves")
    given: list[Move | str] = []
    for move in [moves] if isinstance(moves, str | Move) else moves:
        if isinstance(move, str) and len(move) > 2:
            given += re.findall(r"[^\s,]+", move) or [move]
        else:
            given.append(move)
    results: list[_T] = []
    try:
        for move in given:
            results.append(act(table.read(move)))
    except IllegalMoveError as error:
        if len(given) == 1:
            raise
        done = len(results)
        raise IllegalMoveError(error.reason, number=done + 1, move=str(given[done])) from None
    return results


def card_faults(placed: Iterable[tuple[Card, str]], homes: Sequence[int]) -> list[str]:
    """What keeps cards, each with a name for where it lies, from making one whole deck."""
    where: dict[Card, list[str]] = {}
    for card, place in placed:
        where.setdefault(card, []).append(place)
    at_home = {card for suit, top in enumerate(homes) for card in DECK[suit : 4 * top : 4]}
    if sum(map(len, where.values())) + len(at_home) == len(at_home.union(where)) == len(DECK):
        return []
    faults = []
    repeated = [card for card in DECK if len(where.get(card, ())) > 1]
    for card in repeated[:4]:
        places = where[card]
        times = "twice" if len(places) == 2 else f"{len(places)} times"
        faults.append(f"{card} appears {times} ({' and '.join(places[:4])})")
    if repeated[4:]:
        faults.append(f"also repeated: {' '.join(map(str, repeated[4:]))}")
    if both := [f"{card} ({where[card][0]})" for card in DECK if card in at_home and card in where]:
        verb = "is" if len(both) == 1 else "are"
        listed = " and ".join(both) if len(both) <= 4 else f"{', '.join(both[:4])} and more"
        faults.append(f"{listed} {verb} also on the foundation")
    if missing := [str(card) for card in DECK if card not in where and card not in at_home]:
        faults.append(f"{' '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    return faults


def _with_places(pile: tuple[Card, ...], index: int) -> list[tuple[Card, str]]:
    """Each card with the name of its column, and with its depth if the column holds it twice."""
    name = place_name(index)
    if len(set(pile)) == len(pile):
        return [(card, name) for card in pile]
    times = Counter(pile)
    return [
        (card, f"{name}, card {depth}" if times[card] > 1 else name)
        for depth, card in enumerate(pile, 1)
    ]


def _check_columns(count: int, rules: Rules) -> None:
    if count != rules.columns:
        game = "" if is_freecell(rules) else f" for {rules}"
        raise BoardError(f"{counted(count, 'column')} where {rules.columns} are expected{game}")


def _items(items: Iterable[_T], name: str) -> Iterable[_T]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list or a tuple, not {quote(items)}")
    return items


def _card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(card)


def _homes(foundations: Mapping[str, int]) -> list[int]:
    if not isinstance(foundations, Mapping):
        raise TypeError(f"foundations must map suits to ranks, not {quote(foundations)}")
    for suit in foundations:
        if suit not in tuple(SUITS):
            raise BoardError(f"a foundation's suit must be C, D, H or S, not {quote(suit)}")
    try:
        return [
            whole_number(foundations.get(suit, 0), f"foundation {suit}", 0, len(RANKS))
            for suit in SUITS
        ]
    except ValueError as error:
        raise BoardError(str(error)) from None
