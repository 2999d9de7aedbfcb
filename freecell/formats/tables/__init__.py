"""The one reader of tables: lists of deals, results, packs and plays, however they are saved."""

from freecell.formats.tables.reading import read_table
from freecell.formats.tables.table import Row, Table

__all__ = ["Row", "Table", "read_table"]
