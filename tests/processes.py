"""Running the command line: in this process, in another, or on a pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from typing import NamedTuple

from freecell.cli import main

# Only a hung test waits this long.
PATIENCE = 120


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def call(capsys, *args):
    """Run `freecell ARGS` in this process."""
    try:
        code = main([str(arg) for arg in args])
    except SystemExit as stop:
        code = stop.code
    return Outcome(code, *capsys.readouterr())


def assert_refused(outcome, cause):
    """Bad input gets exit code 2 and one line that names the cause."""
    assert outcome.code == 2
    assert outcome.out == ""
    assert cause in outcome.err
    assert outcome.err.count("\n") == 1


@contextmanager
def started(*args, **options):
    """A Python process that does not outlive the block."""
    with subprocess.Popen([sys.executable, *map(str, args)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return value


@contextmanager
def on_terminal(*args):
    """Start `freecell ARGS` with a terminal for standard error.

    Gives the process, and a function that returns all that the terminal has shown so far.
    """
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 100, 0, 0))
    shown = bytearray()

    def screen():
        while select.select([ours], [], [], 0.02)[0]:
            shown.extend(os.read(ours, 65536))
        return shown.decode(errors="replace")

    try:
        with started("-m", "freecell", *args, stdout=subprocess.PIPE, stderr=theirs) as process:
            yield process, screen
    finally:
        os.close(ours)
        os.close(theirs)
