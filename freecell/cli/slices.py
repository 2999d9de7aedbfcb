"""A command's deals as checked inputs: all at once, or a slice at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from freecell.batch.inputs import Inputs, read_inputs
from freecell.deals import Deal
from freecell.formats.games import DealRange

# A Deal takes about this many times the memory of a number's results.
_DEAL_WEIGHT = 32


def inputs_of(parts: Iterable[Deal | DealRange]) -> Inputs:
    """All the deals. Those of the first range's game are read as plain numbers, which is faster."""
    listed = list(parts)
    first = next((part for part in listed if isinstance(part, DealRange)), None)
    if first is None:
        return read_inputs([part for part in listed if isinstance(part, Deal)])
    if len(listed) == 1:
        return read_inputs(first.numbers, None, first.rules, first.scheme)

    def items(part: Deal | DealRange) -> Iterable[int | Deal]:
        if isinstance(part, Deal):
            return [part]
        return part.numbers if (part.scheme, part.rules) == (first.scheme, first.rules) else part

    like = read_inputs((), None, first.rules, first.scheme)
    return read_inputs(chain.from_iterable(map(items, listed)), like=like)


def slices(parts: Iterable[Deal | DealRange], size: int) -> Iterator[Inputs]:
    """The deals in order, at most `size` at a time, so that memory does not grow with their number.

    There is at least one slice.
    """
    held: list[Deal | DealRange] = []
    weight = 0
    for piece in _pieces(parts, size):
        more = _DEAL_WEIGHT if isinstance(piece, Deal) else len(piece.numbers)
        if held and weight + more > size:
            yield inputs_of(held)
            held, weight = [], 0
        held.append(piece)
        weight += more
    yield inputs_of(held)


def _pieces(parts: Iterable[Deal | DealRange], size: int) -> Iterator[Deal | DealRange]:
    for part in parts:
        if isinstance(part, Deal):
            yield part
            continue
        begin = 0
        while numbers := part.numbers[begin : begin + size]:
            yield replace(part, numbers=numbers)
            begin += size
