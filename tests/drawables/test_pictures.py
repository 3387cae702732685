"""Pixmaps with alpha in their tint, folders, and SVG."""

import base64
import gzip
import io

import numpy as np
import pytest
from PIL import Image

from polgen.drawables import Assets, DrawableError, pictures_in
from tests.drawables.scenes import Scene

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SQUARE = '<rect x="2" y="2" width="4" height="4"/>'
DOCTYPE = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY side "4">]>'


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
    return file.getvalue()


def svg(body=SQUARE, size='width="16" height="8"', before=""):
    return f"{before}<svg {NAMESPACES} {size}>{body}</svg>".encode()


def test_a_tint_with_alpha_fades_a_pixmap():
    scene = Scene(files={"a": png([[[255] * 3]])}).add("a", scale=(8, 8), color="blue")
    scene.add("a", scale=(4, 4), color="#ff000040")
    assert scene.pixels()[1, 1].tolist() == [64, 0, 191]
    assert scene.painting().visible == {1: 1, 2: 0}


def test_a_folder_lists_its_pictures_in_one_order(tmp_path):
    for name in ("b.png", "a10.PNG", "a2.svg", "C.jpg", "README.md", "Thumbs.db", "._b.png"):
        (tmp_path / name).touch()
    (tmp_path / "inner.png").mkdir()
    assert pictures_in(tmp_path) == ["C.jpg", "a10.PNG", "a2.svg", "b.png"]
    with pytest.raises(DrawableError, match="no pictures"):
        pictures_in(tmp_path / "inner.png")


def test_a_node_paints_its_own_file_of_a_folder():
    files = {"f/b.svg": svg(), "f/a.png": png([[[0] * 3]]), "far.png": b""}
    assert Assets(files).picture("f").files == ("f/a.png", "f/b.svg")
    assert Scene(files=files).add("f", file="f/a.png").add("f", file="f/b.svg").darkness().sum() == 17
    with pytest.raises(DrawableError, match=r"in 'f/c\.png', the file is not an image"):
        Assets(files | {"f/c.png": b"no picture at all"}).picture("f")


@pytest.mark.parametrize(
    ("data", "size", "box"),
    [
        (svg(), (16, 8), (2, 2, 6, 6)),
        (svg(size='viewBox="0,0,16,8"'), (16, 8), (2, 2, 6, 6)),
        (svg(size='width="100%" height="100%" viewBox="1 1 16 8" x="5"'), (16, 8), (1, 1, 5, 5)),
        (svg(size='width="32" viewBox="0 0 16 8"'), (32, 16), (4, 4, 12, 12)),
        (svg(size='width="25.4mm" height="36pt" viewBox="0 0 16 8"'), (96, 48), (12, 12, 36, 36)),
        (svg(size=""), (6, 6), (2, 2, 6, 6)),
        (
            svg(SQUARE.replace("4", "&side;"), before=f'\n<?xml version="1.0"?>{DOCTYPE}'),
            (16, 8),
            (2, 2, 6, 6),
        ),
        (svg().replace(NAMESPACES.encode(), b""), (16, 8), (2, 2, 6, 6)),
        (svg().decode().encode("utf-16"), (16, 8), (2, 2, 6, 6)),
        (b"\xef\xbb\xbf" + svg(before="<!-- a remark -->"), (16, 8), (2, 2, 6, 6)),
        (gzip.compress(svg()), (16, 8), (2, 2, 6, 6)),
        (
            svg(
                f"<style>rect {{fill: none}} .on {{fill: red}}</style>{SQUARE}"
                '<rect class="on" width="1" height="1"/>'
            ),
            (16, 8),
            (0, 0, 1, 1),
        ),
        (
            svg(f'<defs><g id="a">{SQUARE}</g></defs><use xlink:href="#a" x="8"/><text> </text>'),
            (16, 8),
            (10, 2, 14, 6),
        ),
        (
            svg(
                f'<image width="4" height="4" href="data:image/png;base64,'
                f'{base64.b64encode(png([[0]])).decode()}"/>'
            ),
            (16, 8),
            (0, 0, 4, 4),
        ),
    ],
    ids=range(14),
)
def test_svg_files_as_they_are_saved(data, size, box):
    scene = Scene(files={"a": data}).add("a")
    assert scene.last[0][0].size == pytest.approx(size)
    assert scene.box == pytest.approx(box, abs=0.01)


@pytest.mark.parametrize("scale", [0.5, 3, 70])
def test_an_svg_is_sharp_at_any_scale(scale):
    scene = Scene(600, 600, {"a": svg('<circle cx="4" cy="4" r="4"/>')}).add(
        "a", (3.3, 3.3), scale=(scale, scale)
    )
    darkness = scene.darkness()
    assert darkness.sum() == pytest.approx(np.pi * 16 * scale**2, rel=0.02)
    row = darkness[int(3.3 + 4 * scale)]
    assert np.count_nonzero((row > 0.1) & (row < 0.9)) <= 3


def test_an_svg_reads_no_other_file(tmp_path):
    (other := tmp_path / "other.png").write_bytes(png([[0]]))
    for element in ("image href", "image xlink:href", "use href", "feImage href"):
        with pytest.raises(DrawableError, match="may read no other file"):
            Assets({"a": svg(f'<{element}="{other}" width="4" height="4"/>')}).picture("a")
    with pytest.raises(DrawableError, match="malformed"):
        Assets({"a": svg("&x;", before=f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{other}">]>')}).picture("a")


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
COPIES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
VAST_PATTERN = f'<pattern id="p" patternUnits="userSpaceOnUse" width="600" height="600">{SQUARE}</pattern>'


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (svg()[:-3], "malformed: unclosed token: line 1"),
        (b"<svgs/>", "not an SVG"),
        (svg(size='width="0" height="8"'), "is 0 x 8 pixels"),
        (svg(size='width="1e999" height="8"'), "a side may be"),
        (svg("<text>Stop</text>"), "has the text 'Stop'.*convert"),
        (svg("<g>" * 200 + "</g>" * 200), "nests more than 100"),
        (svg("<g/>" * 50_001), "more than 50,000 elements"),
        (gzip.compress(svg(" " * 9_000_000), 1), "larger than 8 MB"),
        (svg("&e9;", before=f'<!DOCTYPE svg [<!ENTITY e0 "{"a" * 999}">{ENTITIES}]>'), "8 MB|amplification"),
        pytest.param(
            svg(f'<g id="g0">{SQUARE}</g>{COPIES}'), "cannot be rendered|512 MB", marks=pytest.mark.full
        ),
        pytest.param(
            svg(VAST_PATTERN + '<rect width="9" height="9" fill="url(#p)"/>'),
            "512 MB",
            marks=pytest.mark.full,
        ),
    ],
    ids=range(11),
)
def test_a_malformed_or_huge_svg_is_refused(data, words):
    with pytest.raises(DrawableError, match=words):
        Assets({"a": data}).picture("a")
