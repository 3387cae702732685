"""Stored trees must paint the same pixels in every release, on every platform, with or without the C.

The other tests say that the pixels are right. These digests say only that they have not changed.
"""

import hashlib
import subprocess
import sys

import pytest

from tests.drawables.scenes import Scene
from tests.drawables.test_pictures import png, svg
from tests.drawables.test_text import PRINTABLE, font_file
from tests.render.loops import use_numpy

THROUGH = [(3, 5), (50.5, 9), (12, 40), (58, 55.3)]
FILES = {
    "font": font_file(),
    "drawing": svg('<path d="M1 1Q15 0 9 7Z" fill="teal" stroke="red"/>'),
    "sky": png([[(0, 90, 200), (250, 250, 0), (9, 9, 9)]] * 2),
}


def shapes():
    scene = Scene().add("circle", (20.3, 20), radius=14, scale=(1, 0.7), rotate=20, color="gold", thickness=6)
    scene.add("rect", (40, 44), size=(30, 17), rotate=3, color="#0000ff60", outline="#00800080", thickness=2)
    scene.add("polygon", (44, 18), sides=7, radius=13, dash=[3, 2])
    return scene.add("line", through=THROUGH, color="red").add("curve", through=THROUGH, thickness=1.7)


def lettering():
    scene = Scene(1000, 90, FILES).add("text", (500, 12), text="".join(PRINTABLE))
    scene.add("text", (400, 55), text="Sg 8@", size=40, rotate=5)
    return scene.add("text", (50, 50), text="HH", font="font", rotate=9)


def drawing():
    return Scene(files=FILES).add("drawing", (2, 20), scale=(3.3, 3.3), rotate=10)


def effects():
    return Scene(files=FILES, image="sky", blur=1.3, noise=0.05, noise_seed=3).add(
        "circle", (9, 9), radius=20
    )


@pytest.mark.parametrize("is_compiled", [True, False])
@pytest.mark.parametrize(
    ("make", "digest"),
    [
        (shapes, "d8abf726978425bc"),
        (lettering, "daba973b1e81127e"),
        (drawing, "e60fb4cf78a3092b"),
        (effects, "f739fc84288f1a54"),
    ],
)
def test_pixels_have_not_changed(make, digest, is_compiled, monkeypatch):
    if not is_compiled:
        use_numpy(monkeypatch)
    assert hashlib.sha256(make().painting().image.tobytes()).hexdigest()[:16] == digest


def test_a_grammar_of_pixmaps_imports_no_library_that_it_does_not_need():
    program = "import polgen, sys; polgen.load('policeman').sample(0).mask; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert "numpy" in modules.split()
    assert not {"shapely", "resvg_py", "fontTools"} & set(modules.split())
