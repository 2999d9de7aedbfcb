"""What `Board.parse`, `to_text`, `to_svg` and `str(board)` call. Each loads only what it needs."""

from freecell.board import Board
from freecell.formats.text import column_text, draw
from freecell.moves import Move
from freecell.rules import Rules

__all__ = ["board_svg", "column_text", "draw", "parse_board"]


def parse_board(
    text: str | bytes, *, cells: int | None, rules: Rules | str | None, layout: str
) -> Board:
    if isinstance(text, str) and len(text) < 1000:
        from freecell.formats.exact import exact_board
        from freecell.formats.games import check_options

        if found := exact_board(text, check_options(cells, rules, None, layout)):
            return found[0]
    from freecell.formats.boards import parsing

    return parsing.parse_board(text, cells=cells, rules=rules, layout=layout, stacklevel=3)


def board_svg(board: Board, move: Move | None) -> str:
    from freecell.formats import svg

    return svg.board_svg(board, move)
