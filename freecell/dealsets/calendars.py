"""Giving deals their days."""

import datetime
from collections.abc import Iterable, Iterator, Sequence

from freecell.dealsets.drawing import random_below
from freecell.dealsets.graded import GradedDeal


def daily_order(deals: Iterable[GradedDeal]) -> list[GradedDeal]:
    """A fixed shuffle, which depends only on the deals' numbers or cards."""

    def place(deal: GradedDeal) -> int:
        key: object = deal.number
        if key is None:
            key = "/".join(" ".join(map(str, column)) for column in deal.board.columns)
        return random_below(2**256, "daily", key)

    return sorted(deals, key=place)


def dated(
    deals: Sequence[GradedDeal], start: datetime.date, days: int, levels: Sequence[str | None]
) -> Iterator[GradedDeal]:
    """So many deals with a date each. The levels repeat, and None stands for any level."""
    if days > (datetime.date.max - start).days + 1:
        raise ValueError(f"{days:,} days from {start} go past the year {datetime.MAXYEAR}")
    queues = {name: [each for each in deals if name in (None, each.level)] for name in set(levels)}
    for level in dict.fromkeys(levels):
        needed = sum(len(range(i, days, len(levels))) for i, it in enumerate(levels) if it == level)
        if needed > len(queues[level]):
            raise ValueError(
                f"the calendar needs {needed:,} {f'{level} ' if level else ''}"
                f"deal{'s' * (needed != 1)}, but the pack has only {len(queues[level]):,} unused: "
                "a calendar never repeats a deal"
            )
    unused = {level: iter(queue) for level, queue in queues.items()}
    for day in range(days):
        yield next(unused[levels[day % len(levels)]])._with(date=start + datetime.timedelta(day))
