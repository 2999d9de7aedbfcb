"""Trying each reading of a pasted text, and keeping the one that is left."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, zip_longest

from freecell.cards import DECK
from freecell.errors import BoardError
from freecell.formats.lines.tokens import Kind, TextLine
from freecell.formats.pasted.grid import is_spread
from freecell.formats.pasted.screens import Guess, Screen
from freecell.formats.reading import (
    Reading,
    dealt_columns,
    dealt_rows,
    homes_of,
    is_reachable,
    with_foundations,
)
from freecell.formats.strict import labelled
from freecell.moves import FIRST_CELL, place_name
from freecell.rules import Rules

_SAY_LAYOUT = "set the layout to 'columns' or 'rows'"


def guess_reading(block: list[TextLine], headers: Reading, rules: Rules, layout: str) -> Reading:
    """The one reading of a block that has cards in its table. Every token is a card or a gap."""
    lines = [line for line in block if line.kind is Kind.CARDS and line.cards]
    if layout != "columns" and _is_deck(block, lines):
        return labelled.deal_across(lines, headers, rules)
    by_columns = _Tried(lambda: _as_columns(block, headers, rules))
    if layout == "columns":
        return _choose(block, by_columns.whole, by_columns, headers)
    screen = Screen(block, headers, rules)
    sizes = [len(line.cards) for line in lines]
    like_deal = sizes == dealt_columns(rules) and layout == "auto" and not _is_row_labelled(lines)
    if like_deal:
        if screen.ruler and screen.ruler.number < lines[0].number:
            raise BoardError(
                f"line {screen.ruler.number} is a ruler as over rows, but the lines under it "
                f"are as long as a deal's columns: {_SAY_LAYOUT}"
            )
        if not screen.ruler and not screen.has_inner_gaps():
            return _choose(block, by_columns.whole, by_columns, headers)
    by_rows, by_top = _Tried(screen.as_rows), _Tried(screen.under_top_line)
    rows = by_rows.whole
    if not (rows and sizes == dealt_rows(rules) and lines[1].number == lines[0].number + 1):
        rows = rows + by_top.whole
    if layout == "rows":
        # The caller vouches for the rows, though not for where a squeezed top line's cells end.
        rows = [guess._replace(doubt="") if guess.name == "rows" else guess for guess in rows]
    only_rows = layout == "rows" or screen.ruler or _is_row_labelled(lines)
    only_rows = only_rows or screen.has_inner_gaps()
    if only_rows or any(guess.shows_gaps and guess.is_reachable for guess in rows):
        guesses = rows
    elif by_columns.whole and _marks_empty_columns(block, lines, rules):
        guesses = by_columns.whole
    else:
        guesses = by_columns.whole + rows
    wide = sizes.count(rules.columns) > 3 or is_spread(lines)
    if not like_deal and (only_rows or (wide and not by_columns.guesses)):
        by_rows.guesses += by_top.guesses
        return _choose(block, guesses, by_rows, headers, is_shaped=True)
    return _choose(block, guesses, by_columns, headers)


class _Tried:
    """The readings of one kind, whole decks or not, or the reason that there are none."""

    def __init__(self, read: Callable[[], Iterable[Guess]]) -> None:
        self.guesses: list[Guess] = []
        self.fault = ""
        try:
            self.guesses = list(read())
        except BoardError as error:
            self.fault = str(error)
        self.whole = [guess for guess in self.guesses if not guess.reading.faults()]


def _is_row_labelled(lines: list[TextLine]) -> bool:
    return any(line.name == "row" for line in lines)


def _is_deck(block: list[TextLine], lines: list[TextLine]) -> bool:
    """Whether a whole deck is one list: on a line, or a card a line with nothing to group them."""
    if sum(len(line.cards) for line in lines) != len(DECK):
        return False
    if any(line.kind is Kind.RULER or line.name == "column" for line in block):
        return False
    distances = {after.number - before.number for before, after in pairwise(lines)}
    return len(lines) == 1 or (len(lines) == len(DECK) and len(distances) == 1)


def _marks_empty_columns(block: list[TextLine], lines: list[TextLine], rules: Rules) -> bool:
    """Whether the text writes empty columns as programs do, which rows have no reason to."""
    for line in block:
        # A lone dash above or below the cards may be only a rule; a colon or a number is a column.
        inside = lines[0].number < line.number < lines[-1].number
        if line.kind is Kind.CARDS and not line.cards and (inside or not line.text.strip()):
            return True
    # One blank line under the first may set a top line apart from its rows.
    later = [line for line in block if line.number >= lines[:2][-1].number]
    blanks = labelled.is_pysol(block) or labelled.has_inner_blanks(later)
    headed = any(line.kind in (Kind.CELLS, Kind.FOUNDATIONS) for line in block)
    blanks = blanks or (headed and labelled.has_inner_blanks(block))
    return blanks and len(lines) < rules.columns and not is_spread(lines)


def _as_columns(block: list[TextLine], headers: Reading, rules: Rules) -> Iterator[Guess]:
    patsolve = list(_as_patsolve(block, headers, rules))
    try:
        choices = labelled.column_choices(block, rules)
    except BoardError:
        if not patsolve:
            raise
        choices = []
    readings = [with_foundations(headers._replace(columns=each), rules) for each in choices]
    if patsolve:
        # Only patsolve's last line accounts for the cards that are not there.
        readings = [reading for reading in readings if not reading.is_inferred]
    for name, found in (("columns", readings), ("patsolve's form", patsolve)):
        yield from (Guess(name, reading, is_reachable(reading, rules)) for reading in found)


def _as_patsolve(block: list[TextLine], headers: Reading, rules: Rules) -> Iterator[Reading]:
    """patsolve has no headers: after the columns come the cells, then the foundations' tops."""
    count = rules.columns
    sizes = [len(line.cards) for line in block if line.kind is Kind.CARDS]
    if headers.cells is not None or headers.homes is not None or sizes == dealt_columns(rules):
        return
    for lines in labelled.with_blanks(block, count + 2) + labelled.with_blanks(block, count + 1):
        held, homes = lines[count], homes_of(lines[-1].cards if len(lines) > count + 1 else [])
        if lines[-1].cards and len(held.cards) <= rules.cells and homes is not None:
            columns = list(map(labelled.card_tokens, lines[:count]))
            cells = labelled.card_tokens(held)
            reading = headers._replace(columns=columns, cells=cells, homes=homes)
            if not reading.faults():
                yield reading


def _choose(
    block: list[TextLine],
    guesses: list[Guess],
    likeliest: _Tried,
    headers: Reading,
    *,
    is_shaped: bool = False,
) -> Reading:
    """The reading that is left of `guesses`. If there are none, `likeliest` explains why."""
    if not guesses:
        raise BoardError(_explain(block, likeliest, headers, is_shaped=is_shaped))
    left = [guess for guess in guesses if guess.is_reachable] or guesses
    distinct = {tuple(_contents(guess.reading)): guess for guess in reversed(left)}
    first, *others = reversed(distinct.values())
    numbers = [line.number for line in block if line.kind is Kind.CARDS]
    span = f"lines {numbers[0]} to {numbers[-1]}"
    if not others:
        if doubt := first.doubt:
            raise BoardError(f"{span}, as {first.name}: {doubt}, or {_SAY_LAYOUT}")
        return first.reading
    if all(guess.name == "columns" for guess in left):
        raise labelled.unclear_blanks(block)
    shown = [first, *others[:2]]
    places = zip_longest(*(_contents(guess.reading) for guess in shown), fillvalue="")
    place, contents = next((i, each) for i, each in enumerate(places) if len(set(each)) > 1)
    readings = ", or as ".join(
        f"{guess.name} ({place_name(place)} is {content or 'empty'})"
        for guess, content in zip(shown, contents, strict=True)
    )
    raise BoardError(
        f"{span} could be read as {readings}: start each column with ':', mark each gap in a row "
        f"with '--', give the cells and foundations as 'Freecells:' and 'Foundations:', "
        f"or {_SAY_LAYOUT}"
    )


def _contents(reading: Reading) -> list[str]:
    """The cards in each place, by the place's index, up to the last that has any."""
    piles = [" ".join(map(str, pile)) for pile in reading.piles()]
    contents = piles + [""] * (FIRST_CELL - len(piles)) + [str(c or "") for c in reading.held()]
    while contents and not contents[-1]:
        contents.pop()
    return contents


def _explain(block: list[TextLine], tried: _Tried, headers: Reading, *, is_shaped: bool) -> str:
    """Why no reading makes a deck: the fewest faults of any, or else the fault in its shape."""
    if faults := ["; ".join(guess.reading.faults()) for guess in tried.guesses]:
        return min(faults, key=len)
    return labelled.explain_shape(block, tried.fault, headers, is_shaped=is_shaped)
