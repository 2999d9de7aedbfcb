"""The layers of a survey: a record for each deal of its verdict, a measure, or the deal itself."""

import zlib
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from freecell.surveys.marks import Mark, pack_marks, unpack_marks

# A structured array, with the field "mark" and then a layer's values.
Records: TypeAlias = NDArray[np.void]

BLOCK_SIZE = 2**16
_LONGEST_TEXT = 2**14  # bytes a deal, on average; it bounds what a block can unpack to


class Layer(NamedTuple):
    """What one table of the file holds. A number that is absent is -1, and a text is empty."""

    table: str
    block_size: int
    """Deals a row. A change rewrites the row, so the more a deal holds, the fewer they are."""
    numbers: tuple[tuple[str, str], ...] = ()
    """Each number's name and NumPy type."""
    text: str | None = None

    def blank(self, size: int) -> Records:
        """The records of deals that have not been tried."""
        texts = [(self.text, "O")] if self.text else []
        records = np.empty(size, [("mark", "u1"), *self.numbers, *texts])
        records["mark"] = Mark.UNTRIED.value
        for name, _ in self.numbers:
            records[name] = -1
        if self.text:
            records[self.text] = ""
        return records

    def value_bytes(self, records: Records) -> bytes:
        """The numbers byte plane by byte plane, which puts like bytes together, then the texts."""
        parts = [
            records[name].copy().view(np.uint8).reshape(len(records), -1).T.tobytes()
            for name, _ in self.numbers
        ]
        if self.text:
            parts.append("\n".join(records[self.text].tolist()).encode())
        return b"".join(parts)

    def pack(self, records: Records) -> bytes:
        """A zlib stream of the marks and, if the layer has values, another of those."""
        packed = pack_marks(records["mark"])
        if not self.numbers and not self.text:
            return packed
        # Moves and numbers seldom repeat, so a search for repeats would cost time and save nothing.
        stream = zlib.compressobj(strategy=zlib.Z_RLE)
        return packed + stream.compress(self.value_bytes(records)) + stream.flush()

    def unpack(self, packed: bytes, size: int) -> Records:
        """Undo `pack`. Raises ValueError or zlib.error unless it holds just `size` records."""
        records = self.blank(size)
        records["mark"], rest = unpack_marks(packed, size)
        data, at = zlib.decompressobj().decompress(rest, size * _LONGEST_TEXT), 0
        for name, kind in self.numbers:
            planes = np.frombuffer(data, np.uint8, size * np.dtype(kind).itemsize, at)
            records[name] = planes.reshape(-1, size).T.copy().view(kind)[:, 0]
            at += len(planes)
        if self.text:
            records[self.text] = np.array(data[at:].decode().split("\n"), object).reshape(size)
        return records


VERDICTS = Layer("blocks", BLOCK_SIZE)
LENGTHS = Layer("lengths", 2**8, (("length", "<i4"), ("lower_bound", "<i4")), "moves")
PARS = Layer("pars", 2**8, (("par", "<i4"),), "solution")
CELLS = Layer("cells_needed", 2**12, (("cells_needed", "i1"),))
GRADES = Layer("grades", 2**12, (("score", "<f8"), ("win_rate", "<f8")))
NUMBERS = Layer("list", BLOCK_SIZE, (("low", "<i8"), ("high", "i1")))
MIXED_DEALS = Layer("mixed_list", 2**12, (), "deal")
