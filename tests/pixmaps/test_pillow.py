import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile

from polgen.pixmaps import PixmapError, read_pixmap
from polgen.pixmaps.pillow import read_with_pillow
from tests.pixmaps.files import BLACK, BLUE, CLEAR, RED, WHITE, pixels, refusal, saved, tiff

NOISE = Image.fromarray(np.random.default_rng(0).integers(256, size=(32, 32, 3), dtype=np.uint8))


def picture(*rows):
    return Image.fromarray(np.array(rows, np.uint8))


@pytest.mark.parametrize("kind", ["BMP", "GIF", "TIFF", "TGA", "PCX", "SGI", "JPEG2000"])
def test_opaque_formats(kind):
    rows = [[RED, BLUE], [WHITE, BLACK]]
    assert pixels(saved(picture(*rows).convert("RGB"), kind)) == rows


@pytest.mark.parametrize("kind", ["TIFF", "TGA", "WEBP", "ICO"])
def test_formats_with_alpha(kind):
    rows = [[RED, CLEAR], [[0, 0, 255, 128], BLUE]]
    assert pixels(saved(picture(*rows), kind, lossless=True, sizes=[(2, 2)])) == rows


def test_a_gif_gives_its_first_frame_with_its_transparency():
    frames = [Image.frombytes("P", (2, 1), indices) for indices in (b"\0\1", b"\2\2")]
    for frame in frames:
        frame.putpalette([255, 0, 0, 0, 255, 0, 0, 0, 255])
    data = saved(frames[0], "GIF", transparency=1, save_all=True, append_images=frames[1:], optimize=False)
    assert pixels(data) == [[RED, CLEAR]]


def test_a_bmp_with_an_alpha_mask():
    info = struct.pack("<IiiHHI20x4I52x", 108, 2, 1, 1, 32, 3, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    data = b"BM" + struct.pack("<I4xI", 130, 122) + info + bytes([0, 0, 255, 255, 255, 0, 0, 128])
    assert pixels(data) == [[RED, [0, 0, 255, 128]]]


@pytest.mark.parametrize("kind", ["BMP", "TIFF", "PNG"])
def test_other_one_bit_formats_are_black_and_white(kind):
    pixmap = read_pixmap(saved(Image.frombytes("1", (2, 1), b"\x80"), kind))
    assert (pixmap.rgba.tolist(), pixmap.is_stencil) == ([[WHITE, BLACK]], False)


@pytest.mark.parametrize(
    "data",
    [
        tiff("<", 2, 16, 1, struct.pack("<2H", 13107, 65535)),
        tiff(">", 2, 16, 1, struct.pack(">2H", 13107, 65535)),
        tiff("<", 2, 16, 0, struct.pack("<2H", 52428, 0)),
        tiff("<", 2, 16, 1, struct.pack("<2h", 6553, 32767), sample_format=2),
        tiff("<", 2, 12, 1, b"\x33\x3f\xff\0"),
        tiff("<", 2, 32, 1, struct.pack("<2I", 0x33333333, 0xFFFFFFFF)),
        tiff("<", 2, 32, 1, struct.pack("<2f", 0.2, 7), sample_format=3),
        tiff(">", 2, 16, 2, struct.pack(">6H", *[13107] * 3, *[65535] * 3), channels=3),
        b"Pf\n2 1\n-1.0\n" + struct.pack("<2f", 0.2, 1),
    ],
)
def test_deep_samples_are_scaled_and_not_clipped(data):
    assert pixels(data) == [[[51, 51, 51, 255], WHITE]]


def test_a_cmyk_jpeg():
    rgba = np.array(pixels(saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG", quality=100)))
    assert abs(rgba - RED).max() <= 2


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "WEBP"])
def test_exif_turns_the_picture_once(kind):
    exif = Image.Exif()
    exif[274] = 6  # a quarter turn clockwise, so the left goes to the top
    image = picture(*[[RED] * 16 + [BLUE] * 16] * 16).convert("RGB")
    rgba = np.array(pixels(saved(image, kind, exif=exif)))
    assert rgba.shape == (32, 16, 4)
    assert abs(rgba[[0, -1], 0] - [RED, BLUE]).max() <= 8


@pytest.mark.parametrize("kind", ["BMP", "GIF", "JPEG", "TIFF", "TGA", "WEBP"])
def test_half_a_file_is_refused_though_pillow_was_told_to_be_lenient(kind, monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    data = saved(NOISE, kind)
    assert "truncated or damaged" in refusal(data[: len(data) * 3 // 4])
    assert ImageFile.LOAD_TRUNCATED_IMAGES


def test_postscript_never_reaches_pillows_reader():
    with pytest.raises(PixmapError, match="not an image in a known format"):
        read_with_pillow(saved(NOISE, "EPS"))


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (tiff("<", 1, 64, 1, bytes(8), sample_format=3), "a TIFF with 1 channel of 64-bit floats"),
        (tiff(">", 1, 32, 2, bytes(12), 3, sample_format=3), "a TIFF with 3 channels of 32-bit floats (RGB)"),
        (tiff("<", 1, 16, 1, bytes(16), 8), "a TIFF with 8 channels of 16-bit whole numbers"),
        (tiff("<", 2, 8, 1, bytes(2), more={259: 34887}), "a TIFF with the compression LERC"),
        (b"MM\0+\0\x08\0\0" + struct.pack(">Q", 16) + bytes(16), "a BigTIFF with its high bytes first"),
        (saved(NOISE, "JPEG").replace(b"\xff\xc0\0\x11\x08", b"\xff\xc1\0\x11\x0c"), "a JPEG of 12 bits"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC pictures"),
        # Pillow gives wrong pixels for these.
        (tiff("<", 2, 8, 1, b"\0\x7f", sample_format=2), "a TIFF with 1 channel of 8-bit signed numbers"),
        (tiff("<", 1, 16, 2, bytes(6), 3, more={284: 2}), "a TIFF with 3 channels of 16-bit whole numbers"),
        (
            tiff(">", 1, 32, 1, zlib.compress(struct.pack(">f", 0.2)), sample_format=3, more={259: 8}),
            "a TIFF with 1 channel of 32-bit floats",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sound_file_that_cannot_be_decoded_is_named_and_not_called_damaged(data, kind):
    assert refusal(data).startswith(f"polgen cannot decode {kind}")


@pytest.mark.parametrize(
    "data",
    [
        tiff("<", 1, 64, 1, bytes(8), sample_format=3)[:-30],
        tiff("<", 1, 64, 1, bytes(8), sample_format=3, more={279: 5000}),
        tiff("<", 2, 8, 1, b"not deflated", more={259: 8}),
    ],
)
def test_a_damaged_tiff_is_called_so(data):
    assert "damaged" in refusal(data)
