"""Pixels, boxes and masks against values worked out on paper."""

import io

import numpy as np
import pytest
from PIL import Image

from polgen.raster import textures
from polgen.render.painter import paint
from polgen.render.png import encode_image, encode_mask, encode_painting
from tests.render.loops import use_numpy
from tests.support import generator_for


@pytest.fixture(params=["compiled", "numpy"])
def painted(plex, request, monkeypatch):
    if request.param == "numpy":
        use_numpy(monkeypatch)

    def draw(statements, before="", **options):
        generator = generator_for(
            plex(f"{before} nape n {{ rule r {{ {statements} }} }} start n place origin at (0, 0)"), **options
        )
        tree = generator.make(0).tree
        painting = paint(tree, generator.assets, with_mask=True)
        pixels = np.asarray(Image.open(io.BytesIO(encode_painting(painting)))).astype(int)
        return tree, pixels, painting.mask, painting.visible

    return draw


def test_a_bar_over_a_post(painted):
    tree, pixels, mask, visible = painted("""
        part bar(color = "red", z = 1)  place bar.origin at (10, 20)
        part post(color = "blue")       place post.origin at (20, 0)""")
    expected = np.zeros((256, 256), int)
    expected[0:60, 20:30] = 2
    expected[20:28, 10:50] = 1
    assert [node["bbox"] for node in tree["nodes"]] == [[10, 0, 50, 60], [10, 20, 50, 28], [20, 0, 30, 60]]
    assert tree["nodes"][1]["transform"] == [1, 0, 10, 0, 1, 20]
    assert (mask == expected).all()
    assert (pixels == np.array([(255, 255, 255), (255, 0, 0), (0, 0, 255)])[expected]).all()
    assert visible == {1: 1.0, 2: pytest.approx(52 / 60, abs=1e-4)}


@pytest.mark.parametrize("scale", [1, 6])
def test_an_edge_a_quarter_into_a_pixel_covers_three_quarters_of_it(painted, scale):
    _, pixels, _, _ = painted(f'part bar(color = "black", scale = {scale}) place bar.origin at (10.25, 20)')
    end = 10 + 40 * scale
    assert [*pixels[24, 9:12, 0], *pixels[24, end - 1 : end + 2, 0]] == pytest.approx(
        [255, 64, 0, 0, 191, 255], abs=1
    )


@pytest.mark.parametrize("scale", [0.05, 0.3, 1, 1.7, 5])
def test_a_turned_part_leaves_the_ink_of_its_area_and_no_fringe(painted, scale):
    _, pixels, mask, _ = painted(
        f'part bar(color = "yellow", scale = {scale}, rotate = 33) place bar.center at (128, 128)'
    )
    assert (pixels[..., :2] == 255).all()
    assert (255 - pixels[..., 2]).sum() / 255 == pytest.approx(
        320 * scale**2, rel=0.15 if scale < 0.1 else 0.02
    )
    assert mask.any()


@pytest.mark.parametrize(("turn", "scale"), [(0, 1), (0, 1.3), (30, 1), (77, 0.6), (10, 2.9)])
def test_parts_that_meet_edge_to_edge_show_no_seam(painted, turn, scale):
    style = f'color = "black", rotate = {turn}, scale = {scale}'
    _, pixels, mask, _ = painted(
        f"part p: bar({style}) part q: bar({style}) join p.b, q.a place p.b at (128.5, 128.5)"
    )
    assert pixels[127:130, 127:130].max() <= 16
    assert mask[127:130, 127:130].all()


def test_a_pixmap_with_no_colour_is_painted_as_it_is(painted, plex):
    noise = np.random.default_rng(0).integers(0, 256, (200, 180, 4), dtype=np.uint8)
    for side in (20, 200):
        Image.fromarray(noise[:side, :side]).save(plex("").with_name("noise.png"))
        _, pixels, _, _ = painted("part noise", 'primitive noise "noise.png"')
        color, alpha = noise[:side, :side, :3].astype(float), noise[:side, :side, 3:] / 255
        assert np.abs(pixels[:side, : min(side, 180)] - (color * alpha + 255 * (1 - alpha))).max() <= 1


def test_colour_multiplies_and_a_bitmaps_ink_takes_it(painted, plex):
    folder = plex("").parent
    (folder / "grey.pgm").write_text("P2 3 1 255  255 128 0\n")
    (folder / "dot.pbm").write_text("P1 2 1  1 0\n")
    _, pixels, _, _ = painted(
        """part grey(color = rgb(200, 100, 0))
        part tinted: dot(color = "red") place tinted.origin at (0, 1)  part dot place dot.origin at (0, 2)""",
        'canvas { background = "blue" } primitive grey "grey.pgm" primitive dot "dot.pbm"',
    )
    assert pixels[0, :3].tolist() == [[200, 100, 0], [100, 50, 0], [0, 0, 0]]
    assert pixels[1:3, :2].tolist() == [[[255, 0, 0], [0, 0, 255]], [[0, 0, 0], [0, 0, 255]]]


def test_what_is_off_the_canvas_is_not_visible(painted):
    tree, _, _, visible = painted(
        "part bar place bar.origin at (-10, 0)  part post place post.origin at (300, 0)",
        "canvas { clip = true }",
    )
    assert tree["nodes"][1]["bbox"] == [-10, 0, 30, 8]
    assert visible == {1: 0.75, 2: 0.0}


def test_size_scales_the_picture_and_the_tree(painted):
    tree, _, mask, _ = painted(
        "part bar place bar.origin at (20, 8)", "canvas { width = 200 height = 100 }", size=50
    )
    assert (tree["canvas"]["width"], tree["canvas"]["height"], tree["nodes"][1]["bbox"]) == (
        50,
        25,
        [5, 2, 15, 4],
    )
    assert mask.sum() == 20 and mask[2:4, 5:15].all()


def test_ids_above_255_make_a_16_bit_mask(painted):
    _, _, mask, _ = painted(
        "for i in range(300) { part d[i]: bar place d[i].origin at (i % 6 * 40, (i - i % 6) / 2) }"
    )
    assert np.array_equal(np.asarray(Image.open(io.BytesIO(encode_mask(mask)))), mask)
    assert set(np.unique(mask)) == set(range(301))


def test_the_cache_changes_no_pixel_and_the_png_holds_them_all():
    generator = generator_for("policeman")
    trees = [generator.make(number).tree for number in range(12)]
    warm = [paint(tree, generator.assets).image for tree in trees]
    for tree, image in zip(trees[::-3], warm[::-3], strict=True):
        textures.cache.clear()
        decoded = Image.open(io.BytesIO(encode_image(paint(tree, generator.assets).image)))
        assert (decoded.mode, decoded.tobytes()) == ("RGB", image.tobytes())


def test_a_faint_pane_hides_nothing(painted, plex):
    Image.new("RGBA", (80, 8), (0, 0, 255, 20)).save(plex("").with_name("pane.png"))
    _, _, mask, visible = painted(
        "part bar part pane join bar.origin, pane.origin", 'primitive pane "pane.png"'
    )
    assert (mask[4, 20], mask[4, 60], visible) == (1, 2, {1: 1.0, 2: 0.5})


def test_a_very_large_part_is_tinted_throughout(painted):
    _, pixels, _, _ = painted('part post(scale = 20, color = "teal")', "canvas { height = 1300 }")
    assert (pixels[:1200, :200] == (0, 128, 128)).all() and (pixels[1200:] == 255).all()


def test_a_box_rounded_outwards_adds_no_column_to_a_crisp_part(painted, plex):
    Image.new("RGB", (200, 200)).save(plex("").with_name("slab.png"))
    tree, pixels, _, _ = painted(
        "part slab(scale = 2 / 3) place slab.origin at (100 / 3, 0)",
        'canvas { width = 200 height = 200 } primitive slab "slab.png"',
        size=600,
    )
    assert tree["nodes"][1]["bbox"][0] < 100
    assert pixels[50, [99, 100, 499, 500], 0].tolist() == [255, 0, 0, 255]
