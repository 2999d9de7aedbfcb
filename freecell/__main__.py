"""`python -m freecell` is the `freecell` command."""

import sys

from freecell.cli import main

if __name__ == "__main__":
    sys.exit(main())
