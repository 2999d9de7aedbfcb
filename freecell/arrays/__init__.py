"""Positions as NumPy arrays, and many games played at once."""

from freecell.arrays.encoding import decode, encode
from freecell.arrays.tables import Tables

__all__ = ["Tables", "decode", "encode"]
