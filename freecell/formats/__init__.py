"""Text in and out: boards, lists of deals, tables, solutions and pictures.

`decoding` turns any file into lines, and `files` chooses their reader: `tables`, `deal_lists` or
`boards/`. `games` says which game they are for. `solutions/` reads and replays moves.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from freecell.formats.files import read_boards, read_deals
    from freecell.formats.solutions.verification import Verification, verify, verify_file
    from freecell.formats.writing import format_moves

__all__ = ["Verification", "format_moves", "read_boards", "read_deals", "verify", "verify_file"]

_HOMES = {"format_moves": "writing", "read_boards": "files", "read_deals": "files"}


def __getattr__(name: str) -> object:
    # A program that prints a board does not wait for the readers to load.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'solutions.verification')}"), name)
