"""From the lines of one board to the board, or to an error that says what is wrong and where."""

import warnings
from collections.abc import Callable
from itertools import islice

from freecell._support.checks import counted, one_of, quote
from freecell.board import DEFAULT_CELLS, Board, card_faults, check_cells, unchecked_board
from freecell.cards import DECK, RANKS, SUIT_INDEX, SUITS, Card
from freecell.deals import is_deal_number
from freecell.errors import BoardError, BoardWarning
from freecell.formats.blocks import MAX_BOARD_TEXT, split_boards
from freecell.formats.decoding import text_lines
from freecell.formats.layout import DEALT_COLUMNS, LAYOUTS, Reading, reachable, read_layout
from freecell.formats.solvitaire import Document, document_lines
from freecell.formats.tidying import tidy
from freecell.formats.tokens import LONGEST_COLUMN, Kind, TextLine
from freecell.moves import COLUMNS, MAX_CELLS

Warn = Callable[[BoardWarning], None]

_HEADER_NAMES = {
    Kind.CELLS: "the cells",
    Kind.CELL_COUNT: "the number of cells",
    Kind.FOUNDATIONS: "the foundations",
}


def parse_board(text: str | bytes, *, cells: int | None, layout: str) -> Board:
    """The one board in a text."""
    cells = check_options(cells, layout)
    lines = text_lines(text, MAX_BOARD_TEXT, "a board", BoardError)
    first, *extra = islice(split_boards(lines), 2)
    inferred: list[BoardWarning] = []
    board = build_board(first, cells, layout, inferred.append)
    for block in extra:
        if isinstance(block, Document):
            number = block.number
        else:
            number = next(
                line for line in block if line.kind not in (Kind.BLANK, Kind.TITLE)
            ).number
        raise BoardError(
            f"extra text from line {number}, after a whole board: "
            "read_boards reads a file of several"
        )
    for warning in inferred:
        warnings.warn(warning, stacklevel=3)
    return board


def check_options(cells: int | None, layout: str) -> int | None:
    """Check a reader's options, and return `cells` as an int or None."""
    one_of(layout, "layout", LAYOUTS)
    return None if cells is None else check_cells(cells)


def build_board(
    block: list[TextLine] | Document, cells: int | None, layout: str, warn: Warn
) -> Board:
    """The board of one block of lines."""
    if isinstance(block, Document):
        block, layout = document_lines(block), "columns"
    block = tidy(block)
    headers = _headers(block)
    _check_tokens(block)
    try:
        reading = read_layout(block, layout, cells)
    except BoardError as error:
        raise _with_card_faults(error, block, headers) from None
    cell_line = headers.get(Kind.CELLS)
    held = [(card, cell_line.number) for card in cell_line.cards] if cell_line else reading.cells
    placed = [
        (card, f"line {number}, column {index}")
        for index, column in enumerate(reading.columns, 1)
        for card, number in column
    ]
    placed += [(card, f"line {number}, a cell") for card, number in held]
    homes = headers[Kind.FOUNDATIONS].values if Kind.FOUNDATIONS in headers else reading.homes
    inferred = None
    if homes is None:
        inferred = _infer_foundations(block, reading, [card for card, _ in placed], bool(held))
        homes = inferred or [0, 0, 0, 0]
    if faults := card_faults(placed, homes):
        raise BoardError("; ".join(faults) + _skipped_note(block))
    slots: list[Card | None] = cell_line.cells if cell_line else [card for card, _ in held]
    count = _cell_count(slots, held, headers, cells)
    columns = (tuple(card for card, _ in column) for column in reading.columns)
    board = unchecked_board(columns, slots, homes).with_cells(count)
    if inferred:
        tops = " ".join(f"{s}-{('0' + RANKS)[r]}" for s, r in zip(SUITS, homes, strict=True))
        number = next(line.number for line in block if line.cards)
        warn(
            BoardWarning(
                f"the board at line {number} leaves out its foundations; "
                f"they are inferred from the absent cards as {tops}"
            )
        )
    return board


def _headers(block: list[TextLine]) -> dict[Kind, TextLine]:
    headers: dict[Kind, TextLine] = {}
    for line in block:
        if line.kind not in _HEADER_NAMES:
            continue
        earlier = headers.get(line.kind)
        bare = earlier is not None and earlier.kind is not Kind.CELL_COUNT and not earlier.tokens
        if earlier and not bare and (earlier.values, earlier.cells) != (line.values, line.cells):
            raise BoardError(
                f"lines {earlier.number} and {line.number} both give {_HEADER_NAMES[line.kind]}"
            )
        headers[line.kind] = line
    return headers


def _check_tokens(block: list[TextLine]) -> None:
    """Refuse a text with no cards, or with a word among its cards that is none."""
    present = {card for line in block for card in line.cards}
    if not present:
        numbers = [line.text.strip() for line in block if is_deal_number(line.text)]
        hint = f": {quote(numbers[0])} is a deal number, not a board" if numbers else ""
        raise BoardError(f"no cards found{hint}")
    bad = [
        f"line {line.number}, card {position}: {quote(token.text)} is not a card"
        for line in block
        if line.kind in (Kind.CARDS, Kind.CELLS)
        for position, token in enumerate(line.tokens, 1)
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


def _with_card_faults(
    error: BoardError, block: list[TextLine], headers: dict[Kind, TextLine]
) -> BoardError:
    """A fault of shape with the duplicate or missing cards, which are often its cause."""
    lines = [line for line in block if line.kind is Kind.CARDS or line is headers.get(Kind.CELLS)]
    placed = [(card, f"line {line.number}") for line in lines for card in line.cards]
    if Kind.FOUNDATIONS in headers:
        homes = headers[Kind.FOUNDATIONS].values
    else:
        homes = _below_lowest([card for card, _ in placed])
        homes = homes if sum(homes) > len(SUITS) else [0, 0, 0, 0]
    faults = card_faults(placed, homes)
    if not faults:
        return error
    # In rows or in a deck, a lost or extra card is the whole story.
    rows = sum(len(line.cards) == COLUMNS for line in lines) > 3
    deck = len(placed) > 2 * LONGEST_COLUMN and len(lines) in (1, len(placed))
    shape = [] if rows or deck else [str(error).partition(";")[0]]
    return BoardError("; ".join(shape + faults) + _skipped_note(block))


def _skipped_note(block: list[TextLine]) -> str:
    """Point out a line that has cards but was passed over."""
    line = _skipped(block)
    return f" (line {line.number}, {quote(line.text.strip())}, was read as a title)" if line else ""


def _skipped(block: list[TextLine]) -> TextLine | None:
    titles = (line for line in block if line.kind in (Kind.TITLE, Kind.RULER))
    return next((line for line in titles if any(token.card for token in line.tokens)), None)


def _below_lowest(cards: list[Card]) -> list[int]:
    """For each suit, how many ranks lie below its lowest card."""
    return [
        min((card.rank - 1 for card in cards if card.suit == suit), default=len(RANKS))
        for suit in SUITS
    ]


def _infer_foundations(
    block: list[TextLine], reading: Reading, cards: list[Card], cells_used: bool
) -> list[int] | None:
    """The foundations of a position that is plainly mid-game, if any cards can be on them."""
    homes = _below_lowest(cards)
    home = sum(homes)
    for line in block:
        if line.kind in (Kind.TITLE, Kind.RULER):
            # A card in a line that was passed over may belong on the table.
            named = [token.card for token in line.tokens if token.card]
            if any(card.rank <= homes[SUIT_INDEX[card.suit]] for card in named):
                return None
    sizes = [len(column) for column in reading.columns]
    built = any(size > dealt or not size for size, dealt in zip(sizes, DEALT_COLUMNS, strict=True))
    mid_game = cells_used or home > len(SUITS) or (built and reachable(reading.columns))
    return homes if home and mid_game else None


def _cell_count(
    slots: list[Card | None],
    held: list[tuple[Card, int]],
    headers: dict[Kind, TextLine],
    cells: int | None,
) -> int:
    """The number of cells: the caller's, the one stated, or as many as are shown but at least 4."""
    stated = headers.get(Kind.CELL_COUNT)
    if cells is None:
        cells = stated.values[0] if stated else max(len(slots), DEFAULT_CELLS)
        if not 0 <= cells <= MAX_CELLS:
            line = stated or headers[Kind.CELLS]
            raise BoardError(
                f"line {line.number}: {quote(cells)} cells where 0 to {MAX_CELLS} are allowed"
            )
    if len(held) > cells:
        raise BoardError(
            f"line {held[0][1]}: {counted(len(held), 'card')} in cells, "
            f"but the board has {counted(cells, 'cell')}"
        )
    return cells
