"""Builds an extension from each .pyx file. The rest is in pyproject.toml.

No flag names a processor: the sources choose by the compiler's target (see _engine/base/cpu.h).
These environment variables, each set to 1, make a build for development:

FREECELL_QUICK_BUILD  On x86-64, leave out the copy of the engine for processors without AVX2.
FREECELL_BOUNDSCHECK  Checks the engine's invariants, and every index that Cython can check.
FREECELL_SANITIZE     The same, with AddressSanitizer and UBSan (see docs/building.md).
"""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PACKAGE = Path("freecell")
QUICK = os.environ.get("FREECELL_QUICK_BUILD") == "1"
SANITIZE = os.environ.get("FREECELL_SANITIZE") == "1"
BOUNDSCHECK = SANITIZE or os.environ.get("FREECELL_BOUNDSCHECK") == "1"
SANITIZER_FLAGS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# One wheel serves Python 3.11 and every later version. A free-threaded Python needs its own.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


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
        flags += ["-O3", "-g0"]
    return flags


def sources(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in PACKAGE.rglob(pattern))


# Each kind of build has its own folder, so that none reuses another's C or object files.
kind = "sanitize" if SANITIZE else "boundscheck" if BOUNDSCHECK else "release"
build_dir = f"build/{kind}{'-quick' * QUICK}"


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["freecell/_engine", source.parent.as_posix()],
        depends=sources("*.h") + sources("check.c"),
        define_macros=[("Py_LIMITED_API", "0x030B0000")] * STABLE_ABI
        + [("FC_QUICK_BUILD", "1")] * QUICK
        + [("FC_CHECKED", "1")] * BOUNDSCHECK,
        py_limited_api=STABLE_ABI,
        extra_compile_args=compile_flags(),
        extra_link_args=SANITIZER_FLAGS if SANITIZE else [],
    )


extensions = cythonize(
    [extension(Path(source)) for source in sources("*.pyx")],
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
        # docs/development.md lists the state that threads share, and what guards it.
        "freethreading_compatible": True,
    },
)

# The C that is generated for the searches is not compiled by itself: the files in _entry/ include
# it, once for each level of processor.
(core,) = (each for each in extensions if each.name == "freecell._core")
core.depends = [*core.depends, *core.sources]
core.sources = sources("_entry/*.c") + sources("_engine/*/*.c")
core.include_dirs = ["freecell/_engine", f"{build_dir}/freecell"]

setup(
    ext_modules=extensions,
    options={
        "build": {"build_base": build_dir},
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
