"""Checks and wording that the rules and the readers share."""

import operator
from typing import SupportsIndex


def quote(value: object, limit: int = 40) -> str:
    """Show a user's value in a message: short, on one line and free of control characters."""
    if isinstance(value, int) and value.bit_length() > 3 * limit:
        return f"a number of {value.bit_length()} bits"
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """Return `value` as an int in low..high. NumPy integers pass; bools and floats do not."""
    if type(value) is int and low <= value <= high:
        return value
    allowed = f"{name} must be a whole number from {low:,} to {high:,}"
    try:
        if isinstance(value, bool) or not isinstance(value, SupportsIndex):
            raise TypeError
        if getattr(getattr(value, "dtype", None), "kind", None) == "b":
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{allowed}, not the {type(value).__name__} {quote(value)}") from None
    if not low <= number <= high:
        raise ValueError(f"{allowed}, not {quote(number)}")
    return number


def one_of(value: object, name: str, choices: tuple[str, ...]) -> str:
    """Return `value` if it is among `choices`."""
    if isinstance(value, str) and value in choices:
        return value
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {', '.join(map(repr, choices))}, not {quote(value)}")


def check_callback(value: object, name: str) -> None:
    """Raise TypeError unless `value` is callable or None."""
    if value is not None and not callable(value):
        raise TypeError(f"{name} must be callable or None, not {quote(value)}")


def counted(count: int, noun: str) -> str:
    """Return "no cards", "1 card" or "3 cards"."""
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
