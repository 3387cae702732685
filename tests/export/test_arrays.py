"""npz and webdataset."""

import gzip
import sys
import tarfile
import zipfile
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
import webdataset

from tests.export.reading import classes_of, legend, picture, trees_of
from tests.export.worlds import generate
from tests.support import contents

pytestmark = pytest.mark.full

SPLITS = [("policemen", "val"), ("odd", "held_out"), ("awkward", "train"), ("deep", "train")]


def shards(out, split):
    return webdataset.WebDataset(str(out / legend(out)["shards"][split]), shardshuffle=False).decode("rgb8")


@pytest.mark.parametrize("name, split", SPLITS)
def test_npz_holds_the_pictures_masks_and_classes(request, export, name, split):
    dataset = request.getfixturevalue(name)
    trees = trees_of(dataset, split)
    with np.load(export(dataset, "npz") / f"{split}.npz") as arrays:
        assert np.array_equal(arrays["images"], [picture(dataset, tree) for tree in trees])
        assert np.array_equal(arrays["masks"], [picture(dataset, tree, "masks") for tree in trees])
        assert (arrays["images"].dtype, arrays["masks"].dtype) == (
            "uint8",
            "uint16" if name == "deep" else "uint8",
        )
        assert arrays["classes"].tolist() == classes_of(dataset)
        assert arrays["classes"][arrays["labels"]].tolist() == [tree["label"] for tree in trees]
        assert arrays["ids"].tolist() == [int(tree["id"]) for tree in trees]
        mask = arrays["masks"][0]
        names = np.array(["", *(node["symbol"] for node in trees[0]["nodes"][1:])])
        assert np.array_equal(arrays["symbols"][arrays["node_symbols"][0][mask]], names[mask])


def test_npz_masks_have_one_type_though_only_some_need_16_bits(tmp_path, export):
    grammar = generate(tmp_path / "first", "deep", "-n", 1, "--size", 8).with_name("deep.plex")
    grammar.write_text(grammar.read_text().replace("1990", "choice(1, 200)"))
    dataset = generate(tmp_path / "data", grammar, "-n", 6, "--masks", "--split", "train=1")
    masks = [picture(dataset, tree, "masks") for tree in trees_of(dataset, "train")]
    assert {mask.itemsize for mask in masks} == {1, 2}
    with np.load(export(dataset, "npz") / "train.npz") as arrays:
        assert np.array_equal(arrays["masks"], masks)


@pytest.mark.parametrize("name, split", SPLITS)
def test_shards_hold_the_pictures_masks_classes_and_trees(request, export, name, split):
    dataset = request.getfixturevalue(name)
    for sample, tree in zip(
        shards(export(dataset, "webdataset"), split), trees_of(dataset, split), strict=True
    ):
        assert (sample["__key__"], sample["json"]) == (tree["id"], tree)
        assert classes_of(dataset)[sample["cls"]] == tree["label"]
        assert np.array_equal(sample["png"], picture(dataset, tree))
        assert np.array_equal(sample["mask.npy.gz"], picture(dataset, tree, "masks"))


@pytest.mark.parametrize("size, counts", [(10, [10, 10, 4]), (12, [12, 12])])
def test_shards_are_of_the_size_asked_for(policemen, export, size, counts):
    urls = [
        sample["__url__"] for sample in shards(export(policemen, "webdataset", "--shard-size", size), "train")
    ]
    assert [urls.count(url) for url in dict.fromkeys(urls)] == counts


def test_masks_in_shards_are_compressed_as_those_of_a_folder_are(awkward, export):
    """With the first byte stored, which is what keeps ISA-L's bytes the same from run to run."""
    with tarfile.open(export(awkward, "webdataset") / "train-000000.tar") as shard:
        packed = shard.extractfile("000000.mask.npy.gz").read()
    assert packed[10:16] == b"\0\x01\0\xfe\xff" + gzip.decompress(packed)[:1]


@pytest.mark.parametrize("format_name", ["npz", "webdataset"])
def test_no_header_names_the_system(awkward, export, monkeypatch, format_name):
    """On Windows, zipfile goes by sys.platform, and zlib puts 10 in a gzip header's tenth byte."""

    def compress_on_windows(*arguments):
        packed = compress(*arguments)
        return packed[:9] + b"\x0a" + packed[10:]

    here, compress = contents(export(awkward, format_name)), zlib.compress
    monkeypatch.setattr(zlib, "compress", compress_on_windows)
    monkeypatch.setattr(zipfile, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    assert contents(export(awkward, format_name)) == here
