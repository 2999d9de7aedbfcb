"""The counts that `solve` and `survey` both print."""

from collections.abc import Mapping, Sequence
from typing import TextIO

from freecell.solver import Status


def print_counts(
    counts: Mapping[Status, int],
    examples: Mapping[Status, Sequence[str]] | None = None,
    file: TextIO | None = None,
) -> None:
    """Print a line for each status, with the names of its first deals if there are any."""
    width = len(f"{max(counts.values()):,}")
    for status in (Status.SOLVED, Status.UNSOLVABLE, Status.UNKNOWN):
        line = f"  {counts[status]:>{width},} {status.name.lower()}"
        if names := (examples or {}).get(status):
            line += ": " + ", ".join(names) + (", ..." if counts[status] > len(names) else "")
        print(line, file=file)
