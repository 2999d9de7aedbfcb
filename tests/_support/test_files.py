"""Replacing a file whole or not at all."""

import os
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from freecell._support.files import atomic_write
from tests.processes import PATIENCE, started


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("old")
    return path


def write(path, text="new"):
    with atomic_write(path) as file:
        file.write(text)


def test_the_file_changes_only_at_the_end(old):
    with atomic_write(str(old)) as file:
        file.write("♠\r\n\n")
        file.flush()
        assert old.read_text() == "old"
    assert old.read_bytes() == "♠\r\n\n".encode()
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("name", ["old.csv", "new.csv"])
def test_an_interrupted_write_leaves_no_trace(old, name):
    with pytest.raises(KeyboardInterrupt), atomic_write(old.with_name(name)) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_a_private_file_stays_private_throughout(old):
    old.chmod(0o600)
    with atomic_write(old):
        assert [stat.S_IMODE(path.stat().st_mode) for path in old.parent.iterdir()] == [0o600] * 2
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    if os.access(old, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(PermissionError, match="old.csv"):
        write(old)
    assert old.read_text() == "old"


def test_a_link_is_written_through(old):
    link = old.with_name("link")
    link.symlink_to(old)
    write(link)
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_a_pipe_is_written_to(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write(pipe)
        assert reader.read() == "new"
    assert pipe.is_fifo()


@pytest.mark.parametrize("name", ["x" * 255, "♠" * 85], ids=["ascii", "suits"])
def test_the_longest_names(tmp_path, name):
    write(tmp_path / name)
    assert (tmp_path / name).read_text() == "new"


def test_errors_name_the_path_given(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write(tmp_path / "missing" / "a.csv")
    assert caught.value.filename == str(tmp_path / "missing" / "a.csv")
    with pytest.raises(IsADirectoryError):
        write(tmp_path)


SAVE = """
import os, resource, signal, sys
from freecell._support.files import atomic_write
with atomic_write(sys.argv[1]) as file:
    file.write("new")
    {}
"""


def test_a_program_that_is_told_to_end_during_a_save_ends_and_leaves_no_draft(old):
    with started("-c", SAVE.format("signal.raise_signal(signal.SIGTERM)"), old) as process:
        assert process.wait(PATIENCE) == -signal.SIGTERM
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_a_programs_own_handler_stays_in_charge(old):
    seen = []
    before = signal.signal(signal.SIGTERM, lambda number, frame: seen.append(number))
    try:
        with atomic_write(old) as file:
            signal.raise_signal(signal.SIGTERM)
            file.write("new")
    finally:
        signal.signal(signal.SIGTERM, before)
    assert (seen, old.read_text()) == ([signal.SIGTERM], "new")


def test_another_thread_can_save(old):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(write, old).result()
    assert old.read_text() == "new"


def test_a_full_disk_is_named_and_keeps_the_old_file(old):
    script = SAVE.format("resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))")
    with started("-c", script, old, stderr=subprocess.PIPE) as process:
        assert f"File too large: '{old}'" in process.communicate(timeout=PATIENCE)[1]
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]
