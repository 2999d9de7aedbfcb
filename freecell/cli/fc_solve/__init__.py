"""The `freecell-fc-solve` command, which answers programs that expect fc-solve."""

from freecell.cli.fc_solve.command import main

__all__ = ["main"]
