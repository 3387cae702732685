import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support import run


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("render") / "data"
    run("generate", "policeman", "-n", 3, "--masks", "--out", folder)
    return folder


@pytest.fixture
def tree(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return file_of(data, "trees")


def file_of(folder, kind):
    return next(folder.glob(f"{kind}/*/*/000002.*"))


def render_copy(data, tree, *flags, status=0):
    with open("copy.json", "w") as file:
        json.dump(tree, file, indent=2, sort_keys=True)
    return run("render", "copy.json", "--dataset", data, "--out", "out.png", *flags, status=status)


def test_the_same_file_comes_from_the_tree_and_source_alone(data, tree, tmp_path):
    bare = shutil.copytree(data, tmp_path / "bare", ignore=shutil.ignore_patterns("images", "masks"))
    run("render", file_of(bare, "trees"), "--out", "new/out.png")
    assert (tmp_path / "new/out.png").read_bytes() == file_of(data, "images").read_bytes()


def test_another_size_is_what_generate_gives_at_that_size(tree, tmp_path):
    run("generate", "policeman", "-n", 3, "--size", 100, "--out", "small")
    run("render", tree, "--out", "scaled.png", "--size", 100)
    run("render", file_of(tmp_path / "small", "trees"), "--out", "same.png")
    expected = file_of(tmp_path / "small", "images").read_bytes()
    assert (tmp_path / "scaled.png").read_bytes() == (tmp_path / "same.png").read_bytes() == expected


@pytest.mark.parametrize(
    ("name", "form"), [("a.JPG", "JPEG"), ("a.webp", "WEBP"), ("a.bmp", "BMP"), ("a.tif", "TIFF")]
)
def test_the_extension_gives_the_format(data, tree, name, form):
    run("render", tree, "--out", name)
    with Image.open(name) as written, Image.open(file_of(data, "images")) as stored:
        assert written.format == form
        assert abs(np.array(written, int) - stored).mean() <= (2 if form == "JPEG" else 0)


def test_a_pdf_holds_no_time(tree):
    run("render", tree, "--out", "a.pdf")
    written = Path("a.pdf").read_bytes()
    assert written.startswith(b"%PDF") and b"Date" not in written


def test_wrong_calls(tree):
    assert "must end in '.png'" in run("render", tree, "--out", "out.svg", status=2).stderr
    assert "no tree file 'none.json'" in run("render", "none.json", "--out", "a.png", status=1).stderr


def test_a_tree_that_was_moved(data, tree, tmp_path):
    render_copy(data, json.loads(tree.read_text()))
    assert (tmp_path / "out.png").read_bytes() == file_of(data, "images").read_bytes()
    assert "--dataset DIR" in run("render", "copy.json", "--out", "a.png", status=1).stderr
    run("generate", "ship", "-n", 1, "--size", 8, "--out", "ships")
    assert "no such primitive" in render_copy("ships", json.loads(tree.read_text()), status=1).stderr


def test_an_edit_is_painted_only_when_allowed(data, tree, tmp_path):
    edited = json.loads(tree.read_text())
    edited["canvas"]["background"] = "#010203"
    assert "--allow-edits" in render_copy(data, edited, status=1).stderr
    assert not (tmp_path / "out.png").exists()
    render_copy(data, edited, "--allow-edits")
    with Image.open("out.png") as picture:
        assert picture.getpixel((0, 0)) == (1, 2, 3)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("canvas", "width"), 10**6, "'canvas.width'"),
        (("canvas",), None, "'canvas.width'"),
        (("nodes",), [], "'nodes'"),
        (("nodes", 2), 5, "'nodes[2].id'"),
        (("nodes", 2, "id"), 9, "'nodes[2].id'"),
        (("nodes", 3, "parent"), 2, "'nodes[3].parent'"),
        (("nodes", 2, "attributes", "color"), "reddish", "'nodes[2].attributes.color'"),
        (("nodes", 2, "transform"), [1, 0], "'nodes[2].transform'"),
        (("nodes", 2, "transform", 2), 0, "node 2 has a 'bbox' that does not go with its 'transform'"),
        (("nodes", 2, "bbox"), None, "does not go with its pixmap"),
        (("joints", 0, "ends", 0, 0), 99, "'joints[0].ends'"),
    ],
)
def test_a_damaged_tree_is_refused_with_the_place(data, tree, path, value, message):
    target = edited = json.loads(tree.read_text())
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    assert message in render_copy(data, edited, "--allow-edits", status=1).stderr
