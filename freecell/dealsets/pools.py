"""The deals that a pack is drawn from."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from freecell._support.checks import quote
from freecell.board import Board
from freecell.deals import AnyDeal, Deal, as_deal, check_deal_number, check_scheme
from freecell.dealsets.drawing import random_below
from freecell.formats.games import DealRange
from freecell.grading.scales import check_graded
from freecell.rules import Rules, resolve

Choice = Iterable[AnyDeal | Iterable[AnyDeal]]

# A range with a step is listed number by number.
_LONGEST_STEPPED_RANGE = 10**7


class Pool:
    """Deals of one game and scheme, less some others.

    The options overrule what the deals bring. Numbers are kept as spans, so that a range of any
    length costs nothing.
    """

    rules: Rules
    scheme: str
    size: int

    def __init__(
        self,
        deals: Choice,
        exclude: Choice,
        cells: int | None = None,
        rules: Rules | str | None = None,
        scheme: str | None = None,
    ) -> None:
        wanted, unwanted = list(_parts(deals, "deals")), list(_parts(exclude, "exclude"))
        bringers: list[Any] = [
            part for part in wanted if isinstance(part, Deal | Board | DealRange)
        ]
        if rules is None:
            rules = _only({resolve(part.rules, cells) for part in bringers})
        if scheme is None:
            numbered = (part for part in bringers if not _is_layout(part))
            scheme = _only({part.scheme for part in numbered})
        self.rules, self.scheme = resolve(rules, cells), check_scheme(scheme)
        check_graded(self.rules)

        # Numbers of another scheme mean other cards, so those are left out by their cards.
        self._taken: set[object] = set()
        own = []
        for part in unwanted:
            if _is_layout(part) or getattr(part, "scheme", self.scheme) != self.scheme:
                self._taken.update(map(_cards, part if isinstance(part, DealRange) else [part]))
            else:
                own.append(part)
        boards = (as_deal(part, rules=self.rules).board for part in wanted if _is_layout(part))
        self._layouts = [b for b in dict.fromkeys(boards) if _cards(b) not in self._taken]
        if self._layouts:
            self._taken.update(_cards(part) for part in own if isinstance(part, Deal))

        spans = self._spans(part for part in wanted if not _is_layout(part)), self._spans(own)
        edges = np.unique(np.concatenate([each.ravel() for each in spans]))
        kept = (_covers(spans[0], edges) & ~_covers(spans[1], edges))[:-1]
        self._starts = edges[:-1][kept]
        self._before = np.concatenate([[0], np.cumsum(np.diff(edges)[kept])])
        self.size = int(self._before[-1]) + len(self._layouts)

    def shuffled(self, seed: int | str) -> Iterator[int | Board]:
        """Every deal once: a Fisher-Yates shuffle that stores only what it has moved."""
        moved: dict[int, int] = {}
        numbers = self.size - len(self._layouts)
        for place in range(self.size):
            other = place + random_below(self.size - place, "generate", seed, place)
            index = moved.get(other, other)
            moved[other] = moved.get(place, place)
            moved.pop(place, None)
            if index >= numbers:
                yield self._layouts[index - numbers]
            else:
                span = self._before.searchsorted(index, "right") - 1
                yield int(self._starts[span]) + index - int(self._before[span])

    def take(self, deal: Deal) -> bool:
        """Whether a drawn deal's cards are new, and not among those to leave out."""
        if not (self._taken or self._layouts):
            return True
        size = len(self._taken)
        self._taken.add(_cards(deal))
        return len(self._taken) > size

    def _spans(self, parts: Iterable[Any]) -> NDArray[Any]:
        """A row of (start, stop) for each number or range."""
        singles: list[int] = []
        spans = []
        for part in parts:
            part = part.numbers if isinstance(part, DealRange) else part
            if not isinstance(part, range | list):
                singles.append(check_deal_number(part, self.scheme))
            elif isinstance(part, range) and part and abs(part.step) == 1:
                low, high = sorted(check_deal_number(n, self.scheme) for n in (part[0], part[-1]))
                spans.append((low, high + 1))
            elif isinstance(part, range) and part[_LONGEST_STEPPED_RANGE:]:
                most = f"{_LONGEST_STEPPED_RANGE:,}"
                raise ValueError(f"a range that has a step may hold at most {most} numbers")
            else:
                singles += (check_deal_number(number, self.scheme) for number in part)
        fits = max([0, *singles, *(stop for _, stop in spans)]) < 2**62
        kind = np.int64 if fits else object
        rows = np.array(singles, kind)[:, None] + np.array([0, 1], kind)
        return np.concatenate([rows, np.array(spans, kind).reshape(-1, 2)])


def _parts(deals: object, name: str, *, nested: bool = False) -> Iterator[Any]:
    """The ranges and single deals in a collection of those, or of such collections."""
    if isinstance(deals, str | bytes | bytearray) or not isinstance(deals, Iterable):
        raise TypeError(f"{name} must be an iterable of deal numbers or boards, not {quote(deals)}")
    if isinstance(deals, range | DealRange):
        yield deals
        return
    for item in deals:
        if isinstance(item, Iterable) and not isinstance(item, str) and not nested:
            yield from _parts(item, name, nested=True)
        elif isinstance(item, Iterable):
            raise TypeError(
                f"{name} holds {quote(item)}, which is no deal number: give a layout as a Board"
            )
        else:
            yield item


def _only(values: set[Any]) -> Any:
    """The one game or scheme that the deals bring, or None."""
    if len(values) > 1:
        names = " and ".join(sorted(map(str, values))[:2])
        raise ValueError(f"a pack has one game and one scheme, but the deals have {names}")
    return next(iter(values), None)


def _is_layout(part: object) -> bool:
    return isinstance(part, Board) or (isinstance(part, Deal) and part.number is None)


def _cards(deal: Deal | Board) -> object:
    """What a deal is known by, whatever its number and rules."""
    return (deal if isinstance(deal, Board) else deal.board).columns


def _covers(spans: NDArray[Any], numbers: NDArray[Any]) -> NDArray[np.bool_]:
    starts, stops = np.sort(spans, axis=0).T
    opened, closed = starts.searchsorted(numbers, "right"), stops.searchsorted(numbers, "right")
    covered: NDArray[np.bool_] = opened > closed
    return covered
