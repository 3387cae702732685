import numpy as np
import pytest

from polgen.pixmaps import read_pixmap
from tests.pixmaps.files import BLACK, BLUE, CLEAR, RED, WHITE, pixels, refusal

GREY = [51, 51, 51, 255]
PAM = b"P7\nWIDTH 2\nHEIGHT 1\n# note\nDEPTH %d\nMAXVAL 255\nTUPLTYPE %b\nENDHDR\n"


@pytest.mark.parametrize(
    "data", [b"P1\n# note\n3 2\n1 0 0\n0 1 1\n", b"P1 3 2 100 # note\r\n011", b"P4 3 2\n\x9f\x60"]
)
def test_a_bitmap_is_a_stencil_whatever_is_transparent(data):
    pixmap = read_pixmap(data, transparent=(255, 255, 255))
    assert pixmap.is_stencil
    assert pixmap.rgba.tolist() == [[WHITE, CLEAR, CLEAR], [CLEAR, WHITE, WHITE]]


@pytest.mark.parametrize(
    ("data", "row"),
    [
        (b"P2\r\n3 1\r\n15\r\n0 3 # note\r\n15", [BLACK, GREY, WHITE]),
        (b"P2 2 1 1 0 1", [BLACK, WHITE]),
        (b"P3 2 1 65535 65535 0 0 0 0 65535\n", [RED, BLUE]),
        (b"P5 2 1 255\n\n\x33", [[10, 10, 10, 255], GREY]),
        (b"P5\r\n2 1\r\n255\r\n\x33\xff", [GREY, WHITE]),
        (b"P5 2 1 1000\n\x00\xc8\x03\xe8", [GREY, WHITE]),
        (b"P5 2 1 65535\n\x33\x33\xff\xff", [GREY, WHITE]),
        (b"P6 1 1 255\n\xff\0\0", [RED]),
        (b"P6 1 1 65535\n\0\0\0\x10\xff\xff", [BLUE]),
        (PAM % (2, b"GRAYSCALE_ALPHA") + b"\x33\x80\xff\0", [[51, 51, 51, 128], CLEAR]),
        (PAM % (4, b"RGB_ALPHA") + bytes(RED + BLUE), [RED, BLUE]),
    ],
)
def test_grey_and_colour_at_any_depth(data, row):
    assert pixels(data) == [row]


def test_text_longer_than_one_block():
    levels = np.random.default_rng(0).integers(256, size=(400, 500))
    data = b"P2 500 400 255\n" + " ".join(map(str, levels.ravel().tolist())).encode()
    assert (read_pixmap(data).rgba[..., 0] == levels).all()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"P5 2", "has no width"),
        (b"P5 1 1 0\n\0", "greatest level is 0"),
        (b"P6 1 3 255\nabcd", "the file ends in row 2 of 3"),
        (b"P2 1 3 255\n1 2", "the file ends in row 3 of 3"),
        (b"P1 2 2 101", "the file ends in row 2 of 2"),
        (b"P1 2 1 12", "only 0 and 1, not '2'"),
        (b"P2 1 1 9 -1", "'-1' stands where a level should be"),
        (b"P2 1 1 9 10", "row 1 has a level above"),
        (PAM % (4, b"CMYK") + bytes(8), "neither grey nor RGB"),
    ],
)
def test_faults_are_named(data, cause):
    assert cause in refusal(data)
