"""The `freecell` command: each module here parses arguments, calls the library and prints."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from freecell._support.signals import ending_as_interrupt
from freecell._version import __version__
from freecell.errors import FreeCellError

__all__ = ["main"]

# Each is a module of this package, with a function `register` that adds its parser.
_COMMANDS = ("deal", "solve", "verify", "grade", "generate", "survey", "play")

_BAD_INPUT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


class _Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, and takes options only by their full names."""

    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would stop working when a similar option is added.
        super().__init__(**{"allow_abbrev": False, **options})

    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, f"{self.prog}: error: {_one_line(message)}\n")


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="freecell", description="Deal, solve, prove, grade and play FreeCell.")
    parser.add_argument("--version", action="version", version=f"freecell {__version__}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    # Importing takes most of a short command's time, so only the chosen command is loaded.
    for name in argv[:1] if argv and argv[0] in _COMMANDS else _COMMANDS:
        import_module(f"{__name__}.{name}").register(subparsers)
    args, left_over = parser.parse_known_args(argv)
    if args.command is None:
        parser.error("no command given; 'freecell --help' lists them")
    if left_over:
        # Options may stand between a command's other arguments, which takes this kind of parsing.
        words = list(argv)
        words.remove(args.command)
        command = subparsers.choices[args.command]
        return command.parse_intermixed_args(words, argparse.Namespace(command=args.command))
    return args


def _one_line(message: str) -> str:
    """Keep line breaks and terminal escapes in a user's text from acting on the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "the system has no more memory" if isinstance(error, MemoryError) else str(error)


def _run(argv: Sequence[str]) -> int:
    if sys.stdout is None:
        raise ValueError("standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parse(argv)
    finally:
        sys.stdout.flush()  # --help and --version print and exit
    code: int = args.run(args)
    sys.stdout.flush()
    return code


def _complain(argv: Sequence[str], message: str) -> None:
    command = f" {argv[0]}" if argv and argv[0] in _COMMANDS else ""
    with suppress(OSError):
        print(f"freecell{command}: {_one_line(message)}", file=sys.stderr)


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and a failure there would change the exit code."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code."""
    argv = sys.argv[1:] if argv is None else argv
    try:
        with ending_as_interrupt(then_end=False):
            return _run(argv)
    except KeyboardInterrupt:
        _complain(argv, "interrupted")
        return _INTERRUPTED
    except BrokenPipeError:  # the reader has left, as `head` does
        return _BROKEN_PIPE
    except (FreeCellError, ValueError, OSError, MemoryError) as error:
        _complain(argv, f"error: {_describe(error)}")
        return _BAD_INPUT
    finally:
        _drop_unwritable_output()
