"""Deal numbers and the boards that they stand for."""

from freecell.deals.dealing import (
    AnyDeal,
    Deal,
    as_board,
    as_deal,
    check_dealable,
    check_scheme,
    deal,
)
from freecell.deals.numbers import MAX_DEAL, SCHEMES, check_deal_number, number_range
from freecell.deals.typed import is_deal_number, parse_deal, parse_deal_range

__all__ = [
    "MAX_DEAL",
    "SCHEMES",
    "AnyDeal",
    "Deal",
    "as_board",
    "as_deal",
    "check_deal_number",
    "check_dealable",
    "check_scheme",
    "deal",
    "is_deal_number",
    "number_range",
    "parse_deal",
    "parse_deal_range",
]

# TRANSITION
from freecell.board import lay_out
from freecell.deals.numbers import *  # noqa
from freecell.rules import resolve


def dealt(cards, cells):  # noqa
    return lay_out(cards, resolve(None, cells))


def number_or_board(number, scheme, cells, rules=None, among="microsoft"):  # noqa
    if is_shuffled_by_pysol(number, scheme) or scheme_code(scheme) != scheme_code(among):  # noqa
        return deal(number, cells=cells, rules=rules, scheme=scheme)
    return number


def own_cells(number):  # noqa
    cells = getattr(number, "cells", None)
    return cells if isinstance(cells, int) else None
