"""A real Dask scheduler and workers, on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from distributed import Client

import polgen
from tests.export.reading import format_files
from tests.generation.holding import Hold
from tests.support import POLGEN, contents, run, run_process, wait_until

pytestmark = pytest.mark.full

# The first worker that is asked for a task's result dies instead of giving it.
DIE_WITH_A_RESULT = """
import contextlib, os, signal

def dask_setup(worker):
    give = worker.handlers["get_data"]

    async def get_data(comm, keys, who=None, **others):
        if who is None:
            with contextlib.suppress(FileExistsError):
                os.mkdir("died")
                os.kill(os.getpid(), signal.SIGKILL)
        return await give(comm, keys, who, **others)

    worker.handlers["get_data"] = get_data
"""


class Dask:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        announcement = folder / "scheduler.json"
        self._start(
            "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", announcement
        )
        wait_until(lambda: announcement.exists() and announcement.read_text().rstrip().endswith("}"))
        self.address = json.loads(announcement.read_text())["address"]

    def add_workers(self, count, *flags, **environment):
        flags += (self.address, "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0")
        with Client(self.address) as client:
            before = len(client.nthreads())
            workers = [self._start("worker", *flags, **environment) for _ in range(count)]
            client.wait_for_workers(before + count, timeout=90)
        return workers

    def _start(self, *words, **environment):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        process = subprocess.Popen(
            command, cwd=self.folder, env=os.environ | environment, stderr=subprocess.DEVNULL
        )
        self.processes.append(process)
        return process


@pytest.fixture
def dask(tmp_path):
    cluster = Dask(tmp_path)
    yield cluster
    for process in cluster.processes:
        with suppress(ProcessLookupError):
            process.kill()
        process.wait()


JOB = ("-n", "400", "--size", "24", "--balance", "--masks")


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local") / "data"
    run("generate", "policeman", *JOB, "--out", folder, "--workers", 1)
    return folder


def test_a_worker_that_is_killed_midway_changes_no_byte(dask, hold, local, tmp_path):
    dask.add_workers(2, **hold.environment)
    grammar = shutil.copytree(local / "source", tmp_path / "private") / "policeman.plex"
    out = tmp_path / "cluster"
    client = subprocess.Popen(
        [*POLGEN, "generate", grammar, *JOB, "--out", out, "--scheduler", dask.address],
        stderr=subprocess.PIPE,
    )
    os.kill(hold.wait(), signal.SIGKILL)
    assert not json.loads((out / "dataset.json").read_text())["complete"]
    shutil.rmtree(grammar.parent)  # it travels with the job
    hold.release()
    assert (client.communicate(timeout=120)[1], client.returncode) == (b"", 0)
    assert contents(out) == contents(local)


@pytest.mark.parametrize("format_name", ["parquet", "webdataset"])
def test_shards_are_those_of_a_folder_though_a_worker_is_killed(dask, local, tmp_path, format_name):
    (tmp_path / "hold").mkdir()
    hold = Hold(tmp_path / "hold", r"train-000003\..*draft$")
    dask.add_workers(2, **hold.environment)
    form, out = ("--to", format_name, "--shard-size", "50"), tmp_path / "cluster"
    client = subprocess.Popen(
        [*POLGEN, "export", "policeman", *JOB, *form, "--out", out, "--scheduler", dask.address],
        stderr=subprocess.PIPE,
    )
    os.kill(hold.wait(), signal.SIGKILL)
    hold.release()
    assert (client.communicate(timeout=120)[1], client.returncode) == (b"", 0)
    run("export", local, *form, "--out", tmp_path / "here", "--workers", 1)
    assert format_files(out) == format_files(tmp_path / "here")


def test_a_result_that_is_lost_with_its_worker_is_made_again_in_silence(dask, local, tmp_path):
    (tmp_path / "die_with_a_result.py").write_text(DIE_WITH_A_RESULT)
    dask.add_workers(2, "--preload", "die_with_a_result.py")
    out = tmp_path / "cluster"
    result = run_process(
        "generate", "policeman", *JOB, "--out", out, "--scheduler", dask.address, timeout=120
    )
    assert (tmp_path / "died").exists() and result.stderr == ""
    assert contents(out) == contents(local)


def test_a_worker_with_another_version_is_refused(dask, tmp_path):
    other = shutil.copytree(Path(polgen.__file__).parent, tmp_path / "other" / "polgen")
    (other / "version.py").write_text('VERSION = "0.0.1"')
    dask.add_workers(1, PYTHONPATH=str(other.parent))
    job = ("generate", "policeman", "-n", 5, "--out", tmp_path / "out", "--scheduler", dask.address)
    assert "has version 0.0.1 of polgen" in run_process(*job, status=1).stderr
    assert not (tmp_path / "out").exists()


def test_a_scheduler_that_is_not_there(tmp_path, monkeypatch):
    monkeypatch.setattr("polgen.generation.cluster._SECONDS_TO_CONNECT", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        result = run(
            "generate", "policeman", "-n", 5, "--out", tmp_path / "out", "--scheduler", address, status=1
        )
    assert "cannot reach a Dask scheduler" in result.stderr
