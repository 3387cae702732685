import numpy as np
from PIL import Image

from tools.draw_pixmaps import PRIMITIVES, pixmaps


def premultiplied(image):
    return np.asarray(image.convert("RGBa"), dtype=float)


def test_the_bundled_pixmaps_are_what_the_script_draws():
    drawn = pixmaps()
    assert sorted(drawn) == sorted(path.name for path in PRIMITIVES.glob("*.png"))
    for name, image in drawn.items():
        with Image.open(PRIMITIVES / name) as bundled:
            assert bundled.size == image.size, name
            # Pillow's releases may set an edge's subpixels differently.
            difference = np.abs(premultiplied(bundled) - premultiplied(image))
        assert difference.mean() < 1, name
        assert difference.max() < 64, name
