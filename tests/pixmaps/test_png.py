import zlib

import numpy as np
import pytest
from PIL import Image

from tests.pixmaps.files import BLUE, RED, chunk, pixels, png, png_file, refusal, saved

both_layouts = pytest.mark.parametrize("interlaced", [False, True])
OPAQUE_KINDS = [(0, 1), (0, 2), (0, 4), (0, 8), (0, 16), (2, 8), (2, 16)]
ORDER = {0: [0, 0, 0], 2: [0, 1, 2], 4: [0, 0, 0, 1], 6: [0, 1, 2, 3]}


def noise(color_type, depth):
    return np.random.default_rng(1).integers(2**depth, size=(11, 13, max(ORDER[color_type]) + 1))


def assert_shows(data, samples, color_type, depth, hidden=None):
    expected = np.full((*samples.shape[:2], 4), 255.0)
    expected[..., : len(ORDER[color_type])] = samples[..., ORDER[color_type]] * 255 / (2**depth - 1)
    if hidden is not None:
        expected[hidden] = 0
    rgba = np.array(pixels(data))
    difference = abs(rgba - expected)
    difference[rgba[..., 3] == 0, :3] = 0
    assert difference.max() < 1


@both_layouts
@pytest.mark.parametrize(("color_type", "depth"), [*OPAQUE_KINDS, (4, 8), (4, 16), (6, 8), (6, 16)])
def test_every_depth_and_colour_type(color_type, depth, interlaced):
    samples = noise(color_type, depth)
    assert_shows(png(samples, depth, color_type, interlaced), samples, color_type, depth)


@both_layouts
@pytest.mark.parametrize(("color_type", "depth"), OPAQUE_KINDS)
def test_a_key_hides_exactly_its_colour(color_type, depth, interlaced):
    samples = noise(color_type, depth)
    key = samples[0, 0].copy()
    samples[0, 1:4] = key
    samples[0, 1, -1] ^= 1
    samples[0, 2, 0] ^= 1 << (depth - 1)
    data = png(samples, depth, color_type, interlaced, chunk(b"tRNS", key.astype(">u2").tobytes()))
    assert_shows(data, samples, color_type, depth, hidden=(samples == key).all(axis=2))


@both_layouts
@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_palettes_with_alpha_for_some_entries(depth, interlaced):
    palette = np.random.default_rng(2).integers(1, 255, size=(2**depth, 4), dtype=np.uint8)
    palette[-1, 3] = 255
    extra = chunk(b"PLTE", palette[:, :3].tobytes()) + chunk(b"tRNS", palette[:-1, 3].tobytes())
    indices = noise(0, depth)[..., 0]
    assert pixels(png(indices, depth, 3, interlaced, extra)) == palette[indices].tolist()


def test_an_interlaced_picture_with_empty_passes():
    assert pixels(png([[RED]], 8, 6, interlaced=True)) == [[RED]]


def test_a_tall_filtered_picture():
    rgba = (np.arange(300 * 7 * 4).reshape(300, 7, 4) % 255 + 1).astype(np.uint8)
    assert pixels(saved(Image.fromarray(rgba), "PNG")) == rgba.tolist()


def test_exif_turns_the_picture():
    exif = Image.Exif()
    exif[274] = 6
    assert pixels(png([[RED, BLUE]], 8, 6, extra=chunk(b"eXIf", exif.tobytes()[6:]))) == [[RED], [BLUE]]


def test_damaged_metadata_is_passed_over():
    extra = chunk(b"tEXt", b"a\0b")[:-4] + bytes(4) + chunk(b"iCCP", b"x") + chunk(b"eXIf", b"junk")
    assert pixels(png([[RED]], 8, 6, extra=extra)) == [[RED]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png([[RED]], 8, 6)[:-20], "the PNG file is truncated"),
        (png([[RED]], 8, 6).replace(b"IDATx", b"IDATy"), "its IDAT chunk fails its checksum"),
        (png_file((1, 2, 8, 0, 0), zlib.compress(b"\0\0")), "too little data for its 1 x 2 pixels"),
        (png_file((1, 1, 8, 0, 0), b"not deflated"), "the PNG file is truncated or damaged"),
        (png_file((1, 1, 3, 0, 0), b""), "header is damaged"),
        (png([[0]], 8, 3), "palette is missing"),
    ],
)
def test_faults_are_named(data, cause):
    assert cause in refusal(data)
