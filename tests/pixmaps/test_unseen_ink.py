import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import polgen
from polgen.pixmaps import read_pixmap, unseen_ink
from tests.pixmaps.files import saved
from tests.support import ROOT, run

MAGENTA, WHITE = (255, 0, 255), (255, 255, 255)


def disc(alpha=255):
    """24 pixels across, from (52, 52) in a picture of 128 x 128."""
    image = Image.new("RGBA", (128, 128))
    ImageDraw.Draw(image).ellipse((52, 52, 75, 75), (0, 90, 0, alpha))
    return image


def marked(image, box, color):
    image.paste(color, box)
    return image


def on(background, image):
    return Image.alpha_composite(Image.new("RGBA", image.size, background), image).convert("RGB")


def smoothed(resampling):
    return disc().resize((512, 512), Image.Resampling.NEAREST).resize((100, 100), resampling)


def shadowed(alpha, radius):
    shadow = disc(alpha).transform((128, 128), Image.Transform.AFFINE, (1, 0, -4, 0, 1, -4))
    return Image.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(radius)), disc())


def found(image, kind="PNG", transparent=None, **options):
    unseen = unseen_ink(read_pixmap(saved(image, kind, **options), transparent))
    return unseen and unseen.message


@pytest.mark.parametrize(
    ("box", "alpha", "message"),
    [
        ((127, 127, 128, 128), 1, "as at (127, 127), which widen its box from 24 x 24 to 76 x 76"),
        ((0, 0, 1, 1), 40, "as at (0, 0), which widen its box from 24 x 24 to 76 x 76"),
        ((81, 60, 82, 61), 3, "from 24 x 24 to 30 x 24"),
        ((0, 10, 128, 11), 20, "from 24 x 24 to 128 x 66"),
        ((0, 0, 128, 40), 10, "from 24 x 24 to 128 x 76"),
        ((75, 75, 76, 76), 2, "as at (75, 75), which widen its box when it is turned"),
    ],
)
def test_faint_pixels_away_from_the_figure_are_found_and_the_hint_removes_them(box, alpha, message):
    image = marked(disc(), box, (0, 0, 0, alpha))
    unseen = unseen_ink(read_pixmap(saved(image, "PNG")))
    assert message in unseen.message
    exec(unseen.hint.partition("With Pillow: ")[2], {"image": image})
    assert np.array_equal(image.getchannel("A"), disc().getchannel("A"))


def test_a_stray_pixel_is_found_beside_a_soft_shadow():
    assert "as at (3, 60)" in found(marked(shadowed(100, 4), (3, 60, 4, 61), (0, 0, 0, 2)))


def test_a_picture_that_is_all_too_faint():
    assert "too faint to see, with no alpha above 3 of 255" in found(disc(3))


def test_one_opaque_pixel_that_leaves_a_veil_no_mask():
    assert "its mask has only the 1 that" in found(marked(disc(90), (60, 60, 61, 61), (0, 0, 0, 255)))


@pytest.mark.parametrize(
    "image",
    [
        disc(),
        disc(20),
        Image.new("RGBA", (4, 4)),
        Image.new("RGBA", (1, 1), (0, 0, 0, 30)),
        marked(disc(), (0, 60, 52, 61), (0, 0, 0, 60)),  # a thin, pale string
        marked(disc(), (100, 100, 102, 102), (0, 0, 0, 255)),  # a dot
        marked(disc(), (0, 0, 40, 40), (0, 0, 0, 25)),  # a pane of glass
        *map(smoothed, Image.Resampling),
        *(disc().filter(ImageFilter.GaussianBlur(radius)) for radius in (1, 4, 10)),
        *(shadowed(alpha, radius) for alpha in (60, 160) for radius in (2, 6)),
    ],
)
def test_ordinary_sprites_pass(image):
    assert found(image) is None


def test_the_bundled_sprites_pass():
    paths = [*ROOT.glob("primitives/*.png"), *ROOT.glob("polgen/starter/*.png")]
    assert paths and [path.name for path in paths if unseen_ink(read_pixmap(path.read_bytes()))] == []


@pytest.mark.parametrize("color", [MAGENTA, WHITE])
@pytest.mark.parametrize(
    ("kind", "options"),
    [("JPEG", {"quality": 30}), ("JPEG", {"quality": 100}), ("WEBP", {}), ("TIFF", {"compression": "jpeg"})],
)
def test_a_lossy_picture_with_a_transparent_colour(color, kind, options):
    assert "is in a lossy format" in found(on(color, disc()), kind, color, **options)
    assert found(on(color, disc()), kind, **options) is None


@pytest.mark.parametrize("color", [MAGENTA, WHITE])
def test_a_jpeg_that_was_saved_again_as_png(color):
    image = Image.fromarray(read_pixmap(saved(on(color, disc()), "JPEG", quality=90)).rgba)
    assert "nearly of the 'transparent' colour" in found(image, transparent=color)


def test_a_background_that_is_one_level_off():
    assert "from 24 x 24 to 128 x 128" in found(on((254, 254, 254), disc()), transparent=WHITE)


@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF", "WEBP"])
@pytest.mark.parametrize("image", [disc(), smoothed(Image.Resampling.LANCZOS)])
def test_a_lossless_picture_with_a_transparent_colour_passes(kind, image):
    assert found(on(MAGENTA, image), kind, MAGENTA, lossless=True) is None


def test_validate_generate_and_python_warn_and_the_box_is_as_it_was(plex, tmp_path):
    grammar = plex('primitive ball "ball.png"\nnape n { rule r { part ball } }\nstart n')
    marked(disc(), (127, 127, 128, 128), (0, 0, 0, 1)).save(grammar.with_name("ball.png"))
    warning = "world.plex:2:16: warning: 'ball.png' has pixels too faint to see"
    assert warning in run("validate", grammar).stderr
    assert warning in run("generate", grammar, "-n", 1, "--out", tmp_path / "data").stderr
    with pytest.warns(UserWarning, match="too faint to see"):
        left, _, right, _ = polgen.load(grammar).sample(0).tree["nodes"][1]["bbox"]
    assert right - left == 76
