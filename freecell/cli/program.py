"""Where the `freecell` command starts."""

import sys
from collections.abc import Sequence

from freecell.cli.ending import guarded


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code."""
    # Imported here, since the fc-solve stand-in lies in this package and does not need it.
    from freecell.cli.parser import COMMANDS, parse

    words = sys.argv[1:] if argv is None else argv

    def run() -> int:
        args = parse(words)
        return int(args.run(args))

    return guarded(run, f"freecell {words[0]}" if words and words[0] in COMMANDS else "freecell")
