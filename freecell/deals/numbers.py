"""The numbering schemes, and the numbers that each allows."""

from freecell._support.checks import whole_number

MAX_DEAL = 2**33 - 1
SCHEMES = ("microsoft", "pysol", "random")
MAX_RANDOM_DEAL = 2**63 - 1

# PySolFC's numbers have at most 20 digits. Those below 32,000 are Microsoft's deals.
MAX_PYSOL_DEAL = 10**20 - 1
FIRST_PYSOL_DEAL = 32_000


def check_deal_number(number: object, scheme: str = "microsoft") -> int:
    """Return a deal number as an int, or raise TypeError or ValueError."""
    if scheme == "random":
        return whole_number(number, "a random deal's number", 0, MAX_RANDOM_DEAL)
    if scheme == "pysol":
        return whole_number(number, "a PySolFC deal number", 1, MAX_PYSOL_DEAL)
    try:
        return whole_number(number, "a deal number", 1, MAX_DEAL)
    except ValueError as error:
        if isinstance(number, int) and 10**16 <= number <= MAX_PYSOL_DEAL:
            raise ValueError(f"{error}; a PySolFC number needs the scheme 'pysol'") from None
        raise


def is_shuffled_by_pysol(number: int, scheme: str) -> bool:
    """Whether a deal is one of PySolFC's own, which the engine cannot shuffle."""
    return scheme == "pysol" and number >= FIRST_PYSOL_DEAL


def scheme_code(scheme: str) -> int:
    """The engine's number for a scheme. Of PySolFC's deals it knows only Microsoft's."""
    return int(scheme == "random")
