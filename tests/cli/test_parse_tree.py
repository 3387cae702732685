import base64
import json
import os
import shutil

import pytest

from tests.support import run, run_process
from tests.views.figures import AWKWARD, awkward_grammar


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parse-tree") / "data"
    run("generate", "policeman", "-n", 13, "--size", 32, "--out", folder)
    return folder


@pytest.fixture
def data(original, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(original, tmp_path / "data")


def file_of(data, kind):
    return next(data.glob(f"{kind}/*/*/000012.*"))


def test_every_form_of_id_gives_the_tree_file(data):
    image, tree = file_of(data, "images"), file_of(data, "trees")
    paths = [image, tree, image.relative_to(data.parent), image.relative_to(data)]
    for name in ["12", "000012", "000012.png", *paths, str(paths[2]).replace("/", "\\")]:
        assert run("parse-tree", name, "--format", "json").stdout_bytes == tree.read_bytes()


def test_the_other_formats(data):
    tree = json.loads(file_of(data, "trees").read_text())
    text = run("parse-tree", 12).stdout
    assert text.startswith(f"000012 ({tree['split']}): {tree['label']}\n") and "\x1b" not in text
    assert run("parse-tree", 12, "--format", "dot").stdout.count("->") == len(tree["nodes"]) - 1
    assert (
        base64.b64encode(file_of(data, "images").read_bytes())
        in run("parse-tree", 12, "--format", "svg").stdout_bytes
    )


def test_finding_the_dataset(data, monkeypatch):
    run("generate", "ship", "-n", 13, "--size", 8, "--out", "ships")
    assert "several datasets here: 'data' and 'ships'" in run("parse-tree", 12, status=1).stderr
    assert "hull" in run("parse-tree", 12, "--dataset", "ships").stdout
    monkeypatch.chdir("ships/images/train")
    assert "hull" in run("parse-tree", 12).stdout
    assert "pedestal" in run("parse-tree", file_of(data, "images")).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([13], 1, "has no sample '000013'"),
        (["twelve"], 2, "'twelve' is not like 123"),
        (["9" * 5000], 2, "is not like 123"),
        (["dta/images/train/go/000012.png"], 1, "there is no file"),
        ([1, "--dataset", "nowhere"], 1, "there is no such folder"),
        ([1, "--format", "png"], 2, "'png' is not one of"),
    ],
)
def test_wrong_calls(data, arguments, status, message):
    result = run("parse-tree", *arguments, status=status)
    assert message in result.stderr and not result.stdout


def test_with_no_dataset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "give --dataset DIR" in run("parse-tree", 1, status=1).stderr


def test_a_damaged_tree(data):
    path = file_of(data, "trees")
    path.write_text(path.read_text().replace('"parent":1,', '"parent":7,', 1))
    assert f"{path.name}' is altered" in run("parse-tree", 12, status=1).stderr
    manifest = data / "dataset.json"  # an unfinished dataset has no checksums to go by
    manifest.write_text(manifest.read_text().replace('"complete": true', '"complete": false'))
    assert "'nodes[2].parent' is missing or wrong" in run("parse-tree", 12, status=1).stderr


def test_any_text_is_printed_in_an_ascii_locale(tmp_path):
    run("generate", awkward_grammar(tmp_path), "-n", 1, "--out", tmp_path / "d")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert AWKWARD in run_process("parse-tree", 0, cwd=tmp_path, env=ascii_only).stdout
