"""TRANSITION"""

from freecell.formats.decoding import MAX_BOARD_TEXT  # noqa
