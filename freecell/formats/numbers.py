"""Numbers as spreadsheets and programs write them."""

import re
from collections.abc import Set
from decimal import Decimal

from freecell._support.checks import quote
from freecell.deals import (
    check_deal_number,
    is_deal_number,
    number_range,
    parse_deal,
    parse_deal_range,
)
from freecell.formats.decoding import plain

NUMBERS_AT_ONCE = 4096

_WHOLE = re.compile(
    r"\+?(?P<digits>[0-9]{1,3}(?P<group>[,._ '])[0-9]{3}(?:(?P=group)[0-9]{3}){0,5}|[0-9]{1,20})"
    r"(?:[.,]0{1,30})?"
)
_SCIENTIFIC = re.compile(r"[0-9](?:[.,]([0-9]{1,30}))?e([-+]?[0-9]{1,3})", re.IGNORECASE)
_DECIMAL = re.compile(r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})")
_FRACTION = re.compile(r"[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,})")


def decimal_mark(text: str) -> str | None:
    """The mark in a number, if it cannot be one that sets off thousands."""
    match = _FRACTION.fullmatch(text)
    return match[1] if match else None


def read_whole(text: str, marks: Set[str] = frozenset()) -> int | None:
    """The number in 11982, 11,982, 11.982, 11 982, 11982.0 or 1.1982e+04; None if it is unclear.

    `marks` are the decimal marks that the file uses elsewhere.
    """
    if text.isascii() and text.isdigit() and len(text) <= 20:
        return int(text)
    text = plain(text).strip('=" ')
    if match := _SCIENTIFIC.fullmatch(text):
        value = Decimal(text.replace(",", "."))
        # With fewer digits than this, it may have been rounded.
        is_exact = len(match[1] or "") >= int(match[2]) and value < 2**53
        return int(value) if is_exact and value == int(value) else None
    match = _WHOLE.fullmatch(text)
    if match is None:
        return None
    if re.fullmatch("[0-9]{1,3}[.,]000", text):
        if marks == {text[-4]}:
            return int(text[:-4])
        if text[-4] == "." and marks != {","}:
            return None
    is_fraction = match["group"] == "." and marks == {"."}
    return None if is_fraction else int(re.sub("[^0-9]", "", match["digits"]))


def read_decimal(text: str) -> float | None:
    """The number in 2.15, 2,15 or 2.15e0; None if there is none."""
    is_number = _DECIMAL.fullmatch(text) or _SCIENTIFIC.fullmatch(text)
    return float(text.replace(",", ".")) if is_number else None


def is_deal(text: str) -> bool:
    """Whether a text is written like one deal number, in range or not."""
    return read_whole(text) is not None or is_deal_number(text)


def plain_numbers(texts: list[str], scheme: str) -> list[int]:
    """The deals of texts that are each empty or the digits of one, as in lists of millions.

    It gives none if any text is something else.
    """
    digits = "".join(texts)
    if not (digits.isascii() and digits.isdigit() and max(map(len, texts)) <= 20):
        return []
    numbers, (lowest, highest) = list(map(int, filter(None, texts))), number_range(scheme)
    return numbers if lowest <= min(numbers) and max(numbers) <= highest else []


def read_deal_range(text: str, scheme: str, marks: Set[str] = frozenset()) -> tuple[range, str]:
    """The deals of a number or a range, and their scheme. Raises ValueError if it is neither."""
    if (number := read_whole(text, marks)) is not None:
        check_deal_number(number, scheme)
    elif _SCIENTIFIC.fullmatch(text):
        raise ValueError(f"{quote(text)} is not a deal number: the sheet may have rounded it")
    elif (deals := parse_deal_range(text, scheme)) is not None:
        return deals, scheme
    else:
        number, scheme = parse_deal(text, scheme)
    return range(number, number + 1), scheme
