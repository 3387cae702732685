"""Exports from a grammar in real processes, really killed."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from tests.generation.holding import Hold
from tests.support import POLGEN, contents, run, run_process

pytestmark = pytest.mark.full

FOURTH_SHARD = r"train-000003\..*draft$"


def job(format_name):
    return ["export", "policeman", "-n", "100", "--size", "24", "--shard-size", "10", "--to", format_name]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    for name in ("parquet", "webdataset"):
        run(*job(name), "--out", folder / name, "--workers", 1)
    return lambda name: contents(folder / name)


@pytest.fixture
def midway(tmp_path_factory):
    """Starts a command, and gives its process once it has come to the place."""
    started = []

    def start(words, *place):
        hold = Hold(tmp_path_factory.mktemp("hold"), *place)
        command = [*POLGEN, *map(str, words)]
        started.append(subprocess.Popen(command, env=hold.environment, stderr=subprocess.PIPE, text=True))
        hold.wait()
        return started[-1], hold

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.mark.parametrize("format_name, workers", [("parquet", 1), ("parquet", 2), ("webdataset", 2)])
def test_kill_9_loses_no_finished_shard(midway, unbroken, tmp_path, format_name, workers):
    words = [*job(format_name), "--out", tmp_path, "--workers", workers]
    process, _ = midway(words, FOURTH_SHARD)
    assert "another run is writing" in run(*words, "--resume", status=1).stderr
    assert (
        "another run"
        in run(*job("npz")[:6], "--to", "npz", "--out", tmp_path, "--overwrite", status=1).stderr
    )
    process.kill()
    process.communicate()
    assert os.listdir(tmp_path) == [".polgen"]
    assert "finish it with --resume" in run(*words, status=1).stderr
    assert "seed was 0" in run(*words, "--resume", "--seed", 1, status=1).stderr
    assert "(70 made now)" in run_process(*words, "--resume").stdout
    assert contents(tmp_path) == unbroken(format_name)


@pytest.mark.parametrize("place", [(r"new/polgen-source\.json$", "open"), (r"new/train-000004", "os.rename")])
def test_kill_9_while_it_replaces_an_earlier_export(midway, unbroken, tmp_path, place):
    words = [*job("webdataset"), "--out", tmp_path, "--workers", 1]
    run(*words, "--seed", 1, "-n", 130)
    process, _ = midway([*words, "--overwrite"], *place)
    process.kill()
    process.communicate()
    assert "(0 made now)" in run(*words, "--resume").stdout
    assert contents(tmp_path) == unbroken("webdataset")


def test_a_time_limit_says_how_to_go_on_and_keeps_the_earlier_export(midway, tmp_path):
    words = [*job("webdataset"), "--out", tmp_path, "--workers", 2]
    run(*words[:-1], 1, "--seed", 1)
    before = contents(tmp_path)
    process, _ = midway([*words, "--overwrite"], FOURTH_SHARD)
    process.terminate()
    assert "with --resume in place of --overwrite" in process.communicate()[1]
    assert process.returncode == 128 + signal.SIGTERM
    assert before.items() <= contents(tmp_path).items()


def test_jobs_of_an_array_run_at_once_and_the_last_to_end_completes_it(midway, unbroken, tmp_path):
    words = [*job("parquet"), "--out", tmp_path, "--workers", 1, "--shard"]
    process, hold = midway([*words, "0/2"], FOURTH_SHARD)
    assert "another run is writing" in run(*words, "0/2", status=1).stderr
    assert "when the last job ends" in run(*words, "1/2").stdout
    hold.release()
    assert process.wait(60) == 0
    assert contents(tmp_path) == unbroken("parquet")


@pytest.mark.parametrize("format_name", ["parquet", "webdataset"])
def test_a_file_that_cannot_be_written_is_named(unbroken, tmp_path, format_name, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would keep a cut .pyc
    words = [*job(format_name), "--out", tmp_path, "--workers", 1]
    said = run_process(
        *words, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))
    ).stderr
    assert f"cannot write '{tmp_path}/train-000000." in said and "--resume" in said
    run(*words, "--resume")
    assert contents(tmp_path) == unbroken(format_name)


def test_an_unguarded_script_with_threads_runs_once_and_imports_no_pandas(unbroken, tmp_path):
    (tmp_path / "script.py").write_text(
        "import sys, threading, polgen\n"
        "print('started', flush=True)\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "for workers in 1, 2:\n"
        "    polgen.export_dataset('policeman', 100, size=24, shard_size=10, to='parquet', out=str(workers),"
        " workers=workers)\n"
        "print('pandas' in sys.modules)\n"
    )
    result = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("started\nFalse\n", "")
    assert contents(tmp_path / "1") == contents(tmp_path / "2") == unbroken("parquet")
