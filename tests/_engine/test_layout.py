"""Each search stands alone: its folder takes nothing from the engine but itself and base/."""

import re
from pathlib import Path

import pytest

ENGINE = Path(__file__).parents[2] / "freecell" / "_engine"
FOLDERS = sorted(path.parent.name for path in ENGINE.glob("*/__init__.pxd"))
# A cimport, or a header that is named by its folder.
REFERENCE = re.compile(r'freecell\._engine(?:\.| cimport )(\w+)|(?:from|#include) "(\w+)/')


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_uses_only_itself_and_base(folder):
    sources = [path for kind in ("*.pxd", "*.h") for path in (ENGINE / folder).rglob(kind)]
    used = {"".join(match) for path in sources for match in REFERENCE.findall(path.read_text())}
    assert used
    assert used <= {folder, "base"}


def test_few_files_lie_outside_the_folders():
    assert {"base", "find", "prove", "shorten"} <= set(FOLDERS)
    assert len([path for path in ENGINE.glob("*.pxd") if path.stem != "__init__"]) <= 3
