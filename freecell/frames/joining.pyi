from typing import Any

from numpy.typing import NDArray

def join_rows(
    columns: list[tuple[NDArray[Any], list[bytes] | None]], between: list[bytes], null: bytes
) -> str: ...
def join_words(lines: list[bytes | None], words: list[bytes]) -> list[str | None]: ...
