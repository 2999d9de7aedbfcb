"""Rows as on screen: which column each card stands in."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import gcd

from freecell.formats.tokens import TextLine, Token, narrow_starts
from freecell.moves import COLUMNS

# For each row, the column of each of its tokens.
Slots = list[list[int]]

# Columns line up at their left edges or their right ones, or did before each T became 10.
_EDGES: tuple[Callable[[list[Token]], list[int]], ...] = (
    lambda tokens: [token.start for token in tokens],
    lambda tokens: [token.end - 2 for token in tokens],
    narrow_starts,
)
_USUAL_PITCHES = (3, 4, 5)


def placements(rows: list[TextLine], ruler: TextLine | None, margin: int) -> list[Slots]:
    """Every way to put the rows' tokens in columns that their separators or alignment allow.

    `margin` is how far the text as a whole is indented. A card may end up under a gap.
    """
    if all(len(row.tokens) == COLUMNS for row in rows):
        return [in_order(rows)]
    if _is_delimited(rows):
        found = list(_by_fields(rows, ruler))
    elif any(token.is_gap for row in rows for token in row.tokens) and not is_spread(rows):
        found = [in_order(rows)]
    else:
        found = [slots for edge in _EDGES for slots in _by_alignment(rows, ruler, margin, edge)]
    distinct: list[Slots] = []
    for slots in found:
        fits = all(0 <= slot < COLUMNS for row in slots for slot in row)
        if fits and slots not in distinct and all(len(set(row)) == len(row) for row in slots):
            distinct.append(slots)
    return distinct


def in_order(rows: list[TextLine]) -> Slots:
    """Each row's tokens in the first columns."""
    return [list(range(len(row.tokens))) for row in rows]


def card_slots(rows: list[TextLine], slots: Slots) -> Slots:
    """The columns that hold a card in each row."""
    return [
        [slot for slot, token in zip(places, row.tokens, strict=True) if token.card]
        for row, places in zip(rows, slots, strict=True)
    ]


def first_hole(rows: list[TextLine], slots: Slots) -> tuple[TextLine, Token] | None:
    """The first card that has no card above it, which no table can show."""
    for above, row, places in zip(card_slots(rows, slots), rows[1:], slots[1:], strict=False):
        for slot, token in zip(places, row.tokens, strict=True):
            if token.card and slot not in above:
                return row, token
    return None


def shows_gaps(rows: list[TextLine], slots: Slots) -> bool:
    """Whether some row leaves out a column to the left of a card, as a column's line never does."""
    taken = card_slots(rows, slots)
    left = min(row[0] for row in taken)
    return any(row != list(range(left, left + len(row))) for row in taken)


def keeps_gaps(rows: list[TextLine], ruler: TextLine | None) -> bool:
    """Whether the text would show a gap if there were one, unlike text with its blanks squeezed."""
    if _is_padded(rows) or any("\t" in row.text.strip() for row in rows):
        return True
    starts = [row.tokens[0].start for row in rows]
    if max(starts) - min(starts) > 1:
        return True
    lines = [*rows, ruler] if ruler else rows
    return any(b.start - a.end > 1 for line in lines for a, b in pairwise(line.tokens))


def keeps_indents(rows: list[TextLine]) -> bool:
    """Whether the text would show a gap at a row's start, unlike text with each line trimmed."""
    return _is_padded(rows) or any(row.tokens[0].start or "," in row.text for row in rows)


def _is_padded(rows: list[TextLine]) -> bool:
    """Whether some short row is filled out with marks, separators or blanks."""
    for row in rows:
        if any(token.is_gap for token in row.tokens):
            return True
        tail = row.text[row.tokens[-1].end :]
        if len(row.tokens) < COLUMNS and ("   " in tail or any(mark in tail for mark in ",;\t")):
            return True
    return False


def is_spread(rows: list[TextLine]) -> bool:
    """Whether two tokens are far enough apart for an unmarked gap between them."""
    distances = [b.start - a.start for row in rows for a, b in pairwise(row.tokens)]
    return bool(distances) and max(distances) >= 2 * max(min(distances), 3)


def _is_delimited(rows: list[TextLine]) -> bool:
    if not any(token.field for row in rows for token in row.tokens):
        return False
    return all(a.field != b.field for row in rows for a, b in pairwise(row.tokens))


def _by_fields(rows: list[TextLine], ruler: TextLine | None) -> Iterator[Slots]:
    fields = [[token.field for token in row.tokens] for row in rows]
    last = max(row[-1] for row in fields)
    if ruler and ruler.tokens[-1].field - ruler.tokens[0].field == COLUMNS - 1:
        shifts = [ruler.tokens[0].field]
    elif all(row.text.lstrip().startswith("|") for row in rows):
        shifts = [1]
    elif last < COLUMNS:
        shifts = [0]
    else:
        shifts = list(range(last - COLUMNS + 1, last + 1))
    for shift in shifts:
        yield [[index - shift for index in row] for row in fields]


def _by_alignment(
    rows: list[TextLine],
    ruler: TextLine | None,
    margin: int,
    edge: Callable[[list[Token]], list[int]],
) -> Iterator[Slots]:
    places = [edge(_untabbed(row)) for row in rows]
    marks = sorted({place for row in places for place in row})
    if len(marks) == COLUMNS and len(places[0]) == COLUMNS:
        yield [[marks.index(place) for place in row] for row in places]
        return
    spacing = gcd(*(mark - marks[0] for mark in marks))
    if ruler:
        heads = [token.end - 1 for token in _untabbed(ruler)]
        nearest = {x: min(range(COLUMNS), key=lambda i: abs(heads[i] - x - 0.5)) for x in marks}
        if len({heads[slot] - mark for mark, slot in nearest.items()}) == 1:
            yield [[nearest[place] for place in row] for row in places]
        return
    span = marks[-1] - marks[0]
    if span and span % (COLUMNS - 1) == 0 and spacing % (span // (COLUMNS - 1)) == 0:
        pitch = span // (COLUMNS - 1)
        if pitch >= min(_USUAL_PITCHES):
            yield [[(place - marks[0]) // pitch for place in row] for row in places]
            return
    for pitch in [pitch for pitch in _USUAL_PITCHES if spacing % pitch == 0] or [spacing]:
        # A card may be padded within its column, but must not straddle two.
        if pitch > 1 and (marks[0] - margin) % pitch <= pitch - 2:
            yield [[(place - margin) // pitch for place in row] for row in places]


def _untabbed(line: TextLine) -> list[Token]:
    """The tokens where a terminal shows them."""
    if "\t" not in line.text:
        return line.tokens
    starts = [len(line.text[: token.start].expandtabs()) for token in line.tokens]
    return [
        token._replace(start=start, end=start + token.end - token.start)
        for token, start in zip(line.tokens, starts, strict=True)
    ]
