"""The deals that a survey is given: a range or a list, and how a list is kept in the file."""

import hashlib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from freecell.batch.inputs import Deals, Inputs, read_inputs
from freecell.board import pack_position, unpack_position
from freecell.deals import Deal, check_deal_number, check_dealable, check_scheme
from freecell.rules import Rules, resolve
from freecell.surveys.blocks import Indexes, as_array
from freecell.surveys.layers import Records
from freecell.surveys.marks import Mark
from freecell.surveys.scope import LAYOUT, Scope

_MOST_DEALS = 2**40
_LOW_BITS = 63  # Inputs and the file both keep the rest of a PySolFC number apart
_named = cache(Rules.named)


class Population(NamedTuple):
    """The deals of a run."""

    scope: Scope
    listed: Inputs | None = None

    def games(self) -> set[Rules]:
        """The different rules among the deals."""
        return {resolve(self.scope.rules)} if self.listed is None else self.listed.games()

    def part(self, indexes: Indexes) -> Indexes | Inputs:
        """Some deals for a worker. Those of a range stay indexes, which are small to send."""
        if self.listed is None:
            return indexes
        return self.listed.take(
            slice(indexes.start, indexes.stop) if isinstance(indexes, range) else indexes
        )

    def list_blocks(self) -> Iterator[tuple[range, Records]]:
        """A list as the file keeps it, a block at a time. A range needs none."""
        if self.listed is None:
            return
        layer = self.scope.list_layer
        for begin in range(0, len(self.listed), layer.block_size):
            inputs = self.listed.take(slice(begin, begin + layer.block_size))
            records = layer.blank(len(inputs))
            records["mark"] = Mark.SOLVED.value
            if self.scope.is_plain:
                records["low"] = inputs.entries
                records["high"] = 0 if inputs.high is None else inputs.high
            else:
                records["deal"] = [_deal_text(inputs[row]) for row in range(len(inputs))]
            yield range(begin, begin + len(inputs)), records


def read_population(
    deals: Deals, cells: int | None, rules: Rules | str | None, scheme: str | None
) -> Population:
    """Check what a caller gave as a survey's deals."""
    if isinstance(deals, range):
        scheme = check_scheme(scheme)
        game = check_dealable(resolve(rules, cells))
        return Population(Scope(_ascending(deals, scheme), game, scheme))
    inputs = read_inputs(deals, cells, rules, scheme)
    if not len(inputs):
        raise ValueError("the list has no deals")
    first, *others = inputs.games()
    schemes = {LAYOUT if deal.number is None else deal.scheme for deal in inputs.others}
    if inputs.entries.max() >= 0:
        schemes.add(inputs.scheme)
    named = ",".join(sorted(schemes)) or LAYOUT
    scope, digest = Scope(range(len(inputs)), None if others else first, named), hashlib.sha256()
    for _, records in Population(scope, inputs).list_blocks():
        digest.update(scope.list_layer.value_bytes(records))
    return Population(scope._replace(digest=digest.hexdigest()), inputs)


def inputs_in_range(scope: Scope, indexes: Indexes) -> Inputs:
    """Some deals of a survey of a range."""
    deals = scope.deals
    if (deals[-1] - deals[0]) >> _LOW_BITS:
        return read_inputs([deals[index] for index in indexes], None, scope.rules, scope.scheme)
    high, low = divmod(deals.start, 2**_LOW_BITS)
    numbers = as_array(indexes).view(np.uint64) * np.uint64(deals.step) + np.uint64(low)
    highs = None
    if deals[-1] >> _LOW_BITS:
        carries, numbers = np.divmod(numbers, np.uint64(2**_LOW_BITS))
        highs = (carries + np.uint64(high)).astype(np.uint8)
    return Inputs(numbers.view(np.int64), resolve(scope.rules), scope.scheme, highs)


def inputs_in_list(scope: Scope, records: Records) -> Inputs:
    """Some deals of a survey of a list, from their records in the file."""
    if not scope.is_plain:
        return read_inputs(list(map(_read_deal, records["deal"].tolist())))
    high = records["high"].astype(np.uint8) if records["high"].any() else None
    return Inputs(records["low"].astype(np.int64), resolve(scope.rules), scope.scheme, high)


def _ascending(deals: range, scheme: str) -> range:
    """The one ascending range with these deals, so that equal sets are the same survey."""
    if not deals:
        raise ValueError(f"{deals!r} has no deals")
    first, last = sorted(check_deal_number(deals[end], scheme) for end in (0, -1))
    if deals[_MOST_DEALS:]:
        raise ValueError(f"a survey covers at most {_MOST_DEALS:,} deals")
    return range(first, last + 1, abs(deals.step) if first < last else 1)


def _deal_text(deal: Deal) -> str:
    if deal.layout is not None:
        return f"{LAYOUT} {pack_position(deal.layout).hex()} {deal.rules}"
    return f"{deal.scheme} {deal.number} {deal.rules}"


def _read_deal(text: str) -> Deal:
    scheme, which, game = text.split(" ", 2)
    rules = _named(game)
    if scheme == LAYOUT:
        return Deal(None, rules=rules, layout=unpack_position(bytes.fromhex(which), rules))
    return Deal(int(which), scheme, rules)
