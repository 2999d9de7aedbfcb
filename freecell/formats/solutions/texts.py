"""A solution's whole text: its limits, what its title says, and which form its moves are in."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from freecell.board import Board
from freecell.errors import NotationError
from freecell.formats.decoding import text_lines
from freecell.formats.lines.headers import USUAL_RULES
from freecell.formats.solutions.notation import PREAMBLE, Notation
from freecell.formats.solutions.positions import read_positions
from freecell.formats.solutions.script import MAX_MOVES, PlainLines, Script, collect
from freecell.formats.solutions.sentences import read_sentences
from freecell.moves import SHORT_PLACE_PATTERN

# fc-solve prints about 300 characters a move with -sam, and its longest wins have some thousands.
MAX_SOLUTION_TEXT = 10_000_000
MAX_LINE = 10 * MAX_MOVES
_MAX_LINES = 10 * MAX_MOVES

_CELLS = re.compile(r"\bnumfcs ?= ?([0-9]{1,2})\b|^cells: ?([0-9]{1,2})$")
_RULES = re.compile(rf"^rules: ?+(?!{USUAL_RULES.pattern}$)(.*)")
_NUMBER = "([0-9][0-9,]{0,26}+)"
_TITLE = re.compile(rf"(?:# ?|\b(?:game|deal) ){_NUMBER}")
_ENTRY = re.compile(rf"\s*+(?:(?:free ?cell )?(?:game|deal) #? ?|#){_NUMBER}(?!\w)", re.IGNORECASE)
_ONE_LINE_ENTRY = re.compile(rf"\s*+{_NUMBER} ?:")
_MOVES = re.compile(rf"(?:\b{SHORT_PLACE_PATTERN}{{2}}\b[ ,]*+){{5}}", re.IGNORECASE)
_FOUNDATIONS = re.compile(r"^found\w*:|h-\w+ c-\w+ d-\w+ s-\w+$")


class Title(NamedTuple):
    """What the first lines of a solution say about its game."""

    deal: str | None
    cells: int | None
    rules: str | None


class Text:
    """The lines of one solution."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.lines = list(islice(lines, _MAX_LINES + 1))
        if len(self.lines) > _MAX_LINES:
            raise NotationError(
                f"a solution may have at most {MAX_MOVES:,} moves, in {_MAX_LINES:,} lines"
            )
        self._plain: PlainLines = []
        for number, line in self.lines:
            if len(line) > MAX_LINE:
                raise NotationError(
                    f"line {number} is too long: the limit is {MAX_LINE:,} characters"
                )
            line = " ".join(line.lower().split())
            if line or (self._plain and self._plain[-1][1]):
                self._plain.append((number, line))

    def is_blank(self) -> bool:
        return not any(line.strip("`") for _, line in self._plain)

    def title(self) -> Title:
        def first(pattern: re.Pattern[str]) -> str | None:
            matches = (pattern.search(line[:400]) for _, line in self._plain[:PREAMBLE])
            return next((match[match.lastindex or 0] for match in matches if match), None)

        deal, cells = first(_TITLE), first(_CELLS)
        return Title(deal and deal.strip(","), int(cells) if cells else None, first(_RULES))

    def script(self, start: Board) -> Script:
        """The moves that the text writes for a game from `start`."""
        lines = self._plain
        if script := read_sentences(lines, start.rules):
            return script
        boards = sum(_FOUNDATIONS.search(line[:200]) is not None for _, line in lines)
        has_dividers = any(line.startswith("=====") for _, line in lines)
        labelled = [(number, line[6:]) for number, line in lines if line.startswith("move: ")]
        if labelled and (has_dividers or boards > 1):
            # Every other line belongs to a position, whose cards look like moves.
            lines = labelled
        elif boards > 2 or (boards > 1 and has_dividers):
            return Script(collect(read_positions(self.lines, start)), "positions")
        return Script(collect(Notation(start.rules).read(lines)), "standard")


def read_text(text: str | bytes | Iterable[object]) -> Text:
    """A solution that is given whole, or as moves or lines that may never end."""
    if isinstance(text, Iterable) and not isinstance(text, str | bytes | bytearray):
        items, size = [], 0
        for item in islice(text, _MAX_LINES + 1):
            items.append(str(item).rstrip() + "\n")
            if (size := size + len(items[-1])) > MAX_SOLUTION_TEXT:
                break
        text = "".join(items)
    return Text(text_lines(text, MAX_SOLUTION_TEXT, "a solution", NotationError))


def entries(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[str, Text]]:
    """Each deal's number and solution, in a text where each opens with "#617" or "617:"."""
    pattern, deal = None, None
    kept: list[tuple[int, str]] = []
    for number, line in lines:
        if pattern is None:
            pattern = next((each for each in (_ENTRY, _ONE_LINE_ENTRY) if each.match(line)), None)
        if pattern and (match := pattern.match(line)):
            if deal:
                yield deal, Text(kept)
            elif any(_MOVES.search(line) for _, line in kept):
                raise NotationError(f"line {number}: moves come before the first deal's number")
            deal, kept = match[1].strip(","), []
            line = f"#{deal} {line[match.end() :].removeprefix(':')}"
        kept.append((number, line))
        if len(kept) > _MAX_LINES:
            break
    last = Text(kept)
    if deal is None:
        raise NotationError("no line opens a solution with its deal's number, as in #617")
    yield deal, last
