"""Reading lines as the rows of a screen, and doubting rows that a paste may have moved."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from freecell.board import run_length
from freecell.cards import DECK, Card
from freecell.errors import BoardError
from freecell.formats.boards import grid
from freecell.formats.boards.reading import Guess, Reading
from freecell.formats.boards.tokens import HEADERS, Kind, TextLine, Token, card_lines
from freecell.formats.reach import can_reach, dealt_rows, most_dealt
from freecell.rules import MIN_COLUMNS, Rules

LOST_INDENT = "a line may have lost the blanks or tabs at its start: mark each gap with '--'"
_LOST_GAPS = "the rows may have lost their gaps: mark each gap with '--'"


def find_ruler(block: list[TextLine], rules: Rules) -> TextLine | None:
    """The ruler over the columns. One with four marks may be over the cells instead."""
    first_row = card_lines(block)[:2][-1].number
    for line in block:
        if line.kind is not Kind.RULER or (line.name == "--" and line.number > first_row):
            continue
        if len(line.tokens) == rules.columns:
            return line
        if len(line.tokens) != rules.cells and line.name != "--":
            raise BoardError(
                f"line {line.number} is a ruler of {len(line.tokens)} columns, where "
                f"{rules.columns} are expected: give the rules of the game"
            )
    return None


def as_rows(
    block: list[TextLine], taken: list[TextLine], headers: Reading, rules: Rules
) -> Iterator[Guess]:
    """Every line of cards is a row, but those `taken` for the cells and the foundations.

    Raises BoardError with the reason if that cannot be.
    """
    rows = [line for line in card_lines(block) if line not in taken]
    ruler = find_ruler(block, rules)
    is_deal = [len(row.cards) for row in rows] == dealt_rows(rules)
    for placement in _placements(block, rows, taken, rules, is_deal=is_deal):
        columns: list[list[Token]] = [[] for _ in range(rules.columns)]
        for row, slots in zip(rows, placement.slots, strict=True):
            for slot, token in zip(slots, row.card_tokens, strict=True):
                columns[ruler.values[slot] if ruler else slot].append(token)
        reading = headers._replace(columns=columns)
        piles, doubt = reading.piles(), ""
        reachable = can_reach(piles, rules)
        is_settled = is_deal or all(len(row.cards) == rules.columns for row in rows)
        is_settled = is_settled and all(len(line.tokens) == rules.columns for line in taken)
        copied = [line for line in block if line.kind in (Kind.CARDS, Kind.RULER) and line.tokens]
        if is_deal and not reachable:
            doubt = "a deal's last row belongs under the first columns: move it there"
        elif not is_settled and _may_be_squeezed(rows, copied):
            reachable, doubt = _could_be_rows(rows, rules), _LOST_GAPS
        elif not is_deal and (loose := _trimmed_rows(block, rows, copied)):
            shifted = _shifted(rows, placement.slots, [()] * rules.columns, rules, loose)
            if any(other != piles for other in shifted):
                reachable, doubt = True, LOST_INDENT
        if not (reachable or doubt):
            doubt = _other_shape(piles, rules, is_ruled=ruler is not None)
        yield Guess("rows", reading, reachable, doubt, placement.top)


def _placements(
    block: list[TextLine],
    rows: list[TextLine],
    taken: list[TextLine],
    rules: Rules,
    *,
    is_deal: bool,
) -> list[grid.Placement]:
    """The placements in which no card lies under a gap."""
    ruler, numbers = find_ruler(block, rules), [row.number for row in rows] or [0]
    marks = {token.text for row in rows for token in row.tokens if not token.card}
    for line in block:
        if line in rows and len(line.tokens) > rules.columns:
            fault = f"{len(line.tokens)} cards in a row, where at most {rules.columns} fit"
        elif (line.kind in HEADERS or line is ruler) and numbers[0] < line.number < numbers[-1]:
            fault = "a header or a ruler in the middle of the rows"
        elif line in rows and any(2 * mark in marks and 2 * mark in line.text for mark in marks):
            fault = "a mark could be one gap or two: write every gap alike"
        else:
            continue
        raise BoardError(f"line {line.number}: {fault}")
    labels = [row.label for row in rows if row.label is not None]
    if labels != sorted(labels):
        raise BoardError(f"the rows from line {numbers[0]} are not numbered in order")
    found = grid.placements(rows, taken[:1], ruler, rules.columns, _margins(block))
    holes = [next(_holes(rows, placement.slots), None) for placement in found]
    if sound := [placement for placement, hole in zip(found, holes, strict=True) if not hole]:
        return sound
    if is_deal and not grid.is_spread(rows[-1:]):
        return [grid.Placement([list(range(len(row.cards))) for row in rows], [])]
    for hole in filter(None, holes):
        raise BoardError(f"line {hole.line}: {hole.card} has a gap above it in its column")
    raise BoardError(
        f"the rows in lines {numbers[0]} to {numbers[-1]} do not show which column each card is "
        f"in: line them up under a ruler 1 to {rules.columns}, or mark each gap with '--'"
    )


def _margins(block: list[TextLine]) -> set[int]:
    """How far the whole text may be indented: as far as its headers, if it has any."""
    headers = (line for line in block if line.kind in (Kind.CELLS, Kind.FOUNDATIONS))
    texts = ["" if line.name == "display" else line.text.expandtabs() for line in headers]
    margin = min((len(text) - len(text.lstrip()) for text in texts), default=0)
    first, left = card_lines(block)[0], min(x.tokens[0].start for x in card_lines(block))
    if first.label_end:
        return {min(first.label_end + 1, left), left}
    marks = [line.tokens[0].start for line in block if line.has_marks and not line.cards]
    return {margin} if texts else {margin, min([left, *marks])}


def _holes(rows: list[TextLine], slots: list[list[int]]) -> Iterator[Token]:
    """The cards that have no card above them, which no table can show."""
    for (above, below), row in zip(pairwise(slots), rows[1:], strict=True):
        yield from (t for slot, t in zip(below, row.card_tokens, strict=True) if slot not in above)


def _may_be_squeezed(rows: list[TextLine], copied: list[TextLine]) -> bool:
    """Whether nothing shows that the text would have kept a gap."""
    starts = [line.tokens[0].start for line in copied]
    if any(re.search(r"\S  +\S|\S   |\S\t", line.text) for line in copied):
        return False
    is_marked = any(row.has_marks or row.text.rstrip().endswith((",", ";", "|")) for row in rows)
    is_spread = grid.is_delimited(rows) and grid.is_spread(rows)
    return not (is_marked or is_spread or max(starts) - min(starts) > 1)


def _trimmed_rows(block: list[TextLine], rows: list[TextLine], copied: list[TextLine]) -> int:
    """How many of the first rows may have lost a gap at their start."""
    if any(x.has_marks or x.name or re.search("[,;|]", x.text) for x in rows):
        return 0
    # Trimming leaves rows that were filled out to one width uneven.
    widths = {row.text.count("\t") or len(row.text) for row in rows}
    if len(widths) == 1 and any(row.text[-1:].isspace() for row in rows):
        return 0
    # Rows with tabs and `str(board)` have outer blanks when intact. Other aligned rows need none.
    is_drawing = re.search(r"Foundations:.*\n\n1   2", "\n".join(x.text for x in block), re.DOTALL)
    lacks_some = is_drawing or any("\t" in row.text.strip() for row in rows)
    if not lacks_some or any(line.text[:1].isspace() for line in copied):
        # The text as a whole may still have been trimmed.
        return sum(row.number == 1 and not row.text[:1].isspace() for row in rows[:1])
    return len(rows)


def _shifted(
    rows: list[TextLine],
    slots: list[list[int]],
    piles: list[tuple[Card, ...]],
    rules: Rules,
    loose: int,
) -> Iterator[list[tuple[Card, ...]]]:
    """Each position that play can reach by adding rows, if the first `loose` may move right."""
    if not rows:
        yield piles
        return
    depth = max(map(len, piles))
    for shift in range(len(piles) - slots[0][-1] if loose > 0 else 1):
        added = {slot + shift: (card,) for slot, card in zip(slots[0], rows[0].cards, strict=True)}
        grown = [pile + added.get(slot, ()) for slot, pile in enumerate(piles)]
        if all(len(piles[slot]) == depth for slot in added) and can_reach(grown, rules):
            yield from _shifted(rows[1:], slots[1:], grown, rules, loose - 1)


def _could_be_rows(rows: list[TextLine], rules: Rules) -> bool:
    """Whether play could have made these rows, wherever their gaps were."""
    return all(
        sum(all(run_length((base, card), rules) == 1 for base in above.cards) for card in row.cards)
        <= sum(length >= depth for length in most_dealt(rules))
        for depth, (above, row) in enumerate(pairwise(rows), 2)
    )


def _other_shape(piles: Sequence[Sequence[Card]], rules: Rules, *, is_ruled: bool) -> str:
    """Why rows that play cannot reach may be something else than a made-up position."""
    width = max([MIN_COLUMNS, *(number for number, pile in enumerate(piles, 1) if pile)])
    if not is_ruled and can_reach(piles[:width], Rules(columns=width, build=rules.build)):
        return "only a game of fewer columns could reach this: give its rules, or add a ruler"
    is_long = max(map(len, piles)) > len(DECK) // 2
    return "a column is too long: start each with ':'" if is_long else ""
