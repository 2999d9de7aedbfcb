"""Text in and out: boards, lists of deals, solutions and pictures.

A board's text goes from `decoding` to `blocks`, which finds where each board ends, and then to
`boards`, which picks its reader: one of `strict/` if the text has a structure, or else `pasted/`.
`lines/` says what a single line is. `solutions/` reads and replays moves for `verification`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from freecell.formats.files import read_boards
    from freecell.formats.verification import Verification, verify, verify_file
    from freecell.formats.writing import format_moves

__all__ = ["Verification", "format_moves", "read_boards", "verify", "verify_file"]

_HOMES = {"format_moves": "writing", "read_boards": "files"}


def __getattr__(name: str) -> object:
    # A program that reads one board does not wait for the readers of files and solutions.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'verification')}"), name)
