"""Packs of other kinds than the usual one, for both tables."""

import datetime
import runpy
import shutil
from pathlib import Path

from freecell import deal, generate
from freecell.dealsets import Tier
from tests.web.player import TODAY

# A tier whose name would be markup, or would cut a link short, if it did not stay text.
WILD = "<b>&wild=1"

_TIERS = [Tier("calm", 2, scores=(0, 50)), Tier(WILD, 2, scores=(50, 100))]
_FIXED = {"par": True, "seed": 1, "workers": 1}

# Another game, with numbers that JavaScript would round, for yesterday, today and tomorrow.
CALENDAR = generate(
    tiers=_TIERS, deals=range(2**62, 2**62 + 40), rules="seahaven", scheme="random", **_FIXED
).calendar(TODAY - datetime.timedelta(days=1), 3, levels=["calm", WILD])
# A maker's own shuffles.
LAYOUTS = generate(tiers=_TIERS, deals=[deal(n, rules="7x4") for n in range(1, 30)], **_FIXED)


def site_with(pack, built, folder):
    """A copy of a built static site, with another pack."""
    shutil.copytree(built, folder, dirs_exist_ok=True)
    script = runpy.run_path(str(Path(__file__).parents[2] / "wasm" / "build_site.py"))
    package = [path.name for path in built.iterdir() if path.name != "offline.js"]
    script["write_site"](folder, pack, package)
    return folder
