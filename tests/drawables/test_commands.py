"""A dataset of shapes, an SVG, a font and a background goes through the commands that read one."""

import pytest

from tests.drawables.test_pictures import png, svg
from tests.drawables.test_text import font_file
from tests.support import run

GRAMMAR = """
canvas { width = 64  height = 64  clip = true  image = "sky.png"  noise = 0.02  blur = 0.5 }
primitive sign "sign.svg" { }
nape sheet {
    rule scatter {
        part sign at (4, 4)
        part word: text(text = "H", font = "block.ttf") at (20, 50)
        part slab: rect(size = (choice(20, 40), 10), color = "red", dash = [3, 2]) at (60, 30)
    }
}
start sheet place origin at (0, 0)
label wide = width(slab) > 30
"""


@pytest.mark.full
def test_every_command_reads_it(tmp_path):
    files = {
        "a.plex": GRAMMAR.encode(),
        "sky.png": png([[200, 250]]),
        "sign.svg": svg(),
        "block.ttf": font_file(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    data = tmp_path / "data"
    assert run("generate", tmp_path / "a.plex", "-n", 8, "--masks", "--out", data).exit_code == 0
    for name in files:
        (tmp_path / name).unlink()
    tree, again = next(data.rglob("000000.json")), tmp_path / "again.png"
    for command in (
        ["render", tree, "--out", again],
        ["audit", data],
        ["twins", data, "--out", tmp_path / "twins"],
    ):
        assert run(*command).exit_code == 0
    assert again.read_bytes() == next((data / "images").rglob("000000.png")).read_bytes()
