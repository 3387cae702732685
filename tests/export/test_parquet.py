"""Parquet shards, as Hugging Face and pandas read them. The expected values are a folder's files."""

import json

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from PIL import Image

from tests.export.reading import classes_of, picture, trees_of
from tests.export.worlds import generate
from tests.support import run

pytestmark = pytest.mark.full


def check_loads(loaded, dataset):
    splits = json.loads((dataset / "dataset.json").read_bytes())["splits"]
    assert list(loaded) == [name for name, count in splits.items() if count]
    for split, rows in loaded.items():
        assert rows.features["label"].names == classes_of(dataset)
        for row, tree in zip(rows, trees_of(dataset, split), strict=True):
            assert (row["id"], json.loads(row["tree"])) == (tree["id"], tree)
            assert classes_of(dataset)[row["label"]] == tree["label"]
            labels = row.get("labels", {})
            assert {name: value for name, value in labels.items() if value is not None} == tree["labels"]
            assert row["image"].mode == "RGB" and np.array_equal(row["image"], picture(dataset, tree))
            mask = dataset / f"masks/{split}/{tree['label']}/{tree['id']}.png"
            assert ("mask" in row) == mask.exists()
            assert "mask" not in row or np.array_equal(row["mask"], Image.open(mask))


@pytest.mark.parametrize("streaming", [False, True])
@pytest.mark.parametrize("world", ["unmasked", "odd", "awkward", "sparse", "deep"])
def test_every_cell_is_the_folders(request, export, load_dataset, world, streaming):
    dataset = request.getfixturevalue(world)
    check_loads(load_dataset(export(dataset, "parquet", "--shard-size", 7), streaming=streaming), dataset)


def test_classes_that_are_numbers_are_not_taken_for_their_indexes(tmp_path, export, load_dataset):
    flags = ["--size", 16, "--label", "raised_arms", "--where", 'raised_arms != "0"']
    dataset = generate(tmp_path / "data", "policeman", "-n", 20, *flags)
    assert classes_of(dataset) == ["1", "2"]
    for streaming in (False, True):
        check_loads(load_dataset(export(dataset, "parquet"), streaming=streaming), dataset)


def test_an_export_loads_as_what_it_now_is(tmp_path, load_dataset):
    for step, (place, flags, how) in enumerate(
        [
            ("A", ["-n", 4], []),
            ("B", ["-n", 4, "--seed", 1], []),
            ("A", ["-n", 6], ["--resume"]),
            ("A", ["-n", 6, "--seed", 2], ["--overwrite"]),
        ]
    ):
        job, out = ["policeman", "--size", 16, "--split", "a=1", *flags], tmp_path / place / "shards"
        run("export", *job, "--to", "parquet", "--shard-size", 2, "--out", out, *how)
        check_loads(load_dataset(out), generate(tmp_path / f"data{step}", *job))


def test_a_missing_shard_and_an_unfinished_export_do_not_load(unmasked, export, load_dataset, tmp_path):
    from datasets.exceptions import NonMatchingSplitsSizesError

    out = export(unmasked, "parquet", "--shard-size", 7)
    (out / "train-000001.parquet").unlink()
    with pytest.raises(NonMatchingSplitsSizesError):
        load_dataset(out)
    run("export", "policeman", "-n", 9, "--to", "parquet", "--shard", "0/2", "--out", tmp_path / "half")
    with pytest.raises(FileNotFoundError):
        load_dataset(tmp_path / "half")


def test_a_shard_needs_no_card(policemen, export, load_dataset):
    shard, [tree, *_] = export(policemen, "parquet") / "val-000000.parquet", trees_of(policemen, "val")
    row = load_dataset("parquet", data_files=str(shard))["train"][0]
    assert np.array_equal(row["image"], picture(policemen, tree)) and row["mask"].mode == "L"
    assert row["label"] == pd.read_parquet(shard)["label"][0] == tree["label"]


def test_row_groups_are_limited_in_rows_and_in_bytes(tmp_path, monkeypatch):
    def group_sizes(out):
        run("export", "policeman", "-n", 150, "--size", 8, "--split", "a=1", "--to", "parquet", "--out", out)
        file = pq.read_metadata(out / "a-000000.parquet")
        return [file.row_group(index).num_rows for index in range(file.num_row_groups)]

    assert group_sizes(tmp_path / "small") == [100, 50]
    monkeypatch.setattr("polgen.export.parquet._BYTES_IN_A_GROUP", 100)
    assert group_sizes(tmp_path / "large") == [1] * 150
