"""Writes a picture in the format that its file's extension names."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path

from PIL import Image

from polgen.errors import PolgenError, listing
from polgen.render.png import encode_image

_FORMATS: dict[str, tuple[str, dict[str, object]]] = {
    ".png": ("PNG", {}),
    ".jpg": ("JPEG", {"quality": 95, "subsampling": 0}),
    ".jpeg": ("JPEG", {"quality": 95, "subsampling": 0}),
    ".webp": ("WEBP", {"lossless": True}),
    ".gif": ("GIF", {}),
    ".bmp": ("BMP", {}),
    ".tif": ("TIFF", {}),
    ".tiff": ("TIFF", {}),
    ".ppm": ("PPM", {}),
    ".pdf": ("PDF", {"quality": 95}),
}


def extension_fault(path: Path) -> str | None:
    return None if path.suffix.lower() in _FORMATS else f"'{path}' must end in {listing(_FORMATS, 'or')}"


def save_picture(picture: Image.Image, path: Path) -> None:
    """It is encoded first, so that a failure there leaves any old file as it was."""
    name, options = _FORMATS[path.suffix.lower()]
    encoded = BytesIO()
    if name == "PNG":
        encoded.write(encode_image(picture))
    else:
        try:
            picture.save(encoded, name, **options)
        except (OSError, ValueError, KeyError) as error:
            raise PolgenError(f"cannot write '{path}' as {name}: {error}", hint="try .png") from None
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encoded.getvalue())
