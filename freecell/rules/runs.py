"""Moving a run card by card through free space."""

from collections.abc import Iterator
from functools import cache

_NEVER = 10**6


def capacity(cells: int, columns: int) -> int:
    """The longest run that can move through so many free cells and empty columns."""
    return (cells + 1) << columns


@cache
def _best_split(
    count: int, cells: int, columns: int, empties: bool, to_empty: bool
) -> tuple[int, int]:
    """The fewest steps that move a run, and how many of its cards to park in a spare column.

    A run too long to spread out a card a place is split: its upper part is parked in a spare
    column while the lower part moves. An empty target (`to_empty`) serves as a spare column until
    the run's first card arrives, and a source that the run empties (`empties`) does so afterwards.
    """
    if count <= cells + columns + 1:
        return 2 * count - 1, 0
    if columns == 0:
        return _NEVER, 0
    return min(
        (
            _best_split(parked, cells, columns - 1 + to_empty, False, True)[0]
            + _best_split(count - parked, cells, columns - 1, empties, to_empty)[0]
            + _best_split(parked, cells, columns - 1 + empties, True, False)[0],
            parked,
        )
        for parked in range(1, count)
    )


def steps(
    count: int,
    source: int,
    target: int,
    cells: list[int],
    columns: list[int],
    empties: bool,
    to_empty: bool,
) -> Iterator[tuple[int, int]]:
    """The single-card steps that move a run, given the free cells and the spare columns."""
    parked = _best_split(count, len(cells), len(columns), empties, to_empty)[1]
    if parked:
        spare, *others = columns
        yield from steps(parked, source, spare, cells, others + [target] * to_empty, False, True)
        yield from steps(count - parked, source, target, cells, others, empties, to_empty)
        yield from steps(parked, spare, target, cells, others + [source] * empties, True, False)
    else:
        stops = (cells + columns)[: count - 1]
        yield from ((source, stop) for stop in stops)
        yield source, target
        yield from ((stop, target) for stop in reversed(stops))
