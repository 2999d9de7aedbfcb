"""Where each deal of a survey stands, and how that is compressed."""

import zlib
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Marks: TypeAlias = NDArray[np.uint8]

_MARK_BITS = 3


class Mark(IntEnum):
    """Where a deal stands in one measure. The first three are final, and equal their `Status`."""

    UNKNOWN = 0  # a limit cut the measure short
    SOLVED = 1
    UNSOLVABLE = 2  # so there is nothing to measure
    UNTRIED = 3
    SLOW = 4  # set aside: it needs more positions than a first try allows
    LARGE = 5  # set aside: it needs more than one worker's share of the memory


FINAL = Mark.UNKNOWN, Mark.SOLVED, Mark.UNSOLVABLE


def is_final(marks: Marks) -> NDArray[np.bool_]:
    """Where no work is left to do."""
    return marks < Mark.UNTRIED.value


def is_decided(marks: Marks) -> NDArray[np.bool_]:
    """Where the work came to an end of its own, before any limit."""
    decided: NDArray[np.bool_] = is_final(marks) & (marks != Mark.UNKNOWN.value)
    return decided


def count(marks: Marks) -> tuple[int, ...]:
    """How many there are of each mark."""
    return tuple(int(np.count_nonzero(marks == mark.value)) for mark in Mark)


def pack_marks(marks: Marks) -> bytes:
    """Compress marks as bit planes: a few bytes when most agree, about a bit each at worst."""
    planes = (np.packbits(marks & (1 << bit)).tobytes() for bit in range(_MARK_BITS))
    return zlib.compress(b"".join(planes))


def unpack_marks(packed: bytes, size: int) -> tuple[Marks, bytes]:
    """The `size` marks that `packed` starts with, and the rest. Raises ValueError or zlib.error."""
    stream, plane_size = zlib.decompressobj(), (size + 7) // 8
    data = stream.decompress(packed, _MARK_BITS * plane_size + 1)
    if not stream.eof:
        raise ValueError("the marks have no end")
    marks = np.zeros(size, np.uint8)
    for bit, plane in enumerate(np.frombuffer(data, np.uint8).reshape(_MARK_BITS, plane_size)):
        marks |= np.unpackbits(plane, count=size) * np.uint8(1 << bit)
    return marks, stream.unused_data
