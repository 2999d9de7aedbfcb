"""From the text of one board to the board, or to an error that says what is wrong and where."""

import warnings
from collections.abc import Iterator
from itertools import islice

from freecell._support.checks import quote
from freecell.board import Board
from freecell.cards import DECK, SUIT_INDEX
from freecell.deals.typed import is_deal_number
from freecell.errors import BoardError, BoardWarning
from freecell.formats.blocks import MAX_BOARD_TEXT, Block, split_boards
from freecell.formats.decoding import NumberedLines, text_lines
from freecell.formats.lines.tidying import tidy
from freecell.formats.lines.tokens import Kind, TextLine, Token
from freecell.formats.other_games import check_titles
from freecell.formats.pasted.choice import guess_reading
from freecell.formats.reading import (
    Options,
    Warn,
    check_options,
    game_of,
    to_board,
    with_foundations,
)
from freecell.formats.strict import labelled
from freecell.formats.strict.documents import Document
from freecell.formats.strict.json_boards import read_object
from freecell.moves import COLUMNS
from freecell.rules import FREECELL, Rules


def parse_board(
    text: str | bytes,
    *,
    cells: int | None = None,
    rules: Rules | str | None = None,
    layout: str = "auto",
) -> Board:
    """The one board in a text."""
    options = check_options(cells, rules, layout)
    lines = text_lines(text, MAX_BOARD_TEXT, "a board", BoardError)
    first, *extra = islice(board_blocks(lines, options), 2)
    notes: list[BoardWarning] = []
    board = build_board(first, options, notes.append)
    for block in extra:
        raise BoardError(
            f"extra text from line {_first_line(block)}, after a whole board: "
            "read_boards reads a file of several"
        )
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return board


def board_blocks(lines: NumberedLines, options: Options) -> Iterator[Block]:
    """A block for each board in some lines."""
    return split_boards(lines, (options.rules or FREECELL).columns)


def build_board(block: Block, options: Options, warn: Warn) -> Board:
    """The board of one block."""
    if isinstance(block, Document):
        return _document_board(block, options, warn)
    stated = next((line.rules for line in block if line.rules), FREECELL)
    block = tidy(block, (options.rules or stated).columns)
    headers = labelled.header_reading(block)
    _check_tokens(block)
    rules = game_of(headers, options)
    if options.rules is None and headers.rules is None:
        check_titles(block)
    passed_over = _cards_in_titles(block)
    try:
        if not any(line.kind is Kind.CARDS and line.cards for line in block):
            reading = headers._replace(columns=[[]] * rules.columns)
        elif labelled.has_column_labels(block) and options.layout != "rows":
            reading = labelled.read_labelled(block, headers, rules)
        else:
            reading = guess_reading(block, headers, rules, options.layout)
        reading = with_foundations(reading, rules)
        if reading.is_inferred and reading.homes:
            # A card in a line that was passed over may belong on the table.
            named = [token.card for token in passed_over if token.card]
            if any(card.rank <= reading.homes[SUIT_INDEX[card.suit]] for card in named):
                raise BoardError("; ".join(reading._replace(homes=None).faults()))
        board = to_board(reading, rules, _first_line(block), warn)
    except BoardError as error:
        raise BoardError(
            f"{error} ({_title_note(passed_over[0])})" if passed_over else str(error)
        ) from None
    # "as" and "ah" are words too.
    for token in [token for token in passed_over if not token.text.isalpha()][:1]:
        warn(BoardWarning(f"{_title_note(token)}; start a remark with '#'"))
    return board


def _document_board(document: Document, options: Options, warn: Warn) -> Board:
    # Few programs ever meet these forms, so the others do not wait for their readers to load.
    from freecell.formats.strict.kpat import read_kpat
    from freecell.formats.strict.pddl import read_pddl

    try:
        if document.syntax == "XML":
            reading = read_kpat(document, options)
        elif document.syntax == "PDDL":
            reading = read_pddl(document)
        else:
            reading = read_object(document)
        return to_board(reading, game_of(reading, options), document.number, warn)
    except BoardError as error:
        if str(error).startswith("line "):
            raise
        raise BoardError(f"the {document.syntax} from line {document.number}: {error}") from None


def _first_line(block: Block) -> int:
    if isinstance(block, Document):
        return block.number
    return next(line.number for line in block if line.kind not in (Kind.BLANK, Kind.TITLE))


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


def _cards_in_titles(block: list[TextLine]) -> list[Token]:
    titles = (line for line in block if line.kind is Kind.TITLE)
    return [token for line in titles for token in line.tokens if token.card]


def _title_note(token: Token) -> str:
    return f"line {token.line} has {quote(token.text)}, but was read as a title"
