import pytest

from polgen.colors import color_names, hex_color, over, parse_color, parse_rgba


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("red", (255, 0, 0)),
        ("green", (0, 128, 0)),
        ("GREY", (128, 128, 128)),
        ("RebeccaPurple", (102, 51, 153)),
        ("#0A1b2C", (10, 27, 44)),
        ("#f80", (255, 136, 0)),
    ],
)
def test_names_and_codes_are_read(text, color):
    assert parse_color(text) == color


@pytest.mark.parametrize(
    "text",
    ["", "redd", " red", "gray50", "#ff", "#ffff", "#ff00008", "#ggg", "#fff\n", "rgb(1,2,3)", "ff0000"],
)
def test_anything_else_is_no_colour(text):
    assert parse_color(text) is None


def test_all_148_css_names_are_listed_and_read():
    assert len(color_names()) == 148
    assert all(parse_color(name) for name in color_names())


def test_hex_codes_are_rounded_and_clamped():
    assert hex_color(0.4, 127.6, 255) == "#0080ff"
    assert hex_color(0.5, 1.5, 2.5) == "#000202"
    assert hex_color(-3, 255.7, float("inf")) == "#00ffff"


def test_alpha():
    assert parse_rgba("#FF000080") == (255, 0, 0, 128)
    assert parse_rgba("red") == parse_rgba("#f00") == (255, 0, 0, 255)
    assert (hex_color(255, 0, 0, 0.5), hex_color(255, 0, 0, 1)) == ("#ff000080", "#ff0000")
    assert over((255, 0, 0, 51), (0, 0, 255, 255)) == (51, 0, 204, 255)
