"""Text in and out: boards, solutions and pictures."""

from freecell.formats.writing import format_moves

__all__ = ["format_moves"]
