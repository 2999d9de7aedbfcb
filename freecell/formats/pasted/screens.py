"""Reading lines as the rows of a screen, perhaps under a top line of cells and foundations."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from freecell.cards import DECK, SUITS
from freecell.errors import BoardError
from freecell.formats.lines.tokens import HEADERS, Kind, TextLine, Token
from freecell.formats.pasted import grid
from freecell.formats.reading import (
    Reading,
    dealt_rows,
    homes_of,
    is_reachable,
    most_dealt,
    with_foundations,
)
from freecell.formats.strict.labelled import card_tokens
from freecell.rules import MIN_COLUMNS, Rules
from freecell.rules.table import run_length

TOP_LINE = "a top line over rows"
_MIRRORED = "a top line with its cells on the right"
_LOST_GAPS = "the rows may have lost their gaps: mark each gap with '--'"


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
        self.ruler = self._find_ruler()

    def _find_ruler(self) -> TextLine | None:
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
            yield guess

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
                yield self._guess(name, reading, rows, placement, top)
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
        return [margin, min(line.tokens[0].start for line in self.lines)]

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
