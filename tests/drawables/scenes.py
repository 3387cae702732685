"""Trees made by hand, so that these tests need no grammar."""

import numpy as np

from polgen.drawables import KINDS, Assets
from polgen.geometry import linear_map
from polgen.render.painter import paint


def placed(artwork, at=(0, 0), *, scale=(1, 1), rotate=0, flip=False, file=None, **attributes):
    """A list of one terminal, as the measures take it."""
    a, b, d, e = linear_map(*scale, flip, rotate)
    artwork = Assets({}).kind(artwork) if isinstance(artwork, str) else artwork
    return [(artwork.drawable(attributes, file), (a, b, at[0], d, e, at[1]))]


class Scene:
    def __init__(self, width=64, height=64, files=None, **canvas):
        self.assets = Assets(files or {})
        root = {"id": 0, "parent": None, "rule": "only", "attributes": {"z": 0}, "bbox": None, "points": {}}
        canvas = {"width": width, "height": height, "background": "white", **canvas}
        self.tree = {"canvas": canvas, "nodes": [root], "joints": []}

    def add(
        self, symbol, at=(0, 0), *, scale=(1, 1), rotate=0, flip=False, file=None, parent=0, **attributes
    ):
        """`symbol` is a kind, a file or a folder."""
        artwork = self.assets.kind(symbol) if symbol in KINDS else self.assets.picture(symbol)
        self.assets.artworks[symbol] = artwork
        self.last = placed(artwork, at, scale=scale, rotate=rotate, flip=flip, file=file, **attributes)
        [(drawable, affine)] = self.last
        attributes = {"color": None, "z": 0, **attributes}
        node = {"id": len(self.tree["nodes"]), "parent": parent, "symbol": symbol, "rule": None, "points": {}}
        node |= {"attributes": attributes, "bbox": drawable.box(affine), "transform": list(affine)}
        self.tree["nodes"].append(node | ({"file": file} if file else {}))
        return self

    def add_nape(self):
        self.tree["nodes"].append(self.tree["nodes"][0] | {"id": len(self.tree["nodes"]), "parent": 0})
        return len(self.tree["nodes"]) - 1

    @property
    def box(self):
        return self.tree["nodes"][-1]["bbox"]

    def painting(self):
        return paint(self.tree, self.assets, with_mask=True)

    def pixels(self):
        return np.asarray(self.painting().image).astype(int)

    def darkness(self):
        return 1 - self.pixels()[..., 0] / 255


def random_shape(rng):
    """A kind and its attributes, placed within a canvas of 64 pixels."""
    kind = rng.choice(["circle", "rect", "polygon", "star", "line", "curve"])
    through = [(rng.uniform(-13, 13), rng.uniform(-13, 13)) for _ in range(rng.randint(3, 5))]
    attributes = {
        "circle": {"radius": rng.uniform(3, 18)},
        "rect": {"size": (rng.uniform(4, 26), rng.uniform(4, 26))},
        "polygon": {"sides": rng.randint(3, 8), "radius": rng.uniform(3, 18)},
        "star": {"through": through},
    }.get(kind) or {"through": through, "closed": rng.random() < 0.3}
    return "polygon" if kind == "star" else kind, attributes | {
        "at": (rng.uniform(27, 37), rng.uniform(27, 37)),
        "scale": rng.choice([(1, 1), (0.5, 0.5), (rng.uniform(0.5, 1.1), rng.uniform(0.5, 1.1))]),
        "rotate": rng.choice([0, 90, 2, rng.uniform(0, 360)]),
        "flip": rng.random() < 0.3,
    }
