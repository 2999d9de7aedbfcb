"""Moving a run card by card through free space."""

from collections.abc import Iterator
from functools import cache

_NEVER = 10**6


def capacity(cells: int, columns: int) -> int:
    """The longest run that can move through so many free cells and empty columns."""
    return (cells + 1) << columns


@cache
def _plan(count: int, cells: int, columns: int) -> tuple[int, int]:
    """The fewest steps for a run, and how many of its cards wait together in one column."""
    if count <= cells + columns + 1:
        return 2 * count - 1, 0
    if count > capacity(cells, columns):
        return _NEVER, 0
    return min(
        (2 * _plan(k, cells, columns - 1)[0] + _plan(count - k, cells, columns - 1)[0], k)
        for k in range(1, count)
    )


def steps(
    count: int, source: int, target: int, cells: list[int], columns: list[int]
) -> Iterator[tuple[int, int]]:
    """The single-card steps that move a run, given the free cells and the spare columns."""
    parked = _plan(count, len(cells), len(columns))[1]
    if parked:
        spare, *others = columns
        yield from steps(parked, source, spare, cells, others)
        yield from steps(count - parked, source, target, cells, others)
        yield from steps(parked, spare, target, cells, others)
    else:
        stops = (cells + columns)[: count - 1]
        yield from ((source, stop) for stop in stops)
        yield source, target
        yield from ((stop, target) for stop in reversed(stops))
