"""A solution's whole text: its limits, what its title says, and which form its moves are in."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from freecell.board import Board
from freecell.errors import BoardError, NotationError
from freecell.formats.decoding import Line, plain_lines
from freecell.formats.games import Options, states_game, titled_game
from freecell.formats.solutions.notation import PREAMBLE, Notation
from freecell.formats.solutions.positions import read_positions
from freecell.formats.solutions.script import MAX_MOVES, PlainLines, Script, collect
from freecell.formats.solutions.sentences import read_sentences
from freecell.moves import SHORT_PLACE_PATTERN

# fc-solve prints about 300 characters a move with -sam, and its longest wins have some thousands.
MAX_SOLUTION_TEXT = 10_000_000
MAX_LINE = 10 * MAX_MOVES
_MAX_LINES = 10 * MAX_MOVES

_CELLS = re.compile(r"\bnumfcs ?= ?(10|[0-9])\b")
_BANNER = re.compile("(?:-=){11}-$")
_NUMBER = "([0-9][0-9,]{0,26}+)"
_TITLE = re.compile(rf"(?:# ?|\b(?:game|deal) ){_NUMBER}")
_ENTRY = re.compile(rf"\s*+(?:(?:free ?cell )?(?:game|deal) #? ?|#){_NUMBER}(?!\w)", re.IGNORECASE)
_ONE_LINE_ENTRY = re.compile(rf"\s*+{_NUMBER} ?:")
_MOVES = re.compile(rf"(?:\b{SHORT_PLACE_PATTERN}{{2}}\b[ ,]*+){{5}}", re.IGNORECASE)
_FOUNDATIONS = re.compile(r"^found\w*:|h-\w+ c-\w+ d-\w+ s-\w+$")


class Solution:
    """The lines of one solution."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = list(plain_lines(islice(lines, _MAX_LINES + 1)))
        if len(self.lines) > _MAX_LINES:
            raise NotationError(
                f"a solution may have at most {MAX_MOVES:,} moves, in {_MAX_LINES:,} lines"
            )
        self._plain: PlainLines = []
        for number, line in self.lines:
            line = " ".join(line.lower().split())
            if line or (self._plain and self._plain[-1][1]):
                self._plain.append((number, line))

    def is_blank(self) -> bool:
        return not any(line.strip("`") for _, line in self._plain)

    def titled_deal(self) -> str | None:
        """The digits of the deal that a title names."""
        matches = (_TITLE.search(line[:400]) for _, line in self._plain[:PREAMBLE])
        return next((match[1].replace(",", "") for match in matches if match), None)

    def titled_game(self, options: Options) -> Options:
        """What the first lines plainly say of the game. A remark that mentions one says nothing."""
        lines = self._plain[:PREAMBLE]
        try:
            said = titled_game([line for line in lines if states_game(line[1])], options)
        except BoardError as error:
            raise NotationError(str(error)) from None
        counts = filter(None, (_CELLS.search(line[:400]) for _, line in lines))
        return next((said._replace(cells=int(count[1])) for count in counts), said)

    def script(self, start: Board) -> Script:
        """The moves that the text writes for a game from `start`."""
        # With -s, the positions that fc-solve's search visited come before its banner.
        banner = max((number for number, line in self._plain if _BANNER.match(line)), default=0)
        lines = [line for line in self._plain if line[0] > banner]
        if script := read_sentences(lines, start.rules):
            return script
        boards = sum(_FOUNDATIONS.search(line[:200]) is not None for _, line in lines)
        has_dividers = any(line.startswith("=====") for _, line in lines)
        labelled = [(number, line[6:]) for number, line in lines if line.startswith("move: ")]
        if labelled and (has_dividers or boards > 1):
            # Every other line belongs to a position, whose cards look like moves.
            lines = labelled
        elif boards > 2 or (boards > 1 and has_dividers):
            shown = (line for line in self.lines if line[0] > banner)
            return Script(collect(read_positions(shown, start)), "positions")
        return Script(collect(Notation(start.rules).read(lines)), "standard")


def joined(moves: Iterable[object]) -> str:
    """Moves or lines, which may never end, as a text."""
    items, size = [], 0
    for item in islice(moves, _MAX_LINES + 1):
        items.append(str(item).rstrip() + "\n")
        if (size := size + len(items[-1])) > MAX_SOLUTION_TEXT:
            break
    return "".join(items)


def entries(lines: Iterable[Line]) -> Iterator[tuple[str, Solution, Solution]]:
    """Each deal's digits, its solution and the file's heading. Each opens with "#617" or "617:"."""
    pattern, deal, heading = None, None, Solution([])
    kept: list[tuple[int, str]] = []
    for number, line in plain_lines(lines):
        if pattern is None:
            pattern = next((each for each in (_ENTRY, _ONE_LINE_ENTRY) if each.match(line)), None)
        if pattern and (match := pattern.match(line)):
            if deal:
                yield deal, Solution(kept), heading
            elif any(_MOVES.search(line) for _, line in kept):
                raise NotationError(f"line {number}: moves come before the first deal's number")
            else:
                heading = Solution(kept)
            deal, kept = match[1].replace(",", ""), []
            line = f"#{deal} {line[match.end() :].removeprefix(':')}"
        kept.append((number, line))
        if len(kept) > _MAX_LINES:
            break
    last = Solution(kept)
    if deal is None:
        raise NotationError("no line opens a solution with its deal's number, as in #617")
    yield deal, last, heading
