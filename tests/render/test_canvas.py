import numpy as np
import pytest
from scipy import ndimage, stats

from tests.drawables.scenes import Scene
from tests.drawables.test_pictures import png, svg

STRIPES = png([[(255, 0, 0)] * 8 + [(0, 255, 0)] * 16 + [(0, 0, 255)] * 8] * 8)


def disc(**canvas):
    return Scene(200, 150, **canvas).add("circle", (10, 70), radius=30, color="red")


@pytest.mark.parametrize("side", [5, 8, 50])
@pytest.mark.parametrize(
    "data",
    [STRIPES, svg('<rect width="10" height="7" fill="lime"/>', 'width="10" height="7"')],
    ids=["png", "svg"],
)
def test_an_image_covers_the_canvas_and_is_cropped(data, side):
    scene = Scene(side, side, {"a": data}, image="a")
    assert (scene.pixels() == (0, 255, 0)).all()
    assert not scene.painting().mask.any()


def test_what_is_see_through_lies_on_the_background_and_that_on_white():
    scene = Scene(4, 4, {"a": png([[(0, 0, 0, 0)]])}, image="a", background="#00000080")
    assert (scene.pixels() == 127).all()


@pytest.mark.parametrize("deviation", [0.05, 0.6, 2, 40])
def test_blur_is_gaussian(deviation):
    expected = ndimage.gaussian_filter(
        disc().pixels().astype(float), (deviation, deviation, 0), mode="nearest"
    )
    assert abs(disc(blur=deviation).pixels() - expected).max() < 1.3


def test_noise_is_gaussian_and_independent():
    noise = (Scene(256, 256, background="gray", noise=0.1, noise_seed=7).pixels() - 128) / 25.5
    assert stats.kstest(noise.ravel(), "norm").statistic < 0.012
    assert noise.std() == pytest.approx(1, abs=0.01)
    for first, second in (
        (noise[:128], noise[128:]),
        (noise[..., 0], noise[..., 1]),
        (noise[1:], noise[:-1]),
    ):
        assert abs(np.corrcoef(first.ravel(), second.ravel())[0, 1]) < 0.02


def test_noise_follows_its_seed_and_changes_no_mask():
    first, again, other = (disc(noise=0.2, blur=1, noise_seed=seed).painting() for seed in (1, 1, 2))
    assert first.image == again.image != other.image
    assert np.array_equal(first.mask, disc().painting().mask)
