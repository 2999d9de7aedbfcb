"""Reading lines as the rows of a screen, perhaps under a top line of cells and foundations."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from freecell.board import run_length
from freecell.cards import DECK, SUITS, Card
from freecell.errors import BoardError
from freecell.formats.boards import grid
from freecell.formats.boards.labelled import card_tokens
from freecell.formats.boards.reading import (
    Reading,
    homes_of,
    is_reachable,
    with_foundations,
)
from freecell.formats.boards.tokens import HEADERS, Kind, TextLine, Token
from freecell.formats.reach import dealt_rows, most_dealt
from freecell.rules import MIN_COLUMNS, Rules

TOP_LINE = "a top line over rows"
COLUMNS_UNDER_TOP = "a top line over columns"
_MIRRORED = "a top line with its cells on the right"
_LOST_GAPS = "the rows may have lost their gaps: mark each gap with '--'"
_LOST_INDENT = "a line may have lost the blanks or tabs at its start: mark each gap with '--'"


class Guess(NamedTuple):
    """One way to read a pasted text."""

    name: str
    reading: Reading
    is_reachable: bool
    """Whether a game could have come to it, or to what it was before its text was damaged."""
    doubt: str = ""
    """Why it cannot be trusted even if no other reading is left."""
    shows_gaps: bool = False
    """Whether some line skips a place, as a column's line never does."""


class Screen:
    """A block's lines of cards, taken as rows."""

    def __init__(self, block: list[TextLine], headers: Reading, rules: Rules) -> None:
        self.block, self.headers, self.rules = block, headers, rules
        self.lines = [line for line in block if line.kind is Kind.CARDS and line.cards]

    @cached_property
    def ruler(self) -> TextLine | None:
        """The ruler over the columns. One with four marks may be over the cells instead."""
        first_row = self.lines[:2][-1].number
        for line in self.block:
            if line.kind is not Kind.RULER or (line.name == "--" and line.number > first_row):
                continue
            if len(line.tokens) == self.rules.columns:
                return line
            if len(line.tokens) != self.rules.cells and line.name != "--":
                raise BoardError(
                    f"line {line.number} is a ruler of {len(line.tokens)} columns, where "
                    f"{self.rules.columns} are expected: give the rules of the game"
                )
        return None

    def as_rows(self) -> Iterator[Guess]:
        """Every line is a row. Raises BoardError with the reason if that cannot be."""
        rows = self.lines
        if self._ruler_follows(rows[0]):
            raise BoardError(f"line {rows[0].number} has cards above the ruler")
        is_deal = [len(row.tokens) for row in rows] == dealt_rows(self.rules)
        is_deal = is_deal and all(len(row.cards) == len(row.tokens) for row in rows)
        for placement in self._placements(rows, None, is_deal=is_deal):
            reading = with_foundations(self._stack(rows, placement), self.rules)
            guess = self._guess("rows", reading, rows, placement, None, is_whole=is_deal)
            if is_deal and not guess.is_reachable:
                fault = "a deal's last row belongs under the first columns: move it there"
                guess = guess._replace(doubt=f"{fault}, or mark each gap with '--'")
            # A screen that has lost its top line looks just like this. A spreadsheet has none.
            is_sheet = any(token.field for row in rows for token in row.tokens)
            if reading.is_inferred and self.headers.cells is None and not is_sheet:
                fault = "the absent cards could be in cells or at home"
                guess = guess._replace(doubt=f"{fault}: add a line 'Freecells:' or 'Foundations:'")
            elif not is_deal and self.headers.cells is None and self._stands_apart(rows[-1:]):
                fault = "the last line could be a row or the cells"
                guess = guess._replace(doubt=f"{fault}: add a line 'Freecells:'")
            yield guess

    def without_places(self) -> Iterator[tuple[str, list[TextLine], Reading]]:
        """Each way to take out a line or two that mark every cell and foundation.

        They are the first lines, or the last if those stand apart. Gives a name for the reading,
        the rest of the block, and what the lines say.
        """
        if self.headers.cells is not None or self.headers.homes is not None:
            return
        lines = [
            line
            for line in self.block
            if line.cards or (line.tokens[1:] and all(token.is_gap for token in line.tokens))
        ]
        choices = [(COLUMNS_UNDER_TOP, lines[:1]), ("two top lines", lines[:2])]
        for last in (lines[-1:], lines[-2:]):
            # With no mark in them, the last lines may be patsolve's.
            if self._stands_apart(last) and any(len(x.cards) < len(x.tokens) for x in last):
                choices.append(("cells below", last))
        for name, taken in choices:
            tokens = [token for line in taken for token in line.tokens]
            top = TextLine(taken[0].number, "", Kind.CARDS, tokens)
            if not self._is_marked(top) or any(x.label for x in taken):
                continue
            if taken[1:] and not _are_halves(*taken):
                continue
            rest = [line for line in self.block if line not in taken]
            table = [token for line in rest if line.cards for token in card_tokens(line)]
            for _, shown in self._with_top(self.headers, top, []):
                if table and not shown._replace(columns=[table]).faults():
                    yield name, rest, shown

    def _stands_apart(self, last: list[TextLine]) -> bool:
        """Whether the last lines follow a blank one, unlike those in the table above them."""
        blanks = {line.number + 1 for line in self.block if line.kind is Kind.BLANK}
        above = [line.number for line in self.lines if line.number < last[0].number]
        return bool(above) and last[0].number in blanks and blanks.isdisjoint(above[1:])

    def _may_be_trimmed(self, rows: list[TextLine]) -> bool:
        """Whether no row shows an indent, in a form that often loses it: tabs, or `str(board)`."""
        is_drawing = self.ruler is not None and self.ruler.text.startswith("1   2")
        if self.ruler and is_drawing:
            above = [line.kind for line in self.block if line.number < self.ruler.number]
            is_drawing = Kind.FOUNDATIONS in above and above[-1] is Kind.BLANK
        has_tabs = any("\t" in row.text.strip() and row.name != "row" for row in rows)
        return (is_drawing or has_tabs) and not grid.keeps_indents(rows, self.rules.columns)

    def _could_shift(self, reading: Reading, placement: grid.Placement) -> bool:
        """Whether play could have put some row's cards further to the right."""
        piles, dealt = reading.piles(), most_dealt(self.rules)

        def fits(card: Card, column: int, depth: int) -> bool:
            pile = (*piles[column][:depth], card)
            return len(pile) > depth and len(pile) - run_length(pile, self.rules) < dealt[column]

        return any(
            all(fits(piles[slot][depth], slot + shift, depth) for slot in slots)
            for depth, slots in enumerate(placement.slots)
            for shift in range(1, len(piles) - slots[-1])
        )

    def under_top_line(self, *, is_intact: bool) -> Iterator[Guess]:
        """The first line shows the cells and the foundations, and the others are rows."""
        top, *rows = self.lines
        if self.headers.cells is not None or self.headers.homes is not None or top.label:
            return
        if not rows:
            if len(top.tokens) >= len(SUITS):
                empty = Reading([[] for _ in range(self.rules.columns)])
                for name, reading in self._with_top(empty, top, []):
                    yield Guess(name, reading, True)
            return
        for placement in self._placements(rows, top):
            table = self._stack(rows, placement)
            for name, reading in self._with_top(table, top, placement.top):
                guess = self._guess(name, reading, rows, placement, top)
                yield guess
                for other in self._with_indented_top(table, top, placement.top):
                    if other.homes != reading.homes and not (reading.faults() or other.faults()):
                        name = "a top line that lost its indent"
                        yield guess._replace(name=name, reading=other, doubt=_LOST_INDENT)
            if not (is_intact or self._is_marked(top) or self._keeps_gaps(rows, top)):
                # With its blanks squeezed out, the line does not show where the cells end.
                for count in range(min(len(top.tokens), self.rules.cells) + 1):
                    for reading in _split(table, dict(enumerate(top.tokens[:count])), top):
                        if self._could_be_rows(rows):
                            yield Guess(TOP_LINE, reading, True, _LOST_GAPS)

    def narrows(self) -> bool:
        """Whether no row is longer than the one above it. A top line may be any length."""
        has_top = self.headers.cells is None and self.headers.homes is None
        sizes = [self.rules.columns, *(len(line.cards) for line in self.lines[has_top:])]
        return sizes == sorted(sizes, reverse=True)

    def has_inner_gaps(self) -> bool:
        """Whether the lines, lined up, skip a place between two cards."""
        packed = all(len(line.text.strip()) < 3 * len(line.cards) for line in self.lines)
        if packed and not any(line.tokens[-1].field for line in self.lines):
            return False
        if any(len(line.tokens) > self.rules.columns for line in self.lines):
            return False
        found = grid.placements(self.lines, None, None, self.rules.columns, self._margins())
        return bool(found) and all(
            any(b - a > 1 for row in placement.slots for a, b in pairwise(row))
            for placement in found
        )

    def _ruler_follows(self, line: TextLine) -> bool:
        return bool(self.ruler and line.number < self.ruler.number < self.lines[-1].number)

    def _margins(self) -> list[int]:
        """How far the whole text may be indented: as far as its headers, if it has any."""
        headers = (line for line in self.block if line.kind in (Kind.CELLS, Kind.FOUNDATIONS))
        texts = ["" if line.name == "display" else line.text.expandtabs() for line in headers]
        margin = min((len(text) - len(text.lstrip()) for text in texts), default=0)
        if texts and self.lines[0].label is None:
            return [margin]
        left, label_end = min(line.tokens[0].start for line in self.lines), self.lines[0].label_end
        return [min(label_end + 1, left) if label_end else margin, left]

    def _placements(
        self, rows: list[TextLine], top: TextLine | None, *, is_deal: bool = False
    ) -> list[grid.Placement]:
        """The placements in which no card lies under a gap."""
        columns = self.rules.columns
        for row in rows:
            if len(row.cards) > columns:
                raise BoardError(
                    f"line {row.number}: {len(row.cards)} cards in a row, "
                    f"where at most {columns} fit"
                )
        for line in self.block:
            if line.kind in HEADERS and self.lines[0].number < line.number < rows[-1].number:
                raise BoardError(f"line {line.number} is a header in the middle of the rows")
        labels = [row.label for row in rows if row.label is not None]
        if labels != sorted(labels):
            raise BoardError(f"the rows from line {rows[0].number} are not numbered in order")
        found = grid.placements(rows, top, self.ruler, columns, self._margins())
        holes = [_first_hole(rows, placement) for placement in found]
        sound = [placement for placement, hole in zip(found, holes, strict=True) if hole is None]
        in_order = grid.Placement([list(range(len(row.cards))) for row in rows], [])
        if not sound and (
            (is_deal and not grid.is_spread(rows[-1:]))
            or (top is None and all(len(row.cards) == columns for row in rows))
        ):
            return [in_order]
        if sound:
            return sound
        if hole := next(filter(None, holes), None):
            raise BoardError(f"line {hole.line}: {hole.card} has a gap above it in its column")
        raise BoardError(
            f"the rows in lines {rows[0].number} to {rows[-1].number} do not show which column "
            f"each card is in: line them up under a ruler 1 to {columns}, "
            "or mark each gap with '--'"
        )

    def _stack(self, rows: list[TextLine], placement: grid.Placement) -> Reading:
        columns: list[list[Token]] = [[] for _ in range(self.rules.columns)]
        for row, slots in zip(rows, placement.slots, strict=True):
            for slot, token in zip(slots, card_tokens(row), strict=True):
                columns[self.ruler.values[slot] if self.ruler else slot].append(token)
        return self.headers._replace(columns=columns)

    def _is_marked(self, top: TextLine) -> bool:
        """Whether a top line has a token for every cell and foundation."""
        return len(top.tokens) == self.rules.cells + len(SUITS)

    def _with_top(
        self, table: Reading, top: TextLine, spots: grid.Spots
    ) -> Iterator[tuple[str, Reading]]:
        """The cells are on the left, as in Windows, or else on the right."""
        if self._is_marked(top):
            spots = [(slot, 0) for slot in range(len(top.tokens))]
        elif not spots or any(token.is_gap for token in top.tokens):
            return
        for name, first in ((TOP_LINE, 0), (_MIRRORED, len(SUITS))):
            held = [
                (slot - first, miss, token)
                for (slot, miss), token in zip(spots, top.tokens, strict=True)
                if 0 <= slot - first < self.rules.cells
            ]
            cells = {slot: token for slot, miss, token in held if abs(miss) <= 1}
            # An ace on the right is at home: games send it there unasked.
            has_ace = any(token.card and token.card.rank == 1 for token in cells.values())
            if len(cells) == len(held) and not (first and has_ace):
                yield from ((name, reading) for reading in _split(table, cells, top))

    def _with_indented_top(
        self, table: Reading, top: TextLine, spots: grid.Spots
    ) -> Iterator[Reading]:
        """The readings of a top line that opens the text, if `strip()` took blanks from it."""
        if top.number > 1 or top.text[0].isspace() or self._is_marked(top) or not spots:
            return
        for shift in range(1, self.rules.cells + len(SUITS) - spots[-1][0]):
            moved = [(slot + shift, miss) for slot, miss in spots]
            yield from (reading for _, reading in self._with_top(table, top, moved))

    def _guess(
        self,
        name: str,
        reading: Reading,
        rows: list[TextLine],
        placement: grid.Placement,
        top: TextLine | None,
        *,
        is_whole: bool = False,
    ) -> Guess:
        """A reading of these rows, with any doubt that they are as the screen showed them."""
        columns, reachable = self.rules.columns, is_reachable(reading, self.rules)
        slots = placement.slots + ([[slot for slot, _ in placement.top]] if top else [])
        left = min(row[0] for row in slots)
        gaps = any(row != list(range(left, left + len(row))) for row in slots)
        is_whole = is_whole or all(len(row.cards) == columns for row in rows)
        if not is_whole or (top and not self._is_marked(top)):
            trimmed = not reachable and not grid.keeps_indents(rows, columns)
            if not self._keeps_gaps(rows, top) or (trimmed and self._could_be_rows(rows)):
                return Guess(name, reading, self._could_be_rows(rows), _LOST_GAPS, gaps)
        if not is_whole and self._may_be_trimmed(rows) and self._could_shift(reading, placement):
            return Guess(name, reading, reachable, _LOST_INDENT, gaps)
        if not (reachable or self.ruler) and self._suits_fewer_columns(reading):
            doubt = "only a game of fewer columns could reach this: give its rules, or add a ruler"
            return Guess(name, reading, False, doubt, gaps)
        if any(len(column) > len(DECK) // 2 for column in reading.columns):
            return Guess(name, reading, False, "a column is too long: start each with ':'", gaps)
        return Guess(name, reading, reachable, "", gaps)

    def _suits_fewer_columns(self, reading: Reading) -> bool:
        width = max(MIN_COLUMNS, *(n for n, column in enumerate(reading.columns, 1) if column))
        narrower = Rules(columns=width, build=self.rules.build)
        return is_reachable(reading._replace(columns=reading.columns[:width]), narrower)

    def _keeps_gaps(self, rows: list[TextLine], top: TextLine | None) -> bool:
        others = [line for line in (top, self.ruler) if line]
        return grid.keeps_gaps(rows, others, self.rules.columns)

    def _could_be_rows(self, rows: list[TextLine]) -> bool:
        """Whether play could have made these rows, wherever their gaps were."""
        dealt = most_dealt(self.rules)
        for depth, (above, row) in enumerate(pairwise(rows), 2):
            unbuilt = sum(
                all(run_length((base, card), self.rules) == 1 for base in above.cards)
                for card in row.cards
            )
            if unbuilt > sum(length >= depth for length in dealt):
                return False
        return True


def _are_halves(first: TextLine, second: TextLine) -> bool:
    """Whether two lines could be the cells and the foundations, one straight above the other."""
    is_flush = abs(first.tokens[0].start - second.tokens[0].start) <= 1
    has_suits = len(SUITS) in (len(first.tokens), len(second.tokens))
    return is_flush and has_suits and not grid.is_spread([first, second])


def _split(table: Reading, cells: dict[int, Token], top: TextLine) -> Iterator[Reading]:
    """The reading in which the top line's other cards are the foundations, if they can be."""
    tops = [token.card for token in top.tokens if token.card and token not in cells.values()]
    if (homes := homes_of(tops)) is not None:
        held = [cells.get(slot) for slot in range(max(cells, default=-1) + 1)]
        yield table._replace(cells=held, homes=homes)


def _first_hole(rows: list[TextLine], placement: grid.Placement) -> Token | None:
    """The first card that has no card above it, which no table can show."""
    for (above, slots), row in zip(pairwise(placement.slots), rows[1:], strict=True):
        for slot, token in zip(slots, card_tokens(row), strict=True):
            if slot not in above:
                return token
    return None
