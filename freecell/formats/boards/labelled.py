"""Labelled lines: the headers, and a column a line."""

from itertools import pairwise, takewhile

from freecell.cards import SUITS
from freecell.errors import BoardError
from freecell.formats.boards.reading import Reading, below_lowest, wrong_columns
from freecell.formats.boards.tokens import (
    HEADERS,
    LONGEST_COLUMN,
    Kind,
    TextLine,
    Token,
    card_lines,
)
from freecell.formats.reach import dealt_rows
from freecell.layouts import card_faults
from freecell.moves import MAX_CELLS
from freecell.rules import Rules


def header_reading(block: list[TextLine]) -> Reading:
    """All that a block's headers say: a reading that lacks only its columns."""
    headers: dict[Kind, TextLine] = {}
    for line in (line for line in block if line.kind in HEADERS):
        earlier = headers.get(line.kind, line)
        is_bare = line.kind in (Kind.CELLS, Kind.FOUNDATIONS) and not earlier.tokens
        said = [(each.values, each.cards, each.rules) for each in (earlier, line)]
        if said[0] != said[1] and not is_bare:
            numbers = f"{earlier.number} and {line.number}"
            raise BoardError(f"lines {numbers} both give {line.kind.value}")
        headers[line.kind] = line
    cells, count, homes, rules = map(headers.get, HEADERS)
    return Reading(
        cells=None if cells is None else _cells(cells),
        homes=None if homes is None else homes.values,
        cell_count=None if count is None else count.values[0],
        rules=None if rules is None else rules.rules,
        shows_every_cell=cells is not None and _shows_every_cell(cells),
    )


def _shows_every_cell(line: TextLine) -> bool:
    """Whether a line marks its empty cells, and has not left off those at its end.

    A lone dash may stand for "none", and "--" for two dashes that have lost their blank.
    """
    marks = [token.text for token in line.tokens if token.is_gap]
    if line.name == "every":
        return True
    if line.name in ("heading", "display", "named") or len(set(marks)) != 1:
        return False
    if line.name == "fc" and marks[0] == "-":
        return True
    is_plain = len(marks) > 1 or (marks == ["-"] and len(line.tokens) > 1)
    return is_plain and line.tokens[-1].is_gap


def _cells(line: TextLine) -> list[Token | None]:
    cells = dict(zip(line.values, line.tokens, strict=True))
    if len(cells) < len(line.tokens):
        raise BoardError(f"line {line.number}: a cell is given twice")
    if max(cells, default=0) >= MAX_CELLS:
        raise BoardError(f"line {line.number}: more than {MAX_CELLS} cells")
    return [cells.get(slot) for slot in range(max(cells, default=-1) + 1)]


def has_column_labels(block: list[TextLine]) -> bool:
    return any(line.name == "column" and line.cards for line in block)


def read_labelled(block: list[TextLine], headers: Reading, rules: Rules) -> Reading:
    """The reading of a block whose lines are labelled as columns."""
    lines = [line for line in block if line.kind is Kind.CARDS]
    if [len(line.cards) for line in lines] == dealt_rows(rules) and len(lines) != rules.columns:
        # A list of lists has this shape only if it holds the rows of a fresh deal.
        return deal_across(lines, headers, rules)
    try:
        columns, *others = column_choices(block, rules)
    except BoardError as error:
        raise BoardError(explain_shape(block, str(error), headers)) from None
    if others:
        raise unclear_blanks(block)
    return headers._replace(columns=columns)


def deal_across(lines: list[TextLine], headers: Reading, rules: Rules) -> Reading:
    """The reading of lines that list the cards in the order in which they were dealt."""
    deck = [token for line in lines for token in line.card_tokens]
    return headers._replace(columns=[deck[i :: rules.columns] for i in range(rules.columns)])


def column_choices(block: list[TextLine], rules: Rules) -> list[list[list[Token]]]:
    """Each way to take a column from each line. Blank lines around the cards can make several."""
    lines = [line for line in block if line.kind is Kind.CARDS]
    # A column may be padded at its end, and all may open with a bullet, but none has a hole.
    bullets = all(line.tokens[0].is_gap for line in lines if line.tokens)
    for line in lines:
        for before, token in pairwise(line.tokens[bullets:]):
            if token.card and not before.card:
                raise BoardError(f"line {line.number}: a gap before {token.card} in a column")
    choices = [lines] if len(lines) == rules.columns else with_blanks(block, rules.columns)
    if not choices:
        hint = "; write an empty column as ':'" if len(lines) < rules.columns else ""
        raise BoardError(wrong_columns(len(lines), rules) + hint)
    if is_pysol(block):
        # PySolFC writes the columns straight after its headers, so every blank there is one.
        choices = choices[-1:]
    return [[line.card_tokens for line in _by_label(choice)] for choice in choices]


def explain_shape(
    block: list[TextLine], fault: str, headers: Reading, *, is_shaped: bool = False
) -> str:
    """A fault of shape with the repeated or missing cards, which are often its cause.

    If the text `is_shaped` like a table, a lost or extra card is the whole story.
    """
    lines = card_lines(block)
    tokens = [token for line in lines for token in line.tokens]
    tokens += filter(None, headers.cells or ())
    placed = [(token.card, token.where) for token in tokens if token.card]
    homes = headers.homes
    if homes is None:
        homes = below_lowest([card for card, _ in placed])
        homes = homes if sum(homes) > len(SUITS) else [0] * len(SUITS)
    faults = card_faults(placed, homes)
    if not faults:
        return fault
    is_deck = len(placed) > 2 * LONGEST_COLUMN and len(lines) in (1, len(placed))
    return "; ".join(faults if is_shaped or is_deck else [fault.partition(";")[0], *faults])


def unclear_blanks(block: list[TextLine]) -> BoardError:
    lines = card_lines(block)
    return BoardError(
        f"cannot tell which blank lines around lines {lines[0].number} to "
        f"{lines[-1].number} are empty columns: write each empty column as ':'"
    )


def is_pysol(block: list[TextLine]) -> bool:
    return any(line.kind is Kind.CELLS and line.name == "fc" for line in block)


def with_blanks(block: list[TextLine], count: int) -> list[list[TextLine]]:
    """Each way to make `count` lines of the lines of cards and the blank ones in and around them.

    The ways are in order of how many blank lines they take from before the cards.
    """
    indexes = [index for index, line in enumerate(block) if line.kind is Kind.CARDS]
    first, last = indexes[0], indexes[-1] + 1
    inner = [line for line in block[first:last] if line.kind in (Kind.CARDS, Kind.BLANK)]
    if has_column_labels(block) and all(line.kind is Kind.CARDS for line in inner):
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
    if len(labels) == len(lines):
        lines = sorted(lines, key=lambda line: line.label or 0)
    for first in (1, 0):
        if all(line.label in (None, index) for index, line in enumerate(lines, first)):
            return lines
    raise BoardError(
        f"the columns are numbered {' '.join(map(str, labels))}, "
        f"where 1 to {len(lines)} are expected"
    )
