"""What a user is told of class numbers, and when a card is written anew."""

import re
import warnings

import pytest

import polgen
from tests.support import ROOT, contents, reseal, run

LACKING = ["policeman", "-n", 12, "--size", 16, "--split", "train=10/12,val=1/12,test=1/12"]


def test_a_split_that_lacks_a_class_is_warned_of(tmp_path):
    said = run("generate", "compositional", "-n", 60, "--size", 16, "--out", tmp_path / "data").stderr
    assert re.search(r"warning: .*ImageFolder.*'test_ood' lacks 'go'", said)
    assert str(tmp_path / "data/README.md") in said
    assert "'train'" not in said


def test_twins_and_python_warn_too(tmp_path):
    with pytest.warns(UserWarning, match="ImageFolder") as caught:
        polgen.generate("policeman", 10, out=tmp_path / "data", size=16)
    assert [warning.filename for warning in caught] == [__file__]
    assert "ImageFolder" in run("twins", tmp_path / "data", "--out", tmp_path / "twins").stderr


def test_full_and_empty_splits_need_no_warning(tmp_path):
    flags = ["-n", 6, "--size", 16, "--balance", "--split", "a=0.5,b=0.499,none=0.001"]
    assert run("generate", "policeman", *flags, "--out", tmp_path / "data").stderr == ""
    with warnings.catch_warnings(action="error"):
        polgen.generate("policeman", 6, out=tmp_path / "other", balance=True, split={"a": 1})


@pytest.mark.parametrize("page", ["README.md", ROOT / "docs/dataset.md"])
def test_the_lines_for_image_folder_number_every_split_alike(tmp_path, page):
    """ImageFolder takes its classes and their numbers from `find_classes`, and refuses one with no pictures."""
    run("generate", *LACKING, "--out", tmp_path)
    code = re.search(r"import json\n.*?is_dir\(\)\}", (tmp_path / page).read_text("utf-8"), re.DOTALL)[0]
    names = {"ImageFolder": object}
    exec(code.replace("from torchvision.datasets import ImageFolder", ""), names)
    for split in ("train", "val", "test"):
        classes, numbers = names["Split"]().find_classes(str(tmp_path / "images" / split))
        assert classes == ["go", "prepare for stop", "stop"]
        assert numbers == {path.name: classes.index(path.name) for path in tmp_path.glob(f"images/{split}/*")}


def test_resuming_replaces_the_card_of_release_1(tmp_path):
    command = ["generate", "policeman", "-n", 3, "--out", tmp_path]
    run(*command)
    fresh = contents(tmp_path)
    (tmp_path / "README.md").write_bytes((ROOT / "tests/stored/release-1/dataset/README.md").read_bytes())
    reseal(tmp_path)
    run(*command, "--resume")
    assert contents(tmp_path) == fresh
