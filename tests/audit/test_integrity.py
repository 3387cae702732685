import shutil

import pytest
from PIL import Image

from polgen.audit.pixels import pixel_digest
from tests.audit.datasets import TOWER, edit_tree, findings_of, generate, report_of
from tests.support import reseal, stored_trees


def test_names_planted_duplicates_by_their_pixels(tmp_path):
    data = generate(tmp_path, TOWER, "-n", 40)
    leaked, repeated, copy, nearly = sorted(data.glob("images/train/tall/*.png"))[:4]
    leak = min(data.glob("images/test/*/*.png"))
    Image.open(leaked).convert("RGBA").save(leak, compress_level=0)
    shutil.copy(repeated, copy)
    picture = Image.open(repeated)
    picture.putpixel((47, 47), (255, 254, 253))
    picture.save(nearly)

    report = report_of(data)
    files, across, within = report["findings"]
    assert set(files["names"]) == {path.relative_to(data).as_posix() for path in (leak, copy, nearly)}
    assert (across["splits"], across["samples"]) == (["train", "test"], sorted([leaked.stem, leak.stem]))
    assert (within["splits"], within["samples"]) == (["train"], [repeated.stem, copy.stem])
    assert leaked.stem in across["message"] and leak.stem in across["message"]
    assert sorted(report["duplicates"]) == sorted([across["samples"], within["samples"]])


def test_polgens_own_pictures_need_no_decoder(tmp_path, monkeypatch):
    (own,) = generate(tmp_path, TOWER, "-n", 1).glob("images/*/*/*.png")
    Image.open(own).save(tmp_path / "copy.bmp")
    expected = pixel_digest((tmp_path / "copy.bmp").read_bytes())
    monkeypatch.delattr(Image, "open")
    assert pixel_digest(own.read_bytes()) == expected


def test_uneven_classes_are_reported_and_are_no_fault(tmp_path):
    data = generate(tmp_path, TOWER.replace("tall = chance(0.5)", "tall = chance(0.1)"), "-n", 60)
    report = report_of(data)
    assert report["findings"] == []
    tall = len(list(data.glob("images/train/tall/*")))
    assert report["balance"]["train"]["classes"] == {"short": 48 - tall, "tall": tall}


def test_a_promised_balance_is_of_the_true_classes(tmp_path):
    data = generate(tmp_path, TOWER, recipe="balance: true\nsplits: {train: {n: 40, label_noise: 0.3}}")
    report, trees = report_of(data), stored_trees(data)
    noisy = sum(tree["label"] != tree["labels"]["kind"] for tree in trees)
    assert report["findings"] == []
    expected = {"samples": 40, "classes": {"short": 20, "tall": 20}, "mislabelled": noisy, "promised": True}
    assert report["balance"]["train"] == expected

    for path in sorted(data.glob("trees/train/tall/*.json"))[:6]:
        edit_tree(path, lambda tree: tree["labels"].update(kind="short"))
    (finding,) = findings_of(report_of(data), "balance")
    assert finding["names"] == ["short", "tall"]


def test_a_wrong_label_where_no_noise_was_asked_for(tmp_path):
    data = generate(tmp_path, TOWER, "-n", 10)
    edit_tree(min(data.glob("trees/train/tall/*.json")), lambda tree: tree["labels"].update(kind="short"))
    reseal(data)
    (finding,) = report_of(data)["findings"]
    assert "'train' has no label noise, but 1 sample is filed under another class" in finding["message"]


def test_a_class_that_train_lacks(tmp_path):
    data = generate(tmp_path, TOWER, recipe="splits: {train: {n: 10, where: tall}, test: {n: 10}}")
    (finding,) = report_of(data)["findings"]
    assert (finding["check"], finding["names"], finding["splits"]) == ("balance", ["short"], ["train"])


RECIPE = """
size: 100
where: width(block) >= 6 and count(spot where color == "white") < 2
splits:
  train: {n: 20, where: 'not (paint == "red" and kind == "tall")'}
  test: {n: 10, where: 'paint == "red" and kind == "tall"'}
"""


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        (lambda tree: tree["globals"].update(paint="navy"), "paint"),
        (lambda tree: tree["labels"].update(kind="short"), "paint"),
        (lambda tree: tree["nodes"][0]["attributes"].update(tall=False), "paint"),
        (lambda tree: tree["nodes"][2].update(bbox=[10, 10, 20, 20]), "width"),  # 4.8 before it was enlarged
    ],
)
def test_conditions_are_checked_in_the_stored_trees(tmp_path, change, broken):
    data = generate(tmp_path, TOWER, recipe=RECIPE)
    assert report_of(data)["checks"]["where"]["status"] == "passed"
    path = min(data.glob("trees/test/*/*.json"))
    edit_tree(path, change)
    (finding,) = findings_of(report_of(data), "where")
    assert (finding["splits"], finding["samples"]) == (["test"], [path.stem])
    assert finding["names"][0].startswith(broken)


def test_a_tree_from_another_split(tmp_path):
    data = generate(tmp_path, TOWER, recipe=RECIPE)
    path = min(data.glob("trees/train/*/*.json"))
    shutil.copy(min(data.glob("trees/test/*/*.json")), path)
    failing, misplaced = findings_of(report_of(data), "where")
    assert failing["samples"] == misplaced["samples"] == [path.stem]


def test_rounding_by_size_fails_no_condition(tmp_path):
    data = generate(tmp_path, TOWER, "-n", 10, "--size", 7, "--where", "width(tower) == 8 and x(block) == 30")
    assert report_of(data)["checks"]["where"]["status"] == "passed"
