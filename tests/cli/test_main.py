import argparse
import re
import subprocess

import pytest

from freecell.cli.common import add_limits, limits
from freecell.cli.parser import COMMANDS
from tests.processes import PATIENCE, assert_refused, call, started


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(capsys, command):
    assert re.search(rf"^ +{command}\s", call(capsys, "--help").out, re.MULTILINE)
    outcome = call(capsys, command, "--help")
    assert outcome.code == 0
    assert outcome.out.startswith(f"usage: freecell {command}")


@pytest.mark.parametrize("args", [["deal", "1"], ["solve", "617"], ["--version"]], ids=" ".join)
def test_a_short_command_loads_no_other_and_no_numpy(args):
    script = "import atexit, sys, freecell.cli; atexit.register(lambda: print(*sys.modules))"
    with started("-c", f"{script}; freecell.cli.main({args})", stdout=subprocess.PIPE) as process:
        modules = process.communicate(timeout=PATIENCE)[0].split()
    assert {name for name in COMMANDS if f"freecell.cli.{name}" in modules} <= set(args)
    assert "freecell.cli.parser" in modules
    assert "numpy" not in modules


def test_version(capsys):
    assert re.fullmatch(r"freecell \d+\.\d+\S*\n", call(capsys, "--version").out)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "no command"),
        (["shuffle"], "shuffle"),
        (["solve", "1", "--max-st", "5"], "--max-st"),
        (["solve", "1", "--two\nlines\x1b[2J"], r"--two\nlines\x1b[2J"),
    ],
)
def test_a_mistake_takes_one_line(capsys, args, cause):
    assert_refused(call(capsys, *args), cause)


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ([], {}),
        (["--max-memory", "8G"], {"max_memory": 8 * 2**30}),
        (["--max-memory", "1.5 GiB"], {"max_memory": 3 * 2**29}),
        (["--max-memory", "512mb"], {"max_memory": 2**29}),
        (["--max-memory", "4096"], {"max_memory": 4096}),
        (["--max-states", "1,000,000"], {"max_states": 10**6}),
        (["--max-states", "1_000"], {"max_states": 1000}),
        (["--max-states", "2e6", "--timeout", "0.5"], {"max_states": 2 * 10**6, "timeout": 0.5}),
    ],
)
def test_limits_as_people_write_them(args, expected):
    parser = argparse.ArgumentParser()
    add_limits(parser)
    assert limits(parser.parse_args(args)) == expected


@pytest.mark.parametrize("text", ["", "0", "G", "1,5G", "8X", "1.5.2", "inf"])
@pytest.mark.parametrize("flag", ["--max-memory", "--max-states"])
def test_unreadable_limits(capsys, flag, text):
    assert_refused(call(capsys, "solve", 1, flag, text), flag)
