"""Second thoughts on a board's lines, where a line's meaning depends on its neighbours."""

import re
from dataclasses import replace
from itertools import pairwise

from freecell._support.checks import quote
from freecell.errors import BoardError
from freecell.formats.boards.classify import classify
from freecell.formats.boards.tokens import NAMES_FROM_ZERO, Kind, TextLine, Token, card_lines
from freecell.moves import MAX_CELLS

_SOLVITAIRE_TABLEAU = re.compile(r"\s*+-{2,}+ ?tableau piles ?-{2,}+\s*+", re.IGNORECASE)


def tidy(block: list[TextLine], columns: int) -> list[TextLine]:
    """The block with each header on one line, and with only cards and gaps in the table."""
    block = _mark_solvitaire(_fold_headings(_fold_display_cells(block), columns))
    _check_labels(card_lines(block))
    return _strip_remarks(_count_from_zero(_strip_row_numbers(block)), columns)


def _fold_display_cells(block: list[TextLine]) -> list[TextLine]:
    """Join the later rows of cells in fc-solve's display, each row underlined, to the first."""
    at = max((index + 1 for index, line in enumerate(block) if line.name == "display"), default=0)
    if not 0 < at < len(block) or _underlines(block[at]) != 4:
        return block
    first, end, before = block[at - 1], at + 1, 4
    has_cells = first.kind is Kind.CELLS
    cells = dict(zip(first.values, first.tokens, strict=True)) if has_cells else {}
    while end + 1 < len(block) and (more := _underlines(block[end + 1])):
        row, margin = block[end].tokens, block[end + 1].tokens[0].start
        held = {(token.start - margin + 1) // 4: token for token in row}
        if len(held) < len(row) or not set(held) <= set(range(more)):
            return block
        cells |= {before + slot: held.get(slot, Token("-", None)) for slot in range(more)}
        end, before = end + 2, before + more
    joined = replace(first, kind=Kind.CELLS, tokens=[*cells.values()], values=list(cells))
    return [*block[: at - has_cells], joined, *block[end:]]


def _underlines(line: TextLine) -> int:
    names = [token.text for token in line.tokens]
    return len(names) if len(names) <= 4 and set(names) == {"---"} else 0


def _fold_headings(block: list[TextLine], columns: int) -> list[TextLine]:
    """Join a header that stands alone to a line of cards that is set apart under it."""
    folded, table = list(block), (Kind.CARDS, Kind.BLANK)
    others = sum(line.kind is Kind.CARDS for line in block) - 1
    for index, (head, body) in enumerate(pairwise(block)):
        if head.kind not in (Kind.CELLS, Kind.FOUNDATIONS) or head.tokens:
            continue
        title = TextLine(head.number, head.text, Kind.TITLE)
        if head.number == body.number and not body.tokens:
            # "Cells:   Foundations:" only captions a screen's top line.
            folded[index : index + 2] = [title, title]
            continue
        first, second, *_ = [line.kind for line in block[index + 2 : index + 4]] + [Kind.TITLE] * 2
        # A blank line may be an empty second column, and then the cards are the first.
        spaced = first is Kind.BLANK and (others >= columns or second not in table)
        apart = others and (spaced or first not in table) and not (body.name or body.label)
        holds = body.kind is Kind.CARDS or (body.kind is Kind.TITLE and body.is_all_marks)
        if holds and (apart or head.name == "heading") and len(body.tokens) <= MAX_CELLS:
            word = "FC" if head.kind is Kind.CELLS else "Founds"
            line, *more = classify(body.number, f"{word}: {body.text.strip() or '-'}")
            if line.kind is head.kind and not more:
                folded[index : index + 2] = [title, replace(line, name=head.name)]
    return folded


def _mark_solvitaire(block: list[TextLine]) -> list[TextLine]:
    """Solvitaire prints every cell, and no section for them if there are none; then rows."""
    if not any(line.kind is Kind.TITLE and _SOLVITAIRE_TABLEAU.match(line.text) for line in block):
        return block
    names = {Kind.CARDS: "row", Kind.CELLS: "every"}
    marked = [replace(line, name=names.get(line.kind, line.name)) for line in block]
    if any(x.kind is Kind.CELLS or (x.kind is Kind.TITLE and x.is_all_marks) for x in block):
        return marked
    headings = [line for line in block if line.name == "heading"]
    return [TextLine(line.number, "", Kind.CELLS, name="every") for line in headings] + marked


def _check_labels(lines: list[TextLine]) -> None:
    """Refuse an unknown label, unless every line has it, or the labels are letters in order."""
    names = [line.name for line in lines]
    odd = [line for line in lines if line.name not in ("", "column", "row")]
    if odd and len(set(names)) > 1 and names != [chr(ord("a") + i) for i in range(len(names))]:
        line = min(odd, key=lambda line: names.count(line.name))
        raise BoardError(
            f"line {line.number}: the label {quote(line.name)} is not known: "
            "write 'Freecells:', 'Foundations:' or 'Column:', or start a remark with '#'"
        )


def _strip_row_numbers(block: list[TextLine]) -> list[TextLine]:
    """Take a bare number in front of every line of cards as its label, as in a table's index."""

    def is_numbered(line: TextLine) -> bool:
        first = line.tokens[0].text if line.tokens else ""
        return line.label is None and re.fullmatch("[0-9]{1,2}", first) is not None

    def labelled(line: TextLine) -> TextLine:
        label, *tokens = line.tokens
        text = " " * label.end + line.text[label.end :]
        return TextLine(line.number, text, Kind.CARDS, tokens, "", int(label.text), label.end)

    lines = [line for line in block if line.kind is Kind.CARDS]
    if len(lines) < 2 or not all(map(is_numbered, lines)):
        return block
    return [labelled(x) if is_numbered(x) and (x.cards or not x.tokens[1:]) else x for x in block]


def _count_from_zero(block: list[TextLine]) -> list[TextLine]:
    """Read the ranks as 0 (ace) to 12 (king) if all are such numbers and a 0 is among them."""
    holders = (Kind.CARDS, Kind.CELLS)
    words = [t for line in block if line.kind in holders for t in line.tokens if not t.is_gap]
    if all(t.card for t in words) or not all(t.text.upper() in NAMES_FROM_ZERO for t in words):
        return block

    def renamed(line: TextLine) -> TextLine:
        tokens = [t._replace(card=NAMES_FROM_ZERO.get(t.text.upper())) for t in line.tokens]
        return replace(line, tokens=tokens)

    return [renamed(line) if line.kind in holders else line for line in block]


def _strip_remarks(block: list[TextLine], columns: int) -> list[TextLine]:
    """Leave out a spreadsheet's columns to the right of those that hold the cards."""
    fields = {token.field for line in card_lines(block) for token in line.card_tokens}
    if len(fields) != columns:
        return block
    return [
        replace(line, tokens=[token for token in line.tokens if token.field <= max(fields)])
        if line.kind is Kind.CARDS
        else line
        for line in block
    ]
