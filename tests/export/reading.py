"""Reads datasets and legends without polgen's help."""

import numpy as np
import yaml
from PIL import Image

from tests.support import contents, stored_trees


def legend(out):
    return yaml.safe_load((out / "polgen-export.yaml").read_bytes())


def trees_of(dataset, split):
    return [tree for tree in stored_trees(dataset) if tree["split"] == split]


def classes_of(dataset):
    return sorted({tree["label"] for tree in stored_trees(dataset)})


def picture(dataset, tree, kind="images"):
    with Image.open(dataset / kind / tree["split"] / tree["label"] / f"{tree['id']}.png") as image:
        return np.asarray(image)


def joined_pairs(tree):
    """The ids of terminals that share a joint, both ways round."""
    ends = [
        [end for end, _ in joint["ends"] if tree["nodes"][end]["rule"] is None] for joint in tree["joints"]
    ]
    return {(one, other) for shared in ends for one in shared for other in shared if one != other}


def format_files(out):
    """An export's files, less the record of its grammar and the list of sums, which has that record."""
    own = ("polgen-source", "polgen-export.sha256")
    return {name: data for name, data in contents(out).items() if not name.startswith(own)}
