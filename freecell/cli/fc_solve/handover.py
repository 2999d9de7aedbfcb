"""Passing a call that the stand-in cannot serve to the next real fc-solve on the path."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence

from freecell._support.files import same_file

# The programs that this call has been passed to. One of them may be a link to the stand-in, a copy
# of it or a script that runs it; the stand-in then finds it listed here, and takes the next.
_TRIED = "FREECELL_FC_SOLVE_TRIED"


def hand_over(words: Sequence[str], taken: bytes | None = None) -> int | None:
    """Run the call and return its exit code, or None if there is no other fc-solve.

    `taken` is what has been read from standard input already.
    """
    tried = [path for path in os.environ.get(_TRIED, "").split(os.pathsep) if path]
    for folder in os.get_exec_path():
        program = shutil.which("fc-solve", path=folder or os.curdir)
        if program and not any(same_file(program, each) for each in (sys.argv[0], *tried)):
            environment = {**os.environ, _TRIED: os.pathsep.join([*tried, program])}
            return subprocess.run([program, *words], input=taken, env=environment).returncode
    return None
