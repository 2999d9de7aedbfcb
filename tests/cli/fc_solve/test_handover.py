"""With the stand-in first on the path, what it cannot serve reaches the next fc-solve."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from freecell import deal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the programs are shell scripts")

STAND_IN = f'exec "{sys.executable}" -m freecell.cli.fc_solve "$@"'
REAL = 'echo "real: $*"; /bin/cat; exit 7'
BOARD = deal(1).to_text()


def call(scripts, flags, text=BOARD):
    """Run `fc-solve` with a folder on the path for each script."""
    folders = [Path(f"bin{index}").resolve() for index in range(len(scripts))]
    for folder, script in zip(folders, scripts, strict=True):
        folder.mkdir(exist_ok=True)
        (folder / "fc-solve").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "fc-solve").chmod(0o755)
    env = {**os.environ, "PATH": os.pathsep.join(map(str, folders))}
    command = ["fc-solve", *flags.split()]
    return subprocess.run(command, input=text, env=env, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        ("-m --decks-num 2", BOARD),
        ("--preset simple_simon", BOARD),
        ("-l my-own", BOARD),
        ("-m", BOARD.replace("JD", "<JD>")),
    ],
    ids=["two decks", "simple simon", "a preset", "face down"],
)
def test_the_whole_call_is_handed_over(flags, text):
    done = call([STAND_IN, REAL], flags, text)
    assert (done.returncode, done.stdout) == (7, f"real: {flags}\n{text}")


def test_a_game_of_ours_is_not():
    assert "This game is solveable." in call([STAND_IN, REAL], "-m").stdout


def test_other_copies_of_the_stand_in_are_passed_by():
    assert call([STAND_IN, STAND_IN, REAL], "-pi").stdout == f"real: -pi\n{BOARD}"
    done = call([STAND_IN, STAND_IN], "-pi")
    assert done.returncode == 255 and done.stderr.count("does not support the flag") == 1
