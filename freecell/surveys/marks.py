"""What a survey knows of each deal, and how that is compressed."""

import zlib
from enum import IntEnum
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Marks: TypeAlias = NDArray[np.uint8]
Numbers: TypeAlias = NDArray[np.int64]

BLOCK_SIZE = 2**16
_MARK_BITS = 3


class Mark(IntEnum):
    """Where a deal stands. The first three are final, and equal their `Status`."""

    UNKNOWN = 0
    SOLVED = 1
    UNSOLVABLE = 2
    UNTRIED = 3
    SLOW = 4  # set aside: it needs more positions than a first try allows
    LARGE = 5  # set aside: it needs more than one worker's share of the memory


class Stretch(NamedTuple):
    """The packed marks of some deals, apart from any file."""

    deals: range
    packed: bytes


def count(marks: Marks) -> tuple[int, ...]:
    """How many there are of each mark."""
    return tuple(int(np.count_nonzero(marks == mark.value)) for mark in Mark)


def pack(marks: Marks) -> bytes:
    """Compress marks as bit planes: a few bytes when most agree, about a bit each at worst."""
    planes = (np.packbits(marks & (1 << bit)).tobytes() for bit in range(_MARK_BITS))
    return zlib.compress(b"".join(planes))


def unpack(packed: bytes, size: int) -> Marks:
    """Undo `pack`. Raises ValueError or zlib.error unless it holds just `size` marks."""
    stream = zlib.decompressobj()
    data = stream.decompress(packed, _MARK_BITS * BLOCK_SIZE)
    if not stream.eof:
        raise ValueError("the marks have no end")
    planes = np.frombuffer(data, np.uint8).reshape(_MARK_BITS, (size + 7) // 8)
    marks = np.zeros(size, np.uint8)
    for bit, plane in enumerate(planes):
        marks |= np.unpackbits(plane, count=size) * np.uint8(1 << bit)
    return marks
