"""A dataset needs no export for Hugging Face."""

import shutil

import numpy as np
import pytest

from tests.export.reading import classes_of, picture, trees_of
from tests.export.worlds import generate
from tests.support import run

pytestmark = pytest.mark.full


def check_loads(dataset, load_dataset, splits):
    loaded = load_dataset(dataset)
    assert list(loaded) == splits
    for split, rows in loaded.items():
        assert rows.column_names == ["image", "label"]
        names = rows.features["label"].names
        assert names == classes_of(dataset)
        trees = sorted(trees_of(dataset, split), key=lambda tree: f"{tree['label']}/{tree['id']}")
        for row, tree in zip(rows, trees, strict=True):
            assert names[row["label"]] == tree["label"]
            assert np.array_equal(row["image"], picture(dataset, tree))


def test_odd_classes_and_splits_and_an_empty_one(odd, load_dataset):
    check_loads(odd, load_dataset, ["fit", "held_out"])


@pytest.mark.parametrize("flags", [[], ["--label", "raised_arms"], ["--where", 'state == "go"']])
def test_words_whole_numbers_and_one_class_alone(tmp_path, load_dataset, flags):
    dataset = generate(tmp_path / "data", "policeman", "-n", 12, "--size", 32, *flags)
    check_loads(dataset, load_dataset, ["train", "val", "test"])


def test_masks_questions_and_exports_in_the_folder_are_not_taken_for_samples(asked, load_dataset, tmp_path):
    dataset = shutil.copytree(asked, tmp_path / "data")
    run("export", dataset, "--to", "chat", "--out", dataset / "exports/chat")
    check_loads(dataset, load_dataset, ["train", "val", "test"])
