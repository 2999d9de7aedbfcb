"""Drawing at random, alike on every platform and in every version of Python."""

import hashlib
import operator
import os
from typing import SupportsIndex

from freecell._support.checks import quote

Seed = SupportsIndex | str

# The numbers that other programs deal alike.
DEFAULT_POOL = range(1, 1_000_001)


def check_seed(seed: object) -> int | str:
    """Return a seed as an int or a str. None gives a new one."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**9
    if isinstance(seed, str):
        return seed
    is_bool = isinstance(seed, bool) or getattr(seed, "dtype", None) == "bool"
    if is_bool or not isinstance(seed, SupportsIndex):
        raise TypeError(f"seed must be a whole number, a str or None, not {quote(seed)}")
    return operator.index(seed)


def random_below(limit: int, *key: object) -> int:
    """SHA-256 of the key's parts joined by colons, as a big-endian number, modulo `limit`."""
    text = ":".join(map(str, key)).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.sha256(text).digest()) % limit


def pick_index(count: int, seed: Seed | None, level: str) -> int:
    """Which of a level's deals a seed picks."""
    return random_below(count, "pick", check_seed(seed), level)
