"""The formats that Pillow decodes, and the way from its images to RGBA."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

from polgen.geometry import MAX_SIDE
from polgen.pixmaps.faults import PixmapError, check_size
from polgen.pixmaps.pixmap import Pixels, blank, strips
from polgen.pixmaps.unsupported import check_supported, unsupported

# Only formats that Pillow decodes itself. It hands EPS to Ghostscript and WMF to Windows, and an IPTC
# file may wrap either. Those with a weak signature or none come last. PPM is here for its floats.
_FORMATS = (
    *("GIF", "JPEG", "BMP", "TIFF", "WEBP", "AVIF", "JPEG2000", "QOI", "PSD", "ICNS", "DDS", "BLP", "FTEX"),
    *("FITS", "PPM", "SUN", "SGI", "MSP", "PIXAR", "XVTHUMB", "DCX", "PCX", "CUR", "ICO", "DIB", "FLI"),
    *("GBR", "MCIDAS", "IM", "IMT", "PCD", "SPIDER", "TGA"),
)

_BITS_PER_SAMPLE, _PHOTOMETRIC, _SAMPLE_FORMAT = 258, 262, 339  # TIFF tags
_WHITE_IS_ZERO, _SIGNED = 0, 2


def read_with_pillow(data: bytes) -> tuple[Pixels, bool]:
    """The first frame, turned as its EXIF says, and whether the format is lossy."""
    Image.init()
    try:
        with decoding("image"):
            image = Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])
        with image, decoding(image.format or "image"):
            check_size(*image.size)
            check_supported(image)
            image.load()
            check_size(*image.size)  # an icon's directory need not agree with the picture inside
            is_lossy = _is_lossy(image, data)
            turn_upright(image)
            return to_rgba(image), is_lossy
    except PixmapError as error:
        raise (error.__cause__ and unsupported(data, error.__cause__)) or error from None


def _is_lossy(image: Image.Image, data: bytes) -> bool:
    if image.format == "WEBP":
        return b"VP8L" not in data
    return image.format in ("JPEG", "MPO", "AVIF") or "jpeg" in str(image.info.get("compression"))


@contextmanager
def decoding(kind: str) -> Iterator[None]:
    """Keeps Pillow strict and quiet, and turns its failures into PixmapError."""
    # Training scripts often set this for the whole process; half a picture would then pass as whole.
    was_lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            yield
    except PixmapError:
        raise
    except UnidentifiedImageError as error:
        raise PixmapError("the file is not an image in a known format, or its header is damaged") from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PixmapError(f"the picture is too large: the limit is {MAX_SIDE} pixels a side") from None
    except Exception as error:  # the decoders raise a dozen kinds between them
        raise PixmapError(f"the {kind} file is truncated or damaged") from error
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = was_lenient


def turn_upright(image: Image.Image) -> None:
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except MemoryError:
        raise
    except Exception:  # damaged metadata does not spoil the pixels
        return


def to_rgba(image: Image.Image) -> Pixels:
    rgba = blank(*image.size)
    is_deep_grey = image.mode[0] in "IF"  # which `convert` would clip at 255
    for rows in strips(image.height):
        strip = image.crop((0, rows.start, image.width, rows.stop))
        if is_deep_grey:
            rgba[rows, :, :3] = _grey_levels(strip, image)[..., None]
            rgba[rows, :, 3] = 255
        else:
            rgba[rows] = np.asarray(strip.convert("RGBA"))
    return rgba


def _grey_levels(strip: Image.Image, image: Image.Image) -> Pixels:
    """Floats run from 0 to 1, and whole numbers from 0 to the most that their bits hold."""
    samples = np.asarray(strip)
    tags = getattr(image, "tag_v2", {})
    if image.mode == "F":
        white = 1
    elif tags.get(_SAMPLE_FORMAT, (1,))[0] == _SIGNED:
        white = 2 ** (tags[_BITS_PER_SAMPLE][0] - 1) - 1
    else:
        white = 2 ** tags.get(_BITS_PER_SAMPLE, (16,))[0] - 1
        samples = samples.astype(np.uint32)
    shares = np.nan_to_num(samples / white).clip(0, 1)
    if tags.get(_PHOTOMETRIC) == _WHITE_IS_ZERO:
        shares = 1 - shares
    levels: Pixels = np.rint(shares * 255).astype(np.uint8)
    return levels
