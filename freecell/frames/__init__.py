"""Tables of results: one description of their columns, and CSV, JSON, Arrow and Parquet from it."""

from freecell.frames.tabular import Tabular

__all__ = ["Tabular"]
