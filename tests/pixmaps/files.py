"""Small picture files, written byte by byte from the formats' specifications."""

import io
import struct
import zlib

import numpy as np
import pytest

from polgen.pixmaps import PixmapError, read_pixmap

RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
BLACK, WHITE = [0, 0, 0, 255], [255, 255, 255, 255]

# The pass that each pixel of an 8 x 8 tile belongs to.
ADAM7 = ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"]


def pixels(data, transparent=None):
    return read_pixmap(data, transparent).rgba.tolist()


def refusal(data):
    with pytest.raises(PixmapError) as caught:
        read_pixmap(data)
    return str(caught.value)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def xpm(*lines):
    body = ",\n".join(f'"{line}"' for line in lines)
    return f"/* XPM */\nstatic char *picture[] = {{\n{body}\n}};\n".encode("latin-1")


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png_file(header, stream, extra=b""):
    """`header` is width, height, depth, colour type and interlace."""
    fields = struct.pack(">2I5B", *header[:4], 0, 0, header[4])
    parts = chunk(b"IDAT", stream[:5]) + chunk(b"IDAT", stream[5:])
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", fields) + extra + parts + chunk(b"IEND", b"")


def png(samples, depth, color_type, interlaced=False, extra=b""):
    samples = np.atleast_3d(samples)
    height, width, _ = samples.shape
    lines = list(samples)
    if interlaced:
        lines = [
            samples[v, [u for u in range(width) if ADAM7[v % 8][u % 8] == turn]]
            for turn in "1234567"
            for v in range(height)
        ]
    scanlines = b"".join(b"\0" + _packed(line.ravel(), depth) for line in lines if line.size)
    return png_file((width, height, depth, color_type, interlaced), zlib.compress(scanlines), extra)


def _packed(samples, depth):
    return np.packbits([int(bit) for sample in samples for bit in f"{sample:0{depth}b}"]).tobytes()


def tiff(order, width, bits, photometric, row, channels=1, sample_format=1, more=()):
    """One uncompressed row; `order` is "<" or ">"."""
    tags = {256: width, 257: 1, 258: bits, 259: 1, 262: photometric, 273: 8, 277: channels, 278: 1}
    tags = dict(sorted((tags | {279: len(row), 339: sample_format} | dict(more)).items()))
    entries = b"".join(struct.pack(order + "HHIH2x", tag, 3, 1, value) for tag, value in tags.items())
    head = {"<": b"II", ">": b"MM"}[order] + struct.pack(order + "HI", 42, 8 + len(row))
    return head + row + struct.pack(order + "H", len(tags)) + entries + bytes(4)
