"""The speed baseline: the loop that a user would write with Pillow. Usage: plain_pillow.py N OUTDIR

Each image is a 256 x 256 figure of twelve tinted, scaled parts, two of them turned, with a JSON file.
"""

import json
import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw

# width, height, x, y, round, turned
PARTS = [
    (110, 26, 73, 214, False, False),
    (14, 44, 108, 170, False, False),
    (14, 44, 134, 170, False, False),
    (70, 36, 93, 134, False, False),
    (56, 70, 100, 64, False, False),
    (32, 34, 112, 30, True, False),
    (40, 20, 108, 10, True, False),
    (48, 14, 56, 50, False, True),
    (48, 14, 156, 50, False, True),
    (14, 14, 44, 44, True, False),
    (14, 14, 200, 44, True, False),
    (30, 30, 200, 10, True, False),
]


def stencil(width: int, height: int, is_round: bool) -> Image.Image:
    big = Image.new("L", (width * 4, height * 4))
    draw = ImageDraw.Draw(big)
    (draw.ellipse if is_round else draw.rectangle)((0, 0, big.width - 1, big.height - 1), fill=255)
    return big.reduce(4)


def main(count: int, out: Path) -> None:
    out.mkdir(parents=True)
    stencils = [stencil(w, h, is_round) for w, h, _, _, is_round, _ in PARTS]
    rng = random.Random(0)
    for index in range(count):
        image = Image.new("RGB", (256, 256), "white")
        nodes = []
        for mask, (w, h, x, y, _, turned) in zip(stencils, PARTS):
            scale, angle = rng.uniform(0.8, 1.2), rng.uniform(-60, 60) if turned else 0
            color = (rng.randrange(256), rng.randrange(256), rng.randrange(256))
            mask = mask.resize((round(w * scale), round(h * scale)), Image.Resampling.BILINEAR)
            if turned:
                mask = mask.rotate(angle, Image.Resampling.BILINEAR, expand=True)
            image.paste(color, (x, y), mask)
            box = [x, y, x + mask.width, y + mask.height]
            nodes.append({"color": color, "scale": scale, "rotate": angle, "bbox": box})
        image.save(out / f"{index:06}.png")
        (out / f"{index:06}.json").write_text(json.dumps({"nodes": nodes}))


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
