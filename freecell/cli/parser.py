"""Parsing the arguments of the `freecell` command."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from freecell._version import __version__
from freecell.cli.ending import BAD_INPUT, one_line

# Each is a module of this package, with a function `register` that adds its parser.
COMMANDS = (
    "deal",
    "solve",
    "verify",
    "prove",
    "check",
    "find",
    "analyse",
    "grade",
    "generate",
    "calendar",
    "calibrate",
    "survey",
    "winnability",
    "play",
)


class _Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, and takes options only by their full names."""

    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would stop working when a similar option is added.
        super().__init__(**{"allow_abbrev": False, **options})

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: error: {one_line(message)}\n")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The chosen command's arguments, with the function that runs it as `run`."""
    parser = _Parser(prog="freecell", description="Deal, solve, prove, grade and play FreeCell.")
    parser.add_argument("--version", action="version", version=f"freecell {__version__}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name in _needed(argv[0] if argv else ""):
        import_module(f"freecell.cli.{name}").register(subparsers)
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


def _needed(first_word: str) -> Sequence[str]:
    """The commands to load. Importing takes most of a short command's time."""
    if first_word == "--version":
        return ()
    return [first_word] if first_word in COMMANDS else COMMANDS
