"""Refuses, by name, the sound files of kinds that Pillow decodes wrongly or not at all."""

from __future__ import annotations

import io
import re
import struct
import warnings
from contextlib import suppress

from PIL import Image, TiffTags, UnidentifiedImageError
from PIL import TiffImagePlugin as tiff

from polgen.errors import counted
from polgen.pixmaps.faults import PixmapError

_SAMPLE_FORMATS = {1: "whole numbers", 2: "signed numbers", 3: "floats"}
# None, CCITT's three, LZW, JPEG, Deflate under its two numbers, PackBits and LZMA.
_USUAL_COMPRESSIONS = {1, 2, 3, 4, 5, 7, 8, 32946, 32773, 34925}
_OTHER_COMPRESSIONS = {34712: "JPEG 2000", 34887: "LERC", 50000: "Zstandard", 50001: "WebP", 50002: "JPEG XL"}
_JPEG_FRAME_OF_12_OR_16_BITS = re.compile(rb"\xff[\xc1-\xc3\xc9-\xcb]\x00[\x0b\x11\x14]([\x0c\x10])")


def check_supported(image: Image.Image) -> None:
    """Pillow opens these TIFFs, and gives wrong pixels with no error."""
    if not isinstance(image, tiff.TiffImageFile):
        return
    tags = image.tag_v2
    is_deep = tags.get(tiff.BITSPERSAMPLE, (1,))[0] > 8
    is_unsigned = tags.get(tiff.SAMPLEFORMAT, (1,))[0] == 1
    if tags.get(tiff.COMPRESSION, 1) == 1:
        is_misread = _is_planar(tags) and tags.get(tiff.SAMPLESPERPIXEL, 1) > 1
    else:
        is_misread = tags.prefix == tiff.MM and not is_unsigned
    if is_misread if is_deep else not is_unsigned:
        raise _refusal(_tiff_layout(tags))


def unsupported(data: bytes, error: BaseException) -> PixmapError | None:
    """If the kind of file is why Pillow raised this error."""
    kind = _unsupported_kind(data, error)
    return _refusal(kind) if kind else None


def _refusal(kind: str) -> PixmapError:
    return PixmapError(f"polgen cannot decode {kind}; save it as a PNG")


def _unsupported_kind(data: bytes, error: BaseException) -> str | None:
    if data.startswith(tuple(tiff.PREFIXES)):
        with warnings.catch_warnings(action="error"), suppress(Exception):  # then it is damaged after all
            return _tiff_kind(data, was_opened=not isinstance(error, UnidentifiedImageError))
    elif isinstance(error, UnidentifiedImageError):
        if data.startswith(b"\xff\xd8") and (frame := _JPEG_FRAME_OF_12_OR_16_BITS.search(data)):
            return f"a JPEG of {frame[1][0]} bits a sample"
    elif isinstance(error, NotImplementedError) or str(error).startswith("Unsupported BMP compression"):
        return f"this kind of picture ({str(error).lower()})"
    return None


def _tiff_kind(data: bytes, was_opened: bool) -> str | None:
    if data.startswith(b"MM\0+"):
        return "a BigTIFF with its high bytes first" if struct.unpack_from(">HH", data, 4) == (8, 0) else None
    tags = tiff.ImageFileDirectory_v2(data[: 16 if data[2] == 43 else 8])
    file = io.BytesIO(data)
    file.seek(tags.next)
    tags.load(file)
    starts = tags.get(tiff.STRIPOFFSETS) or tags[tiff.TILEOFFSETS]
    lengths = tags.get(tiff.STRIPBYTECOUNTS) or tags[tiff.TILEBYTECOUNTS]
    is_whole = all(start + length <= len(data) for start, length in zip(starts, lengths, strict=True))
    if not (is_whole and tags[tiff.IMAGEWIDTH] and tags[tiff.IMAGELENGTH]):
        return None
    compression = tags.get(tiff.COMPRESSION, 1)
    if compression not in (_USUAL_COMPRESSIONS if was_opened else tiff.COMPRESSION_INFO):
        return f"a TIFF with the compression {_OTHER_COMPRESSIONS.get(compression, compression)}"
    return None if was_opened and not _is_planar(tags) else _tiff_layout(tags)


def _is_planar(tags: tiff.ImageFileDirectory_v2) -> bool:
    return tags.get(tiff.PLANAR_CONFIGURATION) == 2


def _tiff_layout(tags: tiff.ImageFileDirectory_v2) -> str:
    channels, bits = tags.get(tiff.SAMPLESPERPIXEL, 1), tags.get(tiff.BITSPERSAMPLE, (1,))[0]
    samples = _SAMPLE_FORMATS.get(tags.get(tiff.SAMPLEFORMAT, (1,))[0], "samples")
    spaces = {number: name for name, number in TiffTags.lookup(tiff.PHOTOMETRIC_INTERPRETATION).enum.items()}
    space = spaces.get(tags.get(tiff.PHOTOMETRIC_INTERPRETATION, 0), "unknown colours")
    layout = f"{space}, in planes" if _is_planar(tags) else space
    return f"a TIFF with {counted(channels, 'channel')} of {bits}-bit {samples} ({layout})"
