import io
import threading

import numpy as np
import pytest
from PIL import Image

from polgen.render.png import encode_image, encode_mask


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (7, 1), (300, 500)])
def test_pillow_reads_back_noise_of_any_shape(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    deep = noise[..., :2].copy().view(np.uint16)[..., 0]
    for png, pixels in (
        (encode_image(Image.fromarray(noise)), noise),
        (encode_mask(noise[..., 0]), noise[..., 0]),
        (encode_mask(deep), deep),
    ):
        assert np.array_equal(np.asarray(Image.open(io.BytesIO(png))), pixels)


@pytest.mark.full
def test_the_bytes_do_not_depend_on_where_the_stack_lies():
    """Left to itself, ISA-L gives this picture other bytes at about one address in 600."""
    mask = np.array([[*range(1, 41)] * 3], np.uint8)
    results = set()
    try:
        for number in range(4096):
            threading.stack_size(2**26 + 2**16 * number)
            thread = threading.Thread(target=lambda: results.add(encode_mask(mask)))
            thread.start()
            thread.join()
    finally:
        threading.stack_size(0)
    assert len(results) == 1
