"""Writing a file so that a crash leaves either the old one or the whole new one."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from freecell._support.signals import ending_as_interrupt
from freecell._support.surveys import is_survey


def same_file(first: str | os.PathLike[str] | int, second: str | os.PathLike[str] | int) -> bool:
    """Whether two paths or descriptors lead to one file that exists."""
    try:
        return os.path.samestat(os.stat(first), os.stat(second))  # noqa: PTH116
    except (OSError, ValueError):
        return False


def atomic_write(path: str | os.PathLike[str]) -> AbstractContextManager[TextIO]:
    """Give a UTF-8 text file that replaces `path` when the block ends without an error.

    A pipe, a device or an open stream such as /dev/stdout is written to, and not replaced.
    """
    given = Path(path)
    if (descriptor := _open_stream(given)) is not None:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        # Opening it by name would start at the top of a log that the shell is appending to.
        return open(descriptor, "w", encoding="utf-8", newline="", closefd=False)
    if given.exists() and not given.is_file():
        # A folder gets open()'s own error.
        return given.open("w", encoding="utf-8", newline="")
    if given.exists() and not os.access(given, os.W_OK):
        # Replacing asks only the folder's permission, and would get round the file's.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(given))
    if is_survey(given):
        raise ValueError(f"{given} is a survey, which may hold hours of work: name another file")
    return _replacing(given)


def _open_stream(path: Path) -> int | None:
    """The descriptor, if the path is standard output or error by any name, or is /dev/fd/N."""
    if path.name.isdecimal() and same_file(path.parent, "/dev/fd") and path.exists():
        return int(path.name)
    return next((descriptor for descriptor in (1, 2) if same_file(path, descriptor)), None)


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.tmp")
    with ending_as_interrupt(then_end=True):
        try:
            with draft.open("x", encoding="utf-8", newline="") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) and not error.filename
            if full or error.filename == str(draft):
                raise OSError(error.errno, error.strerror, str(path)) from None
            raise
        finally:
            with suppress(OSError):
                draft.unlink()
