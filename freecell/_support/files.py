"""Writing a file so that a crash leaves either the old one or the whole new one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """Give a UTF-8 text file that replaces `path` when the block ends without an error."""
    given = Path(path)
    if given.exists() and not given.is_file():
        # A pipe or a device cannot be replaced, and a folder gets open()'s own error.
        with given.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    if given.exists() and not os.access(given, os.W_OK):
        # Replacing asks only the folder's permission, and would get round the file's.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(given))
    target = given.resolve()
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        file = draft.open("x", encoding="utf-8", newline="")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(given)) from None
    try:
        with file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
