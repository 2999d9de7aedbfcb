"""Builds the one extension, freecell._core. All other settings are in pyproject.toml.

Two environment variables, each set to 1, make a build for debugging:

FREECELL_BOUNDSCHECK  Cython checks every index into a memoryview or a Python sequence.
FREECELL_SANITIZE     The same, with AddressSanitizer and UBSan (see docs/development.md).
"""

import os
import platform
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

ENGINE = Path("freecell/_engine")
SANITIZE = os.environ.get("FREECELL_SANITIZE") == "1"
BOUNDSCHECK = SANITIZE or os.environ.get("FREECELL_BOUNDSCHECK") == "1"
SANITIZER_FLAGS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def compile_flags() -> list[str]:
    """Name the optimisation level here, since a user's CFLAGS replaces Python's own."""
    if sys.platform == "win32":
        return ["/O2"]
    # Without fused multiply-adds, floating-point results are the same on every machine.
    flags = ["-ffp-contract=off"]
    if SANITIZE:
        # Python's own flags include -fwrapv, which hides signed overflow from UBSan.
        flags += ["-O1", "-g", "-fno-omit-frame-pointer", "-fno-wrapv", *SANITIZER_FLAGS]
    else:
        flags += ["-O2", "-g0"]
    if platform.machine() in {"x86_64", "amd64"} and "universal" not in sysconfig.get_platform():
        flags.append("-mpopcnt")
    return flags


# Each kind of build has its own folder, so that none reuses another's C or object files.
build_dir = "build/" + ("sanitize" if SANITIZE else "boundscheck" if BOUNDSCHECK else "release")

core = Extension(
    "freecell._core",
    sources=["freecell/_core.pyx"],
    include_dirs=[ENGINE.as_posix()],
    depends=sorted(path.as_posix() for kind in ("*.h", "*.pxd") for path in ENGINE.rglob(kind)),
    extra_compile_args=compile_flags(),
    extra_link_args=SANITIZER_FLAGS if SANITIZE else [],
)

setup(
    ext_modules=cythonize(
        [core],
        build_dir=build_dir,
        include_path=["."],
        # Directives belong here: a "# cython:" header does not reach the .pxd files.
        compiler_directives={
            "language_level": 3,
            "boundscheck": BOUNDSCHECK,
            "initializedcheck": BOUNDSCHECK,
            "wraparound": False,
            "cdivision": True,
            "autotestdict": False,
        },
    ),
    options={"build": {"build_base": build_dir}},
)
