"""What the painter asks of Pillow for every part.

For parts this small, Pillow's Python layer costs half as much as the pixels do. So its C core is called
directly, but only after it has been seen to give what the public methods give: it is not a promised interface.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from PIL import Image, ImageChops

from polgen.colors import RGB
from polgen.geometry import Affine

Box = tuple[int, int, int, int]
Plane = Any  # an image, in the form that the raster in use works on

_core: Any = getattr(Image, "core", None)
_AFFINE = int(Image.Transform.AFFINE)
_NEAREST = int(Image.Resampling.NEAREST)


@lru_cache(maxsize=256)
def _palette(tint: RGB) -> bytes:
    """Each grey, multiplied by the tint."""
    greys = Image.frombytes("L", (256, 1), bytes(range(256))).convert("RGB")
    return ImageChops.multiply(greys, Image.new("RGB", greys.size, tint)).tobytes()


class PublicRaster:
    def plane(self, image: Image.Image) -> Plane:
        return image

    def image(self, plane: Plane) -> Image.Image:
        return plane  # type: ignore[no-any-return]

    def pixels(self, plane: Plane) -> bytes:
        return self.image(plane).tobytes()

    def sample(self, source: Plane, size: tuple[int, int], to_source: Affine) -> Plane:
        """Looks up each pixel. Outside the source all is 0."""
        return source.transform(size, _AFFINE, to_source, _NEAREST)

    def lay(self, canvas: Plane, color: Plane, alpha: Plane, box: Box, tint: RGB) -> None:
        """Pastes a grey or coloured plane, multiplied by the tint. It may spoil that plane."""
        if color.mode == "L":
            color.putpalette(_palette(tint))
            color = color.convert("RGB")
        else:
            color = ImageChops.multiply(color, Image.new(color.mode, color.size, tint))
        canvas.paste(color, box, alpha)


class CoreRaster(PublicRaster):
    def plane(self, image: Image.Image) -> Plane:
        return image.im

    def image(self, plane: Plane) -> Image.Image:
        image: Any = Image.Image()
        image.im, image._mode, image._size = plane, plane.mode, plane.size
        return image  # type: ignore[no-any-return]

    def pixels(self, plane: Plane) -> bytes:
        width, height = plane.size
        encoder = _core.raw_encoder("L", "L")
        encoder.setimage(plane, (0, 0, width, height))
        return encoder.encode(width * height)[2]  # type: ignore[no-any-return]

    def sample(self, source: Plane, size: tuple[int, int], to_source: Affine) -> Plane:
        plane = _core.new(source.mode, size)
        plane.transform((0, 0, *size), source, _AFFINE, to_source, _NEAREST, 1)
        return plane

    def lay(self, canvas: Plane, color: Plane, alpha: Plane, box: Box, tint: RGB) -> None:
        if color.mode == "L":
            color.putpalette("RGB", "RGB", _palette(tint))
            color = color.convert("RGB")
        else:
            color = color.chop_multiply(_core.fill(color.mode, color.size, tint))
        canvas.paste(color, box, alpha)


def _trial(raster: PublicRaster) -> bytes:
    source = Image.frombytes("RGBA", (8, 8), bytes(range(256)))
    canvas = Image.new("RGB", (9, 9), (9, 99, 199))
    for top, color in enumerate((source, source.getchannel("G"))):
        turn = (1.1, 0.4, -1.5, -0.4, 1.1, 2.0)
        shade, alpha = (
            raster.sample(raster.plane(one), (7, 6), turn) for one in (color, source.getchannel("A"))
        )
        raster.lay(raster.plane(canvas), shade, alpha, (1, top, 8, top + 6), (200, 100, 50))
    return canvas.tobytes() + raster.pixels(alpha.crop((1, 1, 5, 6))) + raster.image(alpha).tobytes()


def _quickest() -> PublicRaster:
    try:
        return CoreRaster() if _trial(CoreRaster()) == _trial(PublicRaster()) else PublicRaster()
    except Exception:
        return PublicRaster()


raster = _quickest()
