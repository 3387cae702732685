import json
import math
import shutil

import numpy as np
import pytest
from PIL import Image

from polgen.dataset.reader import DatasetFolder
from polgen.derivation.variation import Variations
from polgen.generation.stored import stored_generator
from polgen.scene import paths
from tests.support import contents, run, stored_trees


@pytest.fixture(scope="module")
def policemen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins") / "source"
    run("generate", "policeman", "-n", 40, "--out", folder, "--size", 96)
    return folder


def pairs(source, out, *flags):
    run("twins", source, "--out", out, *flags)
    originals = stored_trees(source)
    return [(originals[int(twin["twin_of"])], twin) for twin in stored_trees(out)]


def pixels(folder, tree):
    return np.asarray(Image.open(folder / "images" / tree["split"] / tree["label"] / f"{tree['id']}.png"))


def looks(tree):
    nodes = zip(paths(tree), tree["nodes"], strict=True)
    return {
        (path, n["attributes"]["color"], *n["transform"]): n["bbox"] for path, n in nodes if n["rule"] is None
    }


@pytest.mark.full
@pytest.mark.parametrize("flags", [[], ["--keep-label"]])
def test_a_twin_differs_in_one_draw_and_in_pixels_only_where_parts_changed(policemen, tmp_path, flags):
    found = pairs(policemen, tmp_path, *flags)
    generators = [stored_generator(DatasetFolder(folder)) for folder in (policemen, tmp_path)]
    assert len(found) == 40
    run("verify", tmp_path)
    for source, twin in found:
        assert twin["split"] == source["split"] and (twin["label"] == source["label"]) == bool(flags)
        before, after = (
            {
                draw.address: draw
                for draw in Variations(generator.make(int(tree["id"])).derivation).draws
                if draw.is_a_choice
            }
            for generator, tree in zip(generators, (source, twin), strict=True)
        )
        (draw,) = (
            before[address]
            for address in before.keys() & after
            if before[address].value != after[address].value
        )
        assert list(twin["changed"].values()) == [draw.part, draw.name, draw.value, after[draw.address].value]

        differs = (pixels(policemen, source) != pixels(tmp_path, twin)).any(axis=2)
        assert differs.any()
        boxes = looks(source) | looks(twin)
        for moved in looks(source).keys() ^ looks(twin):
            x0, y0, x1, y1 = boxes[moved]
            differs[int(y0) : math.ceil(y1), int(x0) : math.ceil(x1)] = False
        assert not differs.any() or twin["changed"]["draw"] == "background"


def test_change_aims_at_a_global(policemen, tmp_path):
    for source, twin in pairs(policemen, tmp_path, "--keep-label", "--change", "uniform_color"):
        assert twin["globals"]["uniform_color"] != source["globals"]["uniform_color"]
        assert [node["bbox"] for node in twin["nodes"]] == [node["bbox"] for node in source["nodes"]]


@pytest.mark.full
@pytest.mark.parametrize("flags", [["--change", "larm"], ["--change", "head.hat", "--keep-label"]])
def test_change_aims_at_a_part_and_at_the_draws_made_for_it(policemen, tmp_path, flags):
    for source, twin in pairs(policemen, tmp_path, *flags):
        assert all(flags[1] in look[0] for look in looks(source).keys() ^ looks(twin))


def test_samples_with_no_twin_are_counted(plex, tmp_path):
    grammar = plex("""global a = chance(0.5)  global b = chance(0.5)
        nape n { rule r { part bar(flip = a, rotate = 90 if b else 0) } }  start n  label both = a and b""")
    run("generate", grammar, "-n", 40, "--out", tmp_path / "source", "--size", 16)
    printed = run("twins", tmp_path / "source", "--out", tmp_path / "twins").stdout
    with_twin = [tree["id"] for tree in stored_trees(tmp_path / "source") if any(tree["globals"].values())]
    assert [(twin["id"], twin["twin_of"]) for twin in stored_trees(tmp_path / "twins")] == [
        (f"{number:06}", source) for number, source in enumerate(with_twin)
    ]
    assert f"{40 - len(with_twin)} samples of 40 had no such twin" in printed
    assert (
        json.loads((tmp_path / "twins/dataset.json").read_text())["twins"]["without_twin"]
        == 40 - len(with_twin)
        > 0
    )


def test_a_twin_meets_every_condition_and_keeps_the_draws_behind_an_ensure(plex, tmp_path):
    grammar = plex("""nape n { rule r {
            for i in range(3) { part d[i]: disc  place d[i].center at (uniform(0, 80), 0) }
            ensure not has(a: disc, b: disc where overlaps(a, b)) } }
        start n place origin at (20, 20)  label order = x(d[0]) < x(d[1])""")
    run("generate", grammar, "-n", 20, "--out", tmp_path / "source", "--where", "x(d[0]) > 30")
    for source, twin in pairs(tmp_path / "source", tmp_path / "twins"):
        before, after = (
            [node["points"]["center"][0] for node in tree["nodes"][1:]] for tree in (source, twin)
        )
        assert sum(one != other for one, other in zip(before, after, strict=True)) == 1
        assert min(np.diff(sorted(after))) >= 20 and after[0] > 30


@pytest.mark.full
def test_workers_change_no_byte(policemen, tmp_path):
    for workers in (1, 2):
        run("twins", policemen, "--out", tmp_path / str(workers), "--workers", workers)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_clear_refusals(policemen, tmp_path):
    out = ("--out", tmp_path / "out")
    assert "did you mean 'larm'" in run("twins", policemen, *out, "--change", "lram", status=1).stderr
    assert "--keep-label" in run("twins", policemen, *out, "--change", "uniform_color", status=1).stderr
    assert "there is no ''" in run("twins", policemen, *out, "--change", "", status=1).stderr
    run("twins", policemen, "--out", policemen, "--overwrite", status=2)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("damage", [{"nodes": 3}, {"nodes": [3]}, {"globals": {}}])
def test_a_damaged_source_is_named(policemen, tmp_path, damage):
    (path,) = shutil.copytree(policemen, tmp_path / "source").glob("trees/*/*/000000.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | damage))
    assert str(path) in run("twins", tmp_path / "source", "--out", tmp_path / "out", status=1).stderr


def test_a_change_that_no_part_shows_makes_no_twin(plex, tmp_path):
    grammar = plex("""global paint = choice("red", "blue")
        nape n { rule with_disc { part disc(color = paint) }  rule bare { part bar } }  start n""")
    run("generate", grammar, "-n", 12, "--out", tmp_path / "source", "--size", 16)
    found = pairs(tmp_path / "source", tmp_path / "twins", "--keep-label", "--change", "paint")
    assert {source["label"] for source, _ in found} == {"with_disc"} and len(found) < 12
