"""Positions as NumPy arrays, and many games played at once."""

from freecell.arrays.encoding import decode, encode
from freecell.arrays.tables import Tables
from freecell.batch.positions import Positions

__all__ = ["Positions", "Tables", "decode", "encode"]
