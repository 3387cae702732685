"""Every command writes whole or not at all, under a real size limit and a real kill -9."""

import itertools
import multiprocessing
import os
import resource
import shutil
import signal
import stat
import sys
import threading
from unittest import mock

import pytest

import polgen
from polgen.files import write_file
from polgen.questions import pilot
from tests.support import contents, run

LONG = "x" * 300


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original") / "d"
    run("generate", "ship", "-n", 3, "--size", 24, "--split", "train=0.7,test=0.3", "--out", folder)
    return folder


@pytest.fixture(autouse=True)
def beside_a_dataset(original, tmp_path, monkeypatch):
    shutil.copytree(original, tmp_path / "d")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pilot, "_PICTURES", 10)
    monkeypatch.setattr(pilot, "_PICTURES_OF_SPLIT", 10)


def in_a_child(work):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    return child.exitcode


def refusal_under_a_size_limit(*arguments):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, before[1]))
    try:
        with mock.patch("sys.dont_write_bytecode", True):  # Python would keep a cut .pyc
            return run(*arguments, status=1).stderr
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def is_killed_at_rename(number, *arguments):
    """False if the command ends first."""

    def work():
        renames = itertools.count()

        def kill(event, _):
            if event == "os.rename" and next(renames) == number:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(kill)
        run(*arguments)

    status = in_a_child(work)
    assert status in (0, -signal.SIGKILL)
    return bool(status)


def visible(folder):
    return {path: data for path, data in contents(folder).items() if not path.startswith(".polgen")}


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("preview ship -n 1 --size 16 --out out.png", "out.png"),
        ("render {tree} --out out.png", "out.png"),
        ("audit d --html out.html", "out.html"),
        ("export d --to somsd --out out --overwrite", "out/train.txt"),
        ("export d --to npz --out out --overwrite", "out/train.npz"),
        ("questions d", "d/questions/"),
        ("generate ship -n 2 --size 24 --out d --overwrite", "d/dataset.json"),
    ],
)
def test_a_failed_write_is_named_and_changes_nothing(tmp_path, command, named):
    arguments = [word.format(tree=min(tmp_path.glob("d/trees/*/*/*"))) for word in command.split()]
    if arguments[0] == "audit":
        (tmp_path / named).write_text("an earlier page")
    else:
        run(*arguments)
    before = contents(tmp_path)
    message = refusal_under_a_size_limit(*arguments)
    assert f"cannot write '{named}" in message and "File too large" in message
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", ["init new/world", "export d --to coco --out new/out"])
def test_a_failed_first_write_leaves_no_folder(tmp_path, command):
    assert "cannot write 'new/" in refusal_under_a_size_limit(*command.split())
    assert os.listdir(tmp_path) == ["d"]


def test_a_killed_first_export_is_not_there_at_all(tmp_path):
    export = ("export", "d", "--to", "coco", "--out", "out")
    assert is_killed_at_rename(0, *export)
    assert not (tmp_path / "out").exists()
    assert not is_killed_at_rename(1, *export)
    assert sorted(os.listdir(tmp_path)) == ["d", "out"]


@pytest.mark.full
@pytest.mark.parametrize(
    ("first", "second", "out", "record"),
    [
        (
            "export d --to somsd --out out",
            "export d --to concepts --out out --overwrite",
            "out",
            "out/polgen-export.yaml",
        ),
        (
            "questions d --lang en",
            "questions d --lang en --seed 1",
            "d/questions",
            "d/questions/questions.json",
        ),
    ],
    ids=["export", "questions"],
)
def test_a_killed_replacement_never_passes_for_whole_and_hides_nothing(tmp_path, first, second, out, record):
    out, record = tmp_path / out, tmp_path / record
    run(*first.split())
    (out / "notes.txt").write_text("mine")
    old = contents(out)
    run(*second.split())
    new = contents(out)
    assert old != new
    for number in itertools.count():
        run(*first.split(), *["--overwrite"] * first.startswith("export"))
        assert contents(out) == old
        if not is_killed_at_rename(number, *second.split()):
            break
        left = visible(out)
        assert left["notes.txt"] == b"mine"
        if left.pop("polgen-unfinished.txt", None) or not record.exists():
            assert left.items() <= old.items() or left.items() <= new.items()
        else:
            assert left in (old, new)
    assert number > 4 and contents(out) == new and not list(tmp_path.rglob(".polgen*"))


@pytest.mark.full
def test_an_overwrite_killed_at_any_rename_is_the_old_dataset_or_resumes_to_the_new(tmp_path, original):
    job, out = ("generate", "ship", "-n", 2, "--size", 16, "--out"), tmp_path / "d"
    run(*job, "direct")
    for number in itertools.count(0, 3):
        shutil.rmtree(out)
        shutil.copytree(original, out)
        if not is_killed_at_rename(number, *job, "d", "--overwrite"):
            break
        if visible(out) != contents(original):
            run("verify", "d", status=1)
            run(*job, "d", "--resume")
            assert contents(out) == contents(tmp_path / "direct")
    assert number > 20


def test_an_overwrite_that_release_1_was_killed_in_is_completed(tmp_path):
    job, out = ("generate", "ship", "-n", 2, "--size", 16, "--out"), tmp_path / "d"
    run(*job, "direct")
    retired = [
        path for path, data in contents(out).items() if data and not (tmp_path / "direct" / path).exists()
    ]
    shutil.copytree("direct", out / ".polgen/new")
    (out / ".polgen/retired").write_text("".join(f"{path}\n" for path in retired))
    (out / retired[0]).unlink()
    run(*job, "d", "--resume")
    assert contents(out) == contents(tmp_path / "direct")


@pytest.mark.parametrize("out", [LONG, f"{LONG}/d", "d/labels.csv/x", "loop/x"])
@pytest.mark.parametrize("how", [{}, {"resume": True}, {"overwrite": True}])
def test_the_api_names_a_path_that_the_system_refuses(tmp_path, out, how):
    (tmp_path / "loop").symlink_to("loop")
    for call in (
        lambda: polgen.generate("ship", 1, out=out, **how),
        lambda: polgen.open(out),
        lambda: polgen.load(out),
    ):
        with pytest.raises(polgen.PolgenError, match=out.split("/")[0]):
            call()


def test_a_file_keeps_its_link_and_its_permissions(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    write_file(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text() == "new"
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o640


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_file, args=(pipe, b"page"))
    writer.start()
    assert pipe.read_bytes() == b"page"
    writer.join()
    assert pipe.is_fifo()
