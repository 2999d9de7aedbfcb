"""What `Board.parse`, `to_text`, `to_svg` and `str(board)` call."""

from freecell.formats.boards import parse_board
from freecell.formats.svg import board_svg
from freecell.formats.text import column_text, draw

__all__ = ["board_svg", "column_text", "draw", "parse_board"]
