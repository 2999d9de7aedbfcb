"""The rules of play, on a position that changes in place."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from freecell._support.checks import counted
from freecell.cards import DECK, RANKS, SUIT_INDEX, Card
from freecell.errors import IllegalMoveError
from freecell.moves import (
    FIRST_CELL,
    HOME,
    MAX_COUNT,
    PLACES,
    Move,
    move_between,
    place_name,
    source_of,
    split_notation,
    target_of,
)
from freecell.rules import FREECELL, Rules, runs
from freecell.rules.wording import BUILDING, FILLING

# Whether a card that is next for its foundation goes there, given its rank, the lower
# foundation of the opposite colour and the other foundation of its own colour.
AutoplayRule = Callable[[int, int, int], bool]


def horne(rank: int, opposite: int, same: int) -> bool:
    """Windows' rule. Every card that could lie on this one is home, or is an ace."""
    return rank <= 2 or opposite >= rank - 1


def raymond_clause(rank: int, opposite: int, same: int) -> bool:
    """A card that could lie on this one can go home instead, as can one that could lie on it."""
    return opposite >= rank - 2 and same >= rank - 3


def raymond(rank: int, opposite: int, same: int) -> bool:
    """Raymond's rule in full: the widest of the safe rules."""
    return horne(rank, opposite, same) or raymond_clause(rank, opposite, same)


def _safe_by_suit(rank: int, opposite: int, same: int) -> bool:
    """The one card that could lie on this one is home."""
    return True


def _safe_by_rank(rank: int, opposite: int, same: int) -> bool:
    """Any card that could lie on this one can go home instead."""
    return min(opposite, same) >= rank - 2


class _Build(NamedTuple):
    """One way of building columns."""

    fits: Callable[[Card, Card], bool]
    is_safe: AutoplayRule


_BUILDS = {
    "alternate": _Build(Card.fits_on, raymond),
    "suit": _Build(
        lambda card, base: card.rank + 1 == base.rank and card.suit == base.suit,
        _safe_by_suit,
    ),
    "any": _Build(lambda card, base: card.rank + 1 == base.rank, _safe_by_rank),
}


def safe_rule(rules: Rules) -> AutoplayRule:
    """The widest rule for sending cards home that loses no win under these rules."""
    return _BUILDS[rules.build].is_safe


def run_length(column: Sequence[Card], rules: Rules = FREECELL) -> int:
    """How many cards at the end of a column are built on one another."""
    fits = _BUILDS[rules.build].fits
    start = len(column) - 1
    while start > 0 and fits(column[start], column[start - 1]):
        start -= 1
    return len(column) - start if column else 0


class Table:
    """A working copy of a position. A move that raises has changed nothing."""

    __slots__ = ("cells", "columns", "fits", "homes", "rules")

    fits: Callable[[Card, Card], bool]
    """Whether the first card may lie on the second in a column."""

    def __init__(
        self,
        columns: Iterable[tuple[Card, ...]],
        cells: Iterable[Card | None],
        homes: Iterable[int],
        rules: Rules,
    ) -> None:
        self.columns = list(columns)
        self.cells = list(cells)
        self.homes = list(homes)
        self.rules = rules
        self.fits = _BUILDS[rules.build].fits

    def copy(self) -> "Table":
        return Table(self.columns, self.cells, self.homes, self.rules)

    def is_won(self) -> bool:
        return sum(self.homes) == len(DECK)

    def top(self, place: int) -> Card | None:
        """The exposed card of a column or a cell. None if it is empty or is not on the table."""
        if place < len(self.columns):
            return self.columns[place][-1] if self.columns[place] else None
        return self.cells[place - FIRST_CELL] if 0 <= place - FIRST_CELL < len(self.cells) else None

    def find(self, card: Card) -> tuple[int, int]:
        """A card's place, and how many cards it makes with those on it: (HOME, 0) if it is home."""
        for place, column in enumerate(self.columns):
            if card in column:
                return place, len(column) - column.index(card)
        return (FIRST_CELL + self.cells.index(card), 1) if card in self.cells else (HOME, 0)

    def exposed(self) -> list[tuple[int, Card]]:
        """Each exposed card with its place, columns first."""
        tops = [(place, column[-1]) for place, column in enumerate(self.columns) if column]
        return tops + [(place, card) for place, card in enumerate(self.cells, FIRST_CELL) if card]

    def free_cells(self) -> list[int]:
        return [place for place, card in enumerate(self.cells, FIRST_CELL) if card is None]

    def empty_columns(self) -> list[int]:
        return [place for place, column in enumerate(self.columns) if not column]

    def may_fill(self, card: Card) -> bool:
        """Whether an empty column takes this card."""
        return self.rules.fill == "any" or (self.rules.fill == "kings" and card.rank == len(RANKS))

    def run_length(self, pile: Sequence[Card]) -> int:
        return run_length(pile, self.rules)

    def max_run(self, to_empty: bool) -> int:
        """The longest run that can move onto a card, or into an empty column."""
        if to_empty and (self.rules.fill == "none" or () not in self.columns):
            return 0
        if self.rules.runs == "unlimited":
            return MAX_COUNT
        return runs.capacity(self.cells.count(None), self._spare_columns(to_empty))

    def is_next(self, card: Card) -> bool:
        """Whether the card's foundation takes it."""
        return self.homes[SUIT_INDEX[card.suit]] + 1 == card.rank

    def legal_moves(self) -> list[Move]:
        exposed = self.exposed()
        bases = [(place, card) for place, card in exposed if place < FIRST_CELL]
        free, empty = self.free_cells(), self.empty_columns()
        onto_card, into_empty = self.max_run(False), self.max_run(True)
        moves = []
        for source, card in exposed:
            pile = self.columns[source] if source < FIRST_CELL else (card,)
            run = self.run_length(pile)
            if self.is_next(card):
                moves.append(move_between(source, HOME))
            for target, base in bases:
                count = base.rank - card.rank
                if 0 < count <= run and count <= onto_card and self.fits(pile[-count], base):
                    moves.append(move_between(source, target, count))
            for count in range(1, min(run, into_empty) + 1):
                if self.may_fill(pile[-count]):
                    moves.append(move_between(source, empty[0], count))
            if free and source < FIRST_CELL:
                moves.append(move_between(source, free[0]))
        return moves

    def read(self, move: Move | str) -> Move:
        """The move that notation means here."""
        if type(move) is Move:
            return move
        source, target, count = split_notation(move)
        return move_between(source, target, count or self.bare_count(source, target))

    def bare_count(self, source: int, target: int) -> int:
        """How many cards a move without a count takes: as many as fit a card, else one.

        An empty column that only a king may fill takes the run that a king starts.
        """
        if source < len(self.columns) and target < len(self.columns):
            pile, base = self.columns[source], self.top(target)
            if pile and not base and self.rules.fill == "kings":
                count = len(RANKS) + 1 - pile[-1].rank
                if count <= self.run_length(pile):
                    return count
            elif pile and base:
                count = base.rank - pile[-1].rank
                if 1 < count <= self.run_length(pile) and self.fits(pile[-count], base):
                    return count
        return 1

    def play(self, move: Move) -> None:
        """Make a move, or raise IllegalMoveError with the rule that it breaks."""
        source, target, count = source_of(move), target_of(move), move.count
        cards = self.moving_cards(source, count)
        card = cards[0]
        if source == target:
            raise IllegalMoveError(f"{card} is already in {place_name(source)}")
        if target < FIRST_CELL:
            self._check_landing(cards, self._column(target))
            self.columns[target] += cards
        elif count > 1:
            raise IllegalMoveError(
                f"only one card at a time can move to {place_name(target)}, not {_names(cards)}"
            )
        elif target == HOME:
            suit = SUIT_INDEX[card.suit]
            if not self.is_next(card):
                needed = DECK[4 * self.homes[suit] + suit]
                raise IllegalMoveError(f"{card} cannot go to the foundation: {needed} is next")
            self.homes[suit] += 1
        else:
            held = self._cell(target)
            if held:
                raise IllegalMoveError(
                    f"{card} cannot go to {place_name(target)}: the cell is occupied by {held}"
                )
            self.cells[target - FIRST_CELL] = card
        if source < FIRST_CELL:
            self.columns[source] = self.columns[source][:-count]
        else:
            self.cells[source - FIRST_CELL] = None

    def single_steps(self, move: Move) -> list[Move]:
        """Make a move, and return it as single-card moves. An unlimited run stays whole."""
        if move.count == 1 or self.rules.runs == "unlimited":
            self.play(move)
            return [move]
        source, target = source_of(move), target_of(move)
        cells = self.free_cells()
        empty = self.empty_columns() if self.rules.fill == "any" else []
        spare = [place for place in empty if place != target]
        self.play(move)
        empties = not self.columns[source]
        to_empty = len(self.columns[target]) == move.count
        steps = runs.steps(move.count, source, target, cells, spare, empties, to_empty)
        return [move_between(*step) for step in steps]

    def autoplay(self, rule: AutoplayRule) -> list[Move]:
        """Send cards home by a rule until none goes, and return those moves."""
        moves: list[Move] = []
        homes = self.homes
        while True:
            before = len(moves)
            for place, card in self.exposed():
                if not self.is_next(card):
                    continue
                # In "CDHS" the suits of one colour mirror each other.
                suit = SUIT_INDEX[card.suit]
                opposite = min(homes[suit ^ 1], homes[suit ^ 2])
                if rule(card.rank, opposite, homes[suit ^ 3]):
                    moves.append(move_between(place, HOME))
                    self.play(moves[-1])
            if len(moves) == before:
                return moves

    def moving_cards(self, source: int, count: int) -> tuple[Card, ...]:
        """The cards that a move would take. Raises IllegalMoveError if they cannot leave."""
        if source < FIRST_CELL:
            pile = self._column(source)
        elif source == HOME:
            raise IllegalMoveError("a card on a foundation stays there")
        else:
            card = self._cell(source)
            pile = (card,) if card else ()
        if not pile:
            raise IllegalMoveError(f"{place_name(source)} is empty")
        if count > len(pile):
            raise IllegalMoveError(
                f"{place_name(source)} has only {counted(len(pile), 'card')}, not {count}"
            )
        if count > 1 and count > self.run_length(pile):
            raise IllegalMoveError(
                f"{_names(pile[-count:])} is not a run: "
                f"only cards built down {BUILDING[self.rules.build]} move together"
            )
        return pile[-count:]

    def _spare_columns(self, to_empty: bool) -> int:
        """The empty columns, other than the target, in which part of a run can wait."""
        return self.columns.count(()) - to_empty if self.rules.fill == "any" else 0

    def _check_landing(self, cards: tuple[Card, ...], column: tuple[Card, ...]) -> None:
        """Raise IllegalMoveError unless a column takes these cards."""
        card = cards[0]
        if column and not self.fits(card, column[-1]):
            raise IllegalMoveError(
                f"{card} does not fit on {column[-1]}: "
                f"columns build down by one rank {BUILDING[self.rules.build]}"
            )
        if not column and not self.may_fill(card):
            raise IllegalMoveError(
                f"{card} cannot go to an empty column: {FILLING[self.rules.fill]} may fill one"
            )
        if len(cards) > 1 and len(cards) > self.max_run(not column):
            raise IllegalMoveError(self._too_long(cards, not column))

    def _column(self, place: int) -> tuple[Card, ...]:
        if place >= len(self.columns):
            raise IllegalMoveError(
                f"there is no column {PLACES[place]}: the board has {len(self.columns)} columns"
            )
        return self.columns[place]

    def _cell(self, place: int) -> Card | None:
        if place - FIRST_CELL >= len(self.cells):
            raise IllegalMoveError(
                f"there is no cell {PLACES[place]}: the board has "
                f"{counted(len(self.cells), 'cell')}"
            )
        return self.cells[place - FIRST_CELL]

    def _too_long(self, cards: tuple[Card, ...], to_empty: bool) -> str:
        space = counted(self.cells.count(None), "free cell")
        if spare := self._spare_columns(to_empty):
            space += f" and {counted(spare, 'other empty column' if to_empty else 'empty column')}"
        return (
            f"only {counted(self.max_run(to_empty), 'card')} can move with {space}, "
            f"not the {len(cards)} from {cards[0]} to {cards[-1]}"
        )


def _names(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
