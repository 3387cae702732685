"""Real processes, really killed."""

import json
import os
import resource
import signal
import subprocess

import psutil
import pytest

from tests.support import POLGEN, contents, run, run_process, wait_until

pytestmark = pytest.mark.full

JOB = ("generate", "policeman", "-n", "700", "--size", "24")


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken") / "data"
    run(*JOB, "--out", folder, "--workers", 1)
    return contents(folder)


def start(out, *flags, env=None):
    return subprocess.Popen(
        [*POLGEN, *JOB, "--out", str(out), *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        env=env,
    )


def midway(hold, out, *flags):
    process = start(out, *flags, env=hold.environment)
    hold.wait()
    return process


def is_complete(out):
    return json.loads((out / "dataset.json").read_text())["complete"]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("harm", "status"),
    [
        (lambda parent, workers: os.killpg(parent.pid, signal.SIGINT), 130),
        (lambda parent, workers: parent.terminate(), 143),
        (lambda parent, workers: os.killpg(parent.pid, signal.SIGTERM), 143),
        (lambda parent, workers: parent.kill(), -9),
        (lambda parent, workers: workers[0].kill(), 1),
    ],
    ids=["ctrl-c", "kill", "time-is-up", "kill-9", "dead-worker"],
)
def test_a_stopped_run_leaves_no_process_and_resumes_to_the_same_bytes(
    tmp_path, unbroken, hold, harm, status
):
    process = midway(hold, tmp_path, "--workers", "2")
    workers = psutil.Process(process.pid).children()
    harm(process, workers)
    _, message = process.communicate(timeout=60)
    assert process.returncode == status and "Traceback" not in message
    assert status < 0 or "--resume" in message
    wait_until(lambda: all(map(is_gone, workers)))
    assert len(workers) == 2 and not is_complete(tmp_path)
    assert "--resume" in run("verify", tmp_path, status=1).stderr
    os.truncate(min(tmp_path.glob("images/*/*/*.png")), 10)
    assert "made now" in run(*JOB, "--out", tmp_path, "--resume", "--workers", 1).stdout
    assert contents(tmp_path) == unbroken


@pytest.mark.parametrize("largest_file", [4_000, 100_000], ids=["at-the-start", "at-the-end"])
def test_a_disk_that_takes_no_more(tmp_path, unbroken, largest_file, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would keep a cut .pyc

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))

    message = run_process(*JOB, "--out", tmp_path, "--workers", 2, preexec_fn=limit, status=1).stderr
    assert "cannot write" in message and "--resume" in message
    assert not is_complete(tmp_path)
    run(*JOB, "--out", tmp_path, "--resume", "--workers", 1)
    assert contents(tmp_path) == unbroken


def test_a_second_run_is_refused_only_on_the_same_samples(tmp_path, unbroken, hold):
    process = midway(hold, tmp_path, "--shard", "0/2", "--workers", "1")
    for flags in (["--resume"], ["--overwrite"], ["--shard", "0/2"], ["--shard", "1/3"]):
        assert "another run" in run(*JOB, "--out", tmp_path, *flags, status=1).stderr
    run(*JOB, "--out", tmp_path, "--shard", "1/2", "--workers", 1)
    assert not is_complete(tmp_path)
    hold.release()
    process.communicate(timeout=60)
    assert contents(tmp_path) == unbroken


def test_shards_at_once_give_the_bytes_of_one_run(tmp_path, unbroken):
    shards = [start(tmp_path / "out", "--shard", f"{index}/3") for index in range(3)]
    assert [(shard.communicate(timeout=120)[1], shard.returncode) for shard in shards] == [("", 0)] * 3
    assert contents(tmp_path / "out") == unbroken


def test_shards_in_any_order_can_extend_a_dataset_and_come_late(tmp_path):
    job = ("generate", "ship", "--size", 24, "--balance")
    run(*job, "-n", 11, "--out", tmp_path / "whole")
    out = tmp_path / "parts"
    for index in (3, 1, 0, 2):
        run(*job, "-n", 2, "--out", out, "--shard", f"{index}/4")
    assert "seed" in run(*job, "-n", 2, "--out", out, "--shard", "0/4", "--seed", 5, status=1).stderr
    for index in (2, 0, 1):
        run(*job, "-n", 11, "--out", out, "--shard", f"{index}/3", "--resume")
        assert is_complete(out) == (index == 1)
    assert contents(out) == contents(tmp_path / "whole")
