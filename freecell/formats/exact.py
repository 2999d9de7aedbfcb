"""A short cut for boards exactly as programs write them, in files of many thousands.

It gives what the readers in `boards/` would, or else nothing, and leaves every error to them.
"""

import re
from collections.abc import Generator, Iterator
from itertools import chain

from freecell.board import Board
from freecell.cards import RANKS, SPELLINGS
from freecell.formats.games import Options
from freecell.formats.reach import dealt_columns, looks_built
from freecell.rules import FREECELL, Rules

_CARD = "[2-9ATJQK][CDHS]"
# What `to_text` writes, or a fresh deal of FreeCell with a column a line.
_EXACT = re.compile(
    rf"Foundations: H-(?P<H>\w) C-(?P<C>\w) D-(?P<D>\w) S-(?P<S>\w)\n"
    rf"Freecells:(?P<held>(?: {_CARD}| -)*+)\n(?P<columns>(?::(?: {_CARD})*+\n)++)"
    rf"(?:Rules: (?P<rules>[\w =]++)\n|Cells: (?P<cells>[0-9])\n)?"
    rf"|(?P<fresh>(?:{_CARD}(?: {_CARD}){{5,6}}\n){{8}})"
)
_MOST_LINES = 24


def exact_board(text: str, options: Options) -> tuple[Board, bool] | None:
    """The board of such a text, and whether its game is only assumed."""
    match = _EXACT.fullmatch(text)
    if match is None or options.layout == "rows":
        return None
    try:
        said = Options(int(match["cells"]) if match["cells"] else None)
        said = Options(rules=Rules.named(match["rules"])) if match["rules"] else said
        rules = options.over(said).settled()[1]
        lines = (match["fresh"] or match["columns"].replace(":", "")).splitlines()
        columns = [list(map(SPELLINGS.__getitem__, line.split())) for line in lines]
        if match["fresh"]:
            board = Board(columns, rules=rules)
        else:
            homes = {suit: ("0" + RANKS).index(match[suit]) for suit in "CDHS"}
            board = Board(columns, map(SPELLINGS.get, match["held"].split()), homes, rules=rules)
    except ValueError:
        return None
    is_assumed = options.rules is None and said == Options()
    if match["fresh"]:
        return (board, is_assumed) if [*map(len, columns)] == dealt_columns(FREECELL) else None
    return None if is_assumed and looks_built(board, "suit") else (board, is_assumed)


def exact_boards(
    lines: Iterator[tuple[int, str]], options: Options
) -> Generator[tuple[Board, bool], None, Iterator[tuple[int, str]]]:
    """The boards that a file opens with, as long as the next one opens alike. Returns the rest."""
    kept: list[tuple[int, str]] = []
    for line in lines:
        text = line[1]
        is_headed = bool(kept) and kept[0][1].startswith("Foundations:")
        opens = (
            text.startswith("Foundations:") if is_headed else len(kept) >= 8 and text[:1].strip()
        )
        if opens:
            whole = "\n".join([each for _, each in kept]).rstrip("\n") + "\n"
            is_alike = is_headed or re.fullmatch(f"{_CARD}(?: {_CARD}){{6}}", text)
            if not (is_alike and (found := exact_board(whole, options))):
                return chain(kept, [line], lines)
            yield found
            kept = []
        kept.append(line)
        if len(kept) > _MOST_LINES:
            break
    return chain(kept, lines)
