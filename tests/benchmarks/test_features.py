"""The benchmark of every feature still runs. Its times are never checked."""

from tests.benchmarks.test_scripts import run


def rows_of(*args):
    done = run("features.py", "--small", "--repeat", 1, *args)
    assert done.returncode == 0, done.stderr
    rows = done.stdout.splitlines()[1:]
    gaps = [float(row.split()[-1]) for row in rows]
    assert gaps == sorted(gaps)
    return rows


def test_python_and_the_command_line():
    rows = rows_of("--only", "^Python|^process: (solve LIST|verify|generate|survey)")
    assert {row.partition(":")[0] for row in rows} == {"Python", "process"}


def test_javascript(javascript):
    assert len(rows_of("--only", "^JavaScript", "--javascript", javascript)) > 3
