"""COCO: an annotation for each terminal, with its box, its mask and its points."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from polgen.drawables import Assets
from polgen.export.formats import ExportOptions
from polgen.export.job import Job, Legend, numbered
from polgen.export.json_lists import ascii_json, write_json
from polgen.export.polygons import trace_polygons
from polgen.export.rle import encode_runs
from polgen.raster.loops import cover
from polgen.render.painter import Mask, whole_masks
from polgen.sample import Sample
from polgen.scene import Node, Tree

_COVERED, _SEEN = 1, 2


def write(job: Job) -> Legend:
    assets = job.source.assets
    # One list for all categories, since COCOeval has one sigma for each place in it.
    keypoints = sorted(
        {point for name in assets.artworks for point in job.source.grammar.symbols[name].points}
    )
    describer = _PartDescriber(assets, numbered(sorted(assets.artworks), 1), numbered(keypoints), job.options)
    masks = "amodal" if job.options.amodal else "visible"
    fields = {
        "info": {"description": f"Parts of {job.source.manifest['grammar']}, with {masks} masks"},
        "licenses": [],
        "categories": [
            {"id": number, "name": name, "supercategory": "part", "keypoints": keypoints, "skeleton": []}
            for name, number in describer.categories.items()
        ],
    }
    for split in job.source.splits:
        with TemporaryFile(dir=job.stage) as images:
            annotations = _annotations(job.results(describer, split), images)
            lists = [("annotations", annotations), ("images", _lines(images))]
            write_json(job.path(f"{split}.json"), fields, lists)
    return {"masks": masks, "categories": describer.categories, "keypoints": keypoints}


def _annotations(results: Iterator[tuple[bytes, list[bytes]]], images: IO[bytes]) -> Iterator[bytes]:
    """Gives them their ids, and puts the images by."""
    number = 0  # COCOeval takes an id of 0 for no match, so the first is 1
    for image, parts in results:
        images.write(image + b"\n")
        for annotation in parts:
            number += 1
            yield b'{"id":%d,%s' % (number, annotation[1:])


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    yield from map(bytes.rstrip, file)


@dataclass
class _PartDescriber:
    assets: Assets
    categories: dict[str, int]
    keypoints: dict[str, int]
    options: ExportOptions

    def __call__(self, sample: Sample) -> tuple[bytes, list[bytes]]:
        tree = sample.tree
        image = {
            "id": int(sample.id),
            "file_name": sample.image_path,
            "width": tree["canvas"]["width"],
            "height": tree["canvas"]["height"],
            "label": tree["label"],
            "labels": tree["labels"],
        }
        if "twin_of" in tree:
            image["twin_of"] = tree["twin_of"]
        parts = sorted(self._parts(tree), key=lambda part: part["node_id"])
        return ascii_json(image), [ascii_json({"image_id": image["id"], **part}) for part in parts]

    def _parts(self, tree: Tree) -> Iterator[dict[str, Any]]:
        width, height = tree["canvas"]["width"], tree["canvas"]["height"]
        layers = []
        front = np.zeros((height, width), np.uint16)  # the layer seen at each pixel, counted from 1
        hiding = front.copy()  # the same, less the veils
        for layer, (node, (pixels, box, _, is_veil), whole) in enumerate(whole_masks(tree, self.assets), 1):
            layers.append((node, box, whole))
            cover(front, pixels, box[0], box[1], layer, is_veil)
            if not is_veil:
                cover(hiding, pixels, box[0], box[1], layer, False)
        for layer, (node, (x0, y0, x1, y1), whole) in enumerate(layers, 1):
            seen = front[y0:y1, x0:x1] == layer
            patch = whole if self.options.amodal else seen
            rows, columns = np.flatnonzero(patch.any(1)).tolist(), np.flatnonzero(patch.any(0)).tolist()
            if not rows:
                continue
            keypoints = self._keypoints(node, hiding, layer)
            yield {
                "category_id": self.categories[node["symbol"]],
                "bbox": [x0 + columns[0], y0 + rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1],
                "area": int(np.count_nonzero(patch)),
                "iscrowd": 0,
                "segmentation": trace_polygons(patch, x0, y0)
                if self.options.polygons
                else {"size": [height, width], "counts": encode_runs(patch, x0, y0, width, height)},
                "keypoints": keypoints,
                "num_keypoints": sum(map(bool, keypoints[2::3])),
                "node_id": node["id"],
                "color": node["attributes"]["color"],
                "occlusion": round(1 - int(np.count_nonzero(seen)) / int(np.count_nonzero(whole)), 4),
            }

    def _keypoints(self, node: Node, hiding: Mask, layer: int) -> list[float]:
        height, width = hiding.shape
        found: list[float] = [0] * (3 * len(self.keypoints))
        for name, (x, y) in node["points"].items():
            if 0 <= x <= width and 0 <= y <= height:
                is_covered = hiding[min(int(y), height - 1), min(int(x), width - 1)] > layer
                start = 3 * self.keypoints[name]
                found[start : start + 3] = round(x, 2), round(y, 2), _COVERED if is_covered else _SEEN
        return found
