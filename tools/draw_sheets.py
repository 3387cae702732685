"""Makes the sheets in docs/images from freshly generated samples: python -m tools.draw_sheets."""

from __future__ import annotations

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

IMAGES = Path(__file__).parent.parent / "docs" / "images"
GAP = 6
CAPTION_HEIGHT = 26

Captioned = tuple[str, Image.Image]


def samples(world: str, count: int, size: int, *options: str) -> list[Captioned]:
    """A world's first pictures, each with its class."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / world
        polgen = [sys.executable, "-m", "polgen"]
        arguments = ["-n", str(count), "--size", str(size), "--out", str(out), "--workers", "1", *options]
        subprocess.run([*polgen, "generate", world, *arguments], check=True, stdout=subprocess.DEVNULL)
        with (out / "labels.csv").open(encoding="utf-8", newline="") as table:
            return [(row["label"], Image.open(out / row["image"]).copy()) for row in csv.DictReader(table)]


def of_each_class(pictures: list[Captioned], count: int) -> list[Captioned]:
    """`count` pictures of each class, the classes taking turns."""
    classes = sorted({label for label, _ in pictures})
    groups = [[picture for picture in pictures if picture[0] == label] for label in classes]
    return [group[turn] for turn in range(count) for group in groups]


def save_sheet(name: str, pictures: list[Captioned], columns: int) -> None:
    width, height = pictures[0][1].size
    across, down = width + GAP, height + CAPTION_HEIGHT + GAP
    sheet = Image.new("RGB", (columns * across + GAP, -(-len(pictures) // columns) * down), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(max(13, min(width // 12, 17)))
    for index, (caption, picture) in enumerate(pictures):
        x, y = GAP + index % columns * across, GAP + index // columns * down
        sheet.paste(picture, (x, y))
        draw.text((x + width / 2, y + height + CAPTION_HEIGHT / 2), caption, "#222222", font, "mm")
    sheet.save(IMAGES / f"{name}.png", optimize=True)


def tree_of_depth(depth: int) -> Captioned:
    label, picture = samples("tree", 1, 150, "--set", f"depth={depth}", "--seed", str(depth))[0]
    return f"depth {depth}: {label}", picture


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    # This seed's first policemen show most of the poses.
    save_sheet("policemen", of_each_class(samples("policeman", 40, 200, "--seed", "19"), 4), 6)
    save_sheet("street", of_each_class(samples("street", 20, 464), 2)[:4], 2)
    save_sheet("house", of_each_class(samples("house", 80, 112), 1), 8)
    save_sheet("ship", of_each_class(samples("ship", 20, 150), 3), 6)
    save_sheet("policemen12", of_each_class(samples("policemen12", 100, 150), 1), 6)
    save_sheet("tree", [tree_of_depth(depth) for depth in range(1, 7)], 6)
