import re
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from polgen.pixmaps import PixmapError, read_pixmap
from tests.pixmaps.files import BLUE, CLEAR, RED, chunk, pixels, png, png_file, refusal, saved, xpm
from tests.pixmaps.test_xpm import FORMS


@pytest.mark.parametrize(
    "data",
    [
        png([[RED, [255, 0, 1, 255], BLUE]], 8, 6),
        xpm("3 1 3 1", "a c red", "b c #ff0001", "c c blue", "abc"),
        b"P3 3 1 255 255 0 0 255 0 1 0 0 255",
        saved(Image.frombytes("RGB", (3, 1), b"\xff\0\0\xff\0\1\0\0\xff"), "BMP"),
    ],
)
def test_transparent_hides_exactly_one_colour(data):
    assert pixels(data, transparent=(255, 0, 0)) == [[CLEAR, [255, 0, 1, 255], BLUE]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"a shopping list\n", "not an image"),
        (b'# a grammar\nprimitive head "head.png"', "not an image"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", "PostScript"),
        (b"%PDF-1.4", "PDF"),
        (b'<?xml version="1.0"?>\n<svg/>', "SVG"),
        (b"<!DOCTYPE html>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_other_files_are_named_for_what_they_are(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize("size", [(8193, 1), (1, 8193), (10000, 10000), (60000, 60000)])
@pytest.mark.filterwarnings("error")
def test_a_side_too_long_is_refused_from_the_header_alone(size):
    headers = [
        png_file((*size, 8, 6, 0), b""),
        xpm("{} {} 1 1".format(*size)),
        b"P6 %d %d 255\n" % size,
        b"P4 %d %d\n" % size,
        b"#define a_width %d\n#define a_height %d\n" % size,
        b"BM" + struct.pack("<I4xIIiiHH24x", 54, 54, 40, *size, 1, 24),
        b"GIF89a" + struct.pack("<HH3x", *size) + b"," + struct.pack("<4xHHx", *size) + b"\2",
    ]
    for header in headers:
        assert "the limit is 8192" in refusal(header)


@pytest.mark.full
def test_the_largest_picture_is_read_quietly_and_within_a_gigabyte():
    packer = zlib.compressobj(1)
    stream = b"".join(packer.compress(b"\0" + b"\xff" * 8192 * 4) for _ in range(8192)) + packer.flush()
    program = (
        "import resource, sys; from polgen.pixmaps import read_pixmap;"
        "resource.setrlimit(resource.RLIMIT_DATA, (900 << 20, 900 << 20));"
        "print(read_pixmap(sys.stdin.buffer.read()).ink_box)"
    )
    data = png_file((8192, 8192, 8, 6, 0), stream)
    command = [sys.executable, "-W", "error", "-c", program]
    done = subprocess.run(command, input=data, capture_output=True, env={"OPENBLAS_NUM_THREADS": "1"})
    assert (done.stdout, done.stderr) == (b"(0.0, 0.0, 8192.0, 8192.0)\n", b"")


NOISE = np.random.default_rng(0).integers(4, size=(5, 6, 3))
PNGS = [
    png(NOISE, 16, 2, True, chunk(b"tRNS", bytes(6))),
    png(NOISE[..., 0], 2, 0, False, chunk(b"tRNS", bytes(2))),
    png(NOISE[..., 0], 4, 3, False, chunk(b"PLTE", bytes(range(12))) + chunk(b"tRNS", b"\0\x80")),
]
OTHERS = [
    b"P1 3 2 100 011",
    b"P3 1 1 300 1 2 3",
    b"P5 2 1 1000\n\0\1\2\3",
    b"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nENDHDR\nab",
    b"#define a_width 3\n#define a_height 2\nchar a_bits[] = {0x01, 0x02};",
    *(saved(Image.fromarray(NOISE.astype(np.uint8)), kind) for kind in ("GIF", "BMP", "JPEG")),
]
PIECES = st.binary(max_size=3) | st.sampled_from(
    [b'"', b"/*", b"\\", b"\n", b" ", b"0", b"9" * 12, b"#", b"-"]
)
EDITS = st.lists(
    st.tuples(st.integers(0, 999), st.sampled_from([0, 1, 1, 2, 999]), PIECES), min_size=1, max_size=3
)
seeded = settings(max_examples=400)


def edited(data, edits):
    for place, length, piece in edits:
        start = place % (len(data) + 1)
        data = data[:start] + piece + data[start + length :]
    return data


def assert_read_or_refused(data):
    try:
        pixmap = read_pixmap(data)
    except PixmapError as error:
        assert re.fullmatch("[^A-Z].{8,300}", str(error))
        assert str(error).isprintable()
    else:
        assert (pixmap.rgba.shape, pixmap.rgba.dtype) == ((pixmap.height, pixmap.width, 4), np.uint8)


@pytest.mark.full
@pytest.mark.parametrize("files", [list(FORMS.values()), PNGS, OTHERS], ids=["xpm", "png", "others"])
@seeded
@given(number=st.integers(0, 99), edits=EDITS)
def test_a_mutated_file_is_read_or_refused(files, number, edits):
    assert_read_or_refused(edited(files[number % len(files)], edits))


@seeded
@given(st.sampled_from(PNGS), st.integers(0, 99), EDITS)
def test_a_mutated_png_with_sound_checksums_is_read_or_refused(data, number, edits):
    chunks, start = [], 8
    while start < len(data):
        length = int.from_bytes(data[start : start + 4])
        chunks.append([data[start + 4 : start + 8], data[start + 8 : start + 8 + length]])
        start += length + 12
    victim = chunks[number % len(chunks)]
    victim[1] = edited(victim[1], edits)
    assert_read_or_refused(data[:8] + b"".join(chunk(*parts) for parts in chunks))
