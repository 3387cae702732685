"""The compiled loops against numpy's, and both against arithmetic done here."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polgen.raster import _blit, blit, loops
from tests.support import CASES, contents, run

pytestmark = pytest.mark.full

WITHOUT_THE_MODULE = (
    "import sys; sys.modules['polgen.raster._blit'] = sys.modules['polgen.native._compiled'] = None\n"
    "from polgen.cli import main; main()"
)
UNCOMPILED = [sys.executable, "-c", WITHOUT_THE_MODULE]

seeded = settings(max_examples=150)
both = pytest.mark.parametrize("module", [_blit, blit], ids=["compiled", "numpy"])
sides = st.integers(1, 12)


@st.composite
def sprites(draw):
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    sprite = rng.integers(0, 256, (draw(sides), draw(sides), draw(st.sampled_from([2, 4]))), np.uint8)
    sprite[..., -1] = rng.choice(draw(st.lists(st.integers(0, 255), min_size=1)), sprite.shape[:2])
    return sprite


def test_the_compiled_loops_are_in_use():
    assert (loops.sample, loops.lay, loops.cover) == (_blit.sample, _blit.lay, _blit.cover)


@both
@seeded
@given(sprites(), sides, sides, st.tuples(*[st.just(0) | st.integers(-(2**35), 2**35)] * 6))
def test_sample_takes_the_texel_under_each_pixel(module, texture, width, height, steps):
    sprite = np.empty((height, width, texture.shape[2]), np.uint8)
    module.sample(sprite, texture, tuple(term / 2**32 for term in steps))
    a, b, c, d, e, f = steps
    for row, column in np.ndindex(height, width):
        x, y = (a * column + b * row + c) // 2**32, (d * column + e * row + f) // 2**32
        nearest = tuple(np.clip((y, x), 0, np.subtract(texture.shape[:2], 1)))
        assert sprite[row, column].tolist() == texture[nearest].tolist()


@both
@seeded
@given(sprites(), st.integers(0, 4), st.integers(0, 4), st.tuples(*[st.integers(0, 255)] * 3))
def test_lay_tints_and_blends_to_the_nearest_level(module, sprite, left, top, tint):
    scanlines = np.random.default_rng(0).integers(0, 256, (16, 49), np.uint8)
    expected = scanlines.astype(float)
    under = expected[:, 1:].reshape(16, 16, 3)[top : top + len(sprite), left : left + sprite.shape[1]]
    color, alpha = np.round(sprite[..., :-1] / 255 * tint), sprite[..., -1:] / 255
    under[:] = np.round(color * alpha + under * (1 - alpha))
    module.lay(scanlines[:, 1:].reshape(16, 16, 3), sprite, left, top, tint)
    assert (scanlines == expected).all()


@both
@seeded
@given(sprites(), st.integers(0, 4), st.sampled_from([(np.uint8, 255), (np.uint16, 50_000)]), st.booleans())
def test_cover_marks_what_is_over_half_as_opaque_as_the_peak(module, sprite, left, kind, is_veil):
    mask = np.random.default_rng(0).integers(0, 3, (16, 16), kind[0])
    expected, alpha = mask.copy(), sprite[..., -1].astype(int)
    own = np.argwhere(2 * alpha > alpha.max())
    for row, column in own:
        if not (is_veil and expected[2 + row, left + column]):
            expected[2 + row, left + column] = kind[1]
    assert module.cover(mask, sprite, left, 2, kind[1], is_veil) == len(own)
    assert (mask == expected).all()


@both
def test_a_place_however_far_off_takes_the_texel_at_the_edge(module):
    texture, sprite = np.arange(18, dtype=np.uint8).reshape(3, 3, 2), image(1, 1, 2)
    module.sample(sprite, texture, (1.0, 0.0, 1e300, 0.0, 1.0, -1e300))
    assert sprite.ravel().tolist() == texture[0, 2].tolist()


def image(*shape):
    return np.zeros(shape, np.uint8)


@pytest.mark.parametrize(
    ("loop", "arguments"),
    [
        (_blit.lay, (image(4, 4, 3), image(2, 2, 2), 3, 0, (0, 0, 0))),
        (_blit.lay, (image(4, 4, 3), image(2, 2, 2), 0, -1, (0, 0, 0))),
        (_blit.lay, (image(4, 4, 2), image(2, 2, 2), 0, 0, (0, 0, 0))),
        (_blit.lay, (image(4, 4, 3)[:, ::-1], image(2, 2, 2), 0, 0, (0, 0, 0))),
        (_blit.cover, (image(4, 4), image(5, 2, 4), 0, 0, 1, False)),
        (_blit.cover, (image(4, 4), image(2, 2, 3), 0, 0, 1, False)),
        (_blit.sample, (image(2, 2, 4), image(2, 2, 2), (0,) * 6)),
        (_blit.sample, (image(2, 2, 2), image(0, 2, 2), (0,) * 6)),
    ],
)
def test_the_compiled_loops_stay_within_their_arrays(loop, arguments):
    with pytest.raises(ValueError, match=r"sprite does not fit|rows of adjacent pixels"):
        loop(*arguments)


@pytest.mark.parametrize("grammar", ["policeman", "ship", CASES / "good/transforms.plex"])
def test_an_install_with_no_compiler_writes_the_same_dataset(tmp_path, grammar):
    job = ["generate", str(grammar), "-n", "20", "--masks", "--out"]
    subprocess.run([*UNCOMPILED, *job, tmp_path / "numpy"], check=True)
    run(*job, tmp_path / "compiled")
    assert contents(tmp_path / "numpy") == contents(tmp_path / "compiled")


def test_a_large_job_says_that_a_compiler_would_speed_it_up(tmp_path):
    job = ["generate", "policeman", "-n", "5000", "--shard", "0/5000", "--out"]
    result = subprocess.run([*UNCOMPILED, *job, tmp_path / "numpy"], check=True, capture_output=True)
    assert b"without a C compiler" in result.stderr
    assert run(*job, tmp_path / "compiled").stderr == ""
