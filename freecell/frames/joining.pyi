from collections.abc import Callable, Sequence
from typing import Any

from numpy.typing import NDArray

def join_rows(
    columns: list[tuple[NDArray[Any], Sequence[str | None] | None, bool]],
    between: list[str],
    null: str,
) -> str: ...
def join_words(lines: list[bytes | None], word_of: Callable[[int], str]) -> list[str | None]: ...
