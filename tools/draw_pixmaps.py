"""Draws every bundled pixmap: python -m tools.draw_pixmaps [FOLDER]."""

from __future__ import annotations

import sys
from pathlib import Path

from PIL import Image

from tools.worlds import house, policeman, policemen12, ship, street, tree

WORLDS = (policeman, street, house, ship, policemen12, tree)
PRIMITIVES = Path(__file__).parent.parent / "primitives"


def pixmaps() -> dict[str, Image.Image]:
    """Each pixmap by its file's name, which is that of the function that draws it."""
    return {f"{draw.__name__}.png": draw().image() for world in WORLDS for draw in world.PARTS}


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else PRIMITIVES
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in pixmaps().items():
        image.save(folder / name, optimize=True)
