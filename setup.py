"""Builds the engine's extension and the certificate checker's. The rest is in pyproject.toml.

No flag names a processor: the sources choose by the compiler's target (see _engine/base/cpu.h).
These environment variables, each set to 1, make a build for development:

FREECELL_QUICK_BUILD  On x86-64, leave out the copy of the engine for processors without AVX2.
FREECELL_BOUNDSCHECK  Cython checks every index into a memoryview or a Python sequence.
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

generated, generated_checker = cythonize(
    [
        Extension("freecell._core", ["freecell/_core.pyx"]),
        Extension("freecell.certificates.checker", ["freecell/certificates/checker.pyx"]),
    ],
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
)

# Python would load an in-place build for its own version in preference to the new one.
if STABLE_ABI:
    (PACKAGE / f"_core{sysconfig.get_config_var('EXT_SUFFIX')}").unlink(missing_ok=True)

# The generated file is not compiled by itself: those in _entry/ include it, once for each level
# of processor.
core = Extension(
    "freecell._core",
    sources=sources("_entry/*.c") + sources("_engine/*/*.c"),
    include_dirs=["freecell/_engine", f"{build_dir}/freecell"],
    depends=generated.sources + sources("*.h"),
    define_macros=[("Py_LIMITED_API", "0x030B0000")] * STABLE_ABI
    + [("FC_QUICK_BUILD", "1")] * QUICK,
    py_limited_api=STABLE_ABI,
    extra_compile_args=compile_flags(),
    extra_link_args=SANITIZER_FLAGS if SANITIZE else [],
)

# The checker is built apart, so that it shares no code with the engine.
checker = Extension(
    "freecell.certificates.checker",
    sources=generated_checker.sources,
    include_dirs=["freecell/certificates"],
    depends=["freecell/certificates/check.c"],
    define_macros=core.define_macros,
    py_limited_api=STABLE_ABI,
    extra_compile_args=core.extra_compile_args,
    extra_link_args=core.extra_link_args,
)

setup(
    ext_modules=[core, checker],
    options={
        "build": {"build_base": build_dir},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
