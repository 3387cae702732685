import re

import numpy as np
import pytest
from PIL import Image

from polgen.scene import terminals
from tests.support import ROOT, grammar_trees, run, stored_trees

GRAMMARS = ROOT / "grammars"


def at_extremes(world, folder):
    """A copy whose ranges give only their ends, and which keeps what leaves the canvas."""
    for path in GRAMMARS.glob("*.plex"):
        text = re.sub(r"\buniform\(", "choice(", path.read_text(encoding="utf-8"))
        (folder / path.name).write_text(text.replace("canvas {", "canvas { clip = true "), encoding="utf-8")
    return folder / f"{world}.plex"


@pytest.mark.full
@pytest.mark.parametrize(
    ("world", "count"),
    [("policeman", 2000), ("street", 200), ("house", 400), ("ship", 400), ("policemen12", 1000)],
)
def test_the_figure_fits_even_at_the_ends_of_its_ranges(tmp_path, world, count):
    for tree in grammar_trees(at_extremes(world, tmp_path), count):
        left, top, right, bottom = tree["nodes"][0]["bbox"]
        assert 0 <= left < right <= tree["canvas"]["width"]
        assert 0 <= top < bottom <= tree["canvas"]["height"]


@pytest.mark.parametrize("world", ["policeman", "street", "house", "ship", "policemen12", "tree"])
def test_every_symbol_and_rule_is_used(world):
    text = (GRAMMARS / f"{world}.plex").read_text(encoding="utf-8")
    nodes = [node for tree in grammar_trees(world, 100) for node in tree["nodes"]]
    assert set(re.findall(r"^(?:primitive|nape) (\w+)", text, re.M)) <= {node["symbol"] for node in nodes}
    assert set(re.findall(r"^ +rule (\w+)", text, re.M)) <= {node["rule"] for node in nodes}


@pytest.mark.full
@pytest.mark.parametrize("world", ["policeman", "house", "ship", "policemen12", "tree"])
def test_no_joint_gapes_and_no_part_is_much_hidden(tmp_path, world):
    out = tmp_path / world
    run("generate", world, "-n", 60, "--masks", "--workers", 1, "--out", out)
    for tree in stored_trees(out):
        with Image.open(next(out.glob(f"masks/*/*/{tree['id']}.png"))) as image:
            mask = np.asarray(image)
        for joint in tree["joints"]:
            x, y = joint["at"]
            assert mask[int(y), int(x)], joint
        for node in terminals(tree):
            if node["symbol"] not in ("leaf", "branch"):
                assert node["visible"] > 0.55, node
