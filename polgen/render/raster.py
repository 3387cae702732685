"""The two things that the painter asks of Pillow for every part.

For parts this small, Pillow's Python layer costs half as much as the pixels do. So its C core is called
directly, but only after it has been seen to give what the public methods give: it is not a promised interface.
"""

from __future__ import annotations

from typing import Any

from PIL import Image, ImageChops

from polgen.geometry import Affine

Box = tuple[int, int, int, int]

_AFFINE = Image.Transform.AFFINE
_NEAREST = Image.Resampling.NEAREST


def _sample(source: Image.Image, size: tuple[int, int], to_source: Affine) -> Image.Image:
    """Looks up each pixel in an RGBA image. Outside it all is clear."""
    return source.transform(size, _AFFINE, to_source, _NEAREST)


def _lay(canvas: Image.Image, layer: Image.Image, box: Box, swatch: Image.Image | None) -> None:
    """Pastes a layer, multiplied by a swatch that is at least as large."""
    tinted = layer if swatch is None else ImageChops.multiply(layer, swatch)
    canvas.paste(tinted, box, tinted)


def _sample_in_core(source: Any, size: tuple[int, int], to_source: Affine) -> Image.Image:
    pixels = Image.core.new("RGBA", size)
    pixels.transform((0, 0, *size), source._im, _AFFINE, to_source, _NEAREST, 1)
    layer: Any = Image.Image()
    layer._im, layer._mode, layer._size = pixels, "RGBA", size
    return layer  # type: ignore[no-any-return]


def _lay_in_core(canvas: Any, layer: Any, box: Box, swatch: Any) -> None:
    tinted = layer._im if swatch is None else layer._im.chop_multiply(swatch._im)
    canvas._im.paste(tinted, box, tinted)


def core_agrees() -> bool:
    source = Image.frombytes("RGBA", (8, 8), bytes(range(256)))

    def result(sample: Any, lay: Any) -> bytes:
        canvas = Image.new("RGB", (9, 9), (9, 99, 199))
        layer = sample(source, (7, 6), (1.1, 0.4, -1.5, -0.4, 1.1, 2))
        lay(canvas, layer, (1, 2, 8, 8), Image.new("RGBA", (8, 8), (200, 100, 50)))
        return canvas.tobytes() + layer.crop((0, 0, 7, 6)).tobytes() + layer.tobytes("raw", "A")  # type: ignore[no-any-return]

    try:
        return result(_sample_in_core, _lay_in_core) == result(_sample, _lay)
    except Exception:
        return False


_USE_CORE = core_agrees()
sample = _sample_in_core if _USE_CORE else _sample
lay = _lay_in_core if _USE_CORE else _lay
