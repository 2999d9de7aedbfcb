"""Whether a board's lines are columns, rows, a deck or patsolve's form, and the piles they make.

Where two readings are possible, the one that play could have reached is taken. Where that does not
settle it, the text is refused.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from freecell._support.checks import counted
from freecell.board import DEFAULT_CELLS, card_faults
from freecell.cards import DECK, SUIT_INDEX, Card
from freecell.errors import BoardError
from freecell.formats import grid
from freecell.formats.tokens import Kind, TextLine
from freecell.moves import COLUMNS
from freecell.rules.table import run_length

LAYOUTS = ("auto", "columns", "rows")

DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]
_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]

# Eight lines that narrow to so few cards look too much like rows to be taken for columns unasked.
_RAGGED_TAIL = 3

_SAY_LAYOUT = "set the layout to 'columns' or 'rows'"

# A card and the number of its line.
Placed = tuple[Card, int]


@dataclass(slots=True)
class Reading:
    columns: list[list[Placed]]
    cells: list[Placed] = field(default_factory=list)
    """Only patsolve's form has cells and foundations among its lines of cards."""
    homes: list[int] | None = None


def read_layout(block: list[TextLine], layout: str, cells: int | None) -> Reading:
    """The piles that a board's lines make. Every token is a card or a gap."""
    lines = [line for line in block if line.kind is Kind.CARDS]
    rows = [line for line in lines if line.cards]
    if not rows:
        return Reading([[] for _ in range(COLUMNS)])
    sizes = [len(row.cards) for row in rows]
    if layout != "columns" and _is_deck(block, rows):
        deck = [placed for row in rows for placed in _placed(row)]
        return Reading([deck[column::COLUMNS] for column in range(COLUMNS)])
    ruler = next((line for line in block if line.kind is Kind.RULER), None)
    if ruler and ruler.header == "--" and ruler.number > rows[0].number:
        ruler = None
    if layout == "columns":
        return _as_columns(block, cells)
    marked = any(line.header == ":" for line in rows)
    if layout == "rows" or (sizes == _DEALT_ROWS and not (marked and len(lines) == COLUMNS)):
        return _as_rows(block, rows, ruler)
    if marked:
        return _as_columns(block, cells)
    if sizes == DEALT_COLUMNS and ruler:
        raise BoardError(
            f"line {ruler.number} is a ruler as over rows, but the lines under it "
            f"are as long as a deal's columns: {_SAY_LAYOUT}"
        )
    if ruler or any(line.header == "row" for line in rows):
        return _as_intact_rows(block, rows, ruler, "")
    # A lone dash above or below the cards may be only a rule; a colon or a number is a column.
    marks_empty = any(
        not line.cards and (not line.text.strip() or rows[0].number < line.number < rows[-1].number)
        for line in lines
    )
    if sizes == DEALT_COLUMNS or (marks_empty and not _has_gaps(block, rows)):
        return _as_columns(block, cells)
    return _either(block, rows, cells)


def reachable(columns: Sequence[Sequence[Placed]]) -> bool:
    """Whether each column is at most the cards dealt to it, with a run built on them."""
    piles = ([card for card, _ in column] for column in columns)
    return all(
        len(pile) - run_length(pile) < dealt
        for pile, dealt in zip(piles, DEALT_COLUMNS, strict=True)
    )


def _placed(line: TextLine) -> list[Placed]:
    return [(card, line.number) for card in line.cards]


def _is_deck(block: list[TextLine], rows: list[TextLine]) -> bool:
    """Whether a whole deck is one list: on a line, or a card a line with nothing to group them."""
    if sum(len(row.cards) for row in rows) != len(DECK):
        return False
    if any(line.kind is Kind.RULER or (line.header == ":" and not line.cards) for line in block):
        return False
    distances = {after.number - before.number for before, after in pairwise(rows)}
    return len(rows) == 1 or (len(rows) == len(DECK) and len(distances) == 1)


def _either(block: list[TextLine], rows: list[TextLine], cells: int | None) -> Reading:
    """Read lines that say nothing of their direction."""
    sizes = [len(row.cards) for row in rows]
    narrowing = sizes[0] <= COLUMNS and sizes == sorted(sizes, reverse=True)
    if _has_gaps(block, rows):
        try:
            return _as_intact_rows(block, rows, None, "")
        except BoardError:
            # Uneven indentation can look like gaps; gaps between cards cannot be anything else.
            if _has_inner_gaps(block, rows):
                raise
    try:
        by_lines = _as_columns(block, cells)
    except BoardError:
        # Choose the reading whose error, if it has one, is the more likely to help.
        wide = sizes.count(COLUMNS) > 3
        like_rows = narrowing and (len(rows) > COLUMNS or _could_be_rows(rows))
        if not wide and (not like_rows or _with_blanks(block, COLUMNS)):
            raise
        by_lines = None
    if by_lines is not None and not narrowing:
        return by_lines
    spread = grid.is_spread(rows)
    if by_lines is not None:
        tapering = len(rows) == COLUMNS and sizes[-1] <= _RAGGED_TAIL and not _is_pysol(block)
        as_columns = reachable(by_lines.columns)
        as_rows = spread or tapering or _could_be_rows(rows)
        if as_columns and not as_rows:
            return by_lines
        if as_columns or not as_rows:
            # A blank line amid rows is rare; amid columns it is how programs write an empty one.
            if len(rows) < COLUMNS and not spread and (_inner_blanks(block) or _is_pysol(block)):
                return by_lines
            raise BoardError(
                f"lines {rows[0].number} to {rows[-1].number} could be columns or rows: "
                f"start each column with ':', or {_SAY_LAYOUT}"
            )
    if by_lines is None:
        doubt = f"{counted(len(rows), 'column')} where {COLUMNS} are expected (an empty one is ':')"
    else:
        doubt = "these lines do not look like columns"
    return _as_intact_rows(block, rows, None, f"{doubt}; ")


def _could_be_rows(rows: list[TextLine]) -> bool:
    """Whether play could have made these rows, wherever their gaps were."""
    for depth, (above, row) in enumerate(pairwise(rows), 2):
        unbuilt = sum(not any(map(card.fits_on, above.cards)) for card in row.cards)
        if unbuilt > sum(dealt >= depth for dealt in DEALT_COLUMNS):
            return False
    return True


def _is_pysol(block: list[TextLine]) -> bool:
    return any(line.header == "fc" for line in block)


# Rows


def _margin(block: list[TextLine]) -> int:
    """How far the whole text is indented, going by its headers."""
    headers = (line for line in block if line.kind in (Kind.CELLS, Kind.FOUNDATIONS))
    texts = [line.text.expandtabs() for line in headers if line.header != "display"]
    return min((len(text) - len(text.lstrip()) for text in texts), default=0)


def _has_gaps(block: list[TextLine], rows: list[TextLine]) -> bool:
    return any(grid.shows_gaps(rows, slots) for slots in _placements(block, rows, None))


def _has_inner_gaps(block: list[TextLine], rows: list[TextLine]) -> bool:
    return any(
        after - before > 1
        for slots in _placements(block, rows, None)
        for row in grid.card_slots(rows, slots)
        for before, after in pairwise(row)
    )


def _placements(
    block: list[TextLine], rows: list[TextLine], ruler: TextLine | None
) -> list[grid.Slots]:
    if any(len(row.cards) > COLUMNS for row in rows):
        return []
    return grid.placements(rows, ruler, _margin(block))


def _as_intact_rows(
    block: list[TextLine], rows: list[TextLine], ruler: TextLine | None, doubt: str
) -> Reading:
    """Rows, unless they may have lost blanks on the way, as text in a chat or a web page does."""
    reading = _as_rows(block, rows, ruler)
    if all(len(row.cards) == COLUMNS for row in rows):
        return reading
    squeezed = not grid.keeps_gaps(rows, ruler)
    trimmed = not grid.keeps_indents(rows) and not reachable(reading.columns)
    if squeezed or (trimmed and _could_be_rows(rows)):
        raise BoardError(
            f"{doubt}as rows, lines {rows[0].number} to {rows[-1].number} may have lost their "
            f"gaps: mark each gap with '--', or {_SAY_LAYOUT}"
        )
    return reading


def _as_rows(block: list[TextLine], rows: list[TextLine], ruler: TextLine | None) -> Reading:
    for row in rows:
        if len(row.cards) > COLUMNS:
            raise BoardError(
                f"line {row.number}: {len(row.cards)} cards in a row, where at most {COLUMNS} fit"
            )
    labels = [row.label for row in rows if row.label is not None]
    if labels != sorted(labels):
        raise BoardError(f"the rows from line {rows[0].number} are not numbered in order")
    found = _placements(block, rows, ruler)
    sound = [slots for slots in found if grid.first_hole(rows, slots) is None]
    if [len(row.tokens) for row in rows] == _DEALT_ROWS and all(map(_no_gap_marks, rows)):
        # In a deal only the last row is short, so only it can be out of place.
        if len(sound) != 1:
            sound = [grid.in_order(rows)]
        elif not reachable(_stack(rows, sound[0], ruler)):
            raise BoardError(
                f"line {rows[-1].number}: a deal's last row belongs under columns 1 to 4; "
                "move it there, or mark each gap with '--'"
            )
    if len(sound) == 1:
        return Reading(_stack(rows, sound[0], ruler))
    if found and not sound and (hole := grid.first_hole(rows, found[0])):
        raise BoardError(f"line {hole[0].number}: {hole[1].card} has a gap above it in its column")
    raise BoardError(
        f"the rows in lines {rows[0].number} to {rows[-1].number} do not show which column each "
        "card is in: line them up under a ruler 1 to 8, or mark each gap with '--'"
    )


def _no_gap_marks(row: TextLine) -> bool:
    return len(row.cards) == len(row.tokens)


def _stack(rows: list[TextLine], slots: grid.Slots, ruler: TextLine | None) -> list[list[Placed]]:
    columns: list[list[Placed]] = [[] for _ in range(COLUMNS)]
    for row, places in zip(rows, grid.card_slots(rows, slots), strict=True):
        for slot, placed in zip(places, _placed(row), strict=True):
            columns[ruler.values[slot] if ruler else slot].append(placed)
    return columns


# Columns


def _as_columns(block: list[TextLine], cells: int | None) -> Reading:
    lines = [line for line in block if line.kind is Kind.CARDS]
    _check_unbroken(lines)
    dealt = [len(line.cards) for line in lines] == DEALT_COLUMNS
    headed = any(line.kind in (Kind.CELLS, Kind.FOUNDATIONS) for line in block)
    marked = any(line.header == ":" and line.cards for line in lines)
    patsolve = [] if dealt or headed or marked else list(_patsolve_readings(block, cells))
    plain = [lines] if len(lines) == COLUMNS else _with_blanks(block, COLUMNS)
    if len(plain) > 1 and _is_pysol(block):
        # PySolFC writes the columns straight after its headers, so every blank there is one.
        plain = plain[-1:]
    readings = [Reading([_placed(line) for line in _by_label(choice)]) for choice in plain]
    if patsolve and sum(len(line.cards) for line in lines) < len(DECK):
        # Only patsolve's foundation line accounts for the cards that are not there.
        readings = []
    readings += patsolve
    if len(readings) == 1:
        return readings[0]
    if readings:
        raise BoardError(
            f"cannot tell which blank lines around lines {lines[0].number} to {lines[-1].number} "
            "are empty columns: write each empty column as ':'"
        )
    hint = "; write an empty column as ':'" if len(lines) < COLUMNS else ""
    raise BoardError(f"{counted(len(lines), 'column')} where {COLUMNS} are expected{hint}")


def _check_unbroken(lines: list[TextLine]) -> None:
    """A column may be padded at its end, and all may open with a bullet, but none has a hole."""
    bullets = all(line.tokens[0].is_gap for line in lines if line.tokens)
    for line in lines:
        for before, token in pairwise(line.tokens[bullets:]):
            if before.is_gap and token.card:
                raise BoardError(f"line {line.number}: a gap before {token.card} in a column")


def _span(block: list[TextLine]) -> tuple[int, int]:
    indexes = [index for index, line in enumerate(block) if line.kind is Kind.CARDS]
    return indexes[0], indexes[-1] + 1


def _inner_blanks(block: list[TextLine]) -> bool:
    first, last = _span(block)
    return any(line.kind is Kind.BLANK for line in block[first:last])


def _with_blanks(block: list[TextLine], count: int) -> list[list[TextLine]]:
    """Each way to make `count` lines of the lines of cards and the blank ones in and around them.

    The ways are in order of how many blank lines they take from before the cards.
    """
    first, last = _span(block)
    inner = [line for line in block[first:last] if line.kind in (Kind.CARDS, Kind.BLANK)]
    if any(line.header == ":" and line.cards for line in inner) and not _inner_blanks(block):
        return [inner] if len(inner) == count else []
    before = list(takewhile(lambda line: line.kind is Kind.BLANK, reversed(block[:first])))
    after = list(takewhile(lambda line: line.kind is Kind.BLANK, block[last:]))
    short = count - len(inner)
    return [
        before[:taken] + inner + after[: short - taken]
        for taken in range(short + 1)
        if taken <= len(before) and short - taken <= len(after)
    ]


def _by_label(lines: list[TextLine]) -> list[TextLine]:
    labels = [line.label for line in lines if line.label is not None]
    if len(labels) < len(lines):
        start = lines[0].label if lines[0].label in (0, 1) else 1
        if all(line.label in (None, index) for index, line in enumerate(lines, start)):
            return lines
    elif sorted(labels) in (list(range(COLUMNS)), list(range(1, COLUMNS + 1))):
        return sorted(lines, key=lambda line: line.label or 0)
    raise BoardError(
        f"the columns are numbered {' '.join(map(str, labels))}, where 1 to {COLUMNS} are expected"
    )


def _patsolve_readings(block: list[TextLine], cells: int | None) -> Iterator[Reading]:
    """patsolve has no headers: a ninth line is the cells, and a tenth the foundations' tops."""
    for count in (COLUMNS + 2, COLUMNS + 1):
        for lines in _with_blanks(block, count):
            held, tops = lines[COLUMNS], lines[-1].cards if count > COLUMNS + 1 else []
            if not lines[-1].cards or len(held.cards) > max(cells or 0, DEFAULT_CELLS):
                continue
            homes = [0, 0, 0, 0]
            for card in tops:
                homes[SUIT_INDEX[card.suit]] = card.rank
            placed = [(card, "") for line in lines[: COLUMNS + 1] for card in line.cards]
            if sum(map(bool, homes)) == len(tops) and not card_faults(placed, homes):
                yield Reading([_placed(line) for line in lines[:COLUMNS]], _placed(held), homes)
