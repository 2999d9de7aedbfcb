"""Cutting a stream of lines into one block for each board."""

from collections.abc import Iterator
from typing import NamedTuple

from freecell.cards import CODES, DECK, Card
from freecell.errors import BoardError
from freecell.formats.boards.classify import classify
from freecell.formats.boards.documents import Document, opens_document, read_documents
from freecell.formats.boards.json_boards import list_lines
from freecell.formats.boards.tokens import HEADERS, Kind, TextLine
from freecell.formats.decoding import MAX_BOARD_TEXT, Line

_MAX_LINES = 10_000

_SEPARATORS = (Kind.BLANK, Kind.TITLE)

# A block with this many of the cards is a board, if a faulty one, when a new deck begins.
_NEARLY_WHOLE = 44


class Block(NamedTuple):
    """A board's lines, or its document and the titles above that."""

    lines: list[TextLine]
    document: Document | None = None

    @property
    def number(self) -> int:
        """The line that the board starts on."""
        own = (line.number for line in self.lines if line.kind not in _SEPARATORS)
        return self.document.number if self.document else next(own, 1)


class _Block:
    """The lines of one board so far."""

    def __init__(self, lines: list[TextLine]) -> None:
        self.lines: list[TextLine] = []
        self.seen: set[Card] = set()
        self.headers: set[Kind] = set()
        self.card_lines = self.marked_lines = self.size = 0
        self.gives_foundations = self.opens_with_header = False
        # Lines before this index are the board's own; later ones may introduce the next board.
        self.settled = 0
        for line in lines:
            self.add(line)

    def add(self, line: TextLine) -> None:
        self.lines.append(line)
        if len(self.lines) == 1 or line.number != self.lines[-2].number:
            self.size += len(line.text) + 1
        if self.size > MAX_BOARD_TEXT + 1 or len(self.lines) > _MAX_LINES:
            raise BoardError(
                f"lines {self.lines[0].number} to {line.number} are too long for a board: "
                f"the limit is {MAX_BOARD_TEXT:,} characters in {_MAX_LINES:,} lines"
            )
        self.seen.update(line.cards)
        self.card_lines += line.kind is Kind.CARDS
        self.marked_lines += line.kind is Kind.CARDS and line.name == "column"
        self.gives_foundations |= line.kind is Kind.FOUNDATIONS and bool(line.tokens)
        if line.kind in HEADERS:
            self.headers.add(line.kind)
            self.opens_with_header |= not self.card_lines
        if line.cards or line.kind is Kind.CARDS:
            self.settled = len(self.lines)

    def ends_before(self, line: TextLine, columns: int) -> bool:
        """Whether a line cannot belong to this board, which is whole enough to stand alone."""
        if line.kind is not Kind.CARDS and line.kind not in HEADERS:
            return False
        repeats = len(self.seen.intersection(line.cards))
        if line.kind in HEADERS:
            clash = bool(repeats) or line.kind in self.headers
            return clash and (self._is_whole() or len(self.seen) >= _NEARLY_WHOLE)
        if not line.tokens:
            if self.opens_with_header and self.lines[-1].kind is Kind.CARDS:
                # The next board would open with one too. This one's rules may give it more columns.
                return False
            # Under a heading, the cells and the foundations are lines of cards too.
            so_far = self.marked_lines if self.headers else self.card_lines
            return so_far >= columns and self._is_whole()
        if len(self.seen) >= _NEARLY_WHOLE and repeats > 3:
            return True
        return bool(repeats) and self._is_whole()

    def _is_whole(self) -> bool:
        """Whether every card is there, or could be on foundations that are left out."""
        if len(self.seen) == len(DECK):
            return True
        if self.gives_foundations or not self.card_lines:
            return False
        return all(DECK[CODES[card] + 4] in self.seen for card in self.seen if card.rank < 13)

    def cut(self) -> tuple[list[TextLine], list[TextLine]]:
        """This board's lines and those that open the next. Blank lines between go to both."""
        start = len(self.lines)
        for index in range(self.settled, len(self.lines)):
            if self.lines[index].kind in _SEPARATORS:
                start = index + 1
        if start == len(self.lines):
            # A ruler is always above its cards.
            start -= self.lines[-1].kind is Kind.RULER
        end = start
        while start > self.settled and self.lines[start - 1].kind not in HEADERS:
            start -= 1
        tail = [line for line in self.lines[self.settled : end] if line.kind is not Kind.RULER]
        return self.lines[: self.settled] + tail, self.lines[start:]


def split_boards(lines: Iterator[Line], columns: int) -> Iterator[Block]:
    """Each board's lines, or its document. A text without a board gives one block all the same."""
    block = _Block([])
    # A board waits here until the next proves to be one, and not just a stray header.
    waiting: list[TextLine] | None = None
    documents = False
    for item in _items(lines):
        if isinstance(item, Document):
            if block.seen or (block.headers and not documents):
                yield from map(Block, filter(None, [waiting, block.lines]))
            yield Block([] if block.seen else block.lines, item)
            block, waiting, documents = _Block([]), None, True
            continue
        if block.ends_before(item, columns):
            if waiting:
                yield Block(waiting)
            waiting, opening = block.cut()
            block = _Block(opening)
        block.add(item)
        if waiting and (block.card_lines or len(block.seen) == len(DECK)):
            yield Block(waiting)
            waiting = None
    if waiting:
        yield Block(waiting + [line for line in block.lines if line.number > waiting[-1].number])
    elif block.seen or block.card_lines or block.headers or not documents:
        yield Block(block.lines)


def _items(lines: Iterator[Line]) -> Iterator[TextLine | Document]:
    for number, text in lines:
        if not opens_document(text):
            yield from classify(number, text)
            continue
        for document in read_documents(number, text, lines):
            yield from list_lines(document) if isinstance(document.value, list) else [document]
