"""What lets one build serve every Python, system and processor. `.ci/installs` tries them."""

import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from freecell import _core

ROOT = Path(__file__).parents[1]
ENGINE = ROOT / "freecell" / "_engine"


@pytest.mark.skipif(bool(sysconfig.get_config_var("Py_GIL_DISABLED")), reason="no stable ABI")
def test_the_extension_uses_the_stable_abi():
    assert Path(_core.__file__).name in ("_core.abi3.so", "_core.pyd")


def test_no_compiler_flag_names_a_processor():
    flags = re.findall(r'"([-/][\w:=,-]+)"', (ROOT / "setup.py").read_text())
    assert "-O3" in flags
    assert not [flag for flag in flags if flag.startswith(("-m", "/arch"))]


@pytest.mark.skipif(not (ENGINE.is_dir() and shutil.which("cc")), reason="needs the sources and cc")
def test_on_windows_the_engine_may_use_the_words_that_windows_h_takes():
    source = '#include "base/shim.h"\nint use(int near, int far) { return near + far; }'
    as_windows = ["-D_WIN32", "-D__declspec(x)=", "-D__stdcall=", "-D_GNU_SOURCE"]
    command = [
        "cc",
        "-fsyntax-only",
        f"-I{ENGINE}",
        *as_windows,
        "-include",
        "stddef.h",
        "-x",
        "c",
        "-",
    ]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
