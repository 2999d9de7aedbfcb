"""Rows as on screen: which column each card stands in."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from freecell.formats.boards.tokens import DELIMITER, TextLine, Token, narrow_starts
from freecell.moves import MAX_CELLS

# For each token of a line: its column, and by how many characters it misses that column's edge.
Spots = list[tuple[int, int]]
Grid = Callable[[TextLine], Spots]
Edge = Callable[[list[Token]], list[int]]

# Columns line up at their left edges or their right ones, or did before each T became 10.
_EDGES: tuple[Edge, ...] = (
    lambda tokens: [token.start for token in tokens],
    lambda tokens: [token.end - 2 for token in tokens],
    narrow_starts,
)
_USUAL_PITCHES = (3, 4, 5)
_WIDE_PITCHES = range(6, 11)
_ELSEWHERE = 99


class Placement(NamedTuple):
    slots: list[list[int]]
    """For each row, the column of each of its cards."""
    top: Spots
    """Where the tokens of the line above the rows stand, if one was given."""


def placements(
    rows: list[TextLine],
    top: TextLine | None,
    ruler: TextLine | None,
    columns: int,
    margins: Sequence[int],
) -> list[Placement]:
    """The ways to put rows in columns that best fit their separators or their alignment.

    One short row may have lost a blank. `margins` are the indents that the text as a
    whole may have. A card may end up under a gap.
    """
    grids = _grids(rows, top, ruler, columns, margins)
    fits = [_fit(grid, rows, top, columns) for grid in grids]
    scores = [fit[0] for fit in fits if fit]
    # A single row is no check on itself: it may fit a wrong grid better than its own.
    is_checked = len(rows) > 1 or ruler or len(rows[0].tokens) == columns
    distinct: list[Placement] = []
    for score, placement in filter(None, fits):
        if (score == min(scores) or not is_checked) and placement not in distinct:
            distinct.append(placement)
    return distinct


def _fit(
    grid: Grid, rows: list[TextLine], top: TextLine | None, columns: int
) -> tuple[tuple[int, int], Placement] | None:
    """The rows in a grid, after how many short rows and how many lines in all miss its edges."""
    slots, short_misses, all_misses = [], 0, 0
    for row in rows:
        places, misses = zip(*grid(row), strict=True)
        if len(places) == columns and isinstance(grid, _Aligned):
            places = tuple(range(columns))
        else:
            # A lost blank moves the rest of its row one character to the left.
            is_even = all(a >= b for a, b in pairwise([0, *misses, -1]))
            short_misses += any(misses)
            if not is_even or short_misses > 1:
                return None
        if any(a >= b for a, b in pairwise([-1, *places, columns])):
            return None
        all_misses += any(misses)
        slots.append([place for place, token in zip(places, row.tokens, strict=True) if token.card])
    above = grid(top) if top else []
    all_misses += any(miss for _, miss in above)
    return (short_misses, all_misses), Placement(slots, above)


def _grids(
    rows: list[TextLine],
    top: TextLine | None,
    ruler: TextLine | None,
    columns: int,
    margins: Sequence[int],
) -> Iterator[Grid]:
    full = [row for row in rows if len(row.tokens) == columns]
    if _is_delimited(rows):
        for shift in _field_shifts(rows, ruler, columns):
            for moved in [[], *_after_lost_separator([top, *rows] if top else rows)]:
                yield partial(_by_fields, shift, moved)
        return
    if any(token.is_gap for row in rows for token in row.tokens) and not is_spread(rows):
        yield partial(_in_order, rows)
    for edge in _EDGES:
        known = {tuple(edge(_untabbed(row))) for row in full}
        # A full row may itself have lost a blank.
        known |= {_evened(anchors) for anchors in known}
        if ruler:
            known.add(_under_ruler(ruler, rows[0], edge))
        for anchors in known or _possible_anchors(rows, columns, margins, edge):
            yield _Aligned(anchors, edge)


@dataclass
class _Aligned:
    """The grid whose columns have their edges at `anchors`, and go on at the same pitch."""

    anchors: Sequence[int]
    edge: Callable[[list[Token]], list[int]]

    def __call__(self, line: TextLine) -> Spots:
        last, pitch = self.anchors[-1], self.anchors[-1] - self.anchors[-2]
        anchors = [*self.anchors, *range(last + pitch, last + MAX_CELLS * pitch, pitch)]
        halfways = [(a + b) / 2 for a, b in pairwise(anchors)]
        places = self.edge(_untabbed(line))
        return [(at := bisect_left(halfways, x), x - anchors[at]) for x in places]


def _in_order(rows: list[TextLine], line: TextLine) -> Spots:
    """Where every gap is marked, a row's tokens fill the first columns."""
    return [(place, 0 if line in rows else _ELSEWHERE) for place in range(len(line.tokens))]


def _by_fields(shift: int, moved: list[Token], line: TextLine) -> Spots:
    fields = _fields(line)
    miss = 0 if len(set(fields)) == len(fields) else _ELSEWHERE
    pairs = zip(fields, line.tokens, strict=True)
    return [(field - shift + (token in moved), miss) for field, token in pairs]


def _fields(line: TextLine) -> list[int]:
    """Each token's field. Two cards that touch have lost the separator between them."""
    lost = accumulate((a.end == b.start for a, b in pairwise(line.tokens)), initial=0)
    return [token.field + count for token, count in zip(line.tokens, lost, strict=False)]


def _after_lost_separator(lines: list[TextLine]) -> list[list[Token]]:
    """The tokens that may have moved, if one line falls short of the width of the others."""
    counts = [len(DELIMITER.findall(line.text)) for line in lines]
    width = max(counts)
    short = [line for line, count in zip(lines, counts, strict=True) if count == width - 1]
    if len(short) != 1 or not any(line.text.endswith((",", ";", "\t")) for line in lines):
        return []
    tokens = short[0].tokens
    is_explained = any(a.end == b.start for a, b in pairwise(tokens))
    return [] if is_explained else [tokens[index:] for index in range(len(tokens))]


def _is_delimited(rows: list[TextLine]) -> bool:
    if not any(token.field for row in rows for token in row.tokens):
        return False
    return all(a != b for row in rows for a, b in pairwise(_fields(row)))


def _field_shifts(rows: list[TextLine], ruler: TextLine | None, columns: int) -> Sequence[int]:
    """How many fields may come before the first column's."""
    last = max(_fields(row)[-1] for row in rows)
    if ruler and ruler.tokens[-1].field - ruler.tokens[0].field == columns - 1:
        return [ruler.tokens[0].field]
    if all(row.text.lstrip().startswith("|") for row in rows):
        return [1]
    return [0] if last < columns else range(last - columns + 1, last + 1)


def _evened(anchors: tuple[int, ...]) -> tuple[int, ...]:
    distances = sorted(b - a for a, b in pairwise(anchors))
    pitch = distances[len(distances) // 2]
    return tuple(range(anchors[0], anchors[0] + pitch * len(anchors), pitch))


def _under_ruler(ruler: TextLine, row: TextLine, edge: Edge) -> tuple[int, ...]:
    """The ruler's marks, all moved as far as it takes to put the nearest on a row's first card."""
    heads, first = _untabbed(ruler), _untabbed(row)[0]
    anchors = edge(heads)
    nearest = min(range(len(heads)), key=lambda i: abs(heads[i].end - first.end + 0.5))
    return tuple(anchor + edge([first])[0] - anchors[nearest] for anchor in anchors)


def _possible_anchors(
    rows: list[TextLine], columns: int, margins: Sequence[int], edge: Edge
) -> Iterator[Sequence[int]]:
    """Evenly spaced columns, for rows of which none is full."""
    places = [edge(_untabbed(row)) for row in rows]
    closest = min((b - a for row in places for a, b in pairwise(row)), default=0)
    left, right = min(row[0] for row in places), max(row[-1] for row in places)
    for pitch in {*_USUAL_PITCHES, *(each for each in _WIDE_PITCHES if each == closest)}:
        origins = {left} if right - left == pitch * (columns - 1) else set()
        for margin in margins:
            # A card may be padded within its column, but must not straddle two.
            paddings = {(x - margin) % pitch for row in places for x in (row[0], row[-1])}
            origins |= {margin + padding for padding in {0, *paddings} if padding <= pitch - 2}
        yield from (range(origin, origin + pitch * columns, pitch) for origin in origins)


def _untabbed(line: TextLine) -> list[Token]:
    """The tokens where a terminal shows them."""
    if "\t" not in line.text:
        return line.tokens
    starts = [len(line.text[: token.start].expandtabs()) for token in line.tokens]
    return [
        token._replace(start=start, end=start + token.end - token.start)
        for token, start in zip(line.tokens, starts, strict=True)
    ]


def is_spread(rows: list[TextLine]) -> bool:
    """Whether the tokens leave room for an unmarked gap."""
    if len({row.tokens[0].field for row in rows if row.tokens}) > 1:
        return True
    distances = [b.start - a.start for row in rows for a, b in pairwise(row.tokens)]
    return bool(distances) and max(distances) >= 2 * max(min(distances), 3)


def keeps_gaps(rows: list[TextLine], others: list[TextLine], columns: int) -> bool:
    """Whether the text would show a gap if there were one, unlike text with its blanks squeezed.

    `others` are lines that were copied with the rows.
    """
    if _is_padded(rows, columns) or any("\t" in row.text.strip() for row in rows):
        return True
    starts = [line.tokens[0].start for line in rows + others]
    # Brackets, or a bar in a top line, widen a space too, but squeezing leaves them as they are.
    is_delimited = _is_delimited(rows)
    spaces = (
        line.text[a.end : b.start] for line in rows + others for a, b in pairwise(line.tokens)
    )
    wide = any("  " in space or (is_delimited and len(space) > 1) for space in spaces)
    return wide or max(starts) - min(starts) > 1


def keeps_indents(rows: list[TextLine], columns: int) -> bool:
    """Whether the text would show a gap at a row's start, unlike text with each line trimmed."""
    return _is_padded(rows, columns) or any(
        row.text[0].isspace() or "," in row.text or "|" in row.text for row in rows
    )


def _is_padded(rows: list[TextLine], columns: int) -> bool:
    """Whether some short row is filled out with marks, separators or blanks."""
    for row in rows:
        if any(token.is_gap for token in row.tokens):
            return True
        tail = row.text[row.tokens[-1].end :]
        if len(row.tokens) < columns and ("   " in tail or any(mark in tail for mark in ",;\t")):
            return True
    return False
