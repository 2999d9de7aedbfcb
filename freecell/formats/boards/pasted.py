"""Trying each reading of a pasted text, and keeping the one that is left."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, pairwise, zip_longest

from freecell.cards import DECK, SUITS
from freecell.errors import BoardError
from freecell.formats.boards import labelled
from freecell.formats.boards.grid import is_spread
from freecell.formats.boards.reading import (
    Reading,
    homes_of,
    is_reachable,
    with_foundations,
)
from freecell.formats.boards.screens import COLUMNS_UNDER_TOP, TOP_LINE, Guess, Screen
from freecell.formats.boards.tokens import Kind, TextLine
from freecell.formats.reach import dealt_columns, dealt_rows
from freecell.moves import FIRST_CELL, place_name
from freecell.rules import Rules

_LIKE_ROWS = "they look more like rows: start each column with ':'"
_SAY_LAYOUT = "set the layout to 'columns' or 'rows'"


def guess_reading(block: list[TextLine], headers: Reading, rules: Rules, layout: str) -> Reading:
    """The one reading of a block that has cards in its table. Every token is a card or a gap."""
    if layout != "columns" and (deck := _as_deck(block, headers, rules)):
        return deck
    plain = _Tried(lambda: [_guess_table(block, headers, rules, layout)])
    guesses = []
    for name, rest, shown in Screen(block, headers, rules).without_places():
        tried = _Tried(partial(_guess_rest, name, rest, shown, rules, layout))
        guesses += tried.guesses
        if tried.fault and name != COLUMNS_UNDER_TOP:
            # These lines account for every card, so the fault lies in the table.
            plain.fault = tried.fault
            plain.guesses = [
                guess
                for guess in plain.guesses
                if guess.is_reachable and not guess.reading.is_inferred
            ]
    guesses += [guess for guess in plain.guesses if not (guesses and guess.reading.is_inferred)]
    if not guesses:
        raise BoardError(plain.fault)
    return _choose(block, guesses, plain, headers).reading


def _guess_rest(
    name: str, rest: list[TextLine], shown: Reading, rules: Rules, layout: str
) -> Iterator[Guess]:
    """The reading of the lines that are left when those of cells and foundations are taken out."""
    guess = _guess_table(rest, shown, rules, layout)
    # Rows under one top line are read together with it, since it shows how they line up.
    if name != COLUMNS_UNDER_TOP or guess.name == "columns":
        yield guess._replace(name=name)


def _guess_table(block: list[TextLine], headers: Reading, rules: Rules, layout: str) -> Guess:
    """The one reading of a block as columns or as rows."""
    lines = [line for line in block if line.kind is Kind.CARDS and line.cards]
    by_columns = _Tried(lambda: _as_columns(block, headers, rules))
    if layout == "columns":
        return _choose(block, by_columns.whole, by_columns, headers)
    screen = Screen(block, headers, rules)
    sizes = [len(line.cards) for line in lines]
    says_rows = layout == "rows" or any(line.name == "row" for line in lines)
    like_deal = sizes == dealt_columns(rules) and not says_rows
    if like_deal and screen.ruler and screen.ruler.number < lines[0].number:
        raise BoardError(
            f"line {screen.ruler.number} is a ruler as over rows, but the lines under it "
            f"are as long as a deal's columns: {_SAY_LAYOUT}"
        )
    if like_deal and not screen.ruler and not screen.has_inner_gaps():
        return _choose(block, by_columns.whole, by_columns, headers)
    by_rows = _row_readings(screen, layout)
    says_rows = says_rows or screen.ruler is not None or screen.has_inner_gaps()
    columns = by_columns.whole
    if screen.narrows() and (_any_reachable(by_rows.whole) or not _marks_empty_columns(screen)):
        columns = [_doubted(guess, screen) for guess in columns]
    # Rows over a line of cells and foundations can pass for columns that leave those out.
    columns = [
        guess._replace(doubt=_LIKE_ROWS)
        if guess.reading.is_inferred and not guess.is_reachable
        else guess
        for guess in columns
    ]
    if layout == "auto" and any(map(_is_lone_colon, block)):
        guesses = columns
    elif says_rows or _any_reachable(guess for guess in by_rows.whole if guess.shows_gaps):
        guesses = by_rows.whole
    elif _marks_empty_columns(screen) and any(not guess.doubt for guess in columns):
        guesses = columns
    else:
        guesses = columns + by_rows.whole
    wide = sizes.count(rules.columns) > 3 or is_spread(lines)
    if not like_deal and (says_rows or (wide and not by_columns.guesses)):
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


def _row_readings(screen: Screen, layout: str) -> _Tried:
    tried = _Tried(screen.as_rows)
    lines = screen.lines
    is_deal = [len(line.cards) for line in lines] == dealt_rows(screen.rules)
    if not (tried.whole and is_deal and lines[1].number == lines[0].number + 1):
        topped = _Tried(lambda: screen.under_top_line(is_intact=layout == "rows"))
        if _any_reachable(guess for guess in topped.whole if guess.name == TOP_LINE):
            # A usual top line accounts for the cards that the rows alone leave to be inferred.
            tried.whole = [guess for guess in tried.whole if not guess.reading.is_inferred]
        tried.guesses += topped.guesses
        tried.whole += topped.whole
    if layout == "rows":
        # The caller vouches that the rows are as the screen showed them.
        tried.whole = [guess._replace(doubt="") for guess in tried.whole]
    return tried


def _any_reachable(guesses: Iterable[Guess]) -> bool:
    return any(guess.is_reachable for guess in guesses)


def _doubted(guess: Guess, screen: Screen) -> Guess:
    """Lines that narrow as rows do may be damaged rows, unless they make sense as columns."""
    if is_spread(screen.lines) or (guess.name == "columns" and not guess.is_reachable):
        return guess._replace(doubt=_LIKE_ROWS)
    return guess


def _is_lone_colon(line: TextLine) -> bool:
    return line.name == "column" and line.label is None and not line.text.strip()


def _as_deck(block: list[TextLine], headers: Reading, rules: Rules) -> Reading | None:
    """The reading of a whole deck on one line, or a card a line; None for any other text.

    The cards are in dealing order, unless what separates them groups them as a deal's columns.
    """
    lines = [line for line in block if line.kind is Kind.CARDS and line.cards]
    if len(lines) not in (1, len(DECK)) or any(line.kind is Kind.RULER for line in block):
        return None
    deck = [token for line in lines for token in labelled.card_tokens(line)]
    if len(deck) != len(DECK):
        return None
    between = [b.line - a.line or lines[0].text[a.end : b.start].strip() for a, b in pairwise(deck)]
    usual = max(between, key=between.count)
    ends = [count for count, mark in enumerate(between, 1) if mark != usual] + [len(deck)]
    if ends == list(accumulate(dealt_columns(rules))):
        return headers._replace(columns=[deck[a:b] for a, b in pairwise([0, *ends])])
    in_order = len(lines) == 1 or ends[:-1] in ([], list(accumulate(dealt_rows(rules)))[:-1])
    if not in_order or any(line.name == "column" for line in block):
        return None
    return labelled.deal_across(lines, headers, rules)


def _marks_empty_columns(screen: Screen) -> bool:
    """Whether the text writes empty columns as programs do, which rows have no reason to."""
    block, lines = screen.block, screen.lines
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
    return blanks and len(lines) < screen.rules.columns and not is_spread(lines)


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
        is_marked = any(line.cards and len(line.cards) < len(line.tokens) for line in lines[:count])
        if is_marked or len(lines[-1].tokens) > max(rules.cells, len(SUITS)):
            # Such a line shows the places of a screen.
            continue
        if lines[-1].cards and len(held.tokens) <= rules.cells and homes is not None:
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
) -> Guess:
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
        return first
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
