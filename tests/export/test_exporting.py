"""What holds for every format."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest

from polgen.dataset.reader import DatasetFolder
from polgen.export.exporting import export_dataset
from polgen.export.formats import ExportOptions
from tests.export.reading import trees_of
from tests.export.worlds import generate
from tests.support import contents, run, run_process

FORMATS = ["coco", "tu", "prolog", "concepts", "somsd", "webdataset", "npz"]
WITH_PARQUET = [*FORMATS, pytest.param("parquet", marks=pytest.mark.full)]


@pytest.fixture
def copied(odd, tmp_path):
    return shutil.copytree(odd, tmp_path / "copy")


def refusal(dataset, format_name, out, *flags, status=1):
    return run("export", dataset, "--to", format_name, "--out", out, *flags, status=status).stderr


@pytest.mark.parametrize("format_name", [name for name in FORMATS if name != "webdataset"])
def test_the_bytes_are_the_same_with_or_without_masks(policemen, unmasked, export, format_name):
    assert contents(export(policemen, format_name)) == contents(export(unmasked, format_name))


@pytest.mark.full
@pytest.mark.parametrize("format_name", WITH_PARQUET)
def test_the_bytes_do_not_depend_on_the_process_the_place_or_the_workers(odd, copied, export, format_name):
    flags = {"tu": ["--attributes"], "prolog": ["--attributes"]}.get(format_name, [])
    workers = ["--workers", 2] * (format_name in ("coco", "webdataset", "npz", "parquet"))
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Shanghai", "LC_ALL": "C"}
    arguments = ["export", "copy", "--to", format_name, "--out", "again", *flags, *workers]
    run_process(*arguments, cwd=copied.parent, env=environment)
    first = contents(export(odd, format_name, *flags))
    assert first == contents(copied.parent / "again")
    assert not [name for name in first if "rare" in name or ".polgen" in name]


def test_the_sums_are_as_sha256sum_reads_them(odd, export):
    done = subprocess.run(
        ["sha256sum", "-c", "polgen-export.sha256"], cwd=export(odd, "somsd"), capture_output=True
    )
    assert done.stdout.decode().splitlines() == ["fit.txt: OK", "held_out.txt: OK", "polgen-export.yaml: OK"]


@pytest.mark.parametrize("format_name", WITH_PARQUET)
def test_every_bar_reaches_its_end(odd, tmp_path, format_name):
    bars = []

    @contextmanager
    def progress(title, total, unit):
        steps = []
        yield steps.append
        bars.append((sum(steps), total))

    export_dataset(DatasetFolder(odd), format_name, tmp_path, ExportOptions(), progress=progress)
    assert all(done == total for done, total in bars)
    assert sum(done for done, _ in bars) >= 20


@pytest.mark.parametrize(
    "format_name, flags, message",
    [
        ("npz", ["--amodal"], "--amodal does not apply to 'npz': it is for 'coco'"),
        ("coco", ["--graph", "tree"], "--graph does not apply"),
        ("tu", ["--positive", ""], "--positive does not apply"),
        ("somsd", ["--attributes"], "it is for 'tu' and 'prolog'"),
        ("concepts", ["--lang", "en"], "--lang does not apply"),
        ("tu", ["--rules", "--graph", "parts"], "terminals take no rule"),
        ("chat", ["--lang", "en,"], "should be written as"),
        ("yolo", [], "'coco'"),
    ],
)
def test_an_option_that_does_not_apply_is_a_usage_error(odd, tmp_path, format_name, flags, message):
    assert message in refusal(odd, format_name, tmp_path / "out", *flags, status=2)
    assert contents(tmp_path) == {}


def test_an_incomplete_dataset_is_refused(copied, tmp_path):
    manifest = json.loads((copied / "dataset.json").read_bytes())
    (copied / "dataset.json").write_text(json.dumps(manifest | {"complete": False}))
    assert "is incomplete" in refusal(copied, "coco", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("format_name", WITH_PARQUET)
def test_a_damaged_tree_is_named_and_nothing_is_left(copied, tmp_path, format_name):
    [path] = copied.glob("trees/*/*/000019.json")
    path.write_bytes(path.read_bytes().replace(b'"bbox"', b'"box"'))
    assert f"'{path}' is altered" in refusal(copied, format_name, tmp_path / "new/out")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "pattern", ["images/*/*/000019.png", "masks/*/*/000019.png", "checksums.sha256", "labels.csv"]
)
def test_a_failed_export_keeps_the_earlier_one(copied, export, pattern):
    out = export(copied, "npz")
    before = contents(out)
    [path] = copied.glob(pattern)
    path.unlink()
    assert f"'{path}'" in refusal(copied, "npz", out, "--overwrite")
    assert contents(out) == before


@pytest.mark.full
def test_a_fault_stops_workers_that_have_much_to_hand_back(tmp_path):
    dataset = generate(tmp_path / "data", "policeman", "-n", 80, "--split", "train=1")
    next(dataset.glob("images/*/*/000017.png")).unlink()
    arguments = ["export", dataset, "--to", "npz", "--out", tmp_path / "out", "--workers", 2]
    assert "000017.png" in run_process(*arguments, status=1, timeout=60).stderr
    assert not (tmp_path / "out").exists()


def test_a_folder_in_use_is_refused_unless_asked_and_keeps_what_is_not_an_exports(odd, export):
    out = export(odd, "prolog")
    (out / "fit/notes.txt").write_text("mine")
    before = contents(out)
    assert "is not empty" in refusal(odd, "somsd", out)
    assert contents(out) == before
    run("export", odd, "--to", "somsd", "--out", out, "--overwrite")
    assert contents(out) == contents(export(odd, "somsd")) | {"fit": False, "fit/notes.txt": b"mine"}


def test_a_file_that_no_export_wrote_is_not_replaced(odd, tmp_path):
    (tmp_path / "held_out.csv").write_text("mine")
    assert "held_out.csv', which polgen did not write" in refusal(odd, "concepts", tmp_path, "--overwrite")
    assert contents(tmp_path) == {"held_out.csv": b"mine"}


def test_moves_are_taken_back_if_one_fails(odd, export):
    out = export(odd, "somsd")
    (out / "held_out").write_text("a file, where a folder is needed")
    before = contents(out)
    assert "held_out'" in refusal(odd, "prolog", out, "--overwrite")
    assert contents(out) == before


def test_what_a_killed_run_left_is_cleared(odd, export, tmp_path):
    (tmp_path / "out/.polgen/export/new").mkdir(parents=True)
    (tmp_path / "out/.polgen/export/new/half.json").write_text("{")
    run("export", odd, "--to", "somsd", "--out", tmp_path / "out")
    assert contents(tmp_path / "out") == contents(export(odd, "somsd"))


@pytest.mark.parametrize(
    "place", [".", "images/new", "trees", "masks/fit/x", "source/x", "questions", "../link/x"]
)
def test_no_export_goes_among_the_datasets_files(copied, place):
    (copied.parent / "link").symlink_to(copied / "images")
    before = contents(copied)
    assert "among the dataset's own files" in refusal(copied, "concepts", copied / place, "--overwrite")
    assert contents(copied) == before


def test_an_export_may_lie_elsewhere_in_the_dataset(copied):
    run("export", copied, "--to", "concepts", "--out", copied / "exports/concepts")
    run("verify", copied)


def test_a_file_is_no_place_for_an_export(odd, tmp_path):
    (tmp_path / "out.npz").write_text("mine")
    assert "is not a folder" in refusal(odd, "npz", tmp_path / "out.npz", "--overwrite")


@pytest.mark.full
def test_with_label_noise_the_class_is_the_noisy_one_and_the_labels_are_true(tmp_path, export):
    import pandas as pd

    recipe = tmp_path / "recipe.yaml"
    recipe.write_text("grammar: policeman\nsize: 32\nsplits:\n  train: {n: 12, label_noise: 0.5}\n")
    dataset = generate(tmp_path / "data", recipe)
    folders = [path.parent.name for path in sorted(dataset.glob("images/*/*/*"), key=lambda path: path.name)]
    table = pd.read_csv(export(dataset, "concepts") / "train.csv")
    assert list(table["label"]) == folders != list(table["state"])
    with np.load(export(dataset, "npz") / "train.npz") as arrays:
        assert arrays["classes"][arrays["labels"]].tolist() == folders


@pytest.mark.full
def test_twins_export_and_name_their_sources(tmp_path, export):
    import pandas as pd

    dataset, twins = generate(tmp_path / "data", "policeman", "-n", 4, "--size", 32), tmp_path / "twins"
    run("twins", dataset, "--out", twins, "--workers", 1)
    outs = {format_name: export(twins, format_name) for format_name in FORMATS}
    sources = [tree["twin_of"] for tree in trees_of(twins, "train")]
    assert list(pd.read_csv(outs["concepts"] / "train.csv", dtype=str)["twin_of"]) == sources != []
    assert [
        image["twin_of"] for image in json.loads((outs["coco"] / "train.json").read_bytes())["images"]
    ] == sources
