"""From the text of one board to the board, or to an error that says what is wrong and where."""

import warnings
from itertools import islice

from freecell._support.checks import quote
from freecell.board import Board
from freecell.cards import DECK, SUIT_INDEX
from freecell.deals import is_deal_number
from freecell.errors import BoardError, BoardWarning
from freecell.formats.boards import labelled, signs
from freecell.formats.boards.blocks import Block, split_boards
from freecell.formats.boards.documents import Document
from freecell.formats.boards.json_boards import read_object
from freecell.formats.boards.pasted import guess_reading
from freecell.formats.boards.reading import Reading, Warn, game_of, to_board, with_foundations
from freecell.formats.boards.tidying import tidy
from freecell.formats.boards.tokens import Kind, TextLine
from freecell.formats.decoding import MAX_BOARD_TEXT, given_text, plain_lines
from freecell.formats.games import Options, check_options
from freecell.moves import COLUMNS
from freecell.rules import FREECELL, Rules


def parse_board(
    text: str | bytes,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    layout: str = "auto",
    stacklevel: int = 2,
) -> Board:
    """The one board in a text."""
    options = check_options(cells, rules, None, layout)
    lines = plain_lines(given_text(text, MAX_BOARD_TEXT, "a board", BoardError).lines())
    first, *extra = islice(split_boards(lines, options.settled()[1].columns), 2)
    notes: list[BoardWarning] = []
    board, _ = build_board(first, options, notes.append)
    for block in extra:
        raise BoardError(
            f"extra text from line {block.number}, after a whole board: "
            "read_boards reads a file of several"
        )
    for note in notes:
        warnings.warn(note, stacklevel=stacklevel)
    return board


def build_board(block: Block, options: Options, warn: Warn) -> tuple[Board, bool]:
    """The board of one block, and whether its game is only assumed."""
    try:
        if block.document:
            reading = _read_document(block.document, options)
            signs.check_titles(block.lines, reading, options)
        else:
            reading = _read_lines(block.lines, options)
        board = to_board(reading, game_of(reading, options), block.number, warn)
    except BoardError as error:
        if not block.document or str(error).startswith("line "):
            raise
        raise BoardError(f"the {block.document.syntax} from line {block.number}: {error}") from None
    is_assumed = options.rules is None and reading.rules is None and reading.cell_count is None
    if is_assumed:
        signs.check_position(block, reading, board, options)
    return board, is_assumed


def _read_document(document: Document, options: Options) -> Reading:
    # Few programs ever meet these forms, so the others do not wait for their readers to load.
    if document.syntax == "XML":
        from freecell.formats.boards.kpat import read_kpat

        return read_kpat(document.value, options)
    if document.syntax == "PDDL":
        from freecell.formats.boards.pddl import read_pddl

        return read_pddl(document.value)
    return read_object(document)


def _read_lines(block: list[TextLine], options: Options) -> Reading:
    stated = next((line.rules for line in block if line.rules), FREECELL)
    block = tidy(block, (options.rules or stated).columns)
    headers = labelled.header_reading(block)
    _check_tokens(block)
    signs.check_titles(block, headers, options)
    rules = game_of(headers, options)
    titles = (line for line in block if line.kind is Kind.TITLE)
    passed_over = {token.card: token for line in titles for token in line.tokens if token.card}
    try:
        if not any(line.kind is Kind.CARDS and line.cards for line in block):
            reading = headers._replace(columns=[[]] * rules.columns)
        elif labelled.has_column_labels(block) and options.layout != "rows":
            reading = labelled.read_labelled(block, headers, rules)
        else:
            reading = guess_reading(block, headers, rules, options.layout)
        whole = with_foundations(reading, rules)
        homes = whole.homes if whole.is_inferred else None
        # A card in a line that was passed over may belong on the table.
        if homes and any(card.rank <= homes[SUIT_INDEX[card.suit]] for card in passed_over):
            whole = whole._replace(homes=None)
        if passed_over and (faults := whole.faults()):
            raise BoardError("; ".join(faults))
    except BoardError as error:
        for token in passed_over.values():
            note = f"line {token.line} has {quote(token.text)}, but was read as a title"
            raise BoardError(f"{error} ({note})") from None
        raise
    return reading


def _check_tokens(block: list[TextLine]) -> None:
    """Refuse a text with no cards, or with a word among its cards that is none."""
    present = {card for line in block for card in line.cards}
    if not present:
        numbers = [line.text.strip() for line in block if is_deal_number(line.text)]
        hint = f": {quote(numbers[0])} is a deal number, not a board" if numbers else ""
        raise BoardError(f"no cards found{hint}")
    bad = [
        f"{token.where}: {quote(token.text)} is not a card"
        for line in block
        if line.kind in (Kind.CARDS, Kind.CELLS)
        for token in line.tokens
        if not token.card and not token.is_gap
    ]
    if not bad:
        return
    faults = bad[:3] + ([f"{len(bad) - 3} more are not cards"] if bad[3:] else [])
    absent = [str(card) for card in DECK if card not in present]
    if len(absent) == 1:
        faults.append(f"{absent[0]} is the only absent card")
    elif 0 < len(absent) <= len(bad) + COLUMNS:
        faults.append(f"the absent cards are {' '.join(absent)}")
    raise BoardError("; ".join(faults))
