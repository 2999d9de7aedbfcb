"""Trying each reading of a pasted text, and keeping the one that is left.

The table is read as columns and as rows, with and without unlabelled lines for the cells and the
foundations. Readings that make no whole deck are dropped, then those that no game could reach.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise, zip_longest

from freecell.cards import DECK, SUITS
from freecell.errors import BoardError
from freecell.formats.boards import labelled
from freecell.formats.boards.grid import Spots, is_spread
from freecell.formats.boards.reading import Guess, Reading, homes_of, with_foundations
from freecell.formats.boards.rows import LOST_INDENT, as_rows, find_ruler
from freecell.formats.boards.tokens import Kind, TextLine, card_lines
from freecell.formats.reach import can_reach, dealt_columns, dealt_rows
from freecell.moves import FIRST_CELL, place_name
from freecell.rules import Rules

_SAY_LAYOUT = "set the layout to 'columns' or 'rows'"
_PATSOLVE, _SHIFTED = "patsolve's form", "a top line that lost its indent"


def guess_reading(block: list[TextLine], headers: Reading, rules: Rules, layout: str) -> Reading:
    """The one reading of a block that has cards in its table. Every token is a card or a gap."""
    lines = card_lines(block)
    if layout != "columns" and (deck := _as_deck(block, headers, rules)):
        return deck
    if sum(len(line.cards) for line in lines) > 2 * len(DECK):
        raise BoardError(labelled.explain_shape(block, "there are too many cards", headers))
    way = _evident_way(block, rules) if layout == "auto" else layout
    guesses: list[Guess] = []
    faults = {}
    for taken in _place_lines(block, headers, rules):
        for name, read in (("columns", _as_columns), ("rows", as_rows)):
            try:
                for table in read(block, taken, headers, rules) if way in (name, "auto") else ():
                    guesses += _completed(table, block, taken, rules)
            except BoardError as error:
                faults[name, bool(taken)] = str(error)
    if whole := [guess for guess in guesses if not guess.reading.faults()]:
        # The caller may vouch that the lines are as the screen showed them.
        sound = [guess._replace(doubt="") for guess in whole if guess.name != _SHIFTED]
        return _choose(block, whole if layout == "auto" else sound or whole)
    sizes = [len(line.cards) for line in lines]
    is_wide = sizes.count(rules.columns) > 3 or is_spread(lines)
    likeliest = way if way != "auto" else "rows" if is_wide else "columns"
    if near := ["; ".join(x.reading.faults()) for x in guesses if x.name.endswith(likeliest)]:
        raise BoardError(min(near, key=len))
    fault = faults.get((likeliest, False), "the lines make no table")
    raise BoardError(labelled.explain_shape(block, fault, headers, is_shaped=likeliest == "rows"))


def _as_deck(block: list[TextLine], headers: Reading, rules: Rules) -> Reading | None:
    """The reading of a whole deck on one line, or a card a line; None for any other text.

    The cards are in dealing order, unless what separates them groups them as a deal's columns.
    """
    lines = card_lines(block)
    deck = [token for line in lines for token in line.card_tokens]
    if len(lines) not in (1, len(DECK)) or len(deck) != len(DECK):
        return None
    between = [b.line - a.line or lines[0].text[a.end : b.start] for a, b in pairwise(deck)]
    usual = max(between, key=between.count)
    ends = [count for count, mark in enumerate(between, 1) if mark != usual] + [len(deck)]
    if ends == list(accumulate(dealt_columns(rules))):
        return headers._replace(columns=[deck[a:b] for a, b in pairwise([0, *ends])])
    # One stray separator makes no columns.
    in_order = len(ends) <= 2 or ends == list(accumulate(dealt_rows(rules)))
    is_table = any(line.name == "column" or line.kind is Kind.RULER for line in block)
    return labelled.deal_across(lines, headers, rules) if in_order and not is_table else None


def _evident_way(block: list[TextLine], rules: Rules) -> str:
    """ "columns" or "rows" if the text shows which way it runs, and otherwise "auto"."""
    lines, ruler = card_lines(block), find_ruler(block, rules)
    if any(line.name == "row" for line in lines):
        return "rows"
    if [len(line.cards) for line in lines] == dealt_columns(rules) and not is_spread(lines):
        if ruler and ruler.number < lines[0].number:
            raise BoardError(
                f"line {ruler.number} is a ruler as over rows, but the lines under it "
                f"are as long as a deal's columns: {_SAY_LAYOUT}"
            )
        return "auto" if ruler else "columns"
    if any(x.name == "column" and x.label is None and not x.text.strip() for x in block):
        return "columns"
    return "rows" if ruler else "auto"


def _place_lines(block: list[TextLine], headers: Reading, rules: Rules) -> Iterator[list[TextLine]]:
    """The lines that may show the cells and the foundations: none, the first or the last."""
    yield []
    lines = [x for x in block if x.cards or (x.tokens[1:] and x.is_all_marks)]
    is_deal = [len(line.cards) for line in lines] == dealt_rows(rules)
    if headers.cells is not None or headers.homes is not None or lines[0].label:
        return
    if is_deal and lines[1].number == lines[0].number + 1:
        return
    first = card_lines(block)[0]
    if len(first.tokens) < rules.cells + len(SUITS) and not _mark_all(lines[:1], rules):
        yield [first]
    # With no mark in them, the last lines may be patsolve's.
    last = [x for x in (lines[-1:], lines[-2:]) if _stand_apart(x, block)]
    for taken in (lines[:1], lines[:2], *(x for x in last if any(y.has_marks for y in x))):
        is_flush = abs(taken[0].tokens[0].start - taken[-1].tokens[0].start) <= 1
        are_halves = len(SUITS) in (len(x.tokens) for x in taken) and not is_spread(taken)
        if _mark_all(taken, rules) and (not taken[1:] or (is_flush and are_halves)):
            yield taken


def _mark_all(taken: list[TextLine], rules: Rules) -> bool:
    """Whether these lines have a token for every cell and foundation."""
    return sum(len(line.tokens) for line in taken) == rules.cells + len(SUITS)


def _stand_apart(last: list[TextLine], block: list[TextLine]) -> bool:
    """Whether the last lines follow a blank one, unlike those in the table above them."""
    blanks = {line.number + 1 for line in block if line.kind is Kind.BLANK}
    above = [line.number for line in card_lines(block) if line.number < last[0].number]
    return bool(above) and last[0].number in blanks and blanks.isdisjoint(above[1:])


def _as_columns(
    block: list[TextLine], taken: list[TextLine], headers: Reading, rules: Rules
) -> Iterator[Guess]:
    rest = [line for line in block if line not in taken]
    lines = card_lines(rest)
    if not lines or (taken and not _mark_all(taken, rules)):
        return
    # Lines that narrow as rows do may be damaged rows. A top line may be any length.
    has_top = headers.cells is None and headers.homes is None and not taken
    sizes = [len(line.cards) for line in lines]
    widths = [rules.columns, *sizes[has_top:]]
    narrows = widths == sorted(widths, reverse=True) and sizes != dealt_columns(rules)

    def judged(name: str, reading: Reading) -> Guess:
        reachable = can_reach(reading.piles(), rules) and not (narrows and is_spread(lines))
        is_odd = narrows and not reachable and not labelled.is_pysol(block)
        doubt = "they look more like rows: start each column with ':'" if is_odd else ""
        return Guess(name, reading, reachable, doubt)

    if has_top and sizes != dealt_columns(rules):
        yield from (judged(_PATSOLVE, each) for each in _as_patsolve(block, headers, rules))
    for columns in labelled.column_choices(rest, rules):
        yield judged("columns", headers._replace(columns=columns))


def _as_patsolve(block: list[TextLine], headers: Reading, rules: Rules) -> Iterator[Reading]:
    """patsolve has no headers: after the columns come the cells, then the foundations' tops."""
    count = rules.columns
    for lines in labelled.with_blanks(block, count + 2) + labelled.with_blanks(block, count + 1):
        cells, homes = lines[count], homes_of(lines[-1].cards if lines[count + 1 :] else [])
        is_screen = any(line.cards and line.has_marks for line in lines[:count])
        is_screen = is_screen or len(lines[-1].tokens) > max(rules.cells, len(SUITS))
        if lines[-1].cards and len(cells.tokens) <= rules.cells and homes and not is_screen:
            columns = [line.card_tokens for line in lines[:count]]
            yield headers._replace(columns=columns, cells=cells.card_tokens, homes=homes)


def _completed(
    table: Guess, block: list[TextLine], taken: list[TextLine], rules: Rules
) -> Iterator[Guess]:
    """A table with the cells and foundations that the lines `taken` show, or that follow."""
    if not taken:
        reading, lines = with_foundations(table.reading, rules), card_lines(block)
        may_have_cells = table.name == "rows" and reading.cells is None
        is_deal = [len(line.cards) for line in lines] == dealt_rows(rules)
        # A screen that has lost its top line looks just like this. A spreadsheet has none.
        is_screen = may_have_cells and not any(line.tokens[-1].field for line in lines)
        if reading.is_inferred and (is_screen or not table.is_reachable):
            table = table._replace(doubt="the absent cards could be in cells or at home")
        elif may_have_cells and not is_deal and _stand_apart(lines[-1:], block):
            table = table._replace(doubt="the last line could be a row or the cells")
        yield table._replace(reading=reading)
        return
    spots, shifts = table.top, range(1)
    if _mark_all(taken, rules):
        spots = [(slot, 0) for slot in range(rules.cells + len(SUITS))]
    elif taken[0].has_marks or not spots:
        return
    elif not taken[0].text[0].isspace() or {card.rank for card in taken[0].cards} == {1}:
        # The line may have lost its indent, or have its foundations on the left.
        shifts = range(max(1, rules.cells + len(SUITS) - spots[-1][0]))
    seen = []
    for shift in shifts:
        moved = [(slot + shift, miss) for slot, miss in spots]
        for reading in _with_places(table.reading, taken, moved, rules):
            if not shift:
                yield table._replace(name=f"a top line with {table.name}", reading=reading)
            elif reading.homes not in seen:
                yield table._replace(name=_SHIFTED, reading=reading, doubt=LOST_INDENT)
            seen.append(reading.homes)


def _with_places(
    table: Reading, taken: list[TextLine], spots: Spots, rules: Rules
) -> Iterator[Reading]:
    """The cells are on the left, as in Windows, or on the right of a line that marks them all."""
    tokens = [token for line in taken for token in line.tokens]
    for first in (0, len(SUITS)) if _mark_all(taken, rules) else (0,):
        cells, tops = {}, []
        for (slot, miss), token in zip(spots, tokens, strict=True):
            if not 0 <= slot - first < rules.cells:
                tops += [token.card] if token.card else []
            # An ace on the right is at home: games send it there unasked.
            elif abs(miss) <= 1 and not (first and token.card and token.card.rank == 1):
                cells[slot - first] = token
        if homes := homes_of(tops):
            yield table._replace(cells=[*map(cells.get, range(rules.cells))], homes=homes)


def _choose(block: list[TextLine], guesses: list[Guess]) -> Reading:
    """The reading that is left of those that make a whole deck."""
    left = [guess for guess in guesses if guess.is_reachable] or guesses
    left = [guess for guess in guesses if guess in left and not guess.reading.is_inferred] or left
    if _shows_empty_columns(block):
        left = [x for x in left if x.name in ("columns", _PATSOLVE) and not x.doubt] or left
    distinct = {_contents(guess.reading): guess for guess in reversed(left)}
    shown, lines = list(reversed(distinct.values()))[:3], card_lines(block)
    span = f"lines {lines[0].number} to {lines[-1].number}"
    advice = f"give the cells and foundations as 'Freecells:' and 'Foundations:', or {_SAY_LAYOUT}"
    if not shown[1:]:
        if shown[0].doubt:
            raise BoardError(f"{span}, as {shown[0].name}: {shown[0].doubt}; {advice}")
        return shown[0].reading
    if all(guess.name == "columns" for guess in left):
        raise labelled.unclear_blanks(block)
    places = zip_longest(*(_contents(guess.reading) for guess in shown), fillvalue="")
    place, contents = next((i, each) for i, each in enumerate(places) if len(set(each)) > 1)
    readings = ", or as ".join(
        f"{guess.name} ({place_name(place)} is {content or 'empty'})"
        for guess, content in zip(shown, contents, strict=True)
    )
    raise BoardError(
        f"{span} could be read as {readings}: start each column with ':', "
        f"mark each gap in a row with '--', {advice}"
    )


def _shows_empty_columns(block: list[TextLine]) -> bool:
    """Whether the text writes empty columns as programs do, which rows have no reason to."""
    lines = card_lines(block)
    if any(line.has_marks for line in lines):
        return False
    # One blank line under the first may set a top line apart from its rows.
    is_headed = any(line.kind in (Kind.CELLS, Kind.FOUNDATIONS) for line in block)
    inner = range(lines[: 1 if is_headed else 2][-1].number, lines[-1].number)
    return labelled.is_pysol(block) or any(
        line.number in inner if line.kind is Kind.BLANK else line.number in inner or line.label
        for line in block
        if line.kind in (Kind.BLANK, Kind.CARDS) and not line.cards
    )


def _contents(reading: Reading) -> tuple[str, ...]:
    """The cards in each place, by the place's index, up to the last that has any."""
    piles = [" ".join(map(str, pile)) for pile in reading.piles()]
    contents = piles + [""] * (FIRST_CELL - len(piles)) + [str(c or "") for c in reading.held()]
    return tuple("/".join(contents).rstrip("/").split("/"))
