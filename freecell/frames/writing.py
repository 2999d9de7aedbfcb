"""Writing a table to a file, a chunk at a time."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeAlias

from freecell._support.files import atomic_write
from freecell.frames.columns import Chunk
from freecell.frames.text import csv_header, csv_rows, json_rows

Target: TypeAlias = str | os.PathLike[str] | TextIO

_SPREADSHEETS = (".xlsx", ".xls", ".ods")
# xz's default, 6, takes many times as long as deciding the deals does.
_XZ_PRESET = 1


def write_table(target: Target, chunks: Iterable[Chunk], *, as_json: bool = False) -> None:
    """Write a table to an open text file, or to a path, which is replaced only by a whole table.

    It is CSV, unless `as_json` is set or the path ends in .json or .parquet. A further .xz
    compresses text.
    """
    with table_writer(target, as_json=as_json) as writer:
        writer.write_all(chunks)


class TableWriter:
    """Takes a table's chunks, and writes CSV. The subclasses write the other forms."""

    _ending = ""

    def __init__(self, file: TextIO) -> None:
        self.file = file
        self._begun = False

    def write(self, chunk: Chunk) -> None:
        """Add some rows."""
        printed = self.file is sys.stdout
        if not self._begun:
            self.file.write(csv_header(chunk, printed=printed))
            self._begun = True
        self.file.write(csv_rows(chunk, printed=printed))

    def write_all(self, chunks: Iterable[Chunk]) -> None:
        """Add the rows of each chunk."""
        for chunk in chunks:
            self.write(chunk)

    def write_one(self, chunk: Chunk, **more: Any) -> None:
        """Write a table of one row. JSON has it as an object in no array, with `more` fields."""
        self.write(chunk)

    def write_document(self, text: str) -> None:
        """Write a JSON document of another shape in place of the rows."""
        self.file.write(text)
        self._ending = ""

    def finish(self) -> None:
        """End the table."""
        self.file.write(self._ending)


class _JsonWriter(TableWriter):
    """One array, with an object a line."""

    _ending = "[]\n"

    def write(self, chunk: Chunk) -> None:
        if rows := json_rows(chunk, ",\n"):
            self.file.write(rows if self._begun else "[" + rows.removeprefix(","))
            self._begun, self._ending = True, "\n]\n"

    def write_one(self, chunk: Chunk, **more: Any) -> None:
        self.file.write(json_rows({**chunk, **more}, ""))
        self._ending = "\n"


class _ParquetWriter(TableWriter):
    def __init__(self, file: TextIO) -> None:
        from freecell.frames.arrow import ParquetFile

        super().__init__(file)
        self.parquet = ParquetFile(file.buffer)

    def write(self, chunk: Chunk) -> None:
        self.parquet.write(chunk)


@contextmanager
def table_writer(target: Target, *, as_json: bool = False) -> Iterator[TableWriter]:
    """A writer for `write_table`'s target. A path that cannot be written is refused at once."""
    with ExitStack() as stack:
        if isinstance(target, str | os.PathLike):
            writer = _open(Path(target), as_json, stack)
        else:
            writer = (_JsonWriter if as_json else TableWriter)(target)
        yield writer
        writer.finish()


def _open(path: Path, as_json: bool, stack: ExitStack) -> TableWriter:
    name = path.name.lower()
    plain = name.removesuffix(".xz")
    if plain.endswith(_SPREADSHEETS):
        raise ValueError(f"{path}: a table is written as .csv, .csv.xz, .json or .parquet")
    if plain.endswith(".parquet") and (as_json or plain != name):
        raise ValueError(f"{path}: Parquet cannot also be {'JSON' if as_json else 'xz'}")
    file = stack.enter_context(atomic_write(path))
    if plain.endswith(".parquet"):
        writer = _ParquetWriter(file)
        stack.enter_context(closing(writer.parquet))
        return writer
    if plain != name:
        import lzma

        packed = stack.enter_context(lzma.LZMAFile(file.buffer, "w", preset=_XZ_PRESET))  # noqa: SIM115
        file = stack.enter_context(io.TextIOWrapper(packed, "utf-8", newline=""))
    return (_JsonWriter if as_json or plain.endswith(".json") else TableWriter)(file)
