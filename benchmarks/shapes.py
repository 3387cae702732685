"""The cost of a picture of 40 shapes and letters, against a script that draws the like with Pillow.

Usage: python benchmarks/shapes.py [--pictures 200] [--rounds 5]
polgen derives, lays out and paints shapes.plex. Pillow draws at 4 x 4 times the size, and reduces.
The two take turns, and the ratio is that of their quickest rounds.
"""

import argparse
import io
import itertools
import math
import random
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import polgen

FINE = 4
COLORS = ("red", "gold", "teal", "blue")


def with_pillow(number: int, font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> Image.Image:
    rng = random.Random(number)
    image = Image.new("RGB", (256 * FINE, 256 * FINE), "white")
    draw = ImageDraw.Draw(image)

    def spot() -> complex:
        return complex(rng.uniform(32, 224), rng.uniform(32, 224))

    def turn(degrees: float) -> complex:
        return complex(math.cos(math.radians(degrees)), -math.sin(math.radians(degrees)))

    def fine(*points: complex) -> list[tuple[float, float]]:
        return [(FINE * point.real, FINE * point.imag) for point in points]

    def polygon(corners: list[complex]) -> None:
        # Many times quicker than `polygon(width=...)`, which makes two pictures of the canvas's size.
        draw.polygon(fine(*corners), rng.choice(COLORS))
        draw.line(fine(*corners, corners[0]), "black", FINE)

    for _ in range(8):
        draw.circle(*fine(spot()), FINE * rng.uniform(6, 20), rng.choice(COLORS), "black", FINE)
        at, half, way = spot(), rng.uniform(6, 20), turn(rng.uniform(0, 90))
        polygon([at + way * corner for corner in (half + 8j, half - 8j, -half - 8j, -half + 8j)])
        at, sides, radius = spot(), rng.randint(3, 6), rng.uniform(6, 20)
        polygon([at + radius * turn(90 + 360 * corner / sides) for corner in range(sides)])
        at = spot()
        draw.line(fine(at, at + 30 * turn(rng.uniform(0, 360))), "black", 2 * FINE)
        draw.text(*fine(spot()), rng.choice("ABCDEFGH"), "black", font, "mm")
    return image.reduce(FINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    grammar, font = polgen.load(Path(__file__).with_suffix(".plex")), ImageFont.load_default(17 * FINE)
    makers = {
        "polgen, pixels": lambda number: grammar.sample(number).image,
        "Pillow, pixels": lambda number: with_pillow(number, font),
        "polgen, as PNG": lambda number: grammar.sample(number).png,
        "Pillow, as PNG": lambda number: with_pillow(number, font).save(io.BytesIO(), "PNG"),
    }
    least = dict.fromkeys(makers, math.inf)
    numbers = itertools.count()  # none comes twice, so no cache has its shapes
    for _ in range(options.rounds):
        for name, make in makers.items():
            start = time.process_time()
            for number in itertools.islice(numbers, options.pictures):
                make(number)
            least[name] = min(least[name], (time.process_time() - start) / options.pictures)
    for name, seconds in least.items():
        print(f"{name}: {1000 * seconds:.2f} ms a picture")
    for form in ("pixels", "as PNG"):
        print(
            f"{form}: polgen takes {least[f'polgen, {form}'] / least[f'Pillow, {form}']:.2f} of Pillow's time"
        )


if __name__ == "__main__":
    main()
