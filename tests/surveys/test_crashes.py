"""Surveys whose process, disk or workers fail end up equal to an undisturbed one."""

import json
import multiprocessing
import re
import signal
import socket
import subprocess
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from distributed import Client

import freecell
from freecell import Survey, SurveyError
from tests.processes import PATIENCE, assert_refused, call, started, wait_until
from tests.surveys.helpers import StopError, stop, verdicts, worked_on

DEALS = range(1, 3001)
OPTIONS = {"cells": 0, "max_states": 2000}  # every status occurs
LISTED = [11982, *range(90, 0, -3)]
STUDY = {"measure": ["short", "min_cells", "par", "grade"]}

# Chunks and commits come often, so that a small survey has many of both.
PRELUDE = f"""
import os, resource, signal, sys, time
import freecell
from freecell.surveys import marks, running, writer
running.CHUNK_SECONDS = running.COMMIT_SECONDS = 0.002
def run(**more):
    freecell.survey({DEALS!r}, sys.argv[1], **{OPTIONS!r}, **more)
"""

# With no room in its cache, SQLite writes a transaction's pages into the file before the commit.
DIE_MID_WRITE = """
commit = writer.SurveyWriter.commit
def die_or_commit(file):
    if file.count(marks.Mark.UNSOLVABLE) > 1000:
        file._db.execute("BEGIN")
        file._db.execute("PRAGMA cache_size = 1")
        file._db.execute("UPDATE blocks SET marks = randomblob(1000000)")
        os.kill(os.getpid(), signal.SIGKILL)
    commit(file)
writer.SurveyWriter.commit = die_or_commit
run()
"""

FILL_THE_DISK = """
def fill(done, total):
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
try:
    run(progress=fill)
except OSError as error:
    print(error)
"""

PAUSE = """
def pause(done, total):
    if done:
        print(done, flush=True)
        time.sleep(1000)
run(progress=pause)
"""


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    survey = freecell.survey(DEALS, tmp_path_factory.mktemp("survey") / "run.db", **OPTIONS)
    assert min(survey.counts.values()) > 0
    return verdicts(survey)


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    return freecell.survey(LISTED, tmp_path_factory.mktemp("study") / "run.db", **STUDY).to_dict()


@pytest.mark.parametrize("reader_first", [True, False])
def test_killed_in_the_middle_of_a_write(path, undisturbed, reader_first):
    with started("-c", PRELUDE + DIE_MID_WRITE, path) as process:
        assert process.wait(PATIENCE) == -signal.SIGKILL
    assert path.with_name("run.db-journal").exists()
    assert path.stat().st_size > 500_000
    if reader_first:
        assert 0 < Survey.open(path).done < len(DEALS)
    assert verdicts(freecell.survey(DEALS, path, **OPTIONS)) == undisturbed
    assert not path.with_name("run.db-journal").exists()


def test_the_lock_holds_off_a_writer_but_no_reader_and_dies_with_its_process(path, undisturbed):
    with started("-c", PRELUDE + PAUSE, path, stdout=subprocess.PIPE) as process:
        reported = int(process.stdout.readline())
        with pytest.raises(SurveyError, match="another survey is writing"):
            freecell.survey(DEALS, path, **OPTIONS)
        assert Survey.open(path).done == reported
    assert Survey.open(path).done == reported
    assert verdicts(freecell.survey(DEALS, path, **OPTIONS)) == undisturbed


def test_a_full_disk(path, undisturbed):
    with started("-c", PRELUDE + FILL_THE_DISK, path, stdout=subprocess.PIPE) as process:
        complaint, _ = process.communicate(timeout=PATIENCE)
    assert "make room on the disk" in complaint
    assert str(path) in complaint
    assert Survey.open(path).done < len(DEALS)
    assert verdicts(freecell.survey(DEALS, path, **OPTIONS)) == undisturbed


def test_a_killed_study_keeps_what_it_reported_and_does_only_the_rest(path, calls, studied):
    script = PRELUDE.replace(repr(DEALS), repr(LISTED)).replace(repr(OPTIONS), repr(STUDY))
    with started("-c", script + PAUSE, path, stdout=subprocess.PIPE) as process:
        reported = int(process.stdout.readline())
    kept = [row["deal"] for row in Survey.open(path).records() if not row["unfinished"]]
    assert 0 < reported == Survey.open(path).done == len(kept) < len(LISTED)
    assert freecell.survey(LISTED, path).to_dict() == studied
    assert set(worked_on(calls)) == set(LISTED) - set(kept)


def test_a_process_pool(path, undisturbed):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert verdicts(freecell.survey(DEALS, path, executor=pool, **OPTIONS)) == undisturbed


def start_dask(stack, *args):
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    return stack.enter_context(started("-m", "dask", *args, *local))


def start_scheduler(stack, folder):
    """A Dask scheduler on loopback: its address and its process."""
    contact = folder / "scheduler.json"
    process = start_dask(stack, "scheduler", "--port", "0", "--scheduler-file", contact)

    def address():
        try:
            return json.loads(contact.read_text())["address"]
        except (OSError, ValueError):
            return None

    return wait_until(address), process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A Dask scheduler and two worker processes on loopback: a client, and the workers by name."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:
        address, _ = start_scheduler(stack, folder)
        flags = (address, "--no-nanny", "--nthreads", 1, "--local-directory", folder)
        workers = {
            name: start_dask(stack, "worker", *flags, "--name", name) for name in ("one", "two")
        }
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, PATIENCE)
        yield client, workers


def test_a_dask_worker_is_killed_while_it_holds_work(path, studied, cluster, monkeypatch):
    monkeypatch.setattr("freecell.surveys.running.CHUNK_SECONDS", 0.01)
    client, workers = cluster
    victim = workers["one"]
    addresses = {info["name"]: at for at, info in client.scheduler_info()["workers"].items()}
    assert set(addresses) == {"one", "two"}
    # Once stopped, the worker can finish none of the chunks that it is sent.
    victim.send_signal(signal.SIGSTOP)

    def kill_when_busy(done, total):
        if victim.poll() is None and client.processing()[addresses["one"]]:
            assert done < total
            victim.kill()
            victim.wait()

    executor = client.get_executor()
    options = {"executor": executor, "workers": 2, "progress": kill_when_busy}
    assert freecell.survey(LISTED, path, **options, **STUDY).to_dict() == studied
    assert victim.returncode == -signal.SIGKILL


def test_the_command_on_a_dask_scheduler(path, undisturbed, cluster, capsys):
    address = cluster[0].scheduler.address
    flags = ("--cells", 0, "--max-states", OPTIONS["max_states"], "--scheduler", address)
    outcome = call(capsys, "survey", f"1-{DEALS[-1]}", path, *flags)
    assert outcome.code == 0
    assert verdicts(Survey.open(path)) == undisturbed


def test_dask_does_not_take_two_runs_tasks_for_one(tmp_path, undisturbed, cluster, monkeypatch):
    client, keys = cluster[0], []
    submit = client.submit

    def spy(*args, **options):
        future = submit(*args, **options)
        keys.append(future.key)
        return future

    monkeypatch.setattr(client, "submit", spy)
    options = {"executor": client.get_executor(), **OPTIONS}
    for name in ("one.db", "two.db"):
        with pytest.raises(StopError):
            freecell.survey(DEALS, tmp_path / name, progress=stop, **options)
    assert verdicts(freecell.survey(DEALS, tmp_path / "two.db", **options)) == undisturbed
    assert len(set(keys)) == len(keys) > 4


def test_a_restart_and_a_lost_scheduler_are_told_apart(path):
    with ExitStack() as stack:
        address, scheduler = start_scheduler(stack, path.parent)
        client = stack.enter_context(Client(address, set_as_default=False))
        for upset, cause in ((client.restart, "was restarted"), (scheduler.kill, "was lost")):
            args = ("-m", "freecell", "survey", "1-1000", path, "--scheduler", address)
            with started(*args, stderr=subprocess.PIPE) as process:
                # With no workers, the survey's first two chunks wait.
                wait_until(
                    lambda: (
                        client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))
                        == 2
                    )
                )
                upset()
                assert cause in process.communicate(timeout=PATIENCE)[1].splitlines()[-1]
            assert process.returncode == 2


def test_the_documented_recipe_listens_on_loopback_alone(path):
    page = (Path(__file__).parents[2] / "docs" / "surveys.md").read_text()
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    commands = re.findall(r"^dask .*(?= &$)", page.replace("\\\n", ""), re.MULTILINE)
    assert len(commands) == 2
    assert all("--dashboard-address 127.0.0.1:" in command for command in commands)
    with ExitStack() as stack:
        members = []
        for command in commands:
            words = command.replace("8786", port).split()
            process = stack.enter_context(started("-m", *words, cwd=path.parent))
            stack.callback(process.wait, PATIENCE)
            stack.callback(process.send_signal, signal.SIGINT)  # a nanny then ends its worker
            members.append(psutil.Process(process.pid))
        with Client(f"tcp://127.0.0.1:{port}", timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(1, PATIENCE)
        members += members[-1].children(recursive=True)
        sockets = [each for member in members for each in member.net_connections()]
    hosts = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
    assert len(hosts) >= 4
    assert set(hosts) == {"127.0.0.1"}


def test_a_scheduler_that_does_not_answer(path, capsys, monkeypatch):
    monkeypatch.setattr("freecell.cli.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        outcome = call(capsys, "survey", "1-10", path, "--scheduler", address)
    assert_refused(outcome, f"no Dask scheduler answers at {address}")
    assert not path.exists()
