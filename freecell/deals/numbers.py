"""The numbering schemes, and the numbers that each allows."""

from freecell._support.checks import whole_number

MAX_DEAL = 2**33 - 1

# Each scheme's name for its numbers, the lowest and the highest. The engine knows a scheme by its
# index here.
_NUMBERS = {
    "microsoft": ("a deal number", 1, MAX_DEAL),
    "random": ("a random deal's number", 0, 2**63 - 1),
    "pysol": ("a PySolFC deal number", 1, 10**20 - 1),
    "kpat": ("a KPatience deal number", 1, 2**31 - 1),
}
SCHEMES = tuple(_NUMBERS)


def number_range(scheme: str) -> tuple[int, int]:
    """A scheme's lowest and highest numbers."""
    return _NUMBERS[scheme][1:]


def check_deal_number(number: object, scheme: str = "microsoft") -> int:
    """Return a deal number as an int, or raise TypeError or ValueError."""
    try:
        return whole_number(number, *_NUMBERS[scheme])
    except ValueError as error:
        if scheme == "microsoft" and isinstance(number, int) and 10**16 <= number < 10**20:
            raise ValueError(f"{error}; a PySolFC number needs the scheme 'pysol'") from None
        raise
