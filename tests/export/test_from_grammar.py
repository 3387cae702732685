"""Exports with no folder before them. The expected files are those that come by way of one."""

import io
import json
import shlex
import shutil
import subprocess
import tarfile

import pytest

import polgen
from polgen.export.tar import write_tar
from tests.export.reading import format_files
from tests.export.worlds import generate
from tests.support import contents, run

JOB = ("policeman", "-n", 30, "--size", 96)
TARS = ("--to", "webdataset", "--shard-size", 5, "--workers", 1)


def export(out, *words, status=0):
    return run("export", *words, "--out", out, status=status)


def sums_hold(out):
    checked = subprocess.run(["sha256sum", "-c", "polgen-export.sha256"], cwd=out, capture_output=True)
    files = [name for name, data in contents(out).items() if data is not False]
    return checked.returncode == 0 and len(checked.stdout.splitlines()) == len(files) - 1


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole") / "out"
    export(out, *JOB, *TARS)
    return out


@pytest.fixture
def finished(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "out")


@pytest.fixture
def begun(tmp_path):
    export(tmp_path / "out", *JOB, *TARS, "--shard", "0/2")
    return tmp_path / "out"


@pytest.mark.parametrize(
    "form",
    [
        "coco --amodal",
        "tu",
        "prolog --positive stop",
        "concepts",
        "somsd",
        "npz",
        "webdataset --shard-size 7 --tree-as-text",
        pytest.param("parquet --shard-size 7", marks=pytest.mark.full),
    ],
)
@pytest.mark.parametrize("masks", [False, True])
def test_the_files_are_those_of_a_folder(policemen, unmasked, tmp_path, form, masks):
    dataset, words = policemen if masks else unmasked, ["--to", *form.split()]
    export(tmp_path / "a", dataset, *words)
    export(tmp_path / "b", *JOB, *["--masks"] * masks, *words)
    wanted = format_files(tmp_path / "a")
    if words[1] in ("coco", "concepts"):
        wanted |= {name: data for name, data in contents(dataset).items() if name.startswith("images")}
    assert format_files(tmp_path / "b") == wanted
    assert sums_hold(tmp_path / "b")


@pytest.mark.full
@pytest.mark.parametrize("form", ["fm-iqa", "vqa", "chat"])
def test_questions_are_those_of_the_questions_command(asked, tmp_path, form):
    export(tmp_path / "a", asked, "--to", form)
    export(tmp_path / "b", "policeman", "-n", 20, "--masks", "--to", form)
    assert format_files(tmp_path / "b") == format_files(tmp_path / "a")


def test_a_recipe_and_the_command_that_it_records(tmp_path, monkeypatch):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text("grammar: policeman\nsize: 16\nsplits:\n  a: {n: 9, label_noise: 0.5}\n  b: {n: 2}\n")
    export(tmp_path / "a", generate(tmp_path / "data", recipe), *TARS)
    export(tmp_path / "b", recipe, *TARS)
    assert format_files(tmp_path / "b") == format_files(tmp_path / "a")
    record = json.loads((tmp_path / "b/polgen-source.json").read_bytes())
    assert record["dataset"] == json.loads((tmp_path / "data/dataset.json").read_bytes())
    monkeypatch.chdir(tmp_path / "b")
    run(*shlex.split(record["command"])[1:])
    assert contents(tmp_path / "again") == contents(tmp_path / "b")


@pytest.mark.full
@pytest.mark.parametrize("searched", [1, 300])
def test_classes_are_numbered_as_in_a_folder_however_late_they_occur(tmp_path, monkeypatch, searched):
    monkeypatch.setattr("polgen.export.from_grammar._SAMPLES_SEARCHED", searched)
    job, tars = ["policeman", "--size", 16, "--seed", 3], [*TARS, "--shard-size", 1]
    first_shards = []
    for count, classes in [(1, ["prepare for stop"]), (12, ["go", "prepare for stop", "stop"])]:
        dataset = generate(tmp_path / f"data{count}", *job, "-n", count)
        assert polgen.open(dataset).classes == classes
        export(tmp_path / "wanted", dataset, *tars, "--overwrite")
        export(tmp_path / "extended", *job, "-n", count, *tars, "--resume")
        export(tmp_path / "fresh", *job, "-n", count, *tars, "--overwrite")
        assert format_files(tmp_path / "extended") == format_files(tmp_path / "wanted")
        assert contents(tmp_path / "extended") == contents(tmp_path / "fresh") and sums_hold(
            tmp_path / "fresh"
        )
        first_shards.append((tmp_path / "extended/train-000000.tar").read_bytes())
    assert first_shards[0] != first_shards[1]


@pytest.mark.full
def test_the_jobs_of_an_array_run_in_any_order_and_may_outnumber_the_shards(whole, tmp_path):
    out = tmp_path / "out"
    for index in (8, 3, 3, 0, 7, 1, 2, 5, 4):
        assert "when the last job ends" in export(out, *JOB, *TARS, "--shard", f"{index}/9").stdout
        assert [path.name for path in out.iterdir()] == [".polgen"]
    assert "30 samples as webdataset" in export(out, *JOB, *TARS, "--shard", "6/9").stdout
    assert contents(out) == contents(whole)
    for flags in ([], ["--resume"]):
        assert "already complete" in export(out, *JOB, *TARS, "--shard", "1/9", *flags).stdout
    assert contents(out) == contents(whole)


def test_resume_makes_only_what_is_missing_or_altered(whole, begun):
    [first] = begun.glob(".polgen/*/train-000000.tar")
    first.write_bytes(first.read_bytes().replace(b"bbox", b"bbxo"))
    assert "train-000000.tar' was altered" in export(begun, *JOB, *TARS, "--shard", "1/2", status=1).stderr
    [journal, _] = begun.glob(".polgen/*/*.journal")
    journal.write_bytes(journal.read_bytes() + b'["train-0000')
    assert "(5 made now)" in export(begun, *JOB, *TARS, "--resume").stdout
    assert contents(begun) == contents(whole)


@pytest.mark.full
@pytest.mark.parametrize(
    "flags, message",
    [
        (["--seed", 1], "seed was 0, and is now 1"),
        (["--masks"], "masks was false, and is now true"),
        (["--shard-size", 6], "--shard-size was 5, and is now 6"),
        (["--tree-as-text"], "--tree-as-text was not given, and is now true"),
        (["-n", 29], "30 samples, and -n is 29"),
        (["--split", "train=1"], "split train was"),
    ],
)
@pytest.mark.parametrize("state", ["begun", "finished"])
def test_other_options_are_refused_and_change_nothing(request, state, flags, message):
    out = request.getfixturevalue(state)
    before = contents(out)
    assert message in export(out, *JOB, *TARS, *flags, "--resume", status=1).stderr
    assert contents(out) == before


def test_an_edited_grammar_is_refused(finished, tmp_path):
    grammar = shutil.copytree(finished / "polgen-source", tmp_path / "mine") / "policeman.plex"
    grammar.write_text(grammar.read_text() + "\n# more\n")
    assert (
        "'policeman.plex' is not the one"
        in export(finished, grammar, *JOB[1:], *TARS, "--resume", status=1).stderr
    )


@pytest.mark.parametrize("by_folder", [False, True])
def test_unfinished_work_goes_only_with_overwrite(begun, unmasked, tmp_path, by_folder):
    before, words = contents(begun), [unmasked, "--to", "somsd"] if by_folder else [*JOB, *TARS, "--seed", 1]
    assert "it holds an unfinished export" in export(begun, *words, status=1).stderr
    assert contents(begun) == before
    export(begun, *words, "--overwrite")
    export(tmp_path / "fresh", *words)
    assert contents(begun) == contents(tmp_path / "fresh")


def test_a_finished_export_is_mended_and_extended_and_keeps_an_edited_card(finished, whole, tmp_path):
    (finished / "train-000001.tar").unlink()
    (finished / "val-000000.tar").write_bytes(b"")
    assert "(8 made now)" in export(finished, *JOB, *TARS, "--resume").stdout
    assert contents(finished) == contents(whole)
    (finished / "README.md").write_text("mine")
    result = export(finished, *JOB, *TARS, "-n", 50, "--resume")
    assert "(30 made now)" in result.stdout and "README.md.edited" in result.stderr
    export(tmp_path / "fresh", *JOB, *TARS, "-n", 50)
    assert contents(finished) == contents(tmp_path / "fresh") | {"README.md.edited": b"mine"}


def test_overwrite_replaces_an_earlier_export_and_nothing_else(finished, tmp_path):
    (finished / "notes.txt").write_text("mine")
    assert "it holds an export" in export(finished, *JOB, *TARS, status=1).stderr
    export(finished, *JOB, *TARS, "-n", 4, "--overwrite")
    export(tmp_path / "fresh", *JOB, *TARS, "-n", 4)
    assert contents(finished) == contents(tmp_path / "fresh") | {"notes.txt": b"mine"}


def test_the_users_own_files_are_refused_before_any_work(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for flags, message in [
        ([], "is not empty"),
        (["--resume"], "has no export from a grammar to go on with"),
        (["--overwrite"], "README.md', which polgen did not write"),
    ]:
        assert message in export(tmp_path, *JOB, *TARS, *flags, status=1).stderr
        assert contents(tmp_path) == {"README.md": b"mine"}


@pytest.mark.parametrize("form, is_kept", [(TARS, True), (("--to", "npz"), False)])
def test_a_fault_in_a_late_sample_says_what_is_left(tmp_path, form, is_kept):
    job = [*JOB, "--split", "a=1", "--where", 'state == "go"', "--max-attempts", 1]
    said = export(tmp_path / "out", *job, *form, status=1).stderr
    assert "in sample 0000" in said
    assert ("--resume" in said, (tmp_path / "out").exists()) == (is_kept, is_kept)


@pytest.mark.parametrize(
    "words, status, message",
    [
        (["policeman", "--to", "npz"], 2, "-n is missing"),
        ([*JOB, "--to", "npz", "--resume"], 2, "--resume is for 'parquet' and 'webdataset'"),
        ([*JOB, "--to", "coco", "--shard", "0/2"], 2, "--shard is for"),
        ([*JOB, "--to", "chat", "--image-root", "x"], 2, "--image-root needs a dataset's folder"),
        ([*JOB, *TARS, "--amodal"], 2, "--amodal does not apply"),
        ([*JOB, *TARS, "--resume", "--overwrite"], 2, "not both"),
        ([*JOB, "--to", "parquet"], 1, "pip install"),
        (["polceman", "-n", 3, *TARS], 1, "did you mean 'policeman'"),
        (["dta", *TARS], 1, "'dta' is not a polgen dataset"),
        (["DIR", "--seed", 0, *TARS], 2, "--seed is for a grammar or a recipe"),
        (["DIR", "--level", 1, *TARS], 2, "--level is for a grammar or a recipe"),
    ],
)
def test_a_wrong_command_writes_nothing(unmasked, tmp_path, monkeypatch, words, status, message):
    monkeypatch.setattr("polgen.extras.find_spec", lambda name: None)
    words = [unmasked if word == "DIR" else word for word in words]
    assert message in export(tmp_path / "out", *words, status=status).stderr
    assert contents(tmp_path) == {}


def test_python_writes_the_commands_bytes(whole, unmasked, tmp_path):
    options = {"to": "webdataset", "shard_size": 5}
    for index in (1, 0):
        polgen.export_dataset(
            polgen.load("policeman"), 30, size=96, out=tmp_path / "a", shard=(index, 2), **options
        )
    assert contents(tmp_path / "a") == contents(whole)
    polgen.export_dataset(unmasked, out=tmp_path / "b", **options)
    assert format_files(tmp_path / "b") == format_files(whole)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"to": "parqet"}, "did you mean 'parquet'"),
        ({"amodal": True}, "'amodal' does not apply"),
        ({"shard_size": 0}, "'shard_size' must be at least 1"),
        ({"shard": (2, 2)}, "must be at most 1"),
        ({"shard": "0/2"}, "a pair"),
        ({"to": "chat", "lang": []}, "must name languages"),
        ({"source": "DIR"}, "'n' is for a grammar"),
    ],
)
def test_a_wrong_call_writes_nothing(unmasked, tmp_path, options, message):
    call = {"source": "policeman", "n": 2, "to": "webdataset", "out": tmp_path / "out"} | options
    with pytest.raises(polgen.PolgenError, match=message):
        polgen.export_dataset(**{name: unmasked if value == "DIR" else value for name, value in call.items()})
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("sizes", [[], [0, 1, 511, 512, 513], [8704], [8705], [70_000]])
def test_a_tar_is_what_tarfile_writes(sizes):
    members = [(f"{size:06}.mask.npy.gz", b"x" * size) for size in sizes]
    ours, theirs = io.BytesIO(), io.BytesIO()
    write_tar(ours, members)
    with tarfile.open(fileobj=theirs, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, data in members:
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    assert ours.getvalue() == theirs.getvalue()
