"""What holds of every Dataset. The expected values are the command line's files."""

import csv
import json
import pickle
from functools import partial

import numpy as np
import pytest
from PIL import Image

import polgen
from tests.support import stored_trees

CLASSES = ["go", "prepare for stop", "stop"]


@pytest.fixture(params=["on demand", "on demand, masks", "stored", "stored, masks"])
def kind(request):
    return request.param


@pytest.fixture
def folder(kind, folders):
    return folders / ("masked" if "masks" in kind else "plain")


@pytest.fixture(scope="module")
def grammar():
    return polgen.load("policeman")


@pytest.fixture
def dataset(kind, folder, grammar):
    if "stored" in kind:
        return partial(polgen.open, folder)
    return partial(grammar.dataset, 30, seed=5, balance=True, size=64, masks="masks" in kind)


def rows(folder, split=None):
    with (folder / "labels.csv").open(newline="") as file:
        return [row for row in csv.DictReader(file) if split in (None, row["split"])]


def pixels(path):
    with Image.open(path) as image:
        return np.array(image)


@pytest.mark.parametrize("split", [None, "train", "val", "test"])
def test_items_are_the_files(dataset, folder, split):
    data, expected = dataset(split=split), rows(folder, split)
    assert data.classes == CLASSES
    assert len(data) == len(expected)
    for (image, index), row in zip(data, expected, strict=True):
        assert image.mode == "RGB"
        assert np.array_equal(image, pixels(folder / row["image"]))
        assert type(index) is int and CLASSES[index] == row["label"]


def test_samples_are_the_files(dataset, folder, folders):
    data = dataset()
    for index, (row, tree) in enumerate(zip(rows(folder)[:8], stored_trees(folder), strict=False)):
        sample, mask = (
            data.sample(index),
            pixels(folders / "masked" / row["image"].replace("images", "masks")),
        )
        assert (sample.id, sample.split, sample.label) == (row["id"], row["split"], row["label"])
        assert sample.labels["stature"] == row["stature"]
        assert sample.tree == tree == json.loads(json.dumps(sample.tree))
        assert np.array_equal(sample.image, pixels(folder / row["image"]))
        assert np.array_equal(sample.mask, mask) and sample.mask.dtype == mask.dtype


def test_amodal_masks_hold_the_visible_ones(dataset):
    sample = dataset().sample(3)
    wholes = sample.amodal_masks
    assert list(wholes) == [node["id"] for node in sample.tree["nodes"] if node["rule"] is None]
    assert all(whole[sample.mask == node_id].all() for node_id, whole in wholes.items())
    assert np.array_equal(np.any(list(wholes.values()), axis=0), sample.mask > 0)
    assert sum(whole.sum() for whole in wholes.values()) > np.count_nonzero(sample.mask)


def test_indices(dataset):
    data = dataset()
    assert [data.sample(index).id for index in (-1, -30, np.int64(7), np.uint8(29))] == [
        "000029",
        "000000",
        "000007",
        "000029",
    ]
    for data_set, index in [(data, 30), (data, -31), (data.subset("val"), 3)]:
        with pytest.raises(IndexError, match=f"index {index} is out of range"):
            data_set[index]
    for index in (1.0, "1", slice(2), True, None):
        with pytest.raises(TypeError, match="'index' must be a whole number"):
            data[index]


def test_subsets(dataset, folder):
    data = dataset(transform=np.array)
    assert data.splits == {"train": 24, "val": 3, "test": 3}
    val = data.subset("val")
    assert (val.splits, val.classes, val[0][0].shape) == ({"val": 3}, CLASSES, (64, 64, 3))
    assert val.sample(-1).id == rows(folder, "val")[-1]["id"]
    with pytest.raises(polgen.PolgenError, match="did you mean 'train'"):
        dataset(split="trian")
    with pytest.raises(polgen.PolgenError, match="no split 'train'"):
        val.subset("train")


def test_given_classes_set_the_indices(dataset, folder):
    order = ["stop", "halt", "go", "prepare for stop"]
    assert [index for _, index in dataset(split="val", classes=order)] == [
        order.index(row["label"]) for row in rows(folder, "val")
    ]
    with pytest.raises(polgen.PolgenError, match="which is not among the classes"):
        list(dataset(classes=["go"]))


def test_what_a_caller_changes_does_not_come_back(dataset, folder):
    data = dataset()
    data.classes.clear()
    data.splits.clear()
    data[0][0].paste("black", (0, 0, 64, 64))
    data.sample(0).tree["nodes"][2]["attributes"].clear()
    assert (data.classes, len(data)) == (CLASSES, 30)
    assert data.sample(0).tree == stored_trees(folder)[0]
    assert np.array_equal(data[0][0], pixels(folder / rows(folder)[0]["image"]))


def test_datasets_and_samples_pickle(dataset):
    data = dataset(split="test")
    sample = data.sample(1)
    assert sample.amodal_masks
    for again in (pickle.loads(pickle.dumps(data)).sample(1), pickle.loads(pickle.dumps(sample))):
        assert again.tree == sample.tree
        assert np.array_equal(again.mask, sample.mask)
