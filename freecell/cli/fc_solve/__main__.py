"""`python -m freecell.cli.fc_solve` is `freecell-fc-solve`."""

from freecell.cli.fc_solve import main

raise SystemExit(main())
