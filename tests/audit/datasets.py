"""Small worlds of white tiles, and their audits."""

import json

from PIL import Image

from polgen.audit.checks import audit
from polgen.dataset.reader import DatasetFolder
from tests.support import run

# The backdrop's random colour keeps any two pictures apart.
PRELUDE = """
canvas { width = 48  height = 48  background = rgb(randint(0, 99), randint(0, 99), randint(0, 99)) }
primitive tile "tile.png"
"""

# The tall tile is the class; all else is a nuisance.
TOWER = """
global paint = choice("red", "green", "navy")
global size = uniform(0.6, 1.4)
primitive spot "tile.png" { color = choice("white", "yellow")  scale = 0.5 }
nape figure {
    tall = chance(0.5)
    rule only {
        part tower: tile(color = paint, scale_y = 2 if tall else 1)
        part block: tile(scale = size)
        place tower.top at (8, 4)
        place block.center at (30, 12)
        for i in range(randint(0, 2)) {
            part spot[i]: spot
            place spot[i].center at (10 + 12 * i, 36)
        }
    }
}
start figure place origin at (0, 0)
label kind { "tall" when tall  otherwise "short" }
"""


def generate(folder, grammar, *flags, recipe=None):
    """`recipe` is one without its `grammar`."""
    folder.mkdir(exist_ok=True)
    Image.new("RGB", (8, 8), "white").save(folder / "tile.png")
    source = folder / "world.plex"
    source.write_text(grammar if "canvas" in grammar else PRELUDE + grammar, encoding="utf-8")
    if recipe:
        source = folder / "recipe.yaml"
        source.write_text(f"grammar: world.plex\n{recipe}", encoding="utf-8")
    run("generate", source, "--out", folder / "data", "--workers", 1, *flags)
    return folder / "data"


def report_of(dataset):
    return audit(DatasetFolder(dataset, strict=False)).report


def findings_of(report, check):
    return [finding for finding in report["findings"] if finding["check"] == check]


def named(report, role):
    return {feature["name"] for feature in report["features"] if feature["role"] == role}


def edit_tree(path, change):
    tree = json.loads(path.read_bytes())
    change(tree)
    path.write_text(json.dumps(tree))
