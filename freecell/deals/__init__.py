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
