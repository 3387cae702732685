import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image
from pycocotools import mask as coco_masks
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from polgen.export.polygons import trace_polygons
from polgen.export.rle import encode_runs
from tests.export.reading import picture, trees_of
from tests.export.worlds import generate
from tests.views.figures import write_grammar

pytestmark = pytest.mark.full

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")


def parts_by_name(coco, tree):
    found = coco.loadAnns(coco.getAnnIds(imgIds=[int(tree["id"])]))
    return {tree["nodes"][part["node_id"]]["name"]: part for part in found}


@pytest.mark.parametrize("flags", [[], ["--amodal"], ["--polygons"]])
def test_its_own_annotations_score_full_marks(unmasked, export, flags):
    path = export(unmasked, "coco", *flags) / "val.json"
    for task in ("bbox", "segm", "keypoints"):
        coco = COCO(path)
        detections = [{**part, "score": 1} for part in copy.deepcopy(coco.dataset["annotations"])]
        scoring = COCOeval(coco, coco.loadRes(detections), task)
        scoring.params.kpt_oks_sigmas = np.full(len(coco.cats[1]["keypoints"]), 0.05)
        scoring.evaluate()
        scoring.accumulate()
        scoring.summarize()
        assert scoring.stats[0] == pytest.approx(1), task


@pytest.mark.parametrize(
    "name, split", [("policemen", "test"), ("awkward", "train"), ("deep", "train"), ("odd", "fit")]
)
def test_masks_and_boxes_are_those_of_the_dataset(request, export, name, split):
    dataset = request.getfixturevalue(name)
    path = export(dataset, "coco") / f"{split}.json"
    assert path.read_bytes().isascii()
    coco = COCO(path)
    assert sorted(coco.anns) == list(range(1, len(coco.dataset["annotations"]) + 1))
    for tree, image in zip(trees_of(dataset, split), coco.dataset["images"], strict=True):
        mask, parts = picture(dataset, tree, "masks"), coco.imgToAnns[image["id"]]
        assert (dataset / image["file_name"]).is_file()
        assert (image["height"], image["width"], image["label"]) == (*mask.shape, tree["label"])
        assert [part["node_id"] for part in parts] == sorted(set(np.unique(mask)) - {0})
        for part in parts:
            assert np.array_equal(coco.annToMask(part), mask == part["node_id"])
            assert part["bbox"] == coco_masks.toBbox(part["segmentation"]).tolist()
            assert part["area"] == coco_masks.area(part["segmentation"])
            assert coco.cats[part["category_id"]]["name"] == tree["nodes"][part["node_id"]]["symbol"]


def test_a_hidden_part_has_only_an_amodal_mask_and_one_off_the_canvas_has_none(awkward, export):
    tree = trees_of(awkward, "train")[0]
    assert set(parts_by_name(COCO(export(awkward, "coco") / "train.json"), tree)) == {"cover", "tall"}
    coco = COCO(export(awkward, "coco", "--amodal") / "train.json")
    parts = parts_by_name(coco, tree)
    assert {name: part["occlusion"] for name, part in parts.items()} == {"hidden": 1, "cover": 0, "tall": 0}
    assert (
        0
        < parts["hidden"]["area"]
        == (coco.annToMask(parts["hidden"]) & coco.annToMask(parts["cover"])).sum()
    )


def test_keypoints_are_seen_covered_or_off_the_canvas(awkward, export):
    coco = COCO(export(awkward, "coco", "--amodal") / "train.json")
    tree = trees_of(awkward, "train")[0]
    parts = parts_by_name(coco, tree)

    def point(part, name):
        start = 3 * coco.cats[parts[part]["category_id"]]["keypoints"].index(name)
        return parts[part]["keypoints"][start : start + 3]

    assert point("tall", "center") == [62, 20, 2]
    assert point("tall", "top") == [0, 0, 0]
    assert point("hidden", "center") == pytest.approx([*tree["nodes"][1]["points"]["center"], 1], abs=0.005)
    assert parts["tall"]["num_keypoints"] == 2  # its centre and its left


def test_a_faint_part_hides_nothing(tmp_path, export):
    Image.new("RGBA", (30, 20), (0, 0, 0, 100)).save(tmp_path / "fog.png")
    text = """
        canvas { width = 30  height = 20 }
        primitive fog "fog.png"
        nape day { rule r { part bar  part fog  join bar.center, fog.center } }
        start day
    """
    dataset = generate(tmp_path / "data", write_grammar(tmp_path, text), "-n", 1, "--masks")
    coco, [tree] = COCO(export(dataset, "coco") / "train.json"), trees_of(dataset, "train")
    parts = parts_by_name(coco, tree)
    assert {name: part["area"] for name, part in parts.items()} == {"bar": 200, "fog": 400}
    assert np.array_equal(coco.annToMask(parts["fog"]), picture(dataset, tree, "masks") == 2)
    assert (parts["bar"]["occlusion"], set(parts["bar"]["keypoints"][2::3])) == (0, {2})


@settings(max_examples=150)
@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2)),
    st.lists(st.sampled_from([0, 1, 70]), min_size=4, max_size=4),
)
def test_run_lengths_are_those_of_pycocotools(patch, margins):
    top, bottom, left, right = margins
    whole = np.pad(patch, [(top, bottom), (left, right)])
    expected = coco_masks.encode(np.asfortranarray(whole, np.uint8))["counts"].decode()
    assert encode_runs(patch, left, top, whole.shape[1], whole.shape[0]) == expected


@pytest.mark.parametrize("name, flags", [("policemen", []), ("awkward", ["--amodal"])])
def test_polygons_fill_the_same_pixels_as_run_lengths(request, export, name, flags):
    dataset = request.getfixturevalue(name)
    runs, traced = (
        COCO(export(dataset, "coco", *flags, *more) / "train.json") for more in ([], ["--polygons"])
    )
    for one, other in zip(runs.dataset["annotations"], traced.dataset["annotations"], strict=True):
        assert isinstance(other["segmentation"], list)
        assert np.array_equal(runs.annToMask(one), traced.annToMask(other))
        assert one | {"segmentation": None} == other | {"segmentation": None}


@pytest.mark.parametrize("density", [0.3, 0.6, 0.9])
def test_any_mask_is_filled_again_from_a_polygon_for_each_piece(density):
    from scipy.ndimage import label

    for patch in np.random.default_rng(0).random((60, 9, 14)) < density:
        polygons = trace_polygons(patch, 3, 0)
        filled = coco_masks.decode(coco_masks.merge(coco_masks.frPyObjects(polygons, 11, 17)))
        assert np.array_equal(filled, np.pad(patch, [(0, 2), (3, 0)]))
        assert len(polygons) == label(patch)[1]


def test_a_polygon_has_only_corners_and_is_cut_open_to_its_hole():
    ring = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], bool)
    assert trace_polygons(ring | True, 10, 20) == [[10, 20, 13, 20, 13, 23, 10, 23]]
    assert trace_polygons(ring, 0, 0) == [[0, 0, 1, 0, 1, 2, 2, 2, 2, 1, 1, 1, 1, 0, 3, 0, 3, 3, 0, 3]]
