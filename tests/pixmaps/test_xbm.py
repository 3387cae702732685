import pytest

from polgen.pixmaps import read_pixmap
from tests.pixmaps.files import CLEAR, WHITE, refusal

SIZE = b"#define my_icon_width 10\n#define my_icon_height 2\n"
BYTES = b"static unsigned char my_icon_bits[] = {\n 0x01, 0x02, 0x06, 0x00 };\n"


@pytest.mark.parametrize(
    "data",
    [
        SIZE + BYTES,
        b"\xef\xbb\xbf/* { 0xff } */\r\n"
        + (SIZE + b"#define my_icon_x_hot 1\n" + BYTES).replace(b"\n", b"\r\n"),
        SIZE + b"static char my_icon_bits[] = {0x1,2, /* row */ 0X6,0,};",
        SIZE + b"static short my_icon_bits[] = {0x0201, 0x0006};",
    ],
)
def test_set_bits_are_ink_and_the_lowest_comes_first(data):
    pixmap = read_pixmap(data)
    assert pixmap.is_stencil
    assert pixmap.rgba.tolist() == [[WHITE, *[CLEAR] * 8, WHITE], [CLEAR, WHITE, WHITE, *[CLEAR] * 7]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#define a_width 1\n" + BYTES, "both a width and a height"),
        (SIZE + BYTES.replace(b"0x00", b""), "the file ends in row 2 of 2"),
        (SIZE + BYTES[:-5], "ends before its closing brace"),
        (SIZE + BYTES.replace(b"0x00", b"0x100"), "'0x100' stands where a number of 8 bits should be"),
    ],
)
def test_faults_are_named(data, cause):
    assert cause in refusal(data)
