"""Text in and out: boards, solutions and pictures."""

from freecell.formats.files import read_boards
from freecell.formats.verification import Verification, verify
from freecell.formats.writing import format_moves

__all__ = ["Verification", "format_moves", "read_boards", "verify"]
