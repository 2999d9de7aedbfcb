"""Drawing deal numbers at random, alike on every platform and in every version of Python."""

import hashlib
import operator
import secrets
from collections.abc import Iterable, Iterator
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from freecell._support.checks import quote
from freecell.deals import check_deal_number

Numbers = Iterable[SupportsIndex | Iterable[SupportsIndex]]
Seed = SupportsIndex | str

# A range with a step is listed number by number.
_LONGEST_STEPPED_RANGE = 10**7


def check_seed(seed: object) -> int | str:
    """Return a seed as an int or a str. None gives a new one."""
    if seed is None:
        return secrets.randbelow(10**9)
    if isinstance(seed, str):
        return seed
    if isinstance(seed, bool | np.bool_) or not isinstance(seed, SupportsIndex):
        raise TypeError(f"seed must be a whole number, a str or None, not {quote(seed)}")
    return operator.index(seed)


def random_below(limit: int, *key: object) -> int:
    """SHA-256 of the key's parts joined by colons, as a big-endian number, modulo `limit`."""
    text = ":".join(map(str, key)).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.sha256(text).digest()) % limit


class Pool:
    """Deal numbers less some others, kept as spans, so that a range of any length costs nothing."""

    def __init__(self, deals: Numbers, exclude: Numbers) -> None:
        wanted, unwanted = _spans(deals, "deals"), _spans(exclude, "exclude")
        edges = np.unique(np.concatenate([wanted.ravel(), unwanted.ravel()]))
        kept = (_covers(wanted, edges) & ~_covers(unwanted, edges))[:-1]
        self._starts = edges[:-1][kept]
        self._before = np.concatenate([[0], np.cumsum(np.diff(edges)[kept])])
        self.size = int(self._before[-1])

    def shuffled(self, seed: int | str) -> Iterator[int]:
        """Every number once: a Fisher-Yates shuffle that stores only what it has moved."""
        moved: dict[int, int] = {}
        for place in range(self.size):
            other = place + random_below(self.size - place, "generate", seed, place)
            index = moved.get(other, other)
            moved[other] = moved.get(place, place)
            moved.pop(place, None)
            span = self._before.searchsorted(index, "right") - 1
            yield int(self._starts[span] + index - self._before[span])


def _covers(spans: NDArray[np.int64], numbers: NDArray[np.int64]) -> NDArray[np.bool_]:
    starts, stops = np.sort(spans, axis=0).T
    opened, closed = starts.searchsorted(numbers, "right"), stops.searchsorted(numbers, "right")
    covered: NDArray[np.bool_] = opened > closed
    return covered


def _spans(numbers: object, name: str, *, nested: bool = False) -> NDArray[np.int64]:
    """Rows of (start, stop) for deal numbers, or for collections of them."""
    if isinstance(numbers, str | bytes | bytearray) or not isinstance(numbers, Iterable):
        raise TypeError(f"{name} must be an iterable of deal numbers, not {quote(numbers)}")
    if isinstance(numbers, range) and numbers:
        low, high = sorted(map(check_deal_number, (numbers[0], numbers[-1])))
        if abs(numbers.step) == 1:
            return np.array([[low, high + 1]], np.int64)
        if len(numbers) > _LONGEST_STEPPED_RANGE:
            raise ValueError(
                f"{name} has a step, so it may hold at most {_LONGEST_STEPPED_RANGE:,} numbers"
            )
    singles, parts = [], []
    for item in numbers:
        if isinstance(item, Iterable) and not isinstance(item, str) and not nested:
            parts.append(_spans(item, name, nested=True))
        else:
            singles.append(check_deal_number(item))
    return np.concatenate([np.array(singles, np.int64)[:, None] + [0, 1], *parts])
