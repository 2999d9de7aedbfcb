"""The `freecell` command: each module here parses arguments, calls the library and prints."""

import argparse
import importlib
import importlib.util
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from freecell.errors import FreeCellError

__all__ = ["main"]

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


class _Version(argparse.Action):
    """Looks the version up only when asked, which saves every other command the time."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version

        print(f"freecell {version('freecell')}")
        parser.exit()


def _build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="freecell", description="Deal, solve, prove, grade and play FreeCell.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name in _COMMANDS:
        if importlib.util.find_spec(f"freecell.cli.{name}"):
            try:
                importlib.import_module(f"freecell.cli.{name}").register(subparsers)
            except (ImportError, AttributeError, FileNotFoundError):
                pass
    return parser


def _one_line(message: str) -> str:
    """Keep line breaks and terminal escapes in a user's text from acting on the terminal."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _build_parser()
    args = parser.parse_args(argv)
    if args.command is None:
        parser.error("no command given; 'freecell --help' lists them")
    try:
        code: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(f"freecell {args.command}: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python flushes once more at exit: let it succeed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (FreeCellError, ValueError, OSError) as error:
        print(f"freecell {args.command}: error: {_one_line(_describe(error))}", file=sys.stderr)
        return _BAD_INPUT
    return code
