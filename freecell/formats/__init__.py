"""Text in and out: boards, lists of deals, tables, solutions and pictures.

`decoding` turns any file into lines, and `files` chooses their reader: `tables`, `deal_lists` or
`boards/`. `games` says which game they are for. `solutions/` reads and replays moves.
"""

from typing import TYPE_CHECKING

from freecell._support.exports import on_first_use

if TYPE_CHECKING:
    from freecell.formats.files import read_boards, read_deals
    from freecell.formats.solutions.verification import Verification, verify, verify_file
    from freecell.formats.writing import format_moves

__all__ = ["Verification", "format_moves", "read_boards", "read_deals", "verify", "verify_file"]

__getattr__ = on_first_use(
    __name__,
    {
        "files": ["read_boards", "read_deals"],
        "solutions.verification": ["Verification", "verify", "verify_file"],
        "writing": ["format_moves"],
    },
)
