import pytest

from polgen.pixmaps import read_pixmap
from tests.pixmaps.files import BLUE, CLEAR, RED, pixels, refusal, xpm

PICTURE = [[RED, CLEAR], [BLUE, RED]]
PLAIN = xpm("2 2 3 1", "r c red", "  c None", "b c blue", "r ", "br")

FORMS = {
    "plain": PLAIN,
    "crlf": PLAIN.replace(b"\n", b"\r\n"),
    "cr": PLAIN.replace(b"\n", b"\r"),
    "one line": PLAIN.replace(b"\n", b""),
    "byte order mark": b"\xef\xbb\xbf" + PLAIN,
    "utf-16": PLAIN.decode().encode("utf-16"),
    "no signature": PLAIN.replace(b"/* XPM */\nstatic char *", b"const char * const "),
    "comments": b'/* \xa9 "me" */' + PLAIN.replace(b",\n", b', /* "no"\n "1" */ // it\'s "x\n'),
    "hot spot and extensions": xpm(
        "2 2 3 1 0 1 XPMEXT", "r c red", "  c None", "b c blue", "r ", "br", "XPMEXT a b", "XPMENDEXT"
    ),
    "codes that look like comments": xpm("2 2 3 2", "/* c red", "*/ c None", "// c blue", "/**/", "///*"),
    "codes that look like keys": xpm("2 2 3 1", "c c red", "s c None", "m c blue", "cs", "mc"),
    "long codes": xpm("2 2 3 3", "aab c red", "    c None", "aaa c blue", "aab   ", "aaaaab"),
    "latin-1 codes": xpm("2 2 3 1", "é c red", "\xa0 c None", "\x85 c blue", "é\xa0", "\x85é"),
    "bare backslash": xpm("2 2 3 1", "\\ c red", "  c None", "b c blue", "\\ ", "b\\"),
    "c escapes": xpm("2 2 3 1", r"\\\tc red", r"\" c None", r"\351 c blue", r"\\\"", r"\351\\"),
    "long rows": xpm("2 2 3 1", "r c red", "  c None", "b c blue", "r  ", "br "),
    "xpm2": b"! XPM2\r\n! note\n2 2 3 1\n! colors\nr c red\n  c None\n! c blue\n! pixels\nr \n!r\n",
    "xpm1": b"""#define p_format 1\n#define p_width 2\n#define p_height 2\n#define p_ncolors 3
        #define p_chars_per_pixel 1
        static char *p_colors[] = {"r", "#FF0000", " ", "None", "b", "blue"};
        static char *p_mono[] = {"r", "white", " ", "white", "b", "black"};
        static char *p_pixels[] = {"r ", "br"};""",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_picture(form):
    assert pixels(FORMS[form]) == PICTURE


@pytest.mark.parametrize(
    ("entry", "color"),
    [
        ("c #f80", [255, 136, 0, 255]),
        ("c #12AB3c", [18, 171, 60, 255]),
        ("c #123abc456", [18, 171, 69, 255]),
        ("c #1212ABAB3C3C", [18, 171, 60, 255]),
        ("c #12ab3c80", [18, 171, 60, 128]),
        ("c rgb:f/80/0000", [255, 128, 0, 255]),
        ("c gray", [190, 190, 190, 255]),
        ("c green", [0, 255, 0, 255]),
        ("c maroon", [176, 48, 96, 255]),
        ("c purple", [160, 32, 240, 255]),
        ("c gray0", [0, 0, 0, 255]),
        ("c Grey50", [127, 127, 127, 255]),
        ("c gray100", [255, 255, 255, 255]),
        ("c PeachPuff4", [139, 119, 101, 255]),
        ("c teal", [0, 128, 128, 255]),
        ("s sky\tm white c light sky blue g gray20", [135, 206, 250, 255]),
        ("m white g4 black g gray20", [51, 51, 51, 255]),
        ("m white g4 black", [0, 0, 0, 255]),
        ("s c m white", [255, 255, 255, 255]),
        ("c NONE m white", CLEAR),
        ("s None", CLEAR),
    ],
)
def test_colour_entries(entry, color):
    assert pixels(xpm("1 1 1 1", f". {entry}", ".")) == [[color]]


def test_two_colours_do_not_make_a_stencil():
    assert not read_pixmap(xpm("2 1 2 1", ". c black", "  c None", ". ")).is_stencil


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"/* XPM */", "the XPM file ends before its header"),
        (xpm("2 2"), "the XPM header should be width, height, colours and characters per pixel, not '2 2'"),
        (xpm("0 2 1 1"), "the picture is 0 x 2 pixels, so it is empty"),
        (xpm("1 1 1 0"), "the XPM header '1 1 1 0' allows no colours"),
        (xpm("1 1 99999999999 1", ". c red"), "the file ends in colour 2 of 99999999999"),
        (xpm("1 1 1 99999999999", ". c red"), "colour 1 of 1 should read like 'x c red', not '. c red'"),
        (xpm("1 1 1 1", ". c redd m black", "."), "colour 1 of 1, 'redd', is not an X11 colour"),
        (xpm("8192 8192 1 1", ". c red", "."), "row 1 has 1 of its 8192 pixels"),
        (xpm("1 16 1 1", ". c red", ".", "."), "the file ends in row 3 of 16"),
        (PLAIN[: PLAIN.rindex(b"r")], "the file ends in row 2 of 2"),
        (xpm("2 1 1 1", ". c red", ".\x1b"), r"row 1 has the pixel '\x1b', which has no colour"),
    ],
)
def test_faults_are_named(data, cause):
    assert refusal(data) == cause
