"""The `freecell` command: each module here parses arguments, calls the library and prints."""

from freecell.cli.program import main

__all__ = ["main"]
