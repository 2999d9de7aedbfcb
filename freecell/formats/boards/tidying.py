"""Second thoughts on a board's lines, where a line's meaning depends on its neighbours."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

from freecell._support.checks import quote
from freecell.errors import BoardError
from freecell.formats.boards.classify import classify
from freecell.formats.boards.tokens import NAMES_FROM_ZERO, SUIT, Kind, TextLine, Token
from freecell.moves import CELL_PATTERN, MAX_CELLS

_SOLVITAIRE_TABLEAU = re.compile(r"\s*+-{2,}+ ?tableau piles ?-{2,}+\s*+", re.IGNORECASE)
_EMPTY_PLACE = re.compile(rf"{CELL_PATTERN}|{SUIT}|0{SUIT}?|{SUIT}[-:]?0|x{{2,3}}", re.IGNORECASE)


def tidy(block: list[TextLine], columns: int) -> list[TextLine]:
    """The block with each header on one line, and with only cards and gaps in the table."""
    block = _fold_headings(_fold_display_cells(block), columns)
    block = _settle_labels(_drop_lone_words(_mark_solvitaire(block)))
    block = _blank_empty_places(_count_from_zero(_strip_row_numbers(block)))
    return _split_marks(_strip_remarks(block, columns))


def _table(block: list[TextLine]) -> list[TextLine]:
    return [line for line in block if line.kind is Kind.CARDS]


def _only_gaps(line: TextLine) -> bool:
    return bool(line.tokens) and all(token.is_gap for token in line.tokens)


def _fold_display_cells(block: list[TextLine]) -> list[TextLine]:
    """Join the later rows of cells in fc-solve's display, each row underlined, to the first."""
    at = next((index for index, line in enumerate(block) if line.name == "display"), len(block))
    at += sum(line.name == "display" for line in block)
    if at >= len(block) or _underlines(block[at]) != 4:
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
    joined = TextLine(first.number, first.text, Kind.CELLS, [*cells.values()], "display")
    return [*block[: at - has_cells], replace(joined, values=list(cells)), *block[end:]]


def _underlines(line: TextLine) -> int:
    names = [token.text for token in line.tokens]
    return len(names) if len(names) <= 4 and set(names) == {"---"} else 0


def _fold_headings(block: list[TextLine], columns: int) -> list[TextLine]:
    """Join a header that stands alone to a line of cards that is set apart under it."""
    folded, table = list(block), (Kind.CARDS, Kind.BLANK)
    others = len(_table(block)) - 1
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
        holds = body.kind is Kind.CARDS or (body.kind is Kind.TITLE and _only_gaps(body))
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
    marked = [replace(line, name="row") if line.kind is Kind.CARDS else line for line in block]
    if any(line.kind is Kind.CELLS for line in block):
        return [replace(x, name="every") if x.kind is Kind.CELLS else x for x in marked]
    if any(_only_gaps(line) for line in block if line.kind is Kind.TITLE):
        return marked
    return [
        TextLine(x.number, "", Kind.CELLS, name="every") for x in block if x.name == "heading"
    ] + marked


def _drop_lone_words(block: list[TextLine]) -> list[TextLine]:
    """A word such as "Pile:" is an empty column among others that have it, and else a heading."""
    if any(line.name == "column" and line.cards for line in block):
        return block
    return [
        TextLine(line.number, line.text, Kind.TITLE)
        if line.name == "column" and line.text.isalpha() and not Token(line.text, None).is_gap
        else line
        for line in block
    ]


def _settle_labels(block: list[TextLine]) -> list[TextLine]:
    """Accept an unknown label that every line of cards has, or letters that run through them."""
    lines = [line for line in _table(block) if line.cards]
    odd = [line for line in lines if line.name not in ("", "column", "row")]
    if not odd:
        return block
    names = {line.name for line in odd}
    lettered = all(name in ascii_lowercase and len(name) == 1 for name in names) and len(names) > 1
    if len(odd) < len(lines) or not (len(names) == 1 or lettered):
        counts = Counter(line.name for line in odd)
        line = min(odd, key=lambda line: counts[line.name])
        raise BoardError(
            f"line {line.number}: the label {quote(line.name)} is not known: "
            "write 'Freecells:', 'Foundations:' or 'Column:', or start a remark with '#'"
        )
    alone = re.compile(rf"\W*+({'[a-z]' if lettered else re.escape(odd[0].name)}) ?(\d*) ?[:=]\W*")
    settled = []
    for line in block:
        if line.kind is Kind.TITLE and (match := alone.fullmatch(line.text.lower()[:99])):
            label = int(match[2]) if match[2] else None
            line = TextLine(line.number, "", Kind.CARDS, [], match[1], label)
        if line.kind is Kind.CARDS and line.name not in ("column", "row"):
            label = ord(line.name) - ord("a") + 1 if lettered else line.label
            line = replace(line, name="" if line.cards else "column", label=label)
        settled.append(line)
    return settled


def _strip_row_numbers(block: list[TextLine]) -> list[TextLine]:
    """Take a bare number in front of every line of cards as its label, as in a table's index."""

    def numbered(line: TextLine) -> bool:
        first = line.tokens[0].text if line.tokens else ""
        return line.label is None and re.fullmatch("[0-9]{1,2}", first) is not None

    lines = _table(block)
    if len(lines) < 2 or not all(map(numbered, lines)):
        return block
    stripped = []
    for line in block:
        if numbered(line) and (line.kind is Kind.CARDS or len(line.tokens) == 1):
            label, *tokens = line.tokens
            text = " " * label.end + line.text[label.end :]
            line = replace(line, text=text, kind=Kind.CARDS, tokens=tokens)
            line.label, line.label_end = int(label.text), label.end
        stripped.append(line)
    return stripped


def _count_from_zero(block: list[TextLine]) -> list[TextLine]:
    """Read the ranks as 0 (ace) to 12 (king) if all are such numbers and a 0 is among them."""
    holders = (Kind.CARDS, Kind.CELLS)
    words = [token for line in block if line.kind in holders for token in line.tokens]
    if all(token.card for token in words):
        return block
    words = [token for token in words if not token.is_gap]
    named = all(token.text.upper() in NAMES_FROM_ZERO for token in words)
    if not named or all(token.card for token in words):
        return block

    def renamed(line: TextLine) -> TextLine:
        tokens = [t._replace(card=NAMES_FROM_ZERO.get(t.text.upper())) for t in line.tokens]
        return replace(line, tokens=tokens)

    return [renamed(line) if line.kind in holders else line for line in block]


def _blank_empty_places(block: list[TextLine]) -> list[TextLine]:
    """On a screen's top line, an empty cell may show its letter, and a foundation its suit."""
    top = next((line for line in block if any(token.card for token in line.tokens)), None)
    if top is None or top.kind not in (Kind.CARDS, Kind.TITLE) or top.name:
        return block
    empty = [token for token in top.tokens if not token.card and not token.is_gap]
    if len(empty) < 2 or not all(_EMPTY_PLACE.fullmatch(token.text) for token in empty):
        return block
    tokens = [token._replace(text="-") if token in empty else token for token in top.tokens]
    return [replace(top, kind=Kind.CARDS, tokens=tokens) if line is top else line for line in block]


def _strip_remarks(block: list[TextLine], columns: int) -> list[TextLine]:
    """Leave out a spreadsheet's columns to the right of those that hold the cards."""
    lines = [line for line in _table(block) if line.tokens]
    if all(line.tokens[-1].card for line in lines):
        return block
    fields = {token.field for line in lines for token in line.tokens if token.card}
    if len(fields) != columns:
        return block
    last = max(fields)
    return [
        replace(line, tokens=[token for token in line.tokens if token.field <= last])
        if line.kind is Kind.CARDS
        else line
        for line in block
    ]


def _split_marks(block: list[TextLine]) -> list[TextLine]:
    """Part two marks for gaps that have lost the blank between them."""
    marks = Counter(token.text for line in _table(block) for token in line.tokens if not token.card)
    doubled = {2 * mark for mark in marks if marks[2 * mark] == 1}

    def halves(token: Token) -> list[Token]:
        if token.text not in doubled:
            return [token]
        half = len(token.text) // 2
        first = token._replace(text=token.text[:half], end=token.start + half)
        return [first, first._replace(start=first.end, end=token.end)]

    return [
        replace(line, tokens=[half for token in line.tokens for half in halves(token)])
        if doubled and line.kind is Kind.CARDS
        else line
        for line in block
    ]
