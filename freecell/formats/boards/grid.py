"""Rows as on screen: which column each card stands in."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from freecell.formats.boards.tokens import DELIMITER, TextLine, narrow_starts
from freecell.moves import MAX_CELLS

# For each token of a line: its column, and by how many characters it misses that column's edge.
Spots = list[tuple[int, int]]

_USUAL_PITCHES, _WIDEST_PITCH = (3, 4, 5), 10


class Placement(NamedTuple):
    slots: list[list[int]]
    """For each row, the column of each of its cards."""
    top: Spots
    """Where the tokens of the line above the rows stand, if one was given."""


def placements(
    rows: list[TextLine],
    top: list[TextLine],
    ruler: TextLine | None,
    columns: int,
    margins: set[int],
) -> list[Placement]:
    """The ways to put rows in columns that best fit their separators or their alignment.

    `margins` are the indents that the text as a whole may have. A card may end up under a gap.
    """
    if is_delimited(rows):
        grids = list(_by_fields(rows + top, ruler, columns))
    else:
        grids = list(_by_alignment(rows, top, ruler, columns, margins))
        if any(row.has_marks for row in rows) and not is_spread(rows):
            in_order = [[(slot, 0) for slot in range(len(row.tokens))] for row in rows]
            grids.append(in_order + [[]] * len(top))
    fits = []
    for grid in grids:
        slots = [[slot for slot, _ in spots] for spots in grid[: len(rows)]]
        misses = [[miss for _, miss in spots] for spots in grid]
        short = [each for each in misses[: len(rows)] if any(each) and len(each) < columns]
        # One short row may have lost a blank, which moves its rest one character to the left.
        is_even = not short[1:] and all(a >= b for x in short for a, b in pairwise([0, *x, -1]))
        if is_even and all(a < b for row in slots for a, b in pairwise([-1, *row, columns])):
            cards = [
                [slot for slot, token in zip(each, row.tokens, strict=True) if token.card]
                for each, row in zip(slots, rows, strict=True)
            ]
            score = len(short), sum(map(any, misses))
            fits.append((score, Placement(cards, grid[-1] if top else [])))
    # A single row is no check on itself: it may fit a wrong grid better than its own.
    is_checked = rows[1:] or ruler or any(len(row.tokens) == columns for row in rows)
    best = min((score for score, _ in fits), default=None)
    return [placement for score, placement in fits if score == best or not is_checked]


def _by_fields(
    lines: list[TextLine], ruler: TextLine | None, columns: int
) -> Iterator[list[Spots]]:
    last = max(line.tokens[-1].field for line in lines)
    # So many fields may come before the first column's.
    shifts = [0] if last < columns else list(range(last - columns + 1, last + 1))
    if ruler and ruler.tokens[-1].field - ruler.tokens[0].field == columns - 1:
        shifts = [ruler.tokens[0].field]
    elif all(line.text.lstrip().startswith("|") for line in lines):
        shifts = [1]
    # If the lines are filled out and one falls short, its last tokens may have moved.
    counts = [len(DELIMITER.findall(line.text)) for line in lines]
    short = [x.tokens for x, count in zip(lines, counts, strict=True) if count == max(counts) - 1]
    is_filled = len(short) == 1 and any(line.text.endswith((",", ";", "\t")) for line in lines)
    tokens = short[0] if is_filled else []
    for shift in shifts:
        for moved in (tokens[start:] for start in range(len(tokens) + 1)):
            yield [[(t.field - shift + (t in moved), 0) for t in line.tokens] for line in lines]


def _by_alignment(
    rows: list[TextLine],
    top: list[TextLine],
    ruler: TextLine | None,
    columns: int,
    margins: set[int],
) -> Iterator[list[Spots]]:
    lines = rows + top + ([ruler] if ruler else [])
    for edges in zip(*map(_edges, lines), strict=True):
        places = edges[: len(rows)]
        known = {tuple(row) for row in places if len(row) == columns}
        # A full row may itself have lost a blank.
        known |= set(map(_evened, known))
        if ruler and rows:
            offset = min((places[0][0] - mark for mark in edges[-1]), key=abs)
            known.add(tuple(mark + offset for mark in edges[-1]))
        for anchors in known or _possible_anchors(places, columns, margins):
            full = [_snapped(row, anchors, is_full=len(row) == columns) for row in places]
            yield full + [_snapped(edges[len(rows)], anchors, is_full=False) for _ in top]


def _edges(line: TextLine) -> list[list[int]]:
    """Columns line up at their left edges or their right ones, or did before each T became 10."""
    tokens = line.tokens
    if "\t" in line.text:
        tokens = [t._replace(start=len(line.text[: t.start].expandtabs())) for t in tokens]
    ends = [token.start + len(token.text) - 2 for token in tokens]
    return [[token.start for token in tokens], ends, narrow_starts(tokens)]


def _snapped(places: list[int], anchors: Sequence[int], *, is_full: bool) -> Spots:
    """The nearest column to each place, where the columns go on at the pitch of the last."""
    last, pitch = anchors[-1], anchors[-1] - anchors[-2]
    anchors = [*anchors, *range(last + pitch, last + MAX_CELLS * pitch, pitch)]
    halfways = [(a + b) / 2 for a, b in pairwise(anchors)]
    slots = range(len(places)) if is_full else [bisect_left(halfways, x) for x in places]
    return [(slot, x - anchors[slot]) for slot, x in zip(slots, places, strict=True)]


def _evened(anchors: tuple[int, ...]) -> tuple[int, ...]:
    pitch = sorted(b - a for a, b in pairwise(anchors))[len(anchors) // 2]
    return tuple(range(anchors[0], anchors[0] + pitch * len(anchors), pitch))


def _possible_anchors(
    rows: Sequence[list[int]], columns: int, margins: set[int]
) -> Iterator[range]:
    """Evenly spaced columns, for rows of which none is full."""
    closest = min((b - a for row in rows for a, b in pairwise(row)), default=0)
    ends = [x for row in rows for x in (row[0], row[-1])] or [0]
    for pitch in {*_USUAL_PITCHES, closest} & set(range(3, _WIDEST_PITCH + 1)):
        origins = {min(ends)} if max(ends) - min(ends) == pitch * (columns - 1) else set()
        for margin in margins:
            # A card may be padded within its column, but must not straddle two.
            paddings = {0, *((x - margin) % pitch for x in ends)}
            origins |= {margin + padding for padding in paddings if padding <= pitch - 2}
        yield from (range(origin, origin + pitch * columns, pitch) for origin in origins)


def is_delimited(rows: list[TextLine]) -> bool:
    """Whether commas, semicolons, bars or tabs part all the tokens that do not touch."""
    pairs = [pair for row in rows for pair in pairwise(row.tokens)]
    has_fields = any(row.tokens[-1].field for row in rows)
    return has_fields and all(a.field != b.field or a.end == b.start for a, b in pairs)


def is_spread(rows: list[TextLine]) -> bool:
    """Whether the tokens leave room for an unmarked gap."""
    if is_delimited(rows):
        first = min(row.tokens[0].field for row in rows)
        return any(row.tokens[-1].field - first >= len(row.tokens) for row in rows)
    distances = [b.start - a.start for row in rows for a, b in pairwise(row.tokens)]
    return bool(distances) and max(distances) >= 2 * max(min(distances), 3)
