"""Files of boards."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from freecell.board import Board
from freecell.errors import BoardWarning

LAYOUTS = ("auto", "columns", "rows")


def read_items(
    source: Path | BinaryIO,
    *,
    cells: int | None,
    layout: str,
    scheme: str,
    warn: Callable[[BoardWarning], None],
) -> Iterator[int | Board]:
    """The board in a file."""
    data = source.read_bytes() if isinstance(source, Path) else source.read()
    yield Board.parse(data, cells=cells, layout=layout)
