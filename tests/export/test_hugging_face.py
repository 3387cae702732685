"""Datasets and exports, as Hugging Face loads them. All the loads of one test share a cache."""

import json
import shutil

import numpy as np
import pytest

from polgen import check_answer
from tests.export.reading import classes_of, picture, trees_of
from tests.export.worlds import generate
from tests.support import reseal, run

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


def test_a_dataset_loads_as_what_it_now_is(tmp_path, load_dataset):
    for name in "AB":
        (tmp_path / name).mkdir()
    for name, flags in [
        ("A", ["-n", 4]),
        ("B", ["-n", 4, "--seed", 1]),
        ("A", ["-n", 6, "--resume"]),
        ("A", ["-n", 6, "--overwrite", "--label", "stature"]),
    ]:
        dataset = generate(tmp_path / name / "data", "policeman", "--size", 32, "--split", "a=1", *flags)
        check_loads(dataset, load_dataset, ["a"])


def test_a_missing_picture_is_refused_and_not_remembered(tmp_path, load_dataset):
    from datasets.exceptions import NonMatchingSplitsSizesError

    flags = ["policeman", "-n", 4, "--size", 32, "--split", "a=1"]
    dataset = generate(tmp_path / "data", *flags)
    next(dataset.glob("images/a/*/*.png")).unlink()
    with pytest.raises(NonMatchingSplitsSizesError):
        load_dataset(dataset)
    check_loads(generate(dataset, *flags, "--resume"), load_dataset, ["a"])


def check_chat(loaded, dataset, languages):
    from datasets import Image

    assert set(loaded) == {path.stem for path in dataset.glob("questions/*.jsonl") if path.stat().st_size}
    for split, rows in loaded.items():
        lines = map(json.loads, (dataset / f"questions/{split}.jsonl").read_bytes().splitlines())
        lines = [line for line in lines if line["lang"] in languages]
        for row, line in zip(rows.cast_column("image", Image()), lines, strict=True):
            user, assistant = row["messages"]
            assert (user["role"], [part["type"] for part in user["content"]]) == ("user", ["image", "text"])
            assert user["content"][1]["text"] == row["question"] == line["question"]
            assert (assistant["role"], assistant["content"][0]["text"]) == ("assistant", line["answer"])
            assert (row["id"], row["options"]) == (line["id"], line["options"])
            assert row["image"].filename.endswith(line["image"])
            assert check_answer(line["sentence"], row)


@pytest.mark.parametrize("copies", [True, False])
def test_chat_loads_from_anywhere_as_what_it_now_is(tmp_path, load_dataset, copies):
    def export_and_check(languages):
        flags = ["--lang", languages, *([] if copies else ["--image-root", dataset])]
        run("export", dataset, "--to", "chat", "--out", tmp_path / "chat", "--overwrite", *flags)
        check_chat(load_dataset(tmp_path / "chat"), dataset, languages.split(","))

    dataset = generate(tmp_path / "data", "policeman", "-n", 3, "--split", "fit=2/3,held_out=1/3")
    run("questions", dataset, "--per-image", 2, "--workers", 1)
    export_and_check("en")
    export_and_check("zh")
    run("questions", dataset, "--per-image", 2, "--workers", 1, "--seed", 1)
    export_and_check("zh")


@pytest.mark.parametrize("flags", [[], ["--image-root", "data"]])
def test_chat_loads_where_only_a_later_split_has_options_and_synonyms(
    asked, export, load_dataset, tmp_path, flags
):
    dataset = shutil.copytree(asked, tmp_path / "data")
    added = {"options": ["x", "y"], "answer": "y", "choices": ["y", "x"], "synonyms": {"y": ["why"]}}
    for split in ("train", "val", "test"):
        changes = added if split == "test" else {"options": [], "synonyms": []}
        path = dataset / f"questions/{split}.jsonl"
        lines = [json.dumps(json.loads(line) | changes) + "\n" for line in path.read_bytes().splitlines()]
        path.write_text("".join(lines))
    reseal(dataset)
    loaded = load_dataset(export(dataset, "chat", *flags))
    found = [[loaded[split][0][key] for key in ("options", "choices", "synonyms")] for split in loaded]
    assert found == [[[], None, []], [[], None, []], [["x", "y"], ["y", "x"], [["y", "why"]]]]


def rounded(tree):
    """The client keeps ten decimals of a number in JSON."""
    return json.loads(json.dumps(tree), parse_float=lambda text: pytest.approx(float(text), abs=1e-9))


def test_shards_load_by_their_card_as_what_they_now_are(odd, tmp_path, load_dataset):
    first, second = (
        generate(tmp_path / f"data{seed}", "awkward", "-n", 2, "--masks", "--seed", seed) for seed in (0, 1)
    )
    for dataset in (odd, first, second):
        run(
            "export",
            dataset,
            "--to",
            "webdataset",
            "--out",
            tmp_path / "shards",
            "--overwrite",
            "--shard-size",
            7,
        )
        for split, rows in load_dataset(tmp_path / "shards").items():
            for row, tree in zip(rows, trees_of(dataset, split), strict=True):
                assert row["json"] == rounded(tree)
                assert rows.features["cls"].names[row["cls"]] == tree["label"]
                assert np.array_equal(row["png"], picture(dataset, tree))
                assert np.array_equal(row["mask.npy.gz"], picture(dataset, tree, "masks"))


def test_with_trees_as_text_shards_load_without_their_card(tmp_path, export, load_dataset):
    grammar = generate(tmp_path / "first", "deep", "-n", 1, "--size", 8).with_name("deep.plex")
    grammar.write_text(grammar.read_text().replace("1990", "choice(1, 1, 1, 1, 1, 1, 200)"))
    dataset = generate(tmp_path / "data", grammar, "-n", 16, "--masks", "--split", "train=1")
    trees = trees_of(dataset, "train")
    masks = [picture(dataset, tree, "masks") for tree in trees]
    assert [max(mask.itemsize for mask in some) for some in (masks[:5], masks[5:])] == [1, 2]
    out = export(dataset, "webdataset", "--tree-as-text")
    for loaded in (load_dataset("webdataset", data_files=str(out / "train-*.tar")), load_dataset(out)):
        assert [json.loads(text) for text in loaded["train"]["tree.txt"]] == trees
        assert np.array_equal(list(loaded["train"]["mask.npy.gz"]), masks)
