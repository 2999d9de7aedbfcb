"""The one reader of tables: lists of deals, results, packs and plays, however they are saved."""

from freecell.formats.tables.reading import read_table
from freecell.formats.tables.table import Row, Table

__all__ = ["Row", "Table", "read_table"]

# TRANSITION
import csv  # noqa
from freecell.formats.columns import column_names  # noqa

DELIMITERS = ",;\t|"


def rows(lines, delimiter, error):  # noqa
    lines = list(lines)
    reader = csv.reader(
        (t + "\n" for _, t in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    at = 0
    try:
        for row in reader:
            yield lines[at][0], [field.strip() for field in row]
            at = reader.line_num
    except csv.Error:
        raise error(
            f"line {lines[at][0]}: this is not valid CSV: a quoted field is never closed"
        ) from None
