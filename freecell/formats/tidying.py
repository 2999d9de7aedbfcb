"""Second thoughts on a board's lines, where a line's meaning depends on its neighbours."""

import re
from dataclasses import replace
from itertools import pairwise

from freecell.formats.tokens import Kind, TextLine, classify
from freecell.moves import COLUMNS, MAX_CELLS


def tidy(block: list[TextLine]) -> list[TextLine]:
    """The block with each header on one line, and with only cards and gaps in the table."""
    for mend in (_fold_display_cells, _fold_headings, _strip_row_numbers, _strip_remarks):
        block = mend(block)
    return block


def _fold_display_cells(block: list[TextLine]) -> list[TextLine]:
    """Join the second row of cells in fc-solve's display, each row underlined, to the first."""
    at = next((index for index, line in enumerate(block) if _underlines(line) == 4), None)
    if at is None or at == 0 or block[at - 1].header != "display" or len(block) < at + 3:
        return block
    first, second, more = block[at - 1], block[at + 1], _underlines(block[at + 2])
    slots = [(token.start - block[at + 2].tokens[0].start) // 4 for token in second.tokens[:more]]
    if not more or len(set(slots) & set(range(more))) < len(second.tokens):
        return block
    has_cells = first.kind is Kind.CELLS
    cells = [*(first.cells if has_cells else []), *[None] * COLUMNS][: 4 + more]
    for slot, token in zip(slots, second.tokens, strict=True):
        cells[4 + slot] = token.card
    tokens = (first.tokens if has_cells else []) + second.tokens
    joined = TextLine(first.number, first.text, Kind.CELLS, tokens, "display", cells=cells)
    return [*block[: at - has_cells], joined, *block[at + 2 :]]


def _fold_headings(block: list[TextLine]) -> list[TextLine]:
    """Join a header that stands alone to a line of cards that is set apart under it."""
    folded, table = list(block), (Kind.CARDS, Kind.BLANK)
    others = sum(line.kind is Kind.CARDS for line in block) - 1
    for index, (head, body) in enumerate(pairwise(block)):
        if head.kind not in (Kind.CELLS, Kind.FOUNDATIONS) or head.tokens or not others:
            continue
        if body.kind is not Kind.CARDS or body.header or body.label or len(body.tokens) > MAX_CELLS:
            continue
        first, second, *_ = [line.kind for line in block[index + 2 : index + 4]] + [Kind.TITLE] * 2
        # A blank line may be an empty second column, and then the cards are the first.
        spaced = first is Kind.BLANK and (others >= COLUMNS or second not in table)
        if spaced or first not in table:
            line, *more = classify(body.number, f"{head.header}: {body.text.strip()}")
            if line.kind is head.kind and not more:
                folded[index : index + 2] = [TextLine(head.number, head.text, Kind.TITLE), line]
    return folded


def _underlines(line: TextLine) -> int:
    names = [token.text for token in line.tokens]
    return len(names) if len(names) <= 4 and set(names) == {"---"} else 0


def _strip_row_numbers(block: list[TextLine]) -> list[TextLine]:
    """Take a bare number in front of every line of cards as its label, as in a table's index."""

    def numbered(line: TextLine) -> bool:
        first = line.tokens[0].text if line.tokens else ""
        return line.label is None and re.fullmatch("[0-9]{1,2}", first) is not None

    lines = [line for line in block if line.kind is Kind.CARDS]
    if len(lines) < 2 or not all(map(numbered, lines)):
        return block
    stripped = []
    for line in block:
        if numbered(line) and (line.kind is Kind.CARDS or len(line.tokens) == 1):
            label, *tokens = line.tokens
            text = " " * label.end + line.text[label.end :]
            line = replace(line, text=text, kind=Kind.CARDS, tokens=tokens, label=int(label.text))
        stripped.append(line)
    return stripped


def _strip_remarks(block: list[TextLine]) -> list[TextLine]:
    """Leave out a spreadsheet's columns to the right of eight that hold cards."""
    lines = [line for line in block if line.kind is Kind.CARDS and line.tokens]
    if all(line.tokens[-1].card for line in lines):
        return block
    fields = {token.field for line in lines for token in line.tokens if token.card}
    if len(fields) != COLUMNS:
        return block
    return [
        replace(line, tokens=[token for token in line.tokens if token.field <= max(fields)])
        if line.kind is Kind.CARDS
        else line
        for line in block
    ]
