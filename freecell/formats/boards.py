"""Reading boards."""

from freecell.board import DEFAULT_CELLS, Board
from freecell.cards import RANKS


def parse_board(text: str | bytes, *, cells: int | None = None, layout: str = "auto") -> Board:
    """Read a board written a column a line."""
    columns: list[list[str]] = []
    held: list[str | None] = []
    homes: dict[str, int] = {}
    count = DEFAULT_CELLS
    for line in (text if isinstance(text, str) else text.decode()).strip().splitlines():
        head, _, rest = line.strip().rpartition(":")
        if head == "Foundations":
            homes = {item[0]: RANKS.find(item[2:]) + 1 for item in rest.split()}
        elif head == "Freecells":
            held = [None if item == "-" else item for item in rest.split()]
        elif head == "Cells":
            count = int(rest)
        else:
            columns.append(rest.split())
    board = Board(columns, held, homes)
    return board.with_cells(count if cells is None else cells)
