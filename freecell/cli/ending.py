"""How a command ends: with an exit code and at most one line of complaint, whatever went wrong."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from freecell._support.signals import ending_as_interrupt
from freecell.errors import FreeCellError

BAD_INPUT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def guarded(run: Callable[[], int], name: str, failure: int = BAD_INPUT) -> int:
    """Run the command of this name and return its exit code, which is `failure` after an error."""
    try:
        with ending_as_interrupt(then_end=False):
            return _with_output(run)
    except KeyboardInterrupt:
        _complain(f"{name}: interrupted")
        # CPython 3.11 takes an interrupt for unhandled if it passed through an exec() of text, as
        # when a dataclass is imported, and then ends by SIGINT. The next such exec() clears that.
        exec("")
        return _INTERRUPTED
    except BrokenPipeError:  # the reader has left, as `head` does
        return _BROKEN_PIPE
    except (FreeCellError, ValueError, OSError, MemoryError, ImportError) as error:
        _complain(f"{name}: error: {_describe(error)}")
        return failure
    finally:
        _drop_unwritable_output()


def one_line(message: str) -> str:
    """Keep line breaks and terminal escapes in a user's text from acting on the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "the system has no more memory" if isinstance(error, MemoryError) else str(error)


def _with_output(run: Callable[[], int]) -> int:
    if sys.stdout is None:
        raise ValueError("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = run()
    except SystemExit:  # --help and --version print and exit
        sys.stdout.flush()
        raise
    sys.stdout.flush()
    return code


def _complain(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(one_line(message), file=sys.stderr)


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and a failure there would change the exit code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
