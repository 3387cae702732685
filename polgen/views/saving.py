"""Writes a picture in the format that its file's extension names."""

from __future__ import annotations

import os
from io import BytesIO
from pathlib import Path

from PIL import Image

from polgen.errors import Diagnostic, PolgenError
from polgen.files import write_file
from polgen.language.sources import Sources
from polgen.render.png import encode_image

PICTURE_FORMATS: dict[str, tuple[str, dict[str, object]]] = {
    ".png": ("PNG", {}),
    ".jpg": ("JPEG", {"quality": 95, "subsampling": 0}),
    ".jpeg": ("JPEG", {"quality": 95, "subsampling": 0}),
    ".webp": ("WEBP", {"lossless": True}),
    ".gif": ("GIF", {}),
    ".bmp": ("BMP", {}),
    ".tif": ("TIFF", {}),
    ".tiff": ("TIFF", {}),
    ".ppm": ("PPM", {}),
    ".pdf": ("PDF", {"quality": 95, "creationDate": None, "modDate": None}),
}


def check_spares_pixmaps(path: Path, sources: Sources) -> None:
    """Refuses a file that holds a pixmap, and the place beside a grammar where one is first looked for."""
    present = path.read_bytes() if path.is_file() else None
    for file, name in sources.picture_files.items():
        beside = Path(file.span.source.name).parent / file.text
        held = [data for key, data in sources.files.items() if key.partition("/")[0] == name]
        if present in held or os.path.realpath(beside) in (
            os.path.realpath(path),
            os.path.realpath(path.parent),
        ):
            message = f"'{path}' would take the place of the pixmap '{file.text}'"
            raise PolgenError(Diagnostic("out-is-pixmap", message, file.span, "give --out another name"))


def save_picture(picture: Image.Image, path: Path) -> None:
    name, options = PICTURE_FORMATS[path.suffix.lower()]
    encoded = BytesIO()
    if name == "PNG":
        encoded.write(encode_image(picture))
    else:
        try:
            picture.save(encoded, name, **options)
        except (OSError, ValueError, KeyError) as error:
            raise PolgenError(f"cannot write '{path}' as {name}: {error}", hint="try .png") from None
    write_file(path, encoded.getvalue())
