"""Signs that a board which states no rules is of another game than FreeCell.

A sign seldom shows all of that game's rules, so the board is refused with the option to give.
"""

import re

from freecell._support.checks import counted, quote
from freecell.board import Board
from freecell.errors import BoardError
from freecell.formats.boards.blocks import Block
from freecell.formats.boards.reading import Reading, game_of
from freecell.formats.boards.tokens import Kind, TextLine
from freecell.formats.games import Options, titled_game
from freecell.formats.reach import dealt_columns, looks_built
from freecell.rules import DEFAULT_CELLS, FREECELL, PRESETS, is_freecell

# PySolFC writes a line for the cells if its game has any, with a card or a dash for every one.
_PYSOL = re.compile(r"(Founds:(?: [CDHS]-[^0\s])+\n)?(FC:(?: \w\w| -)+\n)?(?:\w\w[ \n]|\n)+")


def check_titles(lines: list[TextLine], reading: Reading, options: Options) -> None:
    """Refuse a title that names a game, since it may be for one board of a file or for all."""
    if options.rules or reading.rules:
        return
    game = game_of(reading, options)
    is_counted = options.cells is not None or reading.cell_count is not None
    # "I have 2 free cells" is no sign where the cells are there to be seen.
    known = Options(game.cells if is_counted or reading.cells else None, None, "microsoft")
    for line in (line for line in lines if line.kind is Kind.TITLE):
        named = titled_game([(line.number, line.text)], known).settled()[1]
        if named not in (game, FREECELL) and not (is_counted and is_freecell(named)):
            raise BoardError(
                f"line {line.number}, {quote(line.text.strip())}, names another game than "
                f"FreeCell: add the line 'Rules: {named}', or give the rules"
            )


def check_position(block: Block, reading: Reading, board: Board, options: Options) -> None:
    """Refuse a position whose columns, cells or foundations are those of another game."""
    text = "" if block.document else "".join(line.text + "\n" for line in block.lines)
    pysol = _PYSOL.fullmatch(text.strip("\n") + "\n")
    has_homes, has_cells = map(bool, pysol.groups()) if pysol else (False, False)
    is_export = has_homes or has_cells or reading.form == "Solvitaire"
    lengths = list(map(len, board.columns))
    held, shown = sum(map(bool, board.cells)), len(reading.cells or ())
    if looks_built(board, "suit") or ((is_export or pysol) and looks_built(board, "any")):
        sign = "has columns that FreeCell cannot build"
    elif options.cells is not None:
        return
    elif len(board.cells) == PRESETS["eight_off"].cells:
        sign = "has eight cells, as Eight Off does"
    elif set(lengths) == {6} and set(board.foundations.values()) == {1} and shown <= 1:
        sign = "has its aces home and six cards a column, as Beleaguered Castle does"
    elif is_export and set(lengths) == {6} and held == DEFAULT_CELLS:
        sign = "has its cells full and six cards a column, as ForeCell does"
    elif is_export and reading.cells is None and lengths != dealt_columns(board.rules):
        sign = f"shows no cells, and {reading.form or 'PySolFC'} does so for a game that has none"
    elif is_export and 0 < held == shown < DEFAULT_CELLS:
        sign = f"may have only {counted(held, 'cell')}, or may leave out the empty ones"
    else:
        return
    raise BoardError(
        f"the board at line {block.number} {sign}: give the rules of its game, "
        "such as bakers_game, or 8x2 for FreeCell with two cells"
    )
